//! Taking back an answer, and what cannot be unseen.

use super::{SavedError, SavedGame};
use crate::cli::seats::Seat;

pub struct Undone {
    /// Whose answer was taken back, and who now decides.
    pub seat: usize,
    /// What people saw since then that they should not know when they answer again.
    pub warning: Option<String>,
}

impl SavedGame {
    /// Goes back to before the last answer of a seat, or of any person. None if there is no such answer.
    pub fn undo(&mut self, seat: Option<usize>) -> Result<Option<Undone>, SavedError> {
        let Some(keep) = self.last_answer(seat) else { return Ok(None) };
        let earlier = self.as_of(keep)?;
        let undone = Undone { seat: self.answers()[keep].seat, warning: self.warning(&earlier) };
        let mut log = self.log;
        let line = log.undo(keep);
        self.append(log, &line, true)?;
        (self.game, self.events, self.heard) = (earlier.game, earlier.events, earlier.heard);
        Ok(Some(undone))
    }

    /// How many answers came before the last of a seat, or of any person.
    pub fn last_answer(&self, seat: Option<usize>) -> Option<usize> {
        let is_wanted = |other| seat.map_or_else(|| self.people().any(|seat| seat == other), |seat| seat == other);
        self.answers().iter().rposition(|step| is_wanted(step.seat))
    }

    /// The seats that people play, counted from 1.
    pub fn people(&self) -> impl Iterator<Item = usize> {
        (1..).zip(self.seats()).filter(|(_, who)| **who == Seat::Human).map(|(seat, _)| seat)
    }

    fn warning(&self, earlier: &Self) -> Option<String> {
        let (mut game, undone) = (earlier.game.clone(), &self.answers()[earlier.answers().len()..]);
        let unknown: Vec<_> = self.people().map(|seat| (seat, game.unknown_cards(seat))).collect();
        let cards = undone.iter().any(|step| {
            game.repeat(step).is_ok()
                && unknown.iter().any(|(seat, before)| {
                    let mut after = game.unknown_cards(*seat);
                    after.sort_unstable();
                    before.iter().any(|card| after.binary_search(card).is_err())
                })
        });
        let seen = match (undone.iter().any(|step| !step.chance.is_empty()), cards) {
            (true, true) => "dice were rolled or cards shuffled, and hidden cards were seen",
            (true, false) => "dice were rolled or cards shuffled",
            (false, true) => "hidden cards were seen",
            (false, false) => return None,
        };
        Some(format!("since that answer, {seen}; they will come out the same way again"))
    }
}
