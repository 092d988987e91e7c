//! A game with its seats, its log of events and the file that it is kept in. Every front end plays through this.
//!
//! The file never falls behind the game: an answer that cannot be written is not taken. Nothing here prints.

mod error;
mod file;
mod seating;
mod undo;

use std::path::Path;

pub use error::SavedError;
pub use file::{Existing, SaveFile};
pub use seating::Seating;
pub use undo::Undone;

use super::RulesArgs;
use super::seats::Seat;
use crate::game::save::{History, Log, Move, Save, Stray};
use crate::game::{Event, Fault, Game, Rules, Setup};
use file::about;

pub struct SavedGame {
    rules: Rules,
    seating: Seating,
    game: Game,
    events: Vec<Event>,
    /// For each answer, how many events came before it.
    heard: Vec<usize>,
    log: Log,
    file: Option<SaveFile>,
    /// Whether the file ended in part of a record when it was opened.
    pub was_torn: bool,
}

impl SavedGame {
    /// Starts a game, and keeps it in a new file if a path is given.
    pub fn start(rules: &Rules, seating: Seating, path: Option<&Path>) -> Result<Self, SavedError> {
        let game = Game::new(rules, setup(&seating)).map_err(|fault| SavedError::Fault(fault, rules.clone()))?;
        let mut started = Self::new(rules, seating.located(), game);
        path.map_or(Ok(()), |path| started.keep_in(path))?;
        Ok(started)
    }

    /// Goes on with a save, which no other process can then open.
    pub fn open(path: &Path) -> Result<Self, SavedError> {
        let (file, bytes) = SaveFile::open(path)?;
        Ok(Self { file: Some(file), ..Self::from_bytes(path, &bytes)? })
    }

    /// Plays a save back, and leaves its file alone.
    pub fn read(path: &Path) -> Result<Self, SavedError> {
        Self::from_bytes(path, &SaveFile::read(path)?)
    }

    fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, SavedError> {
        let (log, Save { header, recipe, history }) = Log::read(bytes).map_err(|why| about(path, why))?;
        let seating = Seating::from_header(header, &recipe).map_err(|why| about(path, why))?;
        let rules = Rules::from_recipe(recipe).map_err(SavedError::Rules)?;
        match Self::follow(&rules, &seating, &history, &history.moves) {
            Ok((game, None)) => Ok(Self { log, was_torn: log.length < bytes.len() as u64, ..game }),
            Ok((_, Some(stray))) | Err(stray) => Err(about(path, format_args!("breaks its own rules: {stray}"))),
        }
    }

    fn new(rules: &Rules, seating: Seating, mut game: Game) -> Self {
        let (rules, events) = (rules.clone(), game.take_events());
        Self { rules, seating, game, events, heard: Vec::new(), log: Log::default(), file: None, was_torn: false }
    }

    /// Gives answers again for as long as the game follows them. An error if even the setup does not.
    fn follow(
        rules: &Rules,
        seating: &Seating,
        history: &History,
        moves: &[Move],
    ) -> Result<(Self, Option<Stray>), Stray> {
        let mut again = Self::new(rules, seating.clone(), Game::reopen(rules, setup(seating), history)?);
        let stray = moves.iter().find_map(|step| {
            let outcome = again.game.repeat(step);
            again.listen();
            outcome.err()
        });
        Ok((again, stray))
    }

    /// Notes the events of the answer that was just given, if one was.
    fn listen(&mut self) {
        self.heard.resize(self.answers().len(), self.events.len());
        self.events.extend(self.game.take_events());
    }

    /// The game after its first `answers`, with no file.
    pub fn as_of(&self, answers: usize) -> Result<Self, SavedError> {
        let moves = self.answers().get(..answers).unwrap_or(self.answers());
        match Self::follow(&self.rules, &self.seating, self.game.history(), moves) {
            Ok((game, None)) => Ok(game),
            Ok((_, Some(stray))) | Err(stray) => Err(SavedError::Message(format!("cannot go back: {stray}"))),
        }
    }

    /// The same answers and chance under other rules, with no file, up to the point where they stop fitting.
    pub fn replayed(&self, rules: &Rules) -> Result<(Self, Option<Stray>), SavedError> {
        Self::follow(rules, &self.seating, self.game.history(), self.answers())
            .or_else(|stray| Ok((Self::start(rules, self.seating.clone(), None)?, Some(stray))))
    }

    /// Writes the game to a new file, and keeps it there from now on.
    pub fn keep_in(&mut self, path: &Path) -> Result<(), SavedError> {
        self.write(path, Existing::Refuse)
    }

    /// Puts another game in the place of this one, and of its file. If that cannot be written, nothing changes.
    pub fn replace(&mut self, mut other: Self) -> Result<(), SavedError> {
        self.file.as_ref().map_or(Ok(()), |file| other.write(&file.path, Existing::Replace))?;
        *self = other;
        Ok(())
    }

    fn write(&mut self, path: &Path, existing: Existing) -> Result<(), SavedError> {
        let (log, bytes) = Log::write(&self.seating.header(), self.rules.recipe(), self.game.history());
        (self.file, self.log) = (Some(SaveFile::create(path, &bytes, existing)?), log);
        Ok(())
    }

    /// Takes an option of the open decision. One that makes a rule fail is saved too, so that it can be shown again.
    pub fn answer(&mut self, index: usize) -> Result<(), SavedError> {
        let (before, by_person) = (self.answers().len(), self.is_up_to_a_person());
        let outcome = self.game.answer(index);
        if let Some(step) = self.answers().get(before) {
            let mut log = self.log;
            let line = log.answer(step);
            // Between two bots nobody is shown a decision, and they would answer the same again.
            let sync = by_person || self.is_up_to_a_person() || self.game.is_over();
            if let Err(error) = self.append(log, &line, sync) {
                self.game = self.as_of(before)?.game;
                return Err(error);
            }
            self.listen();
        }
        outcome.map_err(|fault| self.failed(fault))
    }

    /// Lets a bot answer. False if the decision is not a bot's, or the game is over.
    pub fn bot_answer(&mut self) -> Result<bool, SavedError> {
        let Some(Seat::Bot(bot)) = self.decider() else { return Ok(false) };
        let index = bot.pick(&mut self.game, self.seating.seed).map_err(|fault| self.failed(fault))?;
        self.answer(index).map(|()| true)
    }

    fn append(&mut self, log: Log, line: &[u8], sync: bool) -> Result<(), SavedError> {
        self.file.as_mut().map_or(Ok(()), |file| file.append(self.log.length, line, sync))?;
        self.log = log;
        Ok(())
    }

    fn failed(&self, fault: Fault) -> SavedError {
        SavedError::Fault(fault, self.rules.clone())
    }

    fn decider(&self) -> Option<Seat> {
        self.seats().get(self.game.seat()?.wrapping_sub(1)).copied()
    }

    fn is_up_to_a_person(&self) -> bool {
        self.decider() == Some(Seat::Human)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seating.seats
    }

    pub fn seed(&self) -> u64 {
        self.seating.seed
    }

    /// How the rules were asked for. In a save from a stranger this is the stranger's word.
    pub fn named(&self) -> RulesArgs {
        self.seating.named.clone()
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    pub fn answers(&self) -> &[Move] {
        &self.game.history().moves
    }

    /// All that has happened since the game began.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How many events had happened once this many answers had been given.
    pub fn events_after(&self, answers: usize) -> usize {
        self.heard.get(answers).copied().unwrap_or(self.events.len())
    }

    /// What came of an answer, counted from 1; or with 0, of the setup.
    pub fn events_of(&self, answer: usize) -> &[Event] {
        &self.events[answer.checked_sub(1).map_or(0, |before| self.events_after(before))..self.events_after(answer)]
    }

    /// Grows with every seat's answers and with each undo.
    pub fn revision(&self) -> u64 {
        self.log.entries
    }
}

fn setup(seating: &Seating) -> Setup {
    Setup { players: seating.seats.len(), seed: seating.seed, narrate: true, record: true, ..Setup::default() }
}
