//! Timing windows: who may use which ability, and in what order.

use super::Machine;
use super::decisions::Opt;
use super::live::Instance;
use crate::compile::ability::Target;
use crate::compile::program::{Role, SiteId};
use crate::compile::value::{self, Val};
use crate::game::link::Code;
use crate::game::link::ops::{Routine, window};

impl Machine {
    pub(super) fn open_window(&mut self, routine: &Routine) {
        (0..window::WORDS).for_each(|word| self.set_local(routine.locals + word, 0));
    }

    /// Takes the window one ability further, or closes it. It is run again after each ability.
    pub(super) fn window(&mut self, code: &Code, routine: &Routine, site: SiteId, replaces: bool) {
        let word = |word| routine.locals + word;
        let last = self.local(word(window::LAST));
        self.set_local(word(window::LAST), 0);
        if last != 0 && self.result != 0 {
            if replaces {
                return self.go_to(routine.after);
            }
            let used = self.appended(self.local(word(window::USED)), last);
            self.set_local(word(window::USED), used);
        }
        let start = self.scratch.len();
        let unowned = self.scan(code, routine, site);
        if let Some(instance) = unowned {
            self.scratch.truncate(start);
            return self.fire(code, routine, instance);
        }
        let is_fresh = |m: &Self| {
            (m.local(word(window::PASSES)) == 0 || m.sight.is_resuming) && m.local(word(window::CLOSED)) == 0
        };
        if code.is_watchful && is_fresh(self) && code.watches(site) && self.stops_at_moment() {
            return self.scratch.truncate(start);
        }
        let player = if self.scratch.len() > start { self.next_to_act(code, routine, start) } else { 0 };
        if player == 0 {
            self.scratch.truncate(start);
            if self.local(word(window::DECLARED)) == 0 || !self.play_declared(code, routine, site) {
                self.frames.last_mut().into_iter().for_each(|frame| frame.pc += 1);
            }
            return;
        }
        self.options.clear();
        let mut may_pass = true;
        for index in (start..self.scratch.len()).step_by(2) {
            let instance = Instance(self.scratch[index]);
            if let Some(act) = code.act(instance).filter(|_| self.scratch[index + 1] == player) {
                self.prepare_act(code, instance, self.base as Val, routine.size);
                may_pass &= self.call(code, code.function(act.optional), routine.size) != 0;
                self.offer_ability(code, instance);
            }
        }
        self.scratch.truncate(start);
        self.options.extend(may_pass.then_some(Opt::Decline));
        self.present(code, player);
    }

    /// Gives the first usable ability that has no player. Until then, adds each other and its player to `scratch`.
    fn scan(&mut self, code: &Code, routine: &Routine, site: SiteId) -> Option<Instance> {
        let (used, live) = (self.local(routine.locals + window::USED), self.global(code.program.sites[site].live));
        self.fuel -= value::len(used) as i64 * value::len(live) as i64;
        for index in value::extent(live) {
            let instance = Instance(self.item(index));
            if self.items(used).contains(&instance.0) {
                continue;
            }
            let you = self.prepare_act(code, instance, self.base as Val, routine.size);
            if (you == 0 || self.exists(you)) && self.usable(code, instance, routine.size) {
                if you == 0 {
                    return Some(instance);
                } else if !self.items(used).contains(&self.shared_mark(code, instance).0)
                    && !self.is_past_declaring(code, routine, instance)
                {
                    self.scratch.extend([instance.0, you]);
                }
            }
        }
        None
    }

    /// What a resolved ability uses up: itself or, in a zone that allows one copy a window, all its copies there.
    pub(super) fn shared_mark(&self, code: &Code, instance: Instance) -> Instance {
        let ability = &code.program.abilities[code.program.listeners[instance.listener()].ability];
        let limited =
            |&place: &usize| matches!(code.program.fields[place].role, Role::Zone { one_copy_per_window: true, .. });
        if ability.places.iter().any(limited) {
            Instance::new(instance.listener(), 0, instance.holder())
        } else {
            instance
        }
    }

    /// The next player in turn who has an ability in `scratch`, or none once all have passed in a row.
    fn next_to_act(&mut self, code: &Code, routine: &Routine, start: usize) -> Val {
        let word = |word| routine.locals + word;
        let mut order = self.local(word(window::ORDER));
        if order == 0 {
            let players = self.global(code.program.globals.players);
            order = code
                .program
                .window_order
                .map_or(players, |function| self.call(code, code.function(function), routine.size));
        }
        if !self.spend(value::len(order) as i64 * (self.scratch.len() - start + 8) as i64 / 8) {
            return 0;
        }
        // Whoever the order leaves out goes last.
        for index in (start + 1..self.scratch.len()).step_by(2) {
            if !self.items(order).contains(&self.scratch[index]) {
                order = self.appended(order, self.scratch[index]);
            }
        }
        self.set_local(word(window::ORDER), order);
        while (self.local(word(window::PASSES)) as usize) < value::len(order) {
            let player =
                self.item(value::extent(order).start + self.local(word(window::TURN)) as usize % value::len(order));
            if self.scratch[start..].contains(&player) {
                return player;
            }
            self.pass_turn(routine, true);
        }
        0
    }

    pub(super) fn pass_turn(&mut self, routine: &Routine, passed: bool) {
        let (turn, passes) = (routine.locals + window::TURN, routine.locals + window::PASSES);
        self.set_local(turn, self.local(turn) + 1);
        self.set_local(passes, if passed { self.local(passes) + 1 } else { 0 });
    }

    /// Uses an ability in the window of the top frame.
    pub(super) fn fire(&mut self, code: &Code, routine: &Routine, instance: Instance) {
        let used = self.appended(self.local(routine.locals + window::USED), instance.0);
        self.set_local(routine.locals + window::USED, used);
        self.set_local(routine.locals + window::LAST, self.shared_mark(code, instance).0);
        self.start_ability(code, routine, instance);
    }

    pub(super) fn start_ability(&mut self, code: &Code, routine: &Routine, instance: Instance) {
        let Some(act) = code.act(instance) else { return };
        self.prepare_act(code, instance, self.event_of(code, instance, self.base), routine.size);
        self.enter(code, act.start, routine.size);
    }

    /// The frame whose variables the ability reads, if it is offered by the frame at `base`.
    pub(super) fn event_of(&self, code: &Code, instance: Instance, base: usize) -> Val {
        let site = code.program.listeners[instance.listener()].site;
        if matches!(code.program.sites[site].target, Target::Window(..)) { base as Val } else { 0 }
    }
}
