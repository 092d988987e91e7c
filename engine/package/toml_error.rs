//! The TOML parser's errors, in a player's words and without those that only follow from another.

use std::ops::Range;

use toml::de::{DeTable, DeValue, Error};

use crate::source::{Code, Diagnostic, FileId, Span};

const MOST_PER_FILE: usize = 20;
const LONG_QUOTES: [&str; 2] = ["\"\"\"", "'''"];

pub(super) fn explain(file: FileId, text: &str, errors: &[Error]) -> Vec<Diagnostic> {
    if text.starts_with("{\\rtf") {
        let error = Diagnostic::error(Code::Toml, "this file is saved as rich text");
        return vec![error.label(Span::new(file, 0..1), "").help("save it as plain text")];
    }
    let mut errors: Vec<(Range<usize>, &str)> =
        errors.iter().map(|error| (error.span().unwrap_or(0..0), error.message())).collect();
    errors.sort_by_key(|(place, _)| place.start);
    // After a long string that is left open, every line is misread.
    let first = errors.first().map_or(0, |(place, _)| place.start);
    if let Some(quotes) = open_string(text).filter(|quotes| quotes.start <= first) {
        let help = format!("end it with another {}", &text[quotes.clone()]);
        let error = Diagnostic::error(Code::Toml, "this long string is never closed");
        return vec![error.label(Span::new(file, quotes), "it starts here").help(help)];
    }
    let mut reports = Vec::new();
    let mut read_to = None;
    for (place, message) in errors {
        if read_to.is_some_and(|end| place.start <= end) {
            continue;
        }
        let line = line_around(text, place.start);
        let open_line = LONG_QUOTES.iter().any(|quotes| text[line.clone()].contains(quotes));
        if read_to.is_none() || is_wrong_alone(&text[line.clone()]) {
            reports.push(describe(file, text, place, line.clone(), message));
        }
        if open_line || reports.len() == MOST_PER_FILE {
            break;
        }
        read_to = Some(line.end);
    }
    reports
}

/// If long quotes do not pair up, the first whose string runs over a table's header or to the end.
fn open_string(text: &str) -> Option<Range<usize>> {
    let quotes = LONG_QUOTES.into_iter().find(|quotes| text.matches(quotes).count() % 2 == 1)?;
    let places: Vec<usize> = text.match_indices(quotes).map(|(at, _)| at).collect();
    let overruns = |pair: &&[usize]| pair.get(1).is_none_or(|&end| text[pair[0]..end].contains("\n\n["));
    places.chunks(2).find(overruns).map(|pair| pair[0]..pair[0] + quotes.len())
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(at.min(text.len()));
    let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
    start..before.len() + after.iter().position(|&byte| byte == b'\n').unwrap_or(after.len())
}

/// Whether a line starts something of its own, and is wrong whatever came before it.
fn is_wrong_alone(line: &str) -> bool {
    let starts_anew = line.starts_with('[') || (line.starts_with(char::is_alphabetic) && line.contains('='));
    let line = line.trim_end();
    starts_anew && !line.ends_with(['[', '{', ',']) && !line.contains("\"\"\"") && DeTable::parse(line).is_err()
}

fn describe(file: FileId, text: &str, place: Range<usize>, line: Range<usize>, message: &str) -> Diagnostic {
    let span = Span::new(file, place.clone());
    let word = text.get(place.clone()).unwrap_or("");
    let error = |message: &str| Diagnostic::error(Code::Toml, message);
    let find = |wanted: &[char]| {
        let (at, found) = text[line.clone()].match_indices(wanted).next()?;
        let inside_quotes = text[line.start..line.start + at].matches('"').count() % 2 == 1;
        let left_open = text[line.clone()].matches('"').count() % 2 == 1;
        (!inside_quotes || left_open).then(|| Span::new(file, line.start + at..line.start + at + found.len()))
    };
    if text[line.clone()].trim_start().starts_with("```") {
        error("this line is a code fence from a forum or a chat").label(span, "").help("delete it, and its twin")
    } else if message.starts_with("duplicate key") {
        let report = Diagnostic::error(Code::Duplicate, format!("`{word}` is written twice")).label(span, "again here");
        let before = DeTable::parse_recoverable(&text[..place.start.min(line.end)]).0;
        let first = last_mention(before.get_ref(), word.trim_matches(['"', '\'']));
        let first = first.or_else(|| last_mention(DeTable::parse_recoverable(&text[..line.start]).0.get_ref(), word));
        first.into_iter().fold(report, |report, first| report.label(Span::new(file, first), "first here"))
    } else if message.contains("recurs") {
        Diagnostic::error(Code::TooDeep, "lists and tables are nested too deeply").label(span, "over 80 levels")
    } else if let Some(quote) = find(&['“', '”', '„', '‘', '’', '«', '»']) {
        error("curly quotes cannot enclose text")
            .label(quote, "a curly quote")
            .help("use straight quotes (\"), and turn off smart quotes in your editor")
    } else if let Some(space) = find(&['\u{a0}', '\u{200b}', '\u{202f}', '\u{3000}', '\u{feff}']) {
        error("this looks like a space, but is another character")
            .label(space, "often pasted from a web page")
            .help("delete it and type a space")
    } else if let Some(dash) = find(&['−', '–', '—']) {
        error("this dash is not a minus sign").label(dash, "").help("type a plain `-`")
    } else if message.contains("must be quoted") || message.starts_with("invalid boolean") {
        error(&format!("`{word}` is not a number, a truth value or text in quotes")).label(span, "").help(
            match word.to_lowercase().as_str() {
                "true" | "yes" => "write `true`, in small letters".to_owned(),
                "false" | "no" => "write `false`, in small letters".to_owned(),
                _ => format!("write \"{word}\""),
            },
        )
    } else {
        error(&format!("this is not valid TOML: {message}")).label(span, "")
    }
}

/// Where a key of this name was last written, at any depth.
fn last_mention(table: &DeTable<'_>, name: &str) -> Option<Range<usize>> {
    let mentions = table.iter().flat_map(|(key, value)| {
        let inside = match value.get_ref() {
            DeValue::Table(table) => last_mention(table, name),
            _ => None,
        };
        inside.into_iter().chain((key.get_ref() == name).then(|| key.span()))
    });
    mentions.max_by_key(|place| place.start)
}
