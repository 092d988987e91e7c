//! Adds and removes whole entries.

use super::draft::{Draft, GAME, Path, find, table_at};
use super::layer::{Layer, LayerId, not_a_table};
use super::{Edition, Node, Removal, Table, Value};
use crate::source::{Code, Diagnostic, Span};

/// One item of a `[remove]` list.
pub(super) struct Target {
    pub path: Path,
    pub section: Span,
    pub span: Span,
}

impl Draft {
    /// Settles which entries exist. Gives each layer's removals of parts of entries, which go with its patches.
    pub fn settle_entries(&mut self, layers: &mut [Layer]) -> Vec<Vec<Target>> {
        let (mut parts, mut not_yet_defined) = (Vec::new(), Vec::new());
        for (id, layer) in layers.iter_mut().enumerate() {
            let targets = self.targets(&layer.removals);
            let (whole, part): (Vec<_>, _) =
                targets.into_iter().partition(|target| target.path.len() == 2 && target.path[0] != GAME);
            parts.push(part);
            // Removing comes first, so that a mod can replace an entry.
            not_yet_defined.extend(whole.into_iter().filter(|target| !self.remove(id, target)).map(|it| (id, it)));
            for (section, node) in std::mem::take(&mut layer.entries) {
                self.define(section, node);
            }
        }
        for (layer, target) in not_yet_defined {
            let Target { path, section, span } = &target;
            let is_own = find(&self.tree.root, path).is_some_and(|entry| entry.package == self.package(layer));
            if is_own {
                let message = format!("there is no earlier `{}` for this one to replace", path.join("."));
                self.out.push(Diagnostic::error(Code::UnknownName, message).label(*span, ""));
            } else if !self.remove(layer, &target) {
                self.out.push(self.no_such_entry((&path[0], *section), &path[1], *span));
            }
        }
        self.record_removals();
        parts
    }

    fn targets(&mut self, removals: &Table) -> Vec<Target> {
        let mut targets = Vec::new();
        for (section, list) in removals {
            for item in list.items() {
                let (name, span) = match &item.value {
                    Value::Text(name) => (name.clone(), item.span.within(0..name.len())),
                    Value::Int(number) => (number.to_string(), item.span),
                    _ => {
                        let help = format!("under `[remove]`, write `{section} = [\"ID\"]`");
                        let error = Diagnostic::error(Code::WrongType, "what to remove must be a list of ids");
                        self.out.push(error.label(item.span, "").help(help));
                        continue;
                    }
                };
                let path = std::iter::once(section.as_str()).chain(name.split('.')).map(String::from).collect();
                targets.push(Target { path, section: list.key, span });
            }
        }
        targets
    }

    /// False if there is no such entry, and never was. Leaves a marker that is no table, to be swept up later.
    fn remove(&mut self, layer: LayerId, target: &Target) -> bool {
        self.out.extend(self.lost_replacement(layer, target));
        let section = self.tree.root.get_mut(&target.path[0]);
        let Some(entry) = section.and_then(|section| section.make_table().get_mut(&target.path[1])) else {
            return false;
        };
        entry.value = Value::Bool(false);
        self.removals.entry(target.path.clone()).or_default().push((layer, target.span));
        true
    }

    /// The clash, if the entry is one that another mod put in the place of the one that this layer means.
    fn lost_replacement(&self, layer: LayerId, Target { path, span, .. }: &Target) -> Option<Diagnostic> {
        let entry = find(&self.tree.root, path).filter(|entry| entry.table().is_some())?;
        let &(replacer, _) = self.removals.get(path)?.iter().rfind(|(by, _)| self.package(*by) == entry.package)?;
        let is_known = self.package(layer) == entry.package || self.ranks.outranks(layer, replacer);
        if is_known || self.tree.scopes.edition == Edition::First {
            return None;
        }
        let (remover, author) = (self.author(layer), self.author(replacer));
        let message = format!("`{remover}` removes `{}`, which `{author}` defines anew", path.join("."));
        let error = Diagnostic::error(Code::Clash, message)
            .label(entry.key, format!("defined by {author}"))
            .label(*span, format!("removed by {remover}"))
            .help(format!("to keep it, give `{author}` the line `after = [\"{remover}\"]`"));
        let (place, before, after) = &self.places_for_after[entry.package];
        Some(error.fix(format!("Load it after `{remover}`"), *place, format!("{before}\"{remover}\"{after}")))
    }

    fn record_removals(&mut self) {
        for (_, section) in self.tree.root.iter_mut().filter(|(section, _)| *section != GAME) {
            section.make_table().retain(|_, entry| entry.table().is_some());
        }
        for (path, removers) in &self.removals {
            if let (None, [section, id], Some(&(layer, span))) =
                (find(&self.tree.root, path), &path[..], removers.last())
            {
                let package = self.package(layer);
                self.tree.removed.push(Removal { section: section.clone(), id: id.clone(), package, span });
            }
        }
    }

    fn define(&mut self, section: String, mut node: Node) {
        if node.table().is_none() {
            let form = if section == GAME { "[game]".to_owned() } else { format!("[{section}.ID]") };
            return self.out.push(not_a_table(&section, &form).label(node.key, ""));
        }
        if section == GAME {
            return self.add_entry(vec![section], node);
        }
        let entries = std::mem::take(node.make_table());
        table_at(&mut self.tree.root, std::slice::from_ref(&section), &node);
        for (id, entry) in entries {
            if entry.table().is_some() {
                self.add_entry(vec![section.clone(), id], entry);
            } else if find(&self.tree.root, &[section.clone(), id.clone()]).is_some() {
                self.out.push(not_a_table(&id, &format!("[patch.{section}.{id}]")).label(entry.key, ""));
            } else {
                self.out.push(not_a_table(&id, &format!("[{section}.{id}]")).label(entry.key, ""));
            }
        }
    }

    fn add_entry(&mut self, mut path: Path, entry: Node) {
        if let Some(first) = find(&self.tree.root, &path).filter(|first| first.table().is_some()) {
            let (name, author) = (path.join("."), &self.tree.packages[first.package].id);
            let error = Diagnostic::error(Code::Duplicate, format!("`{name}` already exists"))
                .label(entry.key, "defined again here")
                .label(first.key, format!("defined by {author}"))
                .help(format!("to change it, write `[patch.{name}]`; to add another, choose a new id"));
            self.out.push(error);
        } else if let Some(id) = path.pop() {
            table_at(&mut self.tree.root, &path, &entry).insert(id, entry);
        }
    }
}
