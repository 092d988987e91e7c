//! What a game may use in all: its work, its log, and its bots' thought. docs/limits.md gives the numbers.
//!
//! Nothing here reads a clock, so a game passes a limit at the same point on every machine.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::{FUEL, Machine};
use crate::game::Fault;
use crate::game::link::Code;
use crate::source::{self, Diagnostic, Span};

/// The work allowed in a whole game.
pub const GAME_FUEL: i64 = 3_000_000_000;
/// The bytes of a game's log and of its record.
const MAX_LOG: i64 = 16 << 20;
/// A traced game says every step, so its lines count for this much less.
const TRACED: i64 = 4;

#[derive(Clone, Debug)]
pub struct Budget {
    /// The game's work that is not yet in `Machine::fuel`.
    work: i64,
    /// The fuel that was left when a fault emptied it.
    unspent: i64,
    log: i64,
    /// The work that bots may still do in thinking.
    pub thought: i64,
    /// Set while a bot thinks, in the game and in every copy that it imagines, with the fuel last reported there.
    pub thinking: Option<(Arc<Thinking>, i64)>,
    /// The first code of a mod that was running when the fuel ran out.
    suspect: Option<Span>,
}

#[derive(Debug)]
pub struct Thinking {
    pub left: AtomicI64,
    /// Why the thought was cut short.
    pub fault: OnceLock<Fault>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { work: GAME_FUEL - FUEL, unspent: 0, log: MAX_LOG, thought: GAME_FUEL, thinking: None, suspect: None }
    }
}

impl Machine {
    /// Allows the work up to the next decision, or what is left of the whole game's.
    #[inline]
    pub fn refuel(&mut self) {
        if self.budget.thinking.is_some() {
            return self.fresh_fuel();
        }
        let left = self.budget.work + self.fuel.max(0);
        self.fuel = left.min(FUEL);
        self.budget.work = left - self.fuel;
    }

    /// Allows as much work as between two decisions, to something that is no part of the game.
    pub fn fresh_fuel(&mut self) {
        self.report_thought();
        (self.fuel, self.budget.suspect) = (FUEL, None);
        if let Some((thinking, reported)) = &mut self.budget.thinking {
            self.fuel = FUEL.min(thinking.left.load(Relaxed));
            *reported = self.fuel;
        }
    }

    /// Charges the bot that is thinking, if one is, for the work done in this copy of the game.
    #[inline]
    pub fn report_thought(&mut self) {
        if let Some((thinking, reported)) = &mut self.budget.thinking {
            let fuel = self.fuel.max(-1);
            let left = thinking.left.load(Relaxed) - (std::mem::replace(reported, fuel) - fuel).max(0);
            thinking.left.store(left, Relaxed);
        }
    }

    /// The work that the game has done, with that of its bots.
    pub fn work_done(&self) -> u64 {
        let left = self.budget.work + self.budget.unspent + self.fuel.max(0);
        (GAME_FUEL - left).max(GAME_FUEL - self.budget.thought).max(0) as u64
    }

    /// The work that making a copy counts as.
    pub fn footprint(&self) -> i64 {
        let words = self.data.len() + self.heap.len() + self.stack.len() + self.running.len() + self.coverage.len();
        (words + 4 * (self.marks.len() + self.grants.len() + self.options.len())) as i64 / 8
    }

    /// Counts bytes that are kept for as long as the game is, and says whether they fit.
    pub fn keep(&mut self, code: &Code, bytes: usize) -> bool {
        self.budget.log -= bytes as i64 / if code.program.traced { TRACED } else { 1 };
        if self.budget.log < 0 {
            self.raise(
                Diagnostic::error(source::Code::Limit, "the log of this game is too long")
                    .help("look for a loop that never ends"),
            );
        }
        self.budget.log >= 0
    }

    /// Keeps the first fault only. Once the fuel is gone values are zeros, so no later fault is real.
    #[cold]
    pub fn raise(&mut self, diagnostic: Diagnostic) {
        if self.fuel >= 0 {
            self.report_thought();
            self.budget.thinking.iter_mut().for_each(|(_, reported)| *reported = -1);
            self.budget.unspent = self.fuel;
            self.fault = Some(Fault::new(diagnostic));
        }
        self.fuel = i64::MIN / 2;
    }

    /// Notes code that was running when the fuel ran out.
    #[cold]
    pub(super) fn suspect(&mut self, code: &Code, span: Span) {
        self.budget.suspect = self.budget.suspect.or(code.program.mod_at(span).map(|_| span));
    }

    /// Gives the fault its place and its running steps. With none recorded, the fuel ran out.
    #[cold]
    pub fn settle_fault(&mut self, code: &Code, span: Span) {
        self.report_thought();
        let thinking = self.budget.thinking.as_ref().map(|(thinking, _)| thinking.clone());
        let thinking = thinking.filter(|thinking| thinking.left.load(Relaxed) < 0);
        let (message, help) = match (&thinking, self.budget.work) {
            (Some(_), _) => ("the bots did too much work in thinking", "look for a slow `prefer`, `evaluate` or rule"),
            (None, 0) => ("the rules did too much work in one game", "look for a slow rule that runs again and again"),
            _ => (
                "the rules did too much work without reaching a decision",
                "look for a loop that never ends, or abilities that set each other off",
            ),
        };
        let endless = || Fault::new(Diagnostic::error(source::Code::Limit, message).help(help));
        let mut fault = self.fault.take().unwrap_or_else(endless);
        fault.locate(span, self.running_steps(code));
        fault.set_work(self.work_done());
        if fault.is_over_limit() {
            let running = self.frames.iter().rev().filter_map(|frame| {
                code.routine(frame.routine as usize).spans.get(frame.pc.saturating_sub(1) as usize).copied()
            });
            fault.blame(&code.program, self.budget.suspect.into_iter().chain(running));
        }
        fault.set_circumstances(self.circumstances(code));
        thinking.into_iter().for_each(|thinking| _ = thinking.fault.set(fault.clone()));
        (self.fault, self.status) = (Some(fault), super::Status::Over);
    }
}
