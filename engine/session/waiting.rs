//! Who is asked what, and what the game waits for.

use serde::{Deserialize, Serialize};

use super::table::Table;
use super::{By, Seat};
use crate::game::{ChoiceKind, Decision, Game};
use crate::protocol::{Reply, WaitAct, Waiting};

/// What is kept of a table's waits.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Waits {}

/// What happens with no person.
pub enum Next {
    Bot,
    /// A seat's standing order gives this answer.
    Answer(usize, String),
    #[expect(dead_code)]
    Until(u64),
    Rest,
}

impl Table {
    /// What a seat is asked now.
    pub fn asked(&self, seat: usize) -> Option<Decision> {
        self.decision_of(seat).filter(|decision| self.standing_pass(decision).is_none())
    }

    /// Takes a person's answer.
    pub fn choose(&mut self, seat: usize, number: u64, id: &str, by: By, _now: u64) -> Reply<()> {
        self.awaited(seat, number)?;
        self.give(seat, id, by)
    }

    /// It is asked after every change, and when the time that it gave has come.
    pub fn next(&mut self, _now: u64) -> Next {
        let Some(seat) = self.session.game().seat() else { return Next::Rest };
        if self.session.player(seat) != Some(Seat::Human) {
            return Next::Bot;
        }
        let has_passes = self.record.seats.get(seat - 1).is_some_and(|kept| !kept.passes.is_empty());
        let pass = has_passes.then(|| self.standing_pass(&self.decision_of(seat)?)).flatten();
        pass.map_or(Next::Rest, |id| Next::Answer(seat, id))
    }

    pub fn waiting(&self, _seat: usize, _now: u64) -> Waiting {
        match self.session.game().decision().ok().flatten() {
            Some(decision) if decision.reaction => Waiting { seats: Vec::new(), text: "Waiting for reactions".into() },
            Some(Decision { seat, .. }) => {
                Waiting { seats: vec![seat], text: format!("Waiting for {}", self.name_of(seat)) }
            }
            None => Waiting::default(),
        }
    }

    /// The game that a seat's page is drawn from, and how many of its lines have been said.
    pub fn shown(&self, _seat: usize) -> (&Game, usize) {
        (self.session.game(), self.session.lines().len())
    }

    pub fn arrange(&mut self, seat: usize, WaitAct::AskAgain { class }: WaitAct, _now: u64) -> Reply<()> {
        self.amend(|record| record.seat_mut(seat).map(|kept| kept.passes.retain(|other| *other != class)))
    }

    /// Follows a rewind or a replay.
    pub fn rewound(&mut self) {}

    fn decision_of(&self, seat: usize) -> Option<Decision> {
        let is_asked = |game: &&Game| game.seat() == Some(seat) && self.session.player(seat) == Some(Seat::Human);
        Some(self.session.game()).filter(is_asked)?.decision().ok()?
    }

    fn standing_pass(&self, decision: &Decision) -> Option<String> {
        let pass = decision.options.iter().find(|option| matches!(option.kind, ChoiceKind::Pass | ChoiceKind::No))?;
        self.record.seats.get(decision.seat - 1)?.passes.contains(&decision.class).then(|| pass.id.clone())
    }
}
