//! Warns of rules that nothing uses, not even a mod that is built on them.

use crate::compile::idle;
use crate::package::Role;
use crate::shelf::{Checked, Found};
use crate::source::Diagnostic;

pub fn idle_warnings(checked: &Checked) -> Vec<Diagnostic> {
    let rules = &checked.rules;
    let idle = |elsewhere: &[String]| idle::warnings(rules.program(), rules.tree(), rules.sources(), elsewhere);
    // Other mods are read only if they could matter.
    if idle(&[]).is_empty() { Vec::new() } else { idle(&dependants(checked)) }
}

/// The files of the mods that are not loaded, but are built on a package that the command is about.
fn dependants(Checked { rules, order, shelves, .. }: &Checked) -> Vec<String> {
    let packages = &rules.tree().packages;
    let Some(ruleset) = packages.iter().find(|package| package.role == Role::Ruleset) else { return Vec::new() };
    let mut others = shelves.mods(&ruleset.id);
    let requires = |other: &Found, id: &str| other.manifest.iter().flat_map(|it| &it.requires).any(|it| it.id == id);
    let mut bases: Vec<String> = packages.iter().filter(|it| it.subject).map(|it| it.id.clone()).collect();
    let mut texts = Vec::new();
    while let Some(base) = bases.pop() {
        let builds_on =
            |other: &mut Found| !order.contains(&other.id) && (base == ruleset.id || requires(other, &base));
        for Found { id, files, .. } in others.extract_if(.., builds_on) {
            texts.extend(files.files.iter().map(|file| String::from_utf8_lossy(&file.bytes).into_owned()));
            bases.push(id);
        }
    }
    texts
}
