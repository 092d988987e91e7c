//! How often something happens, and how that differs between two sides.

use super::{Interval, beta_quantile};

#[derive(Clone, Copy, Debug, Default)]
pub struct Rate {
    pub hits: u64,
    pub chances: u64,
    /// The games that had any chance. Chances in one game hang together, so only games count as evidence.
    pub games: u64,
}

impl Rate {
    /// Counts one game.
    pub fn add(&mut self, hits: u64, chances: u64) {
        self.hits += hits;
        self.chances += chances;
        self.games += u64::from(chances > 0);
    }

    pub fn value(&self) -> Option<f64> {
        (self.chances > 0).then(|| self.hits as f64 / self.chances as f64)
    }

    /// Clopper and Pearson's exact interval.
    pub fn interval(&self, risk: f64) -> Option<Interval> {
        let games = self.games as f64;
        let hits = self.value()? * games;
        let low = if self.hits == 0 { 0.0 } else { beta_quantile(risk / 2.0, hits, games - hits + 1.0) };
        let high = if self.hits == self.chances { 0.0 } else { beta_quantile(risk / 2.0, games - hits, hits + 1.0) };
        Some((low, 1.0 - high))
    }
}

/// One rate on each side of games that were played from the same seeds.
#[derive(Clone, Debug, Default)]
pub struct Rates {
    pub before: Rate,
    pub after: Rate,
    /// The pairs in which it happened only on the first side, and only on the second.
    lost: Rate,
    gained: Rate,
    /// Whether some pair did not have exactly one chance on each side.
    is_uneven: bool,
}

impl Rates {
    /// Counts one pair of games: the hits and the chances of each.
    pub fn add(&mut self, before: (u64, u64), after: (u64, u64)) {
        self.before.add(before.0, before.1);
        self.after.add(after.0, after.1);
        self.lost.add((before.0 > after.0).into(), 1);
        self.gained.add((before.0 < after.0).into(), 1);
        self.is_uneven |= before.1 != 1 || after.1 != 1;
    }

    pub fn change(&self) -> Option<f64> {
        Some(self.after.value()? - self.before.value()?)
    }

    /// Joins two exact intervals by Newcombe's method. Where it can, it takes those of the pairs that differ.
    pub fn interval(&self, risk: f64) -> Option<Interval> {
        let (down, up) = if self.is_uneven { (self.before, self.after) } else { (self.lost, self.gained) };
        let (less, more) = (down.value()?, up.value()?);
        let ((least_down, most_down), (least_up, most_up)) = (down.interval(risk)?, up.interval(risk)?);
        // A pair that gains cannot also lose.
        let spread = (less * (1.0 - less) * more * (1.0 - more)).sqrt();
        let opposed = if self.is_uneven || spread == 0.0 { 0.0 } else { less * more / spread };
        let reach = |a: f64, b: f64| (a * a + b * b + 2.0 * opposed * a * b).sqrt();
        let low = more - less - reach(more - least_up, most_down - less);
        let high = more - less + reach(most_up - more, less - least_down);
        Some((low.max(-1.0), high.min(1.0)))
    }
}
