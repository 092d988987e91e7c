//! Why a saved game cannot be opened or go on.

use crate::cli::{Failure, fault, load, output};
use crate::game::{Fault, Rules, WrongRules};

#[derive(thiserror::Error)]
pub enum SavedError {
    #[error("{0}")]
    Message(String),
    /// The rules that the save holds are wrong.
    #[error("{0}")]
    Rules(WrongRules),
    #[error("{0}")]
    Fault(Fault, Rules),
}

impl SavedError {
    /// Shows it in the terminal.
    pub fn report(self, json: bool) -> Failure {
        match self {
            Self::Message(message) => Failure::Message(message),
            Self::Fault(fault, rules) => fault::report(&fault, &rules),
            Self::Rules(error) => {
                output::note("The rules in this save do not load:");
                load::refuse(&error.diagnostics, &error.sources, &error.order, json)
            }
        }
    }
}

impl std::fmt::Debug for SavedError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, formatter)
    }
}
