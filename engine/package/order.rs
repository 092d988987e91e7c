//! Load order: by `requires` and `after`, then by id.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::manifest::Mention;
use super::read::Written;
use super::{Manifest, PackageId, Role};
use crate::source::{Code, Diagnostic};

/// What a package comes after by design rather than by its id, however indirectly.
#[derive(Default)]
pub(super) struct Before {
    pub all: BTreeSet<PackageId>,
    /// Those that it is for or requires.
    pub required: BTreeSet<PackageId>,
}

/// Sorts the packages, and says what is before each.
pub(super) fn sort(packages: &mut Vec<Written>, out: &mut Vec<Diagnostic>) -> Vec<Before> {
    packages.sort_by(|a, b| (a.manifest.role, &a.manifest.id).cmp(&(b.manifest.role, &b.manifest.id)));
    let manifests: Vec<&Manifest> = packages.iter().map(|package| &package.manifest).collect();
    let awaited = awaited(&manifests);
    let mut followers = vec![Vec::new(); manifests.len()];
    for (index, others) in awaited.iter().enumerate() {
        others.iter().for_each(|&(other, _)| followers[other].push(index));
    }
    let mut waits: Vec<usize> = awaited.iter().map(Vec::len).collect();
    let mut free: BTreeSet<usize> = (0..waits.len()).filter(|&index| waits[index] == 0).collect();
    let (mut places, mut before) = (vec![None; waits.len()], Vec::<Before>::new());
    while before.len() < places.len() {
        let next = free.pop_first().unwrap_or_else(|| report_circle(&manifests, &awaited, &places, out));
        let mut own = Before::default();
        for (place, is_required) in
            awaited[next].iter().filter_map(|&(other, required)| Some((places[other]?, required)))
        {
            let Before { all, required } = &before[place];
            own.all = own.all.union(all).copied().chain([place]).collect();
            if is_required {
                own.required = own.required.union(required).copied().chain([place]).collect();
            }
        }
        places[next] = Some(before.len());
        before.push(own);
        for &follower in &followers[next] {
            waits[follower] -= 1;
            free.extend((waits[follower] == 0 && places[follower].is_none()).then_some(follower));
        }
    }
    let mut placed: Vec<_> = places.into_iter().zip(std::mem::take(packages)).collect();
    placed.sort_by_key(|(place, _)| *place);
    packages.extend(placed.into_iter().map(|(_, package)| package));
    before
}

/// For each package, those that it directly comes after, and whether it requires them.
type Awaited = Vec<Vec<(usize, bool)>>;

fn awaited(manifests: &[&Manifest]) -> Awaited {
    let by_id: FxHashMap<&str, usize> = manifests.iter().enumerate().map(|(at, it)| (it.id.as_str(), at)).collect();
    let ruleset = manifests.iter().position(|manifest| manifest.role == Role::Ruleset);
    let of = |manifest: &&Manifest| {
        let mentions = manifest.requires.iter().map(|it| (it, true)).chain(manifest.after.iter().map(|it| (it, false)));
        let named = mentions.filter_map(|(mention, required)| Some((*by_id.get(mention.id.as_str())?, required)));
        named.chain(ruleset.filter(|_| manifest.role == Role::Mod).map(|ruleset| (ruleset, true))).collect()
    };
    manifests.iter().map(of).collect()
}

fn mention_of<'a>(manifest: &'a Manifest, other: &Manifest) -> Option<&'a Mention> {
    manifest.requires.iter().chain(&manifest.after).find(|mention| mention.id == other.id)
}

/// Every package that has no place yet waits for another. Gives one that is in a circle, to go on from.
fn report_circle(manifests: &[&Manifest], all: &Awaited, places: &[Option<usize>], out: &mut Vec<Diagnostic>) -> usize {
    let manifest = |index: usize| manifests[index];
    let awaited = |index: usize| {
        all[index].iter().map(|&(other, _)| other).filter(|&other| places[other].is_none()).min().unwrap_or(index)
    };
    let mut trail = Vec::new();
    let mut at = places.iter().position(Option::is_none).unwrap_or_default();
    while !trail.contains(&at) {
        trail.push(at);
        at = awaited(at);
    }
    let circle: Vec<usize> = trail.into_iter().skip_while(|&index| index != at).collect();
    let names: Vec<&str> = circle.iter().chain([&at]).map(|&index| manifest(index).id.as_str()).collect();
    let mut error =
        Diagnostic::error(Code::Cycle, format!("the load order is a circle: `{}`", names.join("` after `")));
    for index in circle {
        if let Some(mention) = mention_of(manifest(index), manifest(awaited(index))) {
            error = error.label(mention.span, format!("`{}` waits for this", manifest(index).id));
        }
    }
    out.push(error.help("take one of these out of its `requires` or `after`"));
    at
}
