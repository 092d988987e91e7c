//! Writes a position as a mod with one scenario test.

use std::path::Path;

use super::current;
use crate::cli::columns::one_line;
use crate::cli::output::quoted;
use crate::cli::{Outcome, output};
use crate::disk;
use crate::package::{Files, Manifest, as_toml};
use crate::session::Session;
use crate::session::scenario::{list, string, test};
use crate::shelf::is_path;

pub fn write(saved: &Session, path: &Path) -> Outcome {
    // What the test requires is found by its id, unless it was named by a path.
    let named = current::names(saved);
    let mods = named.changes.mods.iter().filter(|name| is_path(name));
    let mods: String = mods.map(|name| format!(" --mod {}", quoted(name))).collect();
    let (ruleset, file) = (quoted(&named.ruleset), quoted(&path.to_string_lossy()));
    let command = one_line(&format!("houserule test {ruleset}{mods} --mod {file}"));

    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<&str> = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let id = [&["position"], words.as_slice()].concat();
    let text = format!("# {command}\n\n{}\n{}", manifest(saved, &id.join("-")), test(saved, &id.join("_")));
    disk::create(path, text.as_bytes())?;
    output::note(format_args!("To run the test: {command}"));
    Ok(())
}

/// The mod's own table, and a patch for each `--set`.
fn manifest(saved: &Session, id: &str) -> String {
    let (recipe, tree) = (saved.rules().recipe(), saved.rules().tree());
    let id_of = |files: &Files| string(&Manifest::peek(files).map(|manifest| manifest.id).unwrap_or_default());
    let mut text = format!("[mod]\nid = \"{id}\"\nfor = {}\n", id_of(&recipe.ruleset));
    if !recipe.mods.is_empty() {
        text += &list("requires", recipe.mods.iter().map(id_of));
    }
    let patch = |set: &String| {
        let mut keys: Vec<&str> = set.split_once('=')?.0.split('.').map(str::trim).collect();
        if let [id] | ["setting", id] = keys[..] {
            keys = vec!["setting", id, "value"];
        }
        let keys: Vec<String> = keys.into_iter().map(String::from).collect();
        let path: Vec<String> = keys.iter().map(|key| toml_edit::Key::new(key).to_string()).collect();
        Some(format!("{} = {}\n", path.join("."), as_toml(&tree.inspect(&keys)?.value)))
    };
    let patches: std::collections::BTreeSet<String> = recipe.sets.iter().filter_map(patch).collect();
    if !patches.is_empty() {
        text += "\n[patch]\n";
        text.extend(patches);
    }
    text
}
