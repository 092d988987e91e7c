//! Notices when the files that a game's rules came from have changed, and tries them.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;

use super::problems::{Problem, examine};
use crate::cli::RulesArgs;
use crate::cli::saved::SavedGame;
use crate::disk;
use crate::game::Rules;
use crate::package::{Files, Manifest, Recipe, Shelf};
use crate::shelf::{self, Named, Request};

/// Where a game's rules came from. It is apart from the game, so that reading files keeps nobody waiting.
pub struct Origin {
    named: RulesArgs,
    rules: Rules,
    players: usize,
}

#[derive(Serialize)]
pub struct Report {
    /// Stands for the files as they are now.
    stamp: u64,
    /// None if the page has seen this stamp, or the files are those of the game.
    edit: Option<Edit>,
}

#[derive(Serialize)]
struct Edit {
    ok: bool,
    problems: Vec<Problem>,
}

impl Origin {
    pub fn of(saved: &SavedGame) -> Self {
        Self { named: saved.named(), rules: saved.rules().clone(), players: saved.seats().len() }
    }

    pub fn report(&self, seen: Option<u64>) -> Report {
        let now = self.files().map_or(0, |recipe| stamp(&recipe));
        let edit = (Some(now) != seen && now != stamp(self.rules.recipe())).then(|| self.load());
        Report { stamp: now, edit: edit.map(|(rules, problems)| Edit { ok: rules.is_some(), problems }) }
    }

    pub fn load(&self) -> (Option<Rules>, Vec<Problem>) {
        examine(&self.named, Some(self.players))
    }

    /// Today's files of the game's packages.
    fn files(&self) -> Option<Recipe> {
        let paths = self.named.changes.mods.iter().filter(|name| shelf::is_path(name)).cloned().collect();
        let request = Request { ruleset: self.named.ruleset.clone(), mods: paths, sets: Vec::new() };
        let Named { recipe: mut now, shelves, .. } = shelf::recipe(disk::store(), &request).ok()?;
        let id = |files: &Files| Some(Manifest::peek(files)?.id);
        let (ruleset, found): (_, Vec<_>) = (id(&now.ruleset)?, packages(&now).filter_map(id).collect());
        let shelved = packages(self.rules.recipe()).filter_map(id).filter(|id| !found.contains(id));
        now.required = shelved.filter_map(|id| shelves.find(&ruleset, &id)).collect();
        Some(now)
    }
}

fn packages(recipe: &Recipe) -> impl Iterator<Item = &Files> {
    std::iter::once(&recipe.ruleset).chain(&recipe.mods).chain(&recipe.required)
}

/// A hash of the rules' files, in any order, that JavaScript holds exactly. Tests change no game.
fn stamp(recipe: &Recipe) -> u64 {
    let files = packages(recipe).flat_map(|package| &package.files).filter(|file| !file.holds_tests());
    let hashes = files.map(|file| {
        let mut hasher = DefaultHasher::new();
        file.bytes.hash(&mut hasher);
        hasher.finish()
    });
    hashes.fold(0, u64::wrapping_add) >> 11
}
