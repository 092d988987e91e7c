//! One wait for all who might play a hidden card.
//!
//! Who is waited for, and when a wait ends by itself, depend only on what everybody knows and on what people have
//! said. What a seat really holds shows only in its own options, and once it plays.

use serde::{Deserialize, Serialize};

use super::Next;
use crate::bots::Bot;
use crate::game::{Game, Might, Moment, Question, Stretch};
use crate::protocol::{Clock, OrderKind, Pace, Reply};
use crate::session::table::Table;
use crate::session::{By, Seat};

/// The work that a bot may do while the table is held: a few hundredths of a second.
const QUICK_THOUGHT: i64 = 20_000_000;

pub struct Pause {
    pub(super) stretch: Stretch,
    pub(super) said: Kept,
    /// The clock, while it runs.
    clock: Option<Clock>,
    /// The seats that have been out of sight during it. No clock passes for them.
    away: Vec<usize>,
    /// Whether only the seat that decides next is left. The table then shows that decision, and so no wait at all.
    pub(super) is_covered: bool,
    /// Whether anybody has been kept waiting.
    has_begun: bool,
}

/// What outlasts a restart.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kept {
    /// As in the trail.
    pub answers: usize,
    pub moments: usize,
    pub(super) replies: Vec<Replied>,
    pub(super) held_by: Vec<usize>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replied {
    pub(super) seat: usize,
    /// A question's index and an option's id, or none for a pass.
    pub(super) play: Option<(usize, String)>,
}

impl Kept {
    /// Before anybody has said anything.
    pub(super) fn at(answers: usize, moments: usize) -> Self {
        Self { answers, moments, ..Self::default() }
    }
}

impl Pause {
    pub fn cover(&self) -> Option<&Game> {
        self.stretch.then.as_ref().filter(|_| self.is_covered)
    }

    pub fn moments(&self) -> &[Moment] {
        &self.stretch.moments
    }

    pub fn held_by(&self) -> &[usize] {
        &self.said.held_by
    }

    pub fn clock(&self) -> Option<Clock> {
        self.clock
    }

    /// The label of what a seat has chosen to play.
    pub fn chosen(&self, seat: usize) -> Option<String> {
        let (question, id) = self.reply_of(seat)?.play.as_ref()?;
        let decision = &self.stretch.questions.get(*question)?.decision;
        Some(decision.options[decision.position(id)?].label.clone())
    }

    fn reply_of(&self, seat: usize) -> Option<&Replied> {
        self.said.replies.iter().find(|reply| reply.seat == seat)
    }

    /// Each moment's index with each seat that it has, in the order that they act.
    pub(super) fn turns(&self) -> impl Iterator<Item = (usize, usize, Might)> {
        let moments = self.stretch.moments.iter().enumerate();
        moments.flat_map(|(index, moment)| moment.seats.iter().map(move |it| (index, it.seat, it.might)))
    }
}

impl Table {
    pub(super) fn pause(&self) -> Option<&Pause> {
        self.trail.as_ref()?.pause.as_ref()
    }

    pub(super) fn pause_mut(&mut self) -> Option<&mut Pause> {
        self.trail.as_mut()?.pause.as_mut()
    }

    pub(super) fn open_pause(&mut self, stretch: Stretch) {
        let Some(trail) = &mut self.trail else { return };
        let (answers, moments) = (trail.answers, trail.moments);
        let kept = self.record.waits.paused.clone().filter(|kept| (kept.answers, kept.moments) == (answers, moments));
        let passed =
            if trail.follower.game().is_interrupted() { Vec::new() } else { std::mem::take(&mut trail.passed) };
        let replies = passed.into_iter().map(|seat| Replied { seat, play: None }).collect();
        let said = kept.unwrap_or(Kept { replies, ..Kept::at(answers, moments) });
        trail.pause = Some(Pause { stretch, said, clock: None, away: Vec::new(), is_covered: false, has_begun: false });
    }

    pub(super) fn keep_pause(&mut self, kept: Option<Kept>) -> Reply<()> {
        if self.record.waits.paused == kept {
            return Ok(());
        }
        self.amend(|record| {
            record.waits.paused = kept;
            Ok(())
        })
    }

    /// Whether a seat has still to say what it does at a moment.
    fn is_due(&self, pause: &Pause, (moment, seat, might): (usize, usize, Might)) -> bool {
        if !self.is_person(seat) || pause.reply_of(seat).is_some() {
            return false;
        }
        let mut questions = pause.stretch.questions.iter().filter(|it| it.moment == moment && it.decision.seat == seat);
        if self.has_running_plan(seat) {
            // A plan has the seat's own reactions in it, so it speaks for the seat unless it did not foresee one.
            return pause.stretch.questions.iter().enumerate().any(|(index, question)| {
                (question.moment, question.decision.seat) == (moment, seat) && self.planned(pause, index).is_none()
            });
        }
        let is_skipped =
            might == Might::Nothing || self.has_order(seat, OrderKind::SkipMoment, &pause.moments()[moment].id);
        !is_skipped || questions.any(|question| self.has_open_choice(question))
    }

    /// Whether a question has something that is no secret, and that no order skips.
    fn has_open_choice(&self, question: &Question) -> bool {
        let skipped = self.skipped(question.decision.seat, &question.game);
        question.pass.is_none() || question.open.iter().any(|id| !skipped.contains(id))
    }

    /// The seats that a pause waits for, in the order that they act.
    pub(super) fn pending(&self, pause: &Pause) -> Vec<usize> {
        let mut seats: Vec<usize> = Vec::new();
        let due = pause.turns().filter(|&turn| self.is_due(pause, turn)).map(|(_, seat, _)| seat);
        for seat in due.chain(pause.said.held_by.iter().copied().filter(|&seat| self.is_person(seat))) {
            seats.extend(Some(seat).filter(|seat| !seats.contains(seat)));
        }
        seats
    }

    /// Whether the clock may pass for a seat.
    fn is_on_clock(&self, pause: &Pause, seat: usize) -> bool {
        let is_firm = |(moment, _, might): (usize, usize, Might)| {
            let mut own = pause.stretch.questions.iter().filter(|it| it.moment == moment && it.decision.seat == seat);
            might == Might::Claim
                || self.has_order(seat, OrderKind::StopAtMoment, &pause.moments()[moment].id)
                || own.any(|question| self.has_open_choice(question))
        };
        self.record.waits.pace == Pace::Live
            && !pause.away.contains(&seat)
            && !pause.turns().filter(|&turn| turn.1 == seat && self.is_due(pause, turn)).any(is_firm)
    }

    /// The answer to a question, once there is one.
    fn answer_to(&self, pause: &Pause, index: usize) -> Option<(Option<String>, By)> {
        let question = &pause.stretch.questions[index];
        let seat = question.decision.seat;
        if let Some(Seat::Bot(bot)) = self.session.player(seat) {
            return Some((self.at_once(bot, &question.game), By::Bot));
        }
        match pause.reply_of(seat).map(|reply| &reply.play) {
            Some(Some((chosen, id))) if *chosen == index => return Some((Some(id.clone()), By::Person)),
            Some(_) => {}
            None if self.has_running_plan(seat) => return self.planned(pause, index).map(|id| (Some(id), By::Plan)),
            None => {
                if let Some(id) = self.ordered_play(seat, &question.game) {
                    return Some((Some(id), By::Order));
                } else if pause
                    .turns()
                    .any(|turn| (turn.0, turn.1) == (question.moment, seat) && self.is_due(pause, turn))
                {
                    return None;
                }
            }
        }
        Some((question.pass.clone(), By::Order))
    }

    /// What a seat's plan says to a question, counting those before it that the game has not had yet.
    fn planned(&self, pause: &Pause, index: usize) -> Option<String> {
        let (questions, given) = (&pause.stretch.questions, self.given_in(pause));
        let decision = &questions[index].decision;
        if index < given {
            return questions[index].pass.clone();
        }
        let earlier = questions[given..index].iter().filter(|it| it.decision.seat == decision.seat).count();
        self.plans.coming(decision.seat, earlier, decision)
    }

    /// How many of a pause's questions the game has had answers to.
    pub(super) fn given_in(&self, pause: &Pause) -> usize {
        self.session.answers().len().saturating_sub(pause.said.answers)
    }

    /// A bot's answer, with no time spent on looking ahead. None if even that is slow, since people are kept waiting.
    pub(super) fn at_once(&self, bot: Bot, game: &Game) -> Option<String> {
        let bot = if bot == Bot::Search { Bot::Greedy } else { bot };
        let mut game = game.unrecorded();
        game.limit_thought(QUICK_THOUGHT);
        let index = bot.pick(&mut game, self.session.seating().seed).ok()?;
        let decision = game.decision().ok()??;
        // An aside would show that it had been asked.
        let option = decision.options.get(index).filter(|option| !option.aside);
        Some(option.or(decision.options.get(decision.pass().unwrap_or(0)))?.id.clone())
    }

    /// Takes the pause as far as it goes, and says what it needs. None if there is none, or it has ended.
    pub(super) fn go_on_with_pause(&mut self, now: u64) -> Reply<Option<Next>> {
        loop {
            let Some(pause) = self.pause() else { return Ok(None) };
            let (questions, given) = (&pause.stretch.questions, self.given_in(pause));
            let answers = self.session.answers().iter().skip(pause.said.answers);
            let played =
                answers.zip(questions).find(|(answer, question)| Some(&*answer.id) != question.pass.as_deref());
            if let Some(moments) = played.map(|(_, question)| question.moment + 1) {
                return Ok(self.end_pause(moments));
            }
            let (pending, Some(question)) = (self.pending(pause), questions.get(given)) else {
                if self.pending(pause).is_empty() || given > questions.len() {
                    return Ok(self.end_pause(pause.moments().len()));
                } else if let Some(next) = self.wait_for_replies(now)? {
                    return Ok(Some(next));
                }
                continue;
            };
            let is_ahead = |&(moment, seat, _): &(usize, usize, Might)| {
                moment < question.moment || moment == question.moment && question.follows(seat)
            };
            let is_held = pause.said.held_by.iter().any(|seat| pending.contains(seat));
            let is_its_turn = !is_held && !pause.turns().filter(is_ahead).any(|turn| self.is_due(pause, turn));
            match is_its_turn.then(|| self.answer_to(pause, given)).flatten() {
                Some((Some(id), by)) => return Ok(Some(Next::Answer(question.decision.seat, id, by))),
                // It cannot be passed, so the game asks it in the open.
                Some((None, _)) => return Ok(self.end_pause(question.moment + 1)),
                None => {
                    if let Some(next) = self.wait_for_replies(now)? {
                        return Ok(Some(next));
                    }
                }
            }
        }
    }

    fn end_pause(&mut self, moments: usize) -> Option<Next> {
        self.touch();
        let trail = self.trail.as_mut()?;
        (trail.pause, trail.cleared) = (None, moments);
        None
    }

    /// Keeps the clock, and passes for those whom it may. None if it has passed for anybody.
    fn wait_for_replies(&mut self, now: u64) -> Reply<Option<Next>> {
        let Some(pause) = self.pause() else { return Ok(None) };
        let pending = self.pending(pause);
        let away: Vec<usize> = pending.iter().copied().filter(|&seat| !self.is_looking(seat, now)).collect();
        let next_seat = self.next_decider(pause);
        let is_covered = next_seat.is_some_and(|seat| pending == [seat]);
        if is_covered && self.plays(pause, pending[0]).is_empty() && !self.must_choose(pause, pending[0]) {
            return self.pass_for(&pending).map(|()| None);
        }
        let is_timed =
            |seat: &usize| Some(*seat) != next_seat && !away.contains(seat) && self.is_on_clock(pause, *seat);
        let timed: Vec<usize> = pending.iter().copied().filter(is_timed).collect();
        let runs = !timed.is_empty() && !pause.said.held_by.iter().any(|seat| pending.contains(seat));
        let length = self.record.waits.seconds().saturating_mul(1000);
        let clock = runs.then(|| pause.clock.unwrap_or(Clock { until: now.saturating_add(length), length }));
        if clock.is_some_and(|clock| clock.until <= now) {
            return self.pass_for(&timed).map(|()| None);
        }
        let last = self.session.given().last().map(|given| given.seat);
        let begins = !is_covered && !pause.has_begun && pending.iter().any(|&seat| Some(seat) != last);
        let (said, has_changed) = (pause.said.clone(), (pause.clock, pause.is_covered) != (clock, is_covered));
        if begins {
            self.draw_line();
        }
        self.keep_pause(Some(said))?;
        if let Some(pause) = self.pause_mut() {
            (pause.clock, pause.is_covered, pause.has_begun) = (clock, is_covered, pause.has_begun || begins);
            pause.away.retain(|seat| !away.contains(seat));
            pause.away.extend(away);
        }
        if has_changed {
            self.touch();
        }
        Ok(Some(clock.map_or(Next::Rest, |clock| Next::Until(clock.until))))
    }

    /// The seat whose decision comes straight after the pause, unless somebody is about to play.
    fn next_decider(&self, pause: &Pause) -> Option<usize> {
        let seat = pause.stretch.then.as_ref()?.seat().filter(|seat| !pause.said.held_by.contains(seat))?;
        let mut others = pause.stretch.questions.iter().enumerate().skip(self.given_in(pause));
        let is_played = |(index, question): (usize, &Question)| {
            question.decision.seat != seat && self.answer_to(pause, index).is_some_and(|(id, _)| id != question.pass)
        };
        // While the others are being waited for, what they will do must not show.
        let is_alone = self.pending(pause) == [seat];
        (!is_alone || !others.any(is_played)).then_some(seat)
    }
}
