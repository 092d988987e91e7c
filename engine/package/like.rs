//! The last pass: each entry takes what it does not set from the one it is `like`, then gets its relative changes.

use std::collections::{BTreeMap, BTreeSet};

use super::budget::weight;
use super::draft::{Draft, GAME, MAX_LIKE_CHAIN, Path, entry_length, find, table_at, under};
use super::relative::Change;
use super::unchanged::no_change;
use super::{Edition, Node, Table, Value, schema};
use crate::source::{Code, Diagnostic};

struct Pass<'a> {
    draft: &'a mut Draft,
    /// The entries that wait for the one at hand.
    heirs: Vec<Path>,
    /// Entries that lack what they should have inherited.
    orphans: BTreeSet<Path>,
    /// How many `like`s lead on from each finished entry.
    depths: BTreeMap<Path, usize>,
}

impl Draft {
    pub fn finish_entries(&mut self) {
        let mut entries: Vec<Path> = self.changes.keys().map(|path| path[..entry_length(path)].to_vec()).collect();
        for (section, node) in self.tree.root.iter().filter(|(section, _)| *section != GAME) {
            let heirs = node.table().into_iter().flatten().filter(|(_, entry)| entry.get("like").is_some());
            entries.extend(heirs.map(|(id, _)| vec![section.clone(), id.clone()]));
        }
        // Kinds come first, since the rest take their defaults from them.
        entries.sort_by_key(|path| path[0] != "kind");
        let mut pass = Pass { draft: self, heirs: Vec::new(), orphans: BTreeSet::new(), depths: BTreeMap::new() };
        for entry in entries {
            pass.finish(&entry);
        }
    }

    fn change_field(&mut self, path: &Path, changes: Vec<Change>) -> Result<(), Diagnostic> {
        let (overruled, mut changes): (Vec<_>, Vec<_>) =
            changes.into_iter().partition(|change| self.is_overruled(change.layer, path));
        let mut field = match (changes.first(), find(&self.tree.root, path)) {
            (_, Some(own)) => own.clone(),
            (Some(first), None) => self.starting_value(path, first)?,
            (None, None) => return Ok(()),
        };
        field.earlier.extend(overruled.iter().map(|change| (change.node.package, change.node.span)));
        field.earlier.sort_by_key(|&(package, _)| package);
        let (name, mut gone) = (path.join("."), Vec::new());
        // One that repeats another mod's change has an effect without that mod.
        let is_alone = changes.len() == 1 && field.earlier.is_empty();
        while let Some(change) = Change::take_next(&mut changes, &self.ranks) {
            let (mut changed, passes, span) = (field.clone(), change.passes(), change.node.span);
            let layer = change.layer;
            match change.apply(&name, &mut changed, &mut gone) {
                Ok(()) if is_alone && changed.same_value(&field) => {
                    self.warn(layer, no_change(path, span, "the result is the same"));
                }
                Ok(()) => field = changed,
                Err(error) => self.out.push(error),
            }
            self.budget.spend(passes * weight(&field), span)?;
        }
        // The blank that stands for an unset field was written by nobody.
        field.earlier.retain(|&(_, span)| span != field.key);
        if let Some((key, parent)) = path.split_last() {
            table_at(&mut self.tree.root, parent, &field).insert(key.clone(), field);
        }
        Ok(())
    }

    /// What a relative change starts from, in a field that the entry does not set.
    fn starting_value(&self, path: &Path, change: &Change) -> Result<Node, Diagnostic> {
        let key = change.node.key;
        let blank = |value| Node::new(value, key, change.node.package);
        let (name, parent) = (&path[path.len() - 1], &path[..path.len() - 1]);
        let is_count = schema::declared(&self.tree.root, parent).is_some();
        match schema::declared(&self.tree.root, path) {
            Some(schema::Declared { default: Some(default), .. }) => Ok(Node { key, ..default.clone() }),
            Some(declared) => declared.zero().map(blank).ok_or_else(|| {
                Diagnostic::error(Code::Patch, format!("`{}` has no value to change", path.join(".")))
                    .label(change.node.span, "")
                    .help("give it a value outright")
            }),
            None if change.is_for_lists() => Ok(blank(Value::List(Vec::new()))),
            None if is_count => Ok(blank(Value::Int(0))),
            None if name == "copies" => Ok(blank(Value::Int(1))),
            None => {
                let message = format!("`{}` has no `{name}` to change", parent.join("."));
                Err(Diagnostic::error(Code::UnknownKey, message).label(key, "").suggest(name, self.tree.keys(parent)))
            }
        }
    }
}

impl Pass<'_> {
    /// Does nothing to an entry that is already finished.
    fn finish(&mut self, entry: &Path) {
        let Some(node) = find(&self.draft.tree.root, entry) else { return };
        if let Some(like) = node.get("like").filter(|_| entry[0] != GAME).cloned() {
            let places = [node.key, node.span];
            table_at(&mut self.draft.tree.root, entry, &like).shift_remove("like");
            self.heirs.push(entry.clone());
            if let Err(error) = self.inherit(entry, &like) {
                self.draft.out.extend(error);
                self.draft.spoiled.extend(places);
                self.orphans.insert(entry.clone());
            }
            self.heirs.pop();
        }
        let fields: Vec<Path> = under(&self.draft.changes, entry).map(|(path, _)| path.clone()).collect();
        for path in fields {
            let is_sound = !self.orphans.contains(entry) && !self.draft.budget.is_spent();
            let Some(changes) = self.draft.changes.remove(&path).filter(|_| is_sound) else { continue };
            if let Err(error) = self.draft.change_field(&path, changes) {
                self.draft.out.push(error);
            }
        }
    }

    /// Fails with no report if one has been made already.
    fn inherit(&mut self, entry: &Path, like: &Node) -> Result<(), Option<Diagnostic>> {
        let error = |code, message: String| Some(Diagnostic::error(code, message).label(like.span, ""));
        let id = like.text().ok_or_else(|| error(Code::WrongType, "`like` takes one id, in quotes".to_owned()))?;
        let model = vec![entry[0].clone(), id.to_owned()];
        if let Some(start) = self.heirs.iter().position(|heir| *heir == model) {
            let circle: Vec<&str> = self.heirs[start..].iter().map(|heir| heir[1].as_str()).chain([id]).collect();
            return Err(error(Code::Cycle, format!("`like` goes in a circle: `{}`", circle.join("` is like `"))));
        }
        let too_long = || error(Code::TooDeep, format!("a chain of `like` may be {MAX_LIKE_CHAIN} entries long"));
        if self.heirs.len() > MAX_LIKE_CHAIN {
            return Err(too_long());
        }
        self.finish(&model);
        if self.orphans.contains(&model) || self.draft.budget.is_spent() {
            return Err(None);
        }
        let depth = self.depths.get(&model).map_or(1, |depth| depth + 1);
        if depth > MAX_LIKE_CHAIN && self.draft.tree.scopes.edition != Edition::First {
            return Err(too_long());
        }
        self.depths.insert(entry.clone(), depth);
        let root = &self.draft.tree.root;
        let missing = || self.draft.no_such_entry((&entry[0], like.span), id, like.span.within(0..id.len()));
        let model = find(root, &model).ok_or_else(missing)?;
        self.draft.budget.spend(weight(model), like.span)?;

        let mut merged = model.table().cloned().unwrap_or_default();
        for (path, writes) in under(&self.draft.writes, entry) {
            if writes.iter().any(|write| write.value.is_none()) {
                remove(&mut merged, &path[entry.len()..]);
            }
        }
        let own = find(root, entry).and_then(Node::table).cloned().unwrap_or_default();
        overlay(root, &mut entry.clone(), &mut merged, own);
        *table_at(&mut self.draft.tree.root, entry, like) = merged;
        self.draft.tree.models.insert(entry.join("."), format!("{}.{id}", entry[0]));
        Ok(())
    }
}

fn overlay(root: &Table, path: &mut Path, inherited: &mut Table, own: Table) {
    for (key, mut node) in own {
        path.push(key.clone());
        let has_parts = |node: &Node| schema::has_parts(root, path, node);
        if let Some(old) = inherited.get_mut(&key).filter(|old| has_parts(old) && has_parts(&node)) {
            let own = std::mem::replace(node.make_table(), std::mem::take(old.make_table()));
            overlay(root, path, node.make_table(), own);
        }
        inherited.insert(key, node);
        path.pop();
    }
}

fn remove(table: &mut Table, path: &[String]) {
    match path {
        [key] => drop(table.shift_remove(key)),
        [key, rest @ ..] => {
            if let Some(Node { value: Value::Table(inner), .. }) = table.get_mut(key) {
                remove(inner, rest);
            }
        }
        [] => {}
    }
}
