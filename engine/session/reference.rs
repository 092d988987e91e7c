//! What is printed on the components of a game. It comes from the rules alone, so anybody may read it at any time.

use std::collections::BTreeMap;

use crate::compile::program::{Entry, Field, GAME, PLAYER, Program, Role, Visibility, ZONE};
use crate::compile::types::Type;
use crate::compile::value::{self, NO_INT, Val};
use crate::game::Rules;
use crate::package::{Value, bare, capitalised};
use crate::protocol::{Component, Components, Reference, Term};

/// How many components a search gives.
const MOST_FOUND: usize = 20;

/// Each entry that has a text, by `KIND.ID`.
pub fn glossary(program: &Program) -> BTreeMap<String, Term> {
    let term = |entry: &Entry| {
        let text = Some(program.text(entry.text).to_owned()).filter(|text| !text.is_empty());
        let told = |ability: Term| format!("{}: {}", ability.name, ability.text);
        let text =
            text.unwrap_or_else(|| abilities(program, entry).into_iter().map(told).collect::<Vec<_>>().join("\n"));
        (program.entry_key(entry), Term { name: program.text(entry.name).to_owned(), text })
    };
    program.entries.iter().map(term).filter(|(_, term)| !term.text.is_empty()).collect()
}

/// The kinds whose entries have something to read, and of those the cards first.
pub fn reference(rules: &Rules) -> Reference {
    let program = rules.program();
    let kinds = program
        .kinds
        .values()
        .enumerate()
        .filter(|(id, kind)| ![GAME, PLAYER, ZONE].contains(id) && is_printed(rules, &[&kind.name]));
    let mut kinds: Vec<Components> = kinds
        .map(|(id, kind)| {
            let entries = program.entries.iter().filter(|entry| entry.kind == id);
            let mut entries: Vec<_> = entries.map(|entry| component(rules, entry)).collect();
            entries.sort_by(|a, b| a.name.cmp(&b.name));
            Components { id: kind.name.clone(), name: title(&kind.name), entries }
        })
        .collect();
    let has_words = |it: &Component| !it.text.is_empty() || !it.abilities.is_empty();
    kinds.retain(|kind| kind.entries.iter().any(|it| has_words(it) || !it.facts.is_empty()));
    kinds.sort_by_cached_key(|kind| (!kind.entries.iter().any(has_words), kind.name.clone()));
    Reference { kinds }
}

/// The components with this name or id or, if there are none, those whose name holds these words.
pub fn look_up(rules: &Rules, words: &str) -> Vec<Component> {
    let words = words.trim().to_lowercase();
    let all: Vec<Component> = reference(rules).kinds.into_iter().flat_map(|kind| kind.entries).collect();
    let is_exact = |it: &Component| {
        it.name.to_lowercase() == words || it.entry == words || it.entry.rsplit('.').next() == Some(&words)
    };
    let has_exact = all.iter().any(is_exact);
    let fits = |it: &Component| if has_exact { is_exact(it) } else { it.name.to_lowercase().contains(&words) };
    all.into_iter().filter(|it| !words.is_empty() && fits(it)).take(MOST_FOUND).collect()
}

/// Whether the rules let players see what is declared under these keys of `[kind]`.
fn is_printed(rules: &Rules, keys: &[&str]) -> bool {
    let declared = keys.iter().fold(rules.tree().root.get("kind"), |node, key| node?.get(key));
    !matches!(declared.and_then(|node| node.get("printed")).map(|node| &node.value), Some(Value::Bool(false)))
}

fn component(rules: &Rules, entry: &Entry) -> Component {
    let (program, kind) = (rules.program(), &rules.program().kinds[entry.kind]);
    let fields = kind.fields.values().map(|&field| &program.fields[field]);
    let fields = fields.filter(|field| is_printed(rules, &[&kind.name, "field", &field.name]));
    let fact = |field: &Field| {
        let held = *program.data.get(value::row(entry.thing) + field.slot as usize)?;
        let is_usual = kind.blank.get(field.slot as usize) == Some(&held);
        let is_shown = field.role == Role::Fixed && field.seen_by == Visibility::Everyone && !is_usual;
        Some(Term { name: title(&field.name), text: is_shown.then(|| worded(program, held, &field.ty))?? })
    };
    Component {
        entry: program.entry_key(entry),
        name: program.text(entry.name).to_owned(),
        text: program.text(entry.text).to_owned(),
        facts: fields.filter_map(fact).collect(),
        abilities: abilities(program, entry),
    }
}

/// Those with words of their own.
fn abilities(program: &Program, entry: &Entry) -> Vec<Term> {
    let abilities = entry.abilities.iter().map(|&ability| &program.abilities[ability]);
    let worded = abilities.filter(|ability| !ability.text.is_empty() && ability.text != program.text(entry.text));
    worded.map(|ability| Term { name: ability.name.clone(), text: ability.text.clone() }).collect()
}

fn worded(program: &Program, held: Val, ty: &Type) -> Option<String> {
    match ty {
        Type::Bool => Some(if held == 0 { "no" } else { "yes" }.to_owned()),
        Type::Int | Type::MaybeInt => (held != NO_INT).then(|| held.to_string()),
        Type::Text => Some(program.text(held).to_owned()).filter(|text| !text.is_empty()),
        Type::List(item) => {
            let items = program.heap.get(value::extent(held)).filter(|items| !items.is_empty())?;
            let counted = items.chunk_by(|a, b| a == b && value::is_thing(*a)).filter_map(|same| {
                let name = worded(program, same[0], item)?;
                Some(if same.len() == 1 { name } else { format!("{} {name}", same.len()) })
            });
            Some(counted.collect::<Vec<_>>().join(", "))
        }
        _ => program.entry_of(held).map(|entry| program.text(entry.name).to_owned()),
    }
}

fn title(id: &str) -> String {
    capitalised(&bare(id).replace('_', " "))
}
