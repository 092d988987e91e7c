//! How much memory the browser table needs with 200 eight-player games of `pok` open. It reads `/proc`, so it needs Linux.
//!
//! Bots play one game almost to its end, so that its log is as long as any. The server is given 200 copies of that,
//! with people in every seat. Each game is opened, followed by a page, and given a few answers. A number, as in
//! `cargo bench --bench crowd -- 300`, stops the copies after that many answers.

mod client;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use client::{Client, Server, houserule};
use serde_json::{Value, json};

const GAMES: usize = 200;
const TARGET_MB: usize = 500;
/// How many answers before the end the copies stop.
const LEFT: usize = 100;

fn main() -> ExitCode {
    let [first, copies] = [(); 2].map(|()| tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let (save, mut record) = long_game(first.path());
    let token = |game: usize, seat: usize| json!(format!("{:032x}", game * 16 + seat));
    for game in 0..GAMES {
        record["spectator"] = token(game, 0);
        for (seat, kept) in (1..).zip(record["seats"].as_array_mut().unwrap()) {
            (kept["token"], kept["player"]) = (token(game, seat), json!("human"));
        }
        fs::write(copies.path().join(format!("{game}.save")), &save).unwrap();
        fs::write(copies.path().join(format!("{game}.seats")), record.to_string()).unwrap();
    }

    let (server, host) = Server::start(copies.path());
    for game in 0..GAMES {
        let onlooker = host.with(&token(game, 0));
        let state = onlooker.post("seat/state", &json!({})).unwrap();
        let seats = (1..=8).cycle().take(24).map(|seat| host.with(&token(game, seat)));
        let answered = seats.filter_map(|seat| answer(&seat, heard(&state)));
        assert!(answered.take(2).count() > 0, "nobody is asked");
        std::thread::spawn(move || follow(&onlooker, state));
    }

    let process = Path::new("/proc").join(server.0.id().to_string());
    let files = fs::read_dir(process.join("fd")).unwrap().filter_map(|file| fs::read_link(file.ok()?.path()).ok());
    let open = files.filter(|path| path.extension().is_some_and(|ending| ending == "save")).count();
    let status = fs::read_to_string(process.join("status")).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok());
    let peak = peak.map(|kibibytes: usize| kibibytes * 1024 / 1_000_000).unwrap();
    let answers = save.lines().filter(|line| is_answer(line)).count();
    println!("{open} games of {answers} answers are open. The peak was {peak} MB, against a target of {TARGET_MB} MB");
    if open == GAMES && peak < TARGET_MB { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Its save, and what the table keeps beside a game like it.
fn long_game(folder: &Path) -> (String, Value) {
    let path = folder.join("played");
    let mut play = houserule();
    play.args(["play", "ti4", "--mod", "pok", "--seed", "1", "--players", "8", "--seats", "greedy", "--save"])
        .arg(&path);
    assert!(play.output().unwrap().status.success());
    let save = fs::read_to_string(path).unwrap();
    let lines: Vec<&str> = save.split_inclusive('\n').collect();
    let first = lines.iter().position(|line| is_answer(line)).unwrap();
    let most = std::env::args().find_map(|arg| arg.parse::<usize>().ok()).unwrap_or(lines.len());

    let (_server, host) = Server::start(folder);
    let game = host.post("launch", &json!({ "ruleset": "ti4", "mods": ["pok"], "seats": vec!["human"; 8] })).unwrap();
    let record = fs::read(folder.join(format!("{}.seats", game["id"].as_str().unwrap()))).unwrap();
    (lines[..(first + most).min(lines.len() - LEFT)].concat(), serde_json::from_slice(&record).unwrap())
}

fn is_answer(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(_, record)| record.starts_with("{\"answer\":"))
}

/// How long the log is that a page has, once it has this state.
fn heard(state: &Value) -> u64 {
    state["log"]["from"].as_u64().unwrap() + state["log"]["lines"].as_array().unwrap().len() as u64
}

/// Asks for news until the server stops.
fn follow(page: &Client, mut state: Value) -> Option<()> {
    loop {
        let position = json!({ "version": state["version"], "heard": heard(&state) });
        drop(state);
        state = page.post("seat/state", &position)?;
    }
}

/// None if the seat is not asked. It has `heard` at least as much as an onlooker.
fn answer(seat: &Client, heard: u64) -> Option<Value> {
    let state = seat.post("seat/state", &json!({ "hidden": true, "heard": heard })).unwrap();
    let own = state["decision"]["options"].as_array()?.iter().rfind(|option| option["aside"] == false);
    let (id, number) = (state["suggestion"].as_str().or(own.unwrap()["id"].as_str()), &state["decision"]["number"]);
    let act = json!({ "do": "choose", "number": number, "id": id, "hidden": true, "heard": heard });
    Some(seat.post("seat/act", &act).unwrap())
}
