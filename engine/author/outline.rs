//! The tree of steps inside a step.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::compile::ir::Action;
use crate::compile::program::StepId;
use crate::game::Rules;
use crate::package::Node;

#[derive(Serialize)]
pub struct Outline<'a> {
    pub step: &'a str,
    /// The `while`, `for` and `if` that its parent's `steps` gives it.
    pub when: String,
    pub doc: &'a str,
    pub steps: Vec<Outline<'a>>,
    /// Its item in its parent's `steps`.
    #[serde(skip)]
    pub item: Option<&'a Node>,
}

/// Goes `depth` levels down. A step's own steps are given only where it first appears.
pub fn outline(rules: &Rules, step: StepId, depth: usize) -> Outline<'_> {
    grow(rules, step, None, depth, &mut FxHashSet::default())
}

fn grow<'a>(
    rules: &'a Rules,
    id: StepId,
    item: Option<&'a Node>,
    depth: usize,
    met: &mut FxHashSet<StepId>,
) -> Outline<'a> {
    let (program, name) = (rules.program(), rules.program().step_name(id));
    let written = |key| rules.tree().root.get("step")?.get(name)?.get(key);
    let mut steps = Vec::new();
    if depth > 0 && met.insert(id) {
        let statements = program.routines[program.steps[id].routine].statements().into_iter();
        let called = statements.filter_map(|it| if let Action::Call(step, _) = it.action { Some(step) } else { None });
        let listed = written("steps").map(Node::items).unwrap_or_default();
        // A list of steps is drawn as it is written, repeats and all.
        let inner: Vec<StepId> =
            if listed.is_empty() { called.collect::<IndexSet<_>>().into_iter().collect() } else { called.collect() };
        let numbered = inner.into_iter().enumerate();
        steps.extend(numbered.map(|(at, step)| grow(rules, step, listed.get(at), depth - 1, met)));
    }
    let clause = |key| Some(format!("{key} {}", item?.get(key)?.text()?.trim()));
    let when = ["while", "for", "if"].into_iter().filter_map(clause).collect::<Vec<_>>().join(", ");
    Outline {
        step: name,
        when,
        doc: written("doc").or(written("text")).and_then(Node::text).unwrap_or(""),
        steps,
        item,
    }
}
