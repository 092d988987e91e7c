//! What a seat is asked in a pause, and what it says.

use super::Occasion;
use super::pause::{Kept, Pause, Replied};
use crate::game::{Choice, ChoiceKind, Decision, Part};
use crate::package::capitalised;
use crate::protocol::{Refusal, Reply};
use crate::session::table::Table;

const PASS: &str = "decline";

/// One of the things that a seat can play in a pause.
pub struct Play<'a> {
    question: usize,
    option: &'a Choice,
    /// Its id among all of them.
    id: String,
}

impl Table {
    pub(super) fn pass_for(&mut self, seats: &[usize]) -> Reply<()> {
        self.change_pause(false, |said| said.replies.extend(seats.iter().map(|&seat| Replied { seat, play: None })))
    }

    fn change_pause(&mut self, is_kept: bool, change: impl FnOnce(&mut Kept)) -> Reply<()> {
        let Some(mut said) = self.pause().map(|pause| pause.said.clone()) else { return Ok(()) };
        change(&mut said);
        if is_kept {
            self.keep_pause(Some(said.clone()))?;
        }
        self.pause_mut().into_iter().for_each(|pause| pause.said = said.clone());
        self.touch();
        Ok(())
    }

    pub(super) fn must_choose(&self, pause: &Pause, seat: usize) -> bool {
        pause.stretch.questions.iter().any(|question| question.decision.seat == seat && question.pass.is_none())
    }

    pub(super) fn plays<'a>(&self, pause: &'a Pause, seat: usize) -> Vec<Play<'a>> {
        let mut plays: Vec<Play> = Vec::new();
        let questions = pause.stretch.questions.iter().enumerate().skip(self.given_in(pause));
        for (index, question) in questions.filter(|(_, it)| it.decision.seat == seat && it.pass.is_some()) {
            let skipped = self.skipped(seat, &question.game);
            let is_play =
                |it: &&Choice| !it.aside && Some(&it.id) != question.pass.as_ref() && !skipped.contains(&it.id);
            for option in question.decision.options.iter().filter(is_play) {
                let is_new = option.id != PASS && plays.iter().all(|play| play.id != option.id);
                let id = if is_new { option.id.clone() } else { format!("{}~{}", option.id, plays.len()) };
                plays.push(Play { question: index, option, id });
            }
        }
        plays
    }

    /// What a seat that is waited for is asked: all that it can play in the pause, and to pass.
    pub(super) fn in_pause(&self, seat: usize) -> Option<Decision> {
        let pause = self.pause().filter(|pause| self.pending(pause).contains(&seat))?;
        let (questions, plays) = (&pause.stretch.questions, self.plays(pause, seat));
        let only = plays.first().filter(|first| plays.iter().all(|play| play.question == first.question));
        let mut decision = match only {
            Some(play) => questions[play.question].decision.clone(),
            None => {
                let own = pause.turns().find(|&(_, other, _)| other == seat).map_or(0, |(moment, ..)| moment);
                let moment = self.named_moment(
                    seat,
                    &pause.moments()[plays.first().map_or(own, |it| questions[it.question].moment)],
                );
                let question = if plays.is_empty() { "you have nothing to play." } else { "use an ability?" };
                let prompt = format!("{}: {question}", capitalised(&moment.label));
                Decision { seat, ask: moment.id, parts: plain(&prompt), prompt, ..Decision::default() }
            }
        };
        let option = |play: &Play| {
            let mut option = Choice { id: play.id.clone(), ..play.option.clone() };
            if only.is_none() {
                let when = format!(" ({})", pause.moments()[questions[play.question].moment].label);
                option.parts.extend(plain(&when));
                option.label += &when;
            }
            option
        };
        let pass = Choice {
            id: PASS.to_owned(),
            kind: ChoiceKind::Pass,
            label: "Pass".to_owned(),
            parts: plain("Pass"),
            ..Choice::default()
        };
        // A question of the rules has its own words for taking none.
        let own_pass = decision.pass().map(|index| decision.options[index].clone());
        let pass = own_pass.unwrap_or(pass);
        decision.options = plays.iter().map(option).chain([pass]).collect();
        Some(Decision { number: self.pause_number(seat), reaction: true, ..decision })
    }

    fn pause_number(&self, seat: usize) -> u64 {
        let Some(trail) = &self.trail else { return 0 };
        let heard = self.session.lines().iter().take(trail.lines).filter(|line| line.told(seat).is_some()).count();
        let ids: Vec<_> =
            trail.pause.iter().flat_map(Pause::moments).map(|it| self.named_moment(seat, it).id).collect();
        super::number((Occasion::Paused, trail.follower.game().answered_by(seat), heard, ids))
    }

    pub(super) fn reply(&mut self, seat: usize, id: &str) -> Reply<()> {
        let plays = self.pause().map(|pause| self.plays(pause, seat)).unwrap_or_default();
        let play = plays.into_iter().find(|play| play.id == id).map(|play| (play.question, play.option.id.clone()));
        self.change_pause(true, |said| {
            said.held_by.retain(|&other| other != seat);
            said.replies.retain(|reply| reply.seat != seat);
            said.replies.push(Replied { seat, play });
        })
    }

    pub(super) fn withdraw_reply(&mut self, seat: usize) -> Reply<()> {
        self.change_pause(true, |said| said.replies.retain(|reply| reply.seat != seat || reply.play.is_none()))
    }

    pub(super) fn hold(&mut self, seat: usize) -> Reply<()> {
        let is_open = self.pause().is_some_and(|pause| !pause.is_covered);
        is_open.then_some(()).ok_or_else(|| Refusal::unfit("The game has gone on, so there is no clock to stop."))?;
        self.change_pause(true, |said| said.held_by.extend(Some(seat).filter(|seat| !said.held_by.contains(seat))))
    }
}

fn plain(text: &str) -> Vec<Part> {
    vec![Part { text: text.to_owned(), ..Part::default() }]
}
