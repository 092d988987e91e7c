//! Who is asked what, and what the game waits for.
//!
//! The game itself asks one seat at a time, and only if it has a choice. A table shows something else: it waits for
//! all who might hold a card (`pause`), lets seats answer out of turn (`early`), and obeys standing `orders`.

mod early;
mod orders;
mod pause;
mod replies;
mod trail;
mod words;

use std::cell::RefCell;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use super::Table;
use crate::game::{Decision, Game};
use crate::protocol::{Pace, Refusal, Reply, WaitAct, short_hash};
use crate::session::{By, Seat};
use early::{Early, number_in_gathering};
use orders::Standing;
pub use trail::Trail;

const USUAL_SECONDS: u64 = 6;
const MOST_SECONDS: u64 = 600;

/// What is kept of a table's waits.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Waits {
    pub pace: Pace,
    seconds: Option<u64>,
    orders: Vec<Standing>,
    early: Vec<Early>,
    /// Where the table has paused, if it has.
    paused: Option<pause::Kept>,
    /// The last pause that was left by going back, with a hash of the answers that the game had then.
    left: Option<(u64, pause::Kept)>,
}

impl Waits {
    /// How long the shared clock runs.
    pub fn seconds(&self) -> u64 {
        self.seconds.unwrap_or(USUAL_SECONDS)
    }

    pub fn set_pace(&mut self, pace: Pace, seconds: Option<u64>) -> Reply<()> {
        if seconds.is_some_and(|seconds| !(1..=MOST_SECONDS).contains(&seconds)) {
            return Err(Refusal::unfit(format!("The clock has from 1 to {MOST_SECONDS} seconds.")));
        }
        (self.pace, self.seconds) = (pace, seconds.or(self.seconds));
        Ok(())
    }
}

/// Decisions that are costly to work out, by the table's revision, the seat and the occasion.
#[derive(Default)]
pub struct Memory(RefCell<Vec<(Key, Option<Decision>)>>);
type Key = ((u64, u64), usize, Occasion);

/// What happens with no person.
pub enum Next {
    Bot,
    /// This answer has been arranged.
    Answer(usize, String, By),
    Until(u64),
    Rest,
}

/// Why a seat has a decision before it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Occasion {
    Asked,
    Paused,
    Early,
    Anytime,
}

impl Table {
    /// What a seat is asked now.
    pub fn asked(&self, seat: usize) -> Option<Decision> {
        let together = || self.early(seat).filter(|_| self.is_together());
        self.in_pause(seat).or_else(|| self.in_game(seat)).or_else(together)
    }

    /// Whatever a seat may answer now that has this number.
    pub fn offered(&self, seat: usize, number: u64) -> Option<Decision> {
        self.occasion(seat, number).map(|(_, decision)| decision)
    }

    fn occasion(&self, seat: usize, number: u64) -> Option<(Occasion, Decision)> {
        let all = [Occasion::Paused, Occasion::Asked, Occasion::Early, Occasion::Anytime];
        all.into_iter().find_map(|occasion| {
            let decision = match occasion {
                Occasion::Asked => self.in_game(seat),
                Occasion::Paused => self.in_pause(seat),
                Occasion::Early => self.early(seat),
                Occasion::Anytime => self.anytime(seat),
            };
            Some((occasion, decision.filter(|decision| decision.number == number)?))
        })
    }

    /// A copy that holds what a seat knows, in which it can try answers to the decision of this number.
    pub fn planning(&self, seat: usize, number: u64) -> Option<Game> {
        match self.occasion(seat, number)?.0 {
            Occasion::Asked => Some(self.session.game().rehearsal(seat)),
            Occasion::Anytime => Some(self.shown(seat).0.rehearsal(seat)),
            Occasion::Early => self.game_ahead(seat),
            Occasion::Paused => None,
        }
    }

    /// Takes a person's answer.
    pub fn choose(&mut self, seat: usize, number: u64, id: &str, by: By, _now: u64) -> Reply<()> {
        let answered = || Refusal::unfit("That question has already been answered.");
        let (occasion, decision) = self.occasion(seat, number).ok_or_else(answered)?;
        decision.position(id).ok_or_else(|| Refusal::unfit("That is not one of the options."))?;
        match occasion {
            Occasion::Asked => self.give(seat, id, by),
            Occasion::Anytime => {
                let covered = self.pause().and_then(|pause| pause.cover()?.seat());
                self.give(seat, id, by)?;
                if let (Some(covered), Some(trail)) = (covered, &mut self.trail) {
                    trail.passed = self.session.people().filter(|&other| other != covered).collect();
                }
                Ok(())
            }
            Occasion::Paused => self.reply(seat, id),
            Occasion::Early => self.answer_early(&decision, id),
        }
    }

    /// It is asked after every change, and when the time that it gave has come.
    pub fn next(&mut self, now: u64) -> Reply<Next> {
        let paused = self.follow(now)?;
        self.review_orders()?;
        self.review_early()?;
        if let Some(next) = paused {
            return Ok(next);
        }
        let game = self.session.game();
        let Some(seat) = game.seat() else { return Ok(Next::Rest) };
        if let Some(Seat::Bot(bot)) = self.session.player(seat) {
            // Nobody may see a bot stop to think about a card.
            let at_once = game.asks_of_a_hand().then(|| self.at_once(bot, game)).flatten();
            return Ok(at_once.map_or(Next::Bot, |id| Next::Answer(seat, id, By::Bot)));
        }
        if let Some(id) = self.ordered_answer(seat) {
            return Ok(Next::Answer(seat, id, By::Order));
        }
        Ok(self.take_early(seat)?.map_or(Next::Rest, |id| Next::Answer(seat, id, By::Person)))
    }

    /// Gives an answer that `next` named.
    pub fn give_arranged(&mut self, seat: usize, id: &str, by: By) -> Reply<()> {
        let index = self.session.answers().len();
        if by == By::Order {
            self.use_order(seat, id)?;
        }
        self.give(seat, id, by)?;
        if by == By::Plan {
            self.plans.advance(seat, index);
        }
        Ok(())
    }

    pub fn arrange(&mut self, seat: usize, act: WaitAct) -> Reply<()> {
        match act {
            WaitAct::Hold => self.hold(seat),
            WaitAct::Withdraw => self.set_early(seat, None).and_then(|()| self.withdraw_reply(seat)),
            WaitAct::Order { kind, about } => self.order(seat, kind, about),
            WaitAct::CancelOrder { about } => self.cancel_order(seat, &about),
        }
    }

    /// What the game itself asks of a person, once the table has come that far.
    fn in_game(&self, seat: usize) -> Option<Decision> {
        let game = self.session.game();
        let is_asked = game.seat() == Some(seat) && self.is_person(seat) && !self.is_behind();
        let mut decision = is_asked.then(|| game.decision().ok())???;
        if decision.reaction {
            let skipped = self.skipped(seat, game);
            decision.options.retain(|option| !skipped.contains(&option.id));
        }
        if self.gathering().is_some() {
            decision.number = number_in_gathering(&decision);
        }
        Some(decision)
    }

    /// The decision that the next answer of a seat's plan is for. In a pause, the pause itself reads the plan.
    pub fn asked_of_plan(&self, seat: usize) -> Option<Decision> {
        self.in_game(seat).or_else(|| self.early_going_on(seat))
    }

    /// The id of the option that the rules would pick for a seat.
    pub fn suggestion(&self, seat: usize) -> Option<String> {
        let ahead = || self.game_ahead(seat).filter(|_| self.is_together() && self.in_pause(seat).is_none());
        let pick = |game: &Game| Some(game.decision().ok()??.options.get(game.suggestion()?)?.id.clone());
        if self.in_game(seat).is_some() { pick(self.session.game()) } else { pick(&ahead()?) }
    }

    fn is_person(&self, seat: usize) -> bool {
        self.session.player(seat) == Some(Seat::Human)
    }

    /// Works a decision out once for each state of the table.
    fn remembered(&self, seat: usize, occasion: Occasion, work: impl FnOnce() -> Option<Decision>) -> Option<Decision> {
        let key = (self.revision(), seat, occasion);
        if let Some((_, decision)) = self.memory.0.borrow().iter().find(|(other, _)| *other == key) {
            return decision.clone();
        }
        let decision = work();
        let mut memory = self.memory.0.borrow_mut();
        memory.retain(|((revision, ..), _)| *revision == key.0);
        memory.push((key, decision.clone()));
        decision
    }
}

/// A number for a decision that is not counted as the game's own are. It must rest only on what its seat knows.
fn number(key: impl Hash) -> u64 {
    (1 << 32) + short_hash(key) % (1 << 48)
}
