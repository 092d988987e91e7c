//! Entries, abilities and values, in a player's words.

use serde_json::Value;

use crate::package::{Tree, capitalised, title_case};

pub fn name_of(tree: &Tree, entry: &[String]) -> String {
    let (section, id) = (entry.first().map_or("", String::as_str), entry.last().map_or("", String::as_str));
    match tree.root.get(section).and_then(|entries| entries.get(id)?.get("name")?.text()) {
        Some(name) => name.to_owned(),
        None if tree.root.get("kind").is_some_and(|kinds| kinds.get(section).is_some()) => title_case(id),
        None => capitalised(&spaced(id)),
    }
}

pub fn spaced(id: &str) -> String {
    id.replace('_', " ")
}

/// What an entry and its abilities say to players. Only a setting's `doc` is for them.
pub fn prose(section: &str, entry: &Value) -> Vec<String> {
    let own = text_at(entry, if section == "setting" { "doc" } else { "text" }).map(|text| text.trim().to_owned());
    let parts = entry.get("ability").and_then(Value::as_object).into_iter().flat_map(|abilities| abilities.values());
    let parts = parts.filter(|part| text_at(part, "text").is_some());
    let named = |part| text_at(part, "name").map_or_else(|| ability(part), |name| format!("{name}: {}", ability(part)));
    own.into_iter().chain(parts.map(named)).collect()
}

/// The fields of an entry that hold data other than their kind's default, by name.
pub fn facts(tree: &Tree, section: &str, entry: &Value) -> Vec<(String, String)> {
    let is_news = |key: &str, held: &Value| {
        let Some(field) = tree.root.get("kind").and_then(|kinds| kinds.get(section)?.get("field")?.get(key)) else {
            return key == "copies" || (section == "setting" && key == "value");
        };
        let default = tree.inspect(&["kind", section, "field", key, "value"].map(String::from));
        let is_blank = matches!(held, Value::Null | Value::Bool(false))
            || *held == 0
            || *held == ""
            || held.as_array().is_some_and(Vec::is_empty);
        let is_code = field.get("query").is_some() || field.get("effect").is_some();
        let is_unprinted =
            field.get("printed").is_some_and(|it| matches!(it.value, crate::package::Value::Bool(false)));
        !is_code && !is_unprinted && default.map_or(!is_blank, |default| default.value != *held)
    };
    let fields = entry.as_object().into_iter().flatten().filter(|(key, held)| is_news(key, held));
    // Text in such a field is no code.
    fields.map(|(key, held)| (spaced(key), value(tree, held).replace('`', ""))).collect()
}

fn text_at<'a>(table: &'a Value, key: &str) -> Option<&'a str> {
    table.get(key)?.as_str().filter(|text| !text.is_empty())
}

/// What its author says that it does.
pub fn ability(table: &Value) -> String {
    text_at(table, "text").unwrap_or("").trim().to_owned()
}

pub fn value(tree: &Tree, held: &Value) -> String {
    let counted = |count: String, name: String| if count == "1" { name } else { format!("{count} {name}") };
    match held {
        Value::Null => "none".to_owned(),
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) if text.is_empty() => "blank".to_owned(),
        Value::String(text) if text.chars().all(|letter| letter.is_alphanumeric() || letter == '_') => {
            let name = tree.root.values().find_map(|section| section.get(text)?.get("name")?.text());
            name.map_or_else(|| spaced(text), str::to_owned)
        }
        Value::String(text) => format!("`{}`", text.split_whitespace().collect::<Vec<_>>().join(" ")),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => {
            let runs = items.chunk_by(|a, b| a == b && a.is_string());
            runs.map(|run| counted(run.len().to_string(), value(tree, &run[0]))).collect::<Vec<_>>().join(", ")
        }
        Value::Object(table) if table.contains_key("rhai") => "a hook".to_owned(),
        Value::Object(table) => match table.get("step") {
            Some(step) => value(tree, step),
            None => {
                let pair = |(key, held): (&String, &Value)| match held {
                    Value::Number(count) => counted(count.to_string(), value(tree, &key.as_str().into())),
                    _ => format!("{} {}", spaced(key), value(tree, held)),
                };
                table.iter().map(pair).collect::<Vec<_>>().join(", ")
            }
        },
    }
}
