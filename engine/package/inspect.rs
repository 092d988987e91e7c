//! Looks things up in the finished tree, for people who want to see the rules.

use serde::Serialize;
use serde_json::json;

use super::draft::{GAME, entry_length, find};
use super::{Node, PackageId, Tree, Value, schema, title_case};
use crate::source::Span;

/// An entry or a field after all mods.
pub struct Inspection {
    pub value: serde_json::Value,
    /// Who wrote it, oldest first.
    pub history: Vec<(PackageId, Span)>,
}

impl Tree {
    /// Declared kinds, then the other sections that have entries.
    pub fn sections(&self) -> Vec<&str> {
        let kinds = self.root.get("kind").and_then(Node::table).into_iter().flatten();
        let kinds = kinds.filter(|(id, kind)| !schema::is_built_in(id) && kind.get("created").is_none());
        let sections = kinds.map(|(id, _)| id).chain(self.root.keys()).map(String::as_str);
        sections.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// The ids in a section, as declared. None if it is neither a section nor a kind.
    pub fn ids(&self, section: &str) -> Option<Vec<&str>> {
        match self.root.get(section).and_then(Node::table) {
            Some(entries) => Some(entries.keys().map(String::as_str).collect()),
            None => self.root.get("kind")?.get(section).map(|_| Vec::new()),
        }
    }

    /// The keys that may follow a path: those that are set, then those that an entry has by default.
    pub fn keys(&self, path: &[String]) -> Vec<&str> {
        let Some(section) = path.first() else { return self.sections() };
        let mut keys: indexmap::IndexSet<&str> = indexmap::IndexSet::new();
        let kind = self.root.get("kind").and_then(|kinds| kinds.get(section));
        let kind = kind.filter(|_| section != GAME && path.len() == 2);
        keys.extend(kind.map(|_| "name"));
        let tables = [find(&self.root, path), kind.and_then(|kind| kind.get("field"))];
        keys.extend(tables.into_iter().flatten().filter_map(Node::table).flatten().map(|(key, _)| key.as_str()));
        keys.extend((section == "setting" && path.len() == 2).then_some("value"));
        keys.into_iter().collect()
    }

    pub fn inspect(&self, path: &[String]) -> Option<Inspection> {
        let Some(node) = find(&self.root, path) else { return self.default_at(path) };
        let mut inspection = Inspection::of(node);
        if let (Some(fields), true) = (inspection.value.as_object_mut(), path.len() == entry_length(path)) {
            let field = |key: &str| self.inspect(&[path, &[key.to_owned()]].concat());
            *fields = self.keys(path).into_iter().filter_map(|key| Some((key.to_owned(), field(key)?.value))).collect();
        }
        Some(inspection)
    }

    fn default_at(&self, path: &[String]) -> Option<Inspection> {
        let (key, parent) = path.split_last()?;
        let entry = find(&self.root, parent)?;
        let implied = |value, by: &Node| Some(Inspection { value, history: vec![(by.package, by.span)] });
        if let Some(declared) = schema::declared(&self.root, path) {
            let zero = || implied(declared.zero().map_or(json!(null), |zero| to_json(&zero)), declared.node);
            return declared.default.map(Inspection::of).or_else(zero);
        }
        let [section, id] = parent else { return None };
        let kind = self.root.get("kind")?.get(section)?;
        match key.as_str() {
            "name" => implied(json!(title_case(id)), entry),
            "text" => implied(json!(""), entry),
            "copies" => kind.get(key).map(Inspection::of).or_else(|| implied(json!(1), entry)),
            _ => None,
        }
    }
}

impl Inspection {
    /// The history of a table has one line for each package that wrote in it.
    fn of(node: &Node) -> Self {
        let mut history = node.history();
        let mut inside: Vec<&Node> = node.table().into_iter().flatten().map(|(_, node)| node).collect();
        let mut writes = Vec::new();
        while let Some(node) = inside.pop() {
            writes.extend(node.history());
            inside.extend(node.table().into_iter().flatten().map(|(_, node)| node));
        }
        writes.sort();
        writes.dedup_by_key(|(package, _)| *package);
        writes.retain(|(package, _)| *package > node.package);
        history.extend(writes);
        Self { value: to_json(&node.value), history }
    }
}

fn to_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Int(number) => json!(number),
        Value::Bool(truth) => json!(truth),
        Value::Text(text) => json!(text),
        Value::List(items) => items.iter().map(|item| to_json(&item.value)).collect(),
        Value::Table(table) => table.iter().map(|(key, node)| (key.clone(), to_json(&node.value))).collect(),
    }
}

/// A value as a mod would write it. TOML has no way to write one that is not set.
pub fn as_toml(value: &serde_json::Value) -> String {
    value
        .serialize(toml_edit::ser::ValueSerializer::new())
        .map_or_else(|_| "none".to_owned(), |value| value.to_string())
}
