//! Finds every ability and lasting effect, and works out where each can be live.

use super::entries::Declared;
use super::signatures::Defaults;
use crate::compile::Compiler;
use crate::compile::ability::{Ability, Lasting, Origin};
use crate::compile::keys::{
    ABILITY_KEYS, ACT_KEYS, CHANGE_KEYS, HANDOUT_KEYS, LASTING_KEYS, RULE_KEYS, VERBS, WORDING_KEYS,
};
use crate::compile::program::{AbilityId, FieldId, GAME, KindId, PLAYER, Role};
use crate::compile::reading::{inside, one_or_more};
use crate::compile::reports::Handout;
use crate::compile::types::Type;
use crate::package::{Node, bare, title_case};
use crate::source::{Code, Diagnostic};

/// An ability, its table, and the entry whose lasting effects it can grant by their short names.
pub struct Written<'a> {
    pub ability: AbilityId,
    pub node: &'a Node,
    pub entry: Option<usize>,
}

/// What abilities are written on: an entry, a lasting effect, or the game.
struct Bearer {
    path: String,
    name: String,
    text: String,
    origin: Origin,
    entry: Option<usize>,
}

impl<'a> Compiler<'a> {
    pub(super) fn declare_abilities(&mut self, entries: &[Declared<'a>]) -> Vec<Written<'a>> {
        let (mut written, mut defaults) = (Vec::new(), Defaults::new());
        for (name, node) in self.section("ability") {
            self.check_name(name, node.key);
            self.only_keys(node, "ability", &[&ABILITY_KEYS, WORDING_KEYS, RULE_KEYS]);
            let each = node.get("per").is_some_and(|per| self.keyword(per, &["player"]).is_some());
            let origin = if each { Origin::EachPlayer } else { Origin::Game };
            let bearer = Bearer {
                path: format!("ability.{name}"),
                name: title_case(bare(name)),
                text: String::new(),
                origin,
                entry: None,
            };
            self.add_ability(&bearer, bearer.path.clone(), node, &mut written);
        }
        for (name, node) in self.section("lasting") {
            let bearer = Bearer {
                path: format!("lasting.{name}"),
                name: title_case(bare(name)),
                text: String::new(),
                origin: Origin::Game,
                entry: None,
            };
            self.add_lasting(bearer, node, &mut written, &mut defaults);
        }
        for declared in entries {
            let entry = &self.program.entries[declared.index];
            let (name, text) = (self.program.text(entry.name).to_owned(), self.program.text(entry.text).to_owned());
            let path = self.entry_path(declared.index);
            let bearer = Bearer { path, name, text, origin: Origin::Entry(entry.thing), entry: Some(declared.index) };
            self.program.entries[declared.index].abilities = self.add_abilities(&bearer, declared.node, &mut written);
            for (name, node) in self.tables(declared.node.get("lasting")) {
                let lasting = Bearer {
                    path: format!("{}.{name}", bearer.path),
                    name: bearer.name.clone(),
                    text: bearer.text.clone(),
                    ..bearer
                };
                self.add_lasting(lasting, node, &mut written, &mut defaults);
            }
        }
        for (name, node) in self.section("handout") {
            self.add_handout(name, node, &mut written);
        }
        self.compile_defaults(&defaults);
        written
    }

    fn add_handout(&mut self, name: &str, node: &'a Node, written: &mut Vec<Written<'a>>) {
        self.only_keys(node, "handout", &[&ABILITY_KEYS, WORDING_KEYS, HANDOUT_KEYS]);
        let of = self.needed(node, "of", "handout").and_then(|of| Some((self.string(of)?, inside(of))));
        let kind = of.and_then(|(of, span)| self.kind_named(&of, span));
        let text = node.get("text").and_then(|text| self.string(text)).unwrap_or_default();
        let bearer = Bearer {
            path: format!("handout.{name}"),
            name: title_case(bare(name)),
            text: text.clone(),
            origin: Origin::Handout(self.program.handouts.len()),
            entry: None,
        };
        let abilities = if kind.is_some() { self.add_abilities(&bearer, node, written) } else { Vec::new() };
        abilities.iter().for_each(|&ability| self.program.authors[self.program.abilities[ability].coverage] = None);
        let shared = self.flag(node, "shared");
        self.program.handouts.push(Handout {
            kind: kind.unwrap_or(GAME),
            text,
            shared,
            abilities,
            ..Handout::default()
        });
    }

    pub(in crate::compile) fn entry_path(&self, entry: usize) -> String {
        let entry = &self.program.entries[entry];
        format!("{}.{}", self.program.kinds[entry.kind].name, entry.id)
    }

    pub(super) fn cover(&mut self, path: String, written: &Node) -> usize {
        let in_tests = self.tree.test_files.contains(&written.span.file);
        self.program.authors.push((!in_tests).then_some(written.package));
        self.program.coverage.push(path);
        self.program.coverage.len() - 1
    }

    fn add_lasting(
        &mut self,
        bearer: Bearer,
        node: &'a Node,
        written: &mut Vec<Written<'a>>,
        defaults: &mut Defaults<'a>,
    ) {
        self.only_keys(node, "lasting effect", &[&ABILITY_KEYS, WORDING_KEYS, LASTING_KEYS]);
        let params = self.params(node.get("args"), Some(defaults));
        let mut held_by = node.get("held_by").map_or(Type::of(PLAYER), |node| self.read_type(node));
        if let Some(node) = node.get("held_by").filter(|_| held_by.kinds().is_empty() && held_by != Type::Unknown) {
            self.error(Code::WrongType, inside(node), "only a thing can hold a lasting effect", "this is not a kind");
            held_by = Type::Unknown;
        }
        let bearer = Bearer { origin: Origin::Lasting(self.program.lastings.len()), ..bearer };
        let source = bearer.entry.map(|entry| self.program.entries[entry].kind);
        let abilities = self.add_abilities(&bearer, node, written);
        self.program.lastings.insert(bearer.path, Lasting { params, held_by, source, abilities });
    }

    /// The ability in a table's own keys, if it has any, and those under its `ability`.
    fn add_abilities(&mut self, bearer: &Bearer, node: &'a Node, written: &mut Vec<Written<'a>>) -> Vec<AbilityId> {
        let mut abilities = Vec::new();
        if node.table().is_some_and(|table| table.keys().any(|key| ABILITY_KEYS.contains(&key.as_str()))) {
            abilities.extend(self.add_ability(bearer, bearer.path.clone(), node, written));
        }
        for (name, node) in self.tables(node.get("ability")) {
            self.check_name(name, node.key);
            self.only_keys(node, "ability", &[&ABILITY_KEYS, WORDING_KEYS]);
            abilities.extend(self.add_ability(bearer, format!("{}.{name}", bearer.path), node, written));
        }
        abilities
    }

    fn add_ability(
        &mut self,
        bearer: &Bearer,
        path: String,
        node: &'a Node,
        written: &mut Vec<Written<'a>>,
    ) -> Option<AbilityId> {
        if let Some(earlier) = self.program.abilities.get(&path) {
            let diagnostic = Diagnostic::error(Code::Duplicate, format!("two abilities are called `{path}`"));
            self.report(diagnostic.label(node.key, "this one").label(earlier.span, "and this one"));
            return None;
        }
        self.check_verb(node);
        let name = node.get("name").and_then(|name| self.string(name)).unwrap_or_else(|| bearer.name.clone());
        let text = node.get("text").and_then(|text| self.string(text)).unwrap_or_else(|| bearer.text.clone());
        let places = match (bearer.origin, bearer.entry) {
            (Origin::Entry(_), Some(entry)) => self.places(self.program.entries[entry].kind, node),
            _ => {
                node.get("in").into_iter().for_each(|key| {
                    self.error(
                        Code::Misplaced,
                        key.key,
                        "only an entry's ability has `in`",
                        "this ability is in no zone",
                    )
                });
                Vec::new()
            }
        };
        let id = path.split_once('.').map_or("", |(_, id)| id).split('.').map(bare).collect::<Vec<_>>().join(".");
        let coverage = self.cover(path.clone(), VERBS.iter().find_map(|verb| node.get(verb)).unwrap_or(node));
        let ability = Ability {
            id,
            name,
            text,
            origin: bearer.origin,
            places,
            listeners: Vec::new(),
            coverage,
            package: node.package,
            span: node.key,
        };
        let ability = self.program.abilities.insert_full(path, ability).0;
        written.push(Written { ability, node, entry: bearer.entry });
        Some(ability)
    }

    /// Reports an ability without exactly one verb, and keys that its verb has no use for.
    fn check_verb(&mut self, node: &Node) {
        let mut verbs = VERBS.iter().filter_map(|verb| Some((*verb, node.get(verb)?)));
        let Some((verb, first)) = verbs.next() else {
            let reported = |key: &Node| {
                self.found.iter().any(|found| found.labels.first().is_some_and(|label| label.span == key.key))
            };
            if !node.table().is_some_and(|table| table.values().any(reported)) {
                let diagnostic = Diagnostic::error(Code::MissingKey, "this ability does not say when it applies");
                self.report(diagnostic.label(node.key, "nothing here says when").help(if node.get("do").is_some() {
                    "add a line with its moment, such as `on = \"after STEP\"` with a step's name for STEP\n`houserule search` finds steps; an option that a player picks from a menu has `offer` instead"
                } else {
                    "a `text` is only for people to read: add a moment and an effect, as `on = \"after STEP\"` and `do = \"STEP(...)\"`\n`houserule search` finds steps; other sorts of ability have `offer`, `modify`, `forbid` or `ignore`"
                }));
            }
            return;
        };
        if let Some((other, second)) = verbs.next() {
            let diagnostic =
                Diagnostic::error(Code::Misplaced, format!("one ability cannot have both `{verb}` and `{other}`"));
            let help = "give each its own table, under `ability.NAME`";
            return self.report(diagnostic.label(second.key, "a second verb").label(first.key, "the first").help(help));
        }
        let unused: &[&[&str]] = match verb {
            "on" | "offer" => &[CHANGE_KEYS],
            "modify" => &[ACT_KEYS],
            _ => &[ACT_KEYS, CHANGE_KEYS],
        };
        for (key, stray) in unused.concat().into_iter().filter_map(|key| Some((key, node.get(key)?))) {
            self.error(
                Code::Misplaced,
                stray.key,
                format!("`{key}` means nothing with `{verb}`"),
                "this would be ignored",
            );
        }
    }

    /// The zones and fields that make this ability of an entry live.
    fn places(&mut self, kind: KindId, node: &Node) -> Vec<FieldId> {
        let fields = &self.program.fields;
        let mut places: Vec<FieldId> = (0..fields.len())
            .filter(|&field| fields[field].grants && fields[field].ty.item().kinds().contains(&kind))
            .collect();
        if let Some(within) = node.get("in") {
            let spelling = |&place: &FieldId| self.here(within.span).spelling(fields[place].name.clone());
            let known: Vec<String> = places.iter().map(|place| spelling(place).unwrap_or_default()).collect();
            let known: Vec<&str> = known.iter().map(String::as_str).collect();
            let named: Option<Vec<usize>> = one_or_more(within).iter().map(|name| self.keyword(name, &known)).collect();
            let Some(named) = named else { return places };
            let mut spelt = known.iter();
            places.retain(|_| spelt.next().is_some_and(|place| named.iter().any(|&name| known[name] == *place)));
        }
        if node.get("on").is_none() && node.get("offer").is_none() {
            places.retain(|&place| !matches!(self.program.fields[place].role, Role::Zone { played_by: Some(_), .. }));
        }
        if places.is_empty() && VERBS.iter().any(|verb| node.get(verb).is_some()) {
            let label = format!("no zone or field that holds `{}` grants it", self.program.kinds[kind].name);
            self.report(Diagnostic::warning(Code::NeverLive, "this ability can never be live").label(node.key, label));
        }
        places
    }
}
