//! Answers a hook's questions about the game.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rhai::Dynamic;

use super::values::StepCall;
use crate::compile::hooks::readings::{Lexicon, ReadingId, fewest_args};
use crate::compile::program::{KindId, Param};
use crate::compile::script::{Answer, Host, Stopped, Thing};
use crate::compile::types::Type;
use crate::compile::value::Val;
use crate::game::link::Code;
use crate::game::machine::Machine;
use crate::source::{self, Diagnostic};

const WORK_PER_READING: i64 = 100;

pub struct LentGame {
    code: Arc<Code>,
    lexicon: usize,
    machine: Mutex<Machine>,
    calls_made: AtomicUsize,
}

impl LentGame {
    pub fn new(code: Arc<Code>, lexicon: usize, machine: &mut Machine) -> Self {
        Self { code, lexicon, machine: Mutex::new(std::mem::take(machine)), calls_made: 0.into() }
    }

    /// Puts the machine back, and says how many calls of steps the hook made.
    pub fn give_back(&self, machine: &mut Machine) -> usize {
        std::mem::swap(machine, &mut self.machine());
        self.calls_made.load(Ordering::Relaxed)
    }

    fn machine(&self) -> MutexGuard<'_, Machine> {
        self.machine.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn names(&self) -> &Lexicon {
        &self.code.program.hooks.lexicons[self.lexicon]
    }

    fn kind_of(&self, thing: Thing) -> KindId {
        self.machine().kind_of(thing.0)
    }

    fn member(&self, thing: Thing, name: &str) -> Option<ReadingId> {
        self.names().members.get(self.kind_of(thing))?.get(name).copied()
    }

    fn read(&self, name: &str, id: ReadingId, args: &[Dynamic]) -> Answer<Dynamic> {
        let (code, reading) = (&*self.code, &self.code.program.hooks.readings.all[id]);
        let args = self.arguments(name, &reading.params, args)?;
        let mut machine = self.machine();
        let value = machine.evaluate(code, code.reading(id), &args);
        let value = machine.for_rhai(code, value, &reading.ty);
        if machine.spend(WORK_PER_READING) {
            return Ok(value);
        }
        // The machine already has the real fault, and keeps it.
        Err(Stopped::abort(Diagnostic::error(source::Code::Fault, "a rule failed inside a hook")))
    }

    fn arguments(&self, callee: &str, params: &[Param], args: &[Dynamic]) -> Answer<Vec<Val>> {
        if !(fewest_args(params)..=params.len()).contains(&args.len()) {
            return Err(format!("`{callee}` takes {} args, not {}", params.len(), args.len()).into());
        }
        let mut machine = self.machine();
        let value = |(index, param): (usize, &Param)| match (args.get(index), param.default) {
            (Some(arg), _) => (machine.of_rhai(&self.code, arg, &param.ty))
                .map_err(|problem| format!("the arg `{}` of `{callee}` {problem}", param.name).into()),
            (None, Some(default)) => Ok(machine.apply(&self.code, default, &[])),
            (None, None) => Ok(param.ty.blank()),
        };
        params.iter().enumerate().map(value).collect()
    }

    fn kind_named(&self, name: &Dynamic) -> Answer<KindId> {
        let kind = self.names().kinds.get(&name.to_string()).copied();
        kind.ok_or_else(|| format!("`{name}` is not a kind").into())
    }

    fn step_call(&self, name: &str, args: &[Dynamic]) -> Answer<Option<Dynamic>> {
        let Some(&step) = self.names().steps.get(name) else { return Ok(None) };
        let args = self.arguments(name, self.code.program.steps[step].params(), args)?;
        self.calls_made.fetch_add(1, Ordering::Relaxed);
        Ok(Some(Dynamic::from(StepCall(self.machine().new_list([step as Val].into_iter().chain(args))))))
    }
}

impl Host for LentGame {
    fn global(&self, name: &str) -> Answer<Option<Dynamic>> {
        self.names().bare.get(name).map(|&id| self.read(name, id, &[])).transpose()
    }

    fn property(&self, thing: Thing, name: &str) -> Answer<Dynamic> {
        let Some(id) = self.member(thing, name) else {
            return Err(format!("{} has no `{name}`", Type::of(self.kind_of(thing)).spoken(&self.code.program)).into());
        };
        self.read(name, id, &[Dynamic::from(thing)])
    }

    fn call(&self, name: &str, args: &[Dynamic]) -> Answer<Option<Dynamic>> {
        let program = &self.code.program;
        match (name, args) {
            ("every", [kind]) => self.read(name, program.hooks.readings.every[self.kind_named(kind)?], &[]).map(Some),
            ("entry", [kind, id]) => {
                let entry = program.kinds[self.kind_named(kind)?].entries.get(&id.to_string());
                Ok(Some(entry.map_or(Dynamic::UNIT, |&entry| Dynamic::from(Thing(entry)))))
            }
            _ => {
                let receiver = args.first().and_then(|first| first.read_lock::<Thing>().map(|thing| *thing));
                let member = receiver.and_then(|thing| self.member(thing, name));
                let held = member.filter(|&id| program.hooks.readings.all[id].is_held_query());
                match held.or_else(|| self.names().bare.get(name).copied()) {
                    Some(id) => self.read(name, id, args).map(Some),
                    None => self.step_call(name, args),
                }
            }
        }
    }

    fn is(&self, thing: Thing, other: &Dynamic) -> Answer<bool> {
        if let Some(other) = other.read_lock::<Thing>() {
            return Ok(thing == *other);
        }
        let id = other.to_string();
        Ok(self.code.program.entry_of(thing.0).is_some_and(|entry| entry.id == id) || self.id(thing)? == id)
    }

    fn id(&self, thing: Thing) -> Answer<String> {
        Ok(self.machine().id_of(&self.code, thing.0))
    }
}
