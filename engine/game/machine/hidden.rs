//! Lists all that is hidden from one player.

use rustc_hash::FxHashSet;

use super::Machine;
use crate::compile::program::{FieldId, FunctionId, LASTING, Visibility};
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;

#[derive(Default)]
pub struct Hidden {
    pub things: Vec<Val>,
    /// Of things that are not hidden themselves: fields, and zones whose size is unknown.
    pub fields: Vec<(Val, FieldId)>,
    /// The things that are not hidden, and the conditions of sight that hold of them.
    pub(super) seen: Vec<Val>,
    pub(super) allowed: FxHashSet<(Option<FunctionId>, Val)>,
}

impl Machine {
    /// The entries and their copies, then the things that were made in play.
    fn all_things(&self, code: &Code) -> Vec<Val> {
        let program = &code.program;
        let lists = program.kinds.values().filter(|kind| !kind.created).map(|kind| self.items(self.global(kind.every)));
        let listed = lists.flatten().copied().filter(|&thing| value::row(thing) < program.data.len());
        let seatless = program.entries.iter().map(|entry| entry.thing);
        let mut things: Vec<Val> = listed.chain(seatless).chain([program.game]).collect();
        things.sort_unstable();
        things.dedup();
        let mut row = program.data.len();
        while row < self.data.len() {
            let thing = value::thing(row);
            if self.kind_of(thing) == LASTING {
                let lasting = &program.lastings[self.slot(thing, slot::LASTING) as usize];
                row += slot::LASTING_ARGS as usize + lasting.params.len();
            } else {
                row += program.kinds[self.kind_of(thing)].blank.len();
                things.push(thing);
            }
        }
        things.retain(|&thing| self.exists(thing));
        things
    }

    pub fn hidden_from(&mut self, code: &Code, viewer: Val) -> Hidden {
        let (program, mut hidden) = (&code.program, Hidden::default());
        let guarded: Vec<Vec<FieldId>> = (program.kinds.values())
            .map(|kind| {
                let is_guarded = |&&id: &&FieldId| {
                    let field = &program.fields[id];
                    field.seen_by != Visibility::Everyone || field.is_zone() && kind.can_close()
                };
                kind.fields.values().filter(is_guarded).copied().collect()
            })
            .collect();
        for thing in self.all_things(code) {
            if !self.knows(code, viewer, thing) {
                hidden.things.push(thing);
                continue;
            }
            hidden.seen.push(thing);
            let kind = self.kind_of(thing);
            if program.kinds[kind].is_veiled() && !self.was_shown(code, viewer, thing) {
                hidden.allowed.insert((program.kinds[kind].seen_by.condition(), thing));
            }
            let mut refused = Vec::new();
            let mut allows = |m: &mut Self, visibility: Visibility| {
                let key = (visibility.condition(), thing);
                let is_fixed = matches!(visibility, Visibility::Everyone | Visibility::Nobody);
                let allows = !is_fixed && hidden.allowed.contains(&key)
                    || !refused.contains(&visibility) && m.allows(code, visibility, thing, viewer);
                hidden.allowed.extend(Some(key).filter(|_| allows && !is_fixed));
                refused.extend(Some(visibility).filter(|_| !allows));
                allows
            };
            for &id in &guarded[kind] {
                let field = &program.fields[id];
                let mut is_seen = allows(self, field.seen_by);
                if field.is_zone() {
                    is_seen = field.is_public || allows(self, program.kinds[kind].state_seen_by);
                }
                hidden.fields.extend(Some((thing, id)).filter(|_| !is_seen));
            }
        }
        hidden
    }

    /// Whether a player now sees any of what was hidden from them. For a stand-in: whether they would.
    pub fn shows_any(&mut self, code: &Code, viewer: Val, hidden: &Hidden) -> bool {
        let shows_thing = |m: &mut Self, thing| {
            m.exists(thing)
                && if m.is_stand_in(code, thing) {
                    // One that is nowhere has no state by which to judge it.
                    m.is_placed(code, thing) && m.is_in_sight(code, viewer, thing)
                } else {
                    m.knows(code, viewer, thing)
                }
        };
        hidden.things.iter().any(|&thing| shows_thing(self, thing))
            || hidden.fields.iter().any(|&(thing, id)| {
                let field = &code.program.fields[id];
                self.exists(thing)
                    && if field.is_zone() {
                        self.sees_zone(code, viewer, thing, id)
                    } else {
                        self.allows(code, field.seen_by, thing, viewer)
                    }
            })
    }

    fn is_placed(&self, code: &Code, stand_in: Val) -> bool {
        let kind = &code.program.kinds[self.kind_of(stand_in)];
        let mut backs = kind.fields.values().map(|&id| &code.program.fields[id]).filter(|field| field.on_back);
        kind.is_card && self.slot(stand_in, slot::ZONE) != 0 || backs.any(|field| self.slot(stand_in, field.slot) != 0)
    }
}
