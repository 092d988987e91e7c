//! Runs a game for people who share one terminal, or one stream of JSON lines.

use crate::cli::{Failure, Outcome, fault};
use crate::game::{Decision, Fault, View};
use crate::lab::MAX_DECISIONS;
use crate::session::{By, Line, Session, SessionError, Undone};

pub const NOTHING_TO_UNDO: &str = "no person has given an answer that could be taken back";
const NOTHING_TO_RESTORE: &str = "nothing has been taken back that could be restored";

/// What a person does about a decision.
pub enum Reply {
    /// Takes the option with this index.
    Take(usize),
    /// Takes back the last answer of any person, whatever has been seen since.
    Undo,
    /// Takes back the seat's own last answer, if that harms nobody.
    Back,
    Restore,
    Leave,
}

/// What came of a request to go back.
pub enum Rewind {
    Undone(Undone),
    /// This many answers were given again.
    Restored(usize),
    Refused(String),
}

/// How the people in a game are told things and asked things.
pub trait Front {
    fn hear(&mut self, session: &Session, line: &Line) -> Outcome;

    fn decide(&mut self, session: &Session, decision: &Decision) -> Outcome<Reply>;

    fn rewound(&mut self, session: &Session, rewind: Rewind) -> Outcome;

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

struct Play<'a, F> {
    session: Session,
    front: &'a mut F,
    /// How many of the game's lines people have been told.
    told: usize,
}

/// People are first told what has happened since one of them last answered.
pub fn run(session: Session, front: &mut impl Front) -> Outcome {
    let told = session.last_answer().map_or(0, |answers| session.lines_after(answers));
    let mut play = Play { session, front, told };
    let outcome = play.until_over();
    if let Err(Failure::Reported | Failure::Message(_)) = outcome {
        // The failure matters more than whether anyone is still listening.
        let _ = play.session.sync();
        let _ = play.tell().and_then(|()| play.front.abandon());
    }
    outcome
}

pub fn view(session: &Session, seat: usize) -> Outcome<View> {
    checked(session, session.game().view(seat))
}

pub fn stage(session: &Session, seat: usize) -> Outcome<String> {
    checked(session, session.game().stage(seat))
}

impl<F: Front> Play<'_, F> {
    fn until_over(&mut self) -> Outcome {
        loop {
            self.let_bots_play()?;
            self.session.sync().map_err(|error| report(error.into()))?;
            let Some(decision) = checked(&self.session, self.session.game().decision())? else { break };
            let rewind = match self.front.decide(&self.session, &decision)? {
                Reply::Take(index) => {
                    self.session.answer(decision.seat, &decision.options[index].id, By::Person).map_err(report)?;
                    continue;
                }
                Reply::Undo => self.rewind(self.session.last_answer().ok_or(NOTHING_TO_UNDO.to_owned()))?,
                Reply::Back => self.rewind(self.session.way_back(decision.seat, 0).map_err(|firm| firm.to_string()))?,
                Reply::Restore => {
                    let keep = self.session.taken_back().map(|taken| self.session.lines_after(taken.keep));
                    self.told = keep.unwrap_or(self.told);
                    let restored = self.session.restore().map_err(report)?;
                    restored.map_or_else(|| Rewind::Refused(NOTHING_TO_RESTORE.to_owned()), Rewind::Restored)
                }
                Reply::Leave => return Ok(()),
            };
            self.front.rewound(&self.session, rewind)?;
        }
        let game = self.session.game();
        let ending =
            Ending { winners: game.winners(), scores: checked(&self.session, game.scores())?, digest: game.digest() };
        self.front.end(&self.session, &ending)
    }

    fn rewind(&mut self, keep: Result<usize, String>) -> Outcome<Rewind> {
        let undone = match keep {
            Ok(keep) => self.session.rewind(keep).map_err(report)?,
            Err(reason) => return Ok(Rewind::Refused(reason)),
        };
        self.told = self.session.lines().len();
        Ok(undone.map_or_else(|| Rewind::Refused(NOTHING_TO_UNDO.to_owned()), Rewind::Undone))
    }

    fn let_bots_play(&mut self) -> Outcome {
        for _ in 0..=MAX_DECISIONS {
            self.tell()?;
            let Some(turn) = self.session.bot_turn() else { return Ok(()) };
            self.session.bot_answered(turn.think()).map_err(report)?;
        }
        checked(&self.session, Err(self.session.game().endless(MAX_DECISIONS)))
    }

    fn tell(&mut self) -> Outcome {
        let told = std::mem::replace(&mut self.told, self.session.lines().len());
        self.session.lines().iter().skip(told).try_for_each(|line| self.front.hear(&self.session, line))
    }
}

fn checked<T>(session: &Session, result: Result<T, Fault>) -> Outcome<T> {
    result.map_err(|error| fault::report(&error, session.rules()))
}

fn report(error: SessionError) -> Failure {
    crate::cli::saves::report(error, false)
}
