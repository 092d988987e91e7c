//! Finds an option that a test refuses, though no option could have its id.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::compile::Compiler;
use crate::compile::ir::{Action, Form};
use crate::compile::program::Part;
use crate::compile::reports::Answer;
use crate::package::bare;
use crate::source::{Code, Diagnostic};

/// All that the parts of an option's id can be, apart from numbers and entries' ids. It is gathered when first needed.
#[derive(Default)]
pub struct OptionWords(OnceCell<FxHashSet<String>>);

const BETWEEN_PARTS: [char; 4] = ['@', ':', '#', ','];

impl Compiler<'_> {
    pub(super) fn check_option(&mut self, answer: &Answer, text: &str, words: &OptionWords) {
        let is_entry =
            |part: &str| part.is_empty() || part.parse::<i64>().is_ok() || self.program.ids.contains_key(part);
        let mut parts = answer.id.split(BETWEEN_PARTS).filter(|part| !is_entry(part)).peekable();
        if parts.peek().is_none() {
            return;
        }
        let words = words.0.get_or_init(|| self.option_words());
        // A text that is made in play joins words of the rules and names of things.
        let is_made = |part: &str| {
            let mut templates = self.program.templates.iter().filter(|parts| parts.len() > 1).flatten();
            templates.any(|it| matches!(it, Part::Plain(plain) if has_words(part, &as_id(plain))))
        };
        let Some(wrong) = parts.find(|part| !words.contains(*part) && !is_made(part)) else { return };
        let span = text.rfind(wrong).map_or(answer.span, |at| answer.span.within(at..at + wrong.len()));
        let abilities = self.program.abilities.values().map(|ability| ability.id.as_str());
        let known = self.program.ids.keys().map(String::as_str).chain(abilities);
        let error = Diagnostic::error(Code::UnknownName, format!("no option can be called `{wrong}`"));
        self.report(error.label(span, "so refusing it proves nothing").suggest(wrong, known));
    }

    fn option_words(&self) -> FxHashSet<String> {
        let program = &self.program;
        let mut words: FxHashSet<String> =
            ["yes", "no", "decline", "hidden", "none"].into_iter().map(String::from).collect();
        words.extend(program.abilities.values().map(|ability| ability.id.clone()));
        words.extend(
            program.kinds.keys().chain(program.fields.iter().map(|field| &field.name)).map(|it| bare(it).to_owned()),
        );
        words.extend(self.tree.removed.iter().map(|removal| removal.id.replace(".ability.", ".")));
        let plain =
            program.templates.iter().flatten().filter_map(|it| if let Part::Plain(it) = it { Some(it) } else { None });
        for text in program.texts.iter().chain(plain).filter(|text| text.len() < 80) {
            words.extend(as_id(text).split(BETWEEN_PARTS).map(String::from));
        }
        for stmt in program.routines.iter().flat_map(|routine| routine.statements()) {
            if let Action::Ask(ask) = &stmt.action
                && let Form::Branches(branches) = &ask.form
            {
                words.extend(branches.iter().map(|branch| branch.key.clone()));
            }
        }
        words
    }
}

fn as_id(text: &str) -> String {
    text.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_")
}

/// Whether an id has this phrase in it, or this word beside a number.
fn has_words(id: &str, words: &str) -> bool {
    let is_filler = |letter: char| !letter.is_alphabetic();
    words.contains(char::is_alphabetic)
        && (words.contains('_') && id.contains(words) || id.trim_matches(is_filler) == words.trim_matches(is_filler))
}
