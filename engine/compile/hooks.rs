//! Rhai hooks: collected while rule text is compiled, and checked once every name is known.

use super::program::{HookId, Program};
use super::types::Type;
use crate::package::{PackageId, Tree};
use crate::source::{Code, Diagnostic, Sources, Span};

#[derive(Debug, Default)]
pub struct Hooks {
    pub all: Vec<Hook>,
}

#[derive(Debug)]
pub struct Hook {
    pub code: String,
    /// The TOML string that holds the code.
    pub span: Span,
    pub package: PackageId,
    /// The variables in scope, in the order that their values are passed.
    pub params: Vec<(String, Type)>,
    /// None for an effect, which gives a list of calls: each a list of a step's index, then all its args.
    pub returns: Option<Type>,
}

impl Hooks {
    pub(super) fn add(&mut self, hook: Hook) -> HookId {
        self.all.push(hook);
        self.all.len() - 1
    }
}

/// Compiles every hook and reports what is wrong with them.
pub(super) fn check(program: &mut Program, _tree: &Tree, _sources: &Sources, out: &mut Vec<Diagnostic>) {
    for hook in &program.hooks.all {
        out.push(Diagnostic::warning(Code::Hook, "hooks cannot run yet").label(hook.span, "this hook"));
    }
}
