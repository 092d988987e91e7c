//! No bot, mod, tab or client keeps anybody else waiting.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc;

use serde_json::json;

use super::{PATIENCE, Server};
use crate::Folder;

/// Once Red's first turn is over, Blue is asked for ever.
fn endless(body: &str) -> Folder {
    let head = "[mod]\nid = 'endless'\nfor = 'pig'\n[ability.endless]\non = 'before turn'\nif = 'player == blue'";
    Folder::new().file("endless.toml", format!("{head}\ndo = '''\nwhile true {{\n{body}\nask blue \"Again?\"\n}}\n'''"))
}

#[test]
fn people_are_answered_while_sixteen_bots_think() {
    let folder = endless("let n = 0\nrepeat 200000 { n += 1 }");
    let server = Server::start(&folder, &["pig", "--mod", "./endless.toml"]);
    let seats: Vec<_> = (0..16).map(|_| server.host.launch_pig(&["./endless.toml"], &["human", "search"]).1).collect();
    let (_, other) = server.host.launch_pig(&[], &["human", "human"]);
    for seat in &seats {
        seat.choose("roll");
        seat.choose("hold");
    }
    for seat in &seats {
        let state = seat.post("seat/act", json!({ "do": "say", "text": "Still there?" }));
        assert_eq!((&state["waiting"]["seats"], &state["halted"]), (&json!([2]), &json!(false)));
    }
    assert_eq!(other.choose("roll")["decision"]["number"], 2);
}

#[test]
fn a_runaway_mod_stops_its_own_game_and_no_other() {
    let folder = endless("let w = \"0123456789\"\nrepeat 10 { w = \"{w}{w}\" }\nrepeat 200 { say \"{w}\" }");
    let server = Server::start(&folder, &["pig", "--mod", "./endless.toml"]);
    let (game, seat) = server.host.launch_pig(&["./endless.toml"], &["human", "greedy"]);
    let (_, other) = server.host.launch_pig(&[], &["human", "human"]);
    seat.choose("roll");
    seat.choose("hold");
    assert_eq!(other.choose("roll")["decision"]["number"], 2);
    let problem = loop {
        let games = server.host.post("games", json!({}));
        let listing = games.as_array().unwrap().iter().find(|it| it["id"] == game["id"]).unwrap();
        match listing["problem"].as_str() {
            Some(problem) => break problem.to_owned(),
            None => std::thread::sleep(PATIENCE / 200),
        }
    };
    assert!(problem.contains("endless.toml"), "{problem}");
    assert_eq!(other.choose("hold")["halted"], false);
}

#[test]
fn six_tabs_leave_a_browser_connections_for_its_clicks() {
    let folder = Folder::new();
    let server = Server::start(&folder, &[]);
    let (_, seat) = server.host.launch_pig(&[], &["human", "human"]);
    let (version, (sender, replies)) = (seat.post("seat/state", json!({}))["version"].take(), mpsc::channel());
    for _ in 0..6 {
        let (seat, sender, poll) = (seat.clone(), sender.clone(), json!({ "version": version, "browser": "one" }));
        std::thread::spawn(move || sender.send(seat.post("seat/state", poll)["version"].take()));
    }
    let next = |_| replies.recv_timeout(PATIENCE).unwrap();
    assert!((0..3).map(next).all(|unchanged| unchanged == version));
    seat.choose("roll");
    assert!((0..3).map(next).all(|news| news != version));
}

#[test]
fn half_a_request_delays_nobody_and_is_dropped() {
    let folder = Folder::new();
    let server = Server::start(&folder, &[]);
    let head = "POST /api/games HTTP/1.1\r\nHost: localhost\r\n";
    let halves = [head.to_owned(), format!("{head}Content-Type: application/json\r\nContent-Length: 9\r\n\r\n{{")];
    let streams = halves.map(|half| {
        let mut stream = TcpStream::connect(server.address()).unwrap();
        stream.write_all(half.as_bytes()).and_then(|()| stream.set_read_timeout(Some(PATIENCE))).unwrap();
        stream
    });
    assert_eq!(server.host.launch_pig(&[], &["human", "human"]).1.choose("roll")["halted"], false);
    for mut stream in streams {
        // This fails if the server keeps the connection open.
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}
