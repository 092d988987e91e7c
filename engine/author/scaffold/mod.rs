//! The first files of a new mod or game: from a template, or as a copy of another mod.

use std::path::Path;

use toml_edit::DocumentMut;

use crate::game::Rules;
use crate::package::{Files, Manifest, text_of, title_case};
use crate::shelf::{self, Contents, Store, Template};

/// For a ruleset that has no template of its own.
const RULE: &str = include_str!("rule.toml.in");
const GAME: &str = include_str!("game.toml.in");

/// The ruleset's templates. `typed` is the name that it was asked for by.
pub fn templates(store: &dyn Store, typed: &str, rules: &Rules) -> Vec<Template> {
    let own = shelf::templates(store, typed, rules.recipe());
    if own.is_empty() { vec![Template { name: "rule".to_owned(), text: RULE.to_owned() }] } else { own }
}

/// `mods/Big Guns!.toml` gives `big-guns`.
pub fn id_from(name: &str) -> Option<String> {
    let name = Files::id_from_name(&Path::new(name).file_name()?.to_string_lossy());
    let words: Vec<&str> = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    name.contains(|letter: char| letter.is_ascii_alphabetic()).then(|| words.join("-"))
}

fn name_from(id: &str) -> String {
    title_case(&id.replace('-', "_"))
}

/// A mod with this id, from a template of these rules.
pub fn filled(template: &Template, id: &str, rules: &Rules) -> String {
    let ruleset = Manifest::peek(&rules.recipe().ruleset).map(|manifest| manifest.id).unwrap_or_default();
    let words = id.replace('-', "_");
    let key = if id.starts_with(|first: char| first.is_ascii_digit()) { format!("the_{words}") } else { words };
    let start = rules.program().step_name(rules.program().start);
    let blanks =
        [("@id@", id), ("@key@", &key), ("@name@", &name_from(id)), ("@ruleset@", &ruleset), ("@start@", start)];
    blanks.iter().fold(template.text.clone(), |text, (blank, value)| text.replace(blank, value))
}

/// The `ruleset.toml` of a small game with this id.
pub fn game(id: &str) -> String {
    GAME.replace("@id@", id).replace("@name@", &name_from(id))
}

/// A mod's files under another id and name, and otherwise as they are. None if its manifest cannot be read.
pub fn renamed(mut files: Contents, id: &str) -> Option<Contents> {
    let manifest = files.iter().position(|(path, _)| Files::is_manifest(path)).unwrap_or(0);
    let (_, bytes) = files.get_mut(manifest)?;
    let mut document: DocumentMut = text_of(bytes).parse().ok()?;
    let table = document.get_mut("mod")?.as_table_like_mut()?;
    for (key, text) in [("id", id.to_owned()), ("name", name_from(id))] {
        table.entry(key).or_insert(toml_edit::Item::None).clone_from(&toml_edit::value(text));
    }
    *bytes = document.to_string().into_bytes();
    Some(files)
}
