//! Entries: a row for each, and for each copy, with the values that the rules give it.

use super::kinds::Fields;
use crate::compile::Compiler;
use crate::compile::keys::{ABILITY_KEYS, ENTRY_KEYS};
use crate::compile::program::{Entry, FieldId, GAME, KindId, LASTING, PLAYER, Role, ZONE};
use crate::compile::types::Type;
use crate::compile::value::{self, MAX_DATA, Val, slot};
use crate::package::{Node, bare, title_case};
use crate::source::{Code, Diagnostic};

/// An entry that the rules declare.
pub struct Declared<'a> {
    /// Its index in `Program::entries`.
    pub index: usize,
    pub node: &'a Node,
    /// Its own row, then those of its other copies.
    pub rows: Vec<Val>,
}

const MAX_COPIES: i64 = 1000;
/// Room in the row of none for the args of a lasting effect.
const NONE_ROW: usize = 64;

impl<'a> Compiler<'a> {
    pub(super) fn declare_entries(&mut self) -> Vec<Declared<'a>> {
        let widest = self.program.kinds.values().map(|kind| kind.blank.len()).max().unwrap_or(0);
        self.program.data = vec![0; widest.max(NONE_ROW)];
        self.program.game = self.add_entry(GAME, "game", None);
        let mut seats = Vec::new();
        for (index, name) in self.program.seats.clone().iter().enumerate() {
            seats.push(self.add_entry(PLAYER, name, None));
            [slot::SEAT, slot::PLACE].into_iter().for_each(|slot| self.write(seats[index], slot, index as Val + 1));
        }
        for field in 0..self.program.fields.len() {
            if matches!(self.program.fields[field].role, Role::Zone { .. }) {
                let name = self.program.fields[field].name.clone();
                let zone = self.add_entry(ZONE, &name, self.tree.root.get("zone").and_then(|zones| zones.get(&name)));
                self.write(zone, slot::FIELD, field as Val);
                if let Role::Zone { thing, .. } = &mut self.program.fields[field].role {
                    *thing = zone;
                }
            }
        }

        let mut declared = Vec::new();
        let mut every: Vec<Vec<Val>> =
            self.program.kinds.values().map(|kind| kind.entries.values().copied().collect()).collect();
        for kind in (0..every.len()).filter(|kind| ![GAME, ZONE, LASTING].contains(kind)) {
            let name = self.program.kinds[kind].name.clone();
            for (id, node) in self.section(&name) {
                if self.refuses_entry(kind, id, node) {
                    self.doubtful.insert(id);
                    continue;
                }
                let (index, entry) = (self.program.entries.len(), self.add_entry(kind, id, Some(node)));
                let cards = self.add_copies(kind, entry, node, &seats);
                let rows = [entry].into_iter().chain(cards.iter().copied().filter(|&card| card != entry)).collect();
                declared.push(Declared { index, node, rows });
                every[kind].extend(cards);
            }
        }
        for (kind, things) in every.iter().enumerate() {
            let things = self.constant_list(things);
            self.program.kinds[kind].every = self.add_global(things);
        }
        let seats = self.constant_list(&seats);
        self.program.globals.players = self.add_global(seats);
        self.program.globals.seats = self.add_global(seats);
        self.program.globals.seating = self.add_global(seats);
        self.program.globals.winners = self.add_global(0);
        self.program.globals.over = self.add_global(0);
        declared
    }

    fn refuses_entry(&mut self, kind: KindId, id: &str, node: &Node) -> bool {
        self.check_name(id, node.key);
        let kind = &self.program.kinds[kind];
        let (code, message, label) = if kind.created {
            (Code::Misplaced, format!("`{}` has no entries", kind.name), "its things are made in play, with `create`")
        } else if kind.entries.contains_key(id) {
            (Code::Duplicate, format!("`{id}` is already a seat"), "choose another id")
        } else if self.program.data.len() > MAX_DATA / 2 {
            (Code::Limit, "the rules have too many things".to_owned(), "there is no room for this one")
        } else {
            return false;
        };
        if code != Code::Limit || !self.found.iter().any(|diagnostic| diagnostic.code == code) {
            self.error(code, node.key, message, label);
        }
        true
    }

    pub(in crate::compile) fn add_global(&mut self, value: Val) -> usize {
        self.program.data.push(value);
        self.program.data.len() - 1
    }

    fn add_row(&mut self, kind: KindId, entry: Option<Val>, index: usize) -> Val {
        let thing = value::thing(self.program.data.len());
        self.program.data.extend_from_slice(&self.program.kinds[kind].blank);
        self.write(thing, slot::ENTRY, entry.unwrap_or(thing));
        self.write(thing, slot::INFO, index as Val);
        thing
    }

    fn add_entry(&mut self, kind: KindId, id: &str, node: Option<&Node>) -> Val {
        let thing = self.add_row(kind, None, self.program.entries.len());
        let [name, text] = ["name", "text"].map(|key| node.and_then(|node| node.get(key)));
        let [name, text] = [self.new_name(kind, id, name).or(name), text].map(|node| self.string(node?));
        let (name, text) = (name.unwrap_or_else(|| title_case(bare(id))), text.unwrap_or_default());
        let (name, text) = (self.intern(&name), self.intern(&text));
        let package = node.map_or(0, |node| node.package);
        self.program.entries.push(Entry { id: id.to_owned(), kind, thing, name, text, abilities: Vec::new(), package });
        self.program.kinds[kind].entries.insert(id.to_owned(), thing);
        self.program.ids.entry(id.to_owned()).or_default().push(thing);
        thing
    }

    /// The name that a patch gave the entry that this one is `renamed_with`, unless this one's own is as recent.
    fn new_name(&self, kind: KindId, id: &str, own: Option<&Node>) -> Option<&'a Node> {
        let root = &self.tree.root;
        let other = root.get("kind")?.get(&self.program.kinds[kind].name)?.get("renamed_with")?;
        let other = self.meant_kind(other.text()?, other.span)?.id;
        let other = root.get(&self.program.kinds[other].name)?.get(id)?;
        let name = other.get("name").filter(|name| name.package > other.package)?;
        own.is_none_or(|own| own.package < name.package).then_some(name)
    }

    /// Gives the things that the entry stands for in play.
    fn add_copies(&mut self, kind: KindId, entry: Val, node: &Node, seats: &[Val]) -> Vec<Val> {
        if !self.program.kinds[kind].is_card {
            return vec![entry];
        }
        let index = self.program.entries.len() - 1;
        let of_kind = || self.tree.root.get("kind")?.get(&self.program.kinds[kind].name)?.get("copies");
        let cards: Vec<Val> = match node.get("copies").or_else(of_kind) {
            None => vec![entry],
            Some(copies) if copies.text().is_some_and(|text| text.trim().parse::<i64>().is_err()) => {
                self.keyword(copies, &["per player"]);
                self.program.kinds[kind].per_player = true;
                let copy = |&seat| {
                    let card = self.add_row(kind, Some(entry), index);
                    self.write(card, slot::PLAYER, seat);
                    card
                };
                seats.iter().map(copy).collect()
            }
            Some(copies) => {
                let count = self.number(copies, 0, MAX_COPIES).unwrap_or(1);
                (0..count).map(|copy| if copy == 0 { entry } else { self.add_row(kind, Some(entry), index) }).collect()
            }
        };
        self.program.kinds[kind].has_copies |= cards != [entry];
        let list = self.constant_list(&cards);
        self.write(entry, slot::COPIES, list);
        cards
    }

    pub(super) fn write(&mut self, thing: Val, slot: u32, value: Val) {
        self.program.data[value::row(thing) + slot as usize] = value;
    }

    /// Gives every row the values of its fields: the kind's defaults, then the entry's own.
    pub(super) fn fill_entries(&mut self, fields: &Fields<'a>, entries: &[Declared<'a>]) {
        let mut by_kind: Vec<Fields<'a>> = vec![Vec::new(); self.program.kinds.len()];
        for &(field, node) in fields {
            let (kind, slot) = (self.program.fields[field].kind, self.program.fields[field].slot);
            by_kind[kind].push((field, node));
            if let Some(default) = node.get("value").filter(|_| !self.holds_code(field)) {
                let value = self.bounded_constant(default, field, node);
                self.program.kinds[kind].blank[slot as usize] = value;
                let built_in = self.program.entries.iter().take_while(|entry| entry.kind <= PLAYER);
                let rows: Vec<Val> = built_in.filter(|entry| entry.kind == kind).map(|entry| entry.thing).collect();
                rows.into_iter().for_each(|row| self.write(row, slot, value));
            }
        }
        for declared in entries {
            let kind = self.program.entries[declared.index].kind;
            self.check_entry_keys(kind, declared.node);
            for &(field, declaration) in &by_kind[kind] {
                let slot = self.program.fields[field].slot;
                let value = match self.own_value(declared.node, field) {
                    Some(_) if self.holds_code(field) => continue,
                    Some(own) => self.bounded_constant(own, field, declaration),
                    None => {
                        self.check_unset(declared, field, declaration);
                        self.program.kinds[kind].blank[slot as usize]
                    }
                };
                declared.rows.iter().for_each(|&row| self.write(row, slot, value));
            }
        }
    }

    pub(super) fn own_value(&self, entry: &'a Node, field: FieldId) -> Option<&'a Node> {
        let field = &self.program.fields[field];
        let settable = !matches!(field.role, Role::Zone { .. } | Role::Inverse);
        let taken = || ENTRY_KEYS.iter().chain(&*ABILITY_KEYS).any(|key| *key == field.name);
        entry.get(&field.name).filter(|_| settable && (field.role != Role::State || !taken()))
    }

    pub(super) fn holds_code(&self, field: FieldId) -> bool {
        matches!(self.program.fields[field].role, Role::Query | Role::Effect)
    }

    fn check_entry_keys(&mut self, kind: KindId, node: &'a Node) {
        let is_field =
            |key: &str| self.program.field_named(kind, key).is_some_and(|field| self.own_value(node, field).is_some());
        let is_known = |key: &str| {
            is_field(key) || key == "doc" || ENTRY_KEYS.iter().chain(&*ABILITY_KEYS).any(|known| *known == key)
        };
        if !node.table().into_iter().flatten().all(|(key, _)| is_known(key)) {
            let fields = self.program.kinds[kind].fields.values().map(|&field| &self.program.fields[field]);
            let settable = fields.filter(|field| !matches!(field.role, Role::Zone { .. } | Role::Inverse));
            let names: Vec<String> = settable.map(|field| field.name.clone()).collect();
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            self.only_keys(node, &self.program.kinds[kind].name.clone(), &[&names, ENTRY_KEYS, &ABILITY_KEYS]);
        }
    }

    fn check_unset(&mut self, declared: &Declared<'a>, field: FieldId, declaration: &Node) {
        let demanded = self.flag(declaration, "required");
        let field = &self.program.fields[field];
        let has_no_blank =
            field.role == Role::Query || field.role == Role::Fixed && matches!(field.ty, Type::Thing(_, false));
        let misspelt = |key: &String| strsim::damerau_levenshtein(key, &field.name) <= field.name.len() / 3;
        let keys = declared.node.table().into_iter().flat_map(|table| table.keys());
        if (demanded || has_no_blank && declaration.get("value").is_none()) && !keys.into_iter().any(misspelt) {
            let entry = &self.program.entries[declared.index];
            let message = format!("`{}` needs `{}`", entry.id, field.name);
            let diagnostic = Diagnostic::error(Code::MissingKey, message)
                .label(declared.node.key, format!("has no `{}`", field.name))
                .label(field.span, format!("every {} must set it", self.program.kinds[entry.kind].name));
            self.report(diagnostic);
        }
    }
}
