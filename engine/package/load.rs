//! The passes in order, from files to the tree.

use std::collections::BTreeSet;

use super::draft::Draft;
use super::gather::{Gathered, gather};
use super::layer::{self, Layer, Rank};
use super::overrides::{Override, SET_PACKAGE};
use super::read::Written;
use super::{Files, Package, PackageId, Problems, Role, Shelf, Table, Tree, Value, order};
use crate::source::{Code, Sources};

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
pub fn load(mut recipe: Recipe, shelf: &dyn Shelf) -> Loaded {
    let (mut sources, mut problems, mut out) = (Sources::default(), Problems::default(), Vec::new());
    let Some(Gathered { mut packages, named }) = gather(&mut recipe, shelf, &mut sources, &mut out) else {
        problems.extend(out);
        return Loaded { tree: None, order: Vec::new(), sources, problems, recipe };
    };
    let earlier = order::sort(&mut packages, &mut out);
    problems.extend(out);
    for (package, earlier) in packages.iter().zip(&earlier) {
        if !package.complete || earlier.iter().any(|&other| !packages[other].complete) {
            problems.doubt(package.texts.iter().copied());
        }
    }
    let order = packages.iter().map(|package| package.manifest.id.clone()).collect();
    let has_base = packages.iter().all(|package| package.complete || package.manifest.role == Role::Mod);
    let is_whole = !problems.has_errors();

    let mut draft = apply(packages, earlier, &named);
    recipe.sets.sort();
    recipe.sets.dedup();
    let overrides: Vec<_> = recipe.sets.iter().map(|text| (sources.add(SET_PACKAGE, text), text)).collect();
    if !is_whole {
        problems.doubt(overrides.iter().map(|&(file, _)| file));
    }
    let package = draft.tree.packages.len();
    apply_overrides(&mut draft, overrides.into_iter().map(|(file, text)| Override { file, text, package }).collect());
    // Mods that refuse each other are bound to disagree, and settling that would not help.
    if problems.all().iter().all(|problem| problem.code != Code::Conflict) {
        draft.report_clashes();
    } else {
        draft.out.retain(|problem| problem.code != Code::Duplicate);
    }
    draft.finish_entries();

    problems.extend(draft.out);
    problems.settle(draft.spoiled);
    Loaded { tree: has_base.then_some(draft.tree), order, sources, problems, recipe }
}

fn apply(packages: Vec<Written>, earlier: Vec<BTreeSet<PackageId>>, named: &[String]) -> Draft {
    let mut draft = Draft::default();
    draft.ranks.earlier = earlier;
    for Written { manifest, scripts, texts, test_files, .. } in &packages {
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
    draft.tree.packages.push(Package { id, name, role: Role::Mod, subject: false, scripts: Vec::new(), texts });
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
