//! The machine: a game's state and its stack, in a few flat buffers.
//!
//! Nothing here panics or blocks. A fault is recorded and empties the fuel, so whatever is running
//! gives zeros and ends at its next check. Reads out of range give zero.

mod abilities;
mod acts;
mod ask_ids;
mod blame;
pub mod budget;
mod chance;
pub mod decisions;
mod declaring;
mod forget;
mod heap;
mod hidden;
mod interjections;
mod lists;
pub mod live;
pub mod memory;
pub mod moments;
mod options;
mod redeal;
mod run;
#[cfg(test)]
mod scramble;
mod seating;
mod sight;
mod start;
mod things;
mod windows;
mod wording;

use rand_pcg::Pcg64Mcg;

use super::link::{Code, Function};
use super::{Event, Fault};
use crate::compile::program::{FunctionId, StepId};
use crate::compile::script::Meter;
use crate::compile::value::{self, Val};
use crate::source::{self, Diagnostic, Span};
use abilities::Mark;
pub use ask_ids::window_id;
pub use blame::LAST_EVENTS;
use budget::Budget;
pub use chance::{Draw, Tape};
use decisions::{Interruption, Opt};
use live::{Grant, Instance};

/// The work allowed between two decisions. Code counts in full whether or not a branch of it runs.
pub const FUEL: i64 = 200_000_000;
pub const MAX_FRAMES: usize = 1024;
const MAX_CALL_DEPTH: u32 = 128;
/// Zeros at the bottom of the stack, read as the variables of a step that is not running.
const NO_FRAME: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    Deciding,
    /// Waiting to be told which of this many faces came up.
    Drawing(usize),
    /// Between the parts of a scenario, or at the horizon of a bot.
    Paused,
    Over,
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub routine: u32,
    /// The next instruction; while a decision or a window is open, that instruction itself.
    pub pc: u32,
    pub base: u32,
    /// The frame of the next such step further out.
    outer: u32,
}

/// How a game is run; none of it is the game's own state.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mode {
    pub narrate: bool,
    pub verify: bool,
    /// Stop even at a decision with one option.
    pub stop_at_forced: bool,
    pub stop_at_chance: bool,
    /// Answer every decision by `prefer`.
    pub automatic: bool,
    /// Play as if the ability or effect at this index of `Program::coverage` had not been written.
    pub without: Option<usize>,
    /// Work out every query afresh, as a check on what is remembered.
    pub forgetful: bool,
    /// Pause when fewer frames than this are left.
    pub horizon: usize,
}

#[derive(Clone)]
pub struct Machine {
    /// The rows of things, and the words that belong to none.
    pub data: Vec<Val>,
    pub memory: memory::Memory,
    /// The items of lists, which never change once made.
    pub heap: Vec<Val>,
    pub stack: Vec<Val>,
    /// Items on their way into a list.
    pub scratch: Vec<Val>,
    pub frames: Vec<Frame>,
    /// The base of the innermost frame of each step, or 0.
    running: Vec<u32>,
    pub base: usize,
    call_depth: u32,
    pub fuel: i64,
    pub budget: Budget,
    collect_at: usize,
    /// What the last routine gave.
    pub result: Val,
    pub status: Status,
    pub fault: Option<Fault>,
    pub mode: Mode,

    pub marks: Vec<Mark>,
    pub grants: Vec<Grant>,
    /// Abilities of deleted things, with the depth of the step that they still hear.
    lingering: Vec<(usize, Instance)>,
    created: usize,
    /// Whether something that a `whenever` reads has changed, and whether those are now resolving.
    dirty: bool,
    settling: bool,

    pub decider: Val,
    /// The decision's own options, then any asides that have been worked out.
    pub options: Vec<Opt>,
    pub own_options: usize,
    asides_known: bool,
    interruption: Option<Interruption>,
    promised: Option<Opt>,

    pub rng: Pcg64Mcg,
    pub digest: u64,
    pub tape: Option<Box<Tape>>,
    /// In an experiment, the entries whose abilities are used at the first chance.
    pub eager: Vec<Val>,
    /// What the next dice show, last first, in a test.
    pub dice: Option<Vec<Val>>,
    /// Whose view veiled code reads.
    pub viewer: Val,
    pub sight: sight::Sight,
    /// The meter of the innermost running hook.
    pub hook_meter: Option<Meter>,
    pub events: Vec<Event>,
    /// How often each path in `Program::coverage` took effect; empty unless that is counted.
    pub coverage: Vec<u32>,
    /// While `why` is asking, each listener that applies, with its args. Needs `coverage` to be counted.
    pub witnessed: Option<Vec<(usize, Vec<Val>)>>,
}

impl Machine {
    #[inline(always)]
    pub fn local(&self, local: u32) -> Val {
        self.stack.get(self.base + local as usize).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn set_local(&mut self, local: u32, value: Val) {
        if let Some(word) = self.stack.get_mut(self.base + local as usize) {
            *word = value;
        }
    }

    #[inline(always)]
    pub fn global(&self, word: usize) -> Val {
        self.data.get(word).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn slot(&self, thing: Val, slot: u32) -> Val {
        self.global(value::row(thing) + slot as usize)
    }

    #[inline(always)]
    fn set_slot(&mut self, thing: Val, slot: u32, value: Val) {
        if let Some(word) = self.data.get_mut(value::row(thing) + slot as usize) {
            *word = value;
        }
        self.note_change(thing, slot);
    }

    #[inline(always)]
    fn set_global(&mut self, word: usize, value: Val) {
        self.set_slot(0, word as u32, value);
    }

    #[inline(always)]
    pub fn frame_of(&self, step: StepId) -> u32 {
        self.running.get(step).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn frame_variable(&self, frame: Val, local: u32) -> Val {
        self.stack.get(frame as u32 as usize + local as usize).copied().unwrap_or(0)
    }

    /// Makes room for this many words from the current base.
    #[inline(always)]
    fn reserve(&mut self, words: usize) {
        if self.stack.len() < self.base + words {
            self.grow_stack(self.base + words);
        }
    }

    #[cold]
    fn grow_stack(&mut self, words: usize) {
        if words > heap::MAX_WORDS {
            return self.over_limit("the running rules need too much memory");
        }
        self.stack.resize(words + 32, 0);
    }

    /// Counts work done, and says whether to go on.
    #[inline(always)]
    pub fn spend(&mut self, work: i64) -> bool {
        self.fuel = self.fuel.saturating_sub(work);
        self.fuel >= 0
    }

    /// Runs pure code whose args are already in the frame `at` words above this one.
    #[inline]
    pub fn call(&mut self, code: &Code, function: &Function, at: u32) -> Val {
        if !self.spend(function.weight + 4) {
            return 0;
        }
        if self.call_depth >= MAX_CALL_DEPTH {
            return self.too_deep(code, Some(function.span));
        }
        self.base += at as usize;
        self.call_depth += 1;
        self.memory.deepest = self.memory.deepest.max(self.call_depth);
        self.reserve(function.reach);
        self.memory.note(&function.reads);
        let value = function.value.get(self, code);
        self.call_depth -= 1;
        self.base -= at as usize;
        if self.fuel < 0 {
            self.suspect(code, function.span);
        }
        value
    }

    #[cold]
    fn too_deep(&mut self, code: &Code, span: Option<Span>) -> Val {
        let message = format!("queries use one another more than {MAX_CALL_DEPTH} deep");
        if let Some(circle) = self.live_circle(code) {
            self.raise(circle);
        }
        let diagnostic = Diagnostic::error(source::Code::Limit, message);
        self.raise(
            span.into_iter()
                .fold(diagnostic, |diagnostic, span| diagnostic.label(span, "this one never gets to a value")),
        );
        0
    }

    /// Runs pure code in a fresh frame. Safe at any moment, even in the middle of other code.
    pub fn evaluate(&mut self, code: &Code, function: &Function, args: &[Val]) -> Val {
        let (base, len) = (self.base, self.stack.len());
        self.stack.extend_from_slice(args);
        self.base = len;
        let value = self.call(code, function, 0);
        self.stack.truncate(len);
        self.base = base;
        if self.fuel < 0 && self.call_depth == 0 {
            self.settle_fault(code, function.span);
        }
        self.report_thought();
        value
    }

    pub fn apply(&mut self, code: &Code, function: FunctionId, args: &[Val]) -> Val {
        self.evaluate(code, code.function(function), args)
    }

    /// A number, which must fit in 32 bits.
    #[inline(always)]
    pub fn fitted(&mut self, number: Val, span: Option<Span>) -> Val {
        if i32::try_from(number).is_ok() {
            number
        } else {
            self.fail(span, "this number is too large: the most is about two billion")
        }
    }

    /// Records a fault, at the running instruction if no place is given.
    #[cold]
    pub fn fail(&mut self, span: Option<Span>, message: &str) -> Val {
        let diagnostic = Diagnostic::error(source::Code::Fault, message);
        self.raise(span.into_iter().fold(diagnostic, |diagnostic, span| diagnostic.label(span, "while running this")));
        0
    }

    #[cold]
    fn over_limit(&mut self, message: &str) {
        self.raise(Diagnostic::error(source::Code::Limit, message));
    }

    pub fn outcome<T>(&self, value: T) -> Result<T, Fault> {
        self.fault.clone().map_or(Ok(value), Err)
    }

    #[inline]
    fn note_use(&mut self, path: usize) {
        if let Some(count) = self.coverage.get_mut(path) {
            *count = count.saturating_add(1);
        }
    }
}
