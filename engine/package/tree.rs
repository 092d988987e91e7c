//! The rules after every mod: one tree that remembers who wrote each field.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Role, Scopes};
use crate::source::{FileId, Span};

/// A package's index in [`Tree::packages`].
pub type PackageId = usize;

/// Keys in the order they were first written.
pub type Table = IndexMap<String, Node, FxBuildHasher>;

/// Everything that the loaded packages say, with patches applied and `like` resolved.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// The ruleset's name.
    pub name: String,
    /// In load order.
    pub packages: Vec<Package>,
    /// `game`, `kind`, `step`, `unit` and so on. Holds no manifest, `patch`, `remove` or `with`.
    pub root: Table,
    pub removed: Vec<Removal>,
    /// What each entry was written to be `like`, both by path.
    pub models: IndexMap<String, String>,
    /// The files in a package's `tests` folder, or called `tests.toml`.
    pub test_files: Vec<FileId>,
    pub scopes: Scopes,
}

#[derive(Clone, Debug)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub role: Role,
    /// Whether the command is about it: a mod that was named, or the ruleset if none was.
    pub subject: bool,
    /// Whether it comes with houserule.
    pub bundled: bool,
    /// Its .rhai files.
    pub scripts: Vec<FileId>,
    /// Its .toml files.
    pub texts: Vec<FileId>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    /// Where the value was last written. For a table, its header or first key.
    pub span: Span,
    /// Where its key was written. For an item of a list, the same as `span`.
    pub key: Span,
    /// Who wrote the value; for a table, who made it.
    pub package: PackageId,
    /// The writes before the last one, oldest first.
    pub earlier: Vec<(PackageId, Span)>,
}

#[derive(Clone, Debug)]
pub enum Value {
    Int(i64),
    Bool(bool),
    Text(String),
    List(Vec<Node>),
    Table(Table),
}

/// An entry that a mod took out with `[remove]`.
#[derive(Clone, Debug)]
pub struct Removal {
    pub section: String,
    /// For a part of an entry, its dotted path.
    pub id: String,
    pub package: PackageId,
    pub span: Span,
}

impl Tree {
    /// The package that a file is part of.
    pub fn author_of(&self, file: FileId) -> Option<&Package> {
        let typed = || self.packages.last().filter(|package| package.texts.contains(&file));
        self.scopes.author(file).map(|package| &self.packages[package]).or_else(typed)
    }
}

impl Node {
    pub fn table(&self) -> Option<&Table> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.table()?.get(key)
    }

    pub(super) fn new(value: Value, span: Span, package: PackageId) -> Self {
        Self { value, span, key: span, package, earlier: Vec::new() }
    }

    /// The items of a list. Anything else is a list of itself.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    /// The node, and all that is inside it.
    pub fn descendants(&self) -> Vec<&Node> {
        let (mut all, mut next) = (vec![self], 0);
        while let Some(&node) = all.get(next) {
            next += 1;
            match &node.value {
                Value::List(items) => all.extend(items),
                Value::Table(table) => all.extend(table.values()),
                _ => {}
            }
        }
        all
    }

    /// Every write, oldest first.
    pub(super) fn history(&self) -> Vec<(PackageId, Span)> {
        self.earlier.iter().copied().chain([(self.package, self.span)]).collect()
    }

    /// Its table, after becoming an empty one if it was something else.
    pub(super) fn make_table(&mut self) -> &mut Table {
        match self.value {
            Value::Table(ref mut table) => table,
            _ => {
                self.value = Value::Table(Table::default());
                self.make_table()
            }
        }
    }

    /// Whether two nodes say the same, whoever wrote them.
    pub(super) fn same_value(&self, other: &Node) -> bool {
        match (&self.value, &other.value) {
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::List(a), Value::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.same_value(b)),
            (Value::Table(a), Value::Table(b)) => {
                a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| a.same_value(b)))
            }
            _ => false,
        }
    }
}
