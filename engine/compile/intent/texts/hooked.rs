//! A text that does not fit what its ability hooks: another moment, other cases, or a bonus that is a penalty.

use super::{Promise, Reader, names_in, place_of};
use crate::compile::ability::Target;
use crate::compile::intent::with_key;
use crate::compile::program::{BUILT_IN_STEPS, StepId};
use crate::package::{Node, Value, bare};
use crate::source::similar::{stems, words};
use crate::source::{Code, Diagnostic};

/// A text that starts with one of these goes on to its moment.
const OPENINGS: &[&str] = &["when", "whenever", "after", "before", "at", "during", "each", "every"];

impl Reader<'_> {
    pub(super) fn unlike_its_step(&self, promise: &Promise) -> Option<Diagnostic> {
        match promise.target? {
            Target::Window(step, _) => (self.other_player(promise))
                .or_else(|| self.reversed_comparison(promise))
                .or_else(|| self.missed_case(step, promise))
                .or_else(|| self.other_moment(step, promise)),
            Target::Query(query) => self.backward_bonus(self.program.queries.get_index(query)?.0, promise),
            _ => None,
        }
    }

    /// The text opens with the whole name of one step, and has not that of the step which the rule hooks.
    fn other_moment(&self, hooked: StepId, promise: &Promise) -> Option<Diagnostic> {
        let (program, name) = (self.program, self.program.step_name(hooked));
        let (opening, _) = promise.body().split_once([',', ':'])?;
        let (said, own) = (stems(opening), self.tree.root.get("step")?.get(name)?);
        let is_said = |name: &str| stems(name).iter().all(|word| said.contains(word));
        words(opening).first().filter(|word| OPENINGS.contains(&word.as_str()) && !is_said(name))?;
        let told = ["name", "moment", "phrase", "doc", "text"].iter().filter_map(|key| own.get(key)?.text());
        let covered: Vec<String> = told.chain(promise.names.iter().copied()).flat_map(stems).collect();
        // A word that other steps' names share says little, so only a step with words for its moment counts.
        let others = program.steps.iter().skip(BUILT_IN_STEPS.len());
        let others = others.filter(|(id, step)| (step.moment.is_some() || id.contains('_')) && is_said(id));
        let (meant, _) = others.max_by_key(|(id, _)| id.len())?;
        // One may be a part of the other, and the text may have the hooked step's own verb.
        let calls = |outer: &str, inner: &str| {
            let body = self.tree.root.get("step").and_then(|steps| steps.get(outer)?.get("do")?.text());
            body.is_some_and(|body| names_in(body).any(|it| it == inner))
        };
        if calls(name, meant) || calls(meant, name) || said.contains(stems(name).first()?) {
            return None;
        }
        let place = place_of(promise.table.get("on")?, bare(name))?;
        let message = format!("the text speaks of `{meant}`, but the rule waits for `{name}`");
        (!stems(meant).iter().all(|word| covered.contains(word)))
            .then(|| promise.correction(message, place, meant.clone()))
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

    /// The text has the words of one of the step's `cases`, and the rule does not test for it.
    fn missed_case(&self, step: StepId, promise: &Promise) -> Option<Diagnostic> {
        let name = self.program.step_name(step);
        let cases = self.tree.root.get("step")?.get(name)?.get("cases").and_then(Node::table)?;
        let said = words(promise.text);
        said.iter()
            .all(|word| !["not", "non", "except", "unless", "other", "outside"].contains(&&**word))
            .then_some(())?;
        let has = |phrase: &str| words(phrase).first().is_some_and(|word| said.contains(word));
        let [(phrase, condition)] = cases.iter().filter(|(phrase, _)| has(phrase)).collect::<Vec<_>>()[..] else {
            return None;
        };
        let condition = condition.text().filter(|_| said.join(" ").contains(&words(phrase).join(" ")))?;
        let own = promise.table.get("if").and_then(|own| Some((own.span, own.text()?)));
        let mut others = cases.values().filter_map(Node::text).filter(|other| *other != condition);
        if let Some((span, range)) = own.and_then(|(span, own)| {
            others.find_map(|other| {
                own.find(other).filter(|_| !own.contains("not")).map(|at| (span, at..at + other.len()))
            })
        }) {
            let message = format!("the text says \"{phrase}\", but the rule tests for another case");
            return Some(promise.correction(message, span.within(range), condition.to_owned()));
        }
        let tested: Vec<String> = cases
            .keys()
            .filter_map(|it| words(it).into_iter().next())
            .chain(names_in(condition).map(str::to_owned))
            .collect();
        if promise.names.iter().flat_map(|name| words(name)).any(|word| tested.contains(&word) && !name.contains(&word))
        {
            return None;
        }
        let line = format!("if = \"{condition}\"");
        let mut warning =
            promise.warning(format!("the text says \"{phrase}\", but the rule is not kept to that"), None);
        match own {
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
                warning = warning.help(format!("add the line `{line}`, which is how a rule says \"{phrase}\""));
                warning.fixes.extend(with_key(self.sources, promise.table, format!("Add `{line}`"), &line));
            }
        }
        Some(warning)
    }
}
