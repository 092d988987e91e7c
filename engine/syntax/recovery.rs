//! Carries on after a mistake: the statement that fails gives way to a stand-in of the same length.

use std::ops::Range;

use super::scan::{Form, continues};
use super::tokens::{Sort, Token, tokens};
use super::{parse_effects, parse_text, parse_value};
use crate::source::rewrite::{line_around, spliced, trimmed};
use crate::source::{Code, Diagnostic, Span};

/// The value in a stand-in. Whoever checks the recovered text lets it fit anywhere.
pub const STAND_IN: &str = "_";
const MOST_MISTAKES: usize = 20;

pub struct Recovered {
    /// Each mistake, and the statement that holds it.
    pub mistakes: Vec<(Diagnostic, Range<usize>)>,
    /// The text with a stand-in for each of those statements.
    pub text: String,
    /// The same, before the last mistake was dealt with.
    pub before_last: String,
}

/// Finds every statement of a rule that does not parse.
pub fn recover(form: Form, original: &str, span: Span) -> Recovered {
    let mut recovered = Recovered { mistakes: Vec::new(), text: original.to_owned(), before_last: String::new() };
    while let Some(mistake) = mistake_in(form, &recovered.text, span) {
        let at = mistake.place().and_then(|place| place.inner).map_or(0, |(start, _)| start as usize);
        let statement = if form == Form::Text { 0..original.len() } else { statement_around(&recovered.text, at) };
        let is_new = recovered.mistakes.iter().all(|(_, old)| old.end <= statement.start || statement.end <= old.start);
        let is_last = mistake.code != Code::Syntax || recovered.mistakes.len() == MOST_MISTAKES || statement.is_empty();
        let is_stray = recovered.text.get(at..).is_some_and(|rest| rest.starts_with(['{', '}']))
            && (mistake.message.contains("never closed") || mistake.message.contains("closes nothing"));
        let stand_in = stand_in(form, &tokens(&recovered.text, statement.clone()), is_stray);
        if is_new {
            recovered.before_last.clone_from(&recovered.text);
            recovered.mistakes.push((mistake, statement.clone()));
        }
        let Some(stand_in) = stand_in.filter(|it| is_new && !is_last && it.len() <= statement.len()) else {
            // Nothing after this can be trusted, so nothing is checked.
            let nothing = if form == Form::Value && !original.is_empty() { STAND_IN } else { "" };
            recovered.text = format!("{nothing}{}", " ".repeat(original.len() - nothing.len()));
            break;
        };
        let padding = " ".repeat(statement.len() - stand_in.len());
        recovered.text = spliced(&recovered.text, statement, &format!("{stand_in}{padding}"));
    }
    recovered
}

fn mistake_in(form: Form, text: &str, span: Span) -> Option<Diagnostic> {
    match form {
        Form::Effects => parse_effects(text, span).err(),
        Form::Text => parse_text(text, span).err(),
        _ => parse_value(text, span).err(),
    }
}

/// The line that holds an offset, with those that it carries on from and to.
pub fn statement_around(text: &str, at: usize) -> Range<usize> {
    let is_joined = |above: &str, below: &str| {
        let last = tokens(above, 0..above.len()).into_iter().rfind(|token| token.sort != Sort::Comment);
        let is_open = last.is_some_and(|last| last.is(&["(", "[", ",", "and", "or", "where", "then", "=", "??", "+"]));
        let below = below.trim_start();
        let is_new = below.starts_with("let ") || below.starts_with('}') || below.starts_with("//");
        !is_new && (is_open || continues(below) || below.starts_with([')', ']']))
    };
    let (mut first, mut last) = (line_around(text, at), line_around(text, at));
    while let Some(above) = first.start.checked_sub(1).map(|end| line_around(text, end))
        && is_joined(&text[above.clone()], &text[first.clone()])
    {
        first = above;
    }
    while let Some(below) = (last.end < text.len()).then(|| line_around(text, last.end + 1))
        && (is_joined(&text[last.clone()], &text[below.clone()]) || is_indented_under(text, &first, &below))
    {
        last = below;
    }
    trimmed(text, first.start..last.end)
}

/// Whether a line is in a block that starts with a colon, or is the `else` of one.
fn is_indented_under(text: &str, head: &Range<usize>, line: &Range<usize>) -> bool {
    let [head, line] = [head, line].map(|range| &text[range.clone()]);
    let indent = |line: &str| line.len() - line.trim_start().len();
    head.trim_end().ends_with(':') && (indent(line) > indent(head) || line.trim_start().starts_with("el"))
}

/// It names what the statement would have named, and opens and closes the same blocks.
fn stand_in(form: Form, tokens: &[Token], drops_braces: bool) -> Option<String> {
    let (mut closed, mut opened) = (0, 0);
    for token in tokens.iter().filter(|_| !drops_braces) {
        match token.text {
            "{" => opened += 1,
            "}" if opened > 0 => opened -= 1,
            "}" => closed += 1,
            _ => {}
        }
    }
    let named = |keywords: &[&str]| {
        let after = tokens.iter().skip_while(|token| !token.is(keywords)).skip(1);
        after.filter(|it| it.sort == Sort::Word && !it.is(&["each", "every"])).map(|it| it.text).next()
    };
    let named = |keywords: &[&str]| named(keywords).filter(|name| super::is_plain_name(name));
    let head = match (named(&["let", "var", "const"]), opened) {
        _ if form == Form::Text || drops_braces && closed + opened == 0 && tokens.last()?.is(&["{"]) => return None,
        (Some(name), 0) => format!("let {name}={STAND_IN}"),
        (None, 0) if form == Form::Value => STAND_IN.to_owned(),
        (None, 0) => String::new(),
        _ if tokens.iter().any(|token| token.is(&["ask", "create"])) => return None,
        (Some(name), _) => format!("while let {name}={STAND_IN}{{"),
        _ => match named(&["for", "foreach"]) {
            Some(name) => format!("for {name} in {STAND_IN}{{"),
            None if tokens[0].is(&["while", "repeat"]) => format!("while {STAND_IN}{{"),
            None => format!("if {STAND_IN}{{"),
        },
    };
    let between = if closed > 0 && !head.is_empty() { ";" } else { "" };
    (opened <= 1).then(|| format!("{}{between}{head}", "}".repeat(closed)))
}
