//! The change in one measure between games played from the same seeds.
//!
//! Every measure is a ratio of sums, such as decisions over games, or a group's wins over the seats it filled. The
//! variance of the difference between two ratios comes from the delta method. When each game counts once, the
//! interval is exactly that of a paired t-test.

use distrs::StudentsT;

/// What one game adds to a measure: an amount, out of how many chances.
pub type Share = (i64, i64);

/// Sums over seeds of the four numbers of a pair of shares, and of their products. They are exact, so that the order
/// of the games does not matter.
#[derive(Clone, Debug, Default)]
pub struct Paired {
    sums: [i128; 4],
    products: [[i128; 4]; 4],
    /// How many games on each side had a chance at all.
    games: [u64; 2],
}

impl Paired {
    pub fn add(&mut self, before: Share, after: Share) {
        let values = [before.0, before.1, after.0, after.1].map(i128::from);
        for ((sum, products), a) in self.sums.iter_mut().zip(&mut self.products).zip(values) {
            *sum += a;
            for (product, b) in products.iter_mut().zip(values) {
                *product = product.saturating_add(a * b);
            }
        }
        self.games[0] += u64::from(before.1 > 0);
        self.games[1] += u64::from(after.1 > 0);
    }

    pub fn before(&self) -> Option<f64> {
        ratio(self.sums[0], self.sums[1])
    }

    pub fn after(&self) -> Option<f64> {
        ratio(self.sums[2], self.sums[3])
    }

    pub fn change(&self) -> Option<f64> {
        Some(self.after()? - self.before()?)
    }

    /// A range that misses the true change with probability `risk`, or none if the games are too few to give one.
    pub fn interval(&self, risk: f64) -> Option<(f64, f64)> {
        let (before, after, change) = (self.before()?, self.after()?, self.change()?);
        let games = self.games[0].min(self.games[1]) as f64;
        if games < 2.0 {
            return None;
        }
        let (chances_before, chances_after) = (self.sums[1] as f64, self.sums[3] as f64);
        let slopes = [-1.0 / chances_before, before / chances_before, 1.0 / chances_after, -after / chances_after];
        let (mut variance, mut scale) = (0.0, 0.0);
        for (products, a) in self.products.iter().zip(slopes) {
            for (&product, b) in products.iter().zip(slopes) {
                let term = a * b * product as f64;
                variance += term;
                scale += term.abs();
            }
        }
        if variance <= scale * 1e-14 {
            // Every pair changed by the same amount. That is believed once a sign test rules out luck.
            return (change == 0.0 || 0.5_f64.powf(games - 1.0) <= risk).then_some((change, change));
        }
        let reach = StudentsT::ppf(1.0 - risk / 2.0, games - 1.0) * (variance * games / (games - 1.0)).sqrt();
        Some((change - reach, change + reach))
    }
}

fn ratio(amount: i128, chances: i128) -> Option<f64> {
    (chances > 0).then(|| amount as f64 / chances as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::mix;

    fn paired(pairs: impl IntoIterator<Item = (i64, i64)>) -> Paired {
        let mut paired = Paired::default();
        pairs.into_iter().for_each(|(before, after)| paired.add((before, 1), (after, 1)));
        paired
    }

    /// Student's sleep data, in tenths of an hour, whose paired interval is 0.7001 to 2.4599 hours.
    #[test]
    fn agrees_with_the_paired_t_test() {
        let before = [7, -16, -2, -12, -1, 34, 37, 8, 0, 20];
        let after = [19, 8, 11, 1, -1, 44, 55, 16, 46, 34];
        let (low, high) = paired(before.into_iter().zip(after)).interval(0.05).unwrap();
        assert!((low - 7.001).abs() < 0.001 && (high - 24.599).abs() < 0.001, "{low} to {high}");
    }

    #[test]
    fn a_few_equal_changes_prove_nothing() {
        assert_eq!(paired([(0, 1); 3]).interval(0.05), None);
        assert_eq!(paired([(0, 1); 30]).interval(0.05), Some((1.0, 1.0)));
        assert_eq!(paired((0..30).map(|n| (n, n))).interval(0.05), Some((0.0, 0.0)));
    }

    #[test]
    fn false_alarms_on_a_group_are_as_rare_as_promised() {
        let mut state = 0;
        let mut share = || {
            state = mix(state);
            let seated = state % 3 == 0;
            (i64::from(seated && (state >> 32) % 6 == 0), i64::from(seated))
        };
        let mut alarms = 0;
        for _ in 0..1000 {
            let mut paired = Paired::default();
            (0..300).for_each(|_| paired.add(share(), share()));
            alarms += paired.interval(0.05).map_or(0, |(low, high)| i32::from(low > 0.0 || high < 0.0));
        }
        assert!((25..=70).contains(&alarms), "{alarms}");
    }
}
