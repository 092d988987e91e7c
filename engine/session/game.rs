//! A game with its seats, its log and the file that it is kept in. Every front end plays and replays through this.
//!
//! The file never falls behind the game: an answer that cannot be written is not taken.

use super::log::Line;
use super::rewind::Recent;
use super::{SaveFile, Seat, Seating, SessionError, Stored};
use crate::bots::Bot;
use crate::game::save::{History, Log, Move, Save, Stray, TakenBack};
use crate::game::{Fault, Game, Rules, Setup, WrongRules};
use crate::package::Recipe;

/// When a save is opened, only this many of its last answers are looked at for taking back.
const RECENT: usize = 200;
/// A game is made as small as it can be after this many answers, since a server keeps hundreds open.
const TRIM_EVERY: usize = 256;

pub struct Session {
    rules: Rules,
    seating: Seating,
    pub(super) game: Game,
    pub(super) lines: Vec<Line>,
    pub(super) recent: Recent,
    /// What the last rewind dropped.
    pub(super) taken_back: Option<TakenBack>,
    /// The end of the file, and whether all of it is known to be on the disk.
    pub(super) end: Log,
    is_synced: bool,
    file: Option<Box<dyn SaveFile>>,
    /// Whether the file ended in part of a record when it was opened.
    pub was_torn: bool,
}

/// How an answer came to be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    Person,
    /// As a later part of a plan that a person confirmed.
    Plan,
    /// By a standing order or a clock.
    Order,
    Bot,
}

/// A bot's decision, which it can think about apart from the session.
pub struct BotTurn {
    game: Game,
    bot: Bot,
    seed: u64,
    revision: u64,
}

/// The game after a bot's answer.
pub struct BotAnswer {
    game: Game,
    outcome: Result<(), Fault>,
    revision: u64,
}

impl BotTurn {
    pub fn think(mut self) -> BotAnswer {
        let outcome = self.bot.pick(&mut self.game, self.seed).and_then(|index| self.game.answer(index));
        BotAnswer { game: self.game, outcome, revision: self.revision }
    }
}

impl Session {
    /// Starts a game, with no file.
    pub fn start(rules: &Rules, seating: Seating) -> Result<Self, SessionError> {
        let game = Game::new(rules, setup(&seating)).map_err(|fault| SessionError::Fault(fault, rules.clone()))?;
        Ok(Self::new(rules, seating, game))
    }

    /// Plays a save back, with no file. `compile` makes the rules that it holds.
    pub fn read(
        name: &str,
        bytes: &[u8],
        compile: impl FnOnce(Recipe) -> Result<Rules, WrongRules>,
    ) -> Result<Self, SessionError> {
        let about = |why: &dyn std::fmt::Display| SessionError::Message(format!("{name} {why}"));
        let (end, Save { header, recipe, history, taken_back }) = Log::read(bytes).map_err(|why| about(&why))?;
        let seating = Seating::from_header(header, &recipe).map_err(|why| about(&why))?;
        let rules = compile(recipe).map_err(SessionError::Rules)?;
        match Self::replay(&rules, &seating, &history, &history.moves) {
            Ok((session, None)) => Ok(Self { end, taken_back, was_torn: end.length < bytes.len() as u64, ..session }),
            Ok((_, Some(stray))) | Err(stray) => Err(about(&format_args!("breaks its own rules: {stray}"))),
        }
    }

    /// Goes on with a save.
    pub fn open(
        (file, bytes): (Box<dyn SaveFile>, Vec<u8>),
        compile: impl FnOnce(Recipe) -> Result<Rules, WrongRules>,
    ) -> Result<Self, SessionError> {
        let session = Self::read(&file.name(), &bytes, compile)?;
        Ok(Self { file: Some(file), ..session })
    }

    fn new(rules: &Rules, seating: Seating, mut game: Game) -> Self {
        Self {
            rules: rules.clone(),
            recent: Recent::new(seating.seats.len()),
            seating,
            lines: game.take_events().into_iter().map(|event| Line::new(event, 0)).collect(),
            game,
            taken_back: None,
            end: Log::default(),
            is_synced: true,
            file: None,
            was_torn: false,
        }
    }

    /// The one way to replay. Gives answers again for as long as the game follows them, and is an error if even the
    /// setup does not.
    fn replay(
        rules: &Rules,
        seating: &Seating,
        history: &History,
        moves: &[Move],
    ) -> Result<(Self, Option<Stray>), Stray> {
        let mut again = Self::new(rules, seating.clone(), Game::reopen(rules, setup(seating), history)?);
        let stray = again.follow(moves).err();
        again.trim();
        Ok((again, stray))
    }

    /// Gives recorded answers, and writes none of them.
    pub(super) fn follow(&mut self, moves: &[Move]) -> Result<(), Stray> {
        for (index, step) in moves.iter().enumerate() {
            if moves.len() - index > RECENT {
                let outcome = self.game.repeat(step);
                self.listen();
                outcome?;
            } else {
                let mut next = self.game.fork();
                let outcome = next.repeat(step);
                self.take(next, None);
                outcome?;
            }
        }
        Ok(())
    }

    /// The game after its first `answers`, with no file.
    pub fn as_of(&self, answers: usize) -> Result<Self, SessionError> {
        let moves = self.answers().get(..answers).unwrap_or(self.answers());
        match Self::replay(&self.rules, &self.seating, self.game.history(), moves) {
            Ok((session, None)) => Ok(session),
            Ok((_, Some(stray))) | Err(stray) => Err(SessionError::Message(format!("cannot go back: {stray}"))),
        }
    }

    /// The same answers and chance under other rules, with no file, up to the point where they stop fitting.
    pub fn replayed(&self, rules: &Rules) -> Result<(Self, Option<Stray>), SessionError> {
        Self::replay(rules, &self.seating, self.game.history(), self.answers())
            .or_else(|stray| Ok((Self::start(rules, self.seating.clone())?, Some(stray))))
    }

    /// A copy with no file, to replay or step through apart from the session.
    pub(super) fn detached(&self) -> Self {
        Self { lines: self.lines.clone(), ..Self::new(&self.rules, self.seating.clone(), self.game.clone()) }
    }

    /// The whole save.
    pub fn bytes(&self) -> Vec<u8> {
        self.written().1
    }

    fn written(&self) -> (Log, Vec<u8>) {
        Log::write(&self.seating.header(), self.rules.recipe(), self.game.history())
    }

    /// Has a file made with the whole save in it, and keeps the game there from now on.
    pub fn keep_in(&mut self, create: impl FnOnce(&[u8]) -> Stored<Box<dyn SaveFile>>) -> Stored<()> {
        let (end, bytes) = self.written();
        (self.file, self.end) = (Some(create(&bytes)?), end);
        Ok(())
    }

    /// Puts another game in the place of this one, and in its file. If that cannot be written, nothing changes.
    pub(super) fn replace(&mut self, other: Self) -> Stored<()> {
        let (mut end, bytes) = other.written();
        self.file.as_mut().map_or(Ok(()), |file| file.replace(&bytes))?;
        end.entries = self.revision() + 1;
        *self = Self { file: self.file.take(), end, taken_back: None, ..other };
        Ok(())
    }

    /// Gives a seat's answer. One that makes a rule fail is saved too, so that it can be shown again.
    pub fn answer(&mut self, seat: usize, id: &str, by: By) -> Result<(), SessionError> {
        let mut next = self.game.fork();
        let outcome = match next.choose_as(seat, id) {
            Ok(()) => Ok(()),
            Err(crate::game::ChooseError::Fault(fault)) => Err(fault),
            Err(refused) => return Err(SessionError::Message(refused.to_string())),
        };
        self.record(next, by)?;
        outcome.map_err(|fault| self.failed(fault))
    }

    /// None unless the open decision is a bot's.
    pub fn bot_turn(&self) -> Option<BotTurn> {
        let Seat::Bot(bot) = self.player(self.game.seat()?)? else { return None };
        Some(BotTurn { game: self.game.fork(), bot, seed: self.seating.seed, revision: self.revision() })
    }

    /// Takes a bot's answer, unless the game has changed while it thought.
    pub fn bot_answered(&mut self, BotAnswer { game, outcome, revision }: BotAnswer) -> Result<(), SessionError> {
        if revision != self.revision() {
            return Ok(());
        }
        self.record(game, By::Bot)?;
        outcome.map_err(|fault| self.failed(fault))
    }

    /// Writes the answer that a fork of the game was given, if it took one, and goes on from there.
    fn record(&mut self, next: Game, by: By) -> Stored<()> {
        let Some(step) = next.history().moves.first() else { return Ok(()) };
        let mut end = self.end;
        let line = end.answer(step);
        self.append(end, &line)?;
        self.take(next, Some(by));
        Ok(())
    }

    fn take(&mut self, next: Game, by: Option<By>) {
        if let Some(step) = next.history().moves.first() {
            self.recent.note(&self.game, &next, step, by, self.player(step.seat) == Some(Seat::Human));
            self.game.graft(next);
            self.listen();
            if self.answers().len().is_multiple_of(TRIM_EVERY) {
                self.trim();
            } else if self.game.seat().is_some_and(|seat| self.player(seat) == Some(Seat::Human)) {
                self.game.shrink();
            }
        }
    }

    /// Holds as little as it can. Going back then takes a replay from the start.
    pub(super) fn shed(&mut self) {
        self.recent.checkpoint = None;
        self.trim();
        // A copy has no room to spare.
        self.lines = self.lines.clone();
    }

    fn trim(&mut self) {
        self.game.trim(TRIM_EVERY);
        Line::share(&mut self.lines);
    }

    /// Notes what the last answer made the game say.
    fn listen(&mut self) {
        let answers = self.answers().len();
        self.lines.extend(self.game.take_events().into_iter().map(|event| Line::new(event, answers)));
    }

    pub(super) fn append(&mut self, end: Log, bytes: &[u8]) -> Stored<()> {
        self.file.as_mut().map_or(Ok(()), |file| file.append(self.end.length, bytes))?;
        (self.end, self.is_synced) = (end, false);
        Ok(())
    }

    /// Waits until every answer is on the disk. Between two bots there is no need: they would answer the same again.
    pub fn sync(&mut self) -> Stored<()> {
        self.file.as_mut().filter(|_| !self.is_synced).map_or(Ok(()), |file| file.sync())?;
        self.is_synced = true;
        Ok(())
    }

    pub fn failed(&self, fault: Fault) -> SessionError {
        SessionError::Fault(fault, self.rules.clone())
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// In a save from a stranger, its request is the stranger's word.
    pub fn seating(&self) -> &Seating {
        &self.seating
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seating.seats
    }

    /// Who has a seat, counted from 1.
    pub fn player(&self, seat: usize) -> Option<Seat> {
        self.seats().get(seat.wrapping_sub(1)).copied()
    }

    /// The save goes on naming whoever had the seat at first.
    pub(super) fn hand_over(&mut self, seat: usize, player: Seat) {
        self.seating.seats.get_mut(seat.wrapping_sub(1)).into_iter().for_each(|seat| *seat = player);
        self.end.entries += 1;
    }

    /// The seats that people play, counted from 1.
    pub fn people(&self) -> impl Iterator<Item = usize> {
        (1..).zip(self.seats()).filter(|(_, who)| **who == Seat::Human).map(|(seat, _)| seat)
    }

    pub fn file_name(&self) -> Option<String> {
        self.file.as_ref().map(|file| file.name())
    }

    pub fn answers(&self) -> &[Move] {
        &self.game.history().moves
    }

    /// All that has been said since the game began.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// How many lines had been said once this many answers had been given.
    pub fn lines_after(&self, answers: usize) -> usize {
        self.lines.partition_point(|line| line.answers() <= answers)
    }

    /// What came of an answer, counted from 1; or with 0, of the setup.
    pub fn lines_of(&self, answer: usize) -> &[Line] {
        &self.lines[self.lines.partition_point(|line| line.answers() < answer)..self.lines_after(answer)]
    }

    /// Grows with every answer, rewind and handover.
    pub fn revision(&self) -> u64 {
        self.end.entries
    }
}

fn setup(seating: &Seating) -> Setup {
    Setup { players: seating.seats.len(), seed: seating.seed, narrate: true, record: true, ..Setup::default() }
}
