//! Rhai hooks: collected while rule text is compiled, and checked once every name is known.

pub mod readings;

use super::program::{HookId, Program};
use super::script::{Library, Script};
use super::types::Type;
use crate::package::{PackageId, Tree};
use crate::source::{Diagnostic, Sources, Span};
use readings::{Readings, kind_names};

#[derive(Debug, Default)]
pub struct Hooks {
    pub all: Vec<Hook>,
    /// The code of each hook in `all`.
    pub scripts: Vec<Option<Script>>,
    pub readings: Readings,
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

/// Compiles every hook and .rhai file, and reports what is wrong with them.
pub(super) fn check(program: &mut Program, tree: &Tree, sources: &Sources, out: &mut Vec<Diagnostic>) {
    if program.hooks.all.is_empty() && tree.packages.iter().all(|package| package.scripts.is_empty()) {
        return;
    }
    let readings = Readings::of(program);
    let vocabulary = readings.vocabulary(program);
    let mut libraries = Vec::new();
    for package in &tree.packages {
        let files: Vec<_> = package.scripts.iter().map(|&file| (file, sources.text(file))).collect();
        libraries.push(Library::compile(&files, &vocabulary, out));
    }
    let compile = |hook: &Hook| {
        let variables: Vec<_> = hook.params.iter().map(|(name, ty)| (name.clone(), kind_names(ty, program))).collect();
        let library = libraries.get(hook.package)?;
        Script::compile((&hook.code, hook.span), &variables, hook.returns.is_none(), library, &vocabulary, out)
    };
    program.hooks.scripts = program.hooks.all.iter().map(compile).collect();
    program.hooks.readings = readings;
}
