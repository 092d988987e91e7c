//! Turns checked code into closures, each function or routine when it first runs.
//!
//! All mods are known by now, so a small query is inlined, and a window, a check or a modifier that
//! no ability names leaves no code at all.

/// Evaluates `$body` with `$get` bound to a getter of the value. For the commonest values the getter has a type
/// of its own, so the closure that `$body` makes reads them with no dispatch.
macro_rules! specialised {
    ($value:expr, $get:ident => $body:expr) => {
        match $value {
            Value::Local(local) => {
                let $get = move |m: &mut Machine, _: &Code| m.local(local);
                $body
            }
            Value::Field(local, slot) => {
                let $get = move |m: &mut Machine, _: &Code| m.slot(m.local(local), slot);
                $body
            }
            Value::Fields(local, first, second) => {
                let $get = move |m: &mut Machine, _: &Code| m.slot(m.slot(m.local(local), first), second);
                $body
            }
            Value::Closure(closure) => {
                let $get = move |m: &mut Machine, code: &Code| closure(m, code);
                $body
            }
            other => {
                let $get = move |m: &mut Machine, code: &Code| other.get(m, code);
                $body
            }
        }
    };
}

pub mod aspects;
mod builtins;
mod conditions;
mod loops;
pub mod ops;
mod queries;
mod routines;
mod search;
mod secrets;
mod values;
mod veil;
mod watch;

use std::sync::{Arc, OnceLock};

use super::hooks::Runtime;
use super::machine::Machine;
use crate::compile::Program;
use crate::compile::ir::{Expr, Local, Node};
use crate::compile::program::{FunctionId, RoutineId, StepId};
use crate::compile::value::Val;
use crate::source::{Sources, Span};
use aspects::{Aspect, Aspects, Reads};
pub use conditions::Condition;
use ops::Routine;
pub use queries::store;
pub use secrets::Secrets;
pub use watch::Watched;

/// A program, ready to run.
pub struct Code {
    pub program: Arc<Program>,
    pub sources: Arc<Sources>,
    /// If this code reads only what `Machine::viewer` may see, the code that reads everything.
    pub unveiled: Option<Arc<Code>>,
    pub watched: Watched,
    pub secrets: Secrets,
    /// Whether this code stops wherever a hidden card might be played.
    pub is_watchful: bool,
    /// The steps that add a menu to the decisions inside them.
    pub menu_steps: Vec<StepId>,
    pub hooks: Runtime,
    aspects: OnceLock<Arc<Aspects>>,
    functions: Vec<OnceLock<Function>>,
    gates: Vec<OnceLock<Function>>,
    routines: Vec<OnceLock<Routine>>,
}

/// Pure code, which finds its args at the start of its frame.
pub struct Function {
    pub value: Value,
    /// How many words of the stack it uses.
    pub reach: usize,
    /// The work that one call counts as.
    pub weight: i64,
    pub reads: Reads,
    /// Two locals, if it is false whenever they differ.
    pub guard: Option<(Local, Local)>,
    pub span: Span,
}

type Closure = Box<dyn Fn(&mut Machine, &Code) -> Val + Send + Sync>;

/// A way to get a value. The commonest ways need no call.
pub enum Value {
    Const(Val),
    Local(u32),
    Global(u32),
    /// A word of the row of the thing in a local.
    Field(u32, u32),
    /// A word of the row of the thing in such a word.
    Fields(u32, u32, u32),
    /// The same, one thing further on.
    FarFields(u32, u32, u32, u32),
    /// The innermost frame of a step, and a variable of that.
    Running(u32),
    StepVariable(u32, u32),
    Closure(Closure),
}

impl Value {
    #[inline(always)]
    pub fn get(&self, m: &mut Machine, code: &Code) -> Val {
        match *self {
            Value::Const(value) => value,
            Value::Local(local) => m.local(local),
            Value::Global(word) => m.global(word as usize),
            Value::Field(local, slot) => m.slot(m.local(local), slot),
            Value::Fields(local, first, second) => m.slot(m.slot(m.local(local), first), second),
            Value::FarFields(local, first, second, third) => {
                m.slot(m.slot(m.slot(m.local(local), first), second), third)
            }
            Value::Running(step) => m.frame_of(step as usize).into(),
            Value::StepVariable(step, local) => m.frame_variable(m.frame_of(step as usize).into(), local),
            Value::Closure(ref closure) => closure(m, code),
        }
    }

    fn closure(closure: impl Fn(&mut Machine, &Code) -> Val + Send + Sync + 'static) -> Self {
        Value::Closure(Box::new(closure))
    }

    /// A copy, if getting it twice is as cheap as keeping it.
    fn repeated(&self) -> Option<Self> {
        Some(match *self {
            Value::Const(value) => Value::Const(value),
            Value::Local(local) => Value::Local(local),
            Value::Global(word) => Value::Global(word),
            Value::Field(local, slot) => Value::Field(local, slot),
            _ => return None,
        })
    }
}

impl Code {
    pub fn new(
        program: Arc<Program>,
        sources: Arc<Sources>,
        unveiled: Option<Arc<Code>>,
        is_watchful: bool,
    ) -> Arc<Self> {
        fn unlinked<T>(count: usize) -> Vec<OnceLock<T>> {
            std::iter::repeat_with(OnceLock::new).take(count).collect()
        }
        Arc::new_cyclic(|this| Self {
            watched: Watched::new(&program),
            secrets: Secrets::new(&program),
            menu_steps: (0..program.steps.len()).filter(|&step| program.steps[step].menu.is_some()).collect(),
            hooks: Runtime::new(&program, this.clone()),
            aspects: OnceLock::new(),
            functions: unlinked(program.functions.len()),
            gates: unlinked(program.steps.len()),
            routines: unlinked(program.routines.len()),
            program,
            sources,
            unveiled,
            is_watchful,
        })
    }

    /// The code that reads everything.
    pub fn plain(&self) -> &Code {
        self.unveiled.as_deref().unwrap_or(self)
    }

    pub fn aspects(&self) -> &Arc<Aspects> {
        self.aspects.get_or_init(|| Arc::new(Aspects::new(&self.program)))
    }

    #[inline]
    pub fn function(&self, id: FunctionId) -> &Function {
        self.functions[id].get_or_init(|| {
            let function = &self.program.functions[id];
            self.link(&function.body, function.locals, function.span)
        })
    }

    /// Whether a step can be done, as a function of its args.
    pub fn gate(&self, step: StepId) -> &Function {
        self.gates[step].get_or_init(|| {
            let declared = &self.program.steps[step];
            let arity = declared.arity as Local;
            self.link(
                &Expr { node: Node::Can(step), args: (0..arity).map(Expr::local).collect() },
                arity,
                declared.span,
            )
        })
    }

    #[inline]
    pub fn routine(&self, id: RoutineId) -> &Routine {
        self.routines[id].get_or_init(|| routines::link(self, &self.program.routines[id]))
    }

    /// Links an expression whose frame has this many locals.
    pub fn link(&self, body: &Expr, locals: Local, span: Span) -> Function {
        let mut linker = Linker::new(self, locals);
        linker.note_reads(body);
        let value = linker.value(body);
        let guard = match conditions::as_comparison(conditions::parts_of::<true>(body)[0]) {
            Some((&Expr { node: Node::Local(a), .. }, &Expr { node: Node::Local(b), .. }, true)) => {
                Some((a.min(b), a.max(b)))
            }
            _ => None,
        };
        Function {
            value,
            reach: linker.reach as usize,
            weight: linker.weight,
            reads: Reads::of(&linker.reads),
            guard,
            span,
        }
    }
}

/// Links the code of one frame.
struct Linker<'a> {
    code: &'a Code,
    program: &'a Program,
    /// Where the locals of the function now being inlined start, and which of its params need no local.
    offset: u32,
    known: Vec<Option<Value>>,
    inlining: Vec<FunctionId>,
    /// The first word of the frame that is free here, and the most that was ever taken.
    top: u32,
    reach: u32,
    /// How many nodes have been linked, and a measure of those whose work has no bound.
    weight: i64,
    effort: u32,
    reads: Vec<Aspect>,
}

impl<'a> Linker<'a> {
    fn new(code: &'a Code, locals: Local) -> Self {
        Self {
            code,
            program: &code.program,
            offset: 0,
            known: Vec::new(),
            inlining: Vec::new(),
            top: locals,
            reach: locals,
            weight: 0,
            effort: 0,
            reads: Vec::new(),
        }
    }

    /// Keeps `words` free while `link` runs, and tells it where they start.
    fn reserving<T>(&mut self, words: u32, link: impl FnOnce(&mut Self, u32) -> T) -> T {
        let start = self.top;
        self.top += words;
        self.reach = self.reach.max(self.top);
        let linked = link(self, start);
        self.top = start;
        linked
    }

    fn values(&mut self, exprs: &[Expr]) -> Box<[Value]> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }
}
