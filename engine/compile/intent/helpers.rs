//! A rule of the game that uses what only a file of tests declares.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Reader;
use crate::compile::uses::Use;
use crate::source::{Code, Diagnostic, Span};

impl Reader<'_> {
    /// A step or a query that only tests use is their helper too, wherever it is written.
    pub(super) fn borrowed_helpers(&self) -> Vec<Diagnostic> {
        let borrowed: Vec<_> =
            self.program.intent.borrowed.iter().filter(|(_, span)| self.table_at(*span).is_some()).collect();
        let mut uses: FxHashMap<Use, Vec<Span>> = FxHashMap::default();
        if !borrowed.is_empty() {
            self.program.each_use(self.tree, self.sources, &mut |used, span| uses.entry(used).or_default().push(span));
        }
        let in_game = borrowed.into_iter().filter(|(_, span)| self.is_in_game(*span, &uses, &mut FxHashSet::default()));
        let error = |(name, span): &(String, Span)| {
            Diagnostic::error(Code::Misplaced, format!("`{name}` exists only for tests"))
                .label(*span, "used by a rule of the game")
                .help("use the game's own steps, or declare it outside the files of tests")
        };
        in_game.map(error).collect()
    }

    fn is_in_game(&self, span: Span, uses: &FxHashMap<Use, Vec<Span>>, seen: &mut FxHashSet<Use>) -> bool {
        let program = self.program;
        let Some(&(section, id, _)) = self.places.get(&(span.file.0, span.start)) else {
            return !self.tree.scopes.at(span).is_testing();
        };
        let used = match section {
            _ if self.table_at(span).is_none() => return false,
            "step" => program.steps.get_index_of(id).map(Use::Call),
            "query" => program.queries.get_index_of(id).map(Use::Query),
            "lasting" => program.lastings.get_index_of(&format!("lasting.{id}")).map(Use::Grant),
            _ => return true,
        };
        let users = used.filter(|&used| seen.insert(used)).and_then(|used| uses.get(&used));
        users.into_iter().flatten().any(|&user| self.is_in_game(user, uses, seen))
    }
}
