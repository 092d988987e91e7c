//! A sentence for each change.

use serde_json::Value;

use super::words::{ability, facts, name_of, prose, spaced, value};
use crate::compile::keys::ABILITY_KEYS;
use crate::package::{Difference, Tree};

/// Sections that are no rule of the game.
const NOT_RULES: [&str; 9] =
    ["synonym", "text_term", "test", "invariant", "metric", "grouping", "experiment", "handout", "check"];
/// Sections that players meet only through other rules.
const WORKINGS: [&str; 8] = ["kind", "zone", "step", "query", "menu", "lasting", "board", "panel"];
/// Keys that only authors, bots and screens read.
pub(super) const COSMETIC: [&str; 8] = ["doc", "phrase", "private", "allow", "prefer", "label", "say", "prompt"];

/// A sentence, and whether it is only of interest to authors.
pub fn change(Difference { path, before, after, .. }: &Difference, base: &Tree, tree: &Tree) -> Option<(String, bool)> {
    let section = path.first().filter(|section| !NOT_RULES.contains(&section.as_str()))?.as_str();
    let (entry, keys) = path.split_at(if section == "game" { 1 } else { 2 }.min(path.len()));
    let known = if after.is_some() || !keys.is_empty() { tree } else { base };
    let (name, what) = (name_of(known, entry), if section == "ability" { "rule".to_owned() } else { spaced(section) });
    let is_working = WORKINGS.contains(&section);
    let owner = if matches!(section, "setting" | "game") { name.clone() } else { format!("{name} ({what})") };
    let field = keys.iter().filter(|key| !matches!(key.as_str(), "ability" | "value" | "steps")).map(|key| spaced(key));
    let field = field.collect::<Vec<_>>().join(" ");
    let subject = if field.is_empty() { owner.clone() } else { format!("{owner}: {field}") };

    let [first, last] = [keys.first(), keys.last()].map(|key| key.map_or("", String::as_str));
    let is_ability = first == "ability" && keys.len() <= 2;
    let is_behaviour = ["ability", "lasting"].contains(&first) || ABILITY_KEYS.contains(&first);
    // New wording tells of the new behaviour.
    let wording = |tree: &Tree| tree.inspect(&[entry, &["text".to_owned()]].concat()).map(|text| text.value);
    let is_told = is_behaviour && wording(base) != wording(tree);
    let (text, is_inner) = match (before, after) {
        (None, Some(new)) if keys.is_empty() => {
            (format!("New {what}: {name}. {}", entry_words(tree, section, new)), is_working)
        }
        (Some(_), None) if keys.is_empty() => (format!("Removed {what}: {name}."), is_working),
        (None, Some(Value::Object(new))) if is_ability && keys.len() == 1 => {
            (format!("{owner} gains: {}", new.values().map(ability).collect::<Vec<_>>().join(" ")), is_told)
        }
        (None, Some(new)) if is_ability => (format!("{owner} gains: {}", ability(new)), is_told),
        (Some(Value::Object(old)), None) if is_ability => {
            let lost = if keys.len() == 1 { old.keys().map(|id| spaced(id)).collect() } else { vec![field] };
            (format!("{owner} loses the ability {}.", lost.join(" and ")), is_told)
        }
        (_, Some(Value::String(text))) if last == "text" => (format!("{owner} now reads: {text}"), false),
        (_, Some(_)) if keys == ["name"] => (format!("{} ({what}) is now called {name}.", name_of(base, entry)), false),
        (Some(Value::Array(old)), Some(Value::Array(new))) => {
            (format!("{subject} {}.", list(tree, old, new)), is_behaviour)
        }
        (old, Some(new)) => {
            let was = old.as_ref().map_or_else(String::new, |old| format!(" instead of {}", value(base, old)));
            let is_text = new.as_str().is_some_and(|text| is_behaviour || text.contains([' ', '(', '.']));
            let is_code = section != "setting" && (is_text || new.get("rhai").is_some() || last == "rhai");
            let is_new_part = old.is_none() && (is_working || is_behaviour);
            let is_inner = is_told || is_code || is_behaviour || is_new_part || COSMETIC.contains(&last);
            (format!("{subject} is {}{was}.", value(tree, new)), is_inner)
        }
        (_, None) => (format!("{subject} is taken out."), is_working || is_told),
    };
    Some((text.trim_end().to_owned(), is_inner))
}

/// What an entry says of itself, then its numbers.
fn entry_words(tree: &Tree, section: &str, entry: &Value) -> String {
    let fact = |(key, value): (String, String)| if value == "yes" { key } else { format!("{key} {value}") };
    let facts = facts(tree, section, entry).into_iter().map(fact).collect::<Vec<_>>().join("; ");
    let facts = (!facts.is_empty()).then(|| format!("({facts})"));
    prose(section, entry).into_iter().chain(facts).collect::<Vec<_>>().join(" ")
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
