//! What was answered and what chance gave: writing it down, and playing it again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::interjection::Found;
use crate::game::machine::{Draw, Tape};
use crate::game::{Fault, Game, Rules, Setup};

#[derive(Clone, Debug, Default)]
pub struct History {
    pub seed: u64,
    /// What chance gave before the first decision.
    pub opening: Vec<Draw>,
    /// In a fork of a game, how many answers came before `moves`.
    pub earlier: usize,
    pub moves: Vec<Move>,
}

/// The answers that followed the first `keep`, until they were taken back.
#[derive(Clone, Debug)]
pub struct TakenBack {
    pub keep: usize,
    pub moves: Vec<Move>,
}

/// An answer, and all that came of it before the next decision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub seat: usize,
    pub id: Arc<str>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub chance: Box<[Draw]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub end: Option<Box<End>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct End {
    pub winners: Vec<usize>,
    pub scores: Vec<i64>,
}

/// The point at which a game stops following its record.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}, {reason}", if *answer == 0 { "at the start".to_owned() } else { format!("at answer {answer}") })]
pub struct Stray {
    /// Counted from 1, over all seats. The setup is 0.
    pub answer: usize,
    pub reason: String,
    /// The rule that failed, if that is the reason.
    pub fault: Option<Fault>,
}

impl History {
    pub fn answers(&self) -> usize {
        self.earlier + self.moves.len()
    }
}

impl Move {
    /// Whether it took none of the options.
    pub fn is_pass(&self) -> bool {
        &*self.id == "decline"
    }
}

impl TakenBack {
    /// Once all but the first `keep` of these moves are dropped. Undos in a row count as one.
    pub fn after(earlier: Option<Self>, keep: usize, moves: &[Move]) -> Self {
        let further = earlier.filter(|earlier| earlier.keep == moves.len()).map(|earlier| earlier.moves);
        Self { keep, moves: moves.iter().skip(keep).cloned().chain(further.into_iter().flatten()).collect() }
    }
}

impl Stray {
    fn failed(answer: usize, fault: Fault) -> Self {
        Self { answer, reason: format!("a rule fails: {fault}"), fault: Some(fault) }
    }
}

impl Game {
    /// Empty unless the game records.
    pub(crate) fn history(&self) -> &History {
        static NONE: History = History { seed: 0, opening: Vec::new(), earlier: 0, moves: Vec::new() };
        self.history.as_deref().unwrap_or(&NONE)
    }

    /// Sets up a game that records, with the seed and the opening chance of an earlier one.
    pub(crate) fn reopen(rules: &Rules, setup: Setup, earlier: &History) -> Result<Self, Stray> {
        let setup = Setup { seed: earlier.seed, ..setup };
        let game = Self::set_up(rules, setup, Some(Tape::repeating(&earlier.opening)))
            .map_err(|fault| Stray::failed(0, fault))?;
        match chance_differs(&earlier.opening, &game.history().opening) {
            Some(reason) => Err(Stray { answer: 0, reason, fault: None }),
            None => Ok(game),
        }
    }

    /// Gives a recorded answer again, with its chance. If its id is offered it is taken, whatever comes of it.
    ///
    /// A rule that fails is no error here, as it may be what was recorded: the game is then over, and says why.
    pub(crate) fn repeat(&mut self, recorded: &Move) -> Result<(), Stray> {
        let (answer, Move { seat, id, .. }) = (self.history().answers() + 1, recorded);
        let stray = |reason| Err(Stray { answer, reason, fault: None });
        let Some(decision) = self.paid_decision().map_err(|fault| Stray::failed(answer, fault))? else {
            return stray(format!("the game is already over, but seat {seat} went on to answer `{id}`"));
        };
        let index = decision.options.iter().position(|option| *option.id == **id).filter(|_| decision.seat == *seat);
        let Some(found) = index.map(Found::Own).or_else(|| self.find_interjection(*seat, id)) else {
            let ids: Vec<&str> = decision.options.iter().map(|option| option.id.as_str()).collect();
            let (asked, prompt, ids) = (decision.seat, &decision.prompt, ids.join(", "));
            return stray(format!("seat {seat} answered `{id}`, but seat {asked} is asked \"{prompt}\" ({ids})"));
        };
        let outcome = self.write_down(*seat, found, id.to_string(), &recorded.chance);
        let Some(now) = self.history().moves.last().filter(|now| *now != recorded) else { return Ok(()) };
        outcome.map_err(|fault| Stray::failed(answer, fault))?;
        stray(chance_differs(&recorded.chance, &now.chance).unwrap_or_else(|| {
            format!("the game {}, but in the save it {}", ending(now.end.as_deref()), ending(recorded.end.as_deref()))
        }))
    }

    /// Begins the record of a game that has just been set up with a tape.
    pub(in crate::game) fn open_history(&mut self, seed: u64) {
        let opened = |tape: Box<Tape>| Arc::new(History { seed, opening: tape.drawn, ..History::default() });
        self.history = self.machine.tape.take().map(opened);
    }

    pub(in crate::game) fn answer_on_record(&mut self, index: usize) -> Result<(), Fault> {
        let option = self.paid_decision()?.and_then(|decision| decision.options.into_iter().nth(index));
        let id = option.ok_or_else(|| crate::game::misuse("there is no such option"))?.id;
        self.write_down(self.seat().unwrap_or(0), Found::Own(index), id, &[])
    }

    pub(in crate::game) fn write_down(
        &mut self,
        seat: usize,
        found: Found,
        id: String,
        chance: &[Draw],
    ) -> Result<(), Fault> {
        let mut history = self.history.take().unwrap_or_default();
        // Each answer starts as it will in a replay.
        self.machine.memory = Default::default();
        self.machine.tape = Some(Box::new(Tape::repeating(chance)));
        let outcome = match found {
            Found::Own(index) => self.answer(index),
            Found::Interjection(_) => self.take(self.rules.clone().code(), seat, found),
        };
        let chance = self.machine.tape.take().map(|tape| tape.drawn).unwrap_or_default();
        let outcome = outcome.and(self.pay_for_record(history.moves.len() + 1, &id, chance.len()));
        let end = self.is_over().then(|| self.scores().ok()).flatten().filter(|_| outcome.is_ok());
        let end = end.map(|scores| Box::new(End { winners: self.winners(), scores }));
        Arc::make_mut(&mut history).moves.push(Move { seat, id: id.into(), chance: chance.into(), end });
        self.history = Some(history);
        // A game among people lies idle for long, and many are open at once.
        self.machine.memory = Default::default();
        outcome
    }
}

fn chance_differs(saved: &[Draw], now: &[Draw]) -> Option<String> {
    match saved.iter().zip(now).find(|(saved, now)| saved != now) {
        Some((Draw(outcome, saved), Draw(_, now))) => {
            Some(format!("a roll or a shuffle picks from {now}, but the save has number {outcome} of {saved}"))
        }
        None if saved.len() == now.len() => None,
        None => Some(format!("rolls and shuffles draw {} times, but {} in the save", now.len(), saved.len())),
    }
}

fn ending(end: Option<&End>) -> String {
    end.map_or("goes on".to_owned(), |End { winners, scores }| {
        format!("ends with winners {winners:?} and scores {scores:?}")
    })
}
