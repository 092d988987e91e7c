//! Asks live abilities whether they apply, and lets them modify a value.

use super::Machine;
use super::live::Instance;
use crate::compile::ability::{Act, Change, Effect, Listener, acting};
use crate::compile::ir::Equality;
use crate::compile::program::AbilityId;
use crate::compile::value::{self, Val};
use crate::game::link::{Code, Value};

/// One use of a `once_per` ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    ability: AbilityId,
    this: Val,
    holder: Val,
    pub frame: Val,
    key: Val,
}

impl Code {
    pub fn act(&self, instance: Instance) -> Option<&Act> {
        if let Effect::Acts(act) = &self.program.listeners[instance.listener()].effect { Some(act) } else { None }
    }
}

impl Machine {
    pub fn mark(&mut self, code: &Code, ability: AbilityId, args: &[Value]) -> Mark {
        let [this, holder, frame, key] = [0, 1, 2, 3].map(|index| args[index].get(self, code));
        Mark { ability, this, holder, frame, key }
    }

    /// Puts `this` and `holder` after the site's args in the frame `at`.
    #[inline]
    fn seat_instance(&mut self, instance: Instance, listener: &Listener, at: u32) {
        let this = at + listener.arity as u32;
        self.reserve((this + acting::COUNT) as usize);
        self.set_local(this, instance.this());
        self.set_local(this + 1, instance.holder());
    }

    /// Whether its condition holds in the frame `at`, and no ability ignores it.
    #[inline]
    fn holds(&mut self, code: &Code, listener: &Listener, at: u32) -> bool {
        self.call(code, code.function(listener.condition), at) != 0 && !self.is_ignored(code, listener, at)
    }

    #[inline]
    fn is_ignored(&mut self, code: &Code, listener: &Listener, at: u32) -> bool {
        let Some(live @ 1..) = listener.ignored_by.map(|site| self.global(code.program.sites[site].live)) else {
            return false;
        };
        let arity = listener.arity as u32;
        let above = at + arity + acting::COUNT;
        self.reserve((above + arity) as usize);
        (0..arity).for_each(|arg| self.set_local(above + arg, self.local(at + arg)));
        self.any_applies(code, live, above)
    }

    /// Whether any of these `forbid` or `ignore` abilities applies to the args in the frame `at`.
    pub fn any_applies(&mut self, code: &Code, live: Val, at: u32) -> bool {
        value::extent(live).any(|index| self.applying(code, Instance(self.item(index)), at).is_some())
    }

    #[inline]
    fn applying<'a>(&mut self, code: &'a Code, instance: Instance, at: u32) -> Option<&'a Listener> {
        let listener = code.program.listeners.get(instance.listener())?;
        self.seat_instance(instance, listener, at);
        self.holds(code, listener, at).then(|| {
            if !self.coverage.is_empty() {
                self.note_use(code.program.abilities[listener.ability].coverage);
            }
            listener
        })
    }

    /// A query's value after these `modify` abilities, for the args in the frame `at`.
    pub fn modify(&mut self, code: &Code, live: Val, at: u32, base: &Value) -> Val {
        let (mut set, mut add, mut multiply, mut floor, mut ceiling) = (None, 0_i64, 1_i64, Val::MIN, Val::MAX);
        let (mut included, mut excluded, mut is_number) = (0, 0, false);
        for index in value::extent(live) {
            let Some(Listener { effect: Effect::Modifies(changes), .. }) =
                self.applying(code, Instance(self.item(index)), at)
            else {
                continue;
            };
            for &(change, amount) in changes {
                let amount = self.call(code, code.function(amount), at);
                is_number |= !matches!(change, Change::Set | Change::Include | Change::Exclude);
                match change {
                    Change::Set => set = Some(amount),
                    Change::Add => add = add.saturating_add(amount),
                    Change::Multiply => multiply = multiply.saturating_mul(amount),
                    Change::AtLeast => floor = floor.max(amount),
                    Change::AtMost => ceiling = ceiling.min(amount),
                    Change::Include => included = self.joined(included, amount),
                    Change::Exclude => excluded = self.joined(excluded, amount),
                }
            }
        }
        let mut value = set.unwrap_or_else(|| base.get(self, code));
        if is_number {
            return self.fitted(value.saturating_add(add).saturating_mul(multiply).max(floor).min(ceiling), None);
        }
        // A thing that the list has is not included again; numbers and text may repeat.
        for index in value::extent(included) {
            let item = self.item(index);
            if !value::is_thing(item) || self.position(code, Equality::Word, value, item).is_none() {
                value = self.appended(value, item);
            }
        }
        if excluded != 0 {
            value = self.filtered(value, |m, item| m.position(code, Equality::Word, excluded, item).is_none());
        }
        value
    }

    /// Sets up the frame `at` for the code of an ability that acts, and gives its player.
    pub(super) fn prepare_act(&mut self, code: &Code, instance: Instance, event: Val, at: u32) -> Val {
        let Some(act) = code.act(instance) else { return 0 };
        self.seat_instance(instance, &code.program.listeners[instance.listener()], at);
        let you = self.call(code, code.function(act.you), at);
        self.set_local(at + acting::YOU, you);
        self.set_local(at + acting::EVENT, event);
        self.set_local(at + acting::RESOLVED, 0);
        you
    }

    /// Whether the ability that `prepare_act` set up can be used now.
    pub(super) fn usable(&mut self, code: &Code, instance: Instance, at: u32) -> bool {
        self.holds(code, &code.program.listeners[instance.listener()], at)
    }
}
