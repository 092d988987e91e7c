//! Tests, and what files of tests hold, exist only when tests are wanted.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::layer::Layer;
use super::read::Written;
use super::{File, FileKind, Node, Table, Value, bare};
use crate::source::{Diagnostic, FileId, Sources};

/// Whose scenario tests are loaded and compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tests {
    /// Nobody's, for a real game.
    #[default]
    None,
    /// Those of the packages that the command is about, unless they are bundled.
    Subjects,
    /// The same, bundled or not.
    Run,
    /// Everyone's. Another package's test that no longer compiles is kept, as broken.
    All,
}

/// The sections that do nothing until a test or an experiment calls on them.
const HELPERS: &[&str] = &["step", "query", "lasting", "menu"];

impl Tests {
    /// Whether a file can be left unread: a bundled one that holds nothing but tests.
    pub(super) fn skips(self, file: &File) -> bool {
        let is_about_tests =
            |keys: Vec<&[u8]>| matches!(keys[..], [b"test", ..] | [b"with", _, b"test" | b"remove", ..]);
        matches!(self, Tests::None | Tests::Subjects)
            && matches!(file.bytes, Cow::Borrowed(_))
            && file.holds_tests()
            && FileKind::of(&file.path) == FileKind::Toml
            && headers(file).all(is_about_tests)
    }
}

/// The keys of each header in a bundled file.
fn headers(file: &File) -> impl Iterator<Item = Vec<&[u8]>> {
    let lines = file.bytes.split(|&byte| byte == b'\n').filter_map(|line| line.trim_ascii_end().strip_prefix(b"["));
    lines.map(|header| header.split(|byte| b".]".contains(byte)).collect())
}

/// Reads the skipped files that hold a test which some package patches, removes or is like.
pub(super) fn read_named(packages: &mut [Written], sources: &mut Sources, out: &mut Vec<Diagnostic>) {
    let loaded: FxHashSet<String> = packages.iter().map(|package| package.manifest.id.clone()).collect();
    loop {
        let mut named = Vec::new();
        packages.iter().for_each(|package| named_tests(&package.body, &loaded, &mut named));
        let named: FxHashSet<String> = named.into_iter().map(|id| bare(id).to_owned()).collect();
        let holds_one = |file: &mut File| {
            !named.is_empty()
                && headers(file).flatten().any(|key| str::from_utf8(key).is_ok_and(|id| named.contains(id)))
        };
        let mut any_read = false;
        for package in packages.iter_mut() {
            for file in package.skipped.extract_if(.., holds_one).collect::<Vec<_>>() {
                package.add_tests(&file, sources, out);
                any_read = true;
            }
        }
        if !any_read {
            return;
        }
    }
}

fn named_tests<'a>(body: &'a Table, loaded: &FxHashSet<String>, named: &mut Vec<&'a str>) {
    let members = |node: Option<&'a Node>| node.and_then(Node::table).into_iter().flatten();
    let tests = |key| body.get(key).and_then(|node| node.get("test"));
    named.extend(members(tests("patch")).map(|(id, _)| id.as_str()));
    named.extend(tests("remove").into_iter().flat_map(Node::items).filter_map(|item| item.text()?.split('.').next()));
    named.extend(members(body.get("test")).filter_map(|(_, test)| test.get("like")?.text()));
    let conditional = members(body.get("with")).filter(|(id, _)| loaded.contains(*id));
    conditional.filter_map(|(_, node)| node.table()).for_each(|body| named_tests(body, loaded, named));
}

/// Takes out every test, and every change to one.
pub(super) fn drop_tests(body: &mut Table) {
    body.shift_remove("test");
    for (key, node) in body {
        match (key.as_str(), &mut node.value) {
            ("patch" | "remove", Value::Table(sections)) => drop(sections.shift_remove("test")),
            ("with", Value::Table(others)) => {
                for other in others.values_mut() {
                    if let Value::Table(body) = &mut other.value {
                        drop_tests(body);
                    }
                }
            }
            _ => {}
        }
    }
}

/// Takes out what files of tests would add to a game. Their helpers stay for experiments, unless they need some of it.
pub(super) fn drop_fixtures(layers: &mut [Layer], test_files: &FxHashSet<FileId>) {
    let is_helpers = |section: &str| HELPERS.contains(&section);
    let mut gone = FxHashSet::default();
    for layer in layers.iter_mut() {
        gone.extend(fixture_names(layer, test_files));
        let added = layer.entries.iter_mut().filter(|(section, _)| !is_helpers(section));
        added.chain(&mut layer.patches).chain(&mut layer.removals).for_each(|(_, node)| _ = prune(node, test_files));
        for table in [&mut layer.entries, &mut layer.patches, &mut layer.removals] {
            table.retain(|_, node| !is_fixture(node, test_files));
        }
    }
    let mut known = 0;
    while std::mem::replace(&mut known, gone.len()) < gone.len() {
        for (_, section) in layers.iter_mut().flat_map(|layer| &mut layer.entries).filter(|(id, _)| is_helpers(id)) {
            let Value::Table(helpers) = &mut section.value else { continue };
            helpers.retain(|id, helper| {
                let is_lost = test_files.contains(&helper.key.file) && names_any(helper, &gone);
                gone.extend(is_lost.then(|| bare(id).to_owned()));
                !is_lost
            });
        }
    }
}

/// The entries and the fields that a layer's files of tests declare.
fn fixture_names(layer: &Layer, test_files: &FxHashSet<FileId>) -> Vec<String> {
    fn members(node: &Node) -> impl Iterator<Item = (&String, &Node)> {
        node.table().into_iter().flatten()
    }
    let sections = layer.entries.iter().filter(|(section, _)| !HELPERS.contains(&section.as_str()));
    let kinds = [&layer.entries, &layer.patches].into_iter().filter_map(|table| table.get("kind")).flat_map(members);
    let fields = kinds.flat_map(|(_, kind)| ["field", "state"].into_iter().filter_map(|group| kind.get(group)));
    let declared = sections.map(|(_, section)| section).chain(fields).flat_map(members);
    let declared = declared.filter(|(_, node)| test_files.contains(&node.key.file));
    let names = declared.flat_map(|(id, node)| [Some(id.as_str()), node.get("inverse").and_then(Node::text)]);
    names.flatten().map(|name| bare(name).to_owned()).collect()
}

fn names_any(helper: &Node, names: &FxHashSet<String>) -> bool {
    let rules = helper.table().into_iter().flatten().filter(|(key, _)| *key != "doc");
    let mut texts = rules.flat_map(|(_, node)| node.descendants()).filter_map(Node::text);
    texts.any(|text| text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|it| names.contains(it)))
}

/// Whether a node is a value from a file of tests, or a table that only such a file wrote in.
fn is_fixture(node: &Node, test_files: &FxHashSet<FileId>) -> bool {
    test_files.contains(&node.key.file) && node.table().is_none_or(Table::is_empty)
}

/// Empties a node of all that files of tests wrote in it, and says whether there was any.
fn prune(node: &mut Node, test_files: &FxHashSet<FileId>) -> bool {
    let Value::Table(table) = &mut node.value else { return test_files.contains(&node.key.file) };
    let mut pruned = false;
    table.retain(|_, member| {
        pruned |= prune(member, test_files) || is_fixture(member, test_files);
        !is_fixture(member, test_files)
    });
    pruned
}
