//! The bot that takes the option the rules `prefer`.

use super::Stream;
use crate::game::{Fault, Game};

/// Asides are costly to work out, so they are weighed at one decision in this many.
const ASIDES_EVERY: usize = 4;

pub fn pick(game: &mut Game, stream: &mut Stream) -> Result<usize, Fault> {
    let own = game.option_count();
    let mut choice = best(game, 0..own, stream)?;
    if stream.below(ASIDES_EVERY) == 0 || own == 0 {
        let asides = own..own + game.aside_count();
        let aside = best(game, asides, stream)?;
        if aside.map(|(_, score)| score) > choice.map(|(_, score)| score) {
            choice = aside;
        }
    }
    Ok(choice.map_or(0, |(index, _)| index))
}

/// The best of these options and its score. Options that tie are equally likely.
pub fn best(
    game: &mut Game,
    options: impl Iterator<Item = usize>,
    stream: &mut Stream,
) -> Result<Option<(usize, i64)>, Fault> {
    let mut best = None;
    let mut ties = 0;
    for index in options {
        let score = game.preference(index)?;
        match best {
            Some((_, top)) if score < top => continue,
            Some((_, top)) if score == top => ties += 1,
            _ => ties = 1,
        }
        if ties == 1 || stream.below(ties) == 0 {
            best = Some((index, score));
        }
    }
    Ok(best)
}
