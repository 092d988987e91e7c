//! The intervals against published figures, and against seeded runs whose truth is known.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Amounts, Interval, Rate, Rates, excludes};

const RUNS: u64 = 300;
const SIZES: [u64; 5] = [3, 10, 50, 200, 1000];

/// Fails if more than about 5 runs in 100 miss, at any size. 23 of 300 is two standard errors above that.
#[track_caller]
fn covers(truth: f64, run: impl Fn(&mut Pcg64Mcg, u64) -> Option<Interval>) {
    for games in SIZES {
        let mut rng = Pcg64Mcg::seed_from_u64(games);
        let misses = (0..RUNS).filter(|_| run(&mut rng, games).is_some_and(|found| excludes(found, truth))).count();
        assert!(misses <= 23, "{misses} of {RUNS} runs of {games} games miss {truth}");
    }
}

#[test]
fn a_rate_agrees_with_the_tables() {
    for (hits, games, low, high) in
        [(0, 10, 0.0, 0.3085), (5, 20, 0.0866, 0.4910), (500_000, 1_000_000, 0.4990, 0.5010)]
    {
        let found = Rate { hits, chances: games, games }.interval(0.05).unwrap();
        assert!((found.0 - low).abs() < 1e-4 && (found.1 - high).abs() < 1e-4, "{found:?}");
    }
}

/// Student's sleep data, in tenths of an hour, whose paired t interval is 7.0 to 24.6.
#[test]
fn an_amount_is_a_little_wider_than_the_t_interval() {
    let mut amounts = Amounts::default();
    let pairs = [7, -16, -2, -12, -1, 34, 37, 8, 0, 20].into_iter().zip([19, 8, 11, 1, -1, 44, 55, 16, 46, 34]);
    pairs.for_each(|(before, after)| amounts.add(Some(before), Some(after)));
    let (low, high) = amounts.interval(0.05).unwrap();
    assert!((2.0..7.0).contains(&low) && (24.6..29.6).contains(&high), "{low} to {high}");
}

#[test]
fn paired_rates_hold_for_rare_and_common_changes() {
    for (gained, lost) in [(0.02, 0.0), (0.002, 0.0), (0.25, 0.25), (0.6, 0.3), (0.97, 0.01)] {
        covers(gained - lost, |rng, games| {
            let mut rates = Rates::default();
            for draw in (0..games).map(|_| rng.random::<f64>()) {
                rates.add(((draw > 1.0 - lost).into(), 1), ((draw < gained).into(), 1));
            }
            rates.interval(0.05).inspect(|&(low, high)| assert!(-1.0 <= low && low < high && high <= 1.0))
        });
    }
}

#[test]
fn the_rates_of_a_group_that_is_seldom_seated_hold() {
    covers(0.1, |rng, games| {
        let mut rates = Rates::default();
        for _ in 0..games {
            let [before, after] = [0.1, 0.2].map(|rate| {
                let seated = rng.random_bool(0.3);
                ((seated && rng.random_bool(rate)).into(), seated.into())
            });
            rates.add(before, after);
        }
        rates.interval(0.05).inspect(|&(low, high)| assert!(-1.0 <= low && high <= 1.0))
    });
}

#[test]
fn amounts_hold_when_few_games_change_and_when_all_do() {
    for (share, redrawn) in [(0.02, false), (0.2, false), (0.02, true)] {
        covers(-40.0 * share, |rng, games| {
            let mut amounts = Amounts::default();
            for _ in 0..games {
                let [before, other] = [(); 2].map(|()| rng.random_range(50..110));
                let after = if redrawn { other } else { before } - 40 * i64::from(rng.random_bool(share));
                amounts.add(Some(before), Some(after));
            }
            amounts.interval(0.05)
        });
    }
}
