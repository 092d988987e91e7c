//! Runs Rhai hooks. Rhai must own what it calls back into, so the machine is lent to it for the length of a hook.

mod host;
mod values;

use std::sync::{Arc, OnceLock, Weak};

use super::link::{Code, Function};
use super::machine::Machine;
use crate::compile::Program;
use crate::compile::hooks::readings::ReadingId;
use crate::compile::ir::Local;
use crate::compile::program::HookId;
use crate::compile::script::{Budget, Stopped};
use crate::compile::value::Val;
use crate::source::{self, Diagnostic, Span};
use host::LentGame;

/// The work that starting a hook counts as, and that each of Rhai's operations does.
const WORK_PER_HOOK: i64 = 500;
const WORK_PER_OPERATION: i64 = 10;

/// What hooks need in order to run, shared by every game of the same rules.
pub struct Runtime {
    /// The code that this is part of.
    code: Weak<Code>,
    readings: Vec<OnceLock<Function>>,
}

impl Runtime {
    pub fn new(program: &Program, code: Weak<Code>) -> Self {
        Self { code, readings: program.hooks.readings.all.iter().map(|_| OnceLock::new()).collect() }
    }
}

impl Code {
    fn reading(&self, id: ReadingId) -> &Function {
        let reading = &self.program.hooks.readings.all[id];
        self.hooks.readings[id].get_or_init(|| self.link(&reading.expr, reading.params.len() as Local, Span::default()))
    }
}

impl Machine {
    /// The value of a hook, given the variables in its scope.
    pub fn run_hook(&mut self, code: &Code, id: HookId, args: &[Val]) -> Val {
        let (hook, script) = (&code.program.hooks.all[id], &code.program.hooks.scripts[id]);
        let (Some(script), Some(shared), true) = (script, code.hooks.code.upgrade(), self.spend(WORK_PER_HOOK)) else {
            return 0;
        };
        let given = hook.params.iter().zip(args);
        let variables: Vec<_> = given.map(|((name, ty), &arg)| (name.as_str(), self.for_rhai(code, arg, ty))).collect();

        let outer = self.hook_budget.take();
        let budget = outer.as_ref().map_or_else(Budget::default, Budget::nested);
        self.hook_budget = Some(budget.clone());
        let game = Arc::new(LentGame::new(shared, hook.lexicon, self));
        let outcome = script.run(variables, game.clone(), &budget);
        let calls_made = game.give_back(self);
        if outer.is_none() {
            self.spend(budget.spent() as i64 * WORK_PER_OPERATION);
        }
        self.hook_budget = outer;

        let misfit = |problem: String| Diagnostic::error(source::Code::Fault, problem).label(hook.span, "this hook");
        let value = match (outcome, &hook.returns) {
            (Err(Stopped(diagnostic)), _) => Err(diagnostic),
            (Ok(result), None) => self.listed_calls(&result, calls_made).map_err(misfit),
            (Ok(result), Some(ty)) => {
                self.of_rhai(code, &result, ty).map_err(|problem| misfit(format!("a hook's result {problem}")))
            }
        };
        value.unwrap_or_else(|diagnostic| {
            self.raise(diagnostic);
            0
        })
    }
}
