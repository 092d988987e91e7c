//! The bot that looks ahead: information-set tree search.
//!
//! Each playout starts from a game that the bot has imagined from what it knows, so it meets no secret and no true die. The
//! options before it are compared by sequential halving: all play the same imagined games, then the worse half is
//! dropped. Sharing the games takes most of the luck out of a comparison, which is what lets a small budget work.

mod tree;

use super::{Stream, greedy};
use crate::game::{Fault, Game, Taste};
use tree::Tree;

/// An option is worth a look only if the budget gives it this many playouts.
const PLAYOUTS_EACH: usize = 4;

pub fn pick(game: &mut Game, stream: &mut Stream) -> Result<usize, Fault> {
    let favourite = greedy::pick(&mut Taste::of(game), stream)?;
    let (Some(seat), true) = (game.seat(), favourite < game.option_count() && game.has_horizon()) else {
        return Ok(favourite);
    };
    let mut budget = game.playouts();
    let options = shortlist(game, favourite, (budget / PLAYOUTS_EACH).max(2))?;
    let in_the_open = !game.hides_from(seat);
    let known = game.known_by(seat);
    let mut candidates: Vec<_> = options.into_iter().map(|option| (option, Tree::new(seat, in_the_open))).collect();
    let mut left = candidates.len();
    while left > 1 {
        let rounds_left = left.next_power_of_two().ilog2() as usize;
        let share = (budget / rounds_left).max(left);
        budget = budget.saturating_sub(play_round(&known, &mut candidates[..left], share, stream));
        // The sorts are stable, so of options that do equally well the rules' favourite stays first.
        candidates[..left].sort_by(|(_, a), (_, b)| b.worth().total_cmp(&a.worth()));
        candidates.sort_by_key(|(_, tree)| tree.is_lost());
        left = left.div_ceil(2);
    }
    Ok(candidates.first().filter(|(_, tree)| !tree.is_lost()).map_or(favourite, |&(option, _)| option))
}

/// Lets the options play the same imagined games, for at most this many playouts. Gives how many there were.
fn play_round(known: &Game, candidates: &mut [(usize, Tree)], most: usize, stream: &mut Stream) -> usize {
    let mut played = 0;
    loop {
        let open: Vec<_> = candidates.iter_mut().filter(|(_, tree)| !tree.is_proven()).collect();
        if open.is_empty() || played + open.len() > most {
            return played;
        }
        played += open.len();
        let (mut world, luck) = (known.dealt(stream.seed(), true), stream.seed());
        world.stop_at_horizon();
        open.into_iter().for_each(|(option, tree)| tree.play(world.clone(), *option, luck));
    }
}

/// The favourite, then the other options in the order that the rules prefer them.
fn shortlist(game: &mut Game, favourite: usize, most: usize) -> Result<Vec<usize>, Fault> {
    let mut taste = Taste::of(game);
    let scored = (0..taste.option_count()).map(|option| Ok((option, taste.score(option)?)));
    let mut options = scored.collect::<Result<Vec<_>, Fault>>()?;
    options.sort_by_key(|&(option, score)| (option != favourite, std::cmp::Reverse(score)));
    Ok(options.into_iter().take(most).map(|(option, _)| option).collect())
}
