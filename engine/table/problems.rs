//! Loads rules for the host, with their errors and warnings drawn as the terminal would.

use serde::Serialize;

use crate::cli::RulesArgs;
use crate::compile::Tests;
use crate::disk;
use crate::game::Rules;
use crate::shelf::{self, LoadFailure};
use crate::source::{Diagnostic, Sources};

const MOST_SHOWN: usize = 30;

#[derive(Clone, Serialize)]
pub struct Problem {
    severity: &'static str,
    pub report: String,
}

/// The rules, unless they have errors.
pub fn examine(args: &RulesArgs, players: Option<usize>) -> (Option<Rules>, Vec<Problem>) {
    match shelf::load(disk::store(), &args.request(), players, Tests::None) {
        Ok(checked) => (Some(checked.rules.clone()), drawn(&checked.warnings, checked.rules.sources())),
        Err(LoadFailure::Wrong(wrong)) => (None, drawn(&wrong.diagnostics, &wrong.sources)),
        Err(LoadFailure::Players(report)) => (None, vec![Problem { severity: "error", report }]),
    }
}

fn drawn(diagnostics: &[Diagnostic], sources: &Sources) -> Vec<Problem> {
    let draw = |it: &Diagnostic| Problem {
        severity: if it.is_error() { "error" } else { "warning" },
        report: it.render(sources, false),
    };
    diagnostics.iter().take(MOST_SHOWN).map(draw).collect()
}
