//! The bot that looks ahead: information-set tree search.
//!
//! Each playout starts from a game that the bot has imagined, so it meets no true hidden card and no true die. The
//! options before it are compared by sequential halving: all play the same imagined games, then the worse half is
//! dropped. Sharing the games takes most of the luck out of a comparison, which is what lets a small budget work.

mod tree;

use super::{Stream, greedy};
use crate::game::{Fault, Game};
use tree::Tree;

/// An option is worth a look only if the budget gives it this many playouts.
const PLAYOUTS_EACH: usize = 4;

struct Candidate {
    option: usize,
    tree: Tree,
    total: f64,
}

pub fn pick(game: &mut Game, stream: &mut Stream) -> Result<usize, Fault> {
    let favourite = greedy::pick(game, stream)?;
    let (Some(seat), true) = (game.seat(), favourite < game.option_count() && game.has_horizon()) else {
        return Ok(favourite);
    };
    let mut budget = game.playouts();
    let mut candidates = shortlist(game, favourite, (budget / PLAYOUTS_EACH).max(2))?;
    while candidates.len() > 1 {
        let rounds_left = candidates.len().next_power_of_two().ilog2() as usize;
        let worlds = (budget / rounds_left / candidates.len()).max(1);
        budget = budget.saturating_sub(worlds * candidates.len());
        for _ in 0..worlds {
            let (mut world, luck) = (game.imagine(seat, stream.seed()), stream.seed());
            world.stop_at_horizon();
            for candidate in &mut candidates {
                candidate.total += candidate.tree.play(world.clone(), candidate.option, luck)[seat - 1];
            }
        }
        // The sort is stable, so of options that do equally well the rules' favourite stays first.
        candidates.sort_by(|a, b| b.total.total_cmp(&a.total));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    Ok(candidates.first().map_or(favourite, |candidate| candidate.option))
}

/// The favourite, then the other options in the order that the rules prefer them.
fn shortlist(game: &mut Game, favourite: usize, most: usize) -> Result<Vec<Candidate>, Fault> {
    let scored = (0..game.option_count()).map(|option| Ok((option, game.preference(option)?)));
    let mut options = scored.collect::<Result<Vec<_>, Fault>>()?;
    options.sort_by_key(|&(option, score)| (option != favourite, std::cmp::Reverse(score)));
    let candidate = |(option, _)| Candidate { option, tree: Tree::default(), total: 0.0 };
    Ok(options.into_iter().take(most).map(candidate).collect())
}
