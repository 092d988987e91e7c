//! A text and a rule that differ in one of the game's terms: an effect, a limit or a condition.

use indexmap::IndexSet;

use super::roles::Roles;
use super::{Call, Promise, Reader, meanings, names_in};
use crate::compile::intent::with_key;
use crate::package::{Node, quoted};
use crate::source::similar::{Vocabulary, stems, words};
use crate::source::{Diagnostic, Fix};

pub const SECTION: &str = "text_term";
/// These keep a check quick, whatever terms a mod declares.
const MOST_TERMS: usize = 200;
const MOST_PHRASES: usize = 20;
const MOST_USES: usize = 4;
/// After one of these, an effect is not promised.
const NEGATIONS: &[&str] = &["not", "never", "cannot", "no", "t", "nobody", "without"];
/// These may stand inside a term, as numbers may: "gain 2 more coins".
const PADDING: &[&str] = &["more", "extra", "additional", "x"];
/// These may stand between a player and what they do.
const HELPING: &[&str] = &["also", "then", "may", "must", "will", "player", "side", "immediately"];

const BEFORE_AN_OBJECT: &[&str] = &["than", "against", "behind", "beats", "defeats", "outnumbers"];

/// A term, where a text uses it.
struct Said<'a> {
    term: &'a Node,
    /// The role that is said to do it.
    doer: Option<usize>,
    amount: Option<usize>,
}

impl<'a> Reader<'a> {
    pub(super) fn unlike_its_terms(&self, promise: &Promise<'a>, synonyms: &Vocabulary) -> Option<Diagnostic> {
        let terms = self.tree.root.get(SECTION).filter(|_| !self.program.kinds.contains_key(SECTION))?.table()?;
        (promise.is_ability() || promise.effects.is_some()).then_some(())?;
        let (roles, calls) = (self.roles(promise), self.written_calls(promise.effects));
        let clauses: Vec<Clause> = promise.body().split(['.', ',', ';', ':']).map(Clause::of).collect();
        let terms = terms.values().take(MOST_TERMS);
        let said: Vec<Said> = terms.clone().flat_map(|term| uses(term, &clauses, roles)).collect();
        let plain: Vec<&str> = terms.filter_map(step_of).collect();
        let names = [&promise.keys[..], &promise.names, &self.names_behind(promise, &plain)].concat();
        // A plain effect that no term of the text calls for.
        let is_called_for = |call: &Call| said.iter().any(|said| step_of(said.term) == Some(call.step));
        let stray = calls.iter().find(|call| plain.contains(&call.step) && !is_called_for(call));
        if let Some(unkept) = said.iter().find(|said| !is_kept(said.term, &names)) {
            return self.unkept_term(promise, unkept, &calls, stray);
        }
        said.iter().find_map(|said| other_call(promise, said, &calls, roles?)).or_else(|| {
            let stray = stray.filter(|_| calls.iter().any(is_called_for))?;
            let is_said = meanings(promise.text, synonyms).contains(&stems(stray.step).pop()?);
            let warning = promise.warning("the rule does more than the text says".to_owned(), Some(stray.span));
            (!is_said).then(|| warning.help("take this effect out, or say it in the text"))
        })
    }

    fn unkept_term(&self, promise: &Promise, said: &Said, calls: &[Call], stray: Option<&Call>) -> Option<Diagnostic> {
        let text = |key| said.term.get(key).and_then(Node::text);
        let message = format!("the text speaks of {}, but the rule does not", text("name")?);
        let mut warning = promise.warning(message.clone(), None);
        warning.help = text("help").map(str::to_owned);
        let is_swapped = |other: &&Node| is_kept(said.term, &names_in(other.text().unwrap_or("")).collect::<Vec<_>>());
        if let Some((own, other)) =
            promise.effects.zip(promise.other_effects.filter(is_swapped)).filter(|_| stray.is_some())
        {
            let [one, two] = [own, other].map(|node| self.sources.snippet(node.key).to_string());
            let warning = promise
                .warning(format!("the text and the rule have `{one}` and `{two}` the other way round"), Some(own.key));
            let fix = Fix::replace("Swap them", own.key, &two).and(other.key, &one);
            return Some(
                warning
                    .help(format!("write `{one}` in place of `{two}`, and `{two}` in place of `{one}`"))
                    .fixed_by(fix),
            );
        }
        if let Some(line) = text("line") {
            warning.fixes.extend(with_key(self.sources, promise.table, format!("Add `{line}`"), line));
            let help = [Some(format!("add the line `{line}`")), warning.help.take()];
            return Some(warning.help(help.into_iter().flatten().collect::<Vec<_>>().join("\n")));
        }
        let used = stray.or(calls.first()).and_then(|call| call.args.first().copied());
        let call = filled(said, self.roles(promise), used);
        let Some((call, (span, effects))) = call.zip(promise.effects.and_then(|it| Some((it.span, it.text()?)))) else {
            return Some(warning);
        };
        if let Some(stray) = stray {
            return Some(promise.correction(message, stray.span, call));
        }
        // It goes beside the last effect, and so inside any loop or condition that is around that.
        let end = calls.last()?.span.inner?.1 as usize;
        let gap = if effects.contains('\n') { "\n" } else { "; " };
        let whole = quoted(&format!("{}{gap}{call}{}", effects.get(..end)?, effects.get(end..)?));
        let help = if effects.contains('\n') {
            format!("add the line `{call}`")
        } else {
            format!("to do both, write {whole}")
        };
        Some(warning.help(help).fix(format!("Add `{call}`"), span.within(end..end), format!("{gap}{call}")))
    }

    /// The names in the steps and queries that the rule's effects use, unless those are known to do just one thing.
    fn names_behind(&self, promise: &Promise<'a>, plain_steps: &[&str]) -> Vec<&'a str> {
        let written = |node: Option<&'a Node>| node.and_then(Node::text).into_iter().flat_map(names_in);
        let body = |name: &str| {
            let part = |(section, key)| self.tree.root.get(section)?.get(name)?.get(key);
            written([("step", "do"), ("query", "value")].into_iter().find_map(part))
        };
        let is_plain = |name: &&str| plain_steps.contains(name) || !self.program.steps.contains_key(*name);
        let used: IndexSet<&str> = written(promise.effects).filter(|name| !is_plain(name)).collect();
        let inside: IndexSet<&str> = used.into_iter().flat_map(body).collect();
        inside.iter().flat_map(|name| body(name)).chain(inside.iter().copied()).collect()
    }
}

/// The rule has the effect that the text gives one of the two players, but not for that player, or not that much.
fn other_call(promise: &Promise, said: &Said, calls: &[Call], roles: Roles) -> Option<Diagnostic> {
    let meant = filled(said, Some(roles), None)?;
    let args: Vec<&str> = names_in(&meant).skip(1).collect();
    let alike: Vec<&Call> = calls.iter().filter(|call| step_of(said.term) == Some(call.step)).collect();
    let differs = |(meant, written): (&&str, &&str)| match written.parse::<usize>() {
        Ok(_) => said.amount.is_some() && meant != written && alike.len() == 2 && alike[0].args[0] != alike[1].args[0],
        Err(_) => meant != written && roles.names.contains(written),
    };
    let is_wrong = |call: &&Call| args.iter().zip(&call.args).any(differs);
    let wrong =
        alike.iter().min_by_key(|call| call.args.first() != args.first()).filter(|_| alike.iter().all(is_wrong))?;
    let message = format!("the text and the rule differ in what happens to the {}", roles.names[said.doer?]);
    Some(promise.correction(message, wrong.span, meant))
}

/// A term's effect, for the player and the number that the text has. `used` stands in for a player that it lacks.
fn filled(said: &Said, roles: Option<Roles>, used: Option<&str>) -> Option<String> {
    let player = roles.zip(said.doer).map(|(roles, doer)| roles.names[doer]).or(used)?;
    let effect = said.term.get("effect")?.text()?.replace("AMOUNT", &said.amount.unwrap_or(1).to_string());
    let other = || roles?.names.into_iter().find(|other| *other != player);
    let effect = if effect.contains("OTHER") { effect.replace("OTHER", other()?) } else { effect };
    Some(effect.replace("PLAYER", player))
}

fn step_of(term: &Node) -> Option<&str> {
    names_in(term.get("effect")?.text()?).next()
}

fn texts<'a>(term: &'a Node, key: &str) -> impl Iterator<Item = &'a str> {
    term.get(key).into_iter().flat_map(Node::items).filter_map(Node::text)
}

fn is_kept(term: &Node, names: &[&str]) -> bool {
    // `coin` is a part of `gain_coins`.
    let has = |name: &str, part: &str| match part.strip_prefix('=') {
        Some(whole) => name == whole,
        None => name.match_indices(part).any(|(at, _)| at == 0 || name[..at].ends_with('_')),
    };
    texts(term, "kept_by").any(|parts| parts.split(' ').all(|part| names.iter().any(|name| has(name, part))))
}

/// The words of a clause that carry meaning, each with its stem.
struct Clause {
    words: Vec<String>,
    stems: Vec<String>,
}

impl Clause {
    fn of(text: &str) -> Self {
        // A filler has a stem only when it stands alone.
        let with_stem = |word: String| Some((stems(&format!("x {word}")).into_iter().nth(1)?, word));
        let (stems, words) = words(text).into_iter().filter_map(with_stem).unzip();
        Self { words, stems }
    }

    /// Where a phrase that starts at a word ends, and the number inside it.
    fn fits(&self, start: usize, phrase: &[Vec<String>]) -> Option<(usize, Option<usize>)> {
        let (mut at, mut amount) = (start, None);
        for (position, choices) in phrase.iter().enumerate() {
            while !choices.is_empty() && !choices.contains(self.stems.get(at)?) {
                let number = self.stems[at].parse().ok();
                (position > 0 && (number.is_some() || PADDING.contains(&&*self.words[at]))).then_some(())?;
                (at, amount) = (at + 1, number.or(amount));
            }
            at += 1;
        }
        (at <= self.words.len()).then_some((at, amount))
    }
}

/// Each use that a text makes of a term.
fn uses<'a, 'c>(term: &'a Node, clauses: &'c [Clause], roles: Option<Roles>) -> Vec<Said<'a>> {
    let phrase = |phrase: &str| phrase.split(' ').map(|word| word.split('|').flat_map(stems).collect()).collect();
    let phrases: Vec<Vec<Vec<String>>> = texts(term, "words").take(MOST_PHRASES).map(phrase).collect();
    let is_mutual = texts(term, "effect").any(|effect| effect.contains("OTHER"));
    let role = |word: &String| roles?.named(word);
    let said = |clause: &Clause, at: usize| {
        let (end, amount) = phrases.iter().find_map(|phrase| clause.fits(at, phrase))?;
        let before = &clause.words[..at];
        let is_denied = step_of(term).is_some() && before.iter().any(|word| NEGATIONS.contains(&word.as_str()));
        let subject = clause.words[..=at].iter().rev().enumerate().find(|(back, word)| match back {
            0 => role(word).is_some(),
            _ => !HELPING.contains(&word.as_str()),
        });
        // In "with fewer than the loser gains", it is not the loser who gains.
        let is_object =
            |back: usize| at.checked_sub(back + 1).is_some_and(|it| BEFORE_AN_OBJECT.contains(&&*before[it]));
        let subject = subject.filter(|&(back, _)| back == 0 || !is_object(back));
        let other = || clause.words[at + 1..].iter().take(end - at + 3).find_map(role).filter(|_| is_mutual);
        let doer = subject.and_then(|(_, word)| role(word)).or_else(|| Some(1 - other()?));
        (!is_denied).then(|| Said { term, doer: doer.or_else(|| roles?.subject(before)), amount })
    };
    let in_clause = |clause: &'c Clause| (0..clause.words.len()).filter_map(move |at| said(clause, at));
    clauses.iter().flat_map(in_clause).take(MOST_USES).collect()
}
