//! The pass before the grammar. It blanks comments and the line breaks that end nothing, keeping
//! every byte offset; pairs brackets and quotes; and refuses what would make the parser recurse too far.

use std::ops::Range;

use super::depth::{self, MAX_FORMS, MAX_NESTING};
use super::grammar::Parsed;
use super::mistakes;
use crate::source::{Diagnostic, Span};

/// What a string is meant to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Value,
    Effects,
    Text,
    Type,
    Binder,
}

/// Words that join two parts of a rule wherever they stand.
const JOINING: [&str; 8] = ["and", "or", "in", "is", "as", "where", "then", "else"];
/// Words that join two parts when they follow a value, and are names elsewhere.
const SOMETIMES_JOINING: [&str; 6] = ["to", "by", "from", "prefer", "label", "until"];

pub fn scan(form: Form, text: &str, span: Span) -> Parsed<String> {
    let outermost = Frame::new(if form == Form::Text { Opener::Template } else { Opener::Start }, 0, 0);
    let mut scanner = Scanner {
        form,
        text,
        span,
        scanned: String::with_capacity(text.len()),
        frame: outermost,
        enclosing: Vec::new(),
        last: Last::Break,
    };
    while let Some(next) = scanner.rest().chars().next() {
        match scanner.frame.opener {
            Opener::Quote(_) | Opener::Template => scanner.in_text(next)?,
            _ => scanner.in_code(next)?,
        }
    }
    if scanner.enclosing.is_empty() { Ok(scanner.scanned) } else { Err(scanner.unclosed()) }
}

pub fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The word that `text` starts with, which may be empty.
pub fn first_word(text: &str) -> &str {
    &text[..text.bytes().take_while(|&byte| is_letter(byte)).count()]
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Opener {
    Start,
    Template,
    Quote(char),
    Bracket(char),
    /// The `{` of a value inside text.
    Insert,
}

/// An open bracket or quote.
#[derive(Clone, Copy)]
struct Frame {
    opener: Opener,
    at: usize,
    /// How many forms that nest without brackets, such as `if`, were open at the opener, and are now.
    outer_forms: usize,
    forms: usize,
    in_let: bool,
    awaits_to: bool,
}

impl Frame {
    fn new(opener: Opener, at: usize, forms: usize) -> Self {
        Self { opener, at, outer_forms: forms, forms, in_let: false, awaits_to: false }
    }
}

/// What the last word or sign was.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Break,
    Value,
    Operator,
    Dot,
    /// `return`, which may be followed by a value or by nothing.
    Return,
}

struct Scanner<'a> {
    form: Form,
    text: &'a str,
    span: Span,
    /// Always as long as the text that has been read.
    scanned: String,
    frame: Frame,
    enclosing: Vec<Frame>,
    last: Last,
}

impl<'a> Scanner<'a> {
    fn in_text(&mut self, next: char) -> Parsed<()> {
        match next {
            '{' if self.rest().starts_with("{{") => self.keep(2),
            '{' => self.open(Opener::Insert)?,
            '\n' if self.frame.opener != Opener::Template => return Err(self.unclosed()),
            _ if self.frame.opener == Opener::Quote(next) => self.close(),
            _ => self.keep(next.len_utf8()),
        }
        Ok(())
    }

    fn in_code(&mut self, next: char) -> Parsed<()> {
        let rest = self.rest();
        match next {
            ' ' | '\t' | '\r' => self.blank(1),
            '#' => self.blank(rest.find('\n').unwrap_or(rest.len())),
            '\n' => self.line_break(),
            ';' => self.end_line(),
            '"' | '\'' => self.open(Opener::Quote(next))?,
            '(' | '[' | '{' => self.open(Opener::Bracket(next))?,
            ')' | ']' | '}' => self.close_bracket(next)?,
            '.' if !rest.starts_with("..") => self.sign(1, Last::Dot),
            ',' => {
                self.frame.forms = self.frame.outer_forms;
                self.sign(1, Last::Operator);
            }
            '!' if rest.starts_with("!=") => self.sign(2, Last::Operator),
            '|' if !rest.starts_with("||") => self.sign(1, Last::Operator),
            ':' if rest.starts_with("::") => self.sign(2, Last::Dot),
            '+' | '-' | '*' | '/' | '%' | '=' | '<' | '>' | '?' | ':' => self.sign(1, Last::Operator),
            _ if next.is_ascii() && is_letter(next as u8) => self.word(first_word(rest))?,
            _ => return Err(mistakes::stray_sign(rest, self.scanned.len(), self.span)),
        }
        Ok(())
    }

    fn word(&mut self, word: &str) -> Parsed<()> {
        let after = &self.rest()[word.len()..];
        let mut now = Last::Value;
        match word {
            _ if self.last == Last::Dot => {}
            "to" if self.last == Last::Value && self.frame.awaits_to => {
                self.frame.awaits_to = false;
                self.scanned.push_str("@@");
                self.last = Last::Operator;
                return Ok(());
            }
            "move" | "reveal" if self.last == Last::Break && self.form == Form::Effects && starts_cards(after) => {
                self.frame.awaits_to = true;
                now = Last::Operator;
            }
            "if" | "ask" | "random" => {
                self.frame.forms += 1;
                if self.frame.forms > MAX_FORMS {
                    return Err(depth::too_long(self.here(word.len()), MAX_FORMS));
                }
                now = if word == "if" { Last::Operator } else { Last::Value };
            }
            "let" => self.frame.in_let = true,
            "return" => now = Last::Return,
            "not" | "for" | "while" => now = Last::Operator,
            _ if JOINING.contains(&word) => now = Last::Operator,
            _ if self.last == Last::Value && SOMETIMES_JOINING.contains(&word) => now = Last::Operator,
            _ if word.starts_with(|first: char| first.is_ascii_digit()) => {
                let fraction = after.strip_prefix('.').map_or("", first_word);
                if fraction.starts_with(|first: char| first.is_ascii_digit()) {
                    return Err(mistakes::decimal(self.here(word.len() + 1 + fraction.len())));
                }
            }
            _ => {}
        }
        self.sign(word.len(), now);
        Ok(())
    }

    /// Reads a line break, and the blank lines and comments that follow it.
    fn line_break(&mut self) {
        let rest = self.rest();
        let mut next = rest.trim_ascii_start();
        while next.starts_with('#') {
            next = next.trim_start_matches(|letter| letter != '\n').trim_ascii_start();
        }
        let can_end = match self.frame.opener {
            Opener::Start => self.form == Form::Effects || self.frame.in_let && first_word(next) != "for",
            opener => opener == Opener::Bracket('{'),
        };
        if can_end && matches!(self.last, Last::Value | Last::Return) && !continues(next) {
            self.end_line();
        }
        self.blank(self.rest().len() - next.len());
    }

    fn end_line(&mut self) {
        self.frame = Frame::new(self.frame.opener, self.frame.at, self.frame.outer_forms);
        self.sign(1, Last::Break);
    }

    fn open(&mut self, opener: Opener) -> Parsed<()> {
        if self.enclosing.len() == MAX_NESTING {
            return Err(depth::too_nested(self.here(1)));
        }
        self.enclosing.push(self.frame);
        self.frame = Frame::new(opener, self.scanned.len(), self.frame.forms);
        self.sign(1, if opener == Opener::Bracket('{') { Last::Break } else { Last::Operator });
        Ok(())
    }

    fn close_bracket(&mut self, closer: char) -> Parsed<()> {
        match (self.frame.opener, closer) {
            (Opener::Bracket('('), ')')
            | (Opener::Bracket('['), ']')
            | (Opener::Bracket('{') | Opener::Insert, '}') => {
                self.close();
                Ok(())
            }
            (Opener::Start, _) => Err(mistakes::unopened(closer, self.here(1))),
            _ => Err(self.unclosed().label(self.here(1), format!("this `{closer}` does not match it"))),
        }
    }

    fn close(&mut self) {
        self.frame = self.enclosing.pop().unwrap_or(self.frame);
        self.sign(1, Last::Value);
    }

    fn unclosed(&self) -> Diagnostic {
        // In `"{a"`, the last quote seems to open more text, but it is the brace that was left open.
        let frame = match (self.frame.opener, self.enclosing.as_slice()) {
            (Opener::Quote(inner), [.., outer, insert])
                if insert.opener == Opener::Insert && outer.opener == Opener::Quote(inner) =>
            {
                insert
            }
            _ => &self.frame,
        };
        let sign: Range<usize> = frame.at..frame.at + 1;
        mistakes::unclosed(&self.text[sign.clone()], frame.opener == Opener::Insert, self.span.within(sign))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.scanned.len()..]
    }

    fn here(&self, length: usize) -> Span {
        self.span.within(self.scanned.len()..self.scanned.len() + length)
    }

    fn sign(&mut self, length: usize, now: Last) {
        self.keep(length);
        self.last = now;
    }

    fn keep(&mut self, length: usize) {
        self.scanned.push_str(&self.rest()[..length]);
    }

    fn blank(&mut self, length: usize) {
        self.scanned.extend(std::iter::repeat_n(' ', length));
    }
}

/// Whether a line that starts with `line` carries on the one before it.
pub fn continues(line: &str) -> bool {
    let word = first_word(line);
    let after = &line[word.len()..];
    if word.is_empty() {
        return line.starts_with(['+', '?', '.', '*', '/', '%', '=', '!', '<', '>', '{']) || line.starts_with("- ");
    }
    JOINING.contains(&word) || SOMETIMES_JOINING.contains(&word) && starts_value(after)
}

/// Whether `after`, which follows a word, is a space and a value, so that the word is not itself a name.
fn starts_value(after: &str) -> bool {
    let next = after.trim_start_matches([' ', '\t']);
    let word = first_word(next);
    let negative = next.strip_prefix('-').is_some_and(|number| !number.starts_with([' ', '=']));
    next.len() < after.len()
        && (negative || next.starts_with(['(', '[', '"', '\'']) || !word.is_empty() && !JOINING.contains(&word))
}

/// Whether `move` or `reveal` is followed by cards, and not by the label of a branch with that key.
fn starts_cards(after: &str) -> bool {
    starts_value(after) && !after.trim_start().starts_with(['"', '\''])
}
