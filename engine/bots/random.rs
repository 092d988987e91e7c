//! The bot that takes any option.

use super::Stream;
use crate::game::Game;

/// Asides are costly to work out and would crowd out the decision's own options, so one decision in this many has them.
const ASIDES_EVERY: usize = 16;

pub fn pick(game: &mut Game, stream: &mut Stream) -> usize {
    let own = game.option_count();
    let asides = if stream.below(ASIDES_EVERY) == 0 || own == 0 { game.aside_count() } else { 0 };
    stream.below(own + asides)
}
