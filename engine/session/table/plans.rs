//! Plans that have been confirmed. The game gets their answers one at a time, for as long as it goes as planned.

use std::collections::VecDeque;

use super::Table;
use crate::game::{Decision, Game};
use crate::protocol::{Answer, Draft, Refusal, Reply};
use crate::session::By;

const MOST_ANSWERS: usize = 500;

/// By seat.
pub struct Plans(Vec<Plan>);

#[derive(Clone, Default)]
struct Plan {
    rest: VecDeque<Answer>,
    /// The index that the game gave the plan's last answer so far. None if the rest is only on offer.
    last: Option<usize>,
}

impl Plans {
    pub fn new(seats: usize) -> Self {
        Self(vec![Plan::default(); seats])
    }

    /// Puts answers on offer, in place of any plan that the seat had.
    pub fn offer(&mut self, seat: usize, answers: Vec<Answer>) {
        self.set(seat, Plan { rest: answers.into(), last: None });
    }

    pub fn offered(&self, seat: usize) -> Vec<Answer> {
        let plan = self.0.get(seat.wrapping_sub(1)).filter(|plan| plan.last.is_none());
        plan.map_or_else(Vec::new, |plan| plan.rest.iter().cloned().collect())
    }

    /// The id that a seat's plan has for a decision, after this many other answers.
    pub fn coming(&self, seat: usize, after: usize, decision: &Decision) -> Option<String> {
        let answer = self.0.get(seat.wrapping_sub(1))?.rest.get(after)?;
        fits(answer, decision).then(|| answer.id.clone())
    }

    /// Notes that the next answer of a seat's plan has been given, with this index.
    pub fn advance(&mut self, seat: usize, index: usize) {
        if let Some(plan) = self.0.get_mut(seat.wrapping_sub(1)) {
            plan.rest.pop_front();
            plan.last = Some(index);
        }
    }

    fn set(&mut self, seat: usize, plan: Plan) {
        if let Some(place) = self.0.get_mut(seat.wrapping_sub(1)) {
            *place = plan;
        }
    }
}

impl Table {
    /// A copy of the game for a seat to plan in, and the id of its ask. None in a pause, where there is nothing to plan.
    pub fn rehearsal(&self, seat: usize, draft: &Draft) -> Reply<Option<(Game, String)>> {
        self.check_edition(draft.edition)?;
        let ask = self.awaited(seat, draft.number)?.ask;
        Ok(self.planning(seat, draft.number).map(|game| (game, ask)))
    }

    pub(super) fn confirm(&mut self, seat: usize, number: u64, answers: Vec<Answer>, now: u64) -> Reply<()> {
        let (decision, mut rest) = (self.awaited(seat, number)?, VecDeque::from(answers));
        if rest.len() > MOST_ANSWERS {
            return Err(Refusal::unfit(format!("A plan has at most {MOST_ANSWERS} answers.")));
        }
        let first = rest.pop_front().filter(|first| fits(first, &decision));
        let first = first.ok_or_else(|| Refusal::unfit("That plan does not start with one of the options."))?;
        let last = Some(self.session.answers().len());
        self.answer_in_person(seat, number, &first.id, now)?;
        self.plans.set(seat, Plan { rest, last });
        Ok(())
    }

    /// Gives the next answer of a plan whose seat is being asked, and says whether it did.
    pub(super) fn follow_plans(&mut self, now: u64) -> Reply<bool> {
        for index in 0..self.plans.0.len() {
            let (seat, Plan { rest, last }) = (index + 1, &self.plans.0[index]);
            let (Some(answer), Some(last)) = (rest.front().cloned(), *last) else { continue };
            let Some(decision) = self.asked_of_plan(seat) else { continue };
            if !fits(&answer, &decision) || !self.went_as_planned(seat, last) {
                self.plans.0[index].last = None;
                self.touch();
                continue;
            }
            let last = self.session.answers().len();
            self.choose(seat, decision.number, &answer.id, By::Plan, now)?;
            self.plans.advance(seat, last);
            return Ok(true);
        }
        Ok(false)
    }

    /// Whether a seat's plan has answers to come, and has met nothing that the table has seen.
    pub(super) fn has_running_plan(&self, seat: usize) -> bool {
        let plan = self.plans.0.get(seat.wrapping_sub(1)).filter(|plan| !plan.rest.is_empty());
        let is_undisturbed = |last: usize| self.session.answers().iter().skip(last + 1).all(|step| step.is_pass());
        plan.and_then(|plan| plan.last).is_some_and(is_undisturbed) && !self.has_just_rolled()
    }

    /// A plan assumes that everybody else passes, and that nothing is rolled or revealed.
    fn went_as_planned(&self, seat: usize, last: usize) -> bool {
        let mut since = self.session.answers().iter().skip(last + 1);
        !self.session.has_news(seat, last) && since.all(|step| step.is_pass())
    }
}

fn fits(answer: &Answer, decision: &Decision) -> bool {
    answer.ask == decision.ask && decision.position(&answer.id).is_some()
}
