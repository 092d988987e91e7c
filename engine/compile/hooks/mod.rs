//! Rhai hooks: collected while rule text is compiled, and checked once every name is known.

pub mod readings;

use super::program::{HookId, Program};
use super::script::{Library, Script, Vocabulary};
use super::types::Type;
use crate::package::{PackageId, Tree};
use crate::source::{Diagnostic, Sources, Span};
use readings::{Lexicon, Readings, kind_names};

#[derive(Debug, Default)]
pub struct Hooks {
    pub all: Vec<Hook>,
    /// The code of each hook in `all`.
    pub scripts: Vec<Option<Script>>,
    pub readings: Readings,
    pub lexicons: Vec<Lexicon>,
    /// Code that cannot do what it seems to. It is refused when rules are chosen, and let be in a save.
    pub doubts: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct Hook {
    pub code: String,
    /// The TOML string that holds the code.
    pub span: Span,
    pub package: PackageId,
    /// The position in `Hooks::lexicons` of the names that it sees.
    pub lexicon: usize,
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
    let readings = Readings::of(program, &tree.scopes);
    let mut by_package = vec![Vec::new(); tree.packages.len()];
    for (id, hook) in program.hooks.all.iter().enumerate() {
        by_package.get_mut(hook.package).into_iter().for_each(|hooks| hooks.push(id));
    }
    program.hooks.scripts = program.hooks.all.iter().map(|_| None).collect();
    let (mut vocabulary, mut is_contested) = (Vocabulary::default(), true);
    for (index, (package, hooks)) in tree.packages.iter().zip(by_package).enumerate() {
        if hooks.is_empty() && package.scripts.is_empty() {
            continue;
        }
        // While no two packages have a name in common, all see the same.
        if is_contested {
            let lexicon;
            (lexicon, is_contested) = readings.lexicon(tree.scopes.within(index));
            vocabulary = readings.vocabulary(program, &lexicon);
            program.hooks.lexicons.push(lexicon);
        }
        let files: Vec<_> = package.scripts.iter().map(|&file| (file, sources.text(file))).collect();
        let library = Library::compile(&files, &vocabulary, out);
        program.hooks.doubts.extend(library.doubts.iter().cloned());
        for id in hooks {
            let hook = &program.hooks.all[id];
            let variables: Vec<_> =
                hook.params.iter().map(|(name, ty)| (name.clone(), kind_names(ty, program))).collect();
            program.hooks.scripts[id] = Script::compile(
                (&hook.code, hook.span),
                &variables,
                hook.returns.is_none(),
                &library,
                &vocabulary,
                out,
            );
            program.hooks.all[id].lexicon = program.hooks.lexicons.len() - 1;
        }
    }
    let of_scripts = program.hooks.scripts.iter().flatten().flat_map(Script::doubts);
    program.hooks.doubts.extend(of_scripts.cloned());
    program.hooks.readings = readings;
}
