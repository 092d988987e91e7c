//! What differs between a ruleset and the same ruleset under its mods.

use serde_json::Value;

use super::draft::GAME;
use super::{Node, PackageId, Tree};

/// An entry that was added or removed, or a key of one whose value is not what it was.
pub struct Difference {
    /// The section, the entry's id, then any keys.
    pub path: Vec<String>,
    pub before: Option<Value>,
    pub after: Option<Value>,
    /// The last package to touch it.
    pub package: PackageId,
}

impl Tree {
    pub fn differences_from(&self, base: &Tree) -> Vec<Difference> {
        let mut entries = self.entry_paths();
        entries.extend(base.entry_paths().into_iter().filter(|path| self.inspect(path).is_none()));
        let mut found = Vec::new();
        for mut path in entries {
            let [before, after] = [base, self].map(|tree| tree.inspect(&path).map(|entry| entry.value));
            self.compare(&mut path, before.as_ref(), after.as_ref(), base, &mut found);
        }
        found
    }

    /// `[game]`, and each entry of each other section.
    pub fn entry_paths(&self) -> Vec<Vec<String>> {
        let paths = |(section, node): (&String, &Node)| match node.table().filter(|_| section != GAME) {
            Some(entries) => entries.keys().map(|id| vec![section.clone(), id.clone()]).collect(),
            None => vec![vec![section.clone()]],
        };
        self.root.iter().flat_map(paths).collect()
    }

    fn compare(
        &self,
        path: &mut Vec<String>,
        before: Option<&Value>,
        after: Option<&Value>,
        base: &Tree,
        found: &mut Vec<Difference>,
    ) {
        if let (Some(Value::Object(old)), Some(Value::Object(new))) = (before, after) {
            for key in new.keys().chain(old.keys().filter(|key| !new.contains_key(*key))) {
                path.push(key.clone());
                // A field that a mod gives to a whole kind is news only on the entries that set it.
                let is_default = !old.contains_key(key) && super::draft::find(&self.root, path).is_none();
                if !is_default {
                    self.compare(path, old.get(key), new.get(key), base, found);
                }
                path.pop();
            }
        } else if before != after {
            let package = self.last_to_touch(path, base);
            found.push(Difference { path: path.clone(), before: before.cloned(), after: after.cloned(), package });
        }
    }

    fn last_to_touch(&self, path: &[String], base: &Tree) -> PackageId {
        let id = path.get(1..).unwrap_or_default().join(".");
        let is_mod = |&package: &PackageId| base.packages.iter().all(|own| own.id != self.packages[package].id);
        let writer = |path| self.inspect(path)?.history.iter().map(|&(package, _)| package).rfind(is_mod);
        let remover = self.removed.iter().rfind(|removal| path.first() == Some(&removal.section) && removal.id == id);
        writer(path)
            .or(remover.map(|removal| removal.package))
            .or_else(|| (1..path.len()).rev().find_map(|length| writer(&path[..length])))
            .unwrap_or(self.packages.len().saturating_sub(1))
    }
}
