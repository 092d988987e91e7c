//! Puts a marker word at the cursor, and closes whatever the author has not yet closed, so that the file can be read.

use std::ops::Range;

use super::is_letter;
use crate::package::statements;
use crate::source::CURSOR;
use crate::source::rewrite::{line_around, spliced};
use crate::syntax::Form;
use crate::syntax::recovery::recover;
use crate::syntax::tokens::tokens;

/// A file with the marker in place of the word at the cursor.
pub(super) struct Marked {
    pub text: String,
    /// The bytes of that word in the file as it is.
    pub word: Range<usize>,
    pub spot: Spot,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spot {
    Heading,
    /// Whether an `=` or more of the key follows.
    Key(bool),
    /// A value with no quotes yet.
    Bare,
    /// Where the string's text starts.
    Quoted(usize),
}

/// What is open at the end of the first part of a statement.
#[derive(Default)]
struct Open {
    brackets: Vec<char>,
    /// The quotes of a string, and where its text starts.
    string: Option<(&'static str, usize)>,
    in_value: bool,
    in_comment: bool,
}

fn open_at_end(text: &str, range: Range<usize>) -> Open {
    let (mut open, mut at) = (Open::default(), range.start);
    while let Some((rest, next)) = text.get(at..range.end).and_then(|rest| Some((rest, rest.chars().next()?))) {
        let mut length = next.len_utf8();
        match (open.string, next) {
            (Some((quotes, _)), _) if rest.starts_with(quotes) => (open.string, length) = (None, quotes.len()),
            (Some(("\"" | "\"\"\"", _)), '\\') => length += rest[1..].chars().next().map_or(0, char::len_utf8),
            (Some(_), _) => {}
            (_, '\n') => open.in_comment = false,
            _ if open.in_comment => {}
            (_, '#') => open.in_comment = true,
            (_, '"' | '\'') => {
                let quotes = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|it| rest.starts_with(it)).unwrap_or("'");
                (open.string, length) = (Some((quotes, at + quotes.len())), quotes.len());
            }
            (_, '[' | '{') => {
                open.brackets.push(next);
                open.in_value = next == '[';
            }
            (_, ']' | '}') => open.in_value = open.brackets.pop().is_some(),
            (_, ',') => open.in_value = open.brackets.last() != Some(&'{'),
            (_, '=') => open.in_value = true,
            _ => {}
        }
        at += length;
    }
    open
}

fn closers(brackets: &[char]) -> String {
    brackets
        .iter()
        .rev()
        .map(|open| [')', ']', '}'][usize::from(*open == '[') + 2 * usize::from(*open == '{')])
        .collect()
}

/// None in a comment.
pub(super) fn mark(text: &str, at: usize) -> Option<Marked> {
    let word =
        text[..at].trim_end_matches(is_letter).len()..text.len() - text[at..].trim_start_matches(is_letter).len();
    let (text, start) = (spliced(text, word.clone(), CURSOR), word.start);
    let end = start + CURSOR.len();
    let statement = statements(&text).find(|statement| statement.end >= end)?;
    let (open, line_end) = (open_at_end(&text, statement.start..start), line_around(&text, end).end);
    if open.in_comment {
        return None;
    }
    if text[statement.clone()].starts_with('[') {
        return Some(Marked { text: spliced(&text, end..line_end, "]"), word, spot: Spot::Heading });
    }
    let has_more = text[end..line_end].trim_start().starts_with(['=', '.']);
    let (spot, marker) = match open.string {
        Some((_, body)) => (Spot::Quoted(body), CURSOR.to_owned()),
        None if open.in_value => (Spot::Bare, format!("\"{CURSOR}\"")),
        None => (Spot::Key(has_more), format!("{CURSOR}{}", if has_more { "" } else { " = 1" })),
    };
    let left = open_at_end(&text, statement.clone());
    let ending = format!("{}{}", left.string.map_or("", |(quotes, _)| quotes), closers(&left.brackets));
    let text = spliced(&spliced(&text, statement.end..statement.end, &ending), start..end, &marker);
    Some(Marked { text, word, spot })
}

/// The file, with the statement of rule text that holds the marker finished, if it is not and can be.
pub(super) fn finish_rule(text: &str, body: usize, marker: usize) -> Option<String> {
    const LONGEST_RULE: usize = 20_000;
    const ENDINGS: [&str; 7] = ["", " { }", " else 0", " then 0 else 0", " to none", " in []", " = 0"];
    let quotes = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quotes| text[..body].ends_with(quotes))?;
    let is_escaped = |at: usize| quotes.starts_with('"') && text[..at].ends_with('\\');
    let end = text[marker..].match_indices(quotes).map(|(at, _)| marker + at).find(|&at| !is_escaped(at))?;
    let (rule, after) = (text.get(body..end).filter(|it| it.len() <= LONGEST_RULE)?, marker + CURSOR.len() - body);
    let is_read = |rule: &String| {
        let rule = rule.replace("\\\"", " \"");
        [Form::Effects, Form::Value].iter().any(|&form| recover(form, &rule, Default::default()).text.contains(CURSOR))
    };
    let still_open = |rule: &str, range: Range<usize>| {
        tokens(rule, range).iter().fold(Vec::new(), |mut open, token| {
            open.extend(token.text.chars().next().filter(|_| token.is(&["(", "[", "{"])));
            open.truncate(open.len().saturating_sub(usize::from(token.is(&[")", "]", "}"]))));
            open
        })
    };
    let line = line_around(rule, after);
    // A text that is being typed is closed after the brackets in it.
    let quote = tokens(rule, line.start..after).into_iter().find(|token| token.is(&["'", "\""]));
    let in_text = quote.map_or(String::new(), |it| closers(&still_open(rule, it.end()..after)) + it.text);
    let mut open = still_open(rule, 0..quote.map_or(after, |it| it.start));
    open.drain(..open.iter().rposition(|&it| it == '{').map_or(0, |block| block + 1));
    let cut = |ending: &&str| {
        let finished = spliced(rule, after..line.end, &format!("{in_text}{}{ending}", closers(&open)));
        let unclosed = closers(&still_open(&finished, 0..finished.len()));
        finished + unclosed.as_str()
    };
    let finished = [rule.to_owned()].into_iter().chain(ENDINGS.iter().map(cut)).find(is_read)?;
    Some(spliced(text, body..end, &finished))
}
