//! Players that need no person.
//!
//! A bot knows no game: all its taste comes from the rules' `prefer` and `evaluate`. It keeps nothing between
//! decisions, so its answer depends only on the game's seed, its seat, its own decision number and what that seat
//! knows of the position.

mod greedy;
mod random;
mod search;
mod stream;
mod weighing;

pub use stream::mix;

use crate::game::{Fault, Game, Taste};
use stream::Stream;

/// The work that each decision adds to what the bots of a game may spend in thinking.
const GREEDY_THOUGHT: i64 = 600_000;
const SEARCH_THOUGHT: i64 = 150_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    Random,
    Greedy,
    Search,
}

impl Bot {
    pub const ALL: &[Bot] = &[Bot::Random, Bot::Greedy, Bot::Search];

    pub fn name(self) -> &'static str {
        match self {
            Bot::Random => "random",
            Bot::Greedy => "greedy",
            Bot::Search => "search",
        }
    }

    /// The index of the option that this bot takes, in a game that was started with `seed`.
    pub fn pick(self, game: &mut Game, seed: u64) -> Result<usize, Fault> {
        let mut stream = Stream::new(seed, game.seat().unwrap_or(0), game.number());
        match self {
            Bot::Random => Ok(random::pick(game, &mut stream)),
            Bot::Greedy => game.think(GREEDY_THOUGHT, |game| {
                let favourite = greedy::pick(&mut Taste::of(game), &mut stream)?;
                Ok(weighing::revise(game, favourite, &mut stream))
            }),
            Bot::Search => game.think(SEARCH_THOUGHT, |game| search::pick(game, &mut stream)),
        }
    }
}
