//! An ability whose `text` does not fit what it hooks: another player, fewer cases, or a bonus that is a penalty.

use super::promises::{Promise, names_in};
use super::{Reader, with_key};
use crate::compile::ability::{Ability, Target};
use crate::compile::program::{PLAYER, StepId};
use crate::package::{Node, Value};
use crate::source::similar::words;
use crate::source::{Code, Diagnostic};

/// A word of a text that is this much longer than the root of an arg's name is some other word.
const LONGEST_ENDING: usize = 4;

impl Reader<'_> {
    pub(super) fn unlike_its_step(&self, ability: &Ability, promise: &Promise) -> Option<Diagnostic> {
        let [listener] = ability.listeners[..] else { return None };
        match self.program.sites[self.program.listeners[listener].site].target {
            Target::Window(step, _) => self.other_player(step, promise).or_else(|| self.missed_case(step, promise)),
            Target::Query(query) => self.backward_bonus(self.program.queries.get_index(query)?.0, promise),
            _ => None,
        }
    }

    /// The text promises "+1", and the rule adds to a number of which less is better.
    fn backward_bonus(&self, query: &str, promise: &Promise) -> Option<Diagnostic> {
        let Value::Bool(true) = self.tree.root.get("query")?.get(query)?.get("less_is_better")?.value else {
            return None;
        };
        let Node { value: Value::Int(amount @ 1..), span, .. } = promise.table.get("add")? else { return None };
        let is_a_gain = promise.text.contains('+')
            || words(promise.text).iter().any(|it| ["bonus", "better"].contains(&it.as_str()));
        let warning =
            Diagnostic::warning(Code::UnlikeText, format!("the text gives a bonus, but a higher `{query}` is worse"))
                .label(*span, "this is a penalty")
                .help(format!("for a bonus, write `add = -{amount}`"));
        is_a_gain.then(|| warning.fix(format!("Write `-{amount}`"), *span, format!("-{amount}")))
    }

    /// The text says "loses", and the rule has `winner` and no `loser`.
    fn other_player(&self, step: StepId, promise: &Promise) -> Option<Diagnostic> {
        let said = words(promise.text);
        let is_said =
            |root: &str| said.iter().any(|it| it.strip_prefix(root).is_some_and(|it| it.len() <= LONGEST_ENDING));
        let players = self.program.steps[step].params().iter().filter(|param| param.ty.kinds() == [PLAYER]);
        let doers: Vec<(&String, &str)> = players.filter_map(|it| Some((&it.name, root(&it.name)?))).collect();
        let [first, second] = doers[..] else { return None };
        let (meant, used) = if is_said(first.1) { (first, second) } else { (second, first) };
        let is_elsewhere = ["you", "holder", meant.0].iter().any(|it| promise.names.iter().any(|name| name == it));
        // "Loses a coin" says what happens to somebody, and not who they are.
        let is_an_effect = promise.names.iter().any(|name| name.starts_with(meant.1));
        let effects = promise
            .table
            .get("do")
            .filter(|_| is_said(meant.1) && !is_said(used.1) && !is_elsewhere && !is_an_effect)?;
        let rule = effects.text()?;
        let at = names_in(rule).find(|name| name == used.0)?.as_ptr().addr() - rule.as_ptr().addr();
        let (span, message) = (
            effects.span.within(at..at + used.0.len()),
            format!("the text speaks of the {}, but the rule of the {}", meant.0, used.0),
        );
        let warning = Diagnostic::warning(Code::UnlikeText, message).label(span, "this is who gets it");
        let warning =
            warning.label(promise.span, "this is only for people to read").help(format!("did you mean `{}`?", meant.0));
        Some(warning.fix(format!("Write `{}`", meant.0), span, meant.0.clone()))
    }

    /// The text has the words of one of the step's `cases`, and the rule does not test for it.
    fn missed_case(&self, step: StepId, promise: &Promise) -> Option<Diagnostic> {
        let name = self.program.step_name(step);
        let cases = self.tree.root.get("step")?.get(name)?.get("cases").and_then(Node::table)?;
        let said = words(promise.text);
        let has = |phrase: &str| words(phrase).first().is_some_and(|word| said.contains(word));
        let [(phrase, condition)] = cases.iter().filter(|(phrase, _)| has(phrase)).collect::<Vec<_>>()[..] else {
            return None;
        };
        let condition = condition.text().filter(|_| said.join(" ").contains(&words(phrase).join(" ")))?;
        let tested: Vec<String> = cases
            .keys()
            .filter_map(|it| words(it).into_iter().next())
            .chain(names_in(condition).map(str::to_owned))
            .collect();
        if promise.names[1..]
            .iter()
            .flat_map(|name| words(name))
            .any(|word| tested.contains(&word) && !name.contains(&word))
        {
            return None;
        }
        let line = format!("if = \"{condition}\"");
        let mut warning = Diagnostic::warning(
            Code::UnlikeText,
            format!("the text says \"{phrase}\", but the rule is not kept to that"),
        )
        .label(promise.span, "this is only for people to read");
        match promise.table.get("if").and_then(|own| Some((own.span, own.text()?))) {
            Some((span, own)) => {
                let both = if names_in(own).any(|it| it == "or") {
                    format!("({own}) and {condition}")
                } else {
                    format!("{own} and {condition}")
                };
                warning = warning.help(format!("add `and {condition}` to its `if`")).fix(
                    format!("Write `{both}`"),
                    span.within(0..own.len()),
                    both,
                );
            }
            None => {
                warning = warning.help(format!("add the line `{line}`"));
                warning.fixes.extend(with_key(self.sources, promise.table, format!("Add `{line}`"), &line));
            }
        }
        Some(warning)
    }
}

/// `win` for `winner`, and `attack` for `attacker`.
fn root(name: &str) -> Option<&str> {
    let root = name.strip_suffix("er").filter(|root| root.len() >= 3 && root.is_ascii())?;
    let (rest, last) = root.split_at(root.len() - 1);
    Some(if rest.ends_with(last) { rest } else { root })
}
