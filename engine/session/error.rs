//! Why a game cannot be opened or go on.

use super::StorageError;
use crate::game::{Fault, Rules, WrongRules};

/// Any of these may name a path or a hidden thing, so they are only for whoever has the save.
#[derive(thiserror::Error)]
pub enum SessionError {
    #[error("{0}")]
    Message(String),
    #[error(transparent)]
    Storage(#[from] StorageError),
    /// The rules that the save holds are wrong.
    #[error("{0}")]
    Rules(WrongRules),
    #[error("{0}")]
    Fault(Fault, Rules),
}

impl SessionError {
    /// With the rule's line, if a rule failed.
    pub fn explained(&self) -> String {
        match self {
            Self::Fault(fault, rules) => fault.report(rules),
            other => other.to_string(),
        }
    }
}

impl std::fmt::Debug for SessionError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, formatter)
    }
}
