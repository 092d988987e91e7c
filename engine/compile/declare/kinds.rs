//! Kinds, with their fields, zones and settings: the layout of every row.

use crate::compile::Compiler;
use crate::compile::keys::{ABILITY_KEYS, CODE_KEYS, ENTRY_KEYS, FIELD_KEYS, KIND_KEYS, SETTING_KEYS, ZONE_KEYS};
use crate::compile::names::TAKEN_KINDS;
use crate::compile::program::{Field, FieldId, GAME, Kind, KindId, PLAYER, Role, Visibility, ZONE};
use crate::compile::reading::inside;
use crate::compile::types::Type;
use crate::compile::value::slot;
use crate::package::{Node, bare};
use crate::source::{Code, Diagnostic};

/// Each field that the rules declare, with its declaration.
pub type Fields<'a> = Vec<(FieldId, &'a Node)>;

impl<'a> Compiler<'a> {
    pub(super) fn declare_kinds(&mut self) -> Fields<'a> {
        let kinds = self.section("kind");
        for name in ["game", "player", "zone", "lasting effect"] {
            self.add_kind(name);
        }
        for &(name, node) in &kinds {
            self.check_name(name, node.key);
            self.only_keys(node, "kind", &[KIND_KEYS]);
            if TAKEN_KINDS.contains(&name) {
                self.error(
                    Code::Duplicate,
                    node.key,
                    format!("a kind cannot be called `{name}`"),
                    "this word is taken",
                );
            } else if name != "game" && name != "player" {
                let kind = self.add_kind(name);
                self.program.kinds[kind].created = self.flag(node, "created");
                self.check_new_kind(name, node);
                let entries = self.tree.root.get(name).and_then(Node::table).into_iter().flatten();
                let mut copied = entries.map(|(_, entry)| entry).chain([node]);
                self.program.kinds[kind].is_card = copied.any(|node| node.get("copies").is_some());
            }
        }
        let zones = self.section("zone");
        let held: Vec<Type> = zones.iter().map(|&(_, node)| self.zone_cards(node)).collect();
        for (id, kind) in self.program.kinds.values_mut().enumerate() {
            let header = if kind.is_card {
                slot::CARD_HEADER
            } else {
                slot::HEADER + 2 * u32::from(id == PLAYER) + u32::from(id == ZONE)
            };
            kind.blank = vec![0; header as usize];
            kind.blank[slot::KIND as usize] = id as i64;
            kind.blank[slot::EXISTS as usize] = 1;
        }

        let mut fields = Fields::new();
        for (name, node) in kinds {
            let Some(kind) = self.program.kinds.get_index_of(name).filter(|&kind| kind != ZONE) else { continue };
            for (key, role) in [("field", Role::Fixed), ("state", Role::State)] {
                for (name, node) in self.members(node.get(key)) {
                    fields.extend(self.declare_field(kind, name, node, role.clone()).map(|field| (field, node)));
                }
            }
        }
        for ((name, node), cards) in zones.into_iter().zip(held) {
            fields.extend(self.declare_zone(name, node, cards).map(|field| (field, node)));
        }
        for (name, node) in self.section("setting") {
            self.only_keys(node, "setting", &[SETTING_KEYS]);
            self.flag(node, "hidden");
            let ty = self.needed(node, "type", "setting").map_or(Type::Unknown, |node| self.read_type(node));
            fields.extend(self.add_field(GAME, name, node, ty, Role::Setting).map(|field| (field, node)));
        }
        for &(field, node) in &fields {
            self.declare_inverse(field, node);
        }
        fields
    }

    /// A kind with no things, which hides another of its name, was meant to change that one.
    fn check_new_kind(&mut self, name: &str, node: &Node) {
        let is_empty = node.get("created").is_none() && !self.tree.root.contains_key(name);
        if is_empty && self.tree.scopes.patch_advice("kind", name).is_some() {
            let message = format!("`kind.{}` already exists", bare(name));
            self.error(Code::Duplicate, node.key, message, "defined again here, with no entries");
        }
    }

    fn add_kind(&mut self, name: &str) -> KindId {
        self.program.kinds.insert_full(name.to_owned(), Kind { name: name.to_owned(), ..Kind::default() }).0
    }

    fn zone_cards(&mut self, node: &'a Node) -> Type {
        self.only_keys(node, "zone", &[ZONE_KEYS]);
        let Some(of) = self.needed(node, "of", "zone") else { return Type::Unknown };
        let cards = self.read_type(of);
        if cards != Type::Unknown && (cards.kinds().is_empty() || cards.kinds().iter().any(|&kind| kind <= ZONE)) {
            self.error(
                Code::WrongType,
                inside(of),
                "a zone holds things of a declared kind",
                "a zone cannot hold this",
            );
            return Type::Unknown;
        }
        cards.kinds().iter().for_each(|&kind| self.program.kinds[kind].is_card = true);
        cards
    }

    fn declare_zone(&mut self, name: &'a str, node: &'a Node, cards: Type) -> Option<FieldId> {
        let kind = match node.get("per") {
            Some(per) => self.string(per).and_then(|kind| self.kind_named(&kind, inside(per))),
            None => Some(GAME),
        };
        let Some(kind) = kind else {
            self.doubtful.insert(name);
            return None;
        };
        let role = Role::Zone {
            thing: 0,
            played_by: None,
            declared_by: None,
            one_copy_per_window: self.flag(node, "one_copy_per_window"),
        };
        let field = self.add_field(kind, name, node, cards.list(), role)?;
        self.program.fields[field].grants = self.flag(node, "grants") || node.get("played_by").is_some();
        Some(field)
    }

    fn declare_field(&mut self, kind: KindId, name: &str, node: &'a Node, role: Role) -> Option<FieldId> {
        if role == Role::Fixed && ENTRY_KEYS.iter().chain(&*ABILITY_KEYS).any(|taken| *taken == name) {
            let diagnostic = Diagnostic::error(Code::Duplicate, format!("a field cannot be called `{name}`"));
            self.report(diagnostic.label(node.key, "every entry already has this key").help("choose another name"));
            return None;
        }
        if node.table().is_none() {
            let ty = self.read_type(node);
            return self.add_field(kind, name, node, ty, role);
        }
        if role == Role::Fixed && (node.get("query").is_some() || node.get("effect").is_some()) {
            self.only_keys(node, "field that holds code", &[CODE_KEYS]);
            self.flag(node, "effect");
            let returns = node.get("query").map(|node| self.read_type(node));
            let role = if returns.is_some() { Role::Query } else { Role::Effect };
            return self.add_field(kind, name, node, returns.unwrap_or(Type::Nothing), role);
        }
        self.only_keys(node, "field", &[FIELD_KEYS]);
        let ty = self.needed(node, "type", "field").map_or(Type::Unknown, |node| self.read_type(node));
        self.flag(node, "less_is_better");
        let (mut grants, mut borrows) = (self.flag(node, "grants"), self.flag(node, "borrows"));
        if grants && ty.item().kinds().is_empty() || borrows && ty.item().kinds() != [kind] {
            if ty != Type::Unknown {
                let message =
                    if borrows { "a thing borrows only from its own kind" } else { "only things have abilities" };
                self.error(Code::WrongType, node.key, message, format!("this holds {}", ty.spoken(&self.program)));
            }
            (grants, borrows) = (false, false);
        }
        let field = self.add_field(kind, name, node, ty, role)?;
        (self.program.fields[field].grants, self.program.fields[field].borrows) = (grants, borrows);
        self.program.kinds[kind].borrowing.extend(borrows.then_some(field));
        Some(field)
    }

    fn declare_inverse(&mut self, field: FieldId, node: &'a Node) {
        let Some(inverse) = node.get("inverse") else { return };
        let Some(name) = self.string(inverse) else { return };
        let Field { kind, ty, .. } = &self.program.fields[field];
        match *ty.item().kinds() {
            [target] => {
                let ty = Type::of(*kind).list();
                self.program.fields[field].inverse = self.add_field(target, &name, inverse, ty, Role::Inverse);
            }
            _ if *ty.item() == Type::Unknown => self.doubtful.extend(inverse.text()),
            _ => self.error(
                Code::WrongType,
                inverse.key,
                "`inverse` needs a field that holds one kind",
                "no kind to add it to",
            ),
        }
    }

    fn add_field(&mut self, kind: KindId, name: &str, node: &Node, ty: Type, role: Role) -> Option<FieldId> {
        let span = if role == Role::Inverse { inside(node) } else { node.key };
        self.check_name(name, span);
        let owner = &self.program.kinds[kind];
        let earlier = owner.fields.get(name).map(|&field| self.program.fields[field].span);
        if earlier.is_some() || self.built_in_fields(kind).contains(&bare(name)) {
            let diagnostic = Diagnostic::error(Code::Duplicate, format!("`{}` already has `{name}`", owner.name));
            self.report(match earlier {
                Some(earlier) => diagnostic.label(span, "declared again here").label(earlier, "first declared here"),
                None => diagnostic.label(span, "this one is built in"),
            });
            return None;
        }
        let (id, owner) = (self.program.fields.len(), &mut self.program.kinds[kind]);
        let slot = owner.blank.len() as u32;
        owner.blank.push(ty.blank());
        owner.fields.insert(name.to_owned(), id);
        self.program.fields.push(Field { name: name.to_owned(), kind, ty, slot, role, span, ..Field::default() });
        Some(id)
    }

    /// The rule text of kinds, fields and zones: who controls, names and sees their things.
    pub(super) fn compile_kinds(&mut self, fields: &Fields<'a>) {
        let kinds = self.section("kind");
        let kinds: Vec<_> = kinds
            .into_iter()
            .filter_map(|(name, node)| Some((self.program.kinds.get_index_of(name)?, name, node)))
            .collect();
        for (kind, name, node) in kinds {
            let name = bare(name);
            let this = [(name, Type::of(kind))];
            let player = Type::of(PLAYER).optional();
            self.program.kinds[kind].controller = node.get("controller").map(|node| self.rule(&this, node, &player));
            let anything = self.any_thing();
            self.program.kinds[kind].back = node.get("back").map(|node| self.rule(&this, node, &anything));
            self.program.kinds[kind].label = node.get("label").map(|node| self.wording(&this, node));
            self.program.kinds[kind].id = node.get("id").map(|node| self.wording(&this, node));
            self.program.kinds[kind].seen_by = self.visibility(node.get("seen_by"), name, kind);
            self.program.kinds[kind].state_seen_by = self.visibility(node.get("state_seen_by"), name, kind);
            self.program.kinds[kind].in_game = node.get("in_game").map(|node| self.rule(&this, node, &Type::Bool));
            let asked = [this[0].clone(), ("viewer", Type::of(PLAYER))];
            self.program.kinds[kind].why = node.get("why").map(|node| self.rule(&asked, node, &Type::Text.list()));
        }
        for &(field, node) in fields {
            let kind = self.program.fields[field].kind;
            let is_zone = matches!(self.program.fields[field].role, Role::Zone { .. });
            let name = if is_zone { "holder".to_owned() } else { bare(&self.program.kinds[kind].name).to_owned() };
            let seen_by = match node.get("seen_by") {
                None if self.program.fields[field].role == Role::State => self.program.kinds[kind].state_seen_by,
                written => self.visibility(written, &name, kind),
            };
            let (on_back, seen_by_named) = (self.flag(node, "on_back"), self.flag(node, "seen_by_named"));
            let declared = &mut self.program.fields[field];
            (declared.seen_by, declared.on_back, declared.seen_by_named) = (seen_by, on_back, seen_by_named);
            declared.is_public = node.get("seen_by").and_then(Node::text) == Some("everyone");
            let step = node.get("played_by").filter(|_| is_zone).and_then(|step| self.playing_step(field, step));
            let declaring =
                node.get("declared_by").filter(|_| is_zone).and_then(|step| self.declaring_step(kind, step));
            if let Role::Zone { played_by, declared_by, .. } = &mut self.program.fields[field].role {
                (*played_by, *declared_by) = (step, declaring);
            }
        }
    }

    fn playing_step(&mut self, zone: FieldId, node: &Node) -> Option<usize> {
        let step = self.step_in(node)?;
        let cards = self.program.fields[zone].ty.item();
        if matches!(self.program.steps[step].params(), [player, card] if Type::of(PLAYER).fits(&player.ty) && cards.fits(&card.ty))
        {
            return Some(step);
        }
        let message = "a step that plays cards takes two args: the player and the card";
        self.error(Code::WrongArgs, inside(node), message, "this step takes others");
        None
    }

    fn declaring_step(&mut self, holder: KindId, node: &Node) -> Option<usize> {
        let step = self.step_in(node)?;
        if holder != PLAYER {
            self.error(Code::Misplaced, node.key, "only a player can declare a card", "this needs `per = \"player\"`");
            return None;
        }
        if matches!(self.program.steps[step].params(), [player] if Type::of(PLAYER).fits(&player.ty)) {
            return Some(step);
        }
        let message = "a step that announces a card takes one arg: the player";
        self.error(Code::WrongArgs, inside(node), message, "this step takes others");
        None
    }

    fn visibility(&mut self, seen_by: Option<&Node>, name: &str, kind: KindId) -> Visibility {
        let Some(seen_by) = seen_by else { return Visibility::Everyone };
        match seen_by.text() {
            Some("everyone") => Visibility::Everyone,
            Some("owner") => Visibility::Owner,
            Some("nobody") => Visibility::Nobody,
            _ => Visibility::When(self.rule(
                &[(name, Type::of(kind)), ("viewer", Type::of(PLAYER))],
                seen_by,
                &Type::Bool,
            )),
        }
    }
}
