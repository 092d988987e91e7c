//! A decision's numbered options, and which of them an answer means.

use indexmap::IndexMap;
use unicode_width::UnicodeWidthStr;

use super::paint::Paint;
use crate::cli::columns::one_line;
use crate::game::{Choice, Decision};

/// More options than this are set in columns, if none has a detail.
const LONG_LIST: usize = 12;

/// `cautions` go by option. Each is written once, under the list.
pub fn list(decision: &Decision, cautions: &[String], with_ids: bool, paint: &Paint) -> String {
    let options = &decision.options;
    let digits = options.len().to_string().len();
    let number = |index: usize| format!("  {:>digits$}. ", index + 1);
    let caution = |index: usize| cautions.get(index).filter(|caution| !caution.is_empty());
    let label = |index: usize| {
        let Choice { label, id, .. } = &options[index];
        let label = if with_ids { format!("{label}  [{id}]") } else { label.clone() };
        if caution(index).is_some() { label + " (!)" } else { label }
    };
    let mut warned = IndexMap::<&String, Vec<String>>::new();
    for (index, caution) in (0..options.len()).filter_map(|index| Some((index, caution(index)?))) {
        warned.entry(caution).or_default().push((index + 1).to_string());
    }
    let warning = |(caution, numbers): (&&String, &Vec<String>)| {
        paint.wrap("  (!) ", &format!("{}: {caution}", numbers.join(", ")))
    };
    let warnings: String = warned.iter().map(warning).collect();
    let mut text = format!("\n{}", paint.heading(&paint.wrap("", &decision.prompt), None));

    let items: Vec<String> = (0..options.len()).map(|at| number(at) + one_line(&label(at)).as_str()).collect();
    let width = items.iter().map(|item| item.width() + 1).max().unwrap_or(1);
    if options.len() > LONG_LIST && 2 * width <= paint.width && options.iter().all(|option| option.detail.is_empty()) {
        let rows = items.len().div_ceil((paint.width / width).min(4));
        for row in 0..rows {
            let padded = |item: &String| format!("{item}{}", " ".repeat(width - item.width()));
            text += items.iter().skip(row).step_by(rows).map(padded).collect::<String>().trim_end();
            text.push('\n');
        }
        return text + warnings.as_str();
    }
    for (index, option) in options.iter().enumerate() {
        text += &paint.wrap(&number(index), &label(index));
        // A card that offers several options is described once.
        if !option.detail.is_empty() && options[..index].last().is_none_or(|above| above.detail != option.detail) {
            text += &paint.faint(&paint.wrap(&" ".repeat(digits + 6), &option.detail));
        }
    }
    text + warnings.as_str()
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
