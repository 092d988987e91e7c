//! All of a host's tables, behind the routes that pages and clients call.
//!
//! A front end passes each request to [`Service::handle`], calls [`Service::work`] for a game that it is told to wake,
//! and now and then calls [`Service::sweep`]. Any of them may run on several threads at once. Times are milliseconds
//! since 1970.

mod games;
mod host;
mod seat;
mod trial;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::launch::Shelf;
use super::table::Step;
use super::{Post, Storage, Stored};
use crate::package::MAX_PACKAGE_BYTES;
use crate::protocol::{Refusal, Reply, Secret};
use crate::shelf::{Desk, Request};
use crate::workshop::Workshop;
use games::Games;

/// What a service is made from.
pub struct Setup {
    /// The host's.
    pub key: Secret,
    pub storage: Arc<dyn Storage>,
    /// Where the packages are that are not bundled.
    pub store: Arc<dyn Desk>,
    /// What the launch page starts with. Its ruleset may be blank.
    pub offered: Request,
}

/// What a service needs of its front end. None of these may call the service, or wait for anything.
pub trait Surroundings: Send + Sync {
    /// Bits that nobody can guess.
    fn random(&self) -> u128;

    /// A game has changed: those who wait for news of it should ask again, and it may have work to do.
    fn wake(&self, game: &str);

    /// Sends a webhook's message, and later tells [`Service::posted`] how that went.
    fn post(&self, game: &str, post: Post);
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    /// What follows `/api/`.
    pub route: &'a str,
    /// The host's key, or a seat's token.
    pub secret: &'a str,
    pub body: &'a [u8],
    /// Whether the front end is asking again, for a request that it has kept waiting.
    pub is_repeat: bool,
}

pub struct Response {
    pub json: String,
    /// Whether the asker has this already, and would rather wait until the game is woken.
    pub is_old: bool,
}

/// When a game next has work to do, unless it is woken before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Now,
    At(u64),
    Done,
}

pub struct Service {
    key: Secret,
    shelf: Shelf,
    workshop: Workshop,
    games: Games,
    surroundings: Arc<dyn Surroundings>,
    /// The last few launches that gave a `request`, each with its game.
    launched: Mutex<VecDeque<(String, String)>>,
}

impl Service {
    /// Finds the games that are kept, and opens none. Also gives a warning for each that cannot be listed.
    pub fn new(setup: Setup, surroundings: Arc<dyn Surroundings>) -> Stored<(Self, Vec<String>)> {
        let (games, warnings) = Games::find(setup.storage, surroundings.clone())?;
        let workshop = Workshop::new(setup.store.clone());
        let shelf = Shelf { store: setup.store, offered: setup.offered };
        Ok((Self { key: setup.key, shelf, workshop, games, surroundings, launched: Mutex::default() }, warnings))
    }

    pub fn handle(&self, call: Call, now: u64) -> Reply<Response> {
        let secret = Secret::parse(call.secret).ok_or_else(|| {
            Refusal::forbidden(
                "This link is not whole. Use your seat's link, or the one that `houserule serve` printed.",
            )
        })?;
        match call.route.strip_prefix("seat/") {
            Some(route) => self.for_seat(Call { route, ..call }, secret, now),
            None if secret == self.key => self.for_host(call, now),
            None => Err(Refusal::forbidden("This page is the host's. Use the link that `houserule serve` printed.")),
        }
    }

    /// How large the body of a request may be. Only the host sends files, and the largest mod fits in base 64.
    pub fn most_bytes(&self, route: &str, secret: &str) -> usize {
        let has_files = route.starts_with("desk/") || route.starts_with("workshop/");
        if has_files && Secret::parse(secret) == Some(self.key) { MAX_PACKAGE_BYTES / 2 * 3 } else { 64 << 10 }
    }

    /// The game of which a seat's request may wait for news.
    pub fn game_of(&self, token: &str) -> Option<String> {
        Some(self.games.seat(Secret::parse(token)?).ok()?.0.id.clone())
    }

    /// Does a little of what a game does without people. Nobody is kept from the game while a bot thinks.
    /// Afterwards, those who wait for news should ask again.
    pub fn work(&self, game: &str, now: impl Fn() -> u64) -> Work {
        let Ok(slot) = self.games.named(game) else { return Work::Done };
        let step = slot.if_open(|table| {
            let step = table.advance(now());
            if matches!(step, Step::Think(_) | Step::Again) {
                return step;
            }
            // A failure shows at the next answer, which is then refused.
            let _ = table.session.sync();
            let (post, again) = table.call(now());
            post.into_iter().for_each(|post| self.surroundings.post(game, post));
            let until = if let Step::Until(time) = step { Some(time) } else { None };
            until.into_iter().chain(again).min().map_or(Step::Rest, Step::Until)
        });
        let work = match step {
            Some(Step::Think(turn)) => {
                let answer = turn.think();
                slot.if_open(|table| {
                    table.bot_answered(answer, now());
                    table.advance(now());
                });
                Work::Now
            }
            Some(Step::Again) => Work::Now,
            Some(Step::Until(time)) => Work::At(time),
            Some(Step::Rest) | None => Work::Done,
        };
        slot.set_busy(work == Work::Now);
        work
    }

    /// Closes the games that nobody is at, and lets go of their rules and files.
    pub fn sweep(&self, now: u64) {
        self.games.sweep(now);
    }

    /// How many games are open, and how many sets of rules they have between them.
    #[cfg(test)]
    pub fn census(&self) -> (usize, usize) {
        self.games.census()
    }

    /// Treats every open game as a crowded server treats its quiet ones.
    #[cfg(test)]
    pub fn shed_all(&self) {
        self.games.shed_all();
    }

    /// Notes why a webhook's message did not arrive, or with none that it did.
    pub fn posted(&self, game: &str, problem: Option<String>) {
        self.games.named(game).into_iter().for_each(|slot| slot.set_webhook_problem(problem.clone()));
    }
}

impl Call<'_> {
    fn read<T: DeserializeOwned>(&self) -> Reply<T> {
        Refusal::reading(self.body)
    }

    fn unknown(&self) -> Refusal {
        Refusal::new(404, "There is no such request.")
    }
}

fn respond(message: &impl Serialize) -> Reply<Response> {
    Ok(Response { json: serde_json::to_string(message).map_err(Refusal::broken)?, is_old: false })
}

/// What a lock guards is whole even after a panic, since each change is made only once it has been written.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
