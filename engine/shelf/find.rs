//! Turns names into the files of packages: bundled, installed, or at a path.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::bundled::Bundle;
use super::{Shelves, Store, package_at, rulesets};
use crate::game::WrongRules;
use crate::package::{self, Files, Manifest, Recipe, Role, Shelf};
use crate::source::similar::Vocabulary;
use crate::source::{Code, Diagnostic, Sources, Span};

/// Rules as people ask for them: each package by its id or its path.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Request {
    /// A mod's path stands for its ruleset with that mod.
    pub ruleset: String,
    pub mods: Vec<String>,
    /// Each is `KEY=VALUE`.
    pub sets: Vec<String>,
}

/// The files that were named, and where to look for what they require.
pub struct Named {
    pub recipe: Recipe,
    pub shelves: Shelves,
    /// Lines on how the names were read.
    pub notes: Vec<String>,
}

pub fn recipe(store: Arc<dyn Store>, request: &Request) -> Result<Named, WrongRules> {
    let recipe = Recipe { sets: request.sets.clone(), ..Recipe::default() };
    let (mut named, mut sources) =
        (Named { recipe, shelves: Shelves::new(store), notes: Vec::new() }, Sources::default());
    let diagnostics = match named.add_ruleset(&request.ruleset, &mut sources) {
        Ok(Some(ruleset)) => named.add_mods(&ruleset, &request.mods, &mut sources),
        // Without the ruleset's id there is no finding its mods, and loading it will say what is wrong.
        Ok(None) => Vec::new(),
        Err(error) => vec![error],
    };
    if diagnostics.is_empty() {
        return Ok(named);
    }
    Err(WrongRules { diagnostics, sources: Box::new(sources), order: Vec::new() })
}

impl Named {
    /// Gives the ruleset's id, if it can be read.
    fn add_ruleset(&mut self, name: &str, sources: &mut Sources) -> Result<Option<String>, Diagnostic> {
        let Self { recipe, shelves, .. } = self;
        recipe.ruleset = find_ruleset(name, shelves).ok_or_else(|| no_ruleset(name, &*shelves.store, sources))?;
        let mut manifest = Manifest::peek(&recipe.ruleset);
        if let Some(named) = manifest.take_if(|manifest| manifest.role == Role::Mod) {
            let found = ruleset_of(&named, Path::new(name), shelves);
            let found = found.ok_or_else(|| no_ruleset_for(&named, &recipe.ruleset, sources))?;
            recipe.mods.push(std::mem::replace(&mut recipe.ruleset, found));
            shelves.look_beside_mod(Path::new(name));
            manifest = Manifest::peek(&recipe.ruleset);
        }
        Ok(manifest.map(|manifest| manifest.id))
    }

    fn add_mods(&mut self, ruleset: &str, names: &[String], sources: &mut Sources) -> Vec<Diagnostic> {
        let Self { recipe, shelves, notes } = self;
        let id = |files: &Files| Manifest::peek(files).map(|manifest| manifest.id);
        let (mut known, mut errors) = (recipe.mods.iter().filter_map(id).collect::<BTreeSet<_>>(), Vec::new());
        let (ids, paths): (Vec<_>, Vec<_>) = names.iter().partition(|name| !is_path(name));
        for name in paths.into_iter().chain(ids) {
            let by_id = || Some(name).filter(|name| !is_path(name)).and_then(|id| shelves.find_named(ruleset, id));
            let files = if known.contains(name) {
                continue;
            } else if let Some(files) = by_id() {
                notes.extend(shelves.passed_over(&files, ruleset, name));
                files
            } else if let Some(files) = package_at(&*shelves.store, Path::new(name)) {
                shelves.look_beside_mod(Path::new(name));
                files
            } else {
                errors.push(no_mod(name, ruleset, shelves, sources));
                continue;
            };
            known.extend(id(&files));
            recipe.mods.push(files);
        }
        errors
    }
}

/// The bundled ruleset that has a mod of this id, if the name is no ruleset, file or folder.
pub fn ruleset_with_mod(store: Arc<dyn Store>, name: &str) -> Option<String> {
    let mut shelves = Shelves::new(store);
    if is_path(name) || find_ruleset(name, &mut shelves).is_some() {
        return None;
    }
    rulesets().into_iter().map(|found| found.id).find(|ruleset| shelves.find_named(ruleset, name).is_some())
}

pub fn is_path(name: &str) -> bool {
    name.contains(['/', '\\', '.'])
}

/// A path, written so that it cannot be taken for an id.
pub fn as_path(path: &str) -> String {
    if is_path(path) { path.to_owned() } else { format!("./{path}") }
}

fn find_ruleset(name: &str, shelves: &mut Shelves) -> Option<Files> {
    Bundle::rulesets().get(name).or_else(|| ruleset_at(Path::new(name), shelves))
}

fn ruleset_at(path: &Path, shelves: &mut Shelves) -> Option<Files> {
    let files = package_at(&*shelves.store, path)?;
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

fn no_ruleset(name: &str, store: &dyn Store, sources: &mut Sources) -> Diagnostic {
    let error =
        Diagnostic::error(Code::MissingPackage, format!("`{name}` is not a bundled ruleset, a folder or a file"))
            .label(typed("RULESET", name, sources), "");
    match with_its_ending(name, store) {
        Some(help) => error.help(help),
        None => error.suggest(name, rulesets().iter().map(|found| found.id.as_str())),
    }
}

/// File managers hide the endings of names.
fn with_its_ending(name: &str, store: &dyn Store) -> Option<String> {
    let mut paths = [".txt", ".toml", ".toml.txt", ".zip"].into_iter().map(|ending| format!("{name}{ending}"));
    paths.find(|path| store.entry(Path::new(path)).is_some()).map(|path| format!("did you mean `{path}`?"))
}

fn no_ruleset_for(manifest: &Manifest, files: &Files, sources: &mut Sources) -> Diagnostic {
    *sources = files.manifest_sources();
    let Some(wanted) = manifest.rulesets.first() else { return unsaid_ruleset(manifest, sources) };
    if let Some(ruleset) = rulesets().into_iter().find(|it| Bundle::mods(&it.id).get(&wanted.id).is_some()) {
        let (lines, id) = (format!("\"{}\"\nrequires = [\"{}\"]", ruleset.id, wanted.id), &wanted.id);
        let error = Diagnostic::error(Code::MissingPackage, format!("`{id}` is a mod, and not a ruleset"));
        let help = format!("write `for = \"{}\"`, and `requires = [\"{id}\"]` below it", ruleset.id);
        return error.label(wanted.span, "").help(help).fix("Require it", Span { inner: None, ..wanted.span }, lines);
    }
    Diagnostic::error(Code::MissingPackage, format!("`{}` is not a bundled ruleset", wanted.id))
        .label(wanted.span, "")
        .help("give the ruleset's folder first, and this mod after --mod")
        .guess(&rulesets_like(&wanted.id))
}

/// A mod has no `for`, or has it under another word, or holds a game's title in it.
fn unsaid_ruleset(manifest: &Manifest, sources: &Sources) -> Diagnostic {
    let file = manifest.span.file;
    let root = package::outline(file, sources.text(file));
    let keys = root.get("mod").and_then(|table| table.table()).into_iter().flatten();
    let mut keys = keys.filter(|(key, _)| *key == "for" || !Vocabulary::default().nearest(key, ["for"]).is_empty());
    let error = Diagnostic::error(Code::MissingKey, format!("`{}` does not say which ruleset it is for", manifest.id));
    let line = |id: &String| format!("for = \"{id}\"");
    if let Some((_, node)) = keys.next() {
        let pair = Span::new(file, node.key.start as usize..node.span.end as usize);
        let lines: Vec<String> = rulesets_like(node.text().unwrap_or("")).iter().map(line).collect();
        return error.label(pair, "").help("write `for = \"RULESET\"`; `houserule list` gives their ids").guess(&lines);
    }
    // The ruleset with the most files is the one that most mods are for.
    let mut all = rulesets();
    all.sort_by_key(|found| std::cmp::Reverse(found.files.files.len()));
    let end = sources.line_at(file, manifest.span.start as usize).1.end;
    let example = all.first().map_or_else(String::new, |found| format!(", such as `{}`", line(&found.id)));
    let error = error.label(manifest.span, "").help(format!("add `for = \"RULESET\"` under [mod]{example}"));
    let add =
        |error: Diagnostic, line| error.fix(format!("Add `{line}`"), Span::new(file, end..end), format!("\n{line}"));
    all.iter().map(|found| line(&found.id)).fold(error, add)
}

/// The ids of the bundled rulesets that an id or a title may stand for, likeliest first.
fn rulesets_like(written: &str) -> Vec<String> {
    let (mut all, mut vocabulary) = (rulesets(), Vocabulary::default());
    all.sort_by_key(|found| std::cmp::Reverse(found.files.files.len()));
    for found in &all {
        let title = found.manifest.as_ref().map_or("", |manifest| &manifest.name);
        vocabulary.add_display_name(&found.id, title);
        // "Chess, second edition" is also called "Chess 2".
        let number: String = found.id.chars().filter(char::is_ascii_digit).collect();
        vocabulary
            .add_display_name(&found.id, &format!("{} {number}", title.split([',', '(', ':']).next().unwrap_or(title)));
    }
    let mut near = vocabulary.nearest(&format!("{written} "), all.iter().map(|found| found.id.as_str()));
    near.sort_by_key(|(likeness, id)| (usize::MAX - likeness, all.iter().position(|found| found.id == *id)));
    near.into_iter().map(|(_, id)| id.to_owned()).collect()
}

fn no_mod(name: &str, ruleset: &str, shelves: &Shelves, sources: &mut Sources) -> Diagnostic {
    let error = |message| Diagnostic::error(Code::MissingPackage, message);
    let span = typed("--mod", name, sources);
    if let Some(help) = with_its_ending(name, &*shelves.store) {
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
