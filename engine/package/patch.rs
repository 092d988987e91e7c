//! Applies `[patch...]` tables, and removals of parts of entries.

use super::budget::weight;
use super::clash::Write;
use super::draft::{Draft, GAME, Path, entry_length, find, table_at};
use super::entries::Target;
use super::layer::{LayerId, not_a_table};
use super::relative::Change;
use super::unchanged::no_change;
use super::{Node, Removal, Table, Value, schema};
use crate::source::{Code, Diagnostic, Span};

impl Draft {
    pub fn patch(&mut self, layer: LayerId, patches: Table) {
        for (section, node) in patches {
            let section_span = node.key;
            if section == GAME {
                self.patch_entry(layer, vec![section], section_span, node);
            } else if let Value::Table(entries) = node.value {
                for (id, patch) in entries {
                    self.patch_entry(layer, vec![section.clone(), id], section_span, patch);
                }
            } else {
                self.out.push(not_a_table(&section, &format!("[patch.{section}.ID]")).label(section_span, ""));
            }
        }
    }

    fn patch_entry(&mut self, layer: LayerId, mut path: Path, section: Span, patch: Node) {
        if !self.can_change(layer, &path, section, patch.key) {
            return;
        }
        if patch.table().is_none() {
            let name = path.join(".");
            return self.out.push(not_a_table(&name, &format!("[patch.{name}]")).label(patch.key, ""));
        }
        if patch.table().is_some_and(Table::is_empty) {
            self.warn(layer, no_change(&path, patch.key, "no key is written under it"));
        }
        self.patch_table(layer, &mut path, patch);
    }

    /// Whether an entry is there for this layer to change. If it ought to be, says why it is not.
    fn can_change(&mut self, layer: LayerId, entry: &[String], section_span: Span, span: Span) -> bool {
        let [section, id] = entry else { return true };
        if self.removals.get(entry).is_some_and(|by| by.iter().any(|&(remover, _)| self.ranks.outranks(remover, layer)))
        {
            return false;
        }
        let exists = find(&self.tree.root, entry).is_some() || schema::is_implied(section, id);
        if !exists {
            self.out.push(self.no_such_entry((section, section_span), id, span));
        }
        exists
    }

    fn patch_table(&mut self, layer: LayerId, path: &mut Path, mut patch: Node) {
        if self.budget.is_spent() {
            return;
        }
        let keys = std::mem::take(patch.make_table());
        if let Some((key, parent)) = path.split_last() {
            // A plain value or a table of counts is inherited whole, so the entry needs its own to change a part.
            let whole = self.inherited(path).filter(|old| !schema::has_parts(&self.tree.root, path, old)).cloned();
            if let Err(error) = self.budget.spend(whole.as_ref().map_or(0, weight), patch.key) {
                return self.out.push(error);
            }
            let table = table_at(&mut self.tree.root, parent, &patch);
            if let Some(mut whole) = whole {
                if let (None, Some(long)) = (whole.table(), schema::short_for(path)) {
                    whole.value = Value::Table(Table::from_iter([(long.to_owned(), whole.clone())]));
                }
                table.insert(key.clone(), whole);
            }
            table.entry(key.clone()).or_insert(patch);
        }
        for (key, node) in keys {
            path.push(key);
            self.patch_field(layer, path, node);
            path.pop();
        }
    }

    fn patch_field(&mut self, layer: LayerId, path: &mut Path, node: Node) {
        let old = self.inherited(path);
        let old_has_parts = old.is_some_and(|old| schema::has_parts(&self.tree.root, path, old));
        let short_for = schema::short_for(path);
        // `counts.a = 2` changes one count, where `counts = { a = 2 }` replaces them all.
        let is_dotted = node.span == node.key && !schema::is_hook(&node);
        if node.table().is_none() {
            let long = short_for.filter(|_| old_has_parts);
            let path = path.iter().cloned().chain(long.map(String::from)).collect();
            self.set(layer, path, node);
        } else if !old_has_parts && !schema::is_part(path) && Change::is_written(&node) {
            if let Err(error) = self.defer(layer, path, node) {
                self.out.push(error);
            }
        } else if (schema::has_parts(&self.tree.root, path, &node) || is_dotted)
            && (short_for.is_some() || old.is_none_or(|old| old.table().is_some() && !schema::is_hook(old)))
        {
            self.patch_table(layer, path, node);
        } else {
            self.set(layer, path.clone(), node);
        }
    }

    fn defer(&mut self, layer: LayerId, path: &Path, node: Node) -> Result<(), Diagnostic> {
        if !self.budget.is_spent() {
            let change = Change::read(layer, node)?;
            self.budget.spend(change.passes() * size_of::<Node>(), change.node.span)?;
            self.changes.entry(path.clone()).or_default().push(change);
        }
        Ok(())
    }

    fn set(&mut self, layer: LayerId, path: Path, mut node: Node) {
        let Some((key, parent)) = path.split_last() else { return };
        self.check_setting(layer, &path, &node);
        let overruled = self.is_overruled(layer, &path);
        // Both ways of writing a declaration are compared as the long one.
        let long = schema::short_for(&path).filter(|_| node.table().is_none());
        let logged = path.iter().cloned().chain(long.map(String::from)).collect();
        self.writes.entry(logged).or_default().push(Write { layer, span: node.span, value: Some(node.clone()) });
        if overruled {
            return;
        }
        let table = table_at(&mut self.tree.root, parent, &node);
        if let Some(old) = table.get(key) {
            node.earlier = old.history();
        }
        table.insert(key.clone(), node);
    }

    /// Takes a key or a sub-table out of an entry, and keeps it from coming back through `like`.
    pub fn remove_part(&mut self, layer: LayerId, Target { path, section, span }: Target) {
        let entry = entry_length(&path);
        if !self.can_change(layer, &path[..entry], section, span) {
            return;
        }
        let was_removed = self.writes.get(&path).is_some_and(|writes| writes.iter().any(|write| write.value.is_none()));
        if let Some(known) = (entry..path.len()).find(|&end| !was_removed && self.inherited(&path[..=end]).is_none()) {
            let siblings = self.inherited(&path[..known]).and_then(Node::table).into_iter().flatten();
            let message = format!("`{}` has no `{}` to remove", path[..known].join("."), path[known]);
            let error = Diagnostic::error(Code::UnknownName, message).label(span, "");
            return self.out.push(error.suggest(&path[known], siblings.map(|(key, _)| key.as_str())));
        }
        if let (Some(old), Some((key, parent))) = (find(&self.tree.root, &path).cloned(), path.split_last()) {
            table_at(&mut self.tree.root, parent, &old).shift_remove(key);
        }
        let package = self.package(layer);
        self.tree.removed.push(Removal { section: path[0].clone(), id: path[1..].join("."), package, span });
        self.writes.entry(path).or_default().push(Write { layer, span, value: None });
    }
}
