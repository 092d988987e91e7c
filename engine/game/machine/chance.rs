//! Every draw of chance, and the digest of draws and answers.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Machine, Status};
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;
use crate::game::link::ops::Op;

/// High enough to bound the memory of a tape too.
const WORK_PER_DRAW: i64 = 16;

/// An outcome, counted from 1, and how many there were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Draw(pub u32, pub u32);

/// Notes each draw, and dictates the first of them.
#[derive(Clone, Debug, Default)]
pub struct Tape {
    pub script: Vec<u32>,
    pub drawn: Vec<Draw>,
    /// The entries that were added after the script was written. Chance goes on as it did without them.
    pub newer: Vec<Val>,
}

impl Tape {
    pub fn repeating(draws: &[Draw]) -> Self {
        Self { script: draws.iter().map(|&Draw(outcome, _)| outcome).collect(), ..Self::default() }
    }

    /// The scripted outcome if there is one and it can happen, and otherwise the one that was `drawn`.
    #[cold]
    fn pass(&mut self, drawn: u32, outcomes: u32) -> u32 {
        let scripted = self.script.get(self.drawn.len()).copied().filter(|outcome| (1..=outcomes).contains(outcome));
        let outcome = scripted.unwrap_or(drawn + 1);
        self.drawn.push(Draw(outcome, outcomes));
        outcome - 1
    }
}

impl Machine {
    pub fn reseed(&mut self, seed: u64) {
        self.rng = Pcg64Mcg::seed_from_u64(seed);
    }

    /// One of this many outcomes, counted from 0. All chance comes through here.
    fn draw(&mut self, outcomes: u32) -> u32 {
        // Drawn even when a tape overrules it, so that a restored game goes on as it would have.
        let outcome = self.rng.random_range(0..outcomes);
        let outcome = self.tape.as_mut().map_or(outcome, |tape| tape.pass(outcome, outcomes));
        self.record(outcome as usize, outcomes as usize);
        outcome
    }

    /// Adds an answer or a draw to the digest.
    pub fn record(&mut self, taken: usize, of: usize) {
        self.digest =
            (self.digest.rotate_left(23) ^ ((of as u64) << 32 | taken as u64)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    /// A number from 1 to `faces`; 0 for a draw from nothing.
    pub(super) fn roll(&mut self, faces: Val, die: bool) -> Val {
        self.fuel -= WORK_PER_DRAW;
        if faces < 1 {
            return if die { self.fail(None, "a die needs at least one face") } else { 0 };
        }
        match self.dice.as_mut().filter(|_| die).map(Vec::pop) {
            None => Val::from(self.draw(faces as u32)) + 1,
            Some(Some(face)) if face <= faces => face,
            Some(Some(face)) => {
                self.fail(None, &format!("the test's next die is {face}, but this one has {faces} faces"))
            }
            Some(None) => self.fail(None, "more dice are rolled than the test lists"),
        }
    }

    pub(super) fn shuffled(&mut self, list: Val) -> Val {
        if !self.spend(WORK_PER_DRAW * value::len(list) as i64) {
            return 0;
        }
        let (start, newer) = self.gather_older(list);
        for last in (1..self.scratch.len() - start).rev() {
            let other = self.draw(last as u32 + 1) as usize;
            self.scratch.swap(start + last, start + other);
        }
        self.scratch.extend(newer);
        self.collect(start)
    }

    /// The items of a list that `random from` may draw.
    pub(super) fn drawable(&mut self, list: Val) -> Val {
        if self.tape.as_ref().is_none_or(|tape| tape.newer.is_empty()) {
            return list;
        }
        let (start, _) = self.gather_older(list);
        self.collect(start)
    }

    /// Gathers a list, but for the things of the tape's newer entries, which it gives apart.
    fn gather_older(&mut self, list: Val) -> (usize, Vec<Val>) {
        let start = self.gather(list);
        let Some(tape) = self.tape.as_ref().filter(|tape| !tape.newer.is_empty()) else { return (start, Vec::new()) };
        let entry = |thing| self.data.get(value::row(thing) + slot::ENTRY as usize).filter(|_| value::is_thing(thing));
        let is_newer = |item: &mut Val| entry(*item).is_some_and(|entry| tape.newer.contains(entry));
        (start, self.scratch.extract_if(start.., is_newer).collect())
    }

    /// Goes on from a stop at a draw, with this outcome.
    pub fn give_outcome(&mut self, code: &Code, outcome: usize) {
        let Some(&frame) = self.frames.last() else { return };
        if let Op::Draw { into, .. } = code.routine(frame.routine as usize).ops[frame.pc as usize] {
            self.set_local(into, outcome as Val + 1);
            self.go_to(frame.pc + 1);
            self.status = Status::Running;
        }
    }
}
