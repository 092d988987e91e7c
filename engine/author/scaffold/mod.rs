//! The first files of a new mod or game: from a template, or as a copy of another mod.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::forms;
use crate::compile::Program;
use crate::package::{Files, Manifest, Recipe, text_of, title_case};
use crate::shelf::{self, Contents, Shelves, Store, Template};
use crate::source::one_line;

/// For a ruleset that has no template of its own.
const RULE: &str = include_str!("rule.toml.in");
const GAME: &str = include_str!("game.toml.in");

/// The templates of a ruleset, and then those of every mod that can be found for it.
pub fn templates(store: &Arc<dyn Store>, recipe: &Recipe, shelves: &Shelves) -> Vec<Template> {
    let mods = shelves.mods(&ruleset_id(recipe));
    let packages = std::iter::once(&recipe.ruleset).chain(mods.iter().map(|found| &found.files));
    let own = shelf::supplied(store, packages, "templates");
    let general = || Template { name: "rule".to_owned(), file: String::new(), text: RULE.to_owned() };
    if own.is_empty() { vec![general()] } else { own }
}

/// `mods/Big Guns!.toml` gives `big-guns`.
pub fn id_from(name: &str) -> Option<String> {
    let name = Files::id_from_name(&Path::new(name).file_name()?.to_string_lossy());
    let words: Vec<&str> = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    name.contains(|letter: char| letter.is_ascii_alphabetic()).then(|| words.join("-"))
}

pub fn name_from(id: &str) -> String {
    title_case(&id.replace('-', "_"))
}

pub fn ruleset_id(recipe: &Recipe) -> String {
    Manifest::peek(&recipe.ruleset).map(|manifest| manifest.id).unwrap_or_default()
}

/// The id of the entry that a template makes, in a mod with this id.
pub fn key_from(id: &str) -> String {
    let words = id.replace('-', "_");
    if id.starts_with(|first: char| first.is_ascii_digit()) { format!("the_{words}") } else { words }
}

/// A mod with this id and name, from a template of these rules.
pub fn filled(template: &Template, [id, name]: [&str; 2], recipe: &Recipe, program: &Program) -> String {
    // For an entry that needs a number which no other has.
    let number = 900 + crc32fast::hash(id.as_bytes()) % 9000;
    let blanks = [
        ("@id@", id),
        ("@key@", &key_from(id)),
        ("@ruleset@", &ruleset_id(recipe)),
        ("@start@", program.step_name(program.start)),
        ("@number@", &number.to_string()),
        ("@name@", &escaped(name)),
    ];
    blanks.iter().fold(template.text.clone(), |text, (blank, value)| text.replace(blank, value))
}

/// The `ruleset.toml` of a small game with this id and name.
pub fn game([id, name]: [&str; 2]) -> String {
    GAME.replace("@id@", id).replace("@name@", &escaped(name))
}

/// As it stands between double quotes.
fn escaped(text: &str) -> String {
    one_line(text).replace('\\', "\\\\").replace('"', "\\\"")
}

/// A package's files under another id and perhaps name, and otherwise as they are. None if its manifest cannot be read.
pub fn renamed(mut files: Contents, id: &str, name: Option<&str>) -> Option<Contents> {
    let manifest = files.iter().position(|(path, _)| Files::is_manifest(path)).unwrap_or(0);
    let (_, bytes) = files.get_mut(manifest)?;
    let mut text = text_of(bytes).replace("\r\n", "\n");
    let values = forms::read(&text)?;
    let table = ["mod", "ruleset"].into_iter().find(|table| values.get(table).is_some())?;
    for (key, value) in [("id", Some(id)), ("name", name)].into_iter().filter_map(|(key, it)| Some((key, it?))) {
        text = forms::edit(&text, &[table.to_owned(), key.to_owned()], &Value::from(value)).ok()?;
    }
    *bytes = text.into_bytes();
    Some(files)
}
