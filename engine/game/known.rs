//! A game as one seat knows it.

use super::{Fault, Game};
use crate::compile::types::Type;

impl Game {
    /// Takes an option of a seat's own decision.
    pub(crate) fn choose_as(&mut self, seat: usize, id: &str) -> Result<(), super::ChooseError> {
        if self.seat() == Some(seat) { self.choose(id) } else { Err(super::ChooseError::NotOffered) }
    }

    /// Whether a seat now sees something that it could not see earlier in the game.
    pub(crate) fn shows_more_than(&self, earlier: &Self, seat: usize) -> bool {
        let mut unknown = self.unknown_cards(seat);
        unknown.sort_unstable();
        earlier.unknown_cards(seat).iter().any(|card| unknown.binary_search(card).is_err())
    }

    /// How far the game has come, in the rules' words. Seat 0 is an onlooker's.
    pub(crate) fn stage(&self, seat: usize) -> Result<String, Fault> {
        let Some(stage) = self.rules.program().stage else { return Ok(String::new()) };
        let (code, mut m) = (self.rules.veiled(), self.reader());
        m.viewer = self.seats().nth(seat.wrapping_sub(1)).unwrap_or_else(|| m.onlooker(code));
        let text = m.apply(code, stage, &[m.viewer]);
        let text = m.worded(code, text, &Type::Text, m.viewer);
        m.outcome(text)
    }
}
