//! Load order: by `requires` and `after`, then by id.

use std::collections::BTreeSet;

use super::manifest::Mention;
use super::read::Written;
use super::{Manifest, PackageId, Role};
use crate::source::{Code, Diagnostic};

/// Sorts the packages, and gives for each the ones that it comes after by design rather than by its id.
pub(super) fn sort(packages: &mut Vec<Written>, out: &mut Vec<Diagnostic>) -> Vec<BTreeSet<PackageId>> {
    let mut waiting = std::mem::take(packages);
    waiting.sort_by(|a, b| (a.manifest.role, &a.manifest.id).cmp(&(b.manifest.role, &b.manifest.id)));
    let mut earlier: Vec<BTreeSet<PackageId>> = Vec::new();
    while !waiting.is_empty() {
        let is_free = |package: &Written| !waiting.iter().any(|other| follows(&package.manifest, &other.manifest));
        let next = waiting.iter().position(is_free).unwrap_or_else(|| report_circle(&waiting, out));
        let package = waiting.remove(next);
        let direct = (0..packages.len()).filter(|&other| follows(&package.manifest, &packages[other].manifest));
        earlier.push(direct.flat_map(|other| earlier[other].iter().copied().chain([other])).collect());
        packages.push(package);
    }
    earlier
}

fn follows(manifest: &Manifest, other: &Manifest) -> bool {
    (manifest.role == Role::Mod && other.role == Role::Ruleset) || mention_of(manifest, other).is_some()
}

fn mention_of<'a>(manifest: &'a Manifest, other: &Manifest) -> Option<&'a Mention> {
    manifest.requires.iter().chain(&manifest.after).find(|mention| mention.id == other.id)
}

/// Every package here waits for another. Gives one that is in a circle, to go on from.
fn report_circle(waiting: &[Written], out: &mut Vec<Diagnostic>) -> usize {
    let manifest = |index: usize| &waiting[index].manifest;
    let awaited = |index| (0..waiting.len()).find(|&other| follows(manifest(index), manifest(other))).unwrap_or(index);
    let mut trail = Vec::new();
    let mut at = 0;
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
