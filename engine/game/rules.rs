//! Compiled rules, shared by any number of games and threads.

use std::sync::{Arc, OnceLock};

use super::link::Code;
use super::machine::Machine;
use crate::compile::{Analysis, Program, Tests, analyse, compile, engine_words};
use crate::package::{self, Problems, Recipe, Shelf, Tree};
use crate::source::{self, Diagnostic, Sources};

/// A ruleset with its mods, checked and compiled. Cloning it is cheap.
#[derive(Clone)]
pub struct Rules(Arc<Shared>);

struct Shared {
    code: Arc<Code>,
    veiled: OnceLock<Arc<Code>>,
    watchful: OnceLock<Arc<Code>>,
    tree: Tree,
    recipe: Recipe,
    /// The untouched state for each number of players.
    starts: Vec<OnceLock<Machine>>,
}

/// Rules that have errors. Each diagnostic can be drawn from `sources`.
#[derive(Clone, thiserror::Error)]
#[error("the rules do not load: {}", diagnostics.iter().find(|found| found.is_error()).map_or("", |it| &it.message))]
pub struct WrongRules {
    pub diagnostics: Vec<Diagnostic>,
    pub sources: Box<Sources>,
    /// The ids of the packages, in load order.
    pub order: Vec<String>,
}

impl std::fmt::Debug for WrongRules {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.diagnostics.fmt(formatter)
    }
}

impl Rules {
    /// Makes the rules of an earlier load again.
    pub(crate) fn from_recipe(recipe: Recipe) -> Result<Self, WrongRules> {
        Ok(Self::load_recipe(recipe, &())?.0)
    }

    /// Reads and compiles a recipe. Gives the ids of its packages and its warnings too.
    pub(crate) fn load_recipe(recipe: Recipe, shelf: &dyn Shelf) -> Result<(Self, Vec<String>, Problems), WrongRules> {
        let (tests, loaded) = (recipe.tests, package::load(recipe, shelf, &engine_words()));
        let Analysis { order, sources, recipe, tree, program, problems, .. } = analyse(loaded, tests, None);
        if problems.has_errors() {
            return Err(WrongRules { diagnostics: problems.all().to_vec(), sources: Box::new(sources), order });
        }
        Ok((Self::new(program, tree, sources, recipe), order, problems))
    }

    pub(crate) fn new(program: Program, tree: Tree, sources: Sources, recipe: Recipe) -> Self {
        let starts = vec![OnceLock::new(); program.seats.len() + 1];
        let code = Code::new(Arc::new(program), Arc::new(sources), None, false);
        Self(Arc::new(Shared { code, veiled: OnceLock::new(), watchful: OnceLock::new(), tree, recipe, starts }))
    }

    /// The same rules, made to say each step that they take.
    pub(crate) fn traced(self, tests: Tests) -> Self {
        let Some(mut program) = compile(self.tree(), self.sources(), tests, &mut Vec::new()) else { return self };
        program.trace();
        Self::new(program, self.tree().clone(), self.sources().clone(), self.recipe().clone())
    }

    pub(crate) fn program(&self) -> &Program {
        &self.0.code.program
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.0.tree
    }

    pub(crate) fn recipe(&self) -> &Recipe {
        &self.0.recipe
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
        self.0.veiled.get_or_init(|| Code::new(code.program.clone(), code.sources.clone(), Some(code.clone()), false))
    }

    /// The code that stops wherever a hidden card might be played.
    pub(super) fn watchful(&self) -> &Code {
        self.0.watchful.get_or_init(|| Code::new(self.0.code.program.clone(), self.0.code.sources.clone(), None, true))
    }

    pub(super) fn untouched(&self, players: usize) -> Machine {
        let players = players.min(self.0.starts.len() - 1);
        self.0.starts[players].get_or_init(|| Machine::untouched(self.code(), players)).clone()
    }

    /// What the rules' own `[check]`s find wrong with a game of this many players.
    pub(crate) fn check(&self, players: usize) -> Vec<Diagnostic> {
        // They share the work of one game, so that many slow ones cannot hold up the program.
        let mut left = super::GAME_WORK as i64 / 2;
        let problem = |check: &crate::compile::reports::Check| {
            let mut m = Some(left).filter(|&left| left >= 0).map(|_| self.untouched(players))?;
            m.fuel = m.fuel.min(left) - m.footprint();
            let before = m.work_done() as i64 - m.footprint();
            let problem = m.apply(self.code(), check.problem, &[]);
            let problem = m.plain_text(self.code(), problem);
            m.spend(100 * problem.len() as i64);
            if m.fuel < 0 {
                m.settle_fault(self.code(), check.about);
            }
            left = if m.fault.as_ref().is_some_and(super::Fault::is_over_limit) {
                -1
            } else {
                left - (m.work_done() as i64 - before)
            };
            match (problem, m.fault) {
                (_, Some(fault)) => Some(fault.explained()),
                (problem, None) if problem.is_empty() => None,
                (problem, None) => {
                    Some(Diagnostic::error(source::Code::FailedCheck, problem).label(check.about, "set here"))
                }
            }
        };
        let others = self.program().hooks.doubts.iter().cloned().chain(self.check_handed(players));
        self.program().checks.iter().filter_map(problem).chain(others).collect()
    }
}
