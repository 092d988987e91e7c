//! What goes wrong during play.

use crate::compile::Program;
use crate::source::{Code, Diagnostic, Span};

const MODS_NAMED: usize = 20;

/// A rule that could not be carried out. The game that met it is over.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.0.diagnostic.message)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    diagnostic: Diagnostic,
    steps: Vec<String>,
    /// Which mod is to blame for passing a limit.
    blame: Option<String>,
    work: u64,
    circumstances: Circumstances,
    /// The mods' rules that took effect last before it, each with its place.
    suspects: Vec<(Span, String)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Circumstances {
    /// The innermost running line that a mod wrote, and that mod's id.
    pub rule: Option<(Span, String)>,
    pub values: Vec<String>,
    pub events: Vec<String>,
}

impl Fault {
    pub(super) fn new(diagnostic: Diagnostic) -> Self {
        Self(Box::new(Details {
            diagnostic,
            steps: Vec::new(),
            blame: None,
            work: 0,
            circumstances: Circumstances::default(),
            suspects: Vec::new(),
        }))
    }

    pub(super) fn set_circumstances(&mut self, circumstances: Circumstances) {
        self.0.circumstances = circumstances;
    }

    pub(crate) fn suspect(&mut self, suspects: Vec<(Span, String)>) {
        self.0.suspects = suspects;
    }

    /// Gives it a place if it has none.
    pub(super) fn locate(&mut self, span: Span, steps: Vec<String>) {
        if self.0.diagnostic.labels.is_empty() && span != Span::default() {
            self.0.diagnostic = self.0.diagnostic.clone().label(span, "while running this");
        }
        self.0.steps = steps;
    }

    /// Names the mod that the fault points into, or else the first of the `suspects` that is in a mod, or else all.
    pub(super) fn blame(&mut self, program: &Program, suspects: impl Iterator<Item = Span>) {
        let labelled: Vec<Span> = self.0.diagnostic.labels.iter().map(|label| label.span).collect();
        let found = labelled.iter().copied().chain(suspects).find_map(|span| Some((span, program.mod_at(span)?)));
        let ids: Vec<&str> = program.mods.iter().take(MODS_NAMED).map(|(id, _)| id.as_str()).collect();
        self.0.blame = match found {
            Some((span, id)) => {
                if !labelled.contains(&span) {
                    self.0.diagnostic = self.0.diagnostic.clone().label(span, "this was running");
                }
                Some(format!("in the mod `{id}`"))
            }
            None => (!ids.is_empty()).then(|| format!("mods in use: `{}`", ids.join("`, `"))),
        };
    }

    pub(super) fn set_work(&mut self, work: u64) {
        self.0.work = work;
    }

    /// The work that its game had done by then.
    pub(crate) fn work(&self) -> u64 {
        self.0.work
    }

    /// Whether the rules passed one of the engine's limits.
    pub(crate) fn is_over_limit(&self) -> bool {
        self.0.diagnostic.code == Code::Limit
    }

    pub(crate) fn diagnostic(&self) -> &Diagnostic {
        &self.0.diagnostic
    }

    /// The steps and abilities that were running, outermost first.
    pub fn steps(&self) -> &[String] {
        &self.0.steps
    }

    /// The report that the command line prints, with the rule's line. The rules are those of the game.
    pub fn report(&self, rules: &super::Rules) -> String {
        self.explained().render(rules.sources(), false)
    }

    /// The diagnostic, with the mod's rule, the running steps, their values and the last events.
    pub(crate) fn explained(&self) -> Diagnostic {
        let Details {
            diagnostic, steps, circumstances: Circumstances { rule, values, events }, suspects, blame, ..
        } = &*self.0;
        let mut help: Vec<String> = diagnostic.help.clone().into_iter().chain(blame.clone()).collect();
        help.extend((!steps.is_empty()).then(|| format!("running: {}", steps.join(" > "))));
        help.extend(values.iter().map(|call| format!("in {call}")));
        help.extend((!events.is_empty()).then(|| format!("the last things to happen:\n  {}", events.join("\n  "))));
        let mut explained = Diagnostic { help: (!help.is_empty()).then(|| help.join("\n")), ..diagnostic.clone() };
        let running = rule.as_ref().map(|(span, id)| (*span, format!("this rule of `{id}` was running")));
        for (span, text) in running.iter().chain(suspects) {
            // A file that the report points into needs no second place.
            if explained.labels.iter().all(|label| label.span.file != span.file) {
                explained = explained.label(*span, text);
            }
        }
        explained
    }
}
