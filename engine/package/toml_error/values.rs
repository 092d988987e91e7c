//! What a value that is not TOML was meant to be.

use std::ops::Range;

use super::is_toml;
use crate::source::similar::number_word;

pub const EFFECT_KEYS: [&str; 5] = ["do", "given", "when", "finally", "pay"];
/// Keys whose value is always in quotes, whatever it looks like.
const TEXT_KEYS: [&str; 12] =
    ["id", "name", "text", "doc", "author", "version", "for", "on", "if", "do", "given", "when"];
const CURLY: [char; 9] = ['“', '”', '„', '‘', '’', '«', '»', '`', '´'];
const DEEPEST: usize = 8;

pub const RELATIVE: &str = "a change to a number is written between `{` and `}`";
pub const LONG_HELP: &str = "put three quotes (\"\"\") before and after text of several lines";

pub struct Cure {
    pub message: String,
    /// The part of the value that is at fault.
    pub at: Range<usize>,
    pub label: &'static str,
    /// If showing the cured line is not the best help.
    pub help: Option<&'static str>,
    pub text: String,
}

fn is_value(text: &str) -> bool {
    is_toml(&format!("k = {text}"))
}

/// None if there is nothing wrong with it.
pub fn cure(key: &str, written: &str) -> Option<Cure> {
    if is_value(written) {
        return None;
    }
    let (message, text) = meant(key, written, 0);
    let mut cure = Cure { message, at: 0..written.len(), label: "", help: None, text };
    if let Some((at, quote)) = written.match_indices(CURLY).next().filter(|_| cure.message.starts_with("curly")) {
        (cure.at, cure.label) = (at..at + quote.len(), "a curly quote");
        cure.help = Some("use straight quotes (\"), and turn off smart quotes in your editor");
    } else if cure.text.starts_with("\"\"\"\n") {
        cure.help = Some(LONG_HELP);
    }
    Some(cure)
}

/// What is wrong, and the value that was meant.
fn meant(key: &str, written: &str, depth: usize) -> (String, String) {
    let because = |message: &str, text: String| (message.to_owned(), text);
    let again =
        |text: &str| if is_value(text) || depth > DEEPEST { text.to_owned() } else { meant(key, text, depth + 1).1 };
    let (lower, bare) = (written.to_lowercase(), written.trim_end_matches([';', ',', '.', ' ']));
    let is_text = TEXT_KEYS.contains(&key);
    if let Some((value, note)) = written.rsplit_once("//").filter(|(value, _)| is_value(value)) {
        because("a note for people starts with `#`", format!("{value}#{note}"))
    } else if let Some((value, note)) = remark(written).filter(|_| !is_text) {
        because("a note for people starts with `#`", format!("{value} # {note}"))
    } else if bare.len() < written.len() && is_value(bare) {
        (format!("this line has a stray `{}` at its end", written[bare.len()..].trim()), bare.to_owned())
    } else if written.starts_with(['[', '{', '(']) && !(is_text && written.starts_with('(')) && depth <= DEEPEST {
        collection(key, bare, depth)
    } else if written.starts_with(CURLY) || written.starts_with(['"', '\'']) && written.ends_with(CURLY) {
        let inside = written.trim_matches(CURLY).trim_matches('"');
        because("curly quotes cannot enclose text", quoted(inside))
    } else if written.starts_with(['"', '\'']) {
        string(key, written)
    } else if is_text {
        (format!("`{key}` needs its value in quotes"), quoted(written.trim_end_matches('"')))
    } else if written.starts_with(['−', '–', '—']) {
        because("this dash is not a minus sign", again(&written.replace(['−', '–', '—'], "-").replace("- ", "-")))
    } else if let Some(number) = worked_out(written) {
        because("write only the new number", number.to_string())
    } else if let Some(change) = relative(key, written) {
        because(RELATIVE, change)
    } else if let Some(truth) = [("true", "yes"), ("false", "no")].iter().find(|it| lower == it.0 || lower == it.1) {
        (format!("`{written}` is written `{}`, in small letters", truth.0), truth.0.to_owned())
    } else if let Some(number) = number_word(written).or(written.parse().ok()) {
        because("a number is written in plain digits", number.to_string())
    } else if let Some((whole, _)) = written.split_once(',').filter(|it| is_value(it.0) && it.1 == "5" && key != "dice")
    {
        because(
            "rules count in whole numbers, so round it up or down",
            whole.parse().map_or(whole.to_owned(), |it: i64| it.saturating_add(1).to_string()),
        )
    } else if let Some(number) = number_with_unit(key, written).or(written.trim_end_matches(['+', '%']).parse().ok()) {
        because("a number stands alone, with nothing after it", number.to_string())
    } else if items(written).len() > 1 && !written.contains('(')
        || written.split(' ').all(|it| it.parse::<u32>().is_ok())
    {
        because("a list goes between `[` and `]`", again(&format!("[{}]", written.trim_end_matches(']'))))
    } else if key == "then" && depth == 0 {
        because("`then` is a list of conditions, each in quotes", format!("[{}]", quoted(written)))
    } else {
        (format!("`{written}` is not a number, a truth value or text in quotes"), quoted(written.trim_end_matches('"')))
    }
}

/// The number and the words of `6 (was 8)` or `6 - too cheap`, but not of `5 (x2)`.
fn remark(written: &str) -> Option<(&str, &str)> {
    let (value, rest) = written.split_once(' ').filter(|(value, _)| value.parse::<i64>().is_ok())?;
    let note = rest.trim_start().strip_prefix(['(', '-', '<'])?.trim_matches([' ', '-', ')']);
    let is_amount = note.split(' ').any(|word| ["dice", "die", "per", "times", "rolls", "for"].contains(&word));
    (!is_amount && note.chars().take_while(|it| it.is_alphabetic()).count() > 1).then_some((value, note))
}

/// The result of `4 - 1`, or the new number of `4 -> 3`.
fn worked_out(written: &str) -> Option<i64> {
    let sides = |sign| {
        written.split_once(sign).and_then(|(a, b)| a.trim().parse::<i32>().ok().zip(b.trim().parse::<i32>().ok()))
    };
    let (sign, (old, other)) =
        ["->", "=>", "→", " to ", "+", "-"].into_iter().find_map(|sign| Some((sign, sides(sign)?)))?;
    Some(i64::from(old) * i64::from(sign.len() == 1) + i64::from(other) * if sign == "-" { -1 } else { 1 })
}

/// `3 coins` or `$3`, but not `3 carriers` under a key that holds several things.
fn number_with_unit(key: &str, written: &str) -> Option<i64> {
    let (number, unit) =
        written.trim_start_matches('$').split_once(' ').unwrap_or((written.strip_prefix('$').unwrap_or(""), ""));
    let is_unit = unit.chars().all(|letter| letter.is_alphabetic() || "() _".contains(letter));
    number.parse().ok().filter(|_| is_unit && !(key.contains('_') && key.ends_with('s')))
}

/// `{ add = 1 }` for `cost + 1`, `+ 1` or `plus 1`, and the like for other changes to a number.
pub fn relative(key: &str, written: &str) -> Option<String> {
    let rest = written.trim().strip_prefix(key).unwrap_or(written).trim().to_lowercase();
    let ways = [
        (&["+", "plus", "add"][..], "add = "),
        (&["-", "minus", "subtract"], "add = -"),
        (&["*", "×", "x", "times", "multiply"], "multiply = "),
    ];
    let by_sign = ways.iter().find_map(|(signs, change)| {
        let amount: u32 =
            signs.iter().find_map(|sign| rest.strip_prefix(sign)?.trim_matches([' ', '=']).parse().ok())?;
        Some(format!("{{ {change}{amount} }}"))
    });
    by_sign.or_else(|| (rest == "double").then(|| "{ multiply = 2 }".to_owned()))
}

fn string(key: &str, written: &str) -> (String, String) {
    let parts = items(written);
    let is_closed = written.len() > 1 && written.ends_with(['"', '\'']);
    let first = string_length(written).map(|length| written.split_at(length));
    let message = if parts.len() > 1 && parts.iter().all(|part| is_value(part)) {
        return match EFFECT_KEYS.contains(&key) && parts.iter().all(|part| part.starts_with(['"', '\''])) {
            true => (
                "several effects share one pair of quotes".into(),
                long_string(parts.iter().map(|it| &it[1..it.len() - 1])),
            ),
            false => ("a list goes between `[` and `]`".into(), format!("[{}]", parts.join(", "))),
        };
    } else if let Some((first, rest)) = first.filter(|(_, rest)| rest.trim().chars().all(|it| ")]}".contains(it))) {
        let inside = &first[1..first.len() - 1];
        return match rest.trim() {
            "" => ("a `\\` in quotes is written `\\\\`".into(), first.replace("\\\\", "\\").replace('\\', "\\\\")),
            ")" if inside.matches('(').count() > inside.matches(')').count() => {
                ("this `)` belongs inside the quotes".into(), quoted(&format!("{inside})")))
            }
            "]" if key == "then" => ("this list has no `[` at its start".into(), format!("[{first}]")),
            stray => (format!("this `{stray}` closes nothing"), first.to_owned()),
        };
    } else if written.contains('\n') {
        "this text goes on to a second line"
    } else if first.is_none() {
        "this text has no quote at its end"
    } else if is_closed {
        "a quote inside this text ends it too soon"
    } else {
        "something follows the quote that ends this text"
    };
    let opening = &written[..1];
    let inside = written.trim_start_matches(opening);
    let is_code = EFFECT_KEYS.contains(&key) || key == "if";
    let inside = match first {
        Some((first, rest)) if !is_closed && !rest.contains(opening) => format!("{}{rest}", &first[1..first.len() - 1]),
        None if inside.matches('\'').count() == 1 && inside.ends_with('\'') => inside.trim_end_matches('\'').to_owned(),
        // The last quote is the text's own only if those before it pair up.
        _ if written.starts_with("\"\"") => inside.trim_end_matches('"').to_owned(),
        _ if opening == "\"" && inside.matches('"').count().is_multiple_of(2) => inside.to_owned(),
        _ => inside.strip_suffix(opening).unwrap_or(inside).to_owned(),
    };
    (message.to_owned(), quoted(&if is_code && !inside.contains('\'') { inside.replace('"', "'") } else { inside }))
}

fn collection(key: &str, written: &str, depth: usize) -> (String, String) {
    let (opener, rest) = written.split_at(1);
    let is_closed = rest.ends_with([']', '}']) || opener == "(" && rest.ends_with(')');
    let inside = if is_closed { &rest[..rest.len() - 1] } else { rest };
    let parts = items(inside);
    let mut inner_fault = None;
    let mut value = |key: &str, text: &str| {
        if is_value(text) {
            return text.to_owned();
        }
        let (message, text) = meant(key, text, depth + 1);
        inner_fault.get_or_insert(message);
        text
    };
    let pairs: Option<Vec<_>> = parts.iter().map(|part| named(part)).collect();
    let (text, opens, closes) = match pairs.filter(|pairs| !pairs.is_empty() && key != "then") {
        Some(pairs) => {
            let pairs = pairs.into_iter().map(|(key, text)| format!("{key} = {}", value(&key, text)));
            (format!("{{ {} }}", pairs.collect::<Vec<_>>().join(", ")), "{", '}')
        }
        None => {
            let item_key = if key == "then" { "if" } else { "" };
            (format!("[{}]", parts.iter().map(|part| value(item_key, part)).collect::<Vec<_>>().join(", ")), "[", ']')
        }
    };
    let message = match (opens, inner_fault) {
        ("[", _) if opener != opens => "a list goes between `[` and `]`".to_owned(),
        _ if opener != opens => "names with their values go between `{` and `}`".to_owned(),
        _ if !written.ends_with(closes) => format!("this `{opener}` has no `{closes}` to close it"),
        (_, Some(_)) if key == "then" => "each condition goes between a pair of straight quotes".to_owned(),
        (_, Some(fault)) => fault,
        ("[", _) => "one comma goes between the items of a list".to_owned(),
        _ => "between `{` and `}` goes `name = value`, with a comma before the next".to_owned(),
    };
    (message, text)
}

/// The name and value in `a = 1`, `a: 1`, `a 1` or `1 a`.
fn named(part: &str) -> Option<(String, &str)> {
    let is_number = |text: &str| text.parse::<i64>().is_ok();
    let (name, value) = match (part.split_once(['=', ':']), part.split_once(' ')) {
        (Some(pair), _) => pair,
        (_, Some((count, name))) if is_number(count) => (name, count),
        (_, Some((name, count))) if is_number(count) => (name, count),
        _ => return None,
    };
    let name = name.trim();
    let name = name.strip_prefix('"').map_or(Some(name), |name| name.strip_suffix('"'))?.replace(' ', "_");
    (is_toml(&format!("{name} = 1")) && !value.starts_with('=')).then_some((name, value.trim()))
}

/// Splits at commas and line breaks outside brackets, and between two strings or two numbers.
fn items(text: &str) -> Vec<&str> {
    let (mut all, mut start, mut at, mut depth) = (Vec::new(), 0, 0, 0_usize);
    while let Some(next) = text[at..].chars().next() {
        let (rest, so_far) = (&text[at..], text[start..at].trim());
        let follows_string = so_far.len() > 1 && so_far.starts_with('"') && string_length(so_far) == Some(so_far.len());
        let follows_number = text[..at].ends_with(' ') && so_far.parse::<i64>().is_ok();
        if depth == 0 && (next == '"' && follows_string || next.is_ascii_digit() && follows_number) {
            all.push(so_far);
            start = at;
        }
        let mut length = next.len_utf8();
        match next {
            '"' => length = string_length(rest).unwrap_or(1),
            '#' | ',' | ';' | '\n' if depth == 0 => {
                length = if next == '#' { rest.find('\n').unwrap_or(rest.len()) } else { 1 };
                all.push(text[start..at].trim());
                start = at + length;
            }
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += length;
    }
    all.push(text[start..].trim());
    all.retain(|item| !item.is_empty());
    all
}

/// The length of the one-line string that `text` starts with, if it is closed.
pub fn string_length(text: &str) -> Option<usize> {
    let (quote, mut is_escaped) = (text.chars().next()?, false);
    for (at, letter) in text.char_indices().skip(1).take_while(|(_, letter)| *letter != '\n') {
        if letter == quote && !is_escaped {
            return Some(at + 1);
        }
        is_escaped = quote == '"' && letter == '\\' && !is_escaped;
    }
    None
}

/// A value without the `# note` at the end of its last line.
pub fn without_note(value: &str) -> &str {
    let start = value.rfind('\n').map_or(0, |at| at + 1);
    let is_outside = |at: &usize| value[start..start + at].replace("\"\"\"", "").matches('"').count().is_multiple_of(2);
    let note = value[start..].match_indices(" #").take(20).map(|(at, _)| at).find(is_outside);
    note.map_or(value, |at| value[..start + at].trim_end())
}

/// The TOML string that holds a text.
pub fn quoted(text: &str) -> String {
    match text.contains('\n') {
        true => long_string([text]),
        false => format!("\"{}\"", text.replace("\\\"", "\"").replace('\\', "\\\\").replace('"', "\\\"")),
    }
}

pub fn long_string<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let lines: String = lines.into_iter().map(|line| format!("{}\n", line.trim_matches('\n'))).collect();
    format!("\"\"\"\n{lines}\"\"\"")
}
