//! Text in columns, measured as a terminal draws it.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub use crate::source::{one_line, plural};

/// A table whose first column is set to the left and the rest to the right.
pub fn align<const N: usize>(rows: &[[String; N]]) -> String {
    let rows: Vec<[String; N]> = rows.iter().map(|row| row.each_ref().map(|cell| one_line(cell))).collect();
    let widths: [usize; N] = std::array::from_fn(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0));
    let mut text = String::new();
    for row in &rows {
        let mut line = String::new();
        for (at, (cell, width)) in row.iter().zip(widths).enumerate() {
            let gap = " ".repeat(width - cell.width());
            line += &if at == 0 { format!("{cell}{gap}") } else { format!("   {gap}{cell}") };
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// As much of the text as fits in `width` columns, with a mark if it was cut.
pub fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used < width
    };
    let mut kept: String = text.chars().take_while(fits).collect();
    // Some sequences are wider than their characters one by one.
    while kept.width() >= width && kept.pop().is_some() {}
    if width > 0 { kept + "…" } else { kept }
}

/// The text in the middle of exactly `width` columns.
pub fn centre(text: &str, width: usize, fill: &str) -> String {
    let text = cut(text, width);
    let spare = width.saturating_sub(text.width());
    format!("{}{text}{}", fill.repeat(spare / 2), fill.repeat(spare - spare / 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_take_two_columns() {
        assert_eq!(cut("日本語の文", 6), "日本…");
        assert_eq!(centre("日本語の文", 6, "_"), "日本…_");
        assert_eq!(centre("é", 3, " "), " é ");
    }
}
