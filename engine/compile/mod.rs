//! Checks names and types, and turns the tree of rules into a [`Program`].
//!
//! Every error is found in one run: what has an error gets the type `Unknown`, which fits anywhere,
//! so nothing follows on from it. Knows nothing of how a game runs.

pub mod ability;
mod declare;
pub mod hooks;
pub mod idle;
pub mod ir;
pub mod keys;
mod names;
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
use crate::source::{Diagnostic, Severity, Sources};
pub use names::engine_words;
pub use program::Program;
use text::Body;
pub use text::builtins::FUNCTIONS;

/// Gives the program unless there is an error. Errors and warnings are added to `out`, in file order.
pub fn compile(tree: &Tree, sources: &Sources, tests: Tests, out: &mut Vec<Diagnostic>) -> Option<Program> {
    let mut compiler = Compiler {
        tree,
        program: Program::default(),
        found: Vec::new(),
        body: Body::default(),
        interned: FxHashMap::default(),
        doubtful: FxHashSet::default(),
        in_query: None,
    };
    compiler.declare_all(tests);
    compiler.advise_patches();
    let Compiler { mut program, mut found, .. } = compiler;
    hooks::check(&mut program, tree, sources, &mut found);

    // Text that is compiled more than once, as through `like`, is reported once.
    let mut seen = FxHashSet::default();
    found.retain(|diagnostic| seen.insert((diagnostic.code, diagnostic.labels.first().map(|label| label.span))));
    found.sort_by_key(|diagnostic| diagnostic.labels.first().map(|label| label.span));
    let sound = found.iter().all(|diagnostic| diagnostic.severity == Severity::Warning);
    out.append(&mut found);
    sound.then_some(program)
}

struct Compiler<'a> {
    tree: &'a Tree,
    program: Program,
    found: Vec<Diagnostic>,
    /// The function or routine now being compiled.
    body: Body,
    interned: FxHashMap<String, value::Val>,
    /// Names whose declaration has an error, so that their uses need none.
    doubtful: FxHashSet<&'a str>,
    /// The query whose value is being compiled.
    in_query: Option<program::QueryId>,
}
