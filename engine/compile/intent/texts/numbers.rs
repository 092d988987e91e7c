//! A text that gives one number, where its rule has another.

use super::{Promise, Reader, meanings};
use crate::package::{Node, Value};
use crate::source::similar::{Vocabulary, number_word, stems};
use crate::source::{Diagnostic, Span};

const CHANGES: &[&str] = &["more", "additional", "extra", "less", "fewer"];

/// The words of a text, with the signs of its numbers.
pub(super) fn spoken(text: &str) -> Vec<&str> {
    text.split_whitespace().map(|it| it.trim_matches(['.', ',', ';', ':', '(', ')', '!'])).collect()
}

pub(super) fn number(word: &str) -> Option<usize> {
    word.trim_start_matches(['+', '-']).parse::<u32>().ok().map(|it| it as usize).or(number_word(word))
}

impl<'a> Reader<'a> {
    /// The text says "2 coins", and the rule has no 2, and calls `gain_coins` with a number that the text lacks.
    pub(super) fn other_number(&self, promise: &Promise<'a>, synonyms: &Vocabulary) -> Option<Diagnostic> {
        let said = spoken(promise.text);
        // Each amount in the rule, with its place, and the stem of what it counts unless it is a bonus.
        let mut amounts: Vec<(usize, Span, Option<String>)> = Vec::new();
        if let Some(Node { value: Value::Int(amount), span, .. }) = promise.table.get("add") {
            amounts.push((amount.unsigned_abs() as usize, *span, None));
        }
        for call in [promise.effects, promise.table.get("pay")].into_iter().flat_map(|it| self.written_calls(it)) {
            for (param, arg) in self.program.steps[call.step].params().iter().zip(&call.args) {
                let (name, arg) = arg.split_once('=').unwrap_or((&param.name, arg));
                let Ok(amount @ 1..) = arg.trim().parse() else { continue };
                let nouns = [call.step, name].into_iter().filter_map(|noun| stems(noun).pop());
                amounts.extend(nouns.map(|noun| (amount, call.span, Some(noun))));
            }
        }
        amounts.dedup();
        (!amounts.is_empty()).then_some(())?;
        let meant: Vec<Vec<String>> = said.iter().map(|word| meanings(word, synonyms)).collect();
        let follows = |noun: &String, at: usize, count| meant[at + 1..].iter().take(count).any(|it| it.contains(noun));
        let is_said = |amount: usize, noun: &Option<String>, at: usize| {
            let is_a = || ["a", "an"].contains(&said[at]) && noun.as_ref().is_some_and(|it| follows(it, at, 3));
            number(said[at]) == Some(amount) || amount == 1 && is_a()
        };
        amounts.retain(|(amount, span, noun)| {
            self.is_homemade(*span) && !(0..said.len()).any(|at| is_said(*amount, noun, at))
        });
        let has_number = said.iter().any(|it| number(it).is_some());
        let compares = promise.rules.iter().filter_map(|rule| rule.text()).any(|rule| rule.contains(['<', '>']));
        let is_used = |given: &usize| promise.numbers.iter().any(|it| it.abs_diff(*given) <= usize::from(compares));
        said.iter().enumerate().find_map(|(at, word)| {
            // "A coin" is one, unless the text gives a number elsewhere.
            let is_one = ["a", "an"].contains(word) && !has_number;
            let given = number(word).or(is_one.then_some(1)).filter(|given| !is_used(given))?;
            let reach = if is_one { 2 } else { 3 };
            let is_bonus = word.starts_with(['+', '-']) || said.get(at + 1).is_some_and(|it| CHANGES.contains(it));
            let mut alike =
                amounts.iter().filter(|(.., noun)| noun.as_ref().map_or(is_bonus, |it| follows(it, at, reach)));
            let (Some(&(amount, span, _)), None) = (alike.next(), alike.next()) else { return None };
            Some(self.unlike_numbers(promise, given, amount, span))
        })
    }

    /// The text says "costs 2", and the entry has another number as its `cost`.
    pub(super) fn other_field(&self, promise: &Promise) -> Option<Diagnostic> {
        let said = spoken(promise.text);
        let is_relative = |word: &&str| word.starts_with(['+', '-']) || CHANGES.contains(word) || *word == "by";
        let table = promise.table.table().filter(|_| !promise.is_ability() && !said.iter().any(is_relative))?;
        let said = stems(promise.text);
        table.iter().filter(|(_, node)| self.is_homemade(node.span)).find_map(|(field, node)| {
            let Value::Int(value) = node.value else { return None };
            let value = usize::try_from(value).ok().filter(|value| !said.contains(&value.to_string()))?;
            let [field] = &stems(field)[..] else { return None };
            let beside = |pair: &[String]| pair[usize::from(pair[0] == *field)].parse::<usize>().ok();
            let given = said.windows(2).filter(|pair| pair.contains(field)).find_map(beside)?;
            (!promise.numbers.contains(&given)).then(|| self.unlike_numbers(promise, given, value, node.span))
        })
    }

    fn unlike_numbers(&self, promise: &Promise, given: usize, amount: usize, span: Span) -> Diagnostic {
        let (old, written) = (amount.to_string(), self.sources.snippet(span));
        let warning = promise.warning(format!("the text says {given}, but the rule says {old}"), Some(span));
        let (warning, new) = (warning.help("write the same number in both"), written.replace(&old, &given.to_string()));
        if written.matches(&old).count() == 1 { warning.fix(format!("Write `{new}`"), span, new) } else { warning }
    }
}
