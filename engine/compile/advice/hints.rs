//! What to say of a mistake in rule text when no guess turns out to be a good rule.

use super::inner;
use crate::compile::Compiler;
use crate::compile::program::BUILT_IN_STEPS;
use crate::source::similar::stems;
use crate::source::{Code, Diagnostic};
use crate::syntax::Form;
use crate::syntax::habits::Guesses;
use crate::syntax::tokens::{Sort, Token, closer};

const MOST_STEPS: usize = 5;

impl Compiler<'_> {
    pub(super) fn hint(&self, text: &str, mistake: &mut Diagnostic, form: Form) {
        let Some(Guesses { tokens, at, .. }) = Guesses::about(text, inner(mistake).start) else { return };
        let is_called = |at: usize| tokens.get(at + 1).is_some_and(|next| next.is(&["("]));
        let starts_effect = form == Form::Effects && (at == 0 || tokens[at - 1].is(&[";", "{", "\n"]));
        let guess = mistake.fixes.first().and_then(|fix| fix.edits.first()).map(|edit| edit.text.as_str());
        let is_near =
            guess.is_some_and(|it| self.program.steps.contains_key(it) && self.is_near(Some(tokens[at].text), it));
        let is_near = is_near && !guess.is_some_and(|it| self.takes_fewer(it, &tokens, at));
        match mistake.code {
            Code::UnknownName if starts_effect && is_called(at) && !is_near => {
                let steps = self.steps_like(tokens[at].text, mistake);
                if !steps.is_empty() {
                    mistake.fixes.clear();
                    mistake.help = Some(format!("the steps most like it are `{}`", steps.join("`, `")));
                }
            }
            _ if mistake.help.is_some() => {}
            Code::WrongType | Code::WrongArgs => {
                let holds_it =
                    |&name: &usize| is_called(name) && closer(&tokens, name + 1).is_some_and(|end| end >= at);
                let Some(name) = (0..=at).rev().find(holds_it).map(|name| tokens[name].text) else { return };
                let params = self.program.steps.get(name).map(|step| step.params());
                let params = params.or(self.program.queries.get(name).map(|query| &query.params[..]));
                let wanted =
                    params.into_iter().flatten().map(|param| param.ty.spoken(&self.program)).collect::<Vec<_>>();
                mistake.help = (!wanted.is_empty()).then(|| format!("`{name}` is told {}", wanted.join(", and then ")));
            }
            Code::Syntax if form == Form::Effects => {
                let help =
                    "an effect is the name of a step, with what it is told in brackets; `houserule search` finds steps";
                mistake.help = Some(help.to_owned());
            }
            Code::Syntax if form == Form::Value => {
                let help = "a rule is not a sentence: a dot goes between a thing and what it has, and `<`, `>` and `==` compare";
                mistake.help = Some(help.to_owned()).filter(|_| tokens[at].sort == Sort::Word);
            }
            _ => {}
        }
    }

    /// Whether a step takes fewer args than are written in the call that starts at a token.
    pub(super) fn takes_fewer(&self, step: &str, tokens: &[Token], at: usize) -> bool {
        let (mut depth, mut commas) = (0, 0);
        for token in tokens.iter().skip(at + 1) {
            depth += i32::from(token.is(&["(", "["])) - i32::from(token.is(&[")", "]"]));
            if depth <= 0 {
                break;
            }
            commas += usize::from(depth == 1 && token.is(&[","]));
        }
        commas > 0 && self.program.steps.get(step).is_some_and(|step| step.arity <= commas)
    }

    /// The steps whose names share most words with a name, each with its args.
    fn steps_like(&self, name: &str, mistake: &Diagnostic) -> Vec<String> {
        let (words, here) = (stems(name), self.here(mistake.place().unwrap_or_default()));
        let shared = |id: &str| stems(id).iter().filter(|word| words.contains(word)).count();
        let steps = self.program.steps.iter().skip(BUILT_IN_STEPS.len()).map(|(id, step)| (shared(id), id, step));
        let mut steps: Vec<_> = steps.filter(|(shared, ..)| *shared > 0).collect();
        steps.sort_by_key(|(shared, id, _)| (usize::MAX - shared, id.len()));
        let written = steps.into_iter().filter_map(|(_, id, step)| {
            let args: Vec<&str> = step.params().iter().map(|param| param.name.as_str()).collect();
            Some(format!("{}({})", here.spelling(id.clone())?, args.join(", ")))
        });
        written.take(MOST_STEPS).collect()
    }
}
