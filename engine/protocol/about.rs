//! What a seat can look up: the rules that it plays under, their components, and a finished game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::game::View;

/// What every seat is told once. It says nothing of what has happened in the game.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct About {
    pub game: String,
    pub name: String,
    pub mods: Vec<String>,
    pub seats: Vec<String>,
    /// The bots that a seat can be handed to.
    pub bots: Vec<String>,
    pub changes: Vec<ModChanges>,
    /// Each entry that has a text, by `KIND.ID`.
    pub glossary: BTreeMap<String, Term>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Term {
    pub name: String,
    pub text: String,
}

/// What one mod changes for the players.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ModChanges {
    pub id: String,
    pub name: String,
    pub doc: String,
    pub changes: Vec<Term>,
}

/// Every component of the game as modded, whether or not it is in play.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reference {
    pub kinds: Vec<Components>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Components {
    pub id: String,
    pub name: String,
    pub entries: Vec<Component>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Component {
    /// `KIND.ID`.
    pub entry: String,
    pub name: String,
    pub text: String,
    /// The values that are printed on it.
    pub facts: Vec<Term>,
    pub abilities: Vec<Term>,
}

/// What `seat/review` takes.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Moment {
    pub answer: usize,
}

/// A finished game, after some of its answers.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    pub answer: usize,
    pub answers: usize,
    pub stage: String,
    pub view: View,
    /// How many lines of the seat's log had been said.
    pub heard: usize,
    pub scores: Vec<i64>,
    /// Each change of a score in the whole game.
    pub points: Vec<Points>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Points {
    pub answer: usize,
    pub seat: usize,
    pub change: i64,
    /// What the log said of that seat meanwhile.
    pub lines: Vec<String>,
}
