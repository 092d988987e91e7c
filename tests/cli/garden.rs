//! The small ruleset in tests/fixtures, and a short way to write mods for it.

use std::path::Path;

use serde_json::Value;

use crate::{Folder, Run};

pub const GARDEN: &str = "rulesets/garden";

/// A folder that holds a copy of the fixtures.
pub fn garden() -> Folder {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    files_under(&root).iter().fold(Folder::new(), |folder, path| {
        folder.file(path.strip_prefix(&root).unwrap().to_str().unwrap(), std::fs::read(path).unwrap())
    })
}

/// Every file in a folder and those inside it, in order.
pub fn files_under(path: &Path) -> Vec<std::path::PathBuf> {
    let Ok(entries) = std::fs::read_dir(path) else { return vec![path.to_owned()] };
    let mut files: Vec<_> = entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect();
    files.sort();
    files
}

/// The text of a mod. `rest` starts inside its manifest.
pub fn a_mod(id: &str, rest: &str) -> String {
    format!("[mod]\nid = \"{id}\"\nfor = \"garden\"\n{rest}\n")
}

/// Runs a command with `--json`, with these mods named in this order.
pub fn with_mods(command: &str, mods: &[(&str, &str)], more: &[&str]) -> Run {
    let folder =
        mods.iter().fold(garden(), |folder, (id, rest)| folder.file(&format!("mods/{id}.toml"), a_mod(id, rest)));
    let mut args = vec![command, GARDEN, "--json"];
    args.extend(mods.iter().flat_map(|(id, _)| ["--mod", id]));
    folder.run(&[&args, more].concat())
}

#[track_caller]
pub fn value_of(path: &str, mods: &[(&str, &str)]) -> Value {
    with_mods("show", mods, &[path]).ok().json()["value"].take()
}

/// The code of each diagnostic of a run that failed.
#[track_caller]
pub fn codes(run: &Run) -> Vec<String> {
    assert_eq!(run.code, 1, "{run:#?}");
    let report = run.json();
    report["diagnostics"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
}
