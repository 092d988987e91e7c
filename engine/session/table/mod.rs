//! An open game whose seats have links: what they do, and what the game does without them.

mod about;
mod back;
mod chat;
mod plans;
mod record;
mod review;
mod state;
mod waiting;
mod webhook;

use std::sync::Arc;

pub use about::{about, mod_changes};
pub use record::{LONGEST_NAME, Record, one_line};
pub use review::Replay;
pub use webhook::{Post, checked_webhook};

use super::game::{BotAnswer, BotTurn};
use super::{By, Seat, Session, SessionError, Storage, StorageError, Stored};
use crate::game::Decision;
use crate::package::capitalised;
use crate::protocol::{Act, ONLOOKER, Position, Refusal, Reply, WaitAct};
use chat::ChatLog;
use plans::Plans;
use record::Note;
use waiting::{Memory, Next, Trail};

/// A page that is in sight asks for news more often than this many milliseconds.
const LOOKING: u64 = 35_000;
/// How long to leave a save alone that could not be written.
const RETRY: u64 = 2000;
/// Bots that play alone pause this long after each thing that they are seen to do.
const WATCHING_PACE: u64 = 400;
/// How many answers that need nobody are given before others get a turn at the table.
const MOST_AT_ONCE: usize = 200;

pub struct Table {
    pub session: Session,
    pub record: Record,
    storage: Arc<dyn Storage>,
    chat: ChatLog,
    plans: Plans,
    /// None while fewer than two people play, since then no pause can give a card away.
    trail: Option<Trail>,
    /// Whether the trail was level with the game, and has been dropped until the next answer.
    is_trail_shed: bool,
    /// The revision at which the session was last made small.
    shed_at: Option<u64>,
    memory: Memory,
    /// By seat from 0, the page that was last in sight, and until when that counts.
    looking: Vec<(Option<String>, u64)>,
    trouble: Option<Trouble>,
    /// Bots that play alone rest until then. None once the host has hurried them.
    paced: Option<u64>,
    /// Grows with each change that the session does not count.
    changes: u64,
    /// A finished game, made ready for stepping through.
    pub review: Option<Arc<Replay>>,
}

/// Why the game has stopped going on by itself.
struct Trouble {
    report: String,
    /// When to try again, if that may help.
    retry: Option<u64>,
}

/// What a table needs next.
pub enum Step {
    /// A bot is to think, apart from the table.
    Think(Box<BotTurn>),
    Again,
    Until(u64),
    Rest,
}

impl Table {
    pub fn new(mut session: Session, mut record: Record, storage: Arc<dyn Storage>) -> Stored<Self> {
        if record.seats.len() != session.seats().len() {
            return Err(StorageError(format!("{} is of another game than its save", record.file("seats"))));
        }
        for (seat, kept) in (1..).zip(&mut record.seats) {
            let player = kept.player.as_deref().and_then(|name| Seat::parse(name).ok()).or(session.player(seat));
            player.into_iter().for_each(|player| session.hand_over(seat, player));
            kept.player = player.map(|player| player.name().to_owned());
        }
        if record.progress.take().is_some() {
            // A full disk need not keep people from looking at their game.
            let _ = record.write(&*storage);
        }
        Ok(Self {
            chat: ChatLog::open(&*storage, record.file("chat"))?,
            plans: Plans::new(record.seats.len()),
            looking: vec![(None, 0); record.seats.len() + 1],
            trail: None,
            is_trail_shed: false,
            shed_at: None,
            memory: Memory::default(),
            trouble: None,
            paced: Some(0),
            changes: 0,
            review: None,
            session,
            record,
            storage,
        })
    }

    /// Gives what is kept of it, with how far it has come.
    pub fn close(mut self, now: u64) -> Record {
        self.record.progress = Some(self.progress(now));
        // Without these the list of games only has to open it again.
        let _ = self.session.sync().and_then(|()| self.record.write(&*self.storage));
        self.record
    }

    /// Lets go of the copies of the game that can be made again. Nobody can tell, but by the time that that takes.
    pub fn shed(&mut self) {
        self.review = None;
        self.shed_trail();
        let revision = Some(self.session.revision());
        if std::mem::replace(&mut self.shed_at, revision) != revision {
            self.session.shed();
            self.trail.iter_mut().for_each(Trail::trim);
        }
    }

    /// Differs whenever some seat's state may.
    pub fn revision(&self) -> (u64, u64) {
        (self.session.revision(), self.changes)
    }

    /// Has the pages look again, after a change to something that is not kept.
    pub fn touch(&mut self) {
        self.changes += 1;
    }

    /// Changes what is kept of the table. If that cannot be written, nothing changes.
    pub fn amend(&mut self, change: impl FnOnce(&mut Record) -> Reply<()>) -> Reply<()> {
        let mut record = self.record.clone();
        change(&mut record)?;
        record.write(&*self.storage).map_err(unsaved)?;
        self.record = record;
        self.touch();
        Ok(())
    }

    /// A line for everybody's log, to go after all that they have been shown.
    fn note(&self, text: String) -> Note {
        Note { after: self.shown(ONLOOKER).1, text }
    }

    /// What a seat is called at this table.
    pub fn name_of(&self, seat: usize) -> String {
        let Some(kept) = self.record.seats.get(seat.wrapping_sub(1)) else { return "The host".to_owned() };
        let id = capitalised(&kept.name.replace('_', " "));
        kept.person.as_ref().map_or_else(|| id.clone(), |person| format!("{person} ({id})"))
    }

    /// Notes whether the page that made a request is in sight.
    pub fn look(&mut self, seat: usize, position: &Position, now: u64) {
        let was_looking = self.is_looking(seat, now);
        match self.looking.get_mut(seat) {
            Some(looking) if position.hidden != Some(true) => *looking = (position.tab.clone(), now + LOOKING),
            Some((tab, until)) if *tab == position.tab => *until = 0,
            _ => {}
        }
        self.changes += u64::from(self.is_looking(seat, now) != was_looking);
    }

    /// Whether a seat has a page open and in sight.
    pub fn is_looking(&self, seat: usize, now: u64) -> bool {
        self.looking.get(seat).is_some_and(|(_, until)| now < *until)
    }

    /// The report of what has stopped the game, for the host.
    pub fn trouble(&self) -> Option<String> {
        let game = self.session.game();
        let fault = game.is_over().then(|| game.decision().err()).flatten();
        fault.map(|fault| fault.report(self.session.rules())).or_else(|| Some(self.trouble.as_ref()?.report.clone()))
    }

    pub fn act(&mut self, seat: usize, act: Act, edition: u64, now: u64) -> Reply<()> {
        let is_about_answers =
            !matches!(act, Act::Name { .. } | Act::Say { .. } | Act::HandOver { .. } | Act::DropOffer);
        self.admit(seat, is_about_answers.then_some(edition))?;
        match act {
            Act::Choose { number, id } => self.answer_in_person(seat, number, &id, now),
            Act::Confirm { number, answers } => self.confirm(seat, number, answers, now),
            Act::DropOffer => {
                self.plans.offer(seat, Vec::new());
                self.touch();
                Ok(())
            }
            Act::Back => self.back(seat, seat),
            Act::AskBack { number } => self.ask_back(seat, number),
            Act::Restore => self.restore(seat),
            Act::Agree { proposal, yes } => self.agree(seat, proposal, yes),
            Act::Name { name } => self.amend(|record| {
                record.seat_mut(seat)?.person = one_line("A name", &name, LONGEST_NAME)?;
                Ok(())
            }),
            Act::Say { text, to, request } => self.say(seat, &text, to, request, now),
            Act::HandOver { bot } => self.hand_over(seat, &bot, None),
        }?;
        self.settle(now)
    }

    pub fn act_on_wait(&mut self, seat: usize, act: WaitAct, edition: u64, now: u64) -> Reply<()> {
        self.admit(seat, Some(edition))?;
        self.arrange(seat, act)?;
        self.settle(now)
    }

    /// What bears on the game's answers comes with an edition, and only from a seat that a person has.
    fn admit(&self, seat: usize, edition: Option<u64>) -> Reply<()> {
        match (edition, self.session.player(seat)) {
            (_, None) => Err(Refusal::forbidden("This link is only for watching.")),
            (None, _) => Ok(()),
            (Some(edition), Some(Seat::Human)) => self.check_edition(edition),
            (Some(_), _) => Err(Refusal::unfit("A bot has this seat. Take it back first.")),
        }
    }

    fn settle(&mut self, now: u64) -> Reply<()> {
        self.advance(now);
        self.session.sync().map_err(unsaved)
    }

    pub fn check_edition(&self, edition: u64) -> Reply<()> {
        let stale = || Refusal::unfit("The game has gone back since then, so nothing was done.");
        (edition == self.record.edition).then_some(()).ok_or_else(stale)
    }

    /// The decision that a click was meant for, unless it has been answered.
    pub fn awaited(&self, seat: usize, number: u64) -> Reply<Decision> {
        self.offered(seat, number).ok_or_else(|| Refusal::unfit("That question has already been answered."))
    }

    fn answer_in_person(&mut self, seat: usize, number: u64, id: &str, now: u64) -> Reply<()> {
        let decision = self.offered(seat, number);
        self.choose(seat, number, id, By::Person, now)?;
        let is_pass = decision.as_ref().is_some_and(|it| it.reaction && it.position(id) == it.pass());
        if !decision.is_some_and(|decision| decision.reaction) {
            self.plans.offer(seat, Vec::new());
        }
        if is_pass { Ok(()) } else { self.play_went_on(seat) }
    }

    /// Gives an answer to the game itself, and saves it.
    pub fn give(&mut self, seat: usize, id: &str, by: By) -> Reply<()> {
        self.pick_up_trail();
        match self.session.answer(seat, id, by) {
            // The state says that the game has stopped.
            Ok(()) | Err(SessionError::Fault(..)) => {
                self.trouble = None;
                Ok(())
            }
            Err(SessionError::Storage(error)) => Err(unsaved(error)),
            Err(_) => Err(Refusal::unfit("That is not one of the options.")),
        }
    }

    /// Gives a seat to `human` or to a bot. `token` is for a seat that has no link yet.
    pub fn hand_over(&mut self, seat: usize, to: &str, token: Option<crate::protocol::Secret>) -> Reply<()> {
        let player = Seat::parse(to).map_err(|help| Refusal::unfit(format!("Nobody is called that: {help}.")))?;
        if self.session.player(seat) == Some(player) {
            return Ok(());
        }
        let who = if player == Seat::Human { "a person".to_owned() } else { format!("the {} bot", player.name()) };
        let note = self.note(format!("{} is now played by {who}.", self.name_of(seat)));
        self.amend(|record| {
            let kept = record.seat_mut(seat)?;
            (kept.player, kept.token) = (Some(player.name().to_owned()), kept.token.or(token));
            record.request = None;
            record.add_note(note);
            Ok(())
        })?;
        self.session.hand_over(seat, player);
        self.trouble = None;
        self.plans.offer(seat, Vec::new());
        Ok(())
    }

    pub fn hurry(&mut self) {
        self.paced = None;
        self.touch();
    }

    /// Gives the answers that need neither a person nor thought, and says what is needed then.
    pub fn advance(&mut self, now: u64) -> Step {
        match &self.trouble {
            Some(Trouble { retry: None, .. }) => return Step::Rest,
            Some(Trouble { retry: Some(retry), .. }) if now < *retry => return Step::Until(*retry),
            Some(_) => (self.trouble, self.changes) = (None, self.changes + 1),
            None => {}
        }
        for _ in 0..MOST_AT_ONCE {
            match self.step(now) {
                Ok(Step::Again) => {}
                Ok(step) => return step,
                Err(refusal) => return self.halt(refusal.message, Some(now + RETRY)),
            }
        }
        Step::Again
    }

    fn step(&mut self, now: u64) -> Reply<Step> {
        let next = self.next(now)?;
        if !matches!(next, Next::Answer(..)) && self.follow_plans(now)? {
            return Ok(Step::Again);
        }
        Ok(match next {
            Next::Answer(seat, id, by) => self.give_arranged(seat, &id, by).map(|()| Step::Again)?,
            Next::Bot => match self.paced.filter(|&until| now < until) {
                Some(until) => Step::Until(until),
                None => self.session.bot_turn().map_or(Step::Rest, |turn| Step::Think(Box::new(turn))),
            },
            Next::Until(time) => Step::Until(time),
            Next::Rest => Step::Rest,
        })
    }

    pub fn bot_answered(&mut self, answer: BotAnswer, now: u64) {
        self.pick_up_trail();
        let lines = self.session.lines().len();
        match self.session.bot_answered(answer) {
            Ok(()) => {}
            Err(SessionError::Storage(error)) => _ = self.halt(error.0, Some(now + RETRY)),
            Err(error) => _ = self.halt(error.explained(), None),
        }
        let was_seen = self.session.lines()[lines..].iter().any(|line| line.told(ONLOOKER).is_some());
        if was_seen && self.session.people().next().is_none() {
            self.paced = self.paced.map(|_| now + WATCHING_PACE);
        }
    }

    fn halt(&mut self, report: String, retry: Option<u64>) -> Step {
        self.trouble = Some(Trouble { report, retry });
        self.touch();
        retry.map_or(Step::Rest, Step::Until)
    }
}

/// The cause names the host's files, so a guest is not told it.
fn unsaved(_: StorageError) -> Refusal {
    Refusal::broken("The game cannot be saved just now, so nothing was done. The host's disk may be full.")
}
