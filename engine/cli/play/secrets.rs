//! Whether people who share a screen have anything to hide from each other.

use crate::package::{Node, Table, Value};

/// True if the rules hide some thing, state or line of the log, or take sealed answers. When in doubt it says yes.
pub fn any_in(rules: &Table) -> bool {
    rules.iter().any(|(key, node)| match key.as_str() {
        "seen_by" | "heard_by" => node.text() != Some("everyone"),
        _ => holds_any(node),
    })
}

fn holds_any(node: &Node) -> bool {
    match &node.value {
        Value::Table(table) => any_in(table),
        Value::List(items) => items.iter().any(holds_any),
        Value::Text(text) => text.split(|c: char| !c.is_alphanumeric()).any(|word| word == "together"),
        Value::Int(_) | Value::Bool(_) => false,
    }
}
