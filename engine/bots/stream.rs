//! The random numbers of one decision.
//!
//! This is SplitMix64. A stream is made for every decision, so it must cost nothing to start, and its numbers must
//! not change when a library does.

const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct Stream(u64);

impl Stream {
    /// `number` is the seat's own count, so a bot's play does not reveal how often others were asked.
    pub fn new(seed: u64, seat: usize, number: u64) -> Self {
        Self(mix(mix(seed) ^ ((seat as u64) << 48) ^ number))
    }

    /// A number to start other streams and games from.
    pub fn seed(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GAMMA);
        mix(self.0)
    }

    /// A number from 0 up to but not including `bound`, or 0 if there is none.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.seed()) * bound as u128) >> 64) as usize
    }
}

/// Scrambles a number. No two numbers give the same result.
pub fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(GAMMA);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_reference_generator() {
        assert_eq!(mix(0), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn neighbouring_seeds_and_decisions_draw_evenly() {
        let mut counts = [0; 7];
        for seed in 0..1000 {
            for number in 1..=70 {
                counts[Stream::new(seed, 1, number).below(7)] += 1;
            }
        }
        assert!(counts.iter().all(|count| (9600..10400).contains(count)), "{counts:?}");
    }
}
