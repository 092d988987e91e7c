//! A key or a heading that is written twice.

use std::ops::Range;

use super::pairs::Pair;
use super::values::{EFFECT_KEYS, long_string};
use super::{Slip, statements};
use crate::source::Code;

pub fn slip(text: &str, place: Range<usize>, statement: Range<usize>) -> Slip {
    let word = text.get(place.clone()).unwrap_or("");
    let mut slip = Slip::new(format!("`{word}` is written twice"), place.clone(), "again here", "");
    slip.code = Code::Duplicate;
    let earlier: Vec<_> = statements(text).take_while(|other| other.start < statement.start).collect();
    let is_header = |range: &&Range<usize>| text[(*range).clone()].starts_with('[');
    if is_header(&&statement) {
        return header(text, slip, statement, &earlier);
    }
    let header = earlier.iter().rfind(is_header).map_or("", |header| &text[header.clone()]);
    let siblings = earlier.iter().rev().take_while(|other| !is_header(other));
    let mut siblings = siblings.filter_map(|other| Some((other.clone(), Pair::of(text, other.clone())?)));
    let found = Pair::of(text, statement.clone()).and_then(|second| {
        let (line, first) = siblings.find(|(_, first)| text[first.key.clone()] == text[second.key.clone()])?;
        Some((line, first, second))
    });
    let Some((first_line, first, second)) = found else {
        slip.help = "keep one of them".to_owned();
        return slip.skipping(statement, "");
    };
    slip.labels.push((first.key, "first here"));
    let with_break = |line: Range<usize>| (line.start..text.len().min(line.end + 1), String::new());
    let [a, b] = [&first.value, &second.value].map(|value| &text[value.clone()]);
    let are_strings = a.starts_with('"') && b.starts_with('"');
    let inner = |value: &'_ str| value.trim_matches('"').trim().to_owned();
    let starts_another = header.starts_with("[ability.") && ["name", "text", "on", "modify"].contains(&word);
    let (help, merged) = if a == b && !starts_another {
        ("take one of them out", a.to_owned())
    } else if starts_another && earlier.last() != Some(&first_line) {
        let name = format!("{}_{}]\n", header.split(']').next().unwrap_or(header), earlier.len());
        slip.help = "a second rule needs a heading of its own above it".to_owned();
        return slip.cured("Start another rule here", [(statement.start..statement.start, name)]);
    } else if EFFECT_KEYS.contains(&word) && are_strings {
        ("put all the effects under one key, a line each, between three quotes", long_string([&*inner(a), &*inner(b)]))
    } else if word == "if" && are_strings {
        let part = |value| if inner(value).contains(" or ") { format!("({})", inner(value)) } else { inner(value) };
        ("join the conditions with `and`", format!("\"{} and {}\"", part(a), part(b)))
    } else if ["then", "on"].contains(&word) {
        let [a, b] = [a, b].map(|value| value.trim_matches(['[', ']']).trim().trim_end_matches(','));
        ("put them in one list", format!("[{a}, {b}]"))
    } else {
        slip.help = "keep only the one that you mean".to_owned();
        return slip.cured(format!("Keep `{word} = {b}`"), [with_break(first_line)]);
    };
    slip.help = help.to_owned();
    slip.cured(crate::package::capitalised(help), [(first.value, merged), with_break(statement)])
}

fn header(text: &str, mut slip: Slip, statement: Range<usize>, earlier: &[Range<usize>]) -> Slip {
    let path = |range: &Range<usize>| text[range.clone()].split(']').next().unwrap_or("");
    let end = |header: &Range<usize>| {
        let below = statements(text).skip_while(|other| other.start <= header.start);
        let body = below.take_while(|other| !text[other.clone()].starts_with('['));
        body.filter(|other| !text[other.clone()].starts_with('#')).last().map_or(header.end, |last| last.end)
    };
    let Some(first) = earlier.iter().find(|other| path(other) == path(&statement)) else {
        slip.help = "it already has a value above: keep one of them".to_owned();
        return slip.skipping(statement.start..end(&statement), "");
    };
    let name = slip.labels[0].0.clone();
    let offset = |at: usize| first.start + at.saturating_sub(statement.start);
    slip.labels.push((offset(name.start)..offset(name.end), "first here"));
    let body = &text[statement.end..end(&statement)];
    if path(first).starts_with("[patch.") || !path(first).contains('.') {
        slip.help = "write the heading once, with all its keys below it".to_owned();
        let changes = [(end(first)..end(first), body.to_owned()), (statement.start..end(&statement), String::new())];
        return slip.cured("Move its keys under the first heading", changes);
    }
    let taken = |number: &usize| text.contains(&format!("{}_{number}]", path(first)));
    let (number, at) = ((2..100).find(|number| !taken(number)).unwrap_or(2), statement.start + path(first).len());
    slip.help = format!("give the second a name of its own, as in `{}_{number}]`", path(first));
    slip.cured("Rename the second", [(at..at, format!("_{number}"))])
}
