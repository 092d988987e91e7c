//! Writes a position as a mod with one scenario test, which reaches it by the recorded answers and chance.

use std::path::Path;

use super::current;
use crate::cli::columns::one_line;
use crate::cli::output::quoted;
use crate::cli::saved::SavedGame;
use crate::cli::{Outcome, output};
use crate::disk;
use crate::package::{Files, Manifest, as_toml};
use crate::shelf::is_path;

const WIDTH: usize = 116;

pub fn write(saved: &SavedGame, path: &Path) -> Outcome {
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
fn manifest(saved: &SavedGame, id: &str) -> String {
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

fn test(saved: &SavedGame, id: &str) -> String {
    let (game, program) = (saved.game(), saved.rules().program());
    let answer = |seat: usize, id: &str| string(&format!("{}: {id}", program.seats[seat - 1]));
    let (players, start) = (saved.seats().len(), program.step_name(program.start));
    let mut text = format!("[test.{id}]\nplayers = {players}\nwhen = \"{start}()\"\n");
    text += "# The game stops where its history ends. Add `answers` to go on, and say what should hold.\n";
    match game.decision() {
        Err(fault) => text += &format!("fails = {}\n", string(&fault.to_string())),
        Ok(decision) => {
            if let Some(decision) = decision {
                text += &list("offered", decision.options.iter().map(|option| answer(decision.seat, &option.id)));
            }
            text += &list("then", expectations(saved).iter().map(|rule| string(rule)));
        }
    }
    text += &list("history", saved.answers().iter().map(|step| answer(step.seat, &step.id)));
    let draws = game.history().opening.iter().chain(saved.answers().iter().flat_map(|step| &step.chance));
    text + list("chance", draws.map(|draw| draw.0.to_string())).as_str()
}

/// Who has won, and each seat's score if the rule for that can stand inside another.
fn expectations(saved: &SavedGame) -> Vec<String> {
    let winners = saved.game().winners();
    let mut rules = vec![format!("count(winners) == {}", winners.len())];
    rules.extend(winners.iter().map(|seat| format!("seats[{seat}] in winners")));
    let score = saved.rules().tree().root.get("game").and_then(|game| game.get("score")?.text());
    if let Some(score) = score.filter(|score| !score.contains(['\n', '#', ';'])) {
        let scores: Vec<String> = saved.game().scores().unwrap_or_default().iter().map(i64::to_string).collect();
        rules.push(format!("(({score}) for player in seats) == [{}]", scores.join(", ")));
    }
    rules
}

/// A key and its array, on as few lines as fit.
fn list(key: &str, items: impl Iterator<Item = String>) -> String {
    let mut lines = vec![String::new()];
    for item in items {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.len() + item.len() < WIDTH => *line += &format!(" {item},"),
            _ => lines.push(format!(" {item},")),
        }
    }
    match lines.as_slice() {
        [line] => format!("{key} = [{}]\n", line.trim_start().trim_end_matches(',')),
        _ => format!("{key} = [\n {}\n]\n", lines.join("\n ")),
    }
}

fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}
