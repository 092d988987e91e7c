//! What goes wrong during play.

use crate::source::{Diagnostic, Span};

/// A rule that could not be carried out. The game that met it is over.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.0.diagnostic.message)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    diagnostic: Diagnostic,
    steps: Vec<String>,
}

impl Fault {
    pub(super) fn new(diagnostic: Diagnostic) -> Self {
        Self(Box::new(Details { diagnostic, steps: Vec::new() }))
    }

    /// Gives it a place if it has none.
    pub(super) fn locate(&mut self, span: Span, steps: Vec<String>) {
        if self.0.diagnostic.labels.is_empty() && span != Span::default() {
            self.0.diagnostic = self.0.diagnostic.clone().label(span, "while running this");
        }
        self.0.steps = steps;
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

    /// The diagnostic, with the running steps added to its help.
    pub(crate) fn explained(&self) -> Diagnostic {
        let steps = (!self.0.steps.is_empty()).then(|| format!("running: {}", self.0.steps.join(" > ")));
        let help: Vec<String> = self.0.diagnostic.help.clone().into_iter().chain(steps).collect();
        Diagnostic { help: (!help.is_empty()).then(|| help.join("\n")), ..self.0.diagnostic.clone() }
    }
}
