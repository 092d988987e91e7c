//! Asks live abilities whether they apply, and lets them modify a value.

use super::live::Instance;
use super::{MAX_CALL_DEPTH, Machine};
use crate::compile::ability::{Act, Change, Effect, Listener, acting};
use crate::compile::ir::{Equality, Node};
use crate::compile::program::{AbilityId, FunctionId, Purpose};
use crate::compile::value::{self, Val};
use crate::game::link::{Code, Function, Value, store};

/// One use of a `once_per` ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    ability: AbilityId,
    pub(super) this: Val,
    pub(super) holder: Val,
    pub frame: Val,
    key: Val,
}

/// What the abilities that apply do to a value, gathered before it is done in order.
struct Changes {
    set: Option<Val>,
    add: Val,
    multiply: Val,
    floor: Val,
    ceiling: Val,
    included: Val,
    excluded: Val,
    is_number: bool,
}

impl Changes {
    const NONE: Self = Self {
        set: None,
        add: 0,
        multiply: 1,
        floor: Val::MIN,
        ceiling: Val::MAX,
        included: 0,
        excluded: 0,
        is_number: false,
    };
}

impl Code {
    pub fn act(&self, instance: Instance) -> Option<&Act> {
        if let Effect::Acts(act) = &self.program.listeners[instance.listener()].effect { Some(act) } else { None }
    }

    /// Whether an ability that acts is always its holder's to use.
    #[inline]
    pub(super) fn is_for_holder(&self, instance: Instance) -> bool {
        self.act(instance)
            .is_some_and(|act| matches!(self.program.functions[act.you].body.node, Node::Local(acting::HOLDER)))
    }
}

impl Machine {
    pub fn mark(&mut self, code: &Code, ability: AbilityId, args: &[Value]) -> Mark {
        let [this, holder, frame, key] = [0, 1, 2, 3].map(|index| args[index].get(self, code));
        Mark { ability, this, holder, frame, key }
    }

    /// Runs one of a listener's functions in the current frame, whose args are the site's.
    #[inline(always)]
    fn run_here(&mut self, code: &Code, function: FunctionId) -> Val {
        let function = code.function(function);
        self.reserve(function.reach);
        self.fuel -= function.weight + 2;
        self.memory.note(&function.reads);
        let value = function.value.get(self, code);
        if self.fuel < 0 {
            self.suspect(code, function.span);
        }
        value
    }

    /// Runs `poll` in the frame `at`, unless a limit has been met.
    #[inline(always)]
    fn polling<T: Default>(&mut self, code: &Code, at: u32, poll: impl FnOnce(&mut Self) -> T) -> T {
        if self.call_depth >= MAX_CALL_DEPTH {
            self.too_deep(code, None);
        }
        if self.fuel < 0 {
            return T::default();
        }
        self.base += at as usize;
        self.call_depth += 1;
        self.memory.deepest = self.memory.deepest.max(self.call_depth);
        let polled = poll(self);
        self.call_depth -= 1;
        self.base -= at as usize;
        polled
    }

    /// Whether an ability suspends this listener, for the args in the current frame.
    #[inline(always)]
    fn is_ignored(&mut self, code: &Code, listener: &Listener) -> bool {
        let Some(live @ 1..) = listener.ignored_by.map(|site| self.global(code.program.sites[site].live)) else {
            return false;
        };
        let arity = listener.arity as u32;
        let above = arity + acting::COUNT;
        self.reserve((above + arity) as usize);
        (0..arity).for_each(|arg| self.set_local(above + arg, self.local(arg)));
        self.any_applies(code, live, above)
    }

    /// Whether any of these `forbid` or `ignore` abilities applies to the args in the frame `at`.
    #[inline(never)]
    pub fn any_applies(&mut self, code: &Code, live: Val, at: u32) -> bool {
        self.polling(code, at, |m| {
            for index in value::extent(live) {
                if m.applying(code, Instance(m.item(index))).is_some() {
                    return true;
                }
            }
            false
        })
    }

    /// The ability's listener, if its condition holds for the args in the current frame and nothing ignores it.
    #[inline(always)]
    fn applying<'a>(&mut self, code: &'a Code, instance: Instance) -> Option<&'a Listener> {
        let listener = code.program.listeners.get(instance.listener())?;
        let (condition, this) = (code.function(listener.condition), listener.arity as u32);
        self.fuel -= condition.weight + 2;
        // Most abilities begin by asking whether an arg is their holder.
        if condition
            .guard
            .is_some_and(|(arg, other)| arg < this && other == this + 1 && self.local(arg) != instance.holder())
        {
            return None;
        }
        self.reserve(condition.reach);
        self.set_local(this, instance.this());
        self.set_local(this + 1, instance.holder());
        self.memory.note(&condition.reads);
        let holds = condition.value.get(self, code) != 0;
        if self.fuel < 0 {
            self.suspect(code, condition.span);
        }
        if !holds || self.is_ignored(code, listener) {
            return None;
        }
        if !self.coverage.is_empty() {
            self.note_use(code.program.abilities[listener.ability].coverage);
            self.memory.has_counted = true;
            self.witness(instance, listener);
        }
        Some(listener)
    }

    #[cold]
    fn witness(&mut self, instance: Instance, listener: &Listener) {
        const MOST_WITNESSED: usize = 5000;
        if self.witnessed.as_ref().is_some_and(|calls| calls.len() < MOST_WITNESSED) {
            let args = (0..listener.arity as u32).map(|local| self.local(local)).collect();
            self.witnessed.get_or_insert_default().push((instance.listener(), args));
        }
    }

    /// A query's value after these `modify` abilities. Its args go in the frame `at`.
    #[inline(never)]
    pub fn modify(
        &mut self,
        code: &Code,
        live: Val,
        at: u32,
        args: &[Value],
        base: &dyn Fn(&mut Self, &Code) -> Val,
    ) -> Val {
        store(self, code, at, args);
        let mut changes = None;
        self.polling(code, at, |m| {
            for index in value::extent(live) {
                if let Some(Listener { effect: Effect::Modifies(amounts), .. }) =
                    m.applying(code, Instance(m.item(index)))
                {
                    m.add_changes(code, amounts, changes.get_or_insert(Changes::NONE));
                }
            }
        });
        let Some(Changes { set, add, multiply, floor, ceiling, included, excluded, is_number }) = changes else {
            return base(self, code);
        };
        let mut value = set.unwrap_or_else(|| base(self, code));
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

    fn add_changes(&mut self, code: &Code, amounts: &[(Change, FunctionId)], changes: &mut Changes) {
        for &(change, amount) in amounts {
            let amount = self.run_here(code, amount);
            changes.is_number |= !matches!(change, Change::Set | Change::Include | Change::Exclude);
            match change {
                Change::Set => changes.set = Some(amount),
                Change::Add => changes.add = changes.add.saturating_add(amount),
                Change::Multiply => changes.multiply = changes.multiply.saturating_mul(amount),
                Change::AtLeast => changes.floor = changes.floor.max(amount),
                Change::AtMost => changes.ceiling = changes.ceiling.min(amount),
                Change::Include => changes.included = self.joined(changes.included, amount),
                Change::Exclude => changes.excluded = self.joined(changes.excluded, amount),
            }
        }
    }

    /// Sets up the frame `at` for the code of an ability that acts, and gives its player.
    #[inline]
    pub(super) fn prepare_act(&mut self, code: &Code, instance: Instance, event: Val, at: u32) -> Val {
        let Some(act) = code.act(instance) else { return 0 };
        self.reserve((at + acting::COUNT) as usize);
        self.set_local(at + acting::THIS, instance.this());
        self.set_local(at + acting::HOLDER, instance.holder());
        let you = match code.function(act.you) {
            Function { value: Value::Local(acting::HOLDER), .. } => instance.holder(),
            you => self.call(code, you, at),
        };
        self.set_local(at + acting::YOU, you);
        self.set_local(at + acting::EVENT, event);
        self.set_local(at + acting::RESOLVED, 0);
        you
    }

    /// Whether the ability that `prepare_act` set up can be used now.
    pub(super) fn usable(&mut self, code: &Code, instance: Instance, at: u32) -> bool {
        let listener = &code.program.listeners[instance.listener()];
        self.polling(code, at, |m| m.run_here(code, listener.condition) != 0 && !m.is_ignored(code, listener))
            && (code.act(instance).is_none_or(|act| act.sets_itself_off) || !self.is_resolving(code, instance))
    }

    /// Whether this ability of this thing is running, whichever of its moments set it off.
    fn is_resolving(&self, code: &Code, instance: Instance) -> bool {
        let ability = |listener: usize| code.program.listeners[listener].ability;
        self.frames.iter().any(|frame| {
            let Purpose::Use(listener) = code.routine(frame.routine as usize).purpose else { return false };
            let local = |local| self.stack.get((frame.base + local) as usize).copied();
            ability(listener) == ability(instance.listener())
                && [acting::THIS, acting::HOLDER].map(local) == [instance.this(), instance.holder()].map(Some)
        })
    }
}
