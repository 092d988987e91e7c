//! A hash that tells one set of rules from another.

use crate::bots::mix;
use crate::compile::{Tests, engine_words};
use crate::game::Rules;
use crate::package::{self, Edition, Recipe, Table, Tree, Value};
use crate::source::Sources;

/// Covers every value after mods and settings, and every script. Comments in TOML, file names and folders play no
/// part, so the same rules hash alike on any machine.
pub fn fingerprint(rules: &Rules) -> u64 {
    hash_of(rules.tree(), rules.sources())
}

/// What results files of release 0.1.0 hold for the same rules. That also covers the tests of what is not bundled.
pub fn fingerprint_with_tests(rules: &Rules) -> Option<u64> {
    let recipe = Recipe { tests: Tests::Subjects, edition: Edition::First, ..rules.recipe().clone() };
    let loaded = package::load(recipe, &(), &engine_words());
    Some(hash_of(&loaded.tree?, &loaded.sources))
}

fn hash_of(tree: &Tree, sources: &Sources) -> u64 {
    let mut hash = Hash(0);
    hash.table(&tree.root);
    for &script in tree.packages.iter().flat_map(|package| &package.scripts) {
        hash.text(sources.text(script));
    }
    hash.0
}

struct Hash(u64);

impl Hash {
    fn table(&mut self, table: &Table) {
        self.head(b'{', table.len() as u64);
        for (key, node) in table {
            self.text(key);
            self.value(&node.value);
        }
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Int(number) => self.head(b'0', *number as u64),
            Value::Bool(truth) => self.head(b'?', u64::from(*truth)),
            Value::Text(text) => self.text(text),
            Value::List(items) => {
                self.head(b'[', items.len() as u64);
                items.iter().for_each(|item| self.value(&item.value));
            }
            Value::Table(table) => self.table(table),
        }
    }

    fn text(&mut self, text: &str) {
        self.head(b'"', text.len() as u64);
        for chunk in text.as_bytes().chunks(8) {
            self.word(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn head(&mut self, tag: u8, number: u64) {
        self.word(tag.into());
        self.word(number);
    }

    fn word(&mut self, word: u64) {
        self.0 = mix(self.0 ^ word);
    }
}
