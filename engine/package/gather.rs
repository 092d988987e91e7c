//! Finds every package that the named ones require, and checks that they can be loaded together.

use super::manifest::Mention;
use super::read::{Written, read};
use super::{Files, Manifest, Recipe, Role};
use crate::source::{Code, Diagnostic, Sources};

/// Where required packages come from.
pub trait Shelf {
    /// The mod for this ruleset, or the library, that has this id.
    fn find(&self, ruleset: &str, id: &str) -> Option<Files>;

    /// The ids that it could find, for suggestions.
    fn ids(&self, ruleset: &str) -> Vec<String>;
}

/// Holds nothing, which is enough to load the recipe of an earlier load.
impl Shelf for () {
    fn find(&self, _: &str, _: &str) -> Option<Files> {
        None
    }

    fn ids(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
}

/// The ruleset, the named mods, and then what they require, which is added to the recipe.
pub(super) fn gather(
    recipe: &mut Recipe,
    shelf: &dyn Shelf,
    sources: &mut Sources,
    out: &mut Vec<Diagnostic>,
) -> Option<Gathered> {
    let ruleset = read(&recipe.ruleset, sources, out).filter(|found| has_role(found, Role::Ruleset, out));
    let mut mods = named_mods(recipe, sources, out);
    let mut packages = vec![ruleset?];
    packages.append(&mut mods);
    let named = packages.iter().skip(1).map(|package| package.manifest.id.clone()).collect();
    packages.extend(recipe.required.iter().filter_map(|files| read(files, sources, out)));

    let ruleset = packages[0].manifest.id.clone();
    let mut unreadable: Vec<String> = recipe.mods.iter().filter_map(|files| Some(Manifest::peek(files)?.id)).collect();
    let mut next = 0;
    while let Some(package) = packages.get(next) {
        let asker = package.manifest.clone();
        for wanted in &asker.requires {
            if !packages.iter().any(|package| package.manifest.id == wanted.id) && !unreadable.contains(&wanted.id) {
                unreadable.push(wanted.id.clone());
                match shelf.find(&ruleset, &wanted.id) {
                    None => out.push(missing(&asker, wanted, &shelf.ids(&ruleset))),
                    Some(files) => {
                        packages.extend(read(&files, sources, out));
                        recipe.required.push(files);
                    }
                }
            }
            match packages.iter().find(|package| package.manifest.id == wanted.id) {
                Some(found) if wanted.fits(&found.manifest) => {}
                Some(found) => out.push(wrong_version(&asker, wanted, &found.manifest)),
                None => packages[next].complete = false,
            }
        }
        next += 1;
    }
    drop_misfits(&mut packages, out);
    check_conflicts(&packages, out);
    Some(Gathered { packages, named })
}

pub(super) struct Gathered {
    pub packages: Vec<Written>,
    /// The ids of the mods that were asked for.
    pub named: Vec<String>,
}

/// Sorted by id, with a mod that was named twice taken once.
fn named_mods(recipe: &mut Recipe, sources: &mut Sources, out: &mut Vec<Diagnostic>) -> Vec<Written> {
    recipe.mods.sort_by_cached_key(|files| {
        let first = files.manifest().map(|file| (file.path.clone(), file.bytes.clone()));
        (Manifest::peek(files).map(|manifest| manifest.id), files.folder.clone(), first)
    });
    let mut distinct: Vec<Files> = Vec::new();
    for files in std::mem::take(&mut recipe.mods) {
        let is_known = |known: &Files| known.same_as(&files) && !files.files.is_empty() && files.refused.is_empty();
        if !distinct.iter().any(is_known) {
            distinct.push(files);
        }
    }
    recipe.mods = distinct;
    let mut mods = Vec::new();
    for files in &recipe.mods {
        mods.extend(read(files, sources, out).filter(|found| has_role(found, Role::Mod, out)));
    }
    mods
}

fn has_role(package: &Written, wanted: Role, out: &mut Vec<Diagnostic>) -> bool {
    let Manifest { role, id, span, .. } = &package.manifest;
    if *role != wanted {
        let message = format!("`{id}` is a {}, not a {}", role.key(), wanted.key());
        out.push(Diagnostic::error(Code::Manifest, message).label(*span, ""));
    }
    *role == wanted
}

fn missing(asker: &Manifest, wanted: &Mention, known: &[String]) -> Diagnostic {
    let id = &wanted.id;
    Diagnostic::error(Code::MissingPackage, format!("`{}` requires `{id}`, which was not found", asker.id))
        .label(wanted.span, "")
        .help(format!("put `{id}` in a folder called `mods`, or give its path with --mod"))
        .suggest_near(id, known.iter().map(String::as_str))
}

fn wrong_version(asker: &Manifest, wanted: &Mention, found: &Manifest) -> Diagnostic {
    let range = wanted.versions.as_ref().map(ToString::to_string).unwrap_or_default();
    let version = found.version.as_ref().map_or("has no version".to_owned(), |version| format!("is {version}"));
    let message = format!("`{}` needs `{}` {range}, but the one here {version}", asker.id, found.id);
    Diagnostic::error(Code::Version, message).label(wanted.span, "asked for here").label(found.span, "found here")
}

/// Takes out mods for another game, and all but the first of the packages that share an id.
fn drop_misfits(packages: &mut Vec<Written>, out: &mut Vec<Diagnostic>) {
    let all: Vec<Manifest> = packages.iter().map(|package| package.manifest.clone()).collect();
    let mut index = 0;
    packages.retain(|Written { manifest, .. }| {
        index += 1;
        let twin = all[..index - 1].iter().find(|other| other.id == manifest.id).map(|twin| {
            Diagnostic::error(Code::Duplicate, format!("two different packages have the id `{}`", manifest.id))
                .label(manifest.span, "this one")
                .label(twin.span, "and this one")
                .help("load only one of them, or give one another id")
        });
        twin.or_else(|| wrong_game(manifest, &all)).map(|error| out.push(error)).is_none()
    });
}

fn wrong_game(manifest: &Manifest, all: &[Manifest]) -> Option<Diagnostic> {
    let bases = all.iter().filter(|other| other.role != Role::Mod);
    let mut meant = manifest.rulesets.iter().flat_map(|wanted| bases.clone().map(move |base| (wanted, base)));
    if let Some((wanted, base)) = meant.find(|(wanted, base)| wanted.id == base.id) {
        return (!wanted.fits(base)).then(|| wrong_version(manifest, wanted, base));
    }
    let (wanted, ruleset) = (manifest.rulesets.first()?, &all.first()?.id);
    let message = format!("`{}` is a mod for `{}`, not for `{ruleset}`", manifest.id, wanted.id);
    Some(
        Diagnostic::error(Code::WrongRuleset, message)
            .label(wanted.span, "")
            .suggest_near(&wanted.id, [ruleset.as_str()]),
    )
}

fn check_conflicts(packages: &[Written], out: &mut Vec<Diagnostic>) {
    let manifests = || packages.iter().map(|package| &package.manifest);
    let mut reported = Vec::new();
    for manifest in manifests() {
        for conflict in &manifest.conflicts {
            let Some(other) = manifests().find(|other| conflict.fits(other)) else { continue };
            if reported.contains(&(&other.id, &manifest.id)) {
                continue;
            }
            reported.push((&manifest.id, &other.id));
            let reason = conflict.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
            let message = format!("`{}` cannot be played with `{}`{reason}", manifest.id, other.id);
            let error = Diagnostic::error(Code::Conflict, message).label(conflict.span, "said here");
            out.push(error.label(other.span, "the other mod").help("leave out one of them"));
        }
    }
}
