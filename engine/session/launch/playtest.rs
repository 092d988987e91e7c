//! Notices when the files that a game's rules came from have changed, and tries them.

use std::sync::Arc;

use super::{Shelf, examine, plain_problem};
use crate::game::Rules;
use crate::package::{Files, Manifest, Recipe, Shelf as _};
use crate::protocol::{Edit, Problem, Reply, RuleFiles, short_hash};
use crate::session::Session;
use crate::shelf::{self, Named, Request, Store};

/// Where a game's rules came from. It is apart from the game, so that reading files keeps nobody waiting.
pub struct Origin {
    store: Arc<dyn Store>,
    request: Request,
    rules: Rules,
    players: usize,
    answers: usize,
}

impl Shelf {
    pub fn origin(&self, session: &Session) -> Origin {
        Origin {
            store: self.store.clone(),
            request: session.seating().request.clone(),
            rules: session.rules().clone(),
            players: session.seats().len(),
            answers: session.answers().len(),
        }
    }
}

impl Origin {
    /// `session` gives a copy of the game, to see how much of it new rules would keep.
    pub fn report(&self, seen: Option<u64>, session: impl FnOnce() -> Reply<Session>) -> Reply<RuleFiles> {
        let files = self.files().map_or(0, |recipe| stamp(&recipe));
        let has_changed = files != stamp(self.rules.recipe());
        let stamp = short_hash((files, has_changed.then_some(self.answers)));
        if !has_changed || Some(stamp) == seen {
            return Ok(RuleFiles { stamp, edit: None });
        }
        let ((rules, mut problems), session) = (self.load(), session()?);
        let replayed = rules.map(|rules| session.replayed(&rules)).transpose().unwrap_or_else(|error| {
            problems.push(plain_problem(error.explained()));
            None
        });
        let (keeps, answers) = (replayed.map(|(replayed, _)| replayed.answers().len()), session.answers().len());
        let text = keeps.map_or_else(|| "The rules' files have errors.".to_owned(), |kept| kept_answers(kept, answers));
        let edit = Edit { ok: keeps.is_some(), problems, keeps: keeps.unwrap_or(0), answers, text };
        Ok(RuleFiles { stamp, edit: Some(edit) })
    }

    pub fn load(&self) -> (Option<Rules>, Vec<Problem>) {
        examine(&self.store, &self.request, Some(self.players))
    }

    /// Today's files of the game's packages.
    fn files(&self) -> Option<Recipe> {
        let paths = self.request.mods.iter().filter(|name| shelf::is_path(name)).cloned().collect();
        let request = Request { ruleset: self.request.ruleset.clone(), mods: paths, sets: Vec::new() };
        let Named { recipe: mut now, shelves, .. } = shelf::recipe(self.store.clone(), &request).ok()?;
        let id = |files: &Files| Some(Manifest::peek(files)?.id);
        let (ruleset, found): (_, Vec<_>) = (id(&now.ruleset)?, packages(&now).filter_map(id).collect());
        let shelved = packages(self.rules.recipe()).filter_map(id).filter(|id| !found.contains(id));
        now.required = shelved.filter_map(|id| shelves.find(&ruleset, &id)).collect();
        Some(now)
    }
}

pub fn kept_answers(kept: usize, answers: usize) -> String {
    format!("A replay keeps {kept} of {answers} answer{}.", if answers == 1 { "" } else { "s" })
}

fn packages(recipe: &Recipe) -> impl Iterator<Item = &Files> {
    std::iter::once(&recipe.ruleset).chain(&recipe.mods).chain(&recipe.required)
}

/// A hash of the rules' files, in any order. Tests change no game.
fn stamp(recipe: &Recipe) -> u64 {
    let files = packages(recipe).flat_map(|package| &package.files).filter(|file| !file.holds_tests());
    files.map(|file| short_hash(&file.bytes)).fold(0, u64::wrapping_add)
}
