//! The totals of a run of games. They are the same in whatever order the games are added.

use super::{Failure, Played};
use crate::bots::mix;

/// How many failed games are kept to be shown.
const FAILURES_KEPT: usize = 3;

#[derive(Default)]
pub struct Tally {
    /// Counts failed games too. The totals below leave them out.
    pub games: u64,
    pub errors: u64,
    pub decisions: u64,
    /// By seat. In a tie each winner counts.
    pub wins: Vec<u64>,
    pub without_winner: u64,
    /// Which of the watched paths some game used.
    pub used: Vec<bool>,
    /// The sum of a hash of each game's seed and digest.
    pub digest: u64,
    /// For each different message, the failure with the lowest seed; of those, the first few.
    pub failures: Vec<(u64, Failure)>,
    metrics: Vec<i128>,
}

impl Tally {
    pub fn new(players: usize, metrics: usize, watched: usize) -> Self {
        Self { wins: vec![0; players], metrics: vec![0; metrics], used: vec![false; watched], ..Self::default() }
    }

    /// Changes the number of metrics, before any game has finished.
    pub fn expect_metrics(&mut self, metrics: usize) {
        self.metrics = vec![0; metrics];
    }

    pub fn add(&mut self, Played { seed, result }: Played) {
        self.games += 1;
        self.digest = self.digest.wrapping_add(mix(mix(seed) ^ result.as_ref().map_or(0, |outcome| outcome.digest)));
        let outcome = match result {
            Ok(outcome) => outcome,
            Err(failure) => return self.fail(seed, failure),
        };
        self.decisions = self.decisions.saturating_add(outcome.decisions);
        self.without_winner += u64::from(outcome.winners.is_empty());
        for (seat, wins) in (1..).zip(&mut self.wins) {
            *wins += u64::from(outcome.winners.contains(&seat));
        }
        for (sum, &value) in self.metrics.iter_mut().zip(&outcome.metrics) {
            *sum += i128::from(value);
        }
        for (used, &uses) in self.used.iter_mut().zip(&outcome.uses) {
            *used |= uses > 0;
        }
    }

    pub fn finished(&self) -> u64 {
        self.games - self.errors
    }

    /// Each metric's mean, or none if no game finished.
    pub fn means(&self) -> impl Iterator<Item = Option<f64>> {
        self.metrics.iter().map(|&sum| (self.finished() > 0).then(|| sum as f64 / self.finished() as f64))
    }

    fn fail(&mut self, seed: u64, failure: Failure) {
        self.errors += 1;
        let message = failure.message();
        match self.failures.iter_mut().find(|(_, kept)| kept.message() == message) {
            Some(kept) if kept.0 < seed => {}
            Some(kept) => *kept = (seed, failure),
            None => self.failures.push((seed, failure)),
        }
        self.failures.sort_by_key(|(seed, _)| *seed);
        self.failures.truncate(FAILURES_KEPT);
    }
}
