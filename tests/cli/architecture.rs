//! The rules of the source tree itself.

use std::path::Path;

use crate::garden::files_under;

/// A folder uses only those before it. The core touches nothing outside the program.
const CORE: [&str; 13] = [
    "source", "package", "syntax", "compile", "game", "bots", "lab", "shelf", "study", "author", "protocol",
    "workshop", "session",
];
/// Each may use the core and `disk`, and no other.
const FRONT_ENDS: [&str; 4] = ["cli", "server", "lsp", "wasm"];

const OUTSIDE_WORLD: [&str; 12] = [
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

/// Each line of each file in a folder, with its place. Files that only tests use are left out.
fn lines_of(folder: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let is_test = |path: &Path| {
        path.parent().unwrap().ends_with("tests")
            || ["tests.rs", "protocol/typescript.rs"].iter().any(|it| path.ends_with(it))
    };
    let lines = files_under(&folder).into_iter().filter(|path| !is_test(path)).flat_map(|path| {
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

fn layers() -> Vec<&'static str> {
    [&CORE[..], &["disk"], &FRONT_ENDS].concat()
}

#[test]
fn every_folder_is_a_layer() {
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("engine")).unwrap() {
        let path = entry.unwrap().path();
        assert!(path.is_file() || layers().iter().any(|layer| path.ends_with(layer)), "{path:?}");
    }
}

#[test]
fn a_layer_uses_only_those_before_it_and_no_front_end_another() {
    let layers = layers();
    for (index, layer) in layers.iter().enumerate() {
        let barred: Vec<_> = layers[index + 1..].iter().chain(&FRONT_ENDS).filter(|other| *other != layer).collect();
        // A grouped import would hide the layer's name from this test.
        let reaches = |line: &str| barred.iter().any(|other| line.contains(&format!("crate::{other}")));
        assert_no_line(&format!("engine/{layer}"), |line| reaches(line) || line.contains("crate::{"));
    }
}

#[test]
fn the_core_touches_nothing_outside() {
    for layer in CORE {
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
