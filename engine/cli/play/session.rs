//! A game in progress, and who answers for each seat.

use crate::cli::saved::{SavedError, SavedGame, Undone};
use crate::cli::{Failure, Outcome, fault};
use crate::game::{Decision, Event, Fault, Finding, View};
use crate::lab::MAX_DECISIONS;

pub const NOTHING_TO_UNDO: &str = "no person has given an answer that could be taken back";

pub struct Session {
    pub saved: SavedGame,
    /// How many of the game's events people have been told.
    told: usize,
}

/// What a person does about a decision.
pub enum Reply {
    /// Takes the option with this index.
    Take(usize),
    Undo,
    Leave,
}

/// How the people in a game are told things and asked things.
pub trait Front {
    fn hear(&mut self, session: &Session, event: Event) -> Outcome;

    fn decide(&mut self, session: &Session, decision: &Decision) -> Outcome<Reply>;

    /// Follows a request to undo, with none if there was no answer to take back.
    fn undone(&mut self, undone: Option<Undone>) -> Outcome;

    fn end(&mut self, session: &Session, ending: &Ending) -> Outcome;

    /// Called when a failed rule has been reported, and the game cannot go on.
    fn abandon(&mut self) -> Outcome {
        Ok(())
    }
}

pub struct Ending {
    pub winners: Vec<usize>,
    pub scores: Vec<i64>,
    pub digest: u64,
}

impl Session {
    /// People are told what has happened since one of them last answered.
    pub fn new(saved: SavedGame) -> Self {
        Self { told: saved.last_answer(None).map_or(0, |answers| saved.events_after(answers)), saved }
    }

    pub fn run(&mut self, front: &mut impl Front) -> Outcome {
        let outcome = self.play(front);
        if let Err(Failure::Reported | Failure::Message(_)) = outcome {
            // The failure matters more than whether anyone is still listening.
            let _ = self.tell(front).and_then(|()| front.abandon());
        }
        outcome
    }

    pub fn view(&self, seat: usize) -> Outcome<View> {
        self.checked(self.saved.game().view(seat))
    }

    pub fn why(&self, seat: usize, question: &str) -> Result<Vec<Finding>, String> {
        self.saved.game().why(seat, question)
    }

    /// The seats that people play, counted from 1.
    pub fn humans(&self) -> impl Iterator<Item = usize> {
        self.saved.people()
    }

    fn play(&mut self, front: &mut impl Front) -> Outcome {
        loop {
            self.let_bots_play(front)?;
            let Some(decision) = self.checked(self.saved.game().decision())? else { break };
            match front.decide(self, &decision)? {
                Reply::Take(index) => self.saved.answer(index).map_err(report)?,
                Reply::Undo => {
                    front.undone(self.saved.undo(None).map_err(report)?)?;
                    self.told = self.saved.events().len();
                }
                Reply::Leave => return Ok(()),
            }
        }
        let game = self.saved.game();
        front
            .end(self, &Ending { winners: game.winners(), scores: self.checked(game.scores())?, digest: game.digest() })
    }

    fn let_bots_play(&mut self, front: &mut impl Front) -> Outcome {
        for _ in 0..=MAX_DECISIONS {
            self.tell(front)?;
            if !self.saved.bot_answer().map_err(report)? {
                return Ok(());
            }
        }
        self.checked(Err(self.saved.game().endless(MAX_DECISIONS)))
    }

    fn tell(&mut self, front: &mut impl Front) -> Outcome {
        let told = std::mem::replace(&mut self.told, self.saved.events().len());
        self.saved.events().iter().skip(told).try_for_each(|event| front.hear(self, event.clone()))
    }

    fn checked<T>(&self, result: Result<T, Fault>) -> Outcome<T> {
        result.map_err(|error| fault::report(&error, self.saved.rules()))
    }
}

fn report(error: SavedError) -> Failure {
    error.report(false)
}
