//! Compiles each section of the tree. Names are all declared before any rule text is read.

mod abilities;
mod acts;
mod constants;
mod entries;
mod game;
mod handouts;
mod intents;
mod kinds;
mod listeners;
mod lookup;
mod options;
mod phrases;
mod scenarios;
mod signatures;
mod steps;
mod subjects;
mod views;

use super::{Compiler, Tests};
use crate::source::{Code, Diagnostic};

/// The root keys that are not kinds.
pub(super) const SECTIONS: &[&str] = &[
    "game",
    "kind",
    "zone",
    "setting",
    "step",
    "query",
    "menu",
    "ability",
    "lasting",
    "ask",
    "check",
    "test",
    "invariant",
    "metric",
    "grouping",
    "experiment",
    "handout",
    "board",
    "panel",
    "synonym",
    "text_term",
];

impl Compiler<'_> {
    pub(super) fn declare_all(&mut self, tests: Tests) {
        self.declare_seats();
        let fields = self.declare_kinds();
        self.check_sections();
        self.check_synonyms();
        self.check_terms();
        self.check_phrases();
        let entries = self.declare_entries();
        let defaults = self.declare_signatures(&fields);
        self.fill_entries(&fields, &entries);
        self.compile_kinds(&fields);
        let abilities = self.declare_abilities(&entries);

        self.declare_intents(&fields, &abilities);
        self.compile_defaults(&defaults);
        self.compile_code_fields(&fields, &entries);
        self.compile_queries();
        self.compile_steps();
        self.compile_subjects();
        self.compile_abilities(&abilities);
        self.compile_game();
        self.compile_handouts();
        self.compile_views();
        self.compile_experiments();
        self.compile_tests(tests);
        self.finish_asks();
        self.list_named();
    }

    fn check_sections(&mut self) {
        for (name, node) in &self.tree.root {
            if !SECTIONS.contains(&name.as_str()) && !self.program.kinds.contains_key(name) {
                let known = SECTIONS.iter().copied().chain(["mod", "patch", "remove", "with"]);
                let known = known.chain(self.program.kinds.keys().map(String::as_str));
                let diagnostic = Diagnostic::error(Code::UnknownKey, format!("`{name}` is not a kind or a section"));
                self.report(diagnostic.label(node.key, "the rules have nothing of this sort").suggest(name, known));
                self.doubtful.extend(node.table().into_iter().flatten().map(|(id, _)| id.as_str()));
            }
        }
    }
}
