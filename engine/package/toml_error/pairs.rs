//! What is wrong with `key = value`.

use std::ops::Range;

use super::values::{self, Cure};
use super::{Slip, is_toml, starts_statement, statements};
use crate::source::rewrite::{Change, line_around, trimmed};

const SIGNS: [&str; 10] = ["==", "+=", "-=", "*=", ":=", "=>", "->", "=", ":", " is "];

/// A statement's key, the sign after it, and its value without any note.
pub struct Pair {
    pub key: Range<usize>,
    sign: Range<usize>,
    pub value: Range<usize>,
}

impl Pair {
    pub fn of(text: &str, statement: Range<usize>) -> Option<Self> {
        let (written, start) = (&text[statement.clone()], statement.start);
        let head = &written[..written.find(['\n', '[', '{', '(']).unwrap_or(written.len())];
        // Quotes may enclose a key, but not a sign.
        let head = if head.starts_with('"') { head } else { head.split('"').next().unwrap_or(head) };
        let signs = SIGNS.iter().filter_map(|sign| Some((head.find(sign)?, sign.len())));
        let first_word = written.find([' ', '"', '[']).filter(|&at| starts_value(written[at..].trim_start()));
        let (at, length) = signs.min_by_key(|&(at, _)| at).or(first_word.map(|at| (at, 0)))?;
        let value = trimmed(text, start + at + length..statement.end);
        let value = value.start..value.start + values::without_note(&text[value]).len();
        let pair = Self { key: trimmed(text, start..start + at), sign: start + at..start + at + length, value };
        let key = &text[pair.key.clone()];
        let most_words = if &text[pair.sign.clone()] == "=" { 5 } else { 2 };
        let is_note = key.starts_with(char::is_uppercase) && !text[pair.sign.clone()].contains('=');
        let is_note = is_note && !starts_value(&text[pair.value.clone()]);
        (key.contains(char::is_alphanumeric) && key.split_whitespace().count() <= most_words && !is_note)
            .then_some(pair)
    }
}

fn starts_value(text: &str) -> bool {
    let number = text.trim_start_matches(['+', '-', ' ']);
    text.starts_with(['"', '[', '{']) || number.parse::<i64>().is_ok() || matches!(text, "true" | "false")
}

pub fn slip(text: &str, statement: Range<usize>) -> Option<Slip> {
    let Pair { key, sign, mut value } = Pair::of(text, statement.clone())?;
    let (name, written_sign) = (&text[key.clone()], text[sign.clone()].trim());
    if let Some(slip) = two_keys(text, &key, &value) {
        return Some(slip);
    }
    let mut faults: Vec<(String, Range<usize>, &'static str, Option<&str>)> = Vec::new();
    let mut changes: Vec<Change> = Vec::new();
    let mut new_key = name.to_owned();
    if !is_toml(&format!("{name} = 1")) {
        let part = |part: &str| crate::source::similar::words(part).join("_");
        // `cost 4 -> 3` tells the old number too.
        let name = if written_sign == "=" { name } else { name.trim_end_matches(|it: char| it.is_ascii_digit()) };
        let parts = name.trim_start_matches("let ").trim_start_matches("set ").split('.').map(part);
        new_key = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".");
        faults.push(("a key is one word: `_` joins its parts".into(), key.clone(), "", None));
        changes.push((key.clone(), new_key.clone()));
    }
    value.end = run_on(text, &value);
    let written = &text[value.clone()];
    let relative = match written_sign {
        "" if written.starts_with(['+', '-']) => values::relative(name, written),
        "+=" | "-=" | "*=" => values::relative(name, &format!("{} {written}", &written_sign[..1])),
        _ => None,
    };
    let mut new_value = written.to_owned();
    if let Some(relative) = relative {
        let place = if sign.is_empty() { value.clone() } else { sign.clone() };
        faults.push((values::RELATIVE.into(), place, "", None));
        changes.push((key.end..value.end, format!(" = {relative}")));
        new_value = relative;
    } else {
        if written_sign != "=" {
            let place = if sign.is_empty() { statement.clone() } else { trimmed(text, sign) };
            faults.push(("one `=` goes between a key and its value".into(), place, "", None));
            changes.push((key.end..value.start, " = ".to_owned()));
        }
        if written.is_empty() {
            return Some(no_value(text, key, statement, &new_key));
        }
        if let Some(Cure { message, at, label, help, text: cure }) = values::cure(name, written) {
            faults.push((message, value.start + at.start..value.start + at.end, label, help));
            changes.push((value, cure.clone()));
            new_value = cure;
        }
    }
    let line = format!("{new_key} = {new_value}");
    let Some((message, place, label, help)) = faults.into_iter().next().filter(|_| is_toml(&line)) else {
        let help = "a value is a whole number, `true` or `false`, text in quotes, a `[list]` or a `{ table }`";
        let stand_in = Some(format!("{new_key} = 1")).filter(|line| is_toml(line) && *line != text[statement.clone()]);
        let slip = Slip::new("this value cannot be read", statement.clone(), "", help);
        return Some(slip.skipping(statement, &stand_in.unwrap_or_default()));
    };
    let (help, title) = match help {
        Some(help) if line.contains('\n') => (help.to_owned(), crate::package::capitalised(help)),
        Some(help) => (help.to_owned(), format!("Write `{line}`")),
        None => (format!("write `{line}`"), format!("Write `{line}`")),
    };
    Some(Slip::new(message, place, label, help).cured(title, changes))
}

/// Where a value ends: if its quote is left open, at the line below that closes it.
fn run_on(text: &str, value: &Range<usize>) -> usize {
    let written = &text[value.clone()];
    let Some(quote) = written.chars().next().filter(|&first| "\"'".contains(first)) else { return value.end };
    let mut end = line_around(text, value.end).end;
    for line in text[end..].split('\n').skip(1).take_while(|_| written.matches(quote).count() % 2 == 1).take(200) {
        end += 1 + line.len();
        let is_own_string = line.split_once('=').is_some_and(|(_, rest)| rest.trim_start().starts_with([quote, '[']));
        if starts_statement(line) && (line.starts_with('[') || is_own_string) {
            break;
        } else if line.trim_end().ends_with(quote) && line.matches(quote).count() % 2 == 1 {
            return end - (line.len() - line.trim_end().len());
        }
    }
    value.end
}

/// `cost = 3, move = 2`.
fn two_keys(text: &str, key: &Range<usize>, value: &Range<usize>) -> Option<Slip> {
    let written = &text[value.clone()];
    let (at, rest) = written.match_indices([' ', ',', ';']).take(200).find_map(|(at, _)| {
        let rest = written[at..].trim_start_matches([' ', ',', ';']);
        let rest = rest.strip_prefix("and ").unwrap_or(rest);
        let is_one_word = rest.split('=').next().is_some_and(|key| !key.trim().contains(' '));
        (starts_statement(rest) && is_one_word && is_toml(&text[key.start..value.start + at])).then_some((at, rest))
    })?;
    let gap = value.start + at..value.end - rest.len();
    let slip = Slip::new("each key goes on a line of its own", gap.end..value.end, "", "start a new line here");
    Some(slip.cured("Start a new line", [(gap, "\n".to_owned())]))
}

fn no_value(text: &str, key: Range<usize>, statement: Range<usize>, name: &str) -> Slip {
    let slip = |help| Slip::new(format!("`{name}` has no value"), key.clone(), "", help);
    let below = text[statement.end..].trim_start();
    let next = below.lines().next().unwrap_or("#");
    if next.starts_with('#') || starts_statement(next) {
        return slip("write its value after the `=`, or take the line out").skipping(statement, &format!("{name} = 1"));
    }
    slip("a value starts on the same line as its key")
        .cured("Join the lines", [(key.end..text.len() - below.len(), " = ".to_owned())])
}

/// More effects on the line below a string of them.
pub fn further_line(text: &str, statement: Range<usize>) -> Option<Slip> {
    let written = &text[statement.clone()];
    let above = Pair::of(text, statements(text).take_while(|other| other.start < statement.start).last()?)?;
    let is_effect = written.trim_end_matches([',', '"']).ends_with(')') && !starts_statement(written);
    let first = text[above.value.clone()].strip_prefix('"')?.strip_suffix('"')?;
    if !is_effect || !values::EFFECT_KEYS.contains(&&text[above.key]) {
        return None;
    }
    let below = statements(text).skip_while(|other| other.start < statement.start);
    let lines = below.take_while(|other| text[other.clone()].contains('(') && !starts_statement(&text[other.clone()]));
    let lines: Vec<Range<usize>> = lines.collect();
    let effects = lines.iter().map(|line| text[line.clone()].trim_matches([',', '"']));
    let cure = values::long_string([first.trim_matches('"')].into_iter().chain(effects));
    let slip = Slip::new("this line is outside the quotes above it", statement, "", values::LONG_HELP);
    Some(slip.cured("Put the lines between three quotes", [(above.value.start..lines.last()?.end, cure)]))
}
