//! Who plays a game, and how its rules were asked for.

use std::path::Path;

use crate::cli::RulesArgs;
use crate::cli::args::Changes;
use crate::cli::seats::Seat;
use crate::game::save::Header;
use crate::package::Recipe;
use crate::shelf::{self, is_path};

#[derive(Clone)]
pub struct Seating {
    pub seats: Vec<Seat>,
    pub seed: u64,
    pub named: RulesArgs,
}

impl Seating {
    /// With paths that lead to the same files from any folder.
    pub(super) fn located(mut self) -> Self {
        let RulesArgs { ruleset, changes, .. } = &mut self.named;
        let is_bundled = shelf::rulesets().iter().any(|found| found.id == *ruleset);
        for name in changes.mods.iter_mut().filter(|name| is_path(name)).chain((!is_bundled).then_some(ruleset)) {
            if let Some(path) = std::path::absolute(Path::new(name)).ok().as_deref().and_then(Path::to_str) {
                *name = path.to_owned();
            }
        }
        self
    }

    pub(super) fn header(&self) -> Header {
        Header {
            seats: self.seats.iter().map(|seat| seat.name().to_owned()).collect(),
            seed: self.seed,
            ruleset: self.named.ruleset.clone(),
            mods: self.named.changes.mods.clone(),
        }
    }

    pub(super) fn from_header(Header { seats, seed, ruleset, mods }: Header, recipe: &Recipe) -> Result<Self, String> {
        let seat = |name: &String| Seat::parse(name).map_err(|help| format!("seats a `{name}`, but {help}"));
        let named = RulesArgs { ruleset, changes: Changes { mods, sets: recipe.sets.clone() }, json: false };
        Ok(Self { seats: seats.iter().map(seat).collect::<Result<_, _>>()?, seed, named })
    }
}
