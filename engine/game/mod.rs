//! Games: their state, the machine that runs them, and what each seat may see.
//!
//! A game is a value. It runs to its next decision and stops; only an offered option can be played;
//! and the same rules, seed and answers give the same game. Does no input or output.

mod ahead;
mod allowance;
mod arguments;
mod audit;
mod by_index;
mod decision;
mod fault;
mod follower;
mod forms;
mod handouts;
mod hooks;
mod interjection;
mod knowledge;
mod link;
mod machine;
mod marks;
mod parts;
mod rules;
pub(crate) mod save;
mod scenario;
mod taste;
mod trial;
mod unweighed;
mod view;
mod waiting;
mod why;

use std::sync::Arc;

use crate::compile::program::FunctionId;
use crate::compile::value::{self, Val};
use crate::source::{self, Diagnostic};
pub use ahead::Gathering;
pub use allowance::{GAME_WORK, MAX_DECISIONS};
pub use decision::{Choice, ChoiceKind, Decision};
pub use fault::Fault;
pub use follower::{Follower, Moment, Question, Stretch};
pub(crate) use forms::{Place, Sheet};
pub use handouts::{Gift, Handed};
pub use knowledge::OptionKey;
pub use machine::moments::Might;
use machine::{Machine, Mode, Status, Tape};
pub use marks::Mark;
pub use parts::{Die, Mention, Part, Wording};
pub use rules::{Rules, WrongRules};
pub use save::{RestoreError, Stray};
pub use scenario::{TestRun, run_test};
pub use taste::Taste;
pub use trial::Trial;
pub use view::{Board, Cell, Panel, View};
pub use why::Finding;

/// One game, from its setup to its end. Cloning it is cheap.
#[derive(Clone)]
pub struct Game {
    rules: Rules,
    machine: Machine,
    /// How many decisions each seat has made.
    answered: Vec<u64>,
    history: Option<Arc<save::History>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    pub players: usize,
    pub seed: u64,
    /// Keep what the rules say, for [`Game::take_events`].
    pub narrate: bool,
    /// Keep every answer and outcome of chance, for [`Game::save`].
    pub record: bool,
    /// Check the rules' invariants.
    pub verify: bool,
    /// Count how often each ability takes effect.
    pub coverage: bool,
    /// Also stop at forced decisions and at each draw of chance.
    pub enumerate_chance: bool,
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// What each seat is told, in seat order; none for a seat that does not hear it.
    pub text: Vec<Option<String>>,
    /// What each of those texts names.
    pub(crate) mentions: Vec<Vec<Mention>>,
    /// What somebody with no seat is told.
    pub(crate) public: Option<Wording>,
    /// With nothing masked.
    pub(crate) whole: String,
    /// Whether it goes with a panel on the stage.
    pub(crate) staged: bool,
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ChooseError {
    #[error("that is not one of the options")]
    NotOffered,
    #[error(transparent)]
    Fault(#[from] Fault),
}

fn misuse(message: impl Into<String>) -> Fault {
    Fault::new(Diagnostic::error(source::Code::OutOfRange, message))
}

impl Game {
    /// Starts a game, and runs it to its first decision.
    pub fn start(rules: &Rules, players: usize, seed: u64) -> Result<Self, Fault> {
        Self::new(rules, Setup { players, seed, narrate: true, record: true, ..Setup::default() })
    }

    pub(crate) fn new(rules: &Rules, setup: Setup) -> Result<Self, Fault> {
        Self::set_up(rules, setup, setup.record.then(Tape::default))
    }

    fn set_up(rules: &Rules, setup: Setup, tape: Option<Tape>) -> Result<Self, Fault> {
        Self::set_up_with(rules, setup, tape, &[])
    }

    fn set_up_with(rules: &Rules, setup: Setup, tape: Option<Tape>, handed: &[Handed]) -> Result<Self, Fault> {
        let (code, program) = (rules.code(), rules.program());
        if !(program.min_players..=program.max_players).contains(&setup.players) {
            return Err(misuse(format!("this game is for {} to {} players", program.min_players, program.max_players)));
        }
        let mut machine = rules.untouched(setup.players);
        handed.iter().for_each(|handed| machine.hand(code, handed.seat, handed.entry));
        let Setup { narrate, verify, enumerate_chance: stop, .. } = setup;
        machine.mode = Mode { narrate, verify, stop_at_forced: stop, stop_at_chance: stop, ..Mode::default() };
        machine.reseed(setup.seed);
        machine.tape = tape.map(Box::new);
        if setup.coverage {
            machine.coverage = vec![0; program.coverage.len()];
        }
        machine.enter_step(code, program.start, &[], 0);
        machine.run(code);
        machine.outcome(())?;
        let mut game = Self::around(rules, machine, setup.players);
        game.open_history(setup.seed);
        Ok(game)
    }

    fn around(rules: &Rules, machine: Machine, players: usize) -> Self {
        Self { rules: rules.clone(), machine, answered: vec![0; players], history: None }
    }

    pub fn is_over(&self) -> bool {
        self.machine.status == Status::Over
    }

    /// The seat that must decide, from 1.
    pub fn seat(&self) -> Option<usize> {
        (self.machine.status == Status::Deciding).then(|| self.machine.seat_of(self.machine.decider))
    }

    /// The open decision, in its player's words.
    pub fn decision(&self) -> Result<Option<Decision>, Fault> {
        self.decision_in(&mut self.reader())
    }

    fn decision_in(&self, m: &mut Machine) -> Result<Option<Decision>, Fault> {
        let Some(seat) = self.seat() else { return self.machine.outcome(None) };
        let code = self.rules.code();
        m.find_asides(code);
        let described = m.describe(code);
        m.check_fuel(code);
        m.outcome(Some(Decision { seat, number: self.number(), ..described }))
    }

    /// Takes the option with this id, and runs to the next decision.
    pub fn choose(&mut self, id: &str) -> Result<(), ChooseError> {
        let index = self.decision()?.and_then(|decision| decision.position(id));
        Ok(self.answer(index.ok_or(ChooseError::NotOffered)?)?)
    }

    /// The seats that won, once the game is over.
    pub fn winners(&self) -> Vec<usize> {
        let m = &self.machine;
        let mut seats: Vec<usize> =
            m.items(m.global(self.rules.program().globals.winners)).iter().map(|&player| m.seat_of(player)).collect();
        seats.retain(|seat| (1..=self.answered.len()).contains(seat));
        seats.sort_unstable();
        seats
    }

    /// Each seat's score.
    pub fn scores(&self) -> Result<Vec<i64>, Fault> {
        self.for_each_seat(self.rules.program().score)
    }

    fn for_each_seat(&self, score: Option<FunctionId>) -> Result<Vec<i64>, Fault> {
        let Some(score) = score else { return Ok(vec![0; self.answered.len()]) };
        let mut m = self.reader();
        let scores = self.seats().map(|player| m.apply(self.rules.code(), score, &[player])).collect();
        m.outcome(scores)
    }

    /// A hash of every answer and every outcome of chance so far.
    pub fn digest(&self) -> u64 {
        self.machine.digest
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.machine.events)
    }

    /// A copy to work things out in, so that reading never changes the game.
    fn reader(&self) -> Machine {
        let mut reader = self.machine.clone();
        reader.fault = None;
        // The work so far is the game's to report, and not the copy's.
        reader.budget.thinking.iter_mut().for_each(|(_, reported)| *reported = i64::MIN / 2);
        reader.fresh_fuel();
        reader.spend(reader.footprint());
        reader
    }

    fn seats(&self) -> impl Iterator<Item = Val> {
        value::extent(self.machine.global(self.rules.program().globals.seats)).map(|index| self.machine.item(index))
    }
}
