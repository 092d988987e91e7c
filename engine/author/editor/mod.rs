//! Help for someone who is typing rules: problems with their fixes, completion, hover, definitions, references and
//! colours. All of it is read from one analysis, and works on files that have mistakes.

mod colours;
mod completion;
mod cursor;
mod hover;
mod keys;
mod names;

use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::diff::{self, Change};
use super::meaning::{Meaning, Speaker};
use crate::compile::index::Index;
use crate::compile::{Analysis, Program, Tests, analyse, engine_words};
use crate::game::{Rules, WrongRules};
use crate::package::{self, Recipe, Tree};
use crate::shelf::{self, Checked, Named, Request, Store};
use crate::source::{Diagnostic, FileId, Problem, Sources};
use crate::syntax::Parses;
pub use colours::{Coloured, WordSort};
pub use completion::Completion;
#[cfg(test)]
pub use {completion::Completions, hover::Hover};

/// A place between two characters. Lines and columns count characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Caret {
    pub line: usize,
    pub column: usize,
}

/// A set of rules as they now stand. Files go by the names that diagnostics give them.
pub struct Editor {
    compiled: Compiled,
    index: Index,
    diagnostics: Vec<Diagnostic>,
    groundwork: Arc<Groundwork>,
}

/// What one analysis leaves to the next.
#[derive(Default)]
pub struct Groundwork {
    parses: Parses,
    /// The last bundled ruleset that was read by itself, by its folder and those of its libraries.
    base: Mutex<Option<(Vec<String>, Arc<Tree>)>>,
}

enum Compiled {
    Whole(Rules),
    Partly(Box<(Program, Tree, Sources, Recipe)>),
}

impl Editor {
    pub fn open(store: Arc<dyn Store>, request: &Request, groundwork: Arc<Groundwork>) -> Self {
        let Named { recipe, shelves, notes } = match shelf::recipe(store, request) {
            Ok(named) => named,
            Err(WrongRules { diagnostics, sources, .. }) => {
                let parts = (Program::default(), Tree::default(), *sources, Recipe::default());
                return Self {
                    compiled: Compiled::Partly(Box::new(parts)),
                    index: Index::default(),
                    diagnostics,
                    groundwork,
                };
            }
        };
        let loaded = package::load(Recipe { tests: Tests::Subjects, ..recipe }, &shelves, &engine_words());
        let mut analysis = analyse(loaded, Tests::Subjects, Some(&groundwork.parses));
        analysis.problems.revise(|all| shelves.advise(all, &analysis.sources, &analysis.order));
        if analysis.problems.has_errors() {
            return Self::unchecked(analysis, groundwork);
        }
        let Analysis { order, sources, recipe, tree, program, mut problems, index } = analysis;
        let players = program.default_players;
        let rules = Rules::new(program, tree, sources, recipe);
        shelf::examine(&rules, players, &mut problems);
        let mut diagnostics = problems.all().to_vec();
        if !problems.has_errors() {
            let checked = Checked { rules: rules.clone(), order, warnings: Vec::new(), notes, shelves };
            diagnostics.extend(super::idle_warnings(&checked));
        }
        Self { compiled: Compiled::Whole(rules), index, diagnostics, groundwork }
    }

    /// The rules of an earlier load, compiled again with their index. Nothing is run.
    pub(super) fn of(recipe: Recipe, groundwork: Arc<Groundwork>) -> Self {
        let tests = recipe.tests;
        Self::unchecked(
            analyse(package::load(recipe, &(), &engine_words()), tests, Some(&groundwork.parses)),
            groundwork,
        )
    }

    fn unchecked(
        Analysis { sources, recipe, tree, program, problems, index, .. }: Analysis,
        groundwork: Arc<Groundwork>,
    ) -> Self {
        let compiled = Compiled::Partly(Box::new((program, tree, sources, recipe)));
        Self { compiled, index, diagnostics: problems.all().to_vec(), groundwork }
    }

    /// What players would notice of the last mod. Nothing if the rules do not compile.
    pub fn own_changes(&self) -> Vec<Change> {
        let Some(rules) = self.rules() else { return Vec::new() };
        let recipe = diff::base_of(rules);
        let packages = || std::iter::once(&recipe.ruleset).chain(&recipe.required);
        let key = packages().all(shelf::is_bundled).then(|| packages().map(|it| it.folder.clone()).collect());
        let mut kept = self.groundwork.base.lock().unwrap_or_else(PoisonError::into_inner);
        let base = match &*kept {
            Some((folders, base)) if Some(folders) == key.as_ref() => base.clone(),
            _ => Arc::new(diff::tree_of(recipe)),
        };
        *kept = key.map(|key| (key, base.clone()));
        diff::of_last_mod(&base, rules, &self.index)
    }

    /// Every error and warning, as `check --json` gives them.
    pub fn problems(&self) -> Vec<Problem> {
        self.diagnostics.iter().map(|diagnostic| diagnostic.located(self.sources())).collect()
    }

    /// What each ability that a file writes or patches really does, in the order of the file.
    pub fn meanings(&self, file: &str) -> Vec<Meaning> {
        let Some(file) = self.sources().named(file) else { return Vec::new() };
        let mut written = self.written_in(file);
        written.sort_by_key(|it| it.key);
        let entries = written.iter().filter(|it| names::unpatched(&it.path).0.len() == 2);
        let entries: indexmap::IndexSet<Vec<String>> = entries.map(|it| self.in_tree(&it.path, it.key)).collect();
        entries.iter().flat_map(|path| self.meanings_at(path)).collect()
    }

    /// The meanings of an entry, or of one of its abilities.
    fn meanings_at(&self, path: &[String]) -> Vec<Meaning> {
        let [section, id, keys @ ..] = path else { return Vec::new() };
        let mut all = Speaker::new(self.program(), self.tree(), &self.index).meanings(section, id);
        all.retain(|meaning| keys.is_empty() || meaning.path == path.join("."));
        all
    }

    /// The text of any file that was loaded, bundled or not.
    pub fn text(&self, file: &str) -> Option<&str> {
        self.sources().named(file).map(|file| self.sources().text(file))
    }

    fn parts(&self) -> (&Program, &Tree, &Sources, &Recipe) {
        match &self.compiled {
            Compiled::Whole(rules) => (rules.program(), rules.tree(), rules.sources(), rules.recipe()),
            Compiled::Partly(parts) => (&parts.0, &parts.1, &parts.2, &parts.3),
        }
    }

    /// None if they did not compile.
    pub fn rules(&self) -> Option<&Rules> {
        if let Compiled::Whole(rules) = &self.compiled { Some(rules) } else { None }
    }

    pub fn recipe(&self) -> &Recipe {
        self.parts().3
    }

    pub fn program(&self) -> &Program {
        self.parts().0
    }

    pub fn tree(&self) -> &Tree {
        self.parts().1
    }

    pub(super) fn sources(&self) -> &Sources {
        self.parts().2
    }

    /// The file and the byte at which a caret stands. One past the end of its line or file stands at that end.
    fn offset(&self, file: &str, Caret { line, column }: Caret) -> Option<(FileId, usize)> {
        let file = self.sources().named(file)?;
        let text = self.sources().text(file);
        let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let before = text[start..].chars().take_while(|&letter| letter != '\n').take(column.saturating_sub(1));
        Some((file, start + before.map(char::len_utf8).sum::<usize>()))
    }
}

fn is_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}
