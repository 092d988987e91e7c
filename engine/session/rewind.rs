//! Taking back answers, and finding the line behind which something cannot be unseen.

use super::{By, Session, SessionError};
use crate::game::Game;
use crate::game::save::{Move, Stray, TakenBack};

/// How many of people's answers are remembered in words.
const REMEMBERED: usize = 400;

/// An answer that a person gave, in person or by a plan.
#[derive(Clone)]
pub struct Given {
    /// How many answers came before it.
    pub index: usize,
    pub seat: usize,
    pub number: u64,
    pub by: By,
    pub ask: String,
    pub id: String,
    pub prompt: String,
    pub label: String,
}

/// What has lately been answered, rolled and shown.
#[derive(Default)]
pub(super) struct Recent {
    given: Vec<Given>,
    /// The answers after which something was rolled or shuffled, each counted from 1.
    rolled: Vec<usize>,
    /// By seat, those after which it saw something new.
    shown: Vec<Vec<usize>>,
    /// The game before the first answer that can freely be taken back, so that going back is quick.
    pub checkpoint: Option<Game>,
}

/// Why an answer cannot freely be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Firm {
    #[error("You have given no answer that could be taken back.")]
    Nothing,
    #[error("Since your last answer, another player has answered or been waited for.")]
    Others,
    #[error("Since your last answer, dice were rolled or cards shuffled.")]
    Chance,
    #[error("Since your last answer, something hidden was shown.")]
    Shown,
}

pub struct Undone {
    /// Whose answer was taken back, and who now decides.
    pub seat: usize,
    /// What people saw since then that they should not know when they answer again.
    pub warning: Option<String>,
}

impl Recent {
    pub fn new(seats: usize) -> Self {
        Self { shown: vec![Vec::new(); seats], ..Self::default() }
    }

    /// Notes the answer that led from one state to the next. A save does not say `by` whom or what it was given.
    pub fn note(&mut self, before: &Game, after: &Game, step: &Move, by: Option<By>, is_persons: bool) {
        let index = before.history().answers();
        if let Some(given) = is_persons.then(|| Given::new(before, step, by)).flatten() {
            let is_free = |game: &Game| self.exposed() <= game.history().answers();
            let is_same_seat = self.given.last().is_some_and(|last| last.seat == step.seat);
            if !(is_same_seat && self.checkpoint.as_ref().is_some_and(is_free)) {
                self.checkpoint = Some(before.fork());
            }
            self.given.drain(..self.given.len().saturating_sub(REMEMBERED));
            self.given.push(given);
        }
        // Only a person's answer is ever taken back, so what comes before the first is of no interest.
        let Some(last) = self.given.last().map(|given| given.index) else { return };
        let is_known = |answers: &[usize]| answers.last().is_some_and(|&answer| answer > last);
        if !step.chance.is_empty() && !is_known(&self.rolled) {
            self.rolled.push(index + 1);
        }
        for (seat, shown) in (1..).zip(&mut self.shown) {
            if !is_known(shown) && after.shows_more_than(before, seat) {
                shown.push(index + 1);
            }
        }
    }

    fn rolled(&self) -> usize {
        self.rolled.last().copied().unwrap_or(0)
    }

    fn shown(&self, seat: usize) -> usize {
        self.shown.get(seat.wrapping_sub(1)).and_then(|shown| shown.last()).copied().unwrap_or(0)
    }

    /// No answer with a lower index than this can be taken back without somebody knowing more than they did.
    fn exposed(&self) -> usize {
        (1..=self.shown.len()).map(|seat| self.shown(seat)).fold(self.rolled(), usize::max)
    }

    fn truncate(&mut self, keep: usize) {
        self.given.retain(|given| given.index < keep);
        self.shown.iter_mut().chain([&mut self.rolled]).for_each(|answers| answers.retain(|&answer| answer <= keep));
    }
}

impl Given {
    fn new(before: &Game, step: &Move, by: Option<By>) -> Option<Self> {
        if matches!(by, Some(By::Order | By::Bot)) {
            return None;
        }
        let decision = before.decision().ok().flatten().filter(|it| it.seat == step.seat).unwrap_or_default();
        let position = decision.position(&step.id);
        // A pass in a window may well have been a standing order's.
        if by.is_none() && decision.reaction && position == decision.pass() {
            return None;
        }
        let unasked = || before.interjections(step.seat).into_iter().find(|option| *option.id == *step.id);
        let (label, prompt) = match position {
            Some(position) => (decision.options[position].label.clone(), decision.prompt),
            None => (unasked().map(|option| option.label).unwrap_or_default(), String::new()),
        };
        Some(Self {
            index: before.history().answers(),
            seat: step.seat,
            number: before.answered_by(step.seat) + 1,
            by: by.unwrap_or(By::Person),
            id: step.id.to_string(),
            ask: decision.ask,
            label,
            prompt,
        })
    }
}

impl Session {
    /// The answers that people gave lately, the oldest first.
    pub fn given(&self) -> &[Given] {
        &self.recent.given
    }

    /// How many answers came before a seat's last, or before the plan that it was part of.
    pub fn last_given(&self, seat: usize) -> Option<usize> {
        self.given().iter().rfind(|given| given.seat == seat && given.by == By::Person).map(|given| given.index)
    }

    /// How many answers to keep if a seat takes back its last answer or plan, as far as that harms nobody.
    /// Another person was waited for after the first `line` answers.
    pub fn way_back(&self, seat: usize, line: usize) -> Result<usize, Firm> {
        let start = self.last_given(seat).ok_or(Firm::Nothing)?;
        let own = self.given().iter().filter(|given| given.seat == seat && given.index >= start);
        let mut firm = Firm::Nothing;
        for given in own {
            match self.is_free(seat, given.index, line) {
                Ok(()) => return Ok(given.index),
                Err(reason) => firm = reason,
            }
        }
        Err(firm)
    }

    /// Whether a seat may drop all but the first `keep` answers without asking anybody.
    pub fn is_free(&self, seat: usize, keep: usize, line: usize) -> Result<(), Firm> {
        if line > keep || self.given().iter().any(|given| given.index >= keep && given.seat != seat) {
            Err(Firm::Others)
        } else if self.recent.rolled() > keep {
            Err(Firm::Chance)
        } else if self.recent.exposed() > keep {
            Err(Firm::Shown)
        } else {
            Ok(())
        }
    }

    /// Whether dice were rolled, or a seat saw something new, after the first `keep` answers.
    pub(super) fn has_news(&self, seat: usize, keep: usize) -> bool {
        self.recent.rolled().max(self.recent.shown(seat)) > keep
    }

    /// What people saw after the first `keep` answers, and should not know when they answer again.
    pub fn warning(&self, keep: usize) -> Option<String> {
        self.warning_before(keep, self.answers().len(), false)
    }

    /// The same, as far as the first `end` answers, after which dice may have been `rolled`.
    pub(super) fn warning_before(&self, keep: usize, end: usize, rolled: bool) -> Option<String> {
        let rolled = rolled || self.answers().iter().take(end).skip(keep).any(|step| !step.chance.is_empty());
        let was_shown =
            |seat: usize| self.recent.shown[seat - 1].iter().any(|answer| (keep + 1..=end).contains(answer));
        let seen = match (rolled, self.people().any(was_shown)) {
            (true, true) => "dice were rolled or cards shuffled, and hidden cards were seen",
            (true, false) => "dice were rolled or cards shuffled",
            (false, true) => "hidden cards were seen",
            (false, false) => return None,
        };
        Some(format!("since that answer, {seen}; they will come out the same way again"))
    }

    /// How many answers came before the last that any person gave.
    pub fn last_answer(&self) -> Option<usize> {
        self.answers().iter().rposition(|step| self.people().any(|seat| seat == step.seat))
    }

    /// Drops all but the first `keep` answers, whatever has been seen since. None if there are no more than that.
    pub fn rewind(&mut self, keep: usize) -> Result<Option<Undone>, SessionError> {
        let Some(first) = self.answers().get(keep) else { return Ok(None) };
        let undone = Undone { seat: first.seat, warning: self.warning(keep) };
        self.turn_back(keep)?;
        self.sync()?;
        Ok(Some(undone))
    }

    /// What the last rewind dropped, if anything.
    pub fn taken_back(&self) -> Option<&TakenBack> {
        self.taken_back.as_ref().filter(|taken| !self.answers()[taken.keep..].starts_with(&taken.moves))
    }

    /// Reverses the last rewind, and gives how many answers came back. Any given since are taken back in their turn.
    pub fn restore(&mut self) -> Result<Option<usize>, SessionError> {
        let Some(TakenBack { keep, moves }) = self.taken_back().cloned() else { return Ok(None) };
        if keep < self.answers().len() {
            self.turn_back(keep)?;
        }
        let (mut end, mut bytes) = (self.end, Vec::new());
        moves.iter().for_each(|step| bytes.extend(end.answer(step)));
        self.append(end, &bytes)?;
        self.follow(&moves).map_err(strayed)?;
        self.sync()?;
        Ok(Some(moves.len()))
    }

    fn turn_back(&mut self, keep: usize) -> Result<(), SessionError> {
        let (earlier, recent) = match self.recent.checkpoint.clone().filter(|game| game.history().answers() <= keep) {
            Some(mut game) => {
                let since = &self.answers()[game.history().answers()..keep];
                since.iter().try_for_each(|step| game.repeat(step)).map_err(strayed)?;
                game.take_events();
                (game, None)
            }
            None => self.as_of(keep).map(|earlier| (earlier.game.fork(), Some(earlier.recent)))?,
        };
        let mut end = self.end;
        let line = end.undo(keep);
        self.append(end, &line)?;

        self.taken_back = Some(TakenBack::after(self.taken_back.take(), keep, self.answers()));
        self.game.graft(earlier);
        self.lines.truncate(self.lines_after(keep));
        self.recent.truncate(keep);
        match recent {
            // What was noted as it happened says more than a save does, so it is kept while there is any.
            Some(replayed) if self.recent.given.is_empty() => self.recent = replayed,
            Some(_) => self.recent.checkpoint = None,
            None => {}
        }
        Ok(())
    }
}

fn strayed(stray: Stray) -> SessionError {
    SessionError::Message(format!("cannot go back: {stray}"))
}
