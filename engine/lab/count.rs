//! Counts the move sequences of a game, to check its rules against known figures.

use super::Halt;
use super::spread::spread;
use crate::game::{Fault, Game, Rules, Setup};

/// The first moves are made on one thread, until there are this many games to share out.
const SHARES: usize = 256;

/// The number of sequences of each length from 1 to `depth`. A forced move counts, and so does each face of a die.
pub fn count(rules: &Rules, players: usize, depth: usize) -> Result<Vec<u64>, Fault> {
    let mut games = vec![Game::new(rules, Setup { players, enumerate_chance: true, ..Setup::default() })?];
    let mut counts = Vec::new();
    while games.len() < SHARES && counts.len() + 1 < depth {
        if games.iter_mut().map(moves).sum::<usize>() > 8 * SHARES {
            break;
        }
        let mut next = Vec::new();
        for mut game in games {
            for index in 0..moves(&mut game) {
                next.push(after(&game, index)?);
            }
        }
        counts.push(next.len() as u64);
        games = next;
    }

    let mut totals = vec![0; depth - counts.len()];
    let halt = Halt::default();
    let share = |game| {
        let mut counts = vec![0; totals.len()];
        walk(game, &mut counts, &halt).inspect_err(|fault| halt.note(fault.work(), true)).map(|()| counts)
    };
    let shares: Vec<Result<Vec<u64>, Fault>> = spread(games, 1, share);
    for share in shares {
        totals.iter_mut().zip(share?).for_each(|(total, count)| *total += count);
    }
    counts.extend(totals);
    Ok(counts)
}

/// Adds the sequences that go on from `game`. The last moves are counted without being made.
fn walk(mut game: Game, counts: &mut [u64], halt: &Halt) -> Result<(), Fault> {
    let Some((here, deeper)) = counts.split_first_mut() else { return Ok(()) };
    let moves = moves(&mut game);
    *here += moves as u64;
    if !deeper.is_empty() && !halt.is_set() {
        for index in 0..moves {
            walk(after(&game, index)?, deeper, halt)?;
        }
    }
    Ok(())
}

fn moves(game: &mut Game) -> usize {
    match game.chance() {
        _ if game.is_over() => 0,
        Some(faces) => faces,
        None => game.option_count() + game.aside_count(),
    }
}

fn after(game: &Game, index: usize) -> Result<Game, Fault> {
    let mut next = game.clone();
    next.answer(index)?;
    Ok(next)
}
