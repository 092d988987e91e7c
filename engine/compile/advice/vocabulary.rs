//! What people call the things of a set of rules: their display names, and the synonyms that the rules declare.

use crate::compile::Compiler;
use crate::compile::intent::terms;
use crate::compile::keys::{SYNONYM_KEYS, TERM_KEYS};
use crate::compile::reading::one_or_more;
use crate::package::{Node, Tree};
use crate::source::similar::Vocabulary;

pub const SECTION: &str = "synonym";

pub fn of(tree: &Tree) -> Vocabulary {
    let mut vocabulary = synonyms(tree);
    for (id, entry) in tree.root.values().filter_map(Node::table).flatten() {
        entry.get("name").and_then(Node::text).into_iter().for_each(|name| vocabulary.add_display_name(id, name));
    }
    vocabulary
}

pub fn synonyms(tree: &Tree) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    for (id, entry) in tree.root.get(SECTION).and_then(Node::table).into_iter().flatten() {
        let words = entry.get("words").map_or(&[][..], Node::items);
        words.iter().filter_map(Node::text).for_each(|word| vocabulary.add_synonym(word, id));
    }
    vocabulary
}

impl Compiler<'_> {
    pub(in crate::compile) fn check_synonyms(&mut self) {
        if self.program.kinds.contains_key(SECTION) {
            return;
        }
        for (_, node) in self.section(SECTION) {
            self.only_keys(node, SECTION, &[SYNONYM_KEYS]);
            self.needed(node, "words", SECTION).into_iter().flat_map(one_or_more).for_each(|it| _ = self.string(it));
        }
    }

    pub(in crate::compile) fn check_terms(&mut self) {
        if self.program.kinds.contains_key(terms::SECTION) {
            return;
        }
        for (_, node) in self.section(terms::SECTION) {
            self.only_keys(node, terms::SECTION, &[TERM_KEYS]);
            ["name", "words", "kept_by"].into_iter().for_each(|key| _ = self.needed(node, key, terms::SECTION));
            TERM_KEYS.iter().filter_map(|key| node.get(key)).flat_map(one_or_more).for_each(|it| _ = self.string(it));
        }
    }

    /// Whether one name is another but for a slip of the pen, or for the form or order of its words.
    pub(super) fn is_near(&self, written: Option<&str>, name: &str) -> bool {
        const NEAR: usize = 64;
        self.vocabulary().nearest(written.unwrap_or(""), [name]).first().is_some_and(|(likeness, _)| *likeness >= NEAR)
    }
}
