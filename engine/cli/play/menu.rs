//! A decision's numbered options, and which of them an answer means.

use unicode_width::UnicodeWidthStr;

use super::paint::Paint;
use crate::cli::columns::one_line;
use crate::game::{Choice, Decision};

/// More options than this are set in columns, if none has a detail.
const LONG_LIST: usize = 12;

pub fn list(decision: &Decision, with_ids: bool, paint: &Paint) -> String {
    let options = &decision.options;
    let digits = options.len().to_string().len();
    let number = |index: usize| format!("  {:>digits$}. ", index + 1);
    let label =
        |option: &Choice| if with_ids { format!("{}  [{}]", option.label, option.id) } else { option.label.clone() };
    let mut text = format!("\n{}", paint.heading(&paint.wrap("", &decision.prompt), None));

    let items: Vec<String> =
        options.iter().enumerate().map(|(at, option)| number(at) + one_line(&label(option)).as_str()).collect();
    let width = items.iter().map(|item| item.width() + 1).max().unwrap_or(1);
    if options.len() > LONG_LIST && 2 * width <= paint.width && options.iter().all(|option| option.detail.is_empty()) {
        let rows = items.len().div_ceil((paint.width / width).min(4));
        for row in 0..rows {
            let padded = |item: &String| format!("{item}{}", " ".repeat(width - item.width()));
            text += items.iter().skip(row).step_by(rows).map(padded).collect::<String>().trim_end();
            text.push('\n');
        }
        return text;
    }
    for (index, option) in options.iter().enumerate() {
        text += &paint.wrap(&number(index), &label(option));
        // A card that offers several options is described once.
        if !option.detail.is_empty() && options[..index].last().is_none_or(|above| above.detail != option.detail) {
            text += &paint.faint(&paint.wrap(&" ".repeat(digits + 6), &option.detail));
        }
    }
    text
}

/// A number in the list comes first, then an id, then a whole label. `=` marks an id that looks like a number.
pub fn find(answer: &str, decision: &Decision) -> Option<usize> {
    let options = &decision.options;
    let with_id = |id: &str| options.iter().position(|option| option.id == id);
    let named = |option: &Choice| option.id.eq_ignore_ascii_case(answer) || option.label.eq_ignore_ascii_case(answer);
    let mut by_name = (0..options.len()).filter(|&index| !answer.is_empty() && named(&options[index]));
    match answer.parse::<usize>() {
        Ok(number) if (1..=options.len()).contains(&number) => Some(number - 1),
        _ => with_id(answer)
            .or_else(|| with_id(answer.strip_prefix('=')?))
            .or_else(|| by_name.next().filter(|_| by_name.next().is_none())),
    }
}
