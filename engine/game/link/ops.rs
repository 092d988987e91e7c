//! Linked routines: the instructions that the machine steps through.

use super::aspects::Aspect;
use super::{Condition, Value};
use crate::compile::ir::Expectation;
use crate::compile::program::{AbilityId, FieldId, KindId, LastingId, MenuId, Purpose, RoutineId, SiteId, StepId};
use crate::compile::types::Type;
use crate::source::Span;

/// The words that follow a step's locals, in which its open window keeps its place.
pub mod window {
    /// The players, in the order that they act.
    pub const ORDER: u32 = 0;
    pub const TURN: u32 = 1;
    pub const PASSES: u32 = 2;
    /// The abilities that have fired, and the one that is firing.
    pub const USED: u32 = 3;
    pub const LAST: u32 = 4;
    /// The cards that have been declared and not yet played, and whether it is too late to declare more.
    pub const DECLARED: u32 = 5;
    pub const CLOSED: u32 = 6;
    pub const WORDS: u32 = 7;
}

pub struct Routine {
    pub ops: Vec<Op>,
    pub spans: Vec<Span>,
    pub purpose: Purpose,
    pub locals: u32,
    /// The words of its frame, and how many it uses with those of the values that it works out.
    pub size: u32,
    pub reach: usize,
    pub weight: i64,
    /// Where the `after` window starts, and where what runs however it ends starts.
    pub after: u32,
    pub exit: u32,
    pub coverage: Option<usize>,
    /// That of its step.
    pub aspect: Aspect,
}

pub enum Op {
    Set(u32, Value),
    SetFrameVar(Value, u32, Value),
    /// Sets a word that nothing indexes or watches.
    SetWord(Value, u32, Value),
    SetField(Value, FieldId, Value),
    Jump(u32),
    /// A jump back, and the work that it counts as.
    Repeat(u32, i64),
    JumpIf(Condition, u32),
    /// Notes that a variable of the running step has been set.
    Changed,
    /// Puts the next item of the list at `cursor` in `variable`, or jumps.
    Next {
        variable: u32,
        cursor: u32,
        done: u32,
    },
    Call {
        routine: RoutineId,
        args: Box<[Value]>,
        gate: Option<Value>,
    },
    TakeResult(u32),
    /// Opens the window that follows it, or jumps if no ability is live there.
    Open {
        live: usize,
        skip: u32,
    },
    /// The same for `whenever`, which is skipped while nothing that it reads has changed.
    Settle {
        live: usize,
        skip: u32,
    },
    Settled,
    Window {
        site: SiteId,
        replaces: bool,
    },
    /// Ends what lasts until the end of this step.
    Expire(StepId),
    UnlessVerifying(u32),
    Return(Option<u32>),
    /// Lets whoever runs a scenario go on to its next part.
    Pause,
    Ask(Box<Ask>),
    Draw {
        into: u32,
        faces: Value,
        die: bool,
    },
    Act(Box<Act>),
}

/// The instructions that are too rare or too large to be dispatched inline.
pub enum Act {
    CallField(FieldId, Box<[Value]>),
    CallListed(Value),
    Shuffled(u32, Value),
    Drawable(u32, Value),
    Say(Value, Option<(u32, Value)>),
    Fail(Value),
    Expect(Value, Box<Expectation>),
    EndGame(Value),
    Unwind { frame: Value, cancel: bool, after_ability: bool },
    Resolve,
    Perform,
    Mark(AbilityId, Box<[Value]>),

    Promise(Value, crate::compile::ir::OptionName),
    Move { args: Box<[Value]>, windows: bool },
    Shuffle(Value, FieldId),
    Reveal(Value, Option<Value>),
    Create(u32, KindId, Vec<(FieldId, Value)>),
    Delete(Value),
    Reseat(Value, Value),
    Grant(LastingId, Box<[Value]>, Option<StepId>),
    Revoke(Value),
}

pub struct Ask {
    pub name: Option<String>,
    pub player: Value,
    pub prompt: Value,
    pub decline: Option<Value>,
    pub taken: u32,
    /// The routine's variables that its `prefer` reads.
    pub weighed: Vec<u32>,
    pub form: Form,
}

pub enum Form {
    YesNo {
        prefer: Value,
    },
    /// `twins` says whether two of the items could be one option.
    From {
        list: Value,
        item: u32,
        item_type: Type,
        twins: bool,
        is_naming: bool,
        label: Option<Value>,
        prefer: Value,
    },
    Branches(Vec<Branch>),
    Menu(MenuId),
}

pub struct Branch {
    pub key: String,
    pub label: Value,
    pub condition: Value,
    pub prefer: Value,
}
