//! Loads the rules that a command names, and reports why not.

use std::io::IsTerminal;

use serde_json::json;

use super::{Failure, Outcome, RulesArgs, output};
use crate::compile::Tests;
use crate::disk;
use crate::game::{Rules, WrongRules};
use crate::shelf::{self, Checked, LoadFailure};
use crate::source::{Diagnostic, Sources, printable};

/// Past this many, a terminal report only counts the rest.
const MOST_SHOWN: usize = 100;

/// Finds, reads and checks the rules for a number of players. If they are wrong, prints what `check` would.
pub fn rules(args: &RulesArgs, players: Option<usize>, tests: Tests) -> Outcome<Rules> {
    Ok(checked(args, players, tests)?.rules)
}

/// As [`rules`], and keeps what was learned on the way.
pub fn checked(args: &RulesArgs, players: Option<usize>, tests: Tests) -> Outcome<Checked> {
    let checked = shelf::load(disk::store(), &args.request(), players, tests).map_err(|why| report(&why, args.json))?;
    warn(&checked);
    Ok(checked)
}

pub fn warn(checked: &Checked) {
    checked.notes.iter().for_each(|note| output::note(format_args!("warning: {}", printable(note))));
    draw(&checked.warnings, checked.rules.sources());
}

pub fn report(failure: &LoadFailure, json: bool) -> Failure {
    match failure {
        LoadFailure::Wrong(WrongRules { diagnostics, sources, order }) => refuse(diagnostics, sources, order, json),
        LoadFailure::Players(message) => Failure::Usage(message.clone()),
    }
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
    if let Some(first) = diagnostics.iter().find(|it| it.is_error()).filter(|_| std::io::stderr().is_terminal()) {
        output::note(format_args!("For an example and its cure: houserule explain {}", first.code.as_str()));
    }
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
