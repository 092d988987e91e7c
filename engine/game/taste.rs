//! How much the rules `prefer` each option, judging only by what the deciding seat knows.
//!
//! That is the option's score in [`Game::known_by`]. Making that copy costs more than most decisions do, so a score is
//! first worked out in the game itself by veiled code. If that meets nothing hidden, the copy would give the same.

use super::link::ops::Op;
use super::machine::decisions::Opt;
use super::machine::{Machine, Status};
use super::{Fault, Game};

pub struct Taste<'a> {
    game: &'a mut Game,
    /// Whether the game can be read as it is, and whether it must not be read at all.
    is_open: bool,
    needs_copy: bool,
    copy: Option<Box<Game>>,
}

impl<'a> Taste<'a> {
    pub fn of(game: &'a mut Game) -> Self {
        let (code, m) = (game.rules.code(), &mut game.machine);
        let is_imagined = m.sight.known.is_some();
        let is_sealed = !is_imagined && m.is_sealed(code, m.frames.len().wrapping_sub(1));
        let is_open = is_imagined || !is_sealed && !code.secrets.any;
        let needs_copy = is_sealed || !is_open && m.asks_of_secrets(game.rules.veiled());
        Self { game, is_open, needs_copy, copy: None }
    }

    pub fn option_count(&self) -> usize {
        self.game.option_count()
    }

    pub fn aside_count(&mut self) -> usize {
        self.copy = None;
        self.game.aside_count()
    }

    #[inline]
    pub fn score(&mut self, index: usize) -> Result<i64, Fault> {
        if self.is_open { self.game.preference(index) } else { self.blind_score(index) }
    }

    fn blind_score(&mut self, index: usize) -> Result<i64, Fault> {
        let game = &mut *self.game;
        let (Some(seat), Some(&option)) = (game.seat(), game.machine.options.get(index)) else {
            return game.preference(index);
        };
        if !self.needs_copy
            && let Some(score) = game.machine.unpeeked_preference(game.rules.veiled(), option)
        {
            return Ok(score);
        }
        // What one option's score reads, the next one's is likely to.
        self.needs_copy = true;
        match self.copy.get_or_insert_with(|| Box::new(game.known_by(seat))).preference(index) {
            Ok(score) => Ok(score),
            Err(fault) if fault.diagnostic().code == crate::source::Code::Limit => Err(fault),
            // A rule may fail for lack of what was left out. That is a fault only if it fails anyway.
            Err(_) => {
                self.copy = None;
                game.preference(index).map(|_| 0)
            }
        }
    }
}

impl Machine {
    /// Whether the question's `prefer` reads a variable that holds something which its player does not know.
    fn asks_of_secrets(&mut self, code: &super::link::Code) -> bool {
        let Some((_, Op::Ask(ask))) = self.instruction(code.plain(), self.frames.len().wrapping_sub(1)) else {
            return false;
        };
        (self.viewer, self.sight.has_peeked) = (self.decider, false);
        ask.weighed.iter().for_each(|&local| self.notice(code, self.local(local)));
        self.sight.has_peeked
    }

    fn unpeeked_preference(&mut self, code: &super::link::Code, option: Opt) -> Option<i64> {
        let fuel = self.fuel;
        (self.viewer, self.sight.has_peeked) = (self.decider, false);
        if let Opt::Item(item) = option {
            self.notice(code, item);
        }
        let score = self.preference(code, option);
        if self.fuel < 0 {
            (self.fuel, self.fault, self.status) = (fuel, None, Status::Deciding);
            return None;
        }
        (!self.sight.has_peeked).then_some(score)
    }
}
