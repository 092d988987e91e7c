//! Turns the names on a command line into the files of packages: bundled, installed, or at a path.

mod disk;
mod place;
mod shelves;
mod templates;

use std::path::Path;

use super::args::Changes;
use super::output;
use crate::package::{Files, Manifest, Recipe, Role, Shelf};
use crate::source::{Code, Diagnostic, Sources, Span, printable};

pub use disk::package as package_at;
use place::Place;
pub use place::{Found, drop_bundled_tests};
pub use shelves::Shelves;
pub use templates::{Template, templates};

/// The bundled rulesets, by id.
pub fn rulesets() -> Vec<Found> {
    Place::RULESETS.packages().filter(|found| found.role().is_none_or(|role| role == Role::Ruleset)).collect()
}

/// The files that were named, and where to look for what they require. Reports point into `sources`.
pub fn recipe(ruleset: &str, changes: &Changes, sources: &mut Sources) -> Result<(Recipe, Shelves), Vec<Diagnostic>> {
    let mut recipe = Recipe { sets: changes.sets.clone(), ..Recipe::default() };
    let mut shelves = Shelves::default();
    recipe.ruleset = find_ruleset(ruleset, &mut shelves).ok_or_else(|| vec![no_ruleset(ruleset, sources)])?;

    let mut manifest = Manifest::peek(&recipe.ruleset);
    if let Some(named) = manifest.take_if(|manifest| manifest.role == Role::Mod) {
        let found = ruleset_of(&named, Path::new(ruleset), &mut shelves);
        let found = found.ok_or_else(|| vec![no_ruleset_for(&named, &recipe.ruleset, sources)])?;
        recipe.mods.push(std::mem::replace(&mut recipe.ruleset, found));
        shelves.look_beside_mod(Path::new(ruleset));
        manifest = Manifest::peek(&recipe.ruleset);
    }
    // Without the ruleset's id there is no finding its mods, and loading it will say what is wrong.
    let Some(Manifest { id: ruleset, .. }) = manifest else { return Ok((recipe, shelves)) };

    let mut errors = Vec::new();
    let (ids, paths): (Vec<_>, Vec<_>) = changes.mods.iter().partition(|name| !is_path(name));
    for name in paths.into_iter().chain(ids) {
        let by_id = || Some(name).filter(|name| !is_path(name)).and_then(|id| shelves.find(&ruleset, id));
        if recipe.mods.iter().filter_map(Manifest::peek).any(|named| named.id == *name) {
            continue;
        } else if let Some(files) = by_id() {
            if let Some(path) = shelves.hidden_by(&files, &ruleset, name) {
                let note = format!(
                    "there are two mods called `{name}`, and the one at {path} is not loaded; to load it, give its path"
                );
                output::note(format_args!("warning: {}", printable(&note)));
            }
            recipe.mods.push(files);
        } else if let Some(files) = disk::package(Path::new(name)) {
            recipe.mods.push(files);
            shelves.look_beside_mod(Path::new(name));
        } else {
            errors.push(no_mod(name, &ruleset, &shelves, sources));
        }
    }
    if errors.is_empty() { Ok((recipe, shelves)) } else { Err(errors) }
}

pub fn is_path(name: &str) -> bool {
    name.contains(['/', '\\', '.'])
}

fn find_ruleset(name: &str, shelves: &mut Shelves) -> Option<Files> {
    Place::RULESETS.read(name).or_else(|| ruleset_at(Path::new(name), shelves))
}

fn ruleset_at(path: &Path, shelves: &mut Shelves) -> Option<Files> {
    let files = disk::package(path)?;
    if Manifest::peek(&files).is_some_and(|manifest| manifest.role == Role::Ruleset) {
        shelves.look_beside_ruleset(Path::new(&files.folder));
    }
    Some(files)
}

/// A mod in X/mods/ID belongs with X/rulesets/ID, if that is there. Otherwise a bundled ruleset comes first.
fn ruleset_of(manifest: &Manifest, path: &Path, shelves: &mut Shelves) -> Option<Files> {
    let id = &manifest.rulesets.first()?.id;
    let project = path.ancestors().find(|folder| folder.ends_with(Path::new("mods").join(id)));
    let own = project.and_then(|folder| Some(folder.parent()?.parent()?.join("rulesets").join(id)));
    own.and_then(|folder| ruleset_at(&folder, shelves))
        .or_else(|| find_ruleset(id, shelves))
        .or_else(|| ruleset_at(&path.parent()?.join(id), shelves))
}

/// A place for a report to point at, in something that was typed on the command line.
pub fn typed(what: &str, text: &str, sources: &mut Sources) -> Span {
    Span::new(sources.add(what, text), 0..text.len())
}

fn no_ruleset(name: &str, sources: &mut Sources) -> Diagnostic {
    let error =
        Diagnostic::error(Code::MissingPackage, format!("`{name}` is not a bundled ruleset, a folder or a file"))
            .label(typed("RULESET", name, sources), "");
    match with_its_ending(name) {
        Some(help) => error.help(help),
        None => error.suggest(name, rulesets().iter().map(|found| found.id.as_str())),
    }
}

/// File managers hide the endings of names.
fn with_its_ending(name: &str) -> Option<String> {
    let mut paths = [".txt", ".toml", ".toml.txt"].into_iter().map(|ending| format!("{name}{ending}"));
    paths.find(|path| Path::new(path).exists()).map(|path| format!("did you mean `{path}`?"))
}

fn no_ruleset_for(manifest: &Manifest, files: &Files, sources: &mut Sources) -> Diagnostic {
    *sources = files.manifest_sources();
    let Some(wanted) = manifest.rulesets.first() else {
        return Diagnostic::error(Code::MissingKey, format!("`{}` does not say which ruleset it is for", manifest.id))
            .label(manifest.span, "")
            .help("add `for = \"RULESET\"` under [mod]");
    };
    Diagnostic::error(Code::MissingPackage, format!("`{}` is not a bundled ruleset", wanted.id))
        .label(wanted.span, "")
        .help("give the ruleset's folder first, and this mod after --mod")
        .suggest_near(&wanted.id, rulesets().iter().map(|found| found.id.as_str()))
}

fn no_mod(name: &str, ruleset: &str, shelves: &Shelves, sources: &mut Sources) -> Diagnostic {
    let error = |message| Diagnostic::error(Code::MissingPackage, message);
    let span = typed("--mod", name, sources);
    if let Some(help) = with_its_ending(name) {
        return error(format!("there is no file `{name}`")).label(span, "").help(help);
    }
    if is_path(name) {
        return error(format!("there is no file or folder `{name}`")).label(span, "");
    }
    error(format!("`{name}` is not a mod for {ruleset}"))
        .label(span, "not bundled or installed, and not a path")
        .help(format!("`houserule list {ruleset} mod` lists them"))
        .suggest_near(name, shelves.ids(ruleset).iter().map(String::as_str))
}
