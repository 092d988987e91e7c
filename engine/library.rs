//! Loading rules from another program, by the names that the command line takes.

use std::sync::Arc;

use crate::compile::Tests;
use crate::game::{Rules, WrongRules};
use crate::shelf::{self, LoadFailure, Request, Store};

/// Why rules did not load. It displays as the report that `houserule check` prints.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(String);

impl Rules {
    /// Loads a ruleset and mods, each by its id or its path, with settings written as `KEY=VALUE`.
    ///
    /// Without the feature `disk`, there are only the bundled ones.
    pub fn load(ruleset: &str, mods: &[&str], settings: &[&str]) -> Result<Self, LoadError> {
        #[cfg(feature = "disk")]
        let store = crate::disk::store();
        #[cfg(not(feature = "disk"))]
        let store = Arc::new(shelf::Memory::default());
        load_from(store, ruleset, mods, settings)
    }

    /// As [`Rules::load`], but a path leads to one of `files`, which are given as paths and contents.
    pub fn load_in_memory(
        files: &[(&str, &[u8])],
        ruleset: &str,
        mods: &[&str],
        settings: &[&str],
    ) -> Result<Self, LoadError> {
        let mut memory = shelf::Memory::default();
        files.iter().for_each(|&(path, bytes)| memory.write(path, bytes));
        load_from(Arc::new(memory), ruleset, mods, settings)
    }
}

fn load_from(store: Arc<dyn Store>, ruleset: &str, mods: &[&str], settings: &[&str]) -> Result<Rules, LoadError> {
    let [mods, sets] = [mods, settings].map(|words| words.iter().map(|&word| word.to_owned()).collect());
    match shelf::load(store, &Request { ruleset: ruleset.to_owned(), mods, sets }, None, Tests::None) {
        Ok(checked) => Ok(checked.rules),
        Err(LoadFailure::Wrong(WrongRules { diagnostics, sources, .. })) => {
            Err(LoadError(diagnostics.iter().map(|diagnostic| diagnostic.render(&sources, false)).collect()))
        }
        Err(LoadFailure::Players(_)) => Err(LoadError("the rules do not allow their own number of players".into())),
    }
}
