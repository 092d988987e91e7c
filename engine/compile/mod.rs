//! Checks names and types, and turns the tree of rules into a [`Program`].
//!
//! Every error is found in one run: what has an error gets the type `Unknown`, which fits anywhere,
//! so nothing follows on from it. Knows nothing of how a game runs.

pub mod ability;
mod advice;
mod ahead;
mod analysis;
mod declare;
pub mod hooks;
pub mod idle;
pub mod index;
pub mod intent;
pub mod ir;
pub mod keys;
mod names;
mod offers;
pub mod program;
mod reading;
pub mod reports;
pub mod script;
mod text;
mod trace;
pub mod types;
pub mod uses;
pub mod value;
mod walk;

use rustc_hash::{FxHashMap, FxHashSet};

pub use crate::package::Tests;
use crate::package::Tree;
use crate::source::{Diagnostic, Sources};
use crate::syntax::Parses;
use ahead::Ahead;
pub use analysis::{Analysis, analyse};
pub use names::engine_words;
pub use program::Program;
use text::Body;
pub use text::builtins::{BuiltIn, FUNCTIONS};

/// Gives the program unless there is an error. Errors and warnings are added to `out`, in file order.
pub fn compile(tree: &Tree, sources: &Sources, tests: Tests, out: &mut Vec<Diagnostic>) -> Option<Program> {
    let (program, mut found, _) = compile_all(tree, sources, tests, None);
    let is_sound = !found.iter().any(Diagnostic::is_error);
    out.append(&mut found);
    is_sound.then_some(program)
}

/// What each name stands for, in rules that have compiled before.
pub fn index_of(tree: &Tree, sources: &Sources) -> index::Index {
    compile_all(tree, sources, Tests::None, Some(&Parses::default())).2
}

fn compile_all(
    tree: &Tree,
    sources: &Sources,
    tests: Tests,
    parses: Option<&Parses>,
) -> (Program, Vec<Diagnostic>, index::Index) {
    let compile = |ahead: &Ahead| {
        let mut compiler = Compiler {
            tree,
            program: Program::default(),
            found: Vec::new(),
            advice: advice::Advice::default(),
            index: parses.map(|_| index::Index::default()),
            parses,
            ahead,
            body: Body::default(),
            interned: FxHashMap::default(),
            doubtful: FxHashSet::default(),
            in_query: None,
        };
        compiler.declare_all(tests);
        compiler.advise_patches();
        (compiler.program, compiler.found, compiler.index)
    };
    let (mut program, mut found, index) =
        if parses.is_some() { compile(&Ahead::default()) } else { Ahead::of(tree, compile) };
    let mods = tree.packages.iter().filter(|package| package.role == crate::package::Role::Mod);
    program.mods = mods.map(|package| (package.id.clone(), [&package.texts[..], &package.scripts].concat())).collect();
    hooks::check(&mut program, tree, sources, &mut found);

    // Text that is compiled more than once, as through `like`, is reported once.
    let mut seen = FxHashSet::default();
    found.retain(|diagnostic| seen.insert((diagnostic.code, diagnostic.labels.first().map(|label| label.span))));
    found.sort_by_key(|diagnostic| diagnostic.labels.first().map(|label| label.span));
    let mut index = index.unwrap_or_default();
    index.mentions.sort_by_key(|mention| mention.span);
    index.mentions.dedup_by_key(|mention| mention.span);
    (program, found, index)
}

struct Compiler<'a> {
    tree: &'a Tree,
    program: Program,
    found: Vec<Diagnostic>,
    advice: advice::Advice,
    /// These two are for an editor.
    index: Option<index::Index>,
    parses: Option<&'a Parses>,
    ahead: &'a Ahead<'a>,
    /// The function or routine now being compiled.
    body: Body,
    interned: FxHashMap<String, value::Val>,
    /// Names whose declaration has an error, so that their uses need none.
    doubtful: FxHashSet<&'a str>,
    /// The query whose value is being compiled.
    in_query: Option<program::QueryId>,
}
