//! Turns Rhai's lines and columns into spans.

use std::fmt::Display;
use std::ops::Range;

use rhai::Position;

use crate::source::{FileId, Span};

/// Some code and where it was written: a whole file, or a TOML string.
#[derive(Debug)]
pub struct Origin {
    text: String,
    whole: Span,
    in_string: bool,
}

impl Origin {
    pub fn file(file: FileId, text: &str) -> Self {
        Self { text: text.into(), whole: Span::new(file, 0..text.len()), in_string: false }
    }

    pub fn string(span: Span, text: &str) -> Self {
        Self { text: text.into(), whole: span, in_string: true }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The word, quoted text or sign at `position`; all the code if Rhai gave no position.
    pub fn span(&self, position: Position) -> Span {
        self.range(position).map_or(self.whole, |range| self.part(range))
    }

    pub fn word(&self, position: Position) -> &str {
        self.range(position).map_or("", |range| &self.text[range])
    }

    /// The name in `fn NAME`. Rhai keeps no position for it.
    pub fn definition(&self, name: &str) -> Span {
        let mut mentions = self.text.match_indices(name).map(|(at, _)| at);
        let at = mentions.find(|&at| self.text[..at].trim_end().ends_with("fn") && token(&self.text[at..]) == name);
        at.map_or(self.whole, |at| self.part(at..at + name.len()))
    }

    fn part(&self, range: Range<usize>) -> Span {
        if self.in_string { self.whole.within(range) } else { Span::new(self.whole.file, range) }
    }

    fn range(&self, position: Position) -> Option<Range<usize>> {
        let line: usize = self.text.split_inclusive('\n').take(position.line()? - 1).map(str::len).sum();
        let column = self.text[line..].char_indices().nth(position.position().unwrap_or(1) - 1);
        let start = match column {
            Some((at, _)) if !self.text[line + at..].trim().is_empty() => line + at,
            _ => self.text.trim_end().char_indices().next_back()?.0,
        };
        Some(start..start + token(&self.text[start..]).len())
    }
}

fn token(text: &str) -> &str {
    let word = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
    let quoted = text.strip_prefix('"').and_then(|rest| rest.lines().next()?.find('"')).map(|length| length + 2);
    let sign = text.chars().next().map_or(0, char::len_utf8);
    &text[..quoted.unwrap_or(word.max(sign))]
}

/// One of Rhai's messages, in the manner of ours.
pub fn sentence(message: impl Display) -> String {
    let message = message.to_string().replace(super::limits::THIS, "this");
    let mut letters = message.chars();
    letters.next().map(|first| first.to_ascii_lowercase()).into_iter().chain(letters).collect()
}
