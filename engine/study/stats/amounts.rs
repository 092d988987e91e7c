//! The change in a number, such as a game's length, between games played from the same seeds.

use super::{Interval, beta_quantile};

#[derive(Clone, Debug, Default)]
pub struct Amounts {
    /// On each side: the sum, and how many games had the number.
    sums: [(i128, u64); 2],
    /// The sum of the squares of the pairs' differences.
    squares: i128,
    unchanged: u64,
    /// The least and the greatest on either side.
    range: Option<(i64, i64)>,
}

impl Amounts {
    pub fn add(&mut self, before: Option<i64>, after: Option<i64>) {
        for (sum, value) in self.sums.iter_mut().zip([before, after]) {
            let Some(value) = value else { continue };
            *sum = (sum.0 + i128::from(value), sum.1 + 1);
            self.range = Some(self.range.map_or((value, value), |(least, most)| (least.min(value), most.max(value))));
        }
        let difference = before.zip(after).map_or(0, |(before, after)| i128::from(after) - i128::from(before));
        self.squares = self.squares.saturating_add(difference.saturating_mul(difference));
        self.unchanged += u64::from(difference == 0);
    }

    pub fn before(&self) -> Option<f64> {
        mean(self.sums[0])
    }

    pub fn after(&self) -> Option<f64> {
        mean(self.sums[1])
    }

    pub fn change(&self) -> Option<f64> {
        Some(self.after()? - self.before()?)
    }

    /// The paired t interval, widened for rare games that the run may have missed.
    ///
    /// Such a game is taken to differ by the whole range seen. The allowance is the binomial bound on how many there
    /// could be. It counts most where few pairs differ, since that is where the t interval fails.
    pub fn interval(&self, risk: f64) -> Option<Interval> {
        let (change, (least, most)) = (self.change()?, self.range?);
        let pairs = Some(self.sums[0].1 as f64).filter(|&pairs| pairs >= 2.0)?;
        let variance = (self.squares as f64 - pairs * change * change).max(0.0) / (pairs - 1.0);
        let tail = beta_quantile(risk, (pairs - 1.0) / 2.0, 0.5);
        let t_squared = (pairs - 1.0) * (1.0 - tail) / tail;
        let alike = if variance == 0.0 { 1.0 } else { (self.unchanged as f64 / pairs).max(0.25) };
        let unseen = alike * (most as f64 - least as f64).max(1.0) * (2.0 / risk).ln() / pairs / 2.0;
        let reach = unseen + (t_squared * variance / pairs + unseen * unseen).sqrt();
        Some((change - reach, change + reach))
    }
}

fn mean((sum, games): (i128, u64)) -> Option<f64> {
    (games > 0).then(|| sum as f64 / games as f64)
}
