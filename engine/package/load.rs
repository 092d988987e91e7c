//! The passes in order, from files to the tree.

use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::gather::{Conflicts, Gathered, gather};
use super::layer::{self, Layer, Rank};
use super::order::Before;
use super::overrides::{Override, SET_PACKAGE};
use super::read::Written;
use super::rekey::Rekey;
use super::scope::Member;
use super::{Edition, EngineWords, Tests, declared, fixtures};
use super::{Files, Package, PackageId, Problems, Role, Shelf, Table, Tree, Value, order};
use crate::source::{Code, Diagnostic, Label, Sources};

/// All that the rules are made from.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub ruleset: Files,
    /// The mods that were asked for.
    pub mods: Vec<Files>,
    /// The mods and libraries that those require. Loading adds any that are missing.
    pub required: Vec<Files>,
    /// Each is `KEY=VALUE`.
    pub sets: Vec<String>,
    pub tests: Tests,
    pub edition: Edition,
}

pub struct Loaded {
    /// There even after errors, if it is whole enough to be worth checking further.
    pub tree: Option<Tree>,
    /// The ids of the packages, in load order.
    pub order: Vec<String>,
    pub sources: Sources,
    pub problems: Problems,
    /// Gives the same rules again, with no shelf.
    pub recipe: Recipe,
}

/// Reads a ruleset and its mods into one tree.
pub fn load(mut recipe: Recipe, shelf: &dyn Shelf, words: &EngineWords) -> Loaded {
    let (mut sources, mut problems, mut out) = (Sources::default(), Problems::default(), Vec::new());
    let Some(Gathered { mut packages, named, conflicts }) = gather(&mut recipe, shelf, &mut sources, &mut out) else {
        problems.extend(out);
        return Loaded { tree: None, order: Vec::new(), sources, problems, recipe };
    };
    let before = order::sort(&mut packages, &mut out);
    if recipe.tests == Tests::None {
        packages.iter_mut().for_each(|package| fixtures::drop_tests(&mut package.body));
        // A save need not hold what was not read.
        for files in recipe.mods.iter_mut().chain(&mut recipe.required).chain([&mut recipe.ruleset]) {
            files.files.retain(|file| !Tests::None.skips(file));
        }
    } else {
        fixtures::read_named(&mut packages, &mut sources, &mut out);
    }
    problems.extend(out);
    for (package, before) in packages.iter().zip(&before) {
        if !package.complete || before.all.iter().any(|&other| !packages[other].complete) {
            problems.doubt(package.texts.iter().copied());
        }
    }
    let order = packages.iter().map(|package| package.manifest.id.clone()).collect();
    let has_base = packages.iter().all(|package| package.complete || package.manifest.role == Role::Mod);
    let is_whole = !problems.has_errors();

    let mut draft = apply(packages, before, &named, &recipe, words);
    recipe.sets.sort();
    recipe.sets.dedup();
    let overrides: Vec<_> = recipe.sets.iter().map(|text| (sources.add(SET_PACKAGE, text), text)).collect();
    if !is_whole {
        problems.doubt(overrides.iter().map(|&(file, _)| file));
    }
    let package = draft.tree.packages.len();
    apply_overrides(&mut draft, overrides.into_iter().map(|(file, text)| Override { file, text, package }).collect());
    draft.report_clashes();
    // Mods that refuse each other are bound to disagree, and settling that would not help.
    draft.out.retain(|problem| !is_between(&conflicts, problem, &draft.tree));
    draft.finish_entries();

    problems.extend(draft.out);
    problems.settle(draft.spoiled);
    Loaded { tree: has_base.then_some(draft.tree), order, sources, problems, recipe }
}

fn is_between(conflicts: &Conflicts, problem: &Diagnostic, tree: &Tree) -> bool {
    let author = |label: &Label| tree.author_of(label.span.file).map_or(String::new(), |package| package.id.clone());
    let Some((first, others @ [_, ..])) = problem.labels.split_first() else { return false };
    matches!(problem.code, Code::Duplicate | Code::Clash)
        && others.iter().all(|other| conflicts.contains(&(author(first), author(other))))
}

fn apply(
    packages: Vec<Written>,
    before: Vec<Before>,
    named: &FxHashSet<String>,
    recipe: &Recipe,
    words: &EngineWords,
) -> Draft {
    let mut draft = Draft::default();
    draft.tree.scopes.edition = recipe.edition;
    for (Written { manifest, scripts, texts, test_files, bundled, .. }, before) in packages.iter().zip(before) {
        let scopes = &mut draft.tree.scopes;
        scopes.authors.extend(texts.iter().map(|&file| (file, draft.tree.packages.len())));
        scopes.test_files.extend(test_files);
        scopes.packages.push(Member::new(&manifest.id, manifest.role, before.required));
        draft.ranks.earlier.push(before.all);
        draft.places_for_after.push(manifest.place_for_after);
        draft.tree.test_files.extend(test_files);
        if manifest.role == Role::Ruleset {
            draft.tree.name.clone_from(&manifest.name);
        }
        let subject = if named.is_empty() { manifest.role != Role::Mod } else { named.contains(&manifest.id) };
        let (id, name) = (manifest.id.clone(), manifest.name.clone());
        draft.tree.packages.push(Package {
            id,
            name,
            role: manifest.role,
            subject,
            bundled: *bundled,
            scripts: scripts.clone(),
            texts: texts.clone(),
        });
    }
    let mut layers: Vec<Layer> = Vec::new();
    for (package, Written { mut body, .. }) in packages.into_iter().enumerate() {
        sign(&mut body, package);
        layer::split(body, Rank { package, with: Vec::new() }, &draft.tree.packages, &mut layers, &mut draft.out);
    }
    layers.sort_by_key(|layer| layer.rank.turn());
    draft.ranks.layers = layers.iter().map(|layer| layer.rank.clone()).collect();
    let scopes = &mut draft.tree.scopes;
    if recipe.tests == Tests::None && recipe.edition != Edition::First {
        fixtures::drop_fixtures(&mut layers, &scopes.test_files);
    }
    declared::survey(scopes, &layers, &draft.ranks, words);
    layers.iter_mut().for_each(|layer| Rekey { scopes, out: &mut draft.out }.layer(layer));

    // All entries come before any patch, so that what a patch can reach does not depend on the mods' ids.
    let removals = draft.settle_entries(&mut layers);
    for (id, (layer, removals)) in layers.into_iter().zip(removals).enumerate() {
        for target in removals {
            draft.remove_part(id, target);
        }
        draft.patch(id, layer.patches);
    }
    draft
}

fn apply_overrides(draft: &mut Draft, overrides: Vec<Override<'_>>) {
    let Some(&Override { package, .. }) = overrides.first() else { return };
    let (id, name) = (SET_PACKAGE.to_owned(), SET_PACKAGE.to_owned());
    let texts = overrides.iter().map(|each| each.file).collect();
    draft.tree.packages.push(Package {
        id,
        name,
        role: Role::Mod,
        subject: false,
        bundled: false,
        scripts: Vec::new(),
        texts,
    });
    draft.ranks.earlier.push((0..package).collect());
    for each in overrides {
        // A layer each, so that two that disagree clash.
        draft.ranks.layers.push(Rank { package, with: Vec::new() });
        match each.patch(draft) {
            Ok(patch) => draft.patch(draft.ranks.layers.len() - 1, patch),
            Err(error) => draft.out.push(error),
        }
    }
}

/// Marks every node as a package's, now that the package has its place in the order.
fn sign(body: &mut Table, package: PackageId) {
    let mut nodes: Vec<_> = body.values_mut().collect();
    while let Some(node) = nodes.pop() {
        node.package = package;
        match &mut node.value {
            Value::List(items) => nodes.extend(items),
            Value::Table(table) => nodes.extend(table.values_mut()),
            _ => {}
        }
    }
}
