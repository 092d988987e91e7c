//! Cards that are declared first. In a window, each is only announced, and all are played once everybody has passed.

use super::Machine;
use super::live::Instance;
use crate::compile::program::{Purpose, Role, SiteId, StepId};
use crate::compile::value::{self, Val};
use crate::game::link::Code;
use crate::game::link::ops::{Op, Routine, window};

impl Machine {
    /// The step that announces this ability's card, if that is declared first.
    pub(super) fn declaring_step(&self, code: &Code, instance: Instance) -> Option<StepId> {
        let ability = &code.program.abilities[code.program.listeners[instance.listener()].ability];
        ability.places.iter().find_map(|&place| match code.program.fields[place].role {
            Role::Zone { thing, declared_by, .. } if self.slot(instance.this(), value::slot::ZONE) == thing => {
                declared_by
            }
            _ => None,
        })
    }

    /// Whether it is too late to declare this ability's card, or that has been done.
    pub(super) fn is_past_declaring(&self, code: &Code, routine: &Routine, instance: Instance) -> bool {
        let [declared, closed] = [window::DECLARED, window::CLOSED].map(|word| self.local(routine.locals + word));
        let is_it = |&other: &Val| self.shared_mark(code, Instance(other)) == self.shared_mark(code, instance);
        (declared | closed) != 0
            && self.declaring_step(code, instance).is_some()
            && (closed != 0 || self.items(declared).iter().any(is_it))
    }

    pub(super) fn declare(&mut self, code: &Code, routine: &Routine, instance: Instance, step: StepId) {
        let declared = self.appended(self.local(routine.locals + window::DECLARED), instance.0);
        self.set_local(routine.locals + window::DECLARED, declared);
        self.enter_step(code, step, &[instance.holder()], routine.size);
    }

    /// Plays the next declared card, in the window's order of players. One that has lost its use stays where it is.
    /// False if none is left.
    pub(super) fn play_declared(&mut self, code: &Code, routine: &Routine, site: SiteId) -> bool {
        let word = |word| routine.locals + word;
        let (declared, order) = (self.local(word(window::DECLARED)), self.local(word(window::ORDER)));
        let turn = |instance: Val| self.items(order).iter().position(|&player| player == Instance(instance).holder());
        let first = self.items(declared).iter().copied().enumerate().min_by_key(|&(_, instance)| turn(instance));
        let Some((position, instance)) = first else { return false };
        let left = self.without_position(declared, position);
        self.set_local(word(window::DECLARED), left);
        self.set_local(word(window::CLOSED), 1);
        // Nobody is asked between two cards. After the last, what they have done may give other abilities a use.
        self.set_local(word(window::PASSES), if left == 0 { 0 } else { value::len(order) as Val });
        if self.items(self.global(code.program.sites[site].live)).contains(&instance) {
            self.prepare_act(code, Instance(instance), self.base as Val, routine.size);
            if self.usable(code, Instance(instance), routine.size) {
                self.fire(code, routine, Instance(instance));
            }
        }
        true
    }

    /// Leaves only a player's own declarations.
    pub(super) fn forget_declared(&mut self, code: &Code, viewer: Val) {
        for index in 0..self.frames.len() {
            if let Some((routine @ Routine { purpose: Purpose::Step(_), .. }, Op::Window { .. })) =
                self.instruction(code, index)
            {
                let word = (self.frames[index].base + routine.locals + window::DECLARED) as usize;
                self.stack[word] = self.filtered(self.stack[word], |_, instance| Instance(instance).holder() == viewer);
            }
        }
    }
}
