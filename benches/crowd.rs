//! How much memory the browser table needs with 200 eight-player games of `pok` open. It reads `/proc`, so it needs Linux.
//!
//! Bots play one game almost to its end, so that its log is as long as any. The server is given 200 copies of that,
//! with people in every seat. Each game is opened, followed by a page, and given a few answers. A number, as in
//! `cargo bench --bench crowd -- 300`, stops the copies after that many answers.

mod client;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use client::{Client, Server};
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
        let answered = (1..=8).cycle().take(24).filter_map(|seat| answer(&host.with(&token(game, seat))));
        assert!(answered.take(2).count() > 0, "nobody is asked");
        std::thread::spawn(move || follow(&onlooker, |_| false));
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

/// Its save, and what the table keeps beside that.
fn long_game(folder: &Path) -> (String, Value) {
    let (_server, host) = Server::start(folder);
    let launch = json!({ "ruleset": "ti4", "mods": ["pok"], "seats": vec!["greedy"; 8], "seed": 1 });
    let game = host.post("launch", &launch).unwrap();
    host.post("game", &json!({ "game": game["id"], "do": "hurry" })).unwrap();
    follow(&host.with(&game["spectator"]), |state| state["end"].is_object()).unwrap();
    let read = |ending| fs::read_to_string(folder.join(format!("{}.{ending}", game["id"].as_str().unwrap()))).unwrap();
    let save = read("save");
    let lines: Vec<&str> = save.split_inclusive('\n').collect();
    let first = lines.iter().position(|line| is_answer(line)).unwrap();
    let most = std::env::args().find_map(|arg| arg.parse::<usize>().ok()).unwrap_or(lines.len());
    (lines[..(first + most).min(lines.len() - LEFT)].concat(), serde_json::from_str(&read("seats")).unwrap())
}

fn is_answer(line: &str) -> bool {
    line.split_once(' ').is_some_and(|(_, record)| record.starts_with("{\"answer\":"))
}

fn follow(page: &Client, is_wanted: impl Fn(&Value) -> bool) -> Option<()> {
    let mut state = page.post("seat/state", &json!({}))?;
    while !is_wanted(&state) {
        let heard = state["log"]["from"].as_u64()? + state["log"]["lines"].as_array()?.len() as u64;
        state = page.post("seat/state", &json!({ "version": state["version"], "heard": heard }))?;
    }
    Some(())
}

/// None if the seat is not asked.
fn answer(seat: &Client) -> Option<Value> {
    let state = seat.post("seat/state", &json!({ "hidden": true })).unwrap();
    let own = state["decision"]["options"].as_array()?.iter().rfind(|option| option["aside"] == false);
    let id = state["suggestion"].as_str().or(own.unwrap()["id"].as_str());
    let act = json!({ "do": "choose", "number": state["decision"]["number"], "id": id, "hidden": true });
    Some(seat.post("seat/act", &act).unwrap())
}
