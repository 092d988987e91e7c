//! Finds every mistake in a string of rule text, and a cure for each.
//!
//! A cure is never taken on trust. Guesses are compiled in the very place of the string, cheapest first, and one that
//! leaves a new mistake is guessed at in turn. None of this runs on a string that has no mistake.

mod calls;
mod hints;
mod meanings;
mod sentences;
pub mod tables;
mod timing;
pub mod vocabulary;

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Compiler;
use super::text::{Checkpoint, Typed};
use crate::package::{Node, Value};
use crate::source::rewrite::{difference, spliced};
use crate::source::similar::Vocabulary;
use crate::source::{CURSOR, Code, Diagnostic, Fix, Span};
use crate::syntax::Form;
use crate::syntax::habits::{Guess, Guesses};
use crate::syntax::recovery::{Recovered, STAND_IN, recover, statement_around};

/// These keep a check with thousands of mistakes quick: later mistakes are reported without advice.
const MOST_SUGGESTIONS: usize = 400;
const MOST_BYTES_TRIED: usize = 2 << 20;
const LONGEST_RULE: usize = 20_000;
/// For one mistake.
const MOST_TRIALS: usize = 120;
const MOST_COST: usize = 10;
const MOST_CURES: usize = 3;

#[derive(Default)]
pub struct Advice {
    vocabulary: OnceCell<Vocabulary>,
    suggestions: Cell<usize>,
    bytes_tried: usize,
    /// The strings that have had their report. Text that several entries share is compiled once for each.
    reported: FxHashSet<Span>,
    is_repeating: bool,
}

impl<'a> Compiler<'a> {
    fn vocabulary(&self) -> &Vocabulary {
        self.advice.vocabulary.get_or_init(|| vocabulary::of(self.tree))
    }

    /// Whether it is still worth working out the names that `word` may stand for.
    pub(super) fn is_suggesting(&self, word: &str) -> bool {
        self.advice.suggestions.get() < MOST_SUGGESTIONS && !self.advice.is_repeating || word.contains(CURSOR)
    }

    /// As [`Diagnostic::suggest`], with the rules' synonyms and display names.
    pub(super) fn suggest<'k>(
        &self,
        diagnostic: Diagnostic,
        word: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Diagnostic {
        if !self.is_suggesting(word) {
            return diagnostic;
        }
        // A key that several entries share is reported once for each, and only the first report is kept.
        let key = diagnostic.place().filter(|place| place.inner.is_none());
        if key.is_some_and(|key| self.found.iter().rev().take(MOST_SUGGESTIONS).any(|it| it.place() == Some(key))) {
            return diagnostic;
        }
        self.advice.suggestions.update(|count| count + 1);
        diagnostic.suggest_by(self.vocabulary(), word, known)
    }

    /// Compiles the rule text of a key with `compile`. If it has mistakes, reports them all, with their cures.
    pub(super) fn advised<T>(&mut self, node: &Node, form: Form, compile: impl Fn(&mut Self, &Node) -> T) -> T {
        self.mention_string(node, form);
        let (start, reported) = (self.checkpoint(), self.found.len());
        let is_repeat = node.text().is_some() && self.advice.reported.contains(&node.span);
        self.advice.is_repeating = is_repeat;
        let result = compile(self, node);
        self.advice.is_repeating = false;
        if is_repeat {
            self.found.truncate(reported);
        }
        let is_wrong = self.found[reported..].iter().any(Diagnostic::is_error);
        let Some(text) = node.text().filter(|text| is_wrong && text.len() <= LONGEST_RULE) else { return result };
        if self.advice.bytes_tried > MOST_BYTES_TRIED {
            return result;
        }
        self.found.truncate(reported);
        self.advice.reported.insert(node.span);
        let Recovered { mistakes, text: recovered, before_last } = recover(form, text, node.span);
        self.advice.bytes_tried += text.len() * (1 + mistakes.len());
        if recovered.is_empty() && form == Form::Value {
            self.found.extend(mistakes.into_iter().map(|(mistake, _)| mistake));
            return result;
        }
        let mut trial =
            Trial { compiler: self, node, form, start, compile: &|compiler, node| _ = compile(compiler, node) };
        let found = trial.run(&recovered);
        let mut reports = Vec::new();
        let count = mistakes.len();
        for (at, (mistake, statement)) in mistakes.into_iter().enumerate() {
            let around = if at + 1 == count { &before_last } else { &recovered };
            reports.push(trial.cured(&spliced(around, statement.clone(), &text[statement]), mistake, &found).0);
        }
        reports.extend(trial.all_cured(&recovered, &found));
        let node = trial.prepare(&recovered);
        let result = compile(self, &node);
        self.found.truncate(reported);
        self.found.append(&mut reports);
        if recovered.trim().is_empty() && form == Form::Effects {
            self.let_names_be();
        }
        result
    }
}

/// A string's place in the rules, in which other texts can be tried.
struct Trial<'t, 'a> {
    compiler: &'t mut Compiler<'a>,
    node: &'t Node,
    form: Form,
    start: Checkpoint,
    compile: &'t dyn Fn(&mut Compiler<'a>, &Node),
}

impl Trial<'_, '_> {
    fn prepare(&mut self, text: &str) -> Node {
        self.compiler.roll_back(self.start);
        self.compiler.alias(STAND_IN, Typed::UNKNOWN);
        self.compiler.advice.bytes_tried += text.len() + 100;
        Node { value: Value::Text(text.to_owned()), ..self.node.clone() }
    }

    fn run(&mut self, text: &str) -> Vec<Diagnostic> {
        let (node, reported) = (self.prepare(text), self.compiler.found.len());
        let index = self.compiler.index.take();
        (self.compile)(self.compiler, &node);
        self.compiler.index = index;
        self.compiler.roll_back(self.start);
        let (mut found, mut seen) = (self.compiler.found.split_off(reported), FxHashSet::default());
        found.retain(|it| seen.insert((it.code, it.place())));
        found.sort_by_key(Diagnostic::place);
        found
    }

    /// The mistakes with their cures, less those that go away with the cure of another.
    fn all_cured(&mut self, text: &str, found: &[Diagnostic]) -> Vec<Diagnostic> {
        let (mut reports, mut cured) = (Vec::new(), Vec::<(String, Vec<Diagnostic>)>::new());
        for (at, mistake) in found.iter().enumerate() {
            let stays =
                |(new, left): &(String, Vec<Diagnostic>)| left.iter().any(|it| is_same((text, mistake), (new, it)));
            if !mistake.is_error() {
                reports.push(mistake.clone());
            } else if cured.iter().all(stays) {
                let (mut report, best) = self.cured(text, mistake.clone(), &[&found[..at], &found[at + 1..]].concat());
                // The best fixes of one run can all be made together.
                let range = best.as_ref().map_or(0..0, |best| difference(text, best).0);
                let meets = |other: Range<usize>| other.start < range.end && range.start < other.end || other == range;
                if best.is_some() && cured.iter().any(|(new, _)| meets(difference(text, new).0)) {
                    report.fixes.clear();
                }
                reports.push(report);
                cured.extend(best.filter(|_| at + 1 < found.len()).map(|best| (best.clone(), self.run(&best))));
            }
        }
        reports
    }

    /// The mistake with its cures, and the text after the best of them. `others` are the text's other mistakes.
    fn cured(&mut self, text: &str, mut mistake: Diagnostic, others: &[Diagnostic]) -> (Diagnostic, Option<String>) {
        if text.contains(CURSOR) || !self.compiler.is_suggesting("") {
            return (mistake, None);
        }
        let cures = self.search(text, &mistake, others);
        let Some(best) = cures.first() else {
            self.compiler.hint(text, &mut mistake, self.form);
            return (mistake, None);
        };
        let new = difference(text, &best.text).1;
        // A change at the words at fault replaces them whole.
        let change = |cure: &Guess| {
            let (place, (range, new)) = (inner(&mistake), difference(text, &cure.text));
            let around = text.get(place.start..range.start).zip(text.get(range.end..place.end));
            around.map_or((range, new.clone()), |(before, after)| (place, format!("{before}{new}{after}")))
        };
        let shown = |cure: &Guess| {
            let (range, new) = change(cure);
            let is_one_name = new.chars().all(|it| it.is_alphanumeric() || "_.:".contains(it))
                && range == inner(&mistake)
                && !new.is_empty();
            let statement = statement_around(text, range.start).start.min(range.start);
            let end = statement_around(&cure.text, range.start + new.len()).end.max(range.start + new.len());
            let shown = if is_one_name && mistake.code != Code::Syntax { &new } else { &cure.text[statement..end] };
            shown.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let fix = |cure: &Guess| {
            let (range, new) = change(cure);
            Fix::replace(format!("Write `{}`", shown(cure)), self.node.span.within(range), new)
        };
        let is_guess = |help: &String| help.starts_with("did you mean") || help.starts_with("the choices");
        let own = mistake.help.clone().filter(|help| !is_guess(help) && mistake.code != Code::UnknownName);
        let why = best.why.map(str::to_owned).or(own).map_or_else(String::new, |why| why + "\n");
        let help = if shown(best).is_empty() && new.is_empty() {
            "take it out".into()
        } else {
            format!("did you mean `{}`?", shown(best))
        };
        (mistake.fixes, mistake.help) = (cures.iter().map(fix).collect(), Some(format!("{why}{help}")));
        (mistake, Some(best.text.clone()))
    }

    fn search(&mut self, text: &str, mistake: &Diagnostic, others: &[Diagnostic]) -> Vec<Guess> {
        let (mut waiting, mut seen, mut cures) = (BTreeMap::new(), FxHashSet::default(), Vec::<Guess>::new());
        let mut guesses = self.guesses(text, mistake);
        seen.insert(text.to_owned());
        for _ in 0..MOST_TRIALS {
            for guess in guesses.drain(..).filter(|guess| guess.cost <= MOST_COST) {
                if seen.insert(guess.text.clone()) {
                    waiting.insert((guess.cost, seen.len()), guess);
                }
            }
            let Some((_, guess)) = waiting.pop_first() else { break };
            let is_enough = cures.len() == MOST_CURES || cures.first().is_some_and(|best| guess.cost > best.cost + 1);
            if is_enough || self.compiler.advice.bytes_tried > MOST_BYTES_TRIED {
                break;
            }
            let mut left = self.run(&guess.text);
            for old in others {
                left.iter().position(|new| is_same((text, old), (&guess.text, new))).map(|at| left.remove(at));
            }
            match left.iter().find(|it| it.is_error()) {
                // A cure that the checker would frown on comes after one that it likes.
                None => cures.push(Guess { cost: guess.cost + 2 * left.len().min(1), ..guess }),
                Some(next) if cures.is_empty() => {
                    let further = |more: Guess| Guess {
                        cost: guess.cost + more.cost,
                        why: guess.why.or(more.why.filter(|_| mistake.help.is_none())),
                        ..more
                    };
                    guesses.extend(self.guesses(&guess.text, next).into_iter().map(further));
                }
                Some(_) => {}
            }
        }
        cures.sort_by_key(|cure| cure.cost);
        cures
    }

    fn guesses(&self, text: &str, mistake: &Diagnostic) -> Vec<Guess> {
        let Some(mut guesses) = Guesses::about(text, inner(mistake).start) else { return Vec::new() };
        let in_string = |span: Span| span.inner.filter(|_| span.start == self.node.span.start);
        for (rank, fix) in mistake.fixes.iter().enumerate() {
            let changes = fix
                .edits
                .iter()
                .map(|edit| in_string(edit.span).map(|(start, end)| (start as usize..end as usize, edit.text.clone())));
            // A cure that reaches outside the string cannot be tried here, and is kept as it is.
            let Some(changes) = changes.collect::<Option<Vec<_>>>() else { return Vec::new() };
            let is_near = changes.iter().all(|(old, new)| self.compiler.is_near(text.get(old.clone()), new));
            // A step that only shares a word with what was written may do the opposite.
            let is_call =
                self.form == Form::Effects && guesses.tokens.get(guesses.at + 1).is_some_and(|next| next.is(&["("]));
            let has_amount =
                guesses.tokens[guesses.at].text.split('_').rev().skip(1).any(|it| it.parse::<u32>().is_ok());
            let is_short = changes.iter().any(|(_, new)| self.compiler.takes_fewer(new, &guesses.tokens, guesses.at));
            if is_call && (!is_near || has_amount || is_short) && mistake.code == Code::UnknownName {
                continue;
            }
            guesses.add_all(if is_near || mistake.code != Code::UnknownName { 1 + rank } else { 5 + rank }, &changes);
        }
        if self.form != Form::Text {
            if mistake.code == Code::Syntax {
                guesses.habits(self.form);
            } else {
                guesses.formulas(self.form);
                self.compiler.meanings(&mut guesses, mistake, self.form);
            }
        }
        if self.form == Form::Effects {
            self.compiler.sentences(&mut guesses, mistake);
        }
        guesses.found
    }
}

/// Where a mistake is in the text of its string.
fn inner(mistake: &Diagnostic) -> Range<usize> {
    mistake.place().and_then(|place| place.inner).map_or(0..0, |(start, end)| start as usize..end as usize)
}

/// Whether mistakes in two texts are about the same words.
fn is_same((old_text, old): (&str, &Diagnostic), (new_text, new): (&str, &Diagnostic)) -> bool {
    old.code == new.code && old_text.get(inner(old)) == new_text.get(inner(new))
}
