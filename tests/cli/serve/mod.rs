//! `houserule serve`, as clients meet it over HTTP. Every socket here is one that the test opened on loopback.

mod crowds;
mod proxy;
mod webhooks;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::Folder;
use crate::manual::{blocks, page};
use crate::run::binary;

/// Far longer than any reply should take, and shorter than a request is kept waiting for news.
const PATIENCE: Duration = Duration::from_secs(20);

/// A process that ends with the test.
pub struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Server {
    pub host: Client,
    _process: Running,
}

#[derive(Clone)]
pub struct Client {
    pub origin: String,
    pub secret: String,
}

impl Server {
    /// Keeps its games in the folder itself.
    pub fn start(folder: &Folder, args: &[&str]) -> Self {
        let mut command = Command::new(binary());
        command.arg("serve").args(args).args(["--port", "0", "--json", "--games", "."]).stdout(Stdio::piped());
        command.current_dir(folder.path()).env("HOME", folder.path()).env("XDG_DATA_HOME", folder.path().join("data"));
        let mut process = Running(command.spawn().unwrap());
        let line = BufReader::new(process.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let link: Value = serde_json::from_str(&line).unwrap();
        let (origin, key) = link["url"].as_str().unwrap().split_once("/#").unwrap();
        Self { host: Client { origin: origin.to_owned(), secret: key.to_owned() }, _process: process }
    }

    fn address(&self) -> &str {
        self.host.origin.trim_start_matches("http://")
    }
}

fn agent() -> ureq::config::ConfigBuilder<ureq::typestate::AgentScope> {
    ureq::Agent::config_builder().proxy(None).http_status_as_error(false).timeout_global(Some(PATIENCE))
}

impl Client {
    pub fn with(&self, token: &Value) -> Self {
        Self { secret: token.as_str().unwrap().to_owned(), ..self.clone() }
    }

    /// The status and the text of the reply.
    fn send(&self, route: &str, body: &Value) -> Result<(u16, String), ureq::Error> {
        let request = agent().build().new_agent().post(format!("{}/api/{route}", self.origin));
        let request = request.header("Authorization", format!("Bearer {}", self.secret));
        let mut reply = request.content_type("application/json").send(body.to_string())?;
        Ok((reply.status().as_u16(), reply.body_mut().read_to_string()?))
    }

    #[track_caller]
    pub fn post(&self, route: &str, body: Value) -> Value {
        let (status, text) = self.send(route, &body).unwrap();
        assert_eq!(status, 200, "{text}");
        serde_json::from_str(&text).unwrap()
    }

    /// Starts a game of Pig, and gives its listing and its first seat.
    fn launch_pig(&self, mods: &[&str], seats: &[&str]) -> (Value, Self) {
        let game = self.post("launch", json!({ "ruleset": "pig", "mods": mods, "seats": seats, "seed": 1 }));
        let seat = self.with(&game["seats"][0]["token"]);
        (game, seat)
    }

    /// Follows the game until its state is the one wanted.
    fn until(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut state = self.post("seat/state", json!({}));
        while !is_wanted(&state) {
            state = self.post("seat/state", json!({ "version": state["version"] }));
        }
        state
    }

    fn choose(&self, id: &str) -> Value {
        let state = self.until(|state| state["decision"].is_object());
        let number = &state["decision"]["number"];
        self.post("seat/act", json!({ "do": "choose", "number": number, "id": id, "edition": state["edition"] }))
    }
}

#[test]
fn the_client_in_the_manual_plays_a_game_at_the_server() {
    let manual = page("protocol");
    let client = blocks(&manual).into_iter().find(|block| block.text.contains("seat/act")).unwrap().text;
    let folder = Folder::new().file("client.py", client);
    let server = Server::start(&folder, &[]);
    let mut python = Command::new("python3");
    python.arg(folder.path().join("client.py")).arg(format!("{}/#{}", server.host.origin, server.host.secret));
    let output = python.env("no_proxy", "*").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("Winners: ["), "{output:?}");
}

#[test]
fn a_picked_seed_is_wide_and_told_to_nobody_until_the_game_ends() {
    let folder = Folder::new();
    let server = Server::start(&folder, &[]);
    let game = server.host.post("launch", json!({ "ruleset": "pig", "seats": ["human", "greedy"] }));
    let save = std::fs::read_to_string(folder.path().join(format!("{}.save", game["id"].as_str().unwrap()))).unwrap();
    let header: Value = serde_json::from_str(save.lines().nth(1).unwrap().split_once(' ').unwrap().1).unwrap();
    let seed = header["game"]["seed"].as_u64().unwrap();
    assert!(seed > u64::from(u32::MAX));

    let seat = server.host.with(&game["seats"][0]["token"]);
    let mut told = vec![game.to_string(), server.host.post("games", json!({})).to_string()];
    for client in [&seat, &seat.with(&game["spectator"])] {
        for route in ["state", "about", "reference", "review", "why"] {
            told.push(client.send(&format!("seat/{route}"), &json!({ "answer": 0, "question": "seed" })).unwrap().1);
        }
    }
    assert!(told.iter().all(|text| !text.contains(&seed.to_string())));
    seat.post("seat/act", json!({ "do": "hand_over", "bot": "greedy" }));
    server.host.post("game", json!({ "game": game["id"], "do": "hurry" }));
    assert_eq!(seat.until(|state| state["end"].is_object())["end"]["seed"], seed.to_string());
}

#[test]
fn a_guest_is_never_shown_the_path_of_a_missing_save() {
    let folder = Folder::new();
    let (game, _) = Server::start(&folder, &[]).host.launch_pig(&[], &["human", "human"]);
    let name = format!("{}.save", game["id"].as_str().unwrap());
    std::fs::remove_file(folder.path().join(&name)).unwrap();
    let host = Server::start(&folder, &[]);
    let (status, text) = host.host.with(&game["seats"][0]["token"]).send("seat/state", &json!({})).unwrap();
    assert!(status == 410 && text.contains("cannot be opened") && !text.contains(&name) && !text.contains("os error"));
    assert!(host.host.post("games", json!({}))[0]["problem"].as_str().unwrap().contains(&name));
}
