//! A text and a rule that disagree about the two players of a step, such as its winner and its loser.

use super::bounds::DENIALS;
use super::{Promise, Reader, place_of};
use crate::compile::program::PLAYER;
use crate::package::Node;
use crate::source::Diagnostic;
use crate::source::similar::{stems, words};
use crate::syntax::tokens::{term_start, tokens};

const MORE: &[&str] = &["more", "higher", "greater", "ahead", "leading"];
const LESS: &[&str] = &["fewer", "less", "lower", "behind", "trailing"];
const ONESELF: &[&str] = &["you", "they", "whoever"];
const THE_OTHER: &[&str] = &["against", "opponent", "enemy", "rival", "beat", "beats", "defeat", "defeats", "to"];

/// The two args of a step that say what their players did.
#[derive(Clone, Copy)]
pub(super) struct Roles<'a> {
    pub names: [&'a str; 2],
    roots: [&'a str; 2],
    synonyms: [&'a [Node]; 2],
}

impl Roles<'_> {
    /// The role that a word is a name for: "winner" or "victor".
    pub fn named(&self, word: &str) -> Option<usize> {
        let is_name = |role: usize| {
            stems(self.names[role]) == stems(word) || self.synonyms[role].iter().any(|it| it.text() == Some(word))
        };
        (0..2).find(|&role| is_name(role))
    }

    /// The one role that the start of a sentence is about, if it brings in nobody else.
    pub fn subject(&self, start: &[String]) -> Option<usize> {
        let mut told = start.iter().filter_map(|word| self.told(word));
        let is_alone = !start.iter().any(|word| THE_OTHER.contains(&word.as_str()) || word == "other");
        told.next().filter(|&first| is_alone && told.all(|role| role == first))
    }

    /// The role that a word names or tells of: "winner", "wins" or "won".
    fn told(&self, word: &str) -> Option<usize> {
        self.named(word).or_else(|| self.roots.iter().position(|root| stems(word).concat() == *root))
    }
}

impl<'a> Reader<'a> {
    pub(super) fn roles(&self, promise: &Promise) -> Option<Roles<'a>> {
        let players = self.hooked_args(promise).iter().filter(|arg| arg.ty.kinds() == [PLAYER]);
        let doers: Vec<(&str, &str)> = players.filter_map(|it| Some((&*it.name, root(&it.name)?))).collect();
        let doers: [_; 2] = doers.try_into().ok()?;
        let synonyms = |name| self.tree.root.get("synonym")?.get(name)?.get("words").map(Node::items);
        let synonyms = doers.map(|(name, _)| synonyms(name).unwrap_or_default());
        Some(Roles { names: doers.map(|it| it.0), roots: doers.map(|it| it.1), synonyms })
    }

    /// The text says "loses", and the rule has `winner` and no `loser`.
    pub(super) fn other_player(&self, promise: &Promise) -> Option<Diagnostic> {
        let (roles, said) = (self.roles(promise)?, words(promise.text));
        let mut told = said.iter().filter_map(|word| roles.told(word));
        let meant = told.next().filter(|&first| told.all(|role| role == first))?;
        let (name, used) = (roles.names[meant], roles.names[1 - meant]);
        // "Loses a coin" says what happens to somebody, and "has defeated" what the other one did.
        let is_covered = |it: &&str| ["you", "holder"].contains(it) || it.starts_with(roles.roots[meant]);
        let is_deed = said.windows(2).any(|it| ["has", "have"].contains(&&*it[0]) && roles.named(&it[1]).is_some());
        let is_of_other = said.iter().any(|word| word == "other" || word != "to" && THE_OTHER.contains(&word.as_str()));
        let effects = promise.effects.filter(|_| !is_deed && !is_of_other && !promise.names.iter().any(is_covered))?;
        let message = format!("the text speaks of the {name}, but the rule of the {used}");
        Some(promise.correction(message, place_of(effects, used)?, name.to_owned()))
    }

    /// An effect for a seat by its name, as in a test, though the text names none.
    pub(super) fn fixed_seat(&self, promise: &Promise<'a>) -> Option<Diagnostic> {
        let said = words(promise.text);
        let is_seat = |name: &&str| {
            self.program.seats.iter().any(|seat| seat == name)
                && self.tree.scopes.called(name).is_empty()
                && !said.iter().any(|word| word == name)
        };
        let seat = self.written_calls(promise.effects).into_iter().flat_map(|call| call.args).find(is_seat)?;
        let players = self.hooked_args(promise).iter().filter(|arg| arg.ty.kinds() == [PLAYER]);
        let told = self.roles(promise).and_then(|roles| Some(roles.names[said.iter().find_map(|it| roles.told(it))?]));
        let own = (promise.section != "ability" || promise.table.get("per").is_some()).then_some("you");
        let meant = told.or(own).or(players.map(|arg| &*arg.name).next());
        let message = format!("`{seat}` is always the same seat, whoever plays");
        let warning = promise.warning(message, place_of(promise.effects?, seat));
        Some(match meant {
            Some(meant) => warning.guess(&[meant.to_owned()]),
            None => warning.help("to reach everyone, write the effect as `for player in players { ... }`"),
        })
    }

    /// The text gives the winner fewer points than the loser, and the rule tests for more.
    pub(super) fn reversed_comparison(&self, promise: &Promise) -> Option<Diagnostic> {
        let (roles, said) = (self.roles(promise)?, words(promise.body()));
        let is_comparing = |at: usize| {
            let has_than = said[at..].iter().take(5).any(|word| word == "than");
            let is_in = |list: &[&str]| list[usize::from(!has_than) * 3..].contains(&said[at].as_str());
            is_in(MORE).then_some((at, true)).or(is_in(LESS).then_some((at, false)))
        };
        let [(at, is_more)] = (0..said.len()).filter_map(is_comparing).collect::<Vec<_>>()[..] else { return None };
        let paid = || {
            roles
                .names
                .iter()
                .position(|name| self.written_calls(promise.effects).first().is_some_and(|it| it.args[0] == *name))
        };
        let main = said.iter().find_map(|word| roles.told(word)).or_else(paid)?;
        let subject = said[..at].iter().rev().find_map(|word| match word.as_str() {
            word if ONESELF.contains(&word) => Some(main),
            word if THE_OTHER.contains(&word) => Some(1 - main),
            word => roles.told(word),
        })?;
        let is_denied = said
            .iter()
            .map(String::as_str)
            .chain(promise.names.clone())
            .any(|it| DENIALS.contains(&it) && !["only", "other", "another"].contains(&it));
        let condition = promise.table.get("if").filter(|_| !is_denied)?;
        let tokens = tokens(condition.text()?, 0..condition.text()?.len());
        let signs: Vec<usize> = (1..tokens.len()).filter(|&at| tokens[at].is(&["<", ">", "<=", ">="])).collect();
        let [sign] = signs[..] else { return None };
        let role_in = |range: std::ops::Range<usize>| {
            tokens[range].iter().find_map(|token| roles.names.iter().position(|name| *name == token.text))
        };
        let left = role_in(term_start(&tokens, sign - 1)..sign)?;
        role_in(sign..tokens.len()).filter(|&right| right != left)?;
        let is_greater = tokens[sign].text.starts_with('>');
        (is_greater != (is_more == (left == subject))).then(|| {
            let (name, word) = (roles.names[subject], if is_more { "more" } else { "less" });
            let message = format!("the text is about a {name} who has {word}, but the rule tests for the opposite");
            let new = if is_greater { "<" } else { ">" };
            promise.correction(message, condition.span.within(tokens[sign].range()), new.to_owned())
        })
    }
}

/// `win` for `winner`, and `attack` for `attacker`.
fn root(name: &str) -> Option<&str> {
    let root = name.strip_suffix("er").filter(|root| root.len() >= 3 && root.is_ascii())?;
    let (rest, last) = root.split_at(root.len() - 1);
    Some(if rest.ends_with(last) { rest } else { root })
}
