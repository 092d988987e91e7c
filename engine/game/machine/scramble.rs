//! For tests: changes at random what a player cannot see, without going through the copy that is being tested.

use super::Machine;
use crate::compile::program::{FieldId, Role};
use crate::compile::types::Type;
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;

impl Machine {
    /// Gives how many things it changed.
    pub fn scramble(&mut self, code: &Code, viewer: Val) -> usize {
        let (program, hidden) = (&code.program, self.hidden_from(code, viewer));
        let mut fields = hidden.fields.clone();
        let mut changed = 0;
        for &thing in &hidden.things {
            let kind = &program.kinds[self.kind_of(thing)];
            if kind.is_card {
                changed += usize::from(self.exchange(code, viewer, thing));
            } else if kind.created && self.roll(2, false) == 1 {
                self.delete(code, thing);
                changed += 1;
            } else {
                fields.extend(kind.fields.values().map(|&field| (thing, field)));
            }
        }
        changed + fields.into_iter().filter(|&(thing, field)| self.change(code, thing, field)).count()
    }

    /// Swaps a face-down card for another with the same back, which may be one that was left in the box.
    fn exchange(&mut self, code: &Code, viewer: Val, card: Val) -> bool {
        let kind = &code.program.kinds[self.kind_of(card)];
        let back = |m: &mut Self, card| kind.back.map(|back| m.apply(code, back, &[card]));
        let is_free = |m: &mut Self, card| {
            let is_boxed = m.is_unplaced(code, card) && m.holdings(code, card).is_empty();
            let is_named = m.stack.contains(&card) || m.grants.iter().any(|it| m.slot(it.row, slot::SOURCE) == card);
            !is_named && (is_boxed || !m.knows(code, viewer, card))
        };
        let every = self.items(self.global(kind.every)).to_vec();
        let other = every[self.roll(every.len() as Val, false) as usize - 1];
        if other == card || back(self, card) != back(self, other) || !is_free(self, card) || !is_free(self, other) {
            return false;
        }
        let places = [card, other].map(|card| self.zone_of(code, card));
        for (card, place) in [card, other].into_iter().zip(places) {
            place.into_iter().for_each(|(holder, zone)| self.withdraw(code, card, holder, zone, None));
        }
        for slot in [slot::ZONE, slot::HOLDER, slot::SEEN] {
            self.memory.clear();
            self.data.swap(value::row(card) + slot as usize, value::row(other) + slot as usize);
        }
        self.rename(&code.program, &[(card, other), (other, card)].into_iter().collect());
        for (card, place) in [other, card].into_iter().zip(places) {
            place.into_iter().for_each(|(holder, zone)| self.enliven(code, card, holder, zone));
        }
        true
    }

    fn change(&mut self, code: &Code, thing: Val, id: FieldId) -> bool {
        let field = &code.program.fields[id];
        let held = self.slot(thing, field.slot);
        let value = match &field.ty {
            _ if !matches!(field.role, Role::State | Role::Setting) || field.on_back || field.seen_by_named => {
                return false;
            }
            Type::Int => held + 1,
            Type::Bool => 1 - held,
            Type::Text => self.new_text("scrambled"),
            Type::List(_) if held != 0 => self.without_position(held, 0),
            // Another entry, of those that nobody has.
            Type::Thing(kinds, _) if field.grants && held != 0 => {
                let entries = code.program.kinds[kinds[0]].entries.values().copied();
                let Some(other) = entries.into_iter().find(|&other| self.holdings(code, other).is_empty()) else {
                    return false;
                };
                other
            }
            _ => return false,
        };
        self.set_field(code, thing, id, value);
        true
    }
}
