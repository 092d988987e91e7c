//! Webhooks, against a stand-in on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

use serde_json::{Value, json};

use super::{Client, PATIENCE, Server};
use crate::Folder;

/// Gives its address, and the messages that it gets. It replies with each status in turn, and after those hangs.
fn stand_in(statuses: &'static [u16]) -> (String, Receiver<Value>) {
    let (listener, (sender, messages)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let url = format!("http://{}/hook", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut open = Vec::new();
        for (index, stream) in listener.incoming().enumerate() {
            let mut stream = BufReader::new(stream.unwrap());
            let head: Vec<_> = stream.by_ref().lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
            let length =
                head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
            let _ = sender.send(serde_json::from_reader(stream.by_ref().take(length.unwrap())).unwrap());
            match statuses.get(index) {
                Some(status) => write!(stream.get_mut(), "HTTP/1.1 {status} X\r\nContent-Length: 0\r\n\r\n").unwrap(),
                None => open.push(stream),
            }
        }
    });
    (url, messages)
}

/// A game in which Red is looking and Blue is not.
fn game_with(host: &Client, url: &str, form: &str) -> Client {
    let (game, red) = host.launch_pig(&[], &["human", "human"]);
    red.post("seat/state", json!({}));
    host.post("game", json!({ "game": game["id"], "do": "webhook", "webhook": { "url": url, "form": form } }));
    red
}

fn problem(host: &Client) -> String {
    let look = |_| {
        std::thread::sleep(PATIENCE / 200);
        host.post("games", json!({}))[0]["webhook_problem"].as_str().map(str::to_owned)
    };
    (0..200).find_map(look).unwrap()
}

#[test]
fn a_seat_that_is_needed_is_called_even_if_the_service_is_busy_at_first() {
    let (folder, (url, messages)) = (Folder::new(), stand_in(&[204, 429, 204]));
    let server = Server::start(&folder, &[]);
    let red = game_with(&server.host, &url, "discord");
    red.choose("roll");
    red.choose("hold");
    let [greeting, refused, call] = [(); 3].map(|()| messages.recv_timeout(PATIENCE).unwrap()["content"].take());
    assert!(greeting.as_str().unwrap().contains("will be called here"));
    assert!(call == refused && call.as_str().unwrap().starts_with(r"Blue\: you are needed in Pig"), "{call}");
}

#[test]
fn a_webhook_that_refuses_or_hangs_holds_up_no_play_and_the_host_is_told() {
    for (statuses, told) in [(&[404, 404][..], "status 404"), (&[], "did not answer in time")] {
        let (folder, (url, messages)) = (Folder::new(), stand_in(statuses));
        let server = Server::start(&folder, &[]);
        let red = game_with(&server.host, &url, "slack");
        assert!(messages.recv_timeout(PATIENCE).unwrap()["text"].is_string());
        red.choose("roll");
        assert_eq!(red.choose("hold")["waiting"]["seats"], json!([2]));
        assert!(problem(&server.host).contains(told));
    }
}
