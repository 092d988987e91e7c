//! The one analysis of a set of rules, which never fails: all that can be known of them, whatever their mistakes.

use super::advice::tables;
use super::index::Index;
use super::{Program, Tests, compile_all};
use crate::package::{Loaded, Problems, Recipe, Tree};
use crate::source::Sources;
use crate::syntax::Parses;

pub struct Analysis {
    /// The ids of the packages, in load order.
    pub order: Vec<String>,
    pub sources: Sources,
    pub recipe: Recipe,
    /// Empty if the ruleset itself could not be read.
    pub tree: Tree,
    /// As much as compiled. It must not be run if there is an error.
    pub program: Program,
    /// Every error and warning, with its cures.
    pub problems: Problems,
    /// Empty unless it was asked for.
    pub index: Index,
}

/// An editor gives the `parses` that it keeps, and gets the index.
pub fn analyse(loaded: Loaded, tests: Tests, parses: Option<&Parses>) -> Analysis {
    let Loaded { tree, order, sources, mut problems, recipe } = loaded;
    let (mut program, mut index) = (Program::default(), Index::default());
    if let Some(tree) = &tree {
        let found;
        (program, found, index) = compile_all(tree, &sources, tests, parses);
        problems.extend(found);
        problems.extend(tables::stray_rules(tree, &sources));
        problems.extend(tables::hidden_headings(tree, &sources));
        problems.extend(tables::signed_numbers(tree, &sources));
    }
    let tree = tree.unwrap_or_default();
    problems.revise(|all| tables::advise(all, &tree, &program, &sources));
    Analysis { order, sources, recipe, tree, program, problems, index }
}
