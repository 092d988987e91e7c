//! Charges a game for what is done around its rules: its bots' thought, and its record.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::machine::FUEL;
use super::machine::budget::{GAME_FUEL, Thinking};
use super::{Decision, Fault, Game};
use crate::source::{self, Diagnostic};

/// The work that one game may do.
pub const GAME_WORK: u64 = GAME_FUEL as u64;
/// A game that is still going after this many decisions is taken never to end.
pub const MAX_DECISIONS: u64 = 200_000;
/// No game that people play has this many decisions, so after them the bots get no more to think with.
const LONGEST_GAME: u64 = 20_000;
const USUAL_PLAYOUTS: usize = 1000;
/// What a record holds for each answer beside its id, and for each draw of chance.
const MOVE_BYTES: usize = 32;
const DRAW_BYTES: usize = 8;

impl Game {
    /// Lets a bot think, in this game and in any copies of it. None of that is the game's own work, so a replay,
    /// in which nobody thinks, goes the same way. The bots share a store of work, to which each decision adds
    /// `allowance`.
    pub(crate) fn think<T>(
        &mut self,
        allowance: i64,
        think: impl FnOnce(&mut Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        // Whoever asks for more playouts at launch is willing to wait for them. A mod cannot ask that.
        let is_asked_for = self.rules.recipe().sets.iter().any(|set| set.trim_start().starts_with("game.playouts"));
        let patience = if is_asked_for { self.rules.program().outlook.playouts.div_ceil(USUAL_PLAYOUTS) } else { 1 };
        let allowance = if self.decisions() < LONGEST_GAME { allowance } else { 0 };
        let m = &mut self.machine;
        let left = GAME_FUEL.min(m.budget.thought.saturating_add(allowance)) * patience as i64;
        let (thinking, fuel) = (Arc::new(Thinking { left: left.into(), fault: Default::default() }), m.fuel);
        m.budget.thinking = Some((thinking.clone(), fuel));
        m.fresh_fuel();
        let outcome = think(self);
        let m = &mut self.machine;
        m.report_thought();
        (m.budget.thinking, m.budget.thought) = (None, thinking.left.load(Relaxed) / patience as i64);
        if m.fault.is_none() {
            m.fuel = fuel;
        }
        thinking.fault.get().cloned().map_or(outcome, Err)
    }

    /// Leaves the bots' store with no more than this.
    pub(crate) fn limit_thought(&mut self, most: i64) {
        self.machine.budget.thought = self.machine.budget.thought.min(most);
    }

    /// The work that this game has done, up to [`GAME_WORK`].
    pub(crate) fn work_done(&self) -> u64 {
        self.machine.work_done()
    }

    /// The open decision, whose wording is charged to the game. A game that records words every decision.
    pub(super) fn paid_decision(&mut self) -> Result<Option<Decision>, Fault> {
        let events = std::mem::take(&mut self.machine.events);
        let mut reader = self.reader();
        self.machine.events = events;
        let decision = self.decision_in(&mut reader)?;
        if decision.is_some() {
            self.machine.refuel();
            self.machine.spend(FUEL - reader.fuel);
            self.machine.check_fuel(self.rules.code());
        }
        self.machine.outcome(decision)
    }

    /// Charges for the record of an answer, which is the last of this many.
    pub(super) fn pay_for_record(&mut self, answers: usize, id: &str, draws: usize) -> Result<(), Fault> {
        let (code, m) = (self.rules.code(), &mut self.machine);
        if m.status == super::Status::Over {
            return Ok(());
        }
        m.keep(code, MOVE_BYTES + id.len() + DRAW_BYTES * draws);
        if answers as u64 >= MAX_DECISIONS {
            let message = format!("the game was still going after {answers} decisions");
            m.raise(Diagnostic::error(source::Code::Limit, message));
        }
        m.check_fuel(code);
        m.outcome(())
    }
}
