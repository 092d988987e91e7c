//! Gives each key in a layer the key of the declaration that it means.

use super::declared::SCOPED;
use super::draft::{GAME, Path};
use super::layer::Layer;
use super::scope::{Declaration, Scopes, Space, bare};
use super::{Node, Table, Value};
use crate::source::{Diagnostic, Span};

pub(super) struct Rekey<'a> {
    pub scopes: &'a Scopes,
    pub out: &'a mut Vec<Diagnostic>,
}

impl Scopes {
    /// What the next key of a path means, where it is written. None if it is no package's name.
    fn next_in_path(&self, path: &[String], name: &str, span: Span) -> Option<&Declaration> {
        self.declared.get(bare(name))?;
        let (here, is_scoped) = (self.at(span), |section: &String| SCOPED.contains(&section.as_str()));
        match path {
            [] => here.find(Space::KIND, name),
            [section] if is_scoped(section) => here.find(Space::of(section), name),
            [section, kind, group] if section == "kind" && (group == "field" || group == "state") => {
                here.find(Space::fields(kind), name)
            }
            [section, ..] if is_scoped(section) || section == GAME => None,
            [kind, _] => here.find(Space::fields(kind), name),
            [kind, id, group] if group == "ability" => here.find(Space::abilities(&format!("{kind}.{id}")), name),
            _ => None,
        }
    }

    /// The keys in the tree of a dotted path, such as `ability.tax`, as it is meant where it is written.
    pub fn path(&self, written: &str, span: Span) -> Vec<String> {
        written.split('.').fold(Path::new(), |mut path, name| {
            path.push(self.next_in_path(&path, name, span).map_or(name, |found| &found.key).to_owned());
            path
        })
    }
}

impl Rekey<'_> {
    pub fn layer(&mut self, layer: &mut Layer) {
        self.table(&mut Path::new(), &mut layer.entries);
        self.table(&mut Path::new(), &mut layer.patches);
        self.keys(&[], &mut layer.removals);
        for (section, list) in &mut layer.removals {
            let items =
                if let Value::List(items) = &mut list.value { &mut items[..] } else { std::slice::from_mut(list) };
            for Node { value, span, .. } in items {
                let Value::Text(text) = value else { continue };
                let mut path = vec![section.clone()];
                for name in text.split('.') {
                    path.push(self.key(&path, name, span.within(0..text.len())).unwrap_or_else(|| name.to_owned()));
                }
                *text = path[1..].join(".");
            }
        }
    }

    /// The key that a name stands for after a path, if it is another.
    pub fn key(&mut self, path: &[String], name: &str, span: Span) -> Option<String> {
        let found = self.scopes.next_in_path(path, name, span)?;
        self.out.extend(self.scopes.at(span).objection(found, name, span));
        (found.key != name).then(|| found.key.clone())
    }

    fn keys(&mut self, path: &[String], table: &mut Table) {
        let changed = |(index, (name, node)): (usize, (&String, &Node))| Some((index, self.key(path, name, node.key)?));
        for (index, key) in table.iter().enumerate().filter_map(changed).collect::<Vec<_>>() {
            // The package wrote the one name in two ways. Under its own key the second is reported as unknown.
            _ = table.replace_index(index, key);
        }
    }

    fn table(&mut self, path: &mut Path, table: &mut Table) {
        const DEEPEST_NAME: usize = 3;
        self.keys(path, table);
        for (key, node) in table {
            match (&path[..], key.as_str(), &mut node.value) {
                ([section, _], "steps", _) if section == "step" => self.steps(node),
                ([_, _], "like", Value::Text(model)) => {
                    *model = self.key(&path[..1], model, node.span.within(0..model.len())).unwrap_or(model.clone());
                }
                ([section, _, _], _, Value::Table(field)) if section == "kind" => self.inverse(field),
                (_, _, Value::Table(inner)) if path.len() < DEEPEST_NAME => {
                    path.push(key.clone());
                    self.table(path, inner);
                    path.pop();
                }
                _ => {}
            }
        }
    }

    fn inverse(&mut self, field: &mut Table) {
        if let Some(Node { value: Value::Text(name), key, .. }) = field.get_mut("inverse")
            && let Some(declared) = self.scopes.called(name).iter().find(|it| it.span == *key)
        {
            name.clone_from(&declared.key);
        }
    }

    /// Relative changes match the items of `steps` by their text, so a name that two packages have is put in full.
    fn steps(&mut self, node: &mut Node) {
        match &mut node.value {
            Value::Text(name) => {
                let (here, span) = (self.scopes.at(node.span), node.span.within(0..name.len()));
                let rivals = self.scopes.called(bare(name)).iter().filter(|it| it.is_in(Space::STEP)).take(2).count();
                let Some(found) = here.find(Space::STEP, name).filter(|_| rivals > 1 || name != bare(name)) else {
                    return;
                };
                self.out.extend(here.objection(found, name, span));
                if let Some(package) = found.home.package {
                    *name = if rivals > 1 { self.scopes.in_full(package, name) } else { found.key.clone() };
                }
            }
            Value::List(items) => items.iter_mut().for_each(|item| self.steps(item)),
            Value::Table(table) => {
                let names = table.iter_mut().filter(|(key, _)| !["if", "for", "while", "with"].contains(&key.as_str()));
                names.for_each(|(_, node)| self.steps(node));
            }
            _ => {}
        }
    }
}
