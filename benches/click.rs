//! How long the browser table takes to answer a click, with 20 six-player games open.
//!
//! Each game has a person, whose page also waits for news, and five bots. The people click in turn, far faster than
//! real ones, so other games' bots are at work during most clicks. A click's time includes writing it to disk.

mod client;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use client::{Client, Server};
use serde_json::{Value, json};

const GAMES: u64 = 20;
const CLICKS_EACH: usize = 150;
const TARGET: Duration = Duration::from_millis(50);

fn main() -> ExitCode {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (_server, host) = Server::start(folder.path());
    let seats: Vec<Client> = (0..GAMES).map(|seed| host.launch(seed)).collect();
    for seat in seats.clone() {
        std::thread::spawn(move || seat.news(|_| false));
    }

    let mut times: Vec<Duration> = (0..CLICKS_EACH).flat_map(|_| seats.iter().filter_map(Client::click)).collect();
    times.sort();
    let within = |percent: usize| times[(times.len() - 1) * percent / 100];
    println!("{} clicks in {GAMES} games, against a target of {TARGET:?}", times.len());
    for (name, percent) in [("median", 50), ("95th percentile", 95), ("99th percentile", 99), ("slowest", 100)] {
        println!("{name:<18}{:>7.1} ms", within(percent).as_secs_f64() * 1000.0);
    }
    if within(99) <= TARGET { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

impl Client {
    fn launch(&self, seed: u64) -> Self {
        let seats = ["human", "greedy", "greedy", "greedy", "greedy", "greedy"];
        let game = self.post("launch", &json!({ "ruleset": "ti4", "seats": seats, "seed": seed })).unwrap();
        self.with(&game["seats"][0]["token"])
    }

    /// Follows a game as a page does, until its state is the one wanted or the server stops.
    fn news(&self, is_wanted: impl Fn(&Value) -> bool) -> Option<Value> {
        let mut state = self.post("seat/state", &json!({}))?;
        while !is_wanted(&state) {
            state = self.post("seat/state", &position(&state))?;
        }
        Some(state)
    }

    /// Waits for a decision, and times an answer to it. None once the game is over.
    fn click(&self) -> Option<Duration> {
        let state =
            self.news(|state| !state["decision"].is_null() || !state["end"].is_null() || state["halted"] == true);
        let state = state.unwrap();
        assert!(state["halted"] == false, "a rule has failed");
        let options = state["decision"]["options"].as_array()?;
        let own: Vec<_> = options.iter().filter(|option| option["aside"] == false).collect();
        let number = state["decision"]["number"].as_u64()?;
        let any = own[number as usize % own.len()]["id"].as_str();
        let mut act = position(&state);
        (act["do"], act["number"], act["id"]) =
            ("choose".into(), number.into(), state["suggestion"].as_str().or(any).into());
        let start = Instant::now();
        self.post("seat/act", &act).unwrap();
        Some(start.elapsed())
    }
}

/// What a page tells the server that it already has.
fn position(state: &Value) -> Value {
    let lines = state["log"]["lines"].as_array().map_or(0, Vec::len) as u64;
    json!({ "version": state["version"], "heard": state["log"]["from"].as_u64().unwrap_or(0) + lines })
}
