//! Entries and their changes, in a player's words.

use serde_json::Value;

use crate::package::{Difference, Tree, capitalised};

/// Sections that are no rule of the game.
const NOT_RULES: [&str; 6] = ["test", "invariant", "metric", "grouping", "experiment", "check"];
/// Sections that players meet only through other rules.
const WORKINGS: [&str; 8] = ["kind", "zone", "step", "query", "menu", "lasting", "board", "panel"];
/// Keys that only bots and screens read.
const COSMETIC: [&str; 5] = ["doc", "prefer", "label", "say", "prompt"];

/// A sentence, and whether it is only of interest to authors.
pub fn change(Difference { path, before, after, .. }: &Difference, base: &Tree, tree: &Tree) -> Option<(String, bool)> {
    let (section, (entry, keys)) =
        (path.first()?.as_str(), path.split_at(if path[0] == "game" { 1 } else { 2 }.min(path.len())));
    if NOT_RULES.contains(&section) {
        return None;
    }
    let known = if after.is_some() || !keys.is_empty() { tree } else { base };
    let (name, what) = (name_of(known, entry), if section == "ability" { "rule".to_owned() } else { spaced(section) });
    let inner = WORKINGS.contains(&section);
    let owner = match section {
        "setting" | "game" => name.clone(),
        _ => format!("{name} ({what})"),
    };
    let last = keys.last().map_or("", String::as_str);
    let field = keys.iter().filter(|key| !matches!(key.as_str(), "ability" | "value")).map(|key| spaced(key));
    let field = field.collect::<Vec<_>>().join(" ");
    let subject = if field.is_empty() { owner.clone() } else { format!("{owner}: {field}") };
    let is_ability = keys.first().is_some_and(|key| key == "ability") && keys.len() <= 2;
    Some(match (before, after) {
        (None, Some(new)) if keys.is_empty() => {
            (format!("New {what}: {name}. {}", entry_words(tree, section, new)), inner)
        }
        (Some(_), None) if keys.is_empty() => (format!("Removed {what}: {name}."), inner),
        (None, Some(Value::Object(new))) if is_ability && keys.len() == 1 => {
            (format!("{owner} gains: {}", new.values().map(ability).collect::<Vec<_>>().join(" ")), false)
        }
        (None, Some(new)) if is_ability => (format!("{owner} gains: {}", ability(new)), false),
        (Some(_), None) if is_ability => (format!("{owner} loses the ability {field}."), false),
        (_, Some(Value::String(text))) if last == "text" => (format!("{owner} now reads: {text}"), false),
        (Some(Value::Array(old)), Some(Value::Array(new))) => (format!("{subject} {}.", list(tree, old, new)), false),
        (old, Some(new)) => {
            let was = old.as_ref().map_or_else(String::new, |old| format!(" instead of {}", value(base, old)));
            let is_code = new.as_str().is_some_and(|text| text.contains([' ', '(', '.'])) && last != "name";
            let inner = COSMETIC.contains(&last) || is_code || (inner && old.is_none());
            (format!("{subject} is {}{was}.", value(tree, new)), inner)
        }
        (_, None) => (format!("{subject} is taken out."), inner),
    })
    .map(|(text, inner)| (text.trim_end().to_owned(), inner))
}

pub fn name_of(tree: &Tree, entry: &[String]) -> String {
    let named = || tree.root.get(entry.first()?)?.get(entry.get(1)?)?.get("name")?.text();
    named().map_or_else(|| capitalised(&spaced(entry.last().map_or("", String::as_str))), str::to_owned)
}

pub fn spaced(id: &str) -> String {
    id.replace('_', " ")
}

/// What an entry says of itself, then its numbers.
fn entry_words(tree: &Tree, section: &str, entry: &Value) -> String {
    let facts = facts(tree, section, entry).into_iter().map(|(key, value)| format!("{key} {value}"));
    let facts = facts.collect::<Vec<_>>().join("; ");
    let facts = if facts.is_empty() { facts } else { format!("({facts})") };
    let parts = prose(entry).into_iter().chain([facts]);
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// An entry's description, and those of its abilities.
pub fn prose(entry: &Value) -> Vec<String> {
    let own = ability(entry);
    let is_described = text_at(entry, "text").is_some();
    let parts = entry.get("ability").and_then(Value::as_object).into_iter().flat_map(|abilities| abilities.values());
    let parts = parts
        .filter(|part| !is_described || text_at(part, "text").is_some())
        .map(|part| text_at(part, "name").map_or_else(|| ability(part), |name| format!("{name}: {}", ability(part))));
    [own].into_iter().chain(parts).filter(|part| !part.is_empty()).collect()
}

/// The fields of an entry that hold data and are not blank, by name.
pub fn facts(tree: &Tree, section: &str, entry: &Value) -> Vec<(String, String)> {
    let declared = |key: &str| tree.root.get("kind")?.get(section)?.get("field")?.get(key);
    let is_data = |key: &str| match declared(key) {
        Some(field) => field.get("query").is_none() && field.get("effect").is_none(),
        None => key == "copies" || (section == "setting" && key == "value"),
    };
    let is_blank = |held: &Value| {
        matches!(held, Value::Null | Value::Bool(false))
            || *held == 0
            || *held == ""
            || *held == Value::Array(Vec::new())
    };
    let fields = entry.as_object().into_iter().flatten();
    let fields = fields.filter(|(key, held)| is_data(key) && (section == "setting" || !is_blank(held)));
    fields.map(|(key, held)| (spaced(key), value(tree, held))).collect()
}

fn text_at<'a>(table: &'a Value, key: &str) -> Option<&'a str> {
    table.get(key)?.as_str().filter(|text| !text.is_empty())
}

/// What its author says that it does, or else a reading of its keys.
fn ability(table: &Value) -> String {
    if let Some(text) = text_at(table, "text").or(text_at(table, "doc")) {
        return text.trim().to_owned();
    }
    let written = |key: &str| {
        table.get(key).map(|held| match held {
            Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" or "),
            held => plain(held),
        })
    };
    let verbs = [
        ("on", ""),
        ("offer", "an option in "),
        ("modify", "changes "),
        ("forbid", "forbids "),
        ("ignore", "ignores "),
    ];
    let Some(verb) = verbs.iter().find_map(|(key, words)| Some(format!("{words}{}", spaced(&written(key)?)))) else {
        return String::new();
    };
    let keys = ["if", "pay", "do", "set", "add", "multiply", "at_least", "at_most", "include", "exclude"];
    let rest: String = keys.iter().filter_map(|key| Some(format!(", {} `{}`", spaced(key), written(key)?))).collect();
    format!("{}{rest}.", capitalised(&verb))
}

fn plain(held: &Value) -> String {
    held.as_str().map_or_else(|| held.to_string(), |text| text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn value(tree: &Tree, held: &Value) -> String {
    match held {
        Value::Null => "none".to_owned(),
        Value::Bool(truth) => if *truth { "yes" } else { "no" }.to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) if text.is_empty() => "blank".to_owned(),
        Value::String(text) if text.chars().all(|letter| letter.is_alphanumeric() || letter == '_') => {
            let name = tree.root.values().find_map(|section| section.get(text)?.get("name")?.text());
            name.map_or_else(|| spaced(text), str::to_owned)
        }
        Value::String(_) => format!("`{}`", plain(held)),
        Value::Array(items) if items.is_empty() => "none".to_owned(),
        Value::Array(items) => {
            let mut counts = indexmap::IndexMap::<String, usize>::new();
            items.iter().for_each(|item| *counts.entry(value(tree, item)).or_default() += 1);
            let counted = |(name, count)| if count == 1 { name } else { format!("{count} {name}") };
            counts.into_iter().map(counted).collect::<Vec<_>>().join(", ")
        }
        Value::Object(table) => match table.get("step") {
            Some(step) => value(tree, step),
            None => {
                let pair = |(key, held): (&String, &Value)| match held {
                    Value::Number(count) => format!("{count} {}", value(tree, &key.as_str().into())),
                    _ => format!("{} {}", spaced(key), value(tree, held)),
                };
                table.iter().map(pair).collect::<Vec<_>>().join(", ")
            }
        },
    }
}

/// A list's change, as what it gains and loses if the rest keeps its order.
fn list(tree: &Tree, old: &[Value], new: &[Value]) -> String {
    const LONGEST_COMPARED: usize = 1000;
    let whole = |items: &[Value]| value(tree, &Value::Array(items.to_vec()));
    let replaced = format!("is now {} (it was {})", whole(new), whole(old));
    if old.len().max(new.len()) > LONGEST_COMPARED {
        return replaced;
    }
    let (gained, kept): (Vec<_>, Vec<_>) = new.iter().enumerate().partition(|(_, item)| !old.contains(item));
    let (lost, left): (Vec<_>, Vec<_>) = old.iter().cloned().partition(|item| !new.contains(item));
    if !kept.iter().map(|(_, item)| *item).eq(&left) || left.is_empty() {
        return replaced;
    }
    let gain = |&(at, item): &(usize, &Value)| match at.checked_sub(1) {
        Some(previous) => format!("gains {} after {}", value(tree, item), value(tree, &new[previous])),
        None => format!("gains {} at the start", value(tree, item)),
    };
    let loss = (!lost.is_empty()).then(|| format!("loses {}", whole(&lost)));
    gained.iter().map(gain).chain(loss).collect::<Vec<_>>().join(", and ")
}
