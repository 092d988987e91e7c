//! From the command line to rules that have passed every check, or to the report of why not.

use std::io::IsTerminal;

use serde_json::json;

use super::find::{self, Shelves};
use super::{Failure, Outcome, RulesArgs, output};
use crate::compile::{Program, Tests, compile};
use crate::game::Rules;
use crate::package::{self, Loaded, Recipe};
use crate::source::{Code, Diagnostic, Sources};

/// Past this many, a terminal report only counts the rest.
const MOST_SHOWN: usize = 100;

/// Rules that have no errors, and where they came from.
pub struct Checked {
    pub rules: Rules,
    pub order: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    pub shelves: Shelves,
}

/// Finds, reads and checks the rules for a number of players. If they are wrong, prints what `check` would.
pub fn rules(args: &RulesArgs, players: Option<usize>, tests: Tests) -> Outcome<Rules> {
    Ok(checked(args, players, tests)?.rules)
}

/// As [`rules`], and keeps what was learned on the way.
pub fn checked(args: &RulesArgs, players: Option<usize>, tests: Tests) -> Outcome<Checked> {
    let checked = examined(args, players, tests).map_err(|refusal| refusal.report(args.json))?;
    draw(&checked.warnings, checked.rules.sources());
    Ok(checked)
}

/// Why rules did not load.
pub enum Refusal {
    /// Their errors, the files that those point into, and the load order.
    Wrong(Vec<Diagnostic>, Sources, Vec<String>),
    /// The game is not for this many players.
    Players(String),
}

impl Refusal {
    pub fn report(&self, json: bool) -> Failure {
        match self {
            Refusal::Wrong(diagnostics, sources, order) => refuse(diagnostics, sources, order, json),
            Refusal::Players(message) => Failure::Usage(message.clone()),
        }
    }
}

/// As [`checked`], but prints nothing.
pub fn examined(args: &RulesArgs, players: Option<usize>, tests: Tests) -> Result<Checked, Refusal> {
    let mut typed = Sources::default();
    let found = find::recipe(&args.ruleset, &args.changes, &mut typed);
    let (recipe, mut shelves) = found.map_err(|errors| Refusal::Wrong(errors, typed, Vec::new()))?;
    let quickly = if tests == Tests::Subjects { without_bundled_tests(recipe.clone(), &mut shelves) } else { None };
    let Loaded { tree, order, sources, mut problems, recipe } =
        quickly.unwrap_or_else(|| package::load(recipe, &shelves));

    let mut found = Vec::new();
    let compiled = tree.and_then(|tree| Some((compile(&tree, &sources, tests, &mut found)?, tree)));
    problems.extend(found);
    let Some((program, tree)) = compiled.filter(|_| !problems.has_errors()) else {
        return Err(Refusal::Wrong(problems.all().to_vec(), sources, order));
    };

    let players = seated(&program, players).map_err(Refusal::Players)?;
    let rules = Rules::new(program, tree, sources, recipe);
    problems.extend(rules.check(players));
    if problems.has_errors() {
        return Err(Refusal::Wrong(problems.all().to_vec(), rules.sources().clone(), order));
    }
    Ok(Checked { rules, order, warnings: problems.all().to_vec(), shelves })
}

/// Gives nothing if a mod changes something that is not there, which may be one of those tests.
fn without_bundled_tests(mut recipe: Recipe, shelves: &mut Shelves) -> Option<Loaded> {
    recipe.mods.iter_mut().chain([&mut recipe.ruleset]).for_each(find::drop_bundled_tests);
    shelves.skip_bundled_tests = true;
    let loaded = package::load(recipe, shelves);
    shelves.skip_bundled_tests = loaded.problems.all().iter().all(|problem| problem.code != Code::UnknownName);
    shelves.skip_bundled_tests.then_some(loaded)
}

fn seated(program: &Program, players: Option<usize>) -> Result<usize, String> {
    let (least, most) = (program.min_players, program.max_players);
    let players = players.unwrap_or(program.default_players);
    if (least..=most).contains(&players) {
        return Ok(players);
    }
    let range = if least == most { least.to_string() } else { format!("{least} to {most}") };
    Err(format!("this game is for {range} players, not {players}"))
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

pub fn draw(diagnostics: &[Diagnostic], sources: &Sources) {
    for diagnostic in diagnostics.iter().take(MOST_SHOWN) {
        output::report(diagnostic, sources);
    }
    if diagnostics.len() > MOST_SHOWN {
        output::note(format_args!("{} more are not shown; --json gives them all", diagnostics.len() - MOST_SHOWN));
    }
}
