//! The list of games, and what a host's many games cost.

use serde_json::{Value, json};

use super::{Host, TOY, assert_refused};
use crate::game::Rules;
use crate::session::{By, Session, Storage};
use crate::shelf::Store;

const HOUR: u64 = 3_600_000;

#[test]
fn the_list_tells_games_apart_and_removes_them_without_loss() {
    let host = Host::new(TOY);
    let launch = json!({ "ruleset": "./toy", "sets": ["target=1"], "seats": ["human", "human"], "names": ["Ann"] });
    let (won, open) = (host.ask("launch", launch).unwrap(), host.launch(&["human", "human"]));
    host.page(&won["seats"][0]["token"]).choose("score");
    host.manage(&open, json!({ "do": "rename", "title": "Friday" })).unwrap();

    let host = host.restarted(TOY);
    let games = host.ask("games", json!({})).unwrap();
    let listed = |game: &Value| games.as_array().unwrap().iter().find(|it| it["id"] == game["id"]).unwrap();
    assert_eq!(listed(&won)["result"], "Won by Ann (Red)");
    assert_eq!(["title", "rules", "stage"].map(|key| &listed(&open)[key]), ["Friday", "Toy", "Round 1"]);
    assert!(listed(&open)["waiting"].as_str().unwrap().contains("Red") && listed(&open)["result"].is_null());

    for _ in 0..2 {
        assert_eq!(host.manage(&open, json!({ "do": "remove" })).unwrap(), Value::Null);
    }
    assert_refused(host.page(&open["seats"][0]["token"]).ask("state", json!({})), "not a seat");
    assert!(host.storage.0.read(format!("removed/games/{}.save", open["id"].as_str().unwrap()).as_ref()).is_ok());
    assert_eq!(host.restarted(TOY).ask("games", json!({})).unwrap().as_array().unwrap().len(), 1);
}

#[test]
fn games_share_their_rules_and_are_let_go_when_idle() {
    let host = Host::new(TOY);
    let games: Vec<Value> = (0..5).map(|_| host.launch(&["human", "human"])).collect();
    host.page(&games[0]["seats"][0]["token"]).choose("score");
    assert_eq!(host.service.census(), (5, 1));
    host.wait(HOUR);
    host.service.sweep(host.now.get());
    assert_eq!(host.ask("games", json!({})).unwrap()[0]["stage"], "Round 1");
    assert_eq!(host.service.census(), (0, 0));
    host.page(&games[0]["seats"][1]["token"]).choose("score");
    host.page(&games[1]["seats"][0]["token"]).choose("score");
    assert_eq!(host.service.census(), (2, 1));
}

#[test]
fn many_different_rules_are_not_all_kept_but_those_in_use_are() {
    let host = Host::new(TOY);
    let launch = |target: usize| json!({ "ruleset": "./toy", "sets": [format!("target={target}")], "seats": ["human", "human"] });
    let first = host.ask("launch", launch(5)).unwrap();
    host.page(&first["seats"][0]["token"]).choose("shop");
    for target in 10..30 {
        host.wait(100);
        host.ask("launch", launch(target)).unwrap();
    }
    assert_eq!(host.service.census(), (8, 8));
    host.page(&first["seats"][0]["token"]).choose("apple");
    assert_eq!(host.service.census(), (8, 8));
}

#[test]
fn a_guest_is_told_plainly_of_a_missing_or_damaged_save_and_the_host_why() {
    let host = Host::new(TOY);
    let game = host.launch(&["human", "human"]);
    let name = format!("{}.save", game["id"].as_str().unwrap());
    let whole = host.storage.read(&name).unwrap().unwrap();
    host.storage.set_aside(&name).unwrap();
    let host = host.restarted(TOY);
    let [red, _] = host.pages(&game);
    for cause in ["is missing", "is cut short"] {
        let refusal = red.ask("state", json!({})).unwrap_err();
        assert!(refusal.status == 410 && !refusal.message.contains(&name), "{refusal:?}");
        assert!(host.ask("games", json!({})).unwrap()[0]["problem"].as_str().unwrap().contains(cause));
        host.storage.write(&name, &whole[..200]).unwrap();
    }
    host.storage.write(&name, &whole).unwrap();
    red.choose("score");
}

#[test]
fn a_bots_answer_is_dropped_if_the_game_changed_while_it_thought() {
    let host = Host::new(TOY);
    let name = format!("{}.save", host.launch(&["human", "greedy"])["id"].as_str().unwrap());
    let mut session = Session::open(host.storage.open(&name).unwrap(), Rules::from_recipe).unwrap();
    ["shop", "decline", "done"].into_iter().for_each(|id| session.answer(1, id, By::Person).unwrap());
    let thinking = session.bot_turn().unwrap();
    session.rewind(2).unwrap();
    session.bot_answered(thinking.think()).unwrap();
    assert_eq!((session.answers().len(), session.game().seat()), (2, Some(1)));
}

#[test]
fn a_seat_with_no_key_cannot_host_and_bad_requests_are_named() {
    let host = Host::new(TOY);
    let [red] = host.pages(&host.launch(&["human", "greedy"]));
    assert_refused(host.call("games", &red.token, &json!({})), "the host's");
    assert_refused(host.call("seat/state", "abc", &json!({})), "not whole");
    assert_refused(red.ask("act", json!({ "do": "choose", "number": 1 })), "missing field `id`");
    assert_refused(red.ask("act", json!({ "do": "dance" })), "`dance`");
    assert_refused(red.act(json!({ "do": "choose", "id": "dance" })), "not one of the options");
    assert_refused(host.ask("launch", json!({ "ruleset": "../other", "seats": ["human"] })), "not on offer");
}
