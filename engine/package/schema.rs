//! The little that patching must know about declarations: which tables are values, and each field's type and default.

use super::{Node, Table, Value};

/// What the rules declare about the value at some path.
pub(super) struct Declared<'a> {
    pub node: &'a Node,
    /// Empty for a field that holds code.
    pub type_name: &'a str,
    pub default: Option<&'a Node>,
}

/// The declaration of an entry's field, of a setting's value, or of a field's default.
pub(super) fn declared<'a>(root: &'a Table, path: &[String]) -> Option<Declared<'a>> {
    let kinds = root.get("kind");
    let node = match path {
        [section, id, value] if section == "setting" && value == "value" => root.get(section)?.get(id)?,
        [section, kind, group, name, value] if section == "kind" && value == "value" => {
            kinds?.get(kind)?.get(group)?.get(name)?
        }
        [kind, _, name] | [kind, name] if path.len() == super::draft::entry_length(path) + 1 => {
            let kind = kinds?.get(kind)?;
            ["field", "state"].iter().find_map(|group| kind.get(group)?.get(name))?
        }
        _ => return None,
    };
    let type_name = node.get("type").unwrap_or(node).text().unwrap_or("").trim();
    Some(Declared { node, type_name, default: node.get("value") })
}

impl Declared<'_> {
    /// The value where neither the entry nor the declaration gives one. None stands for none.
    pub fn zero(&self) -> Option<Value> {
        match self.type_name {
            "int" => Some(Value::Int(0)),
            "bool" => Some(Value::Bool(false)),
            "text" => Some(Value::Text(String::new())),
            name => item_type(name).map(|_| Value::List(Vec::new())),
        }
    }
}

/// The `T` of `[T]`.
pub(super) fn item_type(type_name: &str) -> Option<&str> {
    Some(type_name.strip_prefix('[')?.strip_suffix(']')?.trim())
}

/// The kinds that exist even if no package declares them.
pub(super) fn is_built_in(kind: &str) -> bool {
    matches!(kind, "game" | "player")
}

/// Whether an entry can be patched though no package defines it. An ask is written inside a rule.
pub(super) fn is_implied(section: &str, id: &str) -> bool {
    section == "ask" || section == "kind" && is_built_in(id)
}

pub(super) fn is_hook(node: &Node) -> bool {
    node.get("rhai").is_some()
}

/// Whether a table could be a list written as counts, such as `{ a = 2, b = 1 }`.
pub(super) fn is_counts(node: &Node) -> bool {
    node.table().is_some_and(|table| table.values().all(|count| matches!(count.value, Value::Int(_))))
}

/// Whether a node is a table that merges key by key, and not one value that happens to be written as a table.
pub(super) fn has_parts(root: &Table, path: &[String], node: &Node) -> bool {
    let is_list = || declared(root, path).is_some_and(|declared| item_type(declared.type_name).is_some());
    node.table().is_some() && !is_hook(node) && !(is_counts(node) && is_list())
}

/// Whether a path names an ability or a group of declarations, whose keys may be words such as `add`.
pub(super) fn is_part(path: &[String]) -> bool {
    match path {
        [_, _, .., group, _] if group == "ability" || group == "lasting" => true,
        [.., group] => matches!(group.as_str(), "field" | "state" | "args" | "ability" | "lasting" | "choose"),
        [] => false,
    }
}

/// The key that a plain value stands for at this path: `state.x = "int"` is short for `state.x.type = "int"`.
pub(super) fn short_for(path: &[String]) -> Option<&'static str> {
    match path {
        [_, _, .., group, _] if matches!(group.as_str(), "field" | "state" | "args") => Some("type"),
        [_, _, .., group, _] if group == "choose" => Some("from"),
        _ => None,
    }
}

/// Whether this key takes one text as well as a list of them.
pub(super) fn takes_one_or_many(key: &str) -> bool {
    matches!(key, "on" | "forbid" | "ignore" | "in" | "after" | "then")
}
