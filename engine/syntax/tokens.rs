//! Splits any text into words and signs, for the tools that must read rule text which does not parse.

use std::ops::Range;

use super::scan::first_word;

const LONG_SIGNS: [&str; 23] = [
    "===", "!==", "=/=", "==", "!=", "<=", ">=", "=>", "=<", "<>", "+=", "-=", "*=", "/=", ":=", "++", "--", "&&",
    "||", "??", "..", "//", "->",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Word,
    Number,
    /// With its quotes.
    Text,
    Comment,
    /// Also a line break.
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub sort: Sort,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }

    /// Whether it is one of these, whatever its capitals.
    pub fn is(&self, any: &[&str]) -> bool {
        any.iter().any(|text| text.eq_ignore_ascii_case(self.text))
    }

    pub fn is_value(&self) -> bool {
        matches!(self.sort, Sort::Word | Sort::Number | Sort::Text)
    }
}

/// The tokens in a range of a text.
pub fn tokens(text: &str, range: Range<usize>) -> Vec<Token<'_>> {
    let (mut all, mut start) = (Vec::new(), range.start);
    while let Some((rest, next)) = text.get(start..range.end).and_then(|rest| Some((rest, rest.chars().next()?))) {
        let (word, line) = (first_word(rest), || &rest[..rest.find('\n').unwrap_or(rest.len())]);
        let follows_word = all.last().is_some_and(|last: &Token| last.sort == Sort::Word && last.end() == start);
        let (sort, length) = match next {
            ' ' | '\t' | '\r' => {
                start += 1;
                continue;
            }
            '#' => (Sort::Comment, line().len()),
            '\'' | '’' if follows_word && first_word(&rest[next.len_utf8()..]) == "s" => {
                (Sort::Sign, next.len_utf8() + 1)
            }
            '"' | '\'' => line()[1..].find(next).map_or((Sort::Sign, 1), |end| (Sort::Text, end + 2)),
            _ if word.is_empty() => {
                (Sort::Sign, LONG_SIGNS.iter().find(|it| rest.starts_with(**it)).map_or(next.len_utf8(), |it| it.len()))
            }
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => (Sort::Number, word.len()),
            _ => (Sort::Word, word.len()),
        };
        all.push(Token { sort, text: &rest[..length], start });
        start += length;
    }
    all
}

/// The index of the bracket that closes the one at `open`.
pub fn closer(tokens: &[Token], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..tokens.len()).find(|&at| {
        depth += i32::from(tokens[at].is(&["(", "[", "{"])) - i32::from(tokens[at].is(&[")", "]", "}"]));
        depth <= 0
    })
}

/// The index of the first token of the name, fields and calls that end at `last`, as in `a.b(c).d`.
pub fn term_start(tokens: &[Token], last: usize) -> usize {
    let (mut at, mut depth) = (last, 0);
    while at > 0 {
        depth += i32::from(tokens[at].is(&[")", "]"])) - i32::from(tokens[at].is(&["(", "["]));
        let (before, here) = (tokens[at - 1], tokens[at]);
        let is_called = here.is(&["(", "["]) && before.sort == Sort::Word && before.end() == here.start;
        if depth <= 0 && !is_called && !here.is(&["."]) && !before.is(&["."]) {
            break;
        }
        at -= 1;
    }
    at
}
