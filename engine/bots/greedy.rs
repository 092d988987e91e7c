//! The bot that takes the option the rules `prefer`.

use super::Stream;
use crate::game::{Fault, Taste};

/// Asides are costly to work out, so they are weighed at one decision in this many.
const ASIDES_EVERY: usize = 4;

pub fn pick(taste: &mut Taste, stream: &mut Stream) -> Result<usize, Fault> {
    let own = taste.option_count();
    let mut choice = best(taste, 0..own, stream)?;
    if stream.below(ASIDES_EVERY) == 0 || own == 0 {
        let asides = own..own + taste.aside_count();
        let aside = best(taste, asides, stream)?;
        if aside.map(|(_, score)| score) > choice.map(|(_, score)| score) {
            choice = aside;
        }
    }
    Ok(choice.map_or(0, |(index, _)| index))
}

/// The best of these options and its score. Options that tie are equally likely.
pub fn best(
    taste: &mut Taste,
    options: impl Iterator<Item = usize>,
    stream: &mut Stream,
) -> Result<Option<(usize, i64)>, Fault> {
    let mut best = None;
    let mut ties = 0;
    for index in options {
        let score = taste.score(index)?;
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
