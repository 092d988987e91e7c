//! Every form of some rules: their kinds' fields, their settings, and the phrases for abilities.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::{AbilityStyle, CodeForm, Declared, KindForm, Phrase};
use crate::author::diff::words::{name_of, spaced};
use crate::compile::Program;
use crate::compile::program::{Field, GAME, KindId, PLAYER, Role};
use crate::compile::types::Type;
use crate::package::{Node, Tree, capitalised};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FormSchema {
    kinds: Vec<KindSchema>,
    settings: Vec<FieldSchema>,
    #[cfg_attr(test, ts(type = "Record<string, { value: string; among: { id: string; name: string }[] }>"))]
    blanks: IndexMap<String, Blank>,
    moments: Vec<Phrase>,
    bonuses: Vec<Phrase>,
    conditions: Vec<Phrase>,
    costs: Vec<Phrase>,
    effects: Vec<Phrase>,
    limits: Vec<Phrase>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KindSchema {
    id: String,
    name: String,
    /// Whether the rules give it a form of its own, as they do for what authors usually make.
    usual: bool,
    abilities: AbilityStyle,
    fields: Vec<FieldSchema>,
    entries: Vec<EntryName>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EntryName {
    pub id: String,
    pub name: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FieldSchema {
    id: String,
    label: String,
    doc: String,
    /// Whether it is shown at once, and not under "More".
    first: bool,
    input: FieldInput,
    /// The kinds of the entries that it holds.
    of: Vec<String>,
    required: bool,
    /// Its value where an entry sets none.
    #[cfg_attr(test, ts(type = "unknown"))]
    usual: Value,
    says: String,
    code: Vec<CodeForm>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FieldInput {
    Number,
    Truth,
    Text,
    Entry,
    Entries,
    Condition,
    Effects,
    /// Other rule text.
    Rule,
}

#[derive(Debug, Serialize)]
struct Blank {
    value: String,
    /// Empty for a number.
    among: Vec<EntryName>,
}

pub fn schema(program: &Program, tree: &Tree, mut declared: Declared) -> FormSchema {
    let written = |id: &str| tree.root.get("kind").and_then(|kinds| kinds.get(id));
    let kinds = program
        .kinds
        .iter()
        .enumerate()
        .filter(|(at, (id, kind))| *at > PLAYER && !kind.created && written(id).is_some());
    let mut kinds: Vec<KindSchema> =
        kinds.map(|(at, (id, _))| kind(program, tree, at, declared.kind.get(id))).collect();
    kinds.sort_by_key(|kind| (declared.kind.get_index_of(&kind.id).unwrap_or(usize::MAX), kind.name.clone()));

    let settings = program.fields.iter().filter(|field| field.kind == GAME && field.role == Role::Setting);
    let setting = |field: &Field| {
        let path = ["setting", &field.name].map(String::from);
        Some(FieldSchema { label: name_of(tree, &path), first: true, ..field_schema(program, tree, field, &path)? })
    };
    let blank = |(name, blank): (&String, &super::DeclaredBlank)| {
        let all = kinds.iter().filter(|kind| Some(&kind.id) == blank.of.as_ref()).flat_map(|kind| &kind.entries);
        let mut among: Vec<_> =
            all.filter(|it| blank.among.is_empty() || blank.among.contains(&it.id)).cloned().collect();
        among.sort_by_key(|entry| blank.among.iter().position(|id| *id == entry.id));
        let value = among.first().map_or_else(|| blank.value.unwrap_or(1).to_string(), |first| first.id.clone());
        (name.clone(), Blank { value, among })
    };
    let mut blanks: IndexMap<String, Blank> = declared.blank.iter().map(blank).collect();
    blanks.entry("amount".to_owned()).or_insert(Blank { value: "1".to_owned(), among: Vec::new() });
    if declared.moment.is_empty() {
        add_phrases_from_steps(program, tree, &mut declared);
    }
    FormSchema {
        settings: settings.filter_map(setting).collect(),
        kinds,
        blanks,
        moments: declared.moment,
        bonuses: declared.bonus,
        conditions: declared.condition,
        costs: declared.cost,
        effects: declared.effect,
        limits: declared.limit,
    }
}

fn kind(program: &Program, tree: &Tree, at: KindId, form: Option<&KindForm>) -> KindSchema {
    let (kind, plain) = (&program.kinds[at], KindForm::default());
    let (id, shown) = (&kind.name, form.unwrap_or(&plain));
    let field = |&field: &usize| {
        let field = &program.fields[field];
        let group = if field.role == Role::State { "state" } else { "field" };
        let mut schema = field_schema(program, tree, field, &["kind", id, group, &field.name].map(String::from))?;
        schema.first = shown.fields.contains_key(&field.name) || (form.is_none() && field.role != Role::State);
        schema.label = shown.fields.get(&field.name).cloned().unwrap_or(schema.label);
        schema.says = shown.says.get(&field.name).cloned().unwrap_or_default();
        schema.code = shown.code.get(&field.name).cloned().unwrap_or_default();
        Some(schema).filter(|schema| schema.first || field.role != Role::State)
    };
    let mut fields: Vec<FieldSchema> = kind.fields.values().filter_map(field).collect();
    if kind.is_card && !kind.per_player {
        let (id, label) = ("copies".to_owned(), "Copies".to_owned());
        let first = form.is_none() || shown.fields.contains_key(&id);
        let (doc, of, input) = (String::new(), Vec::new(), FieldInput::Number);
        fields.push(FieldSchema {
            id,
            label,
            doc,
            first,
            input,
            of,
            required: false,
            usual: 1.into(),
            says: String::new(),
            code: Vec::new(),
        });
    }
    fields.sort_by_key(|field| shown.fields.get_index_of(&field.id).unwrap_or(usize::MAX));

    let is_held = kind.is_card || program.fields.iter().any(|it| it.grants && it.ty.item().kinds().contains(&at));
    let entry = |entry: &str| EntryName { id: entry.to_owned(), name: name_of(tree, &[id.clone(), entry.to_owned()]) };
    let mut entries: Vec<EntryName> = tree.ids(id).unwrap_or_default().into_iter().map(entry).collect();
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    KindSchema {
        id: id.clone(),
        name: shown.name.clone().unwrap_or_else(|| capitalised(&spaced(id))),
        usual: form.is_some(),
        abilities: shown.abilities.unwrap_or(if is_held { AbilityStyle::Own } else { AbilityStyle::None }),
        fields,
        entries,
    }
}

/// None for a field that is private, or that no form can hold. `path` leads to where it is declared.
fn field_schema(program: &Program, tree: &Tree, field: &Field, path: &[String]) -> Option<FieldSchema> {
    let declared = tree.inspect(path)?.value;
    let input = match (&field.role, &field.ty) {
        _ if declared["private"] == true => return None,
        (Role::Effect, _) => FieldInput::Effects,
        (Role::Query, Type::Bool) => FieldInput::Condition,
        (Role::Query, _) => FieldInput::Rule,
        (_, Type::Int | Type::MaybeInt) => FieldInput::Number,
        (_, Type::Bool) => FieldInput::Truth,
        (_, Type::Text) => FieldInput::Text,
        (_, Type::Thing(..)) => FieldInput::Entry,
        (_, Type::List(item)) if !item.kinds().is_empty() => FieldInput::Entries,
        _ => return None,
    };
    Some(FieldSchema {
        id: field.name.clone(),
        label: capitalised(&spaced(&field.name)),
        doc: declared["doc"].as_str().unwrap_or("").to_owned(),
        first: false,
        input,
        of: field.ty.item().kinds().iter().map(|&kind| program.kinds[kind].name.clone()).collect(),
        required: declared["required"] == true || matches!(field.ty, Type::Thing(_, false)),
        usual: declared["value"].clone(),
        says: String::new(),
        code: Vec::new(),
    })
}

/// For a game that has written no phrases: its menus and steps as moments, and as effects those that need only a player
/// and a number.
fn add_phrases_from_steps(program: &Program, tree: &Tree, declared: &mut Declared) {
    let written = |section: &str, id: &str| tree.root.get(section)?.get(id);
    let is_public = |node: &Node| node.get("private").is_none() && !tree.test_files.contains(&node.key.file);
    let moment = |text, key: &str, value| Phrase { text, keys: [(key.to_owned(), value)].into(), ..Phrase::default() };
    for id in program.menus.keys().filter(|id| written("menu", id).is_some_and(is_public)) {
        declared.moment.push(moment(format!("As a choice of {}", spaced(id)), "offer", id.clone()));
    }
    for (id, step) in program.steps.iter().filter(|(id, _)| written("step", id).is_some_and(is_public)) {
        let (words, player) = (spaced(id), Type::of(PLAYER));
        for window in ["before", "after"] {
            declared.moment.push(moment(format!("{} {words}", capitalised(window)), "on", format!("{window} {id}")));
        }
        let needed: Vec<&Type> = step.params().iter().filter(|it| it.default.is_none()).map(|it| &it.ty).collect();
        let (text, rule) = match needed[..] {
            [only] if *only == player => (words, format!("{id}(@who@)")),
            [first, Type::Int] if *first == player => (format!("{words}: @amount@"), format!("{id}(@who@, @amount@)")),
            _ => continue,
        };
        declared.effect.push(Phrase { text, rule, ..Phrase::default() });
    }
}
