//! Notes which package declares each name, before any layer is applied.

use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::GAME;
use super::layer::{Layer, Ranks};
use super::scope::{Declaration, Edition, EngineWords, Home, Reach, Scopes, Space, bare};
use super::{Node, PackageId, Table, Value, schema};
use crate::source::Span;

/// The sections whose ids belong to a package. Any other holds entries, which players see, and so are shared.
pub(super) const SCOPED: &[&str] = &[
    "kind",
    "zone",
    "setting",
    "step",
    "query",
    "menu",
    "ability",
    "lasting",
    "check",
    "test",
    "invariant",
    "metric",
    "grouping",
    "experiment",
    "handout",
    "board",
    "panel",
];

struct Survey<'a> {
    scopes: &'a mut Scopes,
    ranks: &'a Ranks,
    words: &'a EngineWords,
    /// The sections and keys that were removed. What is then defined under that name takes their place.
    removed: FxHashSet<(String, String)>,
    /// The group and the declaration of each field, by its kind and key.
    fields: FxHashMap<(String, String), (&'a str, &'a Node)>,
    /// The section, id and name of each ability that an entry is defined with.
    abilities: FxHashSet<[&'a str; 3]>,
    package: PackageId,
}

pub(super) fn survey(scopes: &mut Scopes, layers: &[Layer], ranks: &Ranks, words: &EngineWords) {
    layers.iter().filter(|layer| !layer.rank.with.is_empty()).for_each(|layer| note_conditions(scopes, layer));
    let (removed, fields, abilities) = Default::default();
    let mut survey = Survey { scopes, ranks, words, removed, fields, abilities, package: 0 };
    words.sections.iter().for_each(|section| survey.reserve(Space::KIND, section));
    words.steps.iter().for_each(|step| survey.reserve(Space::STEP, step));
    // Kinds come first, since every field is part of one.
    for layer in layers {
        survey.package = layer.rank.package;
        survey.section(layer, "kind");
    }
    for layer in layers {
        survey.package = layer.rank.package;
        survey.kinds(&layer.entries, false);
        survey.kinds(&layer.patches, true);
        SCOPED[1..].iter().for_each(|section| survey.section(layer, section));
        survey.added_abilities(layer);
    }
}

fn note_conditions(scopes: &mut Scopes, layer: &Layer) {
    let tables = [&layer.entries, &layer.patches, &layer.removals];
    for node in tables.into_iter().flat_map(Table::values).flat_map(Node::descendants) {
        scopes.conditional.extend([node.key, node.span].map(|span| ((span.file, span.start), scopes.withs.len())));
    }
    scopes.withs.push(layer.rank.with.clone());
}

fn members(node: Option<&Node>) -> impl Iterator<Item = (&String, &Node)> {
    node.and_then(Node::table).into_iter().flatten()
}

/// The type that a field is declared with, if the node is a whole declaration.
fn type_of(node: &Node) -> Option<&str> {
    let written = node.get("type").or(node.get("query")).unwrap_or(node).text();
    written.or(node.get("effect").map(|_| "effect")).map(str::trim)
}

/// Whether a table could stand by itself. One that cannot, and repeats a name, is reported as a patch that lacks `patch.`.
fn is_whole(section: &str, node: &Node) -> bool {
    let needed: &[&str] = match section {
        "setting" => &["type"],
        "query" => &["returns", "args"],
        "zone" => &["of"],
        "menu" => &["prompt"],
        "ability" => &["on", "offer", "modify", "forbid", "ignore"],
        _ => return node.table().is_some(),
    };
    node.get("like").is_some() || needed.iter().any(|key| node.get(key).is_some())
}

fn words_of(type_name: &str) -> impl Iterator<Item = &str> {
    type_name.split(['[', ']', '|', '?', ' ']).filter(|word| !word.is_empty())
}

impl<'a> Survey<'a> {
    fn reserve(&mut self, space: Space<'_>, name: &str) {
        if self.scopes.keyed(space, name).is_none() {
            self.add(space, name.to_owned(), Home::default(), Span::default());
        }
    }

    fn add(&mut self, Space { section, owner }: Space<'_>, key: String, home: Home, span: Span) {
        let all = self.scopes.declared.entry(bare(&key).to_owned()).or_default();
        all.push(Declaration { section: section.to_owned(), owner: owner.to_owned(), key, home, span });
    }

    /// Gives a name to the package at hand in each of some spaces, and gives its key.
    fn declare(&mut self, spaces: &[Space<'_>], name: &str, node: &Node) -> String {
        let others = || self.scopes.called(name).iter().filter(|it| spaces.iter().any(|&space| it.is_in(space)));
        let shares = self.scopes.edition == Edition::First;
        // A name that its own package repeats is reported where the two meet.
        if let Some(own) = others().find(|it| it.home.package.is_some_and(|owner| shares || owner == self.package)) {
            return own.key.clone();
        }
        if name != bare(name) {
            return name.to_owned();
        }
        let key = if others().next().is_some() { self.scopes.in_full(self.package, name) } else { name.to_owned() };
        let private = node.get("private").is_some_and(|flag| matches!(flag.value, Value::Bool(true)));
        let for_tests = self.scopes.test_files.contains(&node.key.file);
        let home = Home { package: Some(self.package), private, for_tests };
        spaces.iter().for_each(|&space| self.add(space, key.clone(), home, node.key));
        key
    }

    fn key(&self, space: Space<'_>, name: &str, span: Span) -> String {
        self.scopes.at(span).find(space, name).map_or(name, |found| &found.key).to_owned()
    }

    fn is_open(&self, declared: &Declaration, to: &Node) -> bool {
        self.scopes.at(to.key).reach(declared.home) == Reach::Required
    }

    fn section(&mut self, layer: &'a Layer, section: &'static str) {
        let space = Space::of(section);
        for item in layer.removals.get(section).map_or(&[][..], Node::items) {
            let key = self.key(space, item.text().unwrap_or_default(), item.span);
            self.removed.insert((section.to_owned(), key));
        }
        for (name, node) in members(layer.entries.get(section)) {
            let is_replacement = || self.removed.contains(&(section.to_owned(), self.key(space, name, node.key)));
            if !self.removed.is_empty() && is_replacement() || section == "kind" && schema::is_built_in(name) {
                continue;
            }
            if !is_whole(section, node)
                && self.scopes.at(node.key).find(space, name).is_some_and(|it| self.is_open(it, node))
            {
                continue;
            }
            if section == "zone" || section == "setting" {
                let per = node.get("per").and_then(Node::text).unwrap_or(GAME);
                let kind = self.key(Space::KIND, per, node.key);
                self.declare(&[space, Space::fields(&kind)], name, node);
            } else {
                self.declare(&[space], name, node);
            }
        }
    }

    fn kinds(&mut self, root: &'a Table, is_patch: bool) {
        for (kind, node) in members(root.get("kind")) {
            let kind = self.key(Space::KIND, kind, node.key);
            for group in ["field", "state"] {
                for (name, field) in members(node.get(group)) {
                    if !is_patch || self.is_new_field(&kind, group, name, field) {
                        if self.words.entry_keys.contains(&name.as_str()) {
                            self.reserve(Space::fields(&kind), name);
                        }
                        let key = self.declare(&[Space::fields(&kind)], name, field);
                        self.fields.entry((kind.clone(), key)).or_insert((group, field));
                    }
                    self.inverse(&kind, name, field);
                }
            }
        }
    }

    fn inverse(&mut self, kind: &str, name: &str, field: &Node) {
        let Some((inverse, node)) = field.get("inverse").and_then(|node| Some((node.text()?, node))) else { return };
        let earlier = self.fields.get(&(kind.to_owned(), self.key(Space::fields(kind), name, field.key)));
        let declared = type_of(field).or_else(|| type_of(earlier?.1));
        let Some(target) = declared.and_then(|declared| words_of(declared).next()) else { return };
        let target = self.key(Space::KIND, target, node.span);
        self.declare(&[Space::fields(&target)], inverse, node);
    }

    /// Whether a patch declares a field of its package's own, and does not change the one that has the name.
    fn is_new_field(&self, kind: &str, group: &str, name: &str, field: &Node) -> bool {
        let Some(declared) = type_of(field) else { return false };
        let here = self.scopes.at(field.key);
        let Some(found) = here.find(Space::fields(kind), name) else { return true };
        let Some(&(_, old)) = self.fields.get(&(kind.to_owned(), found.key.clone())).filter(|old| old.0 == group)
        else {
            return true;
        };
        let old_type = type_of(old).unwrap_or_default();
        let is_after = found.home.package.is_some_and(|owner| self.ranks.earlier[self.package].contains(&owner));
        match here.reach(found.home) {
            Reach::Own => false,
            Reach::Required if declared != old_type => {
                !words_of(declared).any(|word| words_of(old_type).any(|old| old == word))
            }
            Reach::Required => {
                // What describes the field afresh, or would change nothing, can only be meant as a declaration.
                let is_same =
                    |(key, new): (&String, &Node)| key == "type" || old.get(key).is_some_and(|old| old.same_value(new));
                field.get("doc").is_some() || field.get("private").is_some() || members(Some(field)).all(is_same)
            }
            Reach::Unrelated if is_after => declared != old_type,
            _ => true,
        }
    }

    /// Two mods that know nothing of each other may each give an entry an ability of the same name.
    fn added_abilities(&mut self, layer: &'a Layer) {
        let abilities = |root: &'a Table| {
            let sections = root.iter().filter(|(section, _)| !SCOPED.contains(&section.as_str()));
            let entries = sections.flat_map(|(section, node)| members(Some(node)).map(move |entry| (section, entry)));
            entries.flat_map(|(section, (id, entry))| {
                members(entry.get("ability")).map(move |(name, node)| ([section, id, name].map(String::as_str), node))
            })
        };
        self.abilities.extend(abilities(&layer.entries).map(|(path, _)| path));
        for (path @ [section, id, name], node) in abilities(&layer.patches) {
            let has = |keys: &[&str]| keys.iter().any(|key| node.get(key).is_some());
            let is_whole = has(&["forbid", "ignore", "modify"]) || has(&["on", "offer"]) && has(&["do", "pay"]);
            let entry = format!("{}.{id}", self.key(Space::KIND, section, node.key));
            let here = self.scopes.at(node.key);
            let is_known = here.find(Space::abilities(&entry), name).is_some_and(|found| {
                let is_after = |owner| self.ranks.earlier[self.package].contains(&owner);
                here.reach(found.home) < Reach::Unrelated || found.home.package.is_some_and(is_after)
            });
            if is_whole && !is_known && !self.abilities.contains(&path) {
                self.declare(&[Space::abilities(&entry)], name, node);
            }
        }
    }
}
