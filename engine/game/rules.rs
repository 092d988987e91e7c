//! Compiled rules, shared by any number of games and threads.

use std::sync::{Arc, OnceLock};

use super::link::Code;
use super::machine::Machine;
use crate::compile::Program;
use crate::package::Tree;
use crate::source::{self, Diagnostic, Sources};

/// A ruleset with its mods, checked and compiled. Cloning it is cheap.
#[derive(Clone)]
pub struct Rules(Arc<Shared>);

struct Shared {
    code: Arc<Code>,
    veiled: OnceLock<Arc<Code>>,
    tree: Tree,
    /// The untouched state for each number of players.
    starts: Vec<OnceLock<Machine>>,
}

impl Rules {
    pub(crate) fn new(program: Program, tree: Tree, sources: Sources) -> Self {
        let starts = vec![OnceLock::new(); program.seats.len() + 1];
        let code = Code::new(Arc::new(program), Arc::new(sources), None);
        Self(Arc::new(Shared { code, veiled: OnceLock::new(), tree, starts }))
    }

    pub(crate) fn program(&self) -> &Program {
        &self.0.code.program
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.0.tree
    }

    pub(crate) fn sources(&self) -> &Sources {
        &self.0.code.sources
    }

    pub(super) fn code(&self) -> &Code {
        &self.0.code
    }

    /// The code that reads only what one player may see.
    pub(super) fn veiled(&self) -> &Code {
        let code = &self.0.code;
        self.0.veiled.get_or_init(|| Code::new(code.program.clone(), code.sources.clone(), Some(code.clone())))
    }

    pub(super) fn untouched(&self, players: usize) -> Machine {
        let players = players.min(self.0.starts.len() - 1);
        self.0.starts[players].get_or_init(|| Machine::untouched(self.code(), players)).clone()
    }

    /// What the rules' own `[check]`s find wrong with a game of this many players.
    pub(crate) fn check(&self, players: usize) -> Vec<Diagnostic> {
        let problem = |check: &crate::compile::reports::Check| {
            let mut m = self.untouched(players);
            let problem = m.apply(self.code(), check.problem, &[]);
            match (m.plain_text(self.code(), problem), m.fault) {
                (_, Some(fault)) => Some(fault.explained()),
                (problem, None) if problem.is_empty() => None,
                (problem, None) => {
                    Some(Diagnostic::error(source::Code::FailedCheck, problem).label(check.about, "set here"))
                }
            }
        };
        self.program().checks.iter().filter_map(problem).collect()
    }
}
