//! What the mods change, for the players at the table.

mod does;
mod phrases;
pub mod words;

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::author::meaning::Speaker;
use crate::compile::index::Index;
use crate::compile::{engine_words, index_of};
use crate::game::Rules;
use crate::package::{self, Manifest, Recipe, Role, Tree};

/// What one mod changes. `--set` counts as a mod.
#[derive(Serialize)]
pub struct Summary {
    pub id: String,
    pub name: String,
    pub doc: String,
    /// What sort of mod it is, if it says.
    #[serde(skip)]
    pub group: Option<String>,
    pub changes: Vec<Change>,
}

#[derive(Clone, Serialize)]
pub struct Change {
    /// As `show` takes it.
    pub path: String,
    /// The entry's name.
    pub name: String,
    pub text: String,
    /// What each of its abilities now really does. Where the author gives no words, `text` ends with these.
    pub does: Vec<String>,
    /// Whether it is only of interest to authors.
    pub inner: bool,
    /// Whether another change's text tells of it.
    #[serde(skip)]
    pub folded: bool,
    pub before: Option<serde_json::Value>,
    pub after: Option<serde_json::Value>,
}

impl Summary {
    pub fn for_players(&self) -> Vec<&Change> {
        self.changes.iter().filter(|change| !change.inner).collect()
    }
}

impl Change {
    /// What it does, where its `text` has not said so.
    pub fn further(&self) -> impl Iterator<Item = &String> {
        self.does.iter().filter(|does| !self.text.contains(*does))
    }
}

/// Each mod's changes, in load order.
pub fn summaries(rules: &Rules) -> Vec<Summary> {
    summaries_from(&tree_of(base_of(rules)), rules)
}

/// The ruleset with its libraries, and no mod.
pub fn base_of(rules: &Rules) -> Recipe {
    let recipe = rules.recipe();
    let is_library = |files: &_| Manifest::peek(files).is_some_and(|manifest| manifest.role == Role::Library);
    let required = recipe.required.iter().filter(|files| is_library(files)).cloned().collect();
    Recipe { ruleset: recipe.ruleset.clone(), required, ..Recipe::default() }
}

pub fn tree_of(recipe: Recipe) -> Tree {
    package::load(recipe, &(), &engine_words()).tree.unwrap_or_default()
}

/// The changes of the last mod that players would notice.
pub fn of_last_mod(base: &Tree, rules: &Rules, index: &Index) -> Vec<Change> {
    let (tree, last) = (rules.tree(), rules.tree().packages.len().saturating_sub(1));
    let own = tree.differences_from(base).into_iter().filter(|difference| difference.package == last);
    let changes = told(own.filter_map(|difference| worded(difference, base, tree)).collect(), rules, index);
    changes.into_iter().filter(|change| !change.inner).collect()
}

fn worded(difference: package::Difference, base: &Tree, tree: &Tree) -> Option<Change> {
    let (text, inner) = phrases::change(&difference, base, tree)?;
    let package::Difference { path, before, after, .. } = difference;
    let name = words::name_of(if after.is_some() { tree } else { base }, &path[..path.len().min(2)]);
    Some(Change { path: path.join("."), name, text, does: Vec::new(), inner, folded: false, before, after })
}

fn told(mut changes: Vec<Change>, rules: &Rules, index: &Index) -> Vec<Change> {
    fold_heirs(&mut changes, rules.tree());
    does::tell(changes, &Speaker::new(rules.program(), rules.tree(), index))
}

/// What the mod with this id changes from the version of it that `earlier` has.
pub fn revision(earlier: &Rules, rules: &Rules, id: &str) -> Vec<Summary> {
    let mut base = earlier.tree().clone();
    base.packages.iter_mut().filter(|package| package.id == id).for_each(|package| package.id.clear());
    summaries_from(&base, rules)
}

fn summaries_from(base: &Tree, rules: &Rules) -> Vec<Summary> {
    let (recipe, tree) = (rules.recipe(), rules.tree());
    let manifests: Vec<Manifest> = recipe.mods.iter().chain(&recipe.required).filter_map(Manifest::peek).collect();
    let summary = |package: &package::Package| {
        let manifest = manifests.iter().find(|manifest| manifest.id == package.id);
        let (doc, group) = manifest.map(|it| (it.doc.clone(), it.group.clone())).unwrap_or_default();
        let name = if package.id == "--set" { "Chosen for this game" } else { &package.name };
        Summary { id: package.id.clone(), name: name.to_owned(), doc, group, changes: Vec::new() }
    };
    let mut summaries: Vec<Summary> = tree.packages.iter().map(summary).collect();
    for difference in tree.differences_from(base) {
        summaries[difference.package].changes.extend(worded(difference, base, tree));
    }
    let index = std::cell::LazyCell::new(|| index_of(tree, rules.sources()));
    for Summary { changes, .. } in summaries.iter_mut().filter(|summary| !summary.changes.is_empty()) {
        *changes = told(std::mem::take(changes), rules, &index);
    }
    summaries.retain(|summary| !summary.changes.is_empty() || base.packages.iter().all(|own| own.id != summary.id));
    summaries
}

/// A change that reaches other entries through `like` is told once, with their names.
fn fold_heirs(changes: &mut [Change], tree: &Tree) {
    let places: FxHashMap<&str, usize> = changes.iter().enumerate().map(|(at, it)| (it.path.as_str(), at)).collect();
    let parent = |&at: &usize| {
        let Change { path, before, after, .. } = &changes[at];
        let [section, id, keys] = path.splitn(3, '.').collect::<Vec<_>>()[..] else { return None };
        let model = tree.models.get(&format!("{section}.{id}"))?;
        let parent = *places.get(format!("{model}.{keys}").as_str())?;
        (changes[parent].before == *before && changes[parent].after == *after).then_some(parent)
    };
    let mut heirs = std::collections::BTreeMap::<usize, Vec<usize>>::new();
    for at in 0..changes.len() {
        if let Some(source) = std::iter::successors(parent(&at), parent).take(changes.len()).last() {
            heirs.entry(source).or_default().push(at);
        }
    }
    for (source, heirs) in heirs {
        let mut names: indexmap::IndexSet<String> = heirs.iter().map(|&heir| changes[heir].name.clone()).collect();
        names.shift_remove(&changes[source].name);
        if !names.is_empty() {
            changes[source].text += &format!(" The same goes for {}.", Vec::from_iter(names).join(", "));
        }
        heirs.into_iter().for_each(|heir| (changes[heir].inner, changes[heir].folded) = (true, true));
    }
}
