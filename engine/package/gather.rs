//! Finds every package that the named ones require, and checks that they can be loaded together.

use rustc_hash::{FxHashMap, FxHashSet};

use super::manifest::Mention;
use super::read::{Written, read, read_for};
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
    let tests = recipe.tests;
    let ruleset = read(&recipe.ruleset, tests, sources, out).filter(|found| has_role(found, Role::Ruleset, out));
    let mut mods = named_mods(recipe, ruleset.as_ref().map(|it| &*it.manifest.id), sources, out);
    let mut packages = vec![ruleset?];
    packages.append(&mut mods);
    let named = packages.iter().skip(1).map(|package| package.manifest.id.clone()).collect();
    packages.extend(recipe.required.iter().filter_map(|files| read(files, tests, sources, out)));

    let ruleset = packages[0].manifest.id.clone();
    // Each id that has been looked for, with the place of its package if that could be read.
    let mut places: FxHashMap<String, Option<usize>> =
        recipe.mods.iter().filter_map(|files| Some((Manifest::peek(files)?.id, None))).collect();
    places.extend(packages.iter().enumerate().rev().map(|(place, package)| (package.manifest.id.clone(), Some(place))));
    let mut next = 0;
    while let Some(package) = packages.get(next) {
        let asker = package.manifest.clone();
        for wanted in &asker.requires {
            let place = *places.entry(wanted.id.clone()).or_insert_with(|| {
                let Some(files) = shelf.find(&ruleset, &wanted.id) else {
                    out.push(missing(&asker, wanted, &shelf.ids(&ruleset)));
                    return None;
                };
                packages.extend(read(&files, tests, sources, out));
                recipe.required.push(files);
                Some(packages.len() - 1).filter(|&last| packages[last].manifest.id == wanted.id)
            });
            match place.map(|place| &packages[place].manifest) {
                Some(found) if wanted.fits(found) => {}
                Some(found) => out.push(wrong_version(&asker, wanted, found)),
                None => packages[next].complete = false,
            }
        }
        next += 1;
    }
    drop_misfits(&mut packages, out);
    let conflicts = check_conflicts(&packages, out);
    Some(Gathered { packages, named, conflicts })
}

pub(super) struct Gathered {
    pub packages: Vec<Written>,
    /// The ids of the mods that were asked for.
    pub named: FxHashSet<String>,
    pub conflicts: Conflicts,
}

/// The pairs of ids, each way round, of mods that cannot be played together.
pub(super) type Conflicts = FxHashSet<(String, String)>;

/// Sorted by id, with a mod that was named twice taken once.
fn named_mods(
    recipe: &mut Recipe,
    ruleset: Option<&str>,
    sources: &mut Sources,
    out: &mut Vec<Diagnostic>,
) -> Vec<Written> {
    recipe.mods.sort_by_cached_key(|files| {
        let first = files.manifest().map(|file| (file.path.clone(), file.bytes.clone()));
        (Manifest::peek(files).map(|manifest| manifest.id), files.folder.clone(), first)
    });
    let mut seen = FxHashSet::default();
    recipe.mods.retain(|files| {
        let contents: Vec<_> = files.sorted().iter().map(|file| file.bytes.clone()).collect();
        seen.insert(contents) || files.files.is_empty() || !files.refused.is_empty()
    });
    let mut mods = Vec::new();
    for files in &recipe.mods {
        mods.extend(
            read_for(files, ruleset, recipe.tests, sources, out).filter(|found| has_role(found, Role::Mod, out)),
        );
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
    let manifests = packages.iter().map(|package| &package.manifest);
    let bases: Vec<Manifest> = manifests.filter(|manifest| manifest.role != Role::Mod).cloned().collect();
    let mut first = FxHashMap::default();
    packages.retain(|Written { manifest, .. }| {
        let twin = *first.entry(manifest.id.clone()).or_insert(manifest.span);
        let twin = (twin != manifest.span).then(|| {
            Diagnostic::error(Code::Duplicate, format!("two different packages have the id `{}`", manifest.id))
                .label(manifest.span, "this one")
                .label(twin, "and this one")
                .help("load only one of them, or give one another id")
        });
        twin.or_else(|| wrong_game(manifest, &bases)).map(|error| out.push(error)).is_none()
    });
}

fn wrong_game(manifest: &Manifest, bases: &[Manifest]) -> Option<Diagnostic> {
    let mut meant = manifest.rulesets.iter().flat_map(|wanted| bases.iter().map(move |base| (wanted, base)));
    if let Some((wanted, base)) = meant.find(|(wanted, base)| wanted.id == base.id) {
        return (!wanted.fits(base)).then(|| wrong_version(manifest, wanted, base));
    }
    let (wanted, ruleset) = (manifest.rulesets.first()?, &bases.first()?.id);
    let message = format!("`{}` is a mod for `{}`, not for `{ruleset}`", manifest.id, wanted.id);
    Some(
        Diagnostic::error(Code::WrongRuleset, message)
            .label(wanted.span, "")
            .suggest_near(&wanted.id, [ruleset.as_str()]),
    )
}

fn check_conflicts(packages: &[Written], out: &mut Vec<Diagnostic>) -> Conflicts {
    let manifests = || packages.iter().map(|package| &package.manifest);
    let by_id: FxHashMap<&str, &Manifest> = manifests().map(|manifest| (manifest.id.as_str(), manifest)).collect();
    let mut pairs = Conflicts::default();
    for manifest in manifests() {
        for conflict in &manifest.conflicts {
            let Some(other) = by_id.get(conflict.id.as_str()).filter(|other| conflict.bars(other)) else { continue };
            if !pairs.insert((manifest.id.clone(), other.id.clone())) {
                continue;
            }
            pairs.insert((other.id.clone(), manifest.id.clone()));
            let reason = conflict.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
            let message = format!("`{}` cannot be played with `{}`{reason}", manifest.id, other.id);
            let error = Diagnostic::error(Code::Conflict, message).label(conflict.span, "said here");
            out.push(error.label(other.span, "the other mod").help("leave out one of them"));
        }
    }
    pairs
}
