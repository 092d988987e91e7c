//! Who plays a game, and how its rules were asked for.

use std::path::Path;

use crate::bots::Bot;
use crate::game::save::Header;
use crate::package::Recipe;
use crate::shelf::{self, Request, Store, is_path};

/// Who has a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Human,
    Bot(Bot),
}

impl Seat {
    pub fn all() -> impl Iterator<Item = Self> {
        std::iter::once(Seat::Human).chain(Bot::ALL.iter().copied().map(Seat::Bot))
    }

    pub fn parse(name: &str) -> Result<Self, String> {
        let choices = || Self::all().map(Seat::name).collect::<Vec<_>>().join(", ");
        Self::all().find(|seat| seat.name() == name.trim()).ok_or_else(|| format!("the choices are {}", choices()))
    }

    pub fn name(self) -> &'static str {
        match self {
            Seat::Human => "human",
            Seat::Bot(bot) => bot.name(),
        }
    }
}

#[derive(Clone)]
pub struct Seating {
    pub seats: Vec<Seat>,
    pub seed: u64,
    pub request: Request,
}

/// A seed from random bits. There are too many to try one by one against the cards that a player has seen.
pub fn fresh_seed(random: u64) -> u64 {
    random >> 1
}

impl Seating {
    /// With paths that lead to the same files from any folder.
    pub fn located(mut self, store: &dyn Store) -> Self {
        let Request { ruleset, mods, .. } = &mut self.request;
        let is_bundled = shelf::rulesets().iter().any(|found| found.id == *ruleset);
        for name in mods.iter_mut().filter(|name| is_path(name)).chain((!is_bundled).then_some(ruleset)) {
            if let Some(path) = store.full_path(Path::new(name)).as_deref().and_then(Path::to_str) {
                *name = path.to_owned();
            }
        }
        self
    }

    pub(super) fn header(&self) -> Header {
        Header {
            seats: self.seats.iter().map(|seat| seat.name().to_owned()).collect(),
            seed: self.seed,
            ruleset: self.request.ruleset.clone(),
            mods: self.request.mods.clone(),
        }
    }

    pub(super) fn from_header(Header { seats, seed, ruleset, mods }: Header, recipe: &Recipe) -> Result<Self, String> {
        let seat = |name: &String| Seat::parse(name).map_err(|help| format!("seats a `{name}`, but {help}"));
        let request = Request { ruleset, mods, sets: recipe.sets.clone() };
        Ok(Self { seats: seats.iter().map(seat).collect::<Result<_, _>>()?, seed, request })
    }
}
