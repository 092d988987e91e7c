//! Players that need no person.
//!
//! A bot knows no game: all its taste comes from the rules' `prefer`. It keeps nothing between decisions, so its
//! answer depends only on the game's seed, its seat, its own decision number and the options before it.

mod greedy;
mod random;
mod stream;

pub use stream::mix;

use crate::game::{Fault, Game};
use stream::Stream;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    Random,
    Greedy,
}

impl Bot {
    pub const ALL: &[Bot] = &[Bot::Random, Bot::Greedy];

    pub fn name(self) -> &'static str {
        match self {
            Bot::Random => "random",
            Bot::Greedy => "greedy",
        }
    }

    /// The index of the option that this bot takes, in a game that was started with `seed`.
    pub fn pick(self, game: &mut Game, seed: u64) -> Result<usize, Fault> {
        let mut stream = Stream::new(seed, game.seat().unwrap_or(0), game.number());
        match self {
            Bot::Random => Ok(random::pick(game, &mut stream)),
            Bot::Greedy => greedy::pick(game, &mut stream),
        }
    }
}
