//! Effects that are written in English, such as "the winner gains 2 coins", as calls of the steps that they name.

use super::meanings::{EVERYONE, SOMEONE};
use crate::compile::Compiler;
use crate::compile::program::{PLAYER, Param};
use crate::compile::types::Type;
use crate::source::similar::{SAME_WORDS, number_word, stems};
use crate::source::{Code, Diagnostic};
use crate::syntax::habits::Guesses;
use crate::syntax::tokens::{Sort, Token};

const IDLE_WORDS: &[&str] = &[
    "a",
    "an",
    "the",
    "to",
    "for",
    "from",
    "extra",
    "more",
    "additional",
    "should",
    "will",
    "must",
    "can",
    "may",
    "then",
    "also",
    "please",
    "that",
    "their",
    "in",
    "into",
    "on",
    "every",
    "x",
];
const MOST_WORDS: usize = 24;
const LEAST_LIKENESS: usize = 52;

/// What a sentence says, in any order.
#[derive(Default)]
struct Sentence<'a> {
    words: Vec<&'a str>,
    numbers: Vec<usize>,
    /// The names in scope that it uses.
    names: Vec<String>,
    is_for_everyone: bool,
}

impl Compiler<'_> {
    pub(super) fn sentences(&self, guesses: &mut Guesses, mistake: &Diagnostic) {
        const WHY: &str = "an effect is the name of a step, with what it is told in brackets";
        let tokens = guesses.tokens.clone();
        let is_bound = |token: &Token| token.is(&[";", "{", "}", "\n"]);
        let start = tokens[..guesses.at].iter().rposition(is_bound).map_or(0, |at| at + 1);
        let end = (guesses.at..tokens.len()).find(|&at| is_bound(&tokens[at])).unwrap_or(tokens.len());
        let tokens = &tokens[start..end];
        let is_rule =
            |token: &Token| token.is(&["==", "+=", "-=", ">", "<", ">=", "<=", "if", "let", "ask", "not", "where"]);
        let has_field = tokens.windows(2).any(|pair| pair[0].is(&["."]) && pair[0].end() == pair[1].start);
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return };
        let calls_step = self.program.steps.contains_key(first.text) && tokens.get(1).is_some_and(|it| it.is(&["("]));
        if tokens.len() > MOST_WORDS || tokens.iter().any(is_rule) || has_field || !self.is_suggesting("") {
            return;
        }
        if mistake.code != Code::Syntax && (calls_step || guesses.at != start) {
            return;
        }
        let parts: Vec<Vec<(usize, String)>> =
            tokens.split(|it| it.is(&["and"])).map(|part| self.calls(part)).collect();
        // Where there are brackets, it is most often one small slip.
        let base = if tokens.iter().any(|token| token.is(&["("])) { 3 } else { 1 };
        for rank in 0..if parts.len() == 1 { parts[0].len() } else { 1 } {
            let Some(calls) = parts.iter().map(|part| part.get(rank)).collect::<Option<Vec<_>>>() else { return };
            let cost = base + calls.iter().map(|(cost, _)| *cost).max().unwrap_or(0);
            let text = calls.iter().map(|(_, call)| call.as_str()).collect::<Vec<_>>().join("; ");
            if base == 1 || cost <= 6 {
                guesses.add(cost, first.start..last.end(), text).because(WHY);
            }
        }
    }

    /// The calls that a sentence may stand for, likeliest first, each with what it costs.
    fn calls(&self, tokens: &[Token]) -> Vec<(usize, String)> {
        let sentence = self.sentence(tokens);
        let phrase = sentence.words.join(" ") + " ";
        let said: Vec<Vec<String>> = self.vocabulary().wordings(&phrase).into_iter().map(|(_, words)| words).collect();
        let is_said = |name: &str| {
            let name = stems(name);
            !name.is_empty() && said.iter().any(|words| words.windows(name.len()).any(|run| run == name))
        };
        // "Spend 2 coins" may be the step `spend` with its arg `coins`.
        let mut phrases: Vec<(String, &str)> = Vec::new();
        for (name, step) in &self.program.steps {
            let named =
                step.params().iter().filter(|param| param.ty == Type::Int && is_said(name) && is_said(&param.name));
            phrases.extend(named.map(|param| (format!("{name} {}", param.name), name.as_str())));
            phrases.push((name.clone(), name));
        }
        self.advice.suggestions.update(|count| count + 1);
        let near = self.vocabulary().nearest(&phrase, phrases.iter().map(|(phrase, _)| phrase.as_str()));
        let near = near.into_iter().take_while(|(likeness, _)| *likeness >= LEAST_LIKENESS).take(6);
        let call = |(likeness, phrase): (usize, &str)| {
            let name = phrases.iter().find(|(other, _)| other == phrase)?.1;
            let args = self.arguments_said(self.program.steps[name].params(), &sentence, &is_said)?;
            let call = format!("{name}({})", args.join(", "));
            let is_looped = self.variable("player").is_none() && args.iter().any(|arg| arg == "player");
            let call = if sentence.is_for_everyone || is_looped {
                format!("for player in players {{ {call} }}")
            } else {
                call
            };
            Some((if likeness >= SAME_WORDS { 0 } else { (100 - likeness) / 10 }, call))
        };
        near.filter_map(call).take(3).collect()
    }

    fn sentence<'t>(&self, tokens: &[Token<'t>]) -> Sentence<'t> {
        let (mut sentence, scope) = (Sentence::default(), self.things_in_scope());
        for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.is_value()) {
            let word = token.text.trim_matches(['"', '\'']);
            let is_player = |ty: &Type| ty.kinds() == [PLAYER];
            let name = scope.iter().find(|(name, ty)| token.is(&[name]) && (is_player(ty) || token.sort == Sort::Word));
            if let Some(number) = word.parse().ok().or(number_word(word)) {
                sentence.numbers.push(number);
            } else if token.is(EVERYONE) || token.is(&["every"]) {
                sentence.is_for_everyone = true;
            } else if let Some((name, ty)) = name {
                // Whoever something comes from is the first that a step is told.
                let is_giver = tokens[..at].iter().rfind(|it| !it.is(&["the"])).is_some_and(|it| it.is(&["from"]));
                sentence.names.insert(if is_giver { 0 } else { sentence.names.len() }, (*name).to_owned());
                sentence.words.extend((!is_player(ty)).then_some(word));
            } else if !token.is(IDLE_WORDS) && !token.is(SOMEONE) {
                for part in word.split('_') {
                    match part.parse() {
                        Ok(number) if !word.ends_with(part) => sentence.numbers.push(number),
                        _ => sentence.words.push(part),
                    }
                }
            }
        }
        sentence
    }

    /// None if the sentence leaves out something that the step needs, or has a number that the step has no use for.
    fn arguments_said(
        &self,
        params: &[Param],
        sentence: &Sentence,
        is_said: &dyn Fn(&str) -> bool,
    ) -> Option<Vec<String>> {
        let (mut args, mut numbers, scope) = (Vec::<String>::new(), sentence.numbers.iter(), self.things_in_scope());
        for (position, param) in params.iter().enumerate() {
            let is_needed = param.default.is_none() && !param.ty.may_be_none();
            let is_free = |name: &str| !args.iter().any(|arg| arg == name);
            let fitting =
                || scope.iter().filter(|(name, ty)| ty.fits(&param.ty) && is_free(name)).map(|(name, _)| *name);
            let mut entries = param.ty.kinds().iter().flat_map(|&kind| self.program.kinds[kind].entries.keys());
            let is_player = param.ty.kinds() == [PLAYER];
            let value = match &param.ty {
                Type::Int if is_needed || is_said(&param.name) => Some(numbers.next().unwrap_or(&1).to_string()),
                _ if is_player && sentence.is_for_everyone && is_free("player") => Some("player".to_owned()),
                _ => (sentence.names.iter().find_map(|said| fitting().find(|name| said == name)))
                    .or_else(|| entries.find(|id| is_said(id)).map(String::as_str))
                    .or_else(|| fitting().min_by_key(|name| *name != "you").filter(|_| is_needed))
                    .or((is_player && is_needed && is_free("player")).then_some("player"))
                    .map(str::to_owned),
            };
            match value {
                Some(value) if position == args.len() && is_needed => args.push(value),
                Some(value) => args.push(format!("{} = {value}", param.name)),
                None if is_needed => return None,
                None => {}
            }
        }
        let is_player = |name: &&String| self.variable(name).is_some_and(|it| it.ty.kinds() == [PLAYER]);
        let has_everyone =
            sentence.names.iter().filter(is_player).all(|name| args.iter().any(|arg| arg.ends_with(name)));
        (has_everyone && numbers.all(|&number| number == 1)).then_some(args)
    }
}
