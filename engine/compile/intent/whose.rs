//! A player's own ability that applies to everyone, and does not say so.

use rustc_hash::FxHashSet;

use super::{Reader, contains, with_key};
use crate::compile::ability::{Ability, Effect, Origin, Target, acting};
use crate::compile::ir::{Action, Builtin, Compare, Expr, Local, Node};
use crate::compile::program::{FunctionId, GAME, KindId, PLAYER};
use crate::source::{Code, Diagnostic};

/// Which locals of a listener's code are about the ability's owner, and which about the event.
struct Sides {
    own: Vec<Local>,
    event: Vec<Local>,
}

impl Reader<'_> {
    pub(super) fn unsaid_whose(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        let unsaid =
            self.abilities().filter(|(id, it, _)| !self.program.intent.whose.contains_key(id) && self.is_personal(it));
        for (_, ability, table) in unsaid {
            let Some(&listener) = ability.listeners.iter().find(|&&listener| self.is_open(listener)) else { continue };
            let target = self.program.sites[self.program.listeners[listener].site].target;
            let verb = ["on", "modify", "forbid", "ignore"].iter().find_map(|verb| table.get(verb)).unwrap_or(table);
            let (message, label) = match target {
                Target::Window(..) => ("this ability goes off for any player, not only its own", "whoever does this"),
                _ => ("this ability applies to every player, not only its own", "for everyone"),
            };
            let has_subject = self.program.subject(target).is_some();
            let help = if has_subject {
                "say whose is meant: `whose = \"yours\"`, `\"others\"` or `\"anyone\"`"
            } else {
                "this is the same for all players. If that is meant, add `whose = \"anyone\"`; if not, test `you` in an `if`"
            };
            let place = if self.table_at(verb.span).is_some() { verb.span } else { ability.span };
            let mut warning = Diagnostic::warning(Code::Whose, message).label(place, label).help(help);
            let words = [
                ("yours", "Make it yours only"),
                ("others", "Make it other players' only"),
                ("anyone", "Keep it for anyone"),
            ];
            for (word, title) in words.into_iter().skip(if has_subject { 0 } else { 2 }) {
                warning.fixes.extend(with_key(self.sources, table, title, &format!("whose = \"{word}\"")));
            }
            found.push(warning);
        }
        found
    }

    /// Whether a player can be its `you`.
    fn is_personal(&self, ability: &Ability) -> bool {
        let program = self.program;
        let is_owned = |kind: KindId| kind == PLAYER || kind != GAME && program.kinds[kind].controller.is_some();
        match ability.origin {
            Origin::Game => false,
            Origin::EachPlayer | Origin::Handout(_) => true,
            Origin::Entry(_) => ability.places.iter().any(|&place| is_owned(program.fields[place].kind)),
            Origin::Lasting(lasting) => program.lastings[lasting].held_by.kinds().iter().copied().any(is_owned),
        }
    }

    /// Whether it hooks something that players have or do, and never asks whether that is its owner's.
    fn is_open(&self, id: usize) -> bool {
        let (program, listener) = (self.program, &self.program.listeners[id]);
        let target = program.sites[listener.site].target;
        let arity = listener.arity as Local;
        let mut sides = match listener.effect {
            Effect::Acts(_) if program.subject(target).is_none() => return false,
            Effect::Acts(_) => {
                Sides { own: vec![acting::THIS, acting::HOLDER, acting::YOU], event: vec![acting::EVENT] }
            }
            _ => Sides { own: vec![arity, arity + 1], event: (0..arity).collect() },
        };
        let (functions, routines) = self.code_of(id);
        let mut tests: Vec<&Expr> = functions.iter().map(|&function| &program.functions[function].body).collect();
        for stmt in routines.iter().flat_map(|routine| routine.statements()) {
            match &stmt.action {
                Action::If(test, ..) => tests.push(test),
                Action::Set(local, value) | Action::For(local, _, value, _) => {
                    sides.own.extend(reads(value, &sides.own).then_some(local));
                    sides.event.extend(reads(value, &sides.event).then_some(local));
                }
                _ => {}
            }
        }
        !tests.into_iter().any(|test| self.relates(test, &mut sides))
    }

    /// Whether some part of a condition ties the owner to what is happening.
    fn relates(&self, test: &Expr, sides: &mut Sides) -> bool {
        match (&test.node, &test.args[..]) {
            (Node::And | Node::Or | Node::Not | Node::If, parts) => parts.iter().any(|part| self.relates(part, sides)),
            (Node::Let(local), [value, rest]) => {
                sides.own.extend(reads(value, &sides.own).then_some(local));
                sides.event.extend(reads(value, &sides.event).then_some(local));
                self.relates(value, sides) || self.relates(rest, sides)
            }
            (Node::Used(_) | Node::Can(_), _) if !reads(test, &sides.event) || matches!(test.node, Node::Used(_)) => {
                false
            }
            _ if !reads(test, &sides.own) => false,
            _ => {
                reads(test, &sides.event)
                    || self.reads_running(test, &mut FxHashSet::default())
                    || contains(test, &|part| is_match(part, &sides.own))
            }
        }
    }

    fn reads_running(&self, expr: &Expr, seen: &mut FxHashSet<FunctionId>) -> bool {
        let inner = match expr.node {
            Node::Running(_) | Node::Hook(_) => return true,
            Node::Query(query) => Some(self.program.queries[query].function),
            _ => None,
        };
        inner.is_some_and(|function| {
            seen.insert(function) && self.reads_running(&self.program.functions[function].body, seen)
        }) || expr.args.iter().any(|arg| self.reads_running(arg, seen))
    }
}

fn reads(expr: &Expr, locals: &[Local]) -> bool {
    contains(expr, &|part| matches!(part.node, Node::Local(local) if locals.contains(&local)))
}

/// Whether it asks if the owner is some other value, or among some, as in `you == game.active_player`.
fn is_match(expr: &Expr, own: &[Local]) -> bool {
    let is_comparison = matches!(expr.node, Node::Compare(Compare::Equal | Compare::NotEqual))
        || matches!(expr.node, Node::Builtin(Builtin::Equal(_) | Builtin::Position(_)));
    let [left, right] = &expr.args[..] else { return false };
    is_comparison
        && reads(left, own) != reads(right, own)
        && [left, right].iter().all(|side| side.as_constant().is_none())
}
