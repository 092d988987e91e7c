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
        let Some(wrong) = parts.find(|part| !words.contains(*part) && !self.could_be_worded(part)) else { return };
        let span = text.rfind(wrong).map_or(answer.span, |at| answer.span.within(at..at + wrong.len()));
        let abilities = self.program.abilities.values().map(|ability| ability.id.as_str());
        let known = self.program.ids.keys().map(String::as_str).chain(abilities);
        let error = Diagnostic::error(Code::UnknownName, format!("no option can be called `{wrong}`"));
        self.report(error.label(span, "so refusing it proves nothing").suggest(wrong, known));
    }

    /// Whether an id could come from a text that is made in play: it has all the words of some such text, and the rest
    /// of its words are in the names of things.
    fn could_be_worded(&self, id: &str) -> bool {
        let (program, words) = (&self.program, words_of(id).collect::<Vec<_>>());
        let names = program.entries.iter().flat_map(|entry| [program.text(entry.name), entry.id.as_str()]);
        let names: FxHashSet<String> = names.flat_map(words_of).collect();
        program.templates.iter().any(|parts| {
            let plain = parts.iter().filter_map(|part| if let Part::Plain(text) = part { Some(text) } else { None });
            let own: Vec<String> = plain.flat_map(|text| words_of(text)).collect();
            let is_known = |word: &String| own.contains(word) || names.contains(word);
            (!own.is_empty() || !id.chars().all(|it| it.is_alphabetic() || it == '_'))
                && own.iter().all(|word| words.contains(word))
                && words.iter().all(is_known)
        })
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

fn words_of(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}
