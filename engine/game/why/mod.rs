//! Explains a number or a missing option to one seat.
//!
//! Everything is worked out afresh, in the copy of the game that holds only what the seat knows. So an answer gives no
//! secret away, and asking changes nothing.

mod abilities;
mod calls;
mod decision;
mod suggestion;
mod things;
mod words;

use serde::Serialize;

use super::link::Code;
use super::machine::Machine;
use super::machine::live::Instance;
use super::{Game, Rules};
use crate::compile::ir::{Expr, Local};
use crate::compile::program::FunctionId;
use crate::compile::value::Val;
use crate::source::Span;

/// An answer is cut short at this many findings.
const MOST_FINDINGS: usize = 40;

/// A value or a refusal, and the rules behind it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    pub summary: String,
    /// For authors: the query, the field or the step that it is about; may be empty.
    pub rule: String,
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reason {
    pub text: String,
    /// What the rule or the card says; may be empty.
    pub detail: String,
    /// For authors, like the rest: the rule text behind it; may be empty.
    pub rule: String,
    /// The id of the ruleset or mod that wrote it.
    pub package: String,
    pub file: String,
    pub line: usize,
}

impl Game {
    /// Answers what a seat typed after `why`: nothing, an option, or a query, a field or a step with its args.
    /// The error is advice for the player.
    pub(crate) fn why(&self, seat: usize, question: &str) -> Result<Vec<Finding>, String> {
        if seat > self.players() {
            return Err("There is no such seat.".to_owned());
        }
        let question = question.trim().to_lowercase();
        let words: Vec<&str> = question.split([' ', '(', ')', ',']).filter(|word| !word.is_empty()).collect();
        let mut inquiry = Inquiry::open(self, seat);
        let deciding = self.seat() == Some(seat);
        let offered = self.decision().ok().flatten().filter(|_| deciding).map(|decision| decision.options);
        let offered =
            offered.into_iter().flatten().find(|option| things::is_called(&option.id, &option.label, &question));

        let mut advice = None;
        match words[..] {
            [] if deciding => inquiry.about_decision(),
            [] => return Err("It is not your decision. Name something that you can see.".to_owned()),
            _ => {
                let (name, args) = inquiry.named(&words);
                inquiry.about_things(&question);
                let told = inquiry.findings.len();
                if let Some(option) = &offered {
                    inquiry.add(format!("{} is one of your options", option.label), Vec::new());
                } else {
                    inquiry.about_abilities(&question, deciding);
                }
                if inquiry.findings.len() == told || !args.is_empty() {
                    advice = inquiry.about_name(&name, args).err();
                }
                if deciding && inquiry.findings.len() == told + usize::from(offered.is_some()) {
                    inquiry.about_item(&question, offered.is_some());
                }
            }
        }
        match advice {
            _ if !inquiry.findings.is_empty() => Ok(inquiry.findings),
            Some(advice) => Err(advice),
            None => Err("Nothing that you can see has that name.".to_owned()),
        }
    }
}

/// One question, being answered.
struct Inquiry<'a> {
    rules: &'a Rules,
    code: &'a Code,
    m: Machine,
    viewer: Val,
    findings: Vec<Finding>,
}

impl<'a> Inquiry<'a> {
    fn open(game: &'a Game, seat: usize) -> Self {
        let (code, mut m) = (game.rules.veiled(), game.reader_for(seat));
        // Abilities are witnessed only where their uses are counted.
        m.coverage = vec![0; code.program.coverage.len()];
        Self { rules: &game.rules, code, viewer: m.viewer, m, findings: Vec::new() }
    }

    fn add(&mut self, summary: String, reasons: Vec<Reason>) {
        self.add_about(String::new(), summary, reasons);
    }

    fn add_about(&mut self, rule: String, summary: String, reasons: Vec<Reason>) {
        let finding = Finding { summary, rule, reasons };
        if self.findings.len() < MOST_FINDINGS && !self.findings.contains(&finding) {
            self.findings.push(finding);
        }
    }

    fn reason(&self, text: String, detail: &str, span: Span) -> Reason {
        let place = self.rules.sources().locate(span);
        let package = self.rules.tree().author_of(span.file).map_or("", |package| &package.id).to_owned();
        let detail = detail.split_whitespace().collect::<Vec<_>>().join(" ");
        Reason { text, detail, rule: String::new(), package, file: place.file.to_owned(), line: place.line }
    }

    /// A reason that rests on the rule text in the string at a span.
    fn quoting(&self, text: String, span: Span) -> Reason {
        let rule = self.quoted(span).split_whitespace().collect::<Vec<_>>().join(" ");
        Reason { rule, ..self.reason(text, "", span) }
    }

    /// The rule text in the string at a span.
    fn quoted(&self, span: Span) -> String {
        self.rules.sources().snippet(if span.inner.is_some() { span } else { span.within(0..u32::MAX as usize) })
    }

    /// The value of code whose frame starts with these locals, unless it cannot be worked out from what is seen.
    fn value(&mut self, expr: &Expr, size: Local, locals: &[Val]) -> Option<Val> {
        let code = self.code;
        self.attempt(|m| m.evaluate(code, &code.link(expr, size, Span::default()), locals))
    }

    fn apply(&mut self, function: FunctionId, args: &[Val]) -> Option<Val> {
        let code = self.code;
        self.attempt(|m| m.apply(code, function, args))
    }

    /// A fault is forgiven, at the price of some fuel, so that a question always ends.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> Option<T> {
        let fuel = self.m.fuel;
        let value = work(&mut self.m);
        if self.m.fault.take().is_none() && self.m.fuel >= 0 {
            return Some(value);
        }
        self.m.fuel = fuel / 2;
        None
    }

    fn live(&self, site: Option<usize>) -> Vec<Instance> {
        let live = site.map_or(0, |site| self.m.global(self.code.program.sites[site].live));
        self.m.items(live).iter().copied().map(Instance).collect()
    }
}
