//! Saves: the sources of a game's rules, its answers by id, and its outcomes of chance.
//!
//! A save never holds the machine's state, and chance is replayed from the record and not from the seed, so it
//! outlives changes to the engine and to its libraries. All that it says is checked by playing it.

mod fork;
mod format;
mod history;
mod packages;

use serde::{Deserialize, Serialize};

pub use format::Log;
pub use history::{End, History, Move, Stray, TakenBack};

use super::{Game, Rules, Setup};
use crate::package::Recipe;

pub struct Save {
    pub header: Header,
    pub recipe: Recipe,
    pub history: History,
    /// What the last undo dropped.
    pub taken_back: Option<TakenBack>,
}

/// What a front end needs to go on with a game. None of it changes what the answers so far mean.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    /// Who plays each seat: `human`, or a bot's name.
    pub seats: Vec<String>,
    /// Decides the chance that is still to come.
    pub seed: u64,
    /// The ids or paths by which the ruleset and the mods were asked for.
    pub ruleset: String,
    pub mods: Vec<String>,
}

/// Why bytes could not be restored to a game.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RestoreError(String);

impl Game {
    /// The game so far, with its rules. `houserule resume` opens it with a person in every seat.
    pub fn save(&self) -> Vec<u8> {
        let seats = vec!["human".to_owned(); self.answered.len()];
        let header = Header { seats, seed: self.history().seed, ..Header::default() };
        Log::write(&header, self.rules.recipe(), self.history()).1
    }

    /// Plays a save back under the rules that it holds. All its events are there to be taken again.
    pub fn restore(bytes: &[u8]) -> Result<Self, RestoreError> {
        let (_, save) = Log::read(bytes).map_err(|why| RestoreError(format!("this file {why}")))?;
        let rules = Rules::from_recipe(save.recipe).map_err(|why| RestoreError(why.to_string()))?;
        let setup = Setup { players: save.header.seats.len(), narrate: true, ..Setup::default() };
        let strayed = |stray| RestoreError(format!("this save breaks its own rules: {stray}"));
        let mut game = Self::reopen(&rules, setup, &save.history).map_err(strayed)?;
        save.history.moves.iter().try_for_each(|step| game.repeat(step)).map_err(strayed)?;
        Ok(game)
    }
}
