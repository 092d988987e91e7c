//! Answering out of turn: ahead of time, or unasked.

use serde::{Deserialize, Serialize};

use super::Occasion;
use crate::game::{Decision, Game, Gathering};
use crate::protocol::{Refusal, Reply};
use crate::session::table::Table;

const MOST_EARLY: usize = 100;

/// The answers that a seat has given ahead of time, in one gathering.
#[derive(Clone, Serialize, Deserialize)]
pub struct Early {
    seat: usize,
    gathering: Gathering,
    answers: Vec<Worded>,
}

/// An answer counts only if the question and the option still read the same when its turn comes.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
struct Worded {
    ask: String,
    prompt: String,
    id: String,
    label: String,
}

impl Worded {
    fn new(decision: &Decision, id: &str) -> Option<Self> {
        let label = decision.options[decision.position(id)?].label.clone();
        Some(Self { ask: decision.ask.clone(), prompt: decision.prompt.clone(), id: id.to_owned(), label })
    }
}

/// The number of a decision in a gathering, which stays the same when the game comes to it.
pub fn number_in_gathering(decision: &Decision) -> u64 {
    super::number((Occasion::Early, decision.number, &decision.ask, &decision.prompt))
}

impl Table {
    /// The step in which people may answer out of turn, as the table sees the game.
    pub(super) fn gathering(&self) -> Option<Gathering> {
        let game = self.shown(0).0;
        game.gathering().filter(|_| !game.is_interrupted() && self.session.people().nth(1).is_some())
    }

    fn early_of(&self, seat: usize) -> Option<&Early> {
        self.record.waits.early.iter().find(|early| early.seat == seat)
    }

    pub(super) fn early_labels(&self, seat: usize) -> Vec<String> {
        let answers = self.early_of(seat).into_iter().flat_map(|early| &early.answers);
        answers.map(|answer| format!("{} {}", answer.prompt, answer.label)).collect()
    }

    /// What a seat knows of the game when its next question in the gathering comes.
    pub(super) fn game_ahead(&self, seat: usize) -> Option<Game> {
        let (game, gathering) = (self.shown(seat).0, self.gathering()?);
        let earlier = self.early_of(seat);
        let is_free = self.is_person(seat) && game.seat() != Some(seat);
        if !is_free || earlier.is_some_and(|early| early.gathering != gathering) {
            return None;
        }
        let ids: Vec<&str> = earlier.into_iter().flat_map(|early| &early.answers).map(|it| it.id.as_str()).collect();
        game.ahead(seat, gathering, &ids)
    }

    pub(super) fn early(&self, seat: usize) -> Option<Decision> {
        self.remembered(seat, Occasion::Early, || {
            let mut decision = self.game_ahead(seat)?.decision().ok()??;
            decision.options.retain(|option| !option.aside);
            Some(Decision { number: number_in_gathering(&decision), ..decision })
        })
    }

    /// The same, for a seat that has begun to answer early.
    pub(super) fn early_going_on(&self, seat: usize) -> Option<Decision> {
        self.early_of(seat).and_then(|_| self.early(seat))
    }

    pub(super) fn answer_early(&mut self, decision: &Decision, id: &str) -> Reply<()> {
        let (seat, answer) = (decision.seat, Worded::new(decision, id));
        let (Some(gathering), Some(answer)) = (self.gathering(), answer) else { return Ok(()) };
        let mut early = self.early_of(seat).cloned().unwrap_or(Early { seat, gathering, answers: Vec::new() });
        if early.answers.len() >= MOST_EARLY {
            return Err(Refusal::unfit("That is as far ahead as you can answer. Wait for your turn."));
        }
        early.answers.push(answer);
        self.set_early(seat, Some(early))
    }

    pub(super) fn set_early(&mut self, seat: usize, early: Option<Early>) -> Reply<()> {
        self.amend(|record| {
            record.waits.early.retain(|early| early.seat != seat);
            record.waits.early.extend(early.filter(|early| !early.answers.is_empty()));
            Ok(())
        })
    }

    /// Drops the answers of a gathering that has ended.
    pub(super) fn review_early(&mut self) -> Reply<()> {
        let has_ended = |early: &&Early| !self.shown(early.seat).0.is_inside(early.gathering);
        let ended: Vec<usize> = self.record.waits.early.iter().filter(has_ended).map(|early| early.seat).collect();
        ended.into_iter().try_for_each(|seat| self.set_early(seat, None))
    }

    /// Takes out the early answer to what the game asks now. If that is not what it answered, all the seat's go.
    pub(super) fn take_early(&mut self, seat: usize) -> Reply<Option<String>> {
        let Some(mut early) = self.early_of(seat).cloned().filter(|early| Some(early.gathering) == self.gathering())
        else {
            return Ok(None);
        };
        let Some(decision) = self.in_game(seat).filter(|decision| !decision.reaction) else { return Ok(None) };
        let first = early.answers.drain(..1.min(early.answers.len())).next();
        let fitting = first.filter(|first| Worded::new(&decision, &first.id).as_ref() == Some(first));
        self.set_early(seat, Some(early).filter(|_| fitting.is_some()))?;
        Ok(fitting.map(|answer| answer.id))
    }

    /// What a seat may do unasked. A pause has no decision to interrupt.
    pub(super) fn anytime(&self, seat: usize) -> Option<Decision> {
        self.remembered(seat, Occasion::Anytime, || {
            let game = self.shown(seat).0;
            let options = Some(game).filter(|_| self.is_person(seat))?.interjections(seat);
            let number = super::number((Occasion::Anytime, game.answered_by(seat)));
            let decision = Decision { seat, number, ask: ANYTIME.to_owned(), options, ..Decision::default() };
            Some(decision).filter(|decision| !decision.options.is_empty())
        })
    }
}

/// The `ask` of the decision that holds what a seat may do unasked.
const ANYTIME: &str = "anytime";
