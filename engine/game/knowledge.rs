//! Which cards a seat knows the faces of.

use super::Game;
use crate::compile::value::Val;

impl Game {
    /// The cards that a seat, counted from 1, cannot see.
    pub(crate) fn unknown_cards(&self, seat: usize) -> Vec<Val> {
        let (code, mut m) = (self.rules.code(), self.reader());
        let viewer = self.seats().nth(seat.wrapping_sub(1)).unwrap_or(0);
        let kinds = code.program.kinds.values().filter(|kind| kind.is_card);
        let mut cards: Vec<Val> = kinds.flat_map(|kind| m.items(m.global(kind.every))).copied().collect();
        cards.retain(|&card| !m.sees(code, viewer, card));
        cards
    }
}
