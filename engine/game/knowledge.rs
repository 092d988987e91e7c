//! What a seat knows, and the games that it can imagine from that.

use super::machine::decisions::Opt;
use super::machine::{FUEL, Mode};
use super::{Fault, Game};
use crate::compile::value::{self, Val, slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OptionKey(Val, u8, Val);

impl Game {
    fn player(&self, seat: usize) -> Val {
        self.seats().nth(seat.wrapping_sub(1)).unwrap_or(0)
    }

    /// The cards that a seat, counted from 1, cannot see.
    pub(crate) fn unknown_cards(&self, seat: usize) -> Vec<Val> {
        self.reader().unknown_cards(self.rules.code(), self.player(seat))
    }

    /// A game that looks the same from a seat, with the cards that it cannot see dealt anew, and other dice to come.
    pub(crate) fn imagine(&self, seat: usize, seed: u64) -> Self {
        let mut machine = self.reader();
        (machine.tape, machine.dice) = (None, None);
        (machine.events, machine.coverage) = Default::default();
        machine.reseed(seed);
        machine.redeal(self.rules.code(), self.player(seat));
        machine.check_fuel(self.rules.code());
        machine.fuel = FUEL;
        Self { rules: self.rules.clone(), machine, answered: self.answered.clone(), history: None }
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
