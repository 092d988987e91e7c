//! The service as pages use it, with files in memory and a clock that moves only when told to.

mod back;
mod hosting;
mod launching;
mod out_of_turn;
mod people;
mod planning;
mod plans;
mod reading;
#[path = "../../../tests/inside/round.rs"]
mod round;
mod waits;

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::MemoryStorage;
use super::{Call, Post, Service, Setup, Surroundings, Work};
use crate::protocol::{Reply, Secret};
use crate::shelf::{Desk, MemoryDesk, Request};

pub const CARDS: &str = include_str!("cards.toml");
pub const TOY: &str = include_str!("toy.toml");

#[derive(Default)]
pub struct StandIn {
    pub posts: Mutex<Vec<Post>>,
    /// The games that may have work to do.
    awake: Mutex<Vec<String>>,
}

impl Surroundings for StandIn {
    fn random(&self) -> u128 {
        static COUNT: AtomicU64 = AtomicU64::new(1);
        crate::bots::mix(COUNT.fetch_add(1, Ordering::Relaxed)).into()
    }

    fn wake(&self, game: &str) {
        self.awake.lock().unwrap().push(game.to_owned());
    }

    fn post(&self, _: &str, post: Post) {
        self.posts.lock().unwrap().push(post);
    }
}

pub struct Host {
    pub service: Service,
    pub storage: MemoryStorage,
    pub around: Arc<StandIn>,
    pub now: Cell<u64>,
}

/// One link to a game.
pub struct Page<'a> {
    pub host: &'a Host,
    pub token: String,
}

impl Host {
    /// Offers these rules as `./toy`, beside the bundled ones.
    pub fn new(rules: &str) -> Self {
        Self::over(MemoryStorage::default(), rules, 1_000_000)
    }

    fn over(storage: MemoryStorage, rules: &str, now: u64) -> Self {
        let (store, around) = (MemoryDesk::default(), Arc::<StandIn>::default());
        store.write("toy/ruleset.toml".as_ref(), rules.as_bytes()).unwrap();
        let offered = Request { ruleset: "./toy".into(), ..Request::default() };
        let setup = Setup { key: Secret::new(7), storage: Arc::new(storage.clone()), store: Arc::new(store), offered };
        let (service, warnings) = Service::new(setup, around.clone()).unwrap();
        assert_eq!(warnings, [""; 0]);
        Self { service, storage, around, now: now.into() }
    }

    /// As after a crash, with the rules' files as they are now.
    pub fn restarted(&self, rules: &str) -> Self {
        Self::over(self.storage.clone(), rules, self.now.get())
    }

    /// Makes a request, and then lets the games do all that they can.
    pub fn call(&self, route: &str, secret: &str, body: &Value) -> Reply<Value> {
        let call = Call { route, secret, body: &serde_json::to_vec(body).unwrap(), is_repeat: false };
        let response = self.service.handle(call, self.now.get());
        self.wait(0);
        Ok(serde_json::from_str(&response?.json).unwrap())
    }

    pub fn ask(&self, route: &str, body: Value) -> Reply<Value> {
        self.call(route, &Secret::new(7).to_string(), &body)
    }

    /// Lets this many milliseconds pass.
    pub fn wait(&self, milliseconds: u64) {
        let end = self.now.get() + milliseconds;
        loop {
            let mut games = std::mem::take(&mut *self.around.awake.lock().unwrap());
            games.sort();
            games.dedup();
            let mut next = None;
            for game in games {
                let mut work = Work::Now;
                while work == Work::Now {
                    work = self.service.work(&game, || self.now.get());
                }
                if let Work::At(time) = work {
                    next = next.into_iter().chain([time]).min();
                    self.around.wake(&game);
                }
            }
            let Some(time) = next.filter(|&time| time <= end) else { return self.now.set(end) };
            self.now.set(time.max(self.now.get() + 1));
        }
    }

    /// Starts the toy game, and gives its listing.
    pub fn launch(&self, seats: &[&str]) -> Value {
        self.ask("launch", json!({ "ruleset": "./toy", "seats": seats, "seed": 1 })).unwrap()
    }

    pub fn page(&self, token: &Value) -> Page<'_> {
        Page { host: self, token: token.as_str().unwrap().to_owned() }
    }

    pub fn pages<const N: usize>(&self, game: &Value) -> [Page<'_>; N] {
        std::array::from_fn(|index| self.page(&game["seats"][index]["token"]))
    }

    /// Does something to a game as its host, and gives its listing.
    pub fn manage(&self, game: &Value, mut act: Value) -> Reply<Value> {
        act["game"] = game["id"].clone();
        let games = self.ask("game", act)?;
        Ok(games.as_array().unwrap().iter().find(|it| it["id"] == game["id"]).cloned().unwrap_or_default())
    }
}

impl Page<'_> {
    pub fn ask(&self, route: &str, body: Value) -> Reply<Value> {
        self.host.call(&format!("seat/{route}"), &self.token, &body)
    }

    #[track_caller]
    pub fn state(&self) -> Value {
        self.ask("state", json!({})).unwrap()
    }

    /// A request as the page would make it now.
    pub fn filled(&self, mut act: Value) -> Value {
        let state = self.state();
        act["edition"] = state["edition"].clone();
        if act["number"].is_null() {
            act["number"] = state["decision"]["number"].clone();
        }
        act
    }

    pub fn act(&self, act: Value) -> Reply<Value> {
        self.ask("act", self.filled(act))
    }

    /// Takes each of these options in turn.
    #[track_caller]
    pub fn choose(&self, ids: &str) {
        for id in ids.split(' ') {
            self.act(json!({ "do": "choose", "id": id })).unwrap();
        }
    }

    pub fn log(&self) -> Vec<String> {
        serde_json::from_value(self.state()["log"]["lines"].take()).unwrap()
    }

    /// The lines of the log that are the game's own.
    pub fn events(&self) -> Vec<String> {
        let entries = self.state()["log"]["entries"].take();
        self.log().into_iter().enumerate().filter(|(at, _)| entries[at]["table"] == false).map(|it| it.1).collect()
    }
}

#[track_caller]
pub fn assert_refused(reply: Reply<Value>, words: &str) {
    let message = reply.unwrap_err().message;
    assert!(message.contains(words), "{message}");
}
