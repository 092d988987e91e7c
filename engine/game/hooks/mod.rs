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
use crate::compile::script::{Meter, Stopped};
use crate::compile::value::Val;
use crate::source::{self, Diagnostic, Span};
use host::LentGame;

/// The work that starting a hook counts as.
const WORK_PER_HOOK: i64 = 1000;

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
        let (Some(script), Some(shared), true) =
            (script, code.hooks.code.upgrade(), self.spend(WORK_PER_HOOK + 20 * args.len() as i64))
        else {
            return 0;
        };
        let given = hook.params.iter().zip(args);
        let variables: Vec<_> = given.map(|((name, ty), &arg)| (name.as_str(), self.for_rhai(code, arg, ty))).collect();

        let outer = self.hook_meter.take();
        let meter = outer.as_ref().map_or_else(|| Meter::new(self.fuel.max(0) as u64), Meter::nested);
        self.hook_meter = Some(meter.clone());
        let game = Arc::new(LentGame::new(shared, hook.lexicon, self));
        let outcome = script.run(variables, game.clone(), &meter);
        let calls_made = game.give_back(self);
        if outer.is_none() {
            // The hook's own fault says more than that the fuel is gone.
            let work = i64::try_from(meter.work()).unwrap_or(i64::MAX);
            self.spend(if outcome.is_err() { work.min(self.fuel.max(0)) } else { work });
        }
        self.hook_meter = outer;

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
