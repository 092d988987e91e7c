//! Keeps a mod's text from commanding the terminal.

use std::borrow::Cow;

/// The text with each control code, other than a line break or a tab, shown as one visible symbol.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|character| symbol(character) == character) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(text.replace("\r\n", "\n").chars().map(symbol).collect())
}

pub(super) fn symbol(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\n' | '\t' => character,
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        // The second and third ranges reorder the text around them.
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// A mod's text, made safe to print and kept to one line.
pub fn one_line(text: &str) -> String {
    printable(&text.replace(['\n', '\t'], " ")).into_owned()
}

pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
