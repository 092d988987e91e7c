//! Who can see what.

use super::Machine;
use crate::compile::program::{FieldId, PLAYER, Role, Visibility};
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;

impl Machine {
    pub(super) fn seat_bit(&self, player: Val) -> Val {
        1 << self.seat_of(player).min(31)
    }

    /// Whether a player knows what a thing is. None sees everything.
    pub fn sees(&mut self, code: &Code, viewer: Val, thing: Val) -> bool {
        let Some((_, kind)) = code.program.kinds.get_index(self.kind_of(thing)).filter(|_| viewer != 0 && thing != 0)
        else {
            return true;
        };
        if kind.is_card && self.slot(thing, slot::SEEN) & self.seat_bit(viewer) != 0 {
            return true;
        }
        let zone = self.zone_of(code, thing).filter(|_| kind.is_card);
        self.allows(code, kind.seen_by, thing, viewer)
            && zone.is_none_or(|(holder, zone)| self.allows(code, code.program.fields[zone].seen_by, holder, viewer))
    }

    /// The same for the viewer of veiled code. Other code sees everything.
    pub fn viewer_sees(&mut self, code: &Code, thing: Val) -> bool {
        code.unveiled.is_none() || self.sees(code, self.viewer, thing)
    }

    pub fn allows(&mut self, code: &Code, visibility: Visibility, thing: Val, viewer: Val) -> bool {
        match visibility {
            Visibility::Everyone => true,
            Visibility::Nobody => false,
            Visibility::Owner => self.controller(code, thing) == viewer,
            Visibility::When(function) => self.apply(code.plain(), function, &[thing, viewer]) != 0,
        }
    }

    pub(super) fn controller(&mut self, code: &Code, thing: Val) -> Val {
        let kind = &code.program.kinds[self.kind_of(thing)];
        match kind.controller {
            Some(function) => self.apply(code.plain(), function, &[thing]),
            None if kind.is_card => self.slot(thing, slot::HOLDER),
            None if self.kind_of(thing) == PLAYER => thing,
            None => 0,
        }
    }

    /// A field as the viewer may read it: blank if they cannot see it or its thing.
    pub fn veiled_field(&mut self, code: &Code, thing: Val, field: FieldId) -> Val {
        let field = &code.program.fields[field];
        let is_zone = matches!(field.role, Role::Zone { .. });
        let seen = self.viewer_sees(code, thing) && (is_zone || self.allows(code, field.seen_by, thing, self.viewer));
        if seen { self.slot(thing, field.slot) } else { field.ty.blank() }
    }

    /// A list without the things that the viewer cannot see at all. A face-down card stays in it.
    pub fn veiled_list(&mut self, code: &Code, list: Val) -> Val {
        self.filtered(list, |m, item| {
            !value::is_thing(item) || m.allows(code, code.program.kinds[m.kind_of(item)].seen_by, item, m.viewer)
        })
    }
}
