//! Finds today's versions of the packages that a save holds.
//!
//! A save may be a stranger's, so a path in it counts only if it leads to a package with the id that was saved.

use std::path::Path;

use crate::cli::args::Changes;
use crate::cli::columns::one_line;
use crate::cli::{Outcome, RulesArgs, load, output};
use crate::compile::Tests;
use crate::game::Rules;
use crate::package::{Files, Manifest};
use crate::session::Session;
use crate::shelf::{self, Request, is_path};

pub fn rules(saved: &Session, json: bool) -> Outcome<Rules> {
    load::rules(&RulesArgs { json, ..names(saved) }, Some(saved.seats().len()), Tests::None)
}

/// Each package by the path that it was loaded from if it is still there, and otherwise by its id.
pub fn names(saved: &Session) -> RulesArgs {
    let (Request { ruleset, mods, sets }, recipe) = (saved.seating().request.clone(), saved.rules().recipe());
    let paths = mods.iter().chain([&ruleset]).filter(|name| is_path(name));
    let mut found: Vec<(String, &String)> = Vec::new();
    for path in paths {
        match shelf::package_at(&*crate::disk::store(), Path::new(path)).as_ref().and_then(Manifest::peek) {
            Some(manifest) => found.push((manifest.id, path)),
            None => output::note(one_line(&format!("warning: {path} is gone or unreadable; looking for it by its id"))),
        }
    }
    let name = |files: &Files| {
        let id = Manifest::peek(files).map(|manifest| manifest.id).unwrap_or_default();
        found.iter().find(|(other, _)| *other == id).map_or(id, |(_, path)| (*path).clone())
    };
    let changes = Changes { mods: recipe.mods.iter().map(name).collect(), sets };
    RulesArgs { ruleset: name(&recipe.ruleset), changes, json: false }
}
