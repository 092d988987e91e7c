//! The host's games: opened when somebody comes, closed when nobody does, and sharing their rules meanwhile.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock};

use super::{Surroundings, locked};
use crate::game::save::{Header, History, Log};
use crate::game::{Rules, WrongRules};
use crate::package::Recipe;
use crate::protocol::{Listing, Refusal, Reply, Secret, short_hash};
use crate::session::table::{Record, Table};
use crate::session::{Session, SessionError, Storage, Stored};

/// A game that has had no request for this many milliseconds is closed.
const IDLE: u64 = 10 * 60_000;
/// A page that follows a game asks more often than this. Others are closed early when there are too many.
const FOLLOWED: u64 = 40_000;
/// Each open game holds a file, and each set of rules some tens of megabytes.
const MANY_GAMES: usize = 200;
const MANY_RULES: usize = 8;
/// Only this many games, those that changed last, keep the copies of themselves that make them quicker.
const LIVELY: usize = 16;
/// How many games one listing may open, to find how far they have come.
const OPENED_TO_LIST: usize = 4;

pub struct Games {
    pub storage: Arc<dyn Storage>,
    surroundings: Arc<dyn Surroundings>,
    slots: Mutex<BTreeMap<String, Arc<Slot>>>,
    links: Mutex<HashMap<Secret, (Arc<Slot>, usize)>>,
    /// The rules of the open games, by a hash of their sources.
    rules: Mutex<HashMap<u64, Compiled>>,
}

/// After a restart many games ask for the same rules at once. One compiles them, and the others wait.
type Compiled = Arc<OnceLock<Result<Rules, WrongRules>>>;

/// One game, open or not.
pub struct Slot {
    pub id: String,
    held: Mutex<Held>,
    /// Apart from the game, so that it can be read while the game is being opened.
    status: Mutex<Status>,
}

enum Held {
    Closed(Box<Record>),
    Open(Box<Table>),
    Removed,
}

#[derive(Clone, Default)]
struct Status {
    /// When it last had any request, and one from a page that follows it or acts.
    visited: u64,
    followed: u64,
    /// When a request last changed it.
    changed: u64,
    /// The key of its rules, while it is open.
    rules: Option<u64>,
    is_busy: bool,
    /// Its listing while it is being opened, which can take long.
    opening: Option<Listing>,
    problem: Option<String>,
    webhook_problem: Option<String>,
}

impl Slot {
    pub fn if_open<T>(&self, work: impl FnOnce(&mut Table) -> T) -> Option<T> {
        if let Held::Open(table) = &mut *locked(&self.held) { Some(work(table)) } else { None }
    }

    pub fn follow(&self, now: u64) {
        locked(&self.status).followed = now;
    }

    pub fn set_busy(&self, is_busy: bool) {
        locked(&self.status).is_busy = is_busy;
    }

    pub fn set_webhook_problem(&self, problem: Option<String>) {
        locked(&self.status).webhook_problem = problem;
    }

    /// For the host: why it could not be opened.
    pub fn problem(&self) -> Option<String> {
        locked(&self.status).problem.clone()
    }

    pub fn listing(&self, now: u64) -> Option<Listing> {
        let Status { problem, webhook_problem, opening, .. } = locked(&self.status).clone();
        if opening.is_some() {
            return opening;
        }
        let listing = match &*locked(&self.held) {
            Held::Closed(record) => Listing { problem, ..record.listing() },
            Held::Open(table) => {
                Listing { progress: table.progress(now), problem: table.trouble(), ..table.record.listing() }
            }
            Held::Removed => return None,
        };
        Some(Listing { webhook_problem, ..listing })
    }

    /// Leaves it as it is if somebody is using it just now.
    fn shed(&self) {
        if let Ok(Held::Open(table)) = self.held.try_lock().as_deref_mut() {
            table.shed();
        }
    }

    /// Leaves it open if somebody is using it just now.
    fn close(&self, now: u64) {
        let Ok(mut held) = self.held.try_lock() else { return };
        *held = match std::mem::replace(&mut *held, Held::Removed) {
            Held::Open(table) => Held::Closed(Box::new(table.close(now))),
            other => other,
        };
        locked(&self.status).rules = None;
    }
}

impl Games {
    pub fn find(storage: Arc<dyn Storage>, surroundings: Arc<dyn Surroundings>) -> Stored<(Self, Vec<String>)> {
        let (slots, links, rules) = Default::default();
        let (games, mut warnings) = (Self { storage, surroundings, slots, links, rules }, Vec::new());
        for id in games.storage.names()?.iter().filter_map(|name| name.strip_suffix(".seats")) {
            match Record::read(&*games.storage, id) {
                Ok(mut record) => {
                    if record.spectator.is_none() {
                        record.spectator = Some(Secret::new(games.surroundings.random()));
                        warnings.extend(record.write(&*games.storage).err().map(|error| error.0));
                    }
                    games.insert(&record, Held::Closed(Box::new(record.clone())), Status::default());
                }
                Err(error) => warnings.push(error.0),
            }
        }
        Ok((games, warnings))
    }

    fn insert(&self, record: &Record, held: Held, status: Status) -> Arc<Slot> {
        let slot = Arc::new(Slot { id: record.id.clone(), held: Mutex::new(held), status: Mutex::new(status) });
        locked(&self.slots).insert(slot.id.clone(), slot.clone());
        self.relink(&slot, Some(record));
        slot
    }

    /// Makes the links of a game those of this record.
    pub fn relink(&self, slot: &Arc<Slot>, record: Option<&Record>) {
        let mut links = locked(&self.links);
        links.retain(|_, (other, _)| !Arc::ptr_eq(other, slot));
        links.extend(record.into_iter().flat_map(Record::links).map(|(token, seat)| (token, (slot.clone(), seat))));
    }

    /// Keeps a game that has just been started.
    pub fn add(&self, mut session: Session, record: Record, now: u64) -> Stored<Arc<Slot>> {
        let name = record.file("save");
        session.keep_in(|bytes| Ok(self.storage.write(&name, bytes).and_then(|()| self.storage.open(&name))?.0))?;
        record.write(&*self.storage)?;
        let status =
            Status { visited: now, rules: Some(key(session.rules().recipe())), is_busy: true, ..Status::default() };
        let table = Table::new(session, record.clone(), self.storage.clone())?;
        let slot = self.insert(&record, Held::Open(Box::new(table)), status);
        self.surroundings.wake(&slot.id);
        self.sweep(now);
        Ok(slot)
    }

    /// The rules of an open game if they are the same as these, and otherwise these.
    pub fn shared(&self, rules: Rules) -> Rules {
        self.compiled(rules.recipe()).get_or_init(|| Ok(rules.clone())).as_ref().cloned().unwrap_or(rules)
    }

    pub fn compile(&self, recipe: Recipe) -> Result<Rules, WrongRules> {
        self.compiled(&recipe).get_or_init(|| Rules::from_recipe(recipe)).clone()
    }

    fn compiled(&self, recipe: &Recipe) -> Compiled {
        let key = key(recipe);
        locked(&self.rules).entry(key).or_default().clone()
    }

    pub fn named(&self, id: &str) -> Reply<Arc<Slot>> {
        locked(&self.slots).get(id).cloned().ok_or_else(|| Refusal::unfit("There is no such game."))
    }

    pub fn seat(&self, token: Secret) -> Reply<(Arc<Slot>, usize)> {
        let found = locked(&self.links).get(&token).cloned();
        found.ok_or_else(|| Refusal::forbidden("This link is not a seat at this table. Ask the host for yours."))
    }

    /// Has a game to itself for a while, and opens it first if need be.
    pub fn visit<T>(&self, slot: &Slot, now: u64, work: impl FnOnce(&mut Table) -> Reply<T>) -> Reply<T> {
        locked(&slot.status).visited = now;
        let mut held = locked(&slot.held);
        let was_closed = matches!(*held, Held::Closed(_));
        if let Held::Closed(record) = &*held {
            locked(&slot.status).opening = Some(record.listing());
            let opened = self.open(record);
            locked(&slot.status).opening = None;
            locked(&slot.status).problem = opened.as_ref().err().map(SessionError::explained);
            let plain = "This game cannot be opened: its save is missing, damaged or in use. The host's list of games says more.";
            let mut table = opened.map_err(|_| Refusal::gone(plain))?;
            table.advance(now);
            *held = Held::Open(Box::new(table));
        }
        let Held::Open(table) = &mut *held else { return Err(Refusal::gone("The host has removed this game.")) };
        let (before, replays) = (table.revision(), table.record.replays);
        let outcome = work(table);
        if was_closed || table.record.replays != replays {
            let key = key(table.session.rules().recipe());
            locked(&slot.status).rules = Some(key);
        }
        if was_closed || table.revision() != before {
            slot.set_busy(true);
            locked(&slot.status).changed = now;
            self.surroundings.wake(&slot.id);
        }
        drop(held);
        if was_closed {
            self.sweep(now);
        }
        outcome
    }

    fn open(&self, record: &Record) -> Result<Table, SessionError> {
        let session = Session::open(self.storage.open(&record.file("save"))?, |recipe| self.compile(recipe))?;
        Ok(Table::new(session, record.clone(), self.storage.clone())?)
    }

    /// Its files are set aside, and none is destroyed.
    pub fn remove(&self, slot: &Arc<Slot>, now: u64) -> Stored<()> {
        let mut held = locked(&slot.held);
        let record = match std::mem::replace(&mut *held, Held::Removed) {
            Held::Open(table) => table.close(now),
            Held::Closed(record) => *record,
            Held::Removed => return Ok(()),
        };
        locked(&slot.status).rules = None;
        if let Err(error) = self.storage.set_aside(&record.file("seats")) {
            *held = Held::Closed(Box::new(record));
            return Err(error);
        }
        locked(&self.slots).remove(&slot.id);
        self.relink(slot, None);
        self.surroundings.wake(&slot.id);
        let names = self.storage.names()?;
        names.iter().filter(|name| name.starts_with(&record.file(""))).try_for_each(|name| self.storage.set_aside(name))
    }

    /// The newest first.
    pub fn listings(&self, now: u64) -> Vec<Listing> {
        let slots: Vec<Arc<Slot>> = locked(&self.slots).values().rev().cloned().collect();
        let is_unknown = |slot: &&Arc<Slot>| {
            let is_untried = matches!(*locked(&slot.status), Status { problem: None, opening: None, .. });
            is_untried && matches!(&*locked(&slot.held), Held::Closed(record) if record.progress.is_none())
        };
        for slot in slots.iter().filter(is_unknown).take(OPENED_TO_LIST) {
            // If it cannot be opened, its listing says why.
            let _ = self.visit(slot, now, |_| Ok(()));
        }
        let mut listings: Vec<Listing> = slots.iter().filter_map(|slot| slot.listing(now)).collect();
        listings.sort_by_key(|listing| std::cmp::Reverse(listing.created));
        listings
    }

    pub fn sweep(&self, now: u64) {
        let slots: Vec<Arc<Slot>> = locked(&self.slots).values().cloned().collect();
        let statuses = slots.iter().map(|slot| (slot, locked(&slot.status).clone()));
        let mut open: Vec<_> = statuses.filter(|(_, status)| status.rules.is_some()).collect();
        open.sort_by_key(|(_, status)| std::cmp::Reverse(status.changed));
        open.iter().skip(LIVELY).filter(|(_, status)| !status.is_busy).for_each(|(slot, _)| slot.shed());
        open.sort_by_key(|(_, status)| std::cmp::Reverse((status.followed + FOLLOWED > now, status.visited)));
        let (mut games, mut rules) = (0, HashSet::new());
        for (slot, status) in open {
            let is_crowded = games >= MANY_GAMES || rules.len() >= MANY_RULES && !rules.contains(&status.rules);
            let is_wanted = status.is_busy || status.followed + FOLLOWED > now;
            if status.visited + IDLE <= now || is_crowded && !is_wanted {
                slot.close(now);
            } else {
                games += 1;
                rules.insert(status.rules);
            }
        }
        let is_unused = |key: &u64, it: &mut Compiled| !rules.contains(&Some(*key)) && Arc::strong_count(it) == 1;
        let unused: Vec<_> = locked(&self.rules).extract_if(is_unused).collect();
        // Freeing rules takes a moment, for which the lock is not held.
        drop(unused);
    }

    #[cfg(test)]
    pub fn shed_all(&self) {
        locked(&self.slots).values().for_each(|slot| slot.shed());
    }

    #[cfg(test)]
    pub fn census(&self) -> (usize, usize) {
        let slots: Vec<Arc<Slot>> = locked(&self.slots).values().cloned().collect();
        (slots.iter().filter_map(|slot| slot.if_open(|_| ())).count(), locked(&self.rules).len())
    }
}

/// The same for all rules that a save would hold alike.
fn key(recipe: &Recipe) -> u64 {
    short_hash(Log::write(&Header::default(), recipe, &History::default()).1)
}
