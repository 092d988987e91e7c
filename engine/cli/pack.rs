//! `houserule pack`: checks a mod, and packs it as one zip to pass on.

use std::path::PathBuf;

use super::args::Changes;
use super::columns::{one_line, plural};
use super::{Failure, Outcome, RulesArgs, load, output};
use crate::compile::Tests;
use crate::disk::{self, Output};
use crate::package::{Manifest, Role};
use crate::shelf;

#[derive(clap::Args)]
pub struct Args {
    /// The mod's file, folder or id, or a ruleset's folder
    #[arg(value_name = "MOD")]
    path: String,

    /// The zip to write [default: the mod's id, with .zip]
    #[arg(long, value_name = "FILE.zip")]
    out: Option<PathBuf>,

    /// The ruleset's folder, for a mod of a game that is not bundled
    #[arg(long, value_name = "FOLDER")]
    ruleset: Option<String>,

    /// Write JSON, for programs to read
    #[arg(long)]
    json: bool,
}

pub fn run(Args { path, out, ruleset, json }: Args) -> Outcome {
    if out.as_ref().is_some_and(|out| !out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))) {
        return Err(Failure::Usage("the name after --out must end in .zip, or the file would not load".to_owned()));
    }
    let ruleset = ruleset.or_else(|| shelf::ruleset_with_mod(disk::store(), &path));
    let mods = ruleset.iter().map(|_| path.clone()).collect();
    let args = RulesArgs { ruleset: ruleset.unwrap_or(path), changes: Changes { mods, sets: Vec::new() }, json };
    let rules = load::rules(&args, None, Tests::Subjects)?;
    let recipe = rules.recipe();
    let package = recipe.mods.first().unwrap_or(&recipe.ruleset);
    let id = Manifest::peek(package).map(|manifest| manifest.id).unwrap_or_default();
    let files = shelf::contents(&disk::store(), package).map_err(Failure::Message)?;

    let out = out.unwrap_or_else(|| format!("{id}.zip").into());
    let output = Output::check(&out, "a packed mod")?;
    let zip = shelf::zip(&id, &files, &output.mark()).map_err(|error| Failure::Message(error.to_string()))?;
    output.write(&zip)?;
    let own = recipe.required.iter().filter(|files| !shelf::is_bundled(files)).filter_map(Manifest::peek);
    for needed in own.filter(|manifest| manifest.role != Role::Ruleset) {
        output::note(format_args!(
            "It requires `{}`, which is not bundled, so pass that on too.",
            one_line(&needed.id)
        ));
    }
    if json {
        let paths: Vec<_> = files.iter().map(|(path, _)| path).collect();
        return output::json(&serde_json::json!({ "id": id, "file": out, "files": paths }));
    }
    let count = plural(files.len() as u64, "file");
    output::line(format_args!("Wrote {}, with {count}. It loads as it is, wherever a folder does.", out.display()))
}
