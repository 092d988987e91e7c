//! From names to rules that have passed every check, or to the reasons why not.

use std::sync::Arc;

use super::{Request, Shelves, Store, find};
use crate::compile::{Program, Tests, intent};
use crate::game::{Rules, WrongRules};
use crate::lab;
use crate::package::{Problems, Recipe};
use crate::source::Diagnostic;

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
    let find::Named { recipe, shelves, notes } = find::recipe(store, request).map_err(LoadFailure::Wrong)?;
    let (rules, order, mut problems) =
        Rules::load_recipe(Recipe { tests, ..recipe }, &shelves).map_err(|mut wrong| {
            shelves.advise(&mut wrong.diagnostics, &wrong.sources, &wrong.order);
            LoadFailure::Wrong(wrong)
        })?;
    let players = seated(rules.program(), players).map_err(LoadFailure::Players)?;
    examine(&rules, players, &mut problems);
    if is_homemade(&rules) && tests == Tests::Subjects && !problems.has_errors() {
        problems.extend(lab::try_out(&rules, players));
    }
    if problems.has_errors() {
        let sources = Box::new(rules.sources().clone());
        return Err(LoadFailure::Wrong(WrongRules { diagnostics: problems.all().to_vec(), sources, order }));
    }
    Ok(Checked { rules, order, warnings: problems.all().to_vec(), notes, shelves })
}

/// The checks that need rules which compile, and are quick enough for every keystroke.
pub fn examine(rules: &Rules, players: usize, problems: &mut Problems) {
    problems.extend(rules.check(players));
    // What comes with houserule is known to be sound, and is looked over again only when that is the command's job.
    if is_homemade(rules) || rules.recipe().tests != Tests::None {
        problems.extend(rules.audit(players));
        problems.extend(intent::doubts(rules.program(), rules.tree(), rules.sources()));
        problems.revise(|all| *all = intent::Answers::sift_by_code(rules.tree(), rules.sources(), std::mem::take(all)));
    }
}

fn is_homemade(rules: &Rules) -> bool {
    rules.tree().packages.iter().any(|package| !package.bundled)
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
