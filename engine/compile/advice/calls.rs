//! What a call with the wrong args, or of a function from another language, may have meant.

use super::meanings::LENGTHS;
use crate::compile::Compiler;
use crate::compile::types::Type;
use crate::source::Diagnostic;
use crate::source::similar::SAME_WORDS;
use crate::syntax::habits::Guesses;
use crate::syntax::tokens::{Sort, closer};

/// The args of a call, by their tokens.
pub(super) struct Call {
    pub name: usize,
    pub close: usize,
    pub args: Vec<String>,
}

impl Compiler<'_> {
    pub(super) fn wrong_args(&self, guesses: &mut Guesses, mistake: &Diagnostic) {
        let (at, here) = (guesses.at, guesses.tokens[guesses.at]);
        let is_missing = mistake.message.contains("needs its arg");
        if is_missing && call_at(guesses, at).is_none() {
            guesses.add(1, here.end()..here.end(), "()");
        }
        let around = (0..at + usize::from(is_missing)).rev().filter_map(|name| call_at(guesses, name));
        let Some(Call { name, close, args }) = around.into_iter().find(|call| call.close >= at) else { return };
        let (inside, callee) = (guesses.tokens[name + 1].end()..guesses.tokens[close].start, guesses.tokens[name].text);
        for (likeness, step) in self.vocabulary().nearest(callee, self.program.steps.keys().map(String::as_str)) {
            if likeness >= SAME_WORDS && self.program.steps[step].arity == args.len() {
                guesses.add(1, guesses.tokens[name].range(), step);
            }
        }
        if let Some(&[sign, number]) = guesses.tokens.get(close + 1..close + 3).filter(|_| is_missing)
            && sign.is(&["=", "+", "+="])
        {
            let range = guesses.tokens[close].start..number.end();
            guesses
                .add(1, range, format!(", {})", number.text))
                .because("all that a step is told goes in its brackets");
        }
        if let Some((one, other)) = args.first().and_then(|first| first.split_once(" and ")) {
            let calls = [one, other]
                .map(|first| format!("{callee}({})", [&[first.to_owned()], &args[1..]].concat().join(", ")));
            let whole = guesses.tokens[name].start..guesses.tokens[close].end();
            guesses.add(1, whole, calls.join("; ")).because("an effect is for one player, so write it once for each");
        }
        let mut add = |cost, args: Vec<String>| _ = guesses.add(cost, inside.clone(), args.join(", "));
        let params = self.program.steps.get(callee).map(|step| step.params());
        let params = params.or(self.program.queries.get(callee).map(|query| &query.params[..])).unwrap_or_default();
        for (first, second) in [(0, 1), (1, 2), (0, 2)].into_iter().filter(|(_, second)| *second < args.len()) {
            let mut swapped = args.clone();
            swapped.swap(first, second);
            add(2, swapped);
        }
        let needed = params.iter().filter(|param| param.default.is_none() && !param.ty.may_be_none());
        for (position, param) in needed.clone().enumerate().filter(|_| args.len() < needed.clone().count()) {
            let things = self.things_in_scope().into_iter().filter(|(_, ty)| ty.fits(&param.ty));
            let mut values: Vec<&str> = things.map(|(name, _)| name).filter(|name| *name != "holder").collect();
            values.sort_by_key(|name| *name != param.name && *name != "you");
            values.extend(values.is_empty().then_some(if param.ty == Type::Int { "1" } else { &param.name }));
            for value in values
                .into_iter()
                .filter(|value| position <= args.len() && (*value == "1" || !args.iter().any(|it| it == value)))
            {
                add(1, [&args[..position], &[value.to_owned()], &args[position..]].concat());
            }
        }
        if let Some(last) = params.len().checked_sub(1).filter(|&last| last < args.len() && params[last].ty.is_list()) {
            let items: Vec<&str> = args[last..].iter().map(|arg| arg.trim_matches(['[', ']'])).collect();
            add(2, [&args[..last], &[format!("[{}]", items.join(", "))]].concat());
        }
        for extra in (0..args.len()).rev().filter(|_| args.len() > params.len()) {
            add(5, [&args[..extra], &args[extra + 1..]].concat());
        }
        if mistake.message.contains("has no arg") {
            let names = || params.iter().map(|param| param.name.as_str());
            let near = self.vocabulary().nearest(here.text, names()).into_iter().map(|(_, name)| (1, name));
            near.chain(names().map(|name| (4, name)))
                .for_each(|(cost, name)| _ = guesses.add(cost, here.range(), name));
        }
    }
}

/// The call whose name is the token at `name`.
pub(super) fn call_at(guesses: &Guesses, name: usize) -> Option<Call> {
    let tokens = &guesses.tokens;
    tokens.get(name + 1).filter(|open| open.is(&["("]) && tokens[name].sort == Sort::Word)?;
    let (close, mut args) = (closer(tokens, name + 1)?, Vec::new());
    let (mut start, mut at) = (name + 2, name + 2);
    while at <= close {
        if at == close || tokens[at].is(&[","]) {
            args.extend((start < at).then(|| guesses.between(start, at - 1).to_owned()));
            start = at + 1;
        }
        at = if tokens[at].is(&["(", "[", "{"]) { closer(tokens, at)? + 1 } else { at + 1 };
    }
    Some(Call { name, close, args })
}

pub(super) fn wrong_function(guesses: &mut Guesses) {
    let (word, Some(call)) = (guesses.tokens[guesses.at], call_at(guesses, guesses.at)) else { return };
    let whole = word.start..guesses.tokens[call.close].end();
    match &call.args[..] {
        _ if word.is(LENGTHS) => guesses.add(1, word.range(), "count"),
        [text] if word.is(&["print", "say", "log", "alert", "echo"]) => guesses.add(1, whole, format!("say {text}")),
        [count] if word.is(&["range"]) => guesses.add(1, whole, format!("1 to {count}")),
        [] => guesses.add(3, whole, word.text),
        [thing] => guesses.add(3, whole, format!("{thing}.{}", word.text)),
        _ => guesses,
    };
}
