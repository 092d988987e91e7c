//! Estimates with intervals that hold however few the games are, and however rare the event.
//!
//! Each interval misses the truth with a chance of about `risk` or less. All sums are of whole numbers, so the order of
//! the games does not matter.

mod amounts;
mod rates;

pub use amounts::Amounts;
pub use rates::{Rate, Rates};

/// Its lower end, and its upper.
pub type Interval = (f64, f64);

/// The value below which a beta distribution has this share of its weight.
fn beta_quantile(share: f64, a: f64, b: f64) -> f64 {
    let (mut low, mut high) = (0.0_f64, 1.0);
    for _ in 0..44 {
        let middle = low.midpoint(high);
        let is_below = statrs::function::beta::checked_beta_reg(a, b, middle).is_ok_and(|weight| weight < share);
        *if is_below { &mut low } else { &mut high } = middle;
    }
    low.midpoint(high)
}

pub fn excludes((low, high): Interval, value: f64) -> bool {
    value < low || high < value
}

#[cfg(test)]
mod tests;
