//! The option that the rules `prefer`, judging only by what the deciding seat knows.

use crate::game::machine::decisions::Opt;
use crate::game::{Game, Taste};

impl Game {
    /// An index into the open decision's options. None unless it picks from a list, and the rules have a taste.
    pub(crate) fn suggestion(&self) -> Option<usize> {
        self.machine.options.first().filter(|option| self.seat().is_some() && matches!(option, Opt::Item(_)))?;
        let mut game = self.unrecorded();
        let mut taste = Taste::of(&mut game);
        let scores: Vec<_> = (0..taste.option_count()).map(|index| taste.score(index).ok()).collect::<Option<_>>()?;
        let best = scores.iter().max().filter(|_| scores.iter().any(|&score| score != 0))?;
        scores.iter().position(|score| score == best)
    }
}
