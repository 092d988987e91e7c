//! An ability whose `text` uses one of the game's terms, though its rule has nothing that could keep it.

use indexmap::IndexSet;

use super::promises::{Promise, names_in};
use super::{Reader, with_key};
use crate::compile::ability::Ability;
use crate::compile::ir::Action;
use crate::compile::program::PLAYER;
use crate::package::{Node, bare, quoted};
use crate::source::similar::stems;
use crate::source::{Code, Diagnostic, Fix, Span};

pub const SECTION: &str = "term";
/// These may stand inside a term, as numbers may: "gain 2 more coins".
const PADDING: &[&str] = &["more", "extra", "additional", "x"];

/// A term, where a text uses it.
struct Said<'a> {
    term: &'a Node,
    /// The stems of its sentence, up to the term.
    before: Vec<String>,
    amount: Option<usize>,
}

impl<'a> Reader<'a> {
    pub(super) fn unkept_term(&self, ability: &Ability, promise: &Promise) -> Option<Diagnostic> {
        let terms = self.tree.root.get(SECTION).filter(|_| !self.program.kinds.contains_key(SECTION))?.table()?;
        let sentences: Vec<_> = promise.body().split(['.', ',', ';', ':']).map(stems).collect();
        let (said, unsaid): (Vec<_>, Vec<_>) =
            terms.values().map(|term| (term, find(term, &sentences))).partition(|(_, said)| said.is_some());
        let effect_of = |term: &'a Node| names_in(term.get("effect")?.text()?).next();
        let plain_steps: Vec<&str> = terms.values().filter_map(effect_of).collect();
        let names = [self.names_for_terms(promise), self.names_behind(promise, &plain_steps)].concat();
        let is_kept = |term: &Node| {
            let has_all = |parts: &str| parts.split(' ').all(|part| names.iter().any(|name| has_part(name, part)));
            texts(term, "kept_by").any(has_all)
        };
        let said = said.into_iter().filter_map(|(_, said)| said).find(|said| !is_kept(said.term))?;
        let text = |key| said.term.get(key).and_then(Node::text);
        let message = format!("the text speaks of {}, but the rule does not", text("name")?);
        let mut warning =
            Diagnostic::warning(Code::UnlikeText, message).label(promise.span, "this is only for people to read");
        warning.help = text("help").map(str::to_owned);
        if let Some(line) = text("line") {
            warning.fixes.extend(with_key(self.sources, promise.table, format!("Add `{line}`"), line));
            return Some(warning.help(format!("add the line `{line}`")));
        }
        let Some(call) = text("effect").and_then(|effect| self.filled(effect, &said, promise)) else {
            return Some(warning);
        };
        let unsaid: Vec<&str> = unsaid.iter().filter_map(|(term, _)| effect_of(term)).collect();
        let Some((span, effects)) = promise.table.get("do").and_then(|it| Some((it.span, it.text()?.trim_end())))
        else {
            return Some(warning);
        };
        Some(match self.call_of(ability, &unsaid) {
            Some(stray) => warning.label(stray, "this is what happens").help(format!("did you mean `{call}`?")).fix(
                format!("Write `{call}`"),
                stray,
                call,
            ),
            None => {
                let gap = if effects.contains('\n') { "\n" } else { "; " };
                let help = match effects.contains('\n') {
                    true => format!("add the line `{call}` to its `do`"),
                    false => format!("to do both, write `do = {}`", quoted(&format!("{effects}; {call}"))),
                };
                let end = span.within(effects.len()..effects.len());
                warning.help(help).fixed_by(Fix::replace(format!("Add `{call}`"), end, format!("{gap}{call}")))
            }
        })
    }

    /// The keys and names that the author wrote, and the section that they stand in.
    fn names_for_terms(&self, promise: &Promise<'a>) -> Vec<&'a str> {
        let is_own_entry = self.tree.author_of(promise.entry.key.file).is_some_and(|it| !it.bundled);
        let (mut waiting, mut names) =
            (vec![if is_own_entry { promise.entry } else { promise.table }], vec![promise.section]);
        while let Some(node) = waiting.pop() {
            if let Some(table) = node.table() {
                let rules = table.iter().filter(|(key, _)| !["name", "text", "doc", "label"].contains(&key.as_str()));
                for (key, node) in rules {
                    names.push(key);
                    waiting.push(node);
                }
            } else if let Some(rule) = node.text() {
                names.extend(names_in(rule));
            } else {
                waiting.extend(node.items().iter().filter(|item| !std::ptr::eq(*item, node)));
            }
        }
        names
    }

    /// The names in the steps and queries that the rule's effects use, unless those are known to do just one thing.
    fn names_behind(&self, promise: &Promise<'a>, plain_steps: &[&str]) -> Vec<&'a str> {
        let written = |node: Option<&'a Node>| node.and_then(Node::text).into_iter().flat_map(names_in);
        let body = |name: &str| {
            let part = |(section, key)| self.tree.root.get(section)?.get(name)?.get(key);
            written([("step", "do"), ("query", "value")].into_iter().find_map(part))
        };
        let used = written(promise.table.get("do")).filter(|name| !plain_steps.contains(name));
        let inside: IndexSet<&str> = IndexSet::<&str>::from_iter(used).into_iter().flat_map(body).collect();
        inside.iter().flat_map(|name| body(name)).chain(inside.iter().copied()).collect()
    }

    /// A term's effect, for the player and the number that the text has.
    fn filled(&self, effect: &str, said: &Said, promise: &Promise) -> Option<String> {
        let hooked = self.hooked_args(promise).into_iter().filter(|arg| arg.ty.kinds() == [PLAYER]);
        let players: Vec<&str> = hooked.map(|arg| arg.name.as_str()).collect();
        let named = |word: &String| players.iter().find(|name| stems(name).first() == Some(word));
        let used = names_in(promise.table.get("do")?.text()?).find(|name| *name == "you" || players.contains(name));
        let player = said.before.iter().rev().find_map(named).copied().or(used)?;
        let other = players.iter().find(|other| **other != player);
        let effect = effect.replace("PLAYER", player).replace("AMOUNT", &said.amount.unwrap_or(1).to_string());
        if effect.contains("OTHER") { Some(effect.replace("OTHER", other?)) } else { Some(effect) }
    }

    /// Where the ability first calls one of these steps.
    fn call_of(&self, ability: &Ability, steps: &[&str]) -> Option<Span> {
        let routines = self.code_of(*ability.listeners.first()?).1;
        routines.iter().flat_map(|routine| routine.statements()).find_map(|stmt| match stmt.action {
            Action::Call(step, _) if steps.contains(&bare(self.program.step_name(step))) => {
                self.is_homemade(stmt.span).then(|| self.whole_call(stmt.span))
            }
            _ => None,
        })
    }
}

fn texts<'a>(term: &'a Node, key: &str) -> impl Iterator<Item = &'a str> {
    term.get(key).into_iter().flat_map(Node::items).filter_map(Node::text)
}

/// Whether `part` begins one of the words of a name, as `coin` does in `gain_coins`.
fn has_part(name: &str, part: &str) -> bool {
    name.match_indices(part).any(|(at, _)| at == 0 || name[..at].ends_with('_'))
}

fn find<'a>(term: &'a Node, sentences: &[Vec<String>]) -> Option<Said<'a>> {
    texts(term, "words").find_map(|phrase| {
        let words: Vec<Vec<String>> = phrase.split(' ').map(|word| word.split('|').flat_map(stems).collect()).collect();
        let mut starts = sentences.iter().flat_map(|sentence| (0..sentence.len()).map(|at| sentence.split_at(at)));
        starts.find_map(|(before, rest)| {
            let (mut rest, mut amount) = (rest.iter(), before.last().and_then(|word| word.parse().ok()));
            rest.next().filter(|first| words[0].contains(first))?;
            for choices in &words[1..] {
                let is_padding =
                    |word: &str| word.parse::<usize>().is_ok() || PADDING.iter().any(|it| stems(it).concat() == word);
                loop {
                    match rest.next()? {
                        word if choices.contains(word) => break,
                        word if is_padding(word) => amount = word.parse().ok().or(amount),
                        _ => return None,
                    }
                }
            }
            Some(Said { term, before: before.to_vec(), amount })
        })
    })
}
