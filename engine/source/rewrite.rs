//! Changes to a text, and the way back from the changed text to the original.

use std::ops::Range;

/// New text for some bytes.
pub type Change = (Range<usize>, String);

/// A text that remembers how it was changed.
pub struct Rewrite {
    pub text: String,
    /// Each change in turn: the bytes that it replaced, and how many took their place.
    steps: Vec<(Range<usize>, usize)>,
}

impl Rewrite {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), steps: Vec::new() }
    }

    /// Makes changes that do not overlap.
    pub fn apply(&mut self, changes: &[Change]) {
        let mut changes: Vec<&Change> = changes.iter().collect();
        changes.sort_by_key(|(range, _)| (range.start, range.end));
        for (range, text) in changes.into_iter().rev() {
            if self.text.get(range.clone()).is_some() {
                self.text.replace_range(range.clone(), text);
                self.steps.push((range.clone(), text.len()));
            }
        }
    }

    /// The bytes of the original that these come from, and whether a change has touched them.
    pub fn original(&self, mut range: Range<usize>) -> (Range<usize>, bool) {
        let mut is_touched = false;
        for (old, length) in self.steps.iter().rev() {
            let end = old.start + length;
            is_touched |= range.start < end && old.start < range.end;
            let after = |at: usize| at - end + old.end;
            let start = if range.start >= end { after(range.start) } else { range.start.min(old.start) };
            let stop = if range.end <= old.start { range.end } else { after(range.end.max(end)) };
            range = start..stop.max(start);
        }
        (range, is_touched)
    }
}

/// The one change, of whole words, that makes `new` of `old`.
pub fn difference(old: &str, new: &str) -> Change {
    let same = |(a, b): &(char, char)| a == b;
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut start: usize = old.chars().zip(new.chars()).take_while(same).map(|(a, _)| a.len_utf8()).sum();
    if old[start..].starts_with(is_letter) || new[start..].starts_with(is_letter) {
        start = old[..start].trim_end_matches(is_letter).len();
    }
    let tails = old[start..].chars().rev().zip(new[start..].chars().rev());
    let mut kept: usize = tails.take_while(same).map(|(a, _)| a.len_utf8()).sum();
    if old[start..old.len() - kept].ends_with(is_letter) || new[start..new.len() - kept].ends_with(is_letter) {
        kept = old[old.len() - kept..].trim_start_matches(is_letter).len();
    }
    (start..old.len() - kept, new[start..new.len() - kept].to_owned())
}

/// `text`, with `new` in place of a range of it.
pub fn spliced(text: &str, range: Range<usize>, new: &str) -> String {
    [text.get(..range.start).unwrap_or(text), new, text.get(range.end..).unwrap_or("")].concat()
}

/// The line that holds an offset, without its line break.
pub fn line_around(text: &str, at: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(at.min(text.len()));
    let start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
    start..before.len() + after.iter().position(|&byte| byte == b'\n').unwrap_or(after.len())
}

/// A range without the spaces at its ends.
pub fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = text.get(range.clone()).unwrap_or("").trim_start();
    let start = range.end - rest.len();
    start..start + rest.trim_end().len()
}
