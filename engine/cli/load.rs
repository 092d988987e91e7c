//! From the command line to rules that have passed every check, or to the report of why not.

use serde_json::json;

use super::find::{self, Shelves};
use super::{Failure, Outcome, RulesArgs, output};
use crate::package::{self, Loaded, Recipe, Tree};
use crate::source::{Diagnostic, Sources};

/// Past this many, a terminal report only counts the rest.
const MOST_SHOWN: usize = 100;

/// Rules that have no errors, and where they came from.
pub struct Checked {
    pub tree: Tree,
    pub sources: Sources,
    pub order: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    pub recipe: Recipe,
    pub shelves: Shelves,
}

/// Finds, reads and checks the rules. If they are wrong, prints what `check` would.
pub fn checked(args: &RulesArgs) -> Outcome<Checked> {
    let mut typed = Sources::default();
    let found = find::recipe(&args.ruleset, &args.changes, &mut typed);
    let (recipe, shelves) = found.map_err(|errors| refuse(&errors, &typed, &[], args.json))?;
    let Loaded { tree, order, sources, problems, recipe } = package::load(recipe, &shelves);
    let Some(tree) = tree.filter(|_| !problems.has_errors()) else {
        return Err(refuse(problems.all(), &sources, &order, args.json));
    };
    draw(problems.all(), &sources);
    Ok(Checked { tree, sources, order, warnings: problems.all().to_vec(), recipe, shelves })
}

/// Reports errors as `check` does.
pub fn refuse(diagnostics: &[Diagnostic], sources: &Sources, order: &[String], json: bool) -> Failure {
    if json {
        return match output::json(&verdict(diagnostics, sources, order)) {
            Ok(()) | Err(Failure::Closed) => Failure::Reported,
            Err(failure) => failure,
        };
    }
    draw(diagnostics, sources);
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    output::note(if errors == 1 { "1 error".to_owned() } else { format!("{errors} errors") });
    Failure::Reported
}

/// What `check --json` prints.
pub fn verdict(diagnostics: &[Diagnostic], sources: &Sources, order: &[String]) -> serde_json::Value {
    json!({
        "ok": !diagnostics.iter().any(Diagnostic::is_error),
        "order": order,
        "diagnostics": diagnostics.iter().map(|diagnostic| diagnostic.to_json(sources)).collect::<Vec<_>>(),
    })
}

fn draw(diagnostics: &[Diagnostic], sources: &Sources) {
    for diagnostic in diagnostics.iter().take(MOST_SHOWN) {
        output::report(diagnostic, sources);
    }
    if diagnostics.len() > MOST_SHOWN {
        output::note(format_args!("{} more are not shown; --json gives them all", diagnostics.len() - MOST_SHOWN));
    }
}
