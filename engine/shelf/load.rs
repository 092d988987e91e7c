//! From names to rules that have passed every check, or to the reasons why not.

use std::sync::Arc;

use super::{Request, Shelves, Store, find};
use crate::compile::{Analysis, Program, Tests, analyse, engine_words};
use crate::game::{Rules, WrongRules};
use crate::package::{self, Problems, Recipe};
use crate::source::{Diagnostic, Sources};

/// Rules that have no errors, and where they came from.
pub struct Checked {
    pub rules: Rules,
    pub order: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    /// Lines on how the names were read, such as which of two mods with one id was taken.
    pub notes: Vec<String>,
    pub shelves: Shelves,
}

/// Why rules did not load.
pub enum LoadFailure {
    Wrong(WrongRules),
    /// The game is not for this many players.
    Players(String),
}

/// Finds, reads and checks the rules for a number of players, or for their usual number.
pub fn load(
    store: Arc<dyn Store>,
    request: &Request,
    players: Option<usize>,
    tests: Tests,
) -> Result<Checked, LoadFailure> {
    let wrong =
        |diagnostics, sources, order| LoadFailure::Wrong(WrongRules { diagnostics, sources: Box::new(sources), order });
    let find::Named { recipe, shelves, notes } = find::recipe(store, request).map_err(LoadFailure::Wrong)?;
    let loaded = package::load(Recipe { tests, ..recipe }, &shelves, &engine_words());
    let Analysis { order, sources, recipe, tree, program, mut problems, .. } = analyse(loaded, tests, false);
    if problems.has_errors() {
        return Err(wrong(problems.all().to_vec(), sources, order));
    }

    let players = seated(&program, players).map_err(LoadFailure::Players)?;
    let rules = Rules::new(program, tree, sources, recipe);
    examine(&rules, players, &mut problems);
    if problems.has_errors() {
        return Err(wrong(problems.all().to_vec(), Sources::clone(rules.sources()), order));
    }
    Ok(Checked { rules, order, warnings: problems.all().to_vec(), notes, shelves })
}

/// The checks that need rules which compile.
pub fn examine(rules: &Rules, players: usize, problems: &mut Problems) {
    problems.extend(rules.check(players));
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
