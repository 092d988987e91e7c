//! Puts the names of rules into players' words.

use super::Inquiry;
use crate::compile::ability::Target;
use crate::compile::types::Type;
use crate::compile::value::{self, Val};
use crate::package::{bare, capitalised};

/// A thing that has several meanings is explained for this many.
const MOST_THINGS: usize = 6;

/// An id as words, the first with a capital.
fn spoken(id: &str) -> String {
    capitalised(&bare(id).replace('_', " "))
}

impl Inquiry<'_> {
    /// A query, a field or a step with its args, such as "Range of Red".
    pub(super) fn subject(&mut self, target: Target, args: &[Val]) -> String {
        let (id, params) = self.signature(target);
        let given = match target {
            Target::Query(query) => self.code.program.queries[query].name.as_deref(),
            Target::Forbid(step) => self.code.program.steps[step].name.as_deref(),
            _ => None,
        };
        let name = given.map_or_else(|| spoken(&id), str::to_owned);
        let game = self.code.program.game;
        let named = args.iter().zip(params).filter(|&(&arg, ref param)| {
            arg != game && param.ty != Type::Bool && !(param.ty.may_be_none() && arg == param.ty.blank())
        });
        let args: Vec<String> = named.map(|(&arg, param)| self.worded(arg, &param.ty)).collect();
        match (&args[..], target) {
            ([], _) => name,
            ([only], Target::Query(_) | Target::Field(_)) => format!("{name} of {only}"),
            _ => format!("{name} ({})", args.join(", ")),
        }
    }

    /// What the rules themselves say of the things that go by these words.
    pub(super) fn about_things(&mut self, words: &str) {
        let program = &self.code.program;
        if program.kinds.values().all(|kind| kind.why.is_none()) {
            return;
        }
        for thing in self.things_called(words).into_iter().take(MOST_THINGS) {
            let Some(why) = program.kinds[self.m.kind_of(thing)].why else { continue };
            let lines = value::extent(self.apply(why, &[thing, self.viewer]).unwrap_or(0));
            let lines: Vec<String> = lines.map(|index| self.worded(self.m.item(index), &Type::Text)).collect();
            let lines = lines.into_iter().filter(|line| !line.is_empty());
            let reasons: Vec<_> = lines.map(|line| self.reason(line, "", program.functions[why].span)).collect();
            if !reasons.is_empty() {
                let name = self.worded(thing, &Type::None);
                self.add(name, reasons);
            }
        }
    }

    /// The longest run of words at the start that names a query, a step or a field, and the words after it.
    pub(super) fn named<'w>(&self, words: &'w [&'w str]) -> (String, &'w [&'w str]) {
        let program = &self.code.program;
        let is_known = |id: &str| {
            program.queries.contains_key(id)
                || program.steps.contains_key(id)
                || program.fields.iter().any(|field| field.name == id)
        };
        let length = (2..=words.len().min(6)).rev().find(|&length| is_known(&words[..length].join("_"))).unwrap_or(1);
        let (name, args) = words.split_at(length.min(words.len()));
        (name.join("_"), args)
    }
}
