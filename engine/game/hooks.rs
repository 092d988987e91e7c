//! Runs Rhai hooks.

use super::link::Code;
use super::machine::Machine;
use crate::compile::program::HookId;
use crate::compile::value::Val;

/// What hooks need in order to run, shared by every game of the same rules.
#[derive(Default)]
pub struct Runtime {}

impl Machine {
    /// The value of a hook, given the variables in its scope.
    pub fn run_hook(&mut self, code: &Code, hook: HookId, _args: &[Val]) -> Val {
        self.fail(Some(code.program.hooks.all[hook].span), "hooks cannot run yet")
    }
}
