//! What is kept of a table beside its save, as `ID.seats`. A key that is added here needs a default.

use serde::{Deserialize, Serialize};

use super::back::Request;
use super::waiting::Waits;
use crate::package::{Manifest, Role};
use crate::protocol::{Link, Listing, ONLOOKER, Progress, Refusal, Reply, Secret, Webhook};
use crate::session::{Seat, Session, Storage, StorageError, Stored};

pub const LONGEST_NAME: usize = 40;
pub const LONGEST_TITLE: usize = 120;

#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub title: String,
    /// In seconds since 1970.
    pub created: u64,
    pub seats: Vec<SeatRecord>,
    /// Grows when answers are taken back or replayed, after which decision numbers and lines of the log come again.
    pub edition: u64,
    /// How often the rules have been replaced.
    pub replays: u64,
    /// The names of the ruleset and its mods, once the title is something else.
    #[serde(default)]
    pub rules: Option<String>,
    #[serde(default)]
    pub spectator: Option<Secret>,
    #[serde(default)]
    pub webhook: Option<Webhook>,
    /// As it was when the table was closed. None while it is open, and so after a crash.
    #[serde(default)]
    pub progress: Option<Progress>,
    #[serde(default)]
    pub notes: Vec<Note>,
    /// No answer with a lower index than this can freely be taken back, since somebody was waited for after it.
    #[serde(default)]
    pub line: usize,
    /// The rewind that the table is being asked about.
    #[serde(default)]
    pub request: Option<Request>,
    #[serde(default)]
    pub waits: Waits,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SeatRecord {
    /// As the rules call it.
    pub name: String,
    /// None for a seat that no person has had.
    pub token: Option<Secret>,
    /// The wordings on which it always passed in 0.1.0, until they have been made into orders.
    pub passes: Vec<String>,
    /// What its person is called.
    #[serde(default)]
    pub person: Option<String>,
    /// Who has it now. If none, the save says.
    #[serde(default)]
    pub player: Option<String>,
    /// Whether the webhook has said that it is needed.
    #[serde(default)]
    pub called: bool,
}

/// A line of the log that is about the table.
#[derive(Clone, Serialize, Deserialize)]
pub struct Note {
    /// How many of the game's own lines come before it.
    pub after: usize,
    pub text: String,
}

impl Record {
    pub fn new(session: &Session, now: u64, random: impl Fn() -> u128) -> Self {
        let (program, created) = (session.rules().program(), now / 1000);
        let seat = |(name, player): (&String, &Seat)| SeatRecord {
            name: name.clone(),
            token: (*player == Seat::Human).then(|| Secret::new(random())),
            passes: Vec::new(),
            person: None,
            player: Some(player.name().to_owned()),
            called: false,
        };
        Self {
            id: format!("{created}-{:08x}", random() as u32),
            title: [vec![program.name.clone()], mod_names(session)].concat().join(" + "),
            created,
            seats: program.seats.iter().zip(session.seats()).map(seat).collect(),
            edition: 0,
            replays: 0,
            rules: None,
            spectator: Some(Secret::new(random())),
            webhook: None,
            progress: None,
            notes: Vec::new(),
            line: 0,
            request: None,
            waits: Waits::default(),
        }
    }

    /// Its files go by the name that it was found under.
    pub fn read(storage: &dyn Storage, id: &str) -> Stored<Self> {
        let record = serde_json::from_slice(&storage.read(&format!("{id}.seats"))?.unwrap_or_default());
        let record = record.map_err(|error| StorageError(format!("{id}.seats is damaged: {error}")))?;
        Ok(Self { id: id.to_owned(), ..record })
    }

    pub fn write(&self, storage: &dyn Storage) -> Stored<()> {
        let bytes = serde_json::to_vec(self).map_err(|error| StorageError(error.to_string()))?;
        storage.write(&self.file("seats"), &bytes)
    }

    /// The name of one of the table's files.
    pub fn file(&self, ending: &str) -> String {
        format!("{}.{ending}", self.id)
    }

    /// Each link's token, with its seat.
    pub fn links(&self) -> impl Iterator<Item = (Secret, usize)> {
        let seats = self.seats.iter().zip(1..).filter_map(|(record, seat)| Some((record.token?, seat)));
        seats.chain(self.spectator.map(|token| (token, ONLOOKER)))
    }

    pub fn seat_mut(&mut self, seat: usize) -> Reply<&mut SeatRecord> {
        self.seats.get_mut(seat.wrapping_sub(1)).ok_or_else(|| Refusal::unfit("There is no such seat."))
    }

    /// Later notes are left out of the log, so that nobody can make a record grow without end.
    pub fn add_note(&mut self, note: Note) {
        const MOST_NOTES: usize = 2000;
        if self.notes.len() < MOST_NOTES {
            self.notes.push(note);
        }
    }

    pub fn rename(&mut self, title: &str) -> Reply<()> {
        let rules = self.rules.get_or_insert_with(|| self.title.clone()).clone();
        self.title = one_line("A game's name", title, LONGEST_TITLE)?.unwrap_or(rules);
        Ok(())
    }

    pub fn listing(&self) -> Listing {
        let link = |seat: &SeatRecord| Link {
            id: seat.name.clone(),
            name: seat.person.as_ref().unwrap_or(&seat.name).clone(),
            player: seat.player.clone().unwrap_or_else(|| if seat.token.is_some() { "human" } else { "bot" }.into()),
            token: seat.token.map(String::from),
        };
        Listing {
            id: self.id.clone(),
            title: self.title.clone(),
            rules: self.rules.as_ref().unwrap_or(&self.title).clone(),
            created: self.created,
            edition: self.edition,
            progress: self.progress.clone().unwrap_or_default(),
            seats: self.seats.iter().map(link).collect(),
            spectator: self.spectator.map(String::from).unwrap_or_default(),
            webhook: self.webhook.clone(),
            pace: self.waits.pace,
            clock: self.waits.seconds(),
            webhook_problem: None,
            problem: None,
        }
    }
}

/// The mods that were asked for.
pub fn mod_names(session: &Session) -> Vec<String> {
    let manifests = session.rules().recipe().mods.iter().filter_map(Manifest::peek);
    manifests.filter(|manifest| manifest.role == Role::Mod).map(|manifest| manifest.name).collect()
}

/// A name that somebody typed, or none if it is blank.
pub fn one_line(what: &str, typed: &str, longest: usize) -> Reply<Option<String>> {
    let typed = typed.trim();
    // These would turn the words around it backwards.
    let is_unfit = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if typed.chars().count() > longest || typed.contains(is_unfit) {
        return Err(Refusal::unfit(format!("{what} is one line of at most {longest} characters.")));
    }
    Ok((!typed.is_empty()).then(|| typed.to_owned()))
}
