//! An open game: answers from people, from bots and from standing passes, and the host's ways to go back.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::card::Card;
use super::refusal::{Refusal, Reply};
use crate::cli::saved::{SavedError, SavedGame};
use crate::game::{Decision, Rules};
use crate::lab::MAX_DECISIONS;

/// Bots have a game for about this long at a time, and then pages are shown what they did.
const SLICE: Duration = Duration::from_millis(15);
/// How long to leave a save alone that could not be written.
const RETRY: Duration = Duration::from_secs(2);
/// The ids of the options that pass.
const PASSES: [&str; 2] = ["decline", "no"];

pub struct Sitting {
    pub saved: SavedGame,
    pub card: Card,
    path: PathBuf,
    /// Why the game stopped going on by itself, and when.
    trouble: Option<(String, Instant)>,
    /// What the host did to the game since a person last answered.
    pub notice: String,
    /// Whether the open decision is known to be no bot's and no standing pass's.
    is_settled: bool,
    /// Grows with each change that the save does not count.
    changes: u64,
}

impl Sitting {
    pub fn open(card: Card, path: PathBuf) -> Reply<Self> {
        let saved = SavedGame::open(&path)?;
        Ok(Self { saved, card, path, trouble: None, notice: String::new(), is_settled: false, changes: 0 })
    }

    /// Differs whenever some seat's state may.
    pub fn revision(&self) -> impl PartialEq + use<> {
        (self.saved.revision(), self.changes, self.trouble.is_some())
    }

    /// The report of what has stopped the game, for the host.
    pub fn trouble(&self) -> Option<String> {
        let fault = self.saved.game().decision().err().map(|fault| fault.report(self.saved.rules()));
        fault.or_else(|| Some(self.trouble.as_ref()?.0.clone()))
    }

    /// What a seat is to be asked now.
    pub fn question(&self, seat: usize) -> Option<Decision> {
        self.decision(seat).filter(|decision| self.standing_pass(decision).is_none())
    }

    fn decision(&self, seat: usize) -> Option<Decision> {
        Some(self.saved.game()).filter(|game| game.seat() == Some(seat))?.decision().ok()?
    }

    fn standing_pass(&self, decision: &Decision) -> Option<usize> {
        pass_in(decision).filter(|_| self.card.passes(decision.seat).contains(&decision.class))
    }

    /// The decision that a click was meant for, unless it has been answered.
    pub fn awaited(&self, seat: usize, edition: u64, number: u64) -> Reply<Decision> {
        let decision = self.question(seat).filter(|it| it.number == number && edition == self.card.edition);
        decision.ok_or_else(|| Refusal::unfit("That question has already been answered."))
    }

    pub fn choose(&mut self, decision: &Decision, id: &str) -> Reply<()> {
        let index = decision.options.iter().position(|option| option.id == id);
        match self.saved.answer(index.ok_or_else(|| Refusal::unfit("That is not one of the options."))?) {
            // The state says that the game has stopped.
            Ok(()) | Err(SavedError::Fault(..)) => {}
            Err(error) => return Err(Refusal::broken(error)),
        }
        (self.notice, self.is_settled) = (String::new(), false);
        Ok(())
    }

    /// Passes on a decision, and from now on, on all of its class.
    pub fn always_pass(&mut self, decision: Decision) -> Reply<()> {
        pass_in(&decision).ok_or_else(|| Refusal::unfit("This question needs an answer."))?;
        self.amend(|card| card.seats[decision.seat - 1].passes.push(decision.class))
    }

    pub fn ask_again(&mut self, seat: usize, class: &str) -> Reply<()> {
        self.amend(|card| card.seats[seat - 1].passes.retain(|other| other != class))
    }

    fn amend(&mut self, change: impl FnOnce(&mut Card)) -> Reply<()> {
        let mut card = self.card.clone();
        change(&mut card);
        card.write(&self.path.with_extension("seats"))?;
        (self.card, self.is_settled, self.trouble) = (card, false, None);
        self.changes += 1;
        Ok(())
    }

    pub fn can_advance(&self) -> bool {
        !self.is_settled && self.trouble.as_ref().is_none_or(|(_, since)| since.elapsed() > RETRY)
    }

    /// Gives a few of the answers that need no person.
    pub fn advance(&mut self) {
        let start = Instant::now();
        while self.can_advance() && start.elapsed() < SLICE {
            self.trouble = match self.answer_unasked() {
                Ok(answered) => {
                    self.is_settled = !answered;
                    None
                }
                Err(refusal) => Some((refusal.message, Instant::now())),
            };
        }
    }

    fn answer_unasked(&mut self) -> Reply<bool> {
        if self.saved.answers().len() as u64 > MAX_DECISIONS {
            return Err(Refusal::broken(self.saved.game().endless(MAX_DECISIONS).report(self.saved.rules())));
        }
        if self.saved.bot_answer()? {
            return Ok(true);
        }
        let pass = self.saved.game().decision().ok().flatten().and_then(|decision| self.standing_pass(&decision));
        Ok(pass.map(|index| self.saved.answer(index)).transpose()?.is_some())
    }

    /// Goes back to the last question that a seat answered for itself.
    pub fn undo(&mut self, seat: usize) -> Reply<()> {
        let nothing = || Refusal::unfit("This seat has given no answer that could be taken back.");
        self.saved
            .people()
            .find(|&person| person == seat)
            .and(self.saved.last_answer(Some(seat)))
            .ok_or_else(nothing)?;
        self.amend(|card| card.edition += 1)?;
        let mut warning = None;
        while let Some(undone) = self.saved.undo(Some(seat))? {
            warning = warning.or(undone.warning);
            if self.question(seat).is_some() {
                break;
            }
        }
        let warning = warning.map_or(String::new(), |warning| format!(" Note that {warning}."));
        self.notice = format!("The host took back an answer.{warning}");
        Ok(())
    }

    /// Gives the answers again under other rules, as far as they fit. The game as it was is kept in another file.
    pub fn replay(&mut self, rules: &Rules) -> Reply<()> {
        let (replayed, stray) = self.saved.replayed(rules)?;
        self.amend(|card| (card.edition, card.replays) = (card.edition + 1, card.replays + 1))?;
        let copy = self.path.with_extension(format!("before-{}.save", self.card.replays));
        std::fs::copy(&self.path, &copy)
            .map_err(|error| Refusal::broken(format_args!("{} cannot be written: {error}", copy.display())))?;
        self.saved.replace(replayed)?;
        let outcome = match stray {
            None => "Every answer still fits.",
            Some(_) => "Not every answer fits them, so play goes on from an earlier point.",
        };
        self.notice = format!("The host replayed the game under new rules. {outcome}");
        Ok(())
    }
}

fn pass_in(decision: &Decision) -> Option<usize> {
    decision.options.iter().position(|option| PASSES.contains(&option.id.as_str()))
}
