//! Remembers the value of a costly query until something that it read changes.
//!
//! It changes no result. A game is charged the work that a value first took, so that its replay meets a limit at the
//! same point. It is no part of a game's state, so a copy starts with none.

use std::mem::{replace, take};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{MAX_CALL_DEPTH, Machine};
use crate::compile::value::{self, Val, slot};
use crate::game::link::aspects::{ANYTHING, ASPECTS, Aspect, Aspects, Reads, UNSTEADY};
use crate::game::link::{Code, Value};

pub const MOST_ARGS: usize = 4;
const MOST_VALUES: usize = 1 << 15;
/// What finding a value costs, and what keeping one does, in units of work.
const TO_FIND: i64 = 48;
const TO_KEEP: i64 = 96;
/// What it counts as to keep one that would be no quicker to find than to work out.
const TOO_CHEAP: i64 = 300;
/// A query that has lost this much by being remembered is left alone for a number of calls, twice as many each time.
const PATIENCE: i64 = 1200;
const FIRST_REST: u16 = 200;
const LONGEST_REST: u16 = 6400;
/// Keeping a value is no loss if it took this many times as much to work out.
const NEGLIGIBLE: i64 = 16;
const MOST_CREDIT: i64 = 30_000;

/// A call of a query whose args are things, numbers or truth values, and whose value is one or a list of those.
pub struct Recall {
    pub subject: usize,
    pub args: Box<[Value]>,
    pub body: Value,
    pub reads: Reads,
    pub weight: i64,
}

#[derive(Default)]
pub struct Memory {
    store: Option<Box<Store>>,
    /// One more than the place, among the subjects, of the query that is being worked out; or 0.
    reader: usize,
    /// The most calls that have been inside one another since it began.
    pub(super) deepest: u32,
    /// Whether an ability's use has been counted since then.
    pub(super) has_counted: bool,
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        Self::default()
    }
}

struct Store {
    aspects: Arc<Aspects>,
    clock: u64,
    changed_at: [u64; ASPECTS],
    /// For each query, one more than its place in `subjects`, and for how many more calls it is left alone.
    places: Vec<u32>,
    resting: Vec<u16>,
    subjects: Vec<Subject>,
    values: FxHashMap<(u64, u64, u64), Kept>,
}

/// What all the values of one query have in common. They are forgotten together.
struct Subject {
    reads: [u64; ASPECTS / 64],
    checked_at: u64,
    generation: u64,
    credit: i64,
    rest: u16,
}

#[derive(Clone, Copy)]
struct Kept {
    value: Val,
    work: i64,
    generation: u64,
    /// How many calls inside one another it took.
    depth: u32,
    /// Whether it is a list that the query made. Options are told apart by which list they are, so each call gets its own.
    is_made: bool,
}

impl Memory {
    #[inline(always)]
    pub fn touch(&mut self, aspect: Aspect) {
        if let Some(store) = &mut self.store {
            store.touch(aspect);
        }
    }

    pub(super) fn is_reading(&self) -> bool {
        self.reader != 0
    }

    pub fn clear(&mut self) {
        self.touch(ANYTHING);
    }

    /// For when lists have moved.
    pub fn drop_lists(&mut self) {
        if let Some(Store { values, subjects, .. }) = self.store.as_deref_mut() {
            let is_current = |head: u64, kept: &Kept| subjects[(head >> 32) as usize].generation == kept.generation;
            values.retain(|key, kept| !value::is_list(kept.value) && is_current(key.0, kept));
        }
    }

    /// Notes that code which reads this is running.
    #[inline(always)]
    pub fn note(&mut self, reads: &Reads) {
        if self.reader != 0
            && let Some(store) = &mut self.store
        {
            store.subjects[self.reader - 1].add(reads);
        }
    }
}

impl Subject {
    #[inline]
    fn add(&mut self, reads: &Reads) {
        reads.0.iter().for_each(|&(word, bits)| self.reads[word as usize % (ASPECTS / 64)] |= bits);
    }

    fn rests_on_a_change(&self, changed_at: &[u64; ASPECTS]) -> bool {
        for (word, &bits) in self.reads.iter().enumerate() {
            let mut bits = if word == 0 { bits | 1 << ANYTHING } else { bits };
            while bits != 0 {
                if changed_at[(64 * word + bits.trailing_zeros() as usize) % ASPECTS] > self.checked_at {
                    return true;
                }
                bits &= bits - 1;
            }
        }
        false
    }
}

impl Store {
    #[cold]
    fn new(code: &Code) -> Box<Self> {
        let count = 2 * (code.program.queries.len() + code.program.steps.len());
        Box::new(Self {
            aspects: code.aspects().clone(),
            clock: 0,
            changed_at: [0; ASPECTS],
            places: vec![0; count],
            resting: vec![0; count],
            subjects: Vec::new(),
            values: FxHashMap::default(),
        })
    }

    #[inline(always)]
    fn touch(&mut self, aspect: Aspect) {
        self.clock += 1;
        self.changed_at[aspect as usize % ASPECTS] = self.clock;
    }

    /// The place of a query's subject, which forgets its values if what they rest on has changed.
    #[inline]
    fn refreshed(&mut self, query: usize) -> usize {
        if self.places[query] == 0 {
            self.subjects.push(Subject {
                reads: Default::default(),
                checked_at: self.clock,
                generation: 0,
                credit: 0,
                rest: FIRST_REST,
            });
            self.places[query] = self.subjects.len() as u32;
        }
        let place = self.places[query] as usize - 1;
        let subject = &mut self.subjects[place];
        if subject.checked_at != self.clock {
            if subject.rests_on_a_change(&self.changed_at) {
                (subject.reads, subject.generation) = (Default::default(), subject.generation + 1);
            }
            subject.checked_at = self.clock;
        }
        place
    }

    /// Whoever used a value rests on all that it does. Also keeps the account of what remembering has gained.
    #[inline]
    fn settle(&mut self, (query, place): (usize, usize), reader: usize, gain: i64) {
        let subject = &mut self.subjects[place];
        subject.credit = (subject.credit + gain).min(MOST_CREDIT);
        if subject.credit < -PATIENCE {
            (subject.credit, self.resting[query]) = (-PATIENCE / 2, subject.rest);
            subject.rest = LONGEST_REST.min(2 * subject.rest);
        }
        if let Ok([subject, reader]) = self.subjects.get_disjoint_mut([place, reader.wrapping_sub(1)]) {
            reader.reads.iter_mut().zip(&subject.reads).for_each(|(own, more)| *own |= more);
        }
    }
}

impl Machine {
    /// Notes a change to a word of a thing's row. With no thing, it is a word that belongs to none.
    #[inline(always)]
    pub(super) fn note_change(&mut self, thing: Val, slot: u32) {
        if let Some(store) = &mut self.memory.store {
            let aspect = match self.data.get(value::row(thing) + slot::KIND as usize) {
                Some(&kind) if thing != 0 => store.aspects.of_slot(kind as usize, slot),
                _ => store.aspects.of_global(slot as usize),
            };
            store.touch(aspect);
        }
    }

    #[inline(always)]
    pub fn recall(&mut self, code: &Code, call: &Recall) -> Val {
        match self.memory.store.as_mut().and_then(|store| store.resting.get_mut(call.subject)) {
            Some(rest @ 1..) => *rest -= 1,
            _ if self.mode.forgetful => {}
            _ => return self.look_up(code, call),
        }
        call.body.get(self, code)
    }

    #[inline(never)]
    fn look_up(&mut self, code: &Code, call: &Recall) -> Val {
        let args = call.args.iter().fold(0, |args: u128, arg| args << 32 | u128::from(arg.get(self, code) as u32));
        let viewer = if code.unveiled.is_some() { value::row(self.viewer) as u64 } else { 0 };
        let (store, reader) = (self.memory.store.get_or_insert_with(|| Store::new(code)), self.memory.reader);
        let place = store.refreshed(call.subject);
        // A value that was worked out while uses were not counted would hide one. Bots pay only for what they do.
        let is_thought = self.budget.thinking.is_some();
        let head =
            (place as u64) << 32 | viewer << 2 | u64::from(is_thought) << 1 | u64::from(self.coverage.is_empty());
        let (key, generation) = ((head, args as u64, (args >> 64) as u64), store.subjects[place].generation);
        let holds = |kept: &&Kept| kept.generation == generation && self.call_depth + kept.depth < MAX_CALL_DEPTH;
        if let Some(&kept) = store.values.get(&key).filter(holds) {
            store.settle((call.subject, place), reader, kept.work + call.weight / 2 - TO_FIND);
            self.fuel -= if is_thought { kept.work.min(TO_FIND) } else { kept.work };
            self.memory.deepest = self.memory.deepest.max(self.call_depth + kept.depth);
            return if kept.is_made { self.duplicate(kept.value) } else { kept.value };
        }
        store.subjects[place].add(&call.reads);
        let (fuel, words, deepest) = (self.fuel, self.heap.len(), replace(&mut self.memory.deepest, self.call_depth));
        let (had_peeked, had_counted) = (take(&mut self.sight.has_peeked), take(&mut self.memory.has_counted));
        self.memory.reader = place + 1;
        let value = call.body.get(self, code);
        self.memory.reader = reader;
        let is_sound = self.fuel >= 0 && !self.sight.has_peeked && !self.memory.has_counted;
        let (work, depth) = (fuel - self.fuel.max(0), self.memory.deepest - self.call_depth);
        self.sight.has_peeked |= had_peeked;
        self.memory.has_counted |= had_counted;
        self.memory.deepest = self.memory.deepest.max(deepest);
        let Some(store) = &mut self.memory.store else { return value };
        let loss = if work + call.weight / 2 < TO_FIND { TOO_CHEAP } else { (TO_KEEP - work / NEGLIGIBLE).max(0) };
        store.settle((call.subject, place), reader, -loss);
        if is_sound && store.subjects[place].reads[0] >> UNSTEADY & 1 == 0 {
            if store.values.len() >= MOST_VALUES {
                store.values.clear();
            }
            let is_made = value::is_list(value) && value::extent(value).end > words;
            store.values.insert(key, Kept { value, work, generation, depth, is_made });
        }
        value
    }
}
