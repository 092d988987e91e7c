//! Changes to things: their state, their making and deleting, and the moves of cards.
//! Each keeps the `inverse` lists and the live abilities up to date.

use super::Machine;
use crate::compile::program::{FieldId, KindId, Purpose, Role, SiteId, Window};
use crate::compile::value::{self, MAX_DATA, Val, slot};
use crate::game::link::Code;

const MAX_THINGS: usize = 100_000;

impl Code {
    /// Whether nothing else must change when this field does.
    pub fn is_plain(&self, field: FieldId) -> bool {
        let declared = &self.program.fields[field];
        let counted = declared.ty.item().kinds().iter().any(|&kind| self.program.kinds[kind].created);
        !(declared.inverse.is_some() || declared.grants || declared.borrows || counted || self.watched.fields[field])
    }
}

impl Machine {
    #[inline]
    pub fn exists(&self, thing: Val) -> bool {
        self.slot(thing, slot::EXISTS) != 0
    }

    #[inline]
    pub fn kind_of(&self, thing: Val) -> KindId {
        self.slot(thing, slot::KIND) as KindId
    }

    pub(super) fn set_field(&mut self, code: &Code, thing: Val, field: FieldId, new: Val) {
        let declared = &code.program.fields[field];
        let old = self.slot(thing, declared.slot);
        self.dirty |= code.watched.fields[field];
        if old == new || !self.exists(thing) || self.kind_of(thing) != declared.kind {
            return self.set_slot(thing, declared.slot, new);
        }
        let holdings = if declared.borrows { self.holdings(code, thing) } else { Vec::new() };
        holdings.iter().for_each(|&(holder, place)| self.withdraw(code, thing, holder, place, None));
        self.set_slot(thing, declared.slot, new);
        if declared.ty.is_list() {
            self.relink_list(code, thing, field, old, new);
        } else {
            self.unlink(code, thing, field, old, None);
            self.link(code, thing, field, new);
        }
        holdings.iter().for_each(|&(holder, place)| self.enliven(code, thing, holder, place));
    }

    /// Unlinks only what left the list and links only what came, so that the rest keep their order.
    fn relink_list(&mut self, code: &Code, thing: Val, field: FieldId, old: Val, new: Val) {
        let declared = &code.program.fields[field];
        if declared.inverse.is_none() && !declared.grants {
            if self.spend(value::len(old) as i64 + value::len(new) as i64) {
                value::extent(old).for_each(|index| self.count_reference(self.item(index), -1));
                value::extent(new).for_each(|index| self.count_reference(self.item(index), 1));
            }
            return;
        }
        let mut came = self.items(new).to_vec();
        if !self.spend(came.len() as i64 * (value::len(old) as i64 + 8) / 8) {
            return;
        }
        for index in value::extent(old) {
            match came.iter().position(|&item| item == self.item(index)) {
                Some(stayed) => _ = came.remove(stayed),
                None => self.unlink(code, thing, field, self.item(index), None),
            }
        }
        came.into_iter().for_each(|item| self.link(code, thing, field, item));
    }

    /// Records that a field of `thing` now holds `held`.
    pub(super) fn link(&mut self, code: &Code, thing: Val, field: FieldId, held: Val) {
        let declared = &code.program.fields[field];
        if !self.spend(2) || !value::is_thing(held) {
            return;
        }
        match declared.inverse {
            Some(inverse) if self.kind_of(held) == code.program.fields[inverse].kind => {
                self.add_to(held, code.program.fields[inverse].slot, thing);
                self.dirty |= code.watched.fields[inverse];
            }
            _ => self.count_reference(held, 1),
        }
        if declared.grants {
            self.enliven(code, held, thing, field);
        }
    }

    fn unlink(&mut self, code: &Code, thing: Val, field: FieldId, held: Val, spared: Option<SiteId>) {
        let declared = &code.program.fields[field];
        if !self.spend(2) || !value::is_thing(held) {
            return;
        }
        match declared.inverse {
            Some(inverse) if self.kind_of(held) == code.program.fields[inverse].kind => {
                self.remove_from(held, code.program.fields[inverse].slot, thing);
                self.dirty |= code.watched.fields[inverse];
            }
            _ => self.count_reference(held, -1),
        }
        if declared.grants {
            self.withdraw(code, held, thing, field, spared);
        }
    }

    /// A created thing that something refers to is never one option with another.
    #[inline]
    pub(super) fn count_reference(&mut self, thing: Val, change: Val) {
        // No rule can read the count, so nothing that is remembered rests on it.
        if value::is_thing(thing)
            && self.slot(thing, slot::ENTRY) == 0
            && let Some(count) = self.data.get_mut(value::row(thing) + slot::INFO as usize)
        {
            *count += change;
        }
    }

    /// The things in a field, whether it holds one or a list.
    pub(super) fn held(&self, value: Val) -> Vec<Val> {
        if value::is_list(value) { self.items(value).to_vec() } else { vec![value] }
    }

    pub(super) fn new_row(&mut self, words: &[Val]) -> Val {
        if self.data.len() + words.len() >= MAX_DATA {
            self.over_limit("this game has made too many things");
            return 0;
        }
        self.data.extend_from_slice(words);
        value::thing(self.data.len() - words.len())
    }

    /// Makes a thing whose fields are all blank.
    pub(super) fn create(&mut self, code: &Code, kind: KindId) -> Val {
        let kind = &code.program.kinds[kind];
        self.created += 1;
        if self.created > MAX_THINGS {
            self.over_limit("this game has more than 100,000 things");
        }
        let thing = self.new_row(&kind.blank);
        if kind.listed {
            self.add_to(0, kind.every as u32, thing);
            self.dirty = true;
        }
        thing
    }

    pub(super) fn delete(&mut self, code: &Code, thing: Val) {
        let program = &code.program;
        let Some((_, kind)) = program.kinds.get_index(self.kind_of(thing)).filter(|_| self.exists(thing)) else {
            return;
        };
        self.fuel -= (kind.fields.len() + self.frames.len()) as i64;
        let step = self.frames.iter().rev().find_map(|frame| match code.routine(frame.routine as usize).purpose {
            Purpose::Step(step) => Some(step),
            _ => None,
        });
        let spared = step.and_then(|step| program.steps[step].windows[Window::After as usize]);
        if kind.is_card {
            self.leave_zone(code, thing, spared);
        }
        for &field in kind.fields.values() {
            let (declared, held) = (&program.fields[field], self.slot(thing, program.fields[field].slot));
            match declared.role {
                _ if !value::is_thing(held) && !value::is_list(held) => {}
                Role::Inverse | Role::Query | Role::Effect => {}
                Role::Zone { .. } => {
                    value::extent(held).for_each(|index| self.withdraw(code, self.item(index), thing, field, spared))
                }
                _ if declared.ty.is_list() => {
                    value::extent(held).for_each(|index| self.unlink(code, thing, field, self.item(index), spared))
                }
                _ => self.unlink(code, thing, field, held, spared),
            }
        }
        self.end_holdings(code, thing);
        if kind.listed || !kind.created {
            self.remove_from(0, kind.every as u32, thing);
            self.remove_from(0, program.globals.players as u32, thing);
            self.dirty = true;
        }
        self.created -= usize::from(kind.created);
        self.set_slot(thing, slot::EXISTS, 0);
    }

    /// The thing whose zone a card is in, and that zone's field.
    pub(super) fn zone_of(&self, code: &Code, card: Val) -> Option<(Val, FieldId)> {
        let (zone, holder) = (self.slot(card, slot::ZONE), self.slot(card, slot::HOLDER));
        let field = self.slot(zone, slot::FIELD) as FieldId;
        (zone != 0 && field < code.program.fields.len())
            .then_some((if holder == 0 { code.program.game } else { holder }, field))
    }

    fn leave_zone(&mut self, code: &Code, card: Val, spared: Option<SiteId>) {
        if let Some((holder, zone)) = self.zone_of(code, card) {
            self.remove_from(holder, code.program.fields[zone].slot, card);
            self.withdraw(code, card, holder, zone, spared);
            self.dirty |= code.watched.fields[zone] || code.watched.cards;
        }
        [slot::ZONE, slot::HOLDER, slot::SEEN].into_iter().for_each(|slot| self.set_slot(card, slot, 0));
    }

    pub fn relocate(&mut self, code: &Code, card: Val, zone: Val, holder: Val, on_top: bool) {
        let program = &code.program;
        let (kind, field) = (self.kind_of(card), self.slot(zone, slot::FIELD) as FieldId);
        if !self.exists(card) || !program.kinds.get_index(kind).is_some_and(|(_, kind)| kind.is_card) {
            return;
        }
        if self.slot(card, slot::ENTRY) == card && self.items(self.slot(card, slot::COPIES)).first() != Some(&card) {
            let message =
                format!("`{0}` names a card but is not one: pick a copy from `copies({0})`", self.id_of(code, card));
            self.fail(None, &message);
            return;
        }
        let witnesses = if zone == 0 && code.secrets.kinds[kind] { self.witnesses(code, card) } else { 0 };
        self.leave_zone(code, card, None);
        self.set_slot(card, slot::SEEN, witnesses);
        let Some(declared) = program.fields.get(field).filter(|_| zone != 0) else { return };
        let owner = if holder == 0 { program.game } else { holder };
        if self.kind_of(owner) != declared.kind || !declared.ty.item().kinds().contains(&kind) {
            self.fail(None, &format!("the zone `{}` cannot take this card with this holder", declared.name));
            return;
        }
        if on_top {
            let top = self.new_list([card]);
            let cards = self.joined(top, self.slot(owner, declared.slot));
            self.set_slot(owner, declared.slot, cards);
        } else {
            self.add_to(owner, declared.slot, card);
        }
        self.set_slot(card, slot::ZONE, zone);
        self.set_slot(card, slot::HOLDER, holder);
        self.dirty |= code.watched.fields[field] || code.watched.cards;
        if declared.grants && self.exists(owner) {
            self.enliven(code, card, owner, field);
        }
    }
}
