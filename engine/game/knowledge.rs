//! What a seat knows, and the games that it can imagine from that.
//!
//! Whatever is worked out for a seat is worked out on [`Game::known_by`]. That copy does not hold the secrets, so no
//! answer can give one away, not even by silence.

use super::machine::decisions::Opt;
use super::machine::{Machine, Mode};
use super::{Fault, Game};
use crate::compile::value::{self, Val, slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OptionKey(Val, u8, Val);

impl Game {
    pub(super) fn player(&self, seat: usize) -> Val {
        self.seats().nth(seat.wrapping_sub(1)).unwrap_or(0)
    }

    /// A copy that holds only what a seat knows. Seat 0 is an onlooker's. It has the open decision, with its options
    /// in the same order, only if that is the seat's own.
    pub(crate) fn known_by(&self, seat: usize) -> Self {
        self.without_secrets(seat, self.seat() == Some(seat))
    }

    /// The same. If it is to be `played_on`, it keeps the open decision and every running step.
    pub(super) fn without_secrets(&self, seat: usize, played_on: bool) -> Self {
        let (code, mut m) = (self.rules.code(), self.reader());
        (m.tape, m.dice) = (None, None);
        (m.events, m.coverage) = Default::default();
        m.viewer = self.seats().nth(seat.wrapping_sub(1)).unwrap_or_else(|| m.onlooker(code));
        m.forget(code, m.viewer, played_on);
        m.reseed(0);
        m.check_fuel(code);
        let answered = (1..).zip(&self.answered).map(|(other, &count)| if other == seat { count } else { 0 }).collect();
        self.copy_with(m, answered)
    }

    fn copy_with(&self, mut machine: Machine, answered: Vec<u64>) -> Self {
        if machine.fault.is_none() {
            machine.fresh_fuel();
        }
        Self { rules: self.rules.clone(), machine, answered, history: None }
    }

    /// A machine that holds only what a seat knows, for veiled code to read as that seat.
    pub(super) fn reader_for(&self, seat: usize) -> Machine {
        self.known_by(seat).machine
    }

    /// A copy in which a seat can try its answers. Face-down cards have made-up faces, so that they can be drawn,
    /// but nobody can play them.
    pub(crate) fn rehearsal(&self, seat: usize) -> Self {
        self.without_secrets(seat, true).dealt(0, false)
    }

    /// A game that this could be, for all that a seat knows: with other cards, and other dice to come.
    pub(crate) fn imagine(&self, seat: usize, seed: u64) -> Self {
        self.without_secrets(seat, true).dealt(seed, true)
    }

    /// From a copy that holds what a seat knows, a game with a face on each card.
    pub(crate) fn dealt(&self, seed: u64, playable: bool) -> Self {
        let (code, mut m) = (self.rules.code(), self.reader());
        m.reseed(seed);
        m.deal(code, playable);
        m.check_fuel(code);
        self.copy_with(m, self.answered.clone())
    }

    /// The same game but for what a seat cannot see, and how many things differ.
    #[cfg(test)]
    pub(crate) fn scrambled(&self, seat: usize, seed: u64) -> (Self, usize) {
        let mut twin = self.unrecorded();
        twin.machine.reseed(seed);
        let changed = twin.machine.scramble(self.rules.code(), self.player(seat));
        (twin, changed)
    }

    /// Whether anything is hidden from a seat.
    pub(crate) fn hides_from(&self, seat: usize) -> bool {
        let (code, top) = (self.rules.code(), self.machine.frames.len().wrapping_sub(1));
        self.machine.is_sealed(code, top)
            || code.secrets.any && {
                let hidden = self.reader().hidden_from(code, self.player(seat));
                !hidden.things.is_empty() || !hidden.fields.is_empty()
            }
    }

    /// Whether a seat has been shown something that was hidden from it earlier in the game.
    pub(crate) fn shows_more_than(&self, earlier: &Self, seat: usize) -> bool {
        let (code, viewer) = (self.rules.code(), self.player(seat));
        let was_sealed = |game: &Self| game.machine.is_sealed(code, game.machine.frames.len().wrapping_sub(1));
        // A card may have been shown and hidden again since.
        self.machine.sight.reveals != earlier.machine.sight.reveals
            || was_sealed(earlier) && !was_sealed(self)
            || code.secrets.any && self.reader().shows_any(code, viewer, &earlier.reader().hidden_from(code, viewer))
    }

    /// Stays the same for as long as nothing is left to chance.
    pub(crate) fn dice_to_come(&self) -> impl PartialEq + use<> {
        self.machine.rng.clone()
    }

    /// Whether a bot may look ahead from here: the rules set no horizon, or one of its steps is running.
    pub(crate) fn has_horizon(&self) -> bool {
        self.horizon().is_some()
    }

    /// Makes the game run silently, and stop when the innermost step of the rules' horizon ends.
    pub(crate) fn stop_at_horizon(&mut self) {
        self.machine.mode = Mode { horizon: self.horizon().unwrap_or(0), ..Mode::default() };
    }

    fn horizon(&self) -> Option<usize> {
        let steps = &self.rules.program().outlook.horizon;
        if steps.is_empty() { Some(0) } else { self.machine.depth_of(self.rules.code(), steps) }
    }

    /// How many games a bot may play out for one decision.
    pub(crate) fn playouts(&self) -> usize {
        self.rules.program().outlook.playouts
    }

    /// How well each seat stands, by the rules' `evaluate`.
    pub(crate) fn standings(&self) -> Result<Vec<i64>, Fault> {
        let program = self.rules.program();
        self.for_each_seat(program.outlook.evaluate.or(program.score))
    }

    /// What the same option has in common in every game that a seat imagines.
    pub(crate) fn option_key(&self, index: usize) -> OptionKey {
        let m = &self.machine;
        let (form, which) = match m.options.get(index) {
            Some(&Opt::Item(item)) if value::is_thing(item) && m.slot(item, slot::ENTRY) != 0 => {
                (0, m.slot(item, slot::ENTRY))
            }
            Some(&Opt::Item(item)) if !value::is_list(item) => (0, item),
            Some(&Opt::Ability(instance)) => (1, instance.listener() as Val),
            Some(&Opt::Branch(branch)) => (2, branch as Val),
            Some(Opt::Decline) => (3, 0),
            _ => (4, index as Val),
        };
        OptionKey(m.decider, form, which)
    }
}
