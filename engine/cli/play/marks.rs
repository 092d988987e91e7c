//! A panel's marks, in words.

use super::paint::Paint;
use crate::game::{Mark, Panel};

/// A line for each group of marks and for each mark that has a row, then the panel's own lines.
pub fn lines(panel: &Panel, paint: &Paint) -> Vec<String> {
    let together = |a: &Mark, b: &Mark| a.group == b.group && a.at != "row" && b.at != "row";
    let line = |marks: &[Mark]| {
        let words: Vec<String> = marks.iter().map(|mark| words(mark, paint)).collect();
        let group = marks.first().map_or("", |mark| &mark.group);
        format!("{group}{}{}", if group.is_empty() { "" } else { ": " }, words.join(", "))
    };
    panel.marks.chunk_by(together).map(line).chain(panel.lines.iter().cloned()).collect()
}

fn words(mark: &Mark, paint: &Paint) -> String {
    let mut words = mark.label.clone();
    words.extend(mark.count.map(|count| format!(" {count}")));
    if !mark.text.is_empty() {
        words += format!(" ({})", mark.text).as_str();
    }
    if mark.faded {
        words.push('*');
    }
    if mark.at == "row" && !mark.detail.is_empty() {
        words += format!(": {}", mark.detail).as_str();
    }
    words.extend(mark.claimed_by.iter().map(|&seat| format!(" [{}]", paint.seat_name(Some(seat)))));
    let noted = mark.by_seat.iter().zip(1..).filter(|(note, _)| !note.is_empty());
    words.extend(noted.map(|(note, seat)| format!(" [{} {note}]", paint.seat_name(Some(seat)))));
    words.trim_start().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_share_a_line_and_rows_have_their_own() {
        let mark =
            |at, group: &str, label: &str| Mark { at, group: group.into(), label: label.into(), ..Mark::default() };
        let marks = vec![
            Mark { count: Some(3), ..mark("inline", "Stores", "Wood") },
            Mark { text: "wet".into(), faded: true, ..mark("inline", "Stores", "Hay") },
            Mark { claimed_by: vec![1], detail: "Holds hay.".into(), ..mark("row", "", "Barn") },
        ];
        let panel = Panel { lines: vec!["Spring".into()], marks, ..Panel::default() };
        assert_eq!(
            lines(&panel, &Paint::plain(80, &["Red"])),
            ["Stores: Wood 3, Hay (wet)*", "Barn: Holds hay. [Red]", "Spring"]
        );
    }
}
