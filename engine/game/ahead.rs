//! What a seat will be asked when its turn comes, where the rules let it answer ahead of time.

use super::Game;
use super::machine::Status;
use super::machine::decisions::Opt;
use crate::compile::program::{Answers, Purpose};

/// A look ahead gives up after this many decisions.
const FARTHEST: usize = 200;

/// A running step, or a sealed question, in which seats need not wait for their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Gathering {
    depth: usize,
    routine: u32,
    is_sealed: bool,
    /// Whether everyone is asked at once; otherwise they only may answer early.
    pub is_together: bool,
}

impl Game {
    /// The innermost gathering.
    pub(crate) fn gathering(&self) -> Option<Gathering> {
        let (code, m) = (self.rules.code(), &self.machine);
        m.frames.iter().enumerate().rev().filter(|_| m.status != Status::Over).find_map(|(index, frame)| {
            let is_sealed = m.is_sealed(code, index);
            let answers = match code.routine(frame.routine as usize).purpose {
                _ if is_sealed => Answers::Together,
                Purpose::Step(step) => code.program.steps[step].answers,
                _ => Answers::InTurn,
            };
            let is_together = answers == Answers::Together;
            (answers != Answers::InTurn).then_some(Gathering {
                depth: index + 1,
                routine: frame.routine,
                is_sealed,
                is_together,
            })
        })
    }

    pub(crate) fn is_inside(&self, gathering: Gathering) -> bool {
        let (m, index) = (&self.machine, gathering.depth.wrapping_sub(1));
        m.status != Status::Over
            && m.frames.get(index).is_some_and(|frame| frame.routine == gathering.routine)
            && (!gathering.is_sealed || m.is_sealed(self.rules.code(), index))
    }

    /// The game at what a seat would be asked in the gathering after these answers of its own, if the others did
    /// nothing. It holds only what the seat knows. None if the seat would first roll a die or learn something.
    pub(crate) fn ahead(&self, seat: usize, gathering: Gathering, answers: &[&str]) -> Option<Self> {
        let (code, start) = (self.rules.code(), self.rehearsal(seat));
        let (mut game, mut answers) = (start.clone(), answers.iter());
        game.machine.mode.narrate = false;
        if game.machine.status == Status::Paused {
            game.machine.status = Status::Running;
            game.machine.run(code);
        }
        for _ in 0..FARTHEST {
            let asked = game.seat().filter(|_| game.is_inside(gathering))?;
            let m = &mut game.machine;
            if m.is_in_window(code) {
                let pass = m.options.iter().position(|option| *option == Opt::Decline);
                game.answer(pass.unwrap_or(0)).ok()?;
            } else if asked != seat && m.is_sealed(code, m.frames.len() - 1) {
                game.answer(0).ok()?;
            } else if asked != seat {
                m.skip_decision(code);
            } else if game.shows_more_than(&start, seat) || game.asks_of_a_hand() {
                return None;
            } else if let Some(id) = answers.next() {
                let dice = game.dice_to_come();
                game.choose(id).ok().filter(|()| game.dice_to_come() == dice)?;
            } else {
                game.machine.mode.narrate = start.machine.mode.narrate;
                return Some(game);
            }
        }
        None
    }
}
