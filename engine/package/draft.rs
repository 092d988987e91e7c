//! The tree while layers are being applied to it.

use std::collections::BTreeMap;

use super::budget::Budget;
use super::clash::Write;
use super::layer::{LayerId, Ranks};
use super::relative::Change;
use super::{Node, PackageId, Table, Tree, Value};
use crate::source::{Code, Diagnostic, Span};

/// Keys from the root: a section, an id, then fields. The section `game` has no ids.
pub(super) type Path = Vec<String>;

pub(super) const GAME: &str = "game";

/// The longest chain of entries that are each `like` the next.
pub(super) const MAX_LIKE_CHAIN: usize = 64;

#[derive(Default)]
pub(super) struct Draft {
    pub tree: Tree,
    pub ranks: Ranks,
    /// Who took out each entry, by its section and id.
    pub removals: BTreeMap<Path, Vec<(LayerId, Span)>>,
    /// Every field that a patch set or removed.
    pub writes: BTreeMap<Path, Vec<Write>>,
    /// Relative changes, which wait until the value that they change is known.
    pub changes: BTreeMap<Path, Vec<Change>>,
    /// For each package, where an id can be added to its `after`, and what goes either side of it.
    pub places_for_after: Vec<(Span, &'static str, &'static str)>,
    pub budget: Budget,
    pub out: Vec<Diagnostic>,
    /// Places where a reported error would cause others.
    pub spoiled: Vec<Span>,
}

impl Draft {
    pub fn package(&self, layer: LayerId) -> PackageId {
        self.ranks.layers[layer].package
    }

    pub fn author(&self, layer: LayerId) -> &str {
        &self.tree.packages[self.package(layer)].id
    }

    /// The value at a path as things stand: the entry's own, or the one it would take through `like`.
    pub fn inherited(&self, path: &[String]) -> Option<&Node> {
        let (entry, field) = path.split_at_checked(entry_length(path))?;
        let section = self.tree.root.get(entry.first()?)?;
        let lineage =
            std::iter::successors(find(&self.tree.root, entry), |entry| section.get(entry.get("like")?.text()?));
        lineage.take(MAX_LIKE_CHAIN).find_map(|entry| field.iter().try_fold(entry, |node, key| node.get(key)))
    }

    /// The report for a section and id that name no entry.
    pub fn no_such_entry(&self, section: (&str, Span), id: &str, span: Span) -> Diagnostic {
        let (section, section_span) = section;
        if let Some(&(layer, place)) =
            self.removals.get([section, id].map(String::from).as_slice()).and_then(|by| by.last())
        {
            return Diagnostic::error(Code::RemovedName, format!("`{}` removes `{section}.{id}`", self.author(layer)))
                .label(span, "needed here")
                .label(place, "removed here");
        }
        let is_kind = self.tree.root.get("kind").is_some_and(|kinds| kinds.get(section).is_some());
        if !is_kind && !self.tree.root.contains_key(section) {
            let error = Diagnostic::error(Code::UnknownName, format!("`{section}` is not a kind of entry"));
            return self.suggest(error.label(section_span, ""), section, || self.tree.sections());
        }
        let article = if section.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
        let error = Diagnostic::error(Code::UnknownName, format!("`{id}` is not {article} {section}"))
            .label(span, "not defined by the ruleset or any loaded mod");
        self.suggest(error, id, || self.tree.ids(section).unwrap_or_default())
    }

    /// Looking for near names is slow, so only the first errors of a run get it.
    fn suggest<'a>(&self, error: Diagnostic, word: &str, known: impl FnOnce() -> Vec<&'a str>) -> Diagnostic {
        const MOST_SUGGESTIONS: usize = 50;
        if self.out.len() < MOST_SUGGESTIONS { error.suggest(word, known()) } else { error }
    }
}

/// How many keys of a path name its entry.
pub(super) fn entry_length(path: &[String]) -> usize {
    if path.first().is_some_and(|section| section == GAME) { 1 } else { 2 }
}

pub(super) fn find<'a>(root: &'a Table, path: &[String]) -> Option<&'a Node> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(root.get(first)?, |node, key| node.get(key))
}

/// The table at a path. Those on the way that are missing, or are plain values, become tables written at `origin`.
pub(super) fn table_at<'a>(root: &'a mut Table, path: &[String], origin: &Node) -> &'a mut Table {
    path.iter().fold(root, |table, key| {
        let fresh = || Node::new(Value::Table(Table::default()), origin.key, origin.package);
        table.entry(key.clone()).or_insert_with(fresh).make_table()
    })
}

/// The items of a map whose paths start with this one.
pub(super) fn under<'a, T>(map: &'a BTreeMap<Path, T>, path: &'a [String]) -> impl Iterator<Item = (&'a Path, &'a T)> {
    map.range(path.to_vec()..).take_while(move |(key, _)| key.starts_with(path))
}
