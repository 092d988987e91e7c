//! How the decoded text of a TOML string lines up with the string as written.

use std::ops::Range;

/// The bytes of a written string that give these bytes of its decoded text.
pub(super) fn source_range(written: &str, decoded: Range<usize>) -> Range<usize> {
    let mut offset = 0;
    let mut start = None;
    let mut end = body(written).start;
    for (character, bytes) in characters(written) {
        if offset >= decoded.start {
            let start = *start.get_or_insert(bytes.start);
            if offset >= decoded.end {
                return start..end.max(start);
            }
        }
        offset += character.len_utf8();
        end = bytes.end;
    }
    start.unwrap_or(end)..end
}

/// Each decoded character, with the bytes that spell it. Text without quotes stands for itself.
pub(super) fn characters(written: &str) -> impl Iterator<Item = (char, Range<usize>)> + '_ {
    let escapes = written.starts_with('"');
    let Range { start: mut at, end } = body(written);
    std::iter::from_fn(move || {
        loop {
            let rest = written.get(at..end)?;
            let first = rest.chars().next()?;
            let (character, length) = match rest.strip_prefix('\\') {
                Some(after) if escapes => escape(after),
                _ => (Some(first), first.len_utf8()),
            };
            at += length;
            if let Some(character) = character {
                return Some((character, at - length..at));
            }
        }
    })
}

/// Plain text, spelt so that it can stand inside the written string.
pub(super) fn escaped(written: &str, text: &str) -> String {
    if written.starts_with("\"\"\"") {
        text.replace('\\', "\\\\").replace("\"\"\"", "\"\"\\\"")
    } else if written.starts_with('"') {
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")
    } else if written.starts_with('\'') && !written.starts_with("'''") {
        // Such a string has no escapes. In rule text, these mean the same.
        text.replace('\'', "\"").replace('\n', "; ")
    } else {
        text.to_owned()
    }
}

/// What lies between the quotes, less a line break that follows the opening ones.
fn body(written: &str) -> Range<usize> {
    let encloses =
        |quote: &&str| written.len() >= 2 * quote.len() && written.starts_with(*quote) && written.ends_with(*quote);
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(encloses).map_or(0, str::len);
    let dropped = ["\r\n", "\n"].into_iter().find(|ending| quote == 3 && written[quote..].starts_with(ending));
    quote + dropped.map_or(0, str::len)..written.len() - quote
}

/// The character that a backslash and the text after it stand for, and the bytes that they take.
fn escape(after: &str) -> (Option<char>, usize) {
    let code = |digits: usize| {
        let character = after.get(1..=digits).and_then(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?));
        (character, if character.is_some() { digits + 2 } else { 1 })
    };
    let blank = [' ', '\t', '\r', '\n'];
    match after.chars().next() {
        Some('b') => (Some('\u{8}'), 2),
        Some('e') => (Some('\u{1b}'), 2),
        Some('f') => (Some('\u{c}'), 2),
        Some('n') => (Some('\n'), 2),
        Some('r') => (Some('\r'), 2),
        Some('t') => (Some('\t'), 2),
        Some('x') => code(2),
        Some('u') => code(4),
        Some('U') => code(8),
        Some(space) if blank.contains(&space) => (None, 1 + after.len() - after.trim_start_matches(blank).len()),
        Some(other) => (Some(other), 1 + other.len_utf8()),
        None => (None, 1),
    }
}
