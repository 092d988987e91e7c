//! The rules of the source tree itself.

use std::path::Path;

use crate::garden::files_under;

/// A folder uses only those before it. The last two are the front ends.
const LAYERS: [&str; 9] = ["source", "package", "syntax", "compile", "game", "bots", "lab", "cli", "table"];
const FRONT_ENDS: [&str; 2] = ["cli", "table"];

const OUTSIDE_WORLD: [&str; 13] = [
    "std::fs",
    "std::net",
    "std::env",
    "std::process",
    "stdin",
    "stdout",
    "stderr",
    "print!",
    "println!",
    "dbg!",
    "Instant",
    "SystemTime",
    "include_dir",
];

const GAME_WORDS: [&str; 20] = [
    "ti3",
    "ti4",
    "twilight",
    "imperium",
    "ship",
    "planet",
    "fleet",
    "agenda",
    "faction",
    "galaxy",
    "wormhole",
    "dreadnought",
    "cruiser",
    "infantry",
    "mecatol",
    "technology",
    "anomaly",
    "promissory",
    "tactical",
    "pig",
];

/// Each line of each file in a folder, with its place.
fn lines_of(folder: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let lines = files_under(&folder).into_iter().flat_map(|path| {
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        let place = |index: usize| format!("{}:{}", path.display(), index + 1);
        text.lines().enumerate().map(|(index, line)| (place(index), line.to_owned())).collect::<Vec<_>>()
    });
    lines.collect()
}

#[track_caller]
fn assert_no_line(folder: &str, is_wrong: impl Fn(&str) -> bool) {
    let wrong: Vec<_> = lines_of(folder).into_iter().filter(|(_, line)| is_wrong(line)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_folder_is_a_layer() {
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("engine")).unwrap() {
        let path = entry.unwrap().path();
        assert!(path.is_file() || LAYERS.iter().any(|layer| path.ends_with(layer)), "{path:?}");
    }
}

#[test]
fn a_layer_uses_only_those_before_it() {
    for (index, layer) in LAYERS.iter().enumerate().filter(|(_, layer)| !FRONT_ENDS.contains(layer)) {
        let later = &LAYERS[index + 1..];
        // A grouped import would hide the layer's name from this test.
        let reaches_later = |line: &str| later.iter().any(|later| line.contains(&format!("crate::{later}")));
        assert_no_line(&format!("engine/{layer}"), |line| reaches_later(line) || line.contains("crate::{"));
    }
}

#[test]
fn only_front_ends_touch_the_outside() {
    for layer in LAYERS.iter().filter(|layer| !FRONT_ENDS.contains(layer)) {
        assert_no_line(&format!("engine/{layer}"), |line| {
            !line.trim_start().starts_with("//") && OUTSIDE_WORLD.iter().any(|name| line.contains(name))
        });
    }
}

#[test]
fn the_engine_and_the_grammar_know_no_game() {
    for folder in ["engine", "grammar"] {
        assert_no_line(folder, |line| {
            let line = line.to_lowercase();
            let mut words = line.split(|character: char| !character.is_alphanumeric());
            words.any(|word| GAME_WORDS.contains(&word.strip_suffix('s').unwrap_or(word)))
        });
    }
}
