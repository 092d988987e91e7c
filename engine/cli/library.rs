//! Loading rules from another program, by the names that the command line takes.

use super::RulesArgs;
use super::args::Changes;
use super::load::{self, Refusal};
use crate::compile::Tests;
use crate::game::Rules;

/// Why rules did not load. It displays as the report that `houserule check` prints.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(String);

impl Rules {
    /// Loads a ruleset and mods, each by its id or its path, with settings written as `KEY=VALUE`.
    pub fn load(ruleset: &str, mods: &[&str], settings: &[&str]) -> Result<Self, LoadError> {
        let [mods, sets] = [mods, settings].map(|words| words.iter().map(|&word| word.to_owned()).collect());
        let args = RulesArgs { ruleset: ruleset.to_owned(), changes: Changes { mods, sets }, json: false };
        match load::examined(&args, None, Tests::Subjects) {
            Ok(checked) => Ok(checked.rules),
            Err(Refusal::Wrong(diagnostics, sources, _)) => {
                Err(LoadError(diagnostics.iter().map(|diagnostic| diagnostic.render(&sources, false)).collect()))
            }
            Err(Refusal::Players(_)) => Err(LoadError("the rules do not allow their own number of players".into())),
        }
    }
}
