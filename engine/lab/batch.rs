//! Plays a long run of seeds on every thread, a batch at a time, so that memory stays flat.

use super::Halt;
use super::spread::{spread, threads};

/// Decisions for each thread in a batch: enough that waiting for a batch's last game costs little.
const WORK: u64 = 100_000;
const FEWEST_GAMES: u64 = 8;
const MOST_GAMES: u64 = 2048;

/// Plays each seed and hands the results to `keep` in the order of `seeds`. `play` also says how much work its game
/// was, which sizes the next batch. Once `halt` is set no game is started, and those that finished are still kept.
pub fn run_batches<T: Send, E>(
    mut seeds: impl Iterator<Item = u64>,
    halt: &Halt,
    play: impl Fn(u64) -> Option<(T, u64)> + Sync,
    mut keep: impl FnMut(Vec<T>) -> Result<(), E>,
) -> Result<(), E> {
    let threads = threads();
    let mut games_each = FEWEST_GAMES;
    while !halt.is_set() {
        let batch: Vec<u64> = seeds.by_ref().take(games_each as usize * threads).collect();
        if batch.is_empty() {
            break;
        }
        let results: Vec<Option<(T, u64)>> =
            spread(batch, (games_each / 32).max(1) as usize, |seed| if halt.is_set() { None } else { play(seed) });
        let work: u64 = results.iter().flatten().map(|(_, work)| work).sum();
        games_each = (WORK * results.len() as u64 / work.max(1)).clamp(FEWEST_GAMES, MOST_GAMES);
        keep(results.into_iter().flatten().map(|(result, _)| result).collect())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    fn kept(stop_at: u64) -> Vec<u64> {
        let (stop, mut kept) = (Arc::new(AtomicBool::new(false)), Vec::new());
        let play = |seed| {
            stop.fetch_or(seed == stop_at, Ordering::Relaxed);
            Some((seed, 1))
        };
        let keep = |batch| {
            kept.extend(batch);
            Ok::<(), ()>(())
        };
        run_batches(0..10_000, &Halt::on(stop.clone()), play, keep).unwrap();
        kept
    }

    #[test]
    fn results_come_in_seed_order() {
        assert_eq!(kept(u64::MAX), (0..10_000).collect::<Vec<_>>());
    }

    #[test]
    fn stopping_keeps_the_game_that_was_running() {
        let kept = kept(3);
        assert!(kept.contains(&3) && kept.len() < 10_000);
    }
}
