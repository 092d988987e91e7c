//! Taking back, asking the table, and replaying under new rules.

use serde_json::{Value, json};

use super::{Host, Page, TOY, assert_refused};

fn back() -> Value {
    json!({ "do": "back" })
}

fn agree(page: &Page, yes: bool) {
    page.act(json!({ "do": "agree", "proposal": page.state()["proposal"]["id"], "yes": yes })).unwrap();
}

#[test]
fn a_seat_takes_back_its_own_answers_one_by_one() {
    let host = Host::new(TOY);
    let [red, blue] = host.pages(&host.launch(&["human", "human"]));
    let first = red.state();
    assert_refused(red.act(back()), "no answer");
    red.choose("shop apple pear");
    red.act(back()).unwrap();
    assert_eq!(blue.log(), ["Red buys Apple", "Red has 1", "Red took back a choice."]);
    red.act(back()).unwrap();
    let again = red.act(back()).unwrap();
    assert_eq!([&again["view"], &again["decision"]], [&first["view"], &first["decision"]]);
    assert_eq!(again["back"]["free"], false);
    assert_refused(blue.act(back()), "no answer");
}

#[test]
fn the_line_is_a_die_a_hidden_card_or_another_persons_answer() {
    for (answers, reason) in [("throw", "dice were rolled"), ("draw", "hidden was shown"), ("done", "another player")] {
        let host = Host::new(TOY);
        let game = host.launch(&["human", "human"]);
        let [red, blue] = host.pages(&game);
        red.choose(answers);
        if answers == "done" {
            assert_eq!(red.state()["back"]["free"], true);
            blue.choose("shop");
        }
        assert_refused(red.act(back()), reason);
        let restarted = host.restarted(TOY);
        assert_refused(restarted.page(&game["seats"][0]["token"]).act(back()), reason);
    }
}

#[test]
fn answers_after_the_line_are_free_even_after_a_restart_or_a_bots_turn() {
    let host = Host::new(TOY);
    let game = host.launch(&["human", "greedy"]);
    host.page(&game["seats"][0]["token"]).choose("throw done");
    let host = host.restarted(TOY);
    let [red] = host.pages(&game);
    assert_eq!(red.events().len(), 2);
    red.act(back()).unwrap();
    assert_eq!(red.events().len(), 1);
    assert_refused(red.act(back()), "dice");
    // Nobody else's leave is needed.
    red.act(json!({ "do": "ask_back", "number": 1 })).unwrap();
    assert_eq!(red.events().len(), 0);
    assert!(red.log().last().unwrap().contains("they will come out the same way again"));
}

#[test]
fn a_request_that_is_sent_twice_takes_effect_once() {
    let host = Host::new(TOY);
    let launch = json!({ "ruleset": "./toy", "seats": ["human", "human"], "request": "a" });
    let game = host.ask("launch", launch.clone()).unwrap();
    assert_eq!(host.ask("launch", launch).unwrap()["id"], game["id"]);
    assert_eq!(host.ask("games", json!({})).unwrap().as_array().unwrap().len(), 1);

    let [red, _] = host.pages(&game);
    red.choose("shop apple apple");
    let twice = |act: Value| {
        let act = red.filled(act);
        red.ask("act", act.clone()).unwrap();
        let once = red.state();
        let _ = red.ask("act", act);
        assert_eq!(red.state(), once);
    };
    twice(json!({ "do": "choose", "id": "apple" }));
    twice(back());
    twice(json!({ "do": "restore" }));
    twice(json!({ "do": "say", "text": "Hello", "request": "b" }));
    twice(json!({ "do": "confirm", "answers": [{ "ask": "shop:basket", "id": "pear" }] }));
    assert_eq!(red.events().last().unwrap(), "Red has 5");
    let undo = json!({ "do": "back", "seat": 1, "edition": red.state()["edition"] });
    host.manage(&game, undo.clone()).unwrap();
    assert_refused(host.manage(&game, undo), "gone back");
}

#[test]
fn past_the_line_everybody_else_must_agree_and_it_can_be_reversed() {
    let host = Host::new(TOY);
    let game = host.launch(&["human", "human", "human"]);
    let [red, blue, green] = host.pages(&game);
    red.choose("score");
    blue.choose("shop pear apple decline throw");
    let played = blue.events();

    red.act(json!({ "do": "ask_back", "number": 1 })).unwrap();
    let text = green.state()["proposal"]["text"].take();
    let wanted = "Red asks to take back a choice. The last 6 lines of the log would go, with choices made by Blue.";
    assert!(text.as_str().unwrap().starts_with(wanted), "{text}");
    agree(&green, true);
    agree(&blue, false);
    assert_eq!((blue.events(), &red.state()["proposal"]), (played.clone(), &Value::Null));

    // The host can ask for a friend, without that friend's link.
    host.manage(&game, json!({ "do": "back", "seat": 1 })).unwrap();
    [&red, &blue].into_iter().for_each(|page| agree(page, true));
    assert_eq!(blue.events(), played);
    agree(&green, true);
    assert_eq!(blue.events(), [""; 0]);
    assert!(blue.log().last().unwrap().starts_with("The host took back a choice of Red, as the table agreed."));

    let host = host.restarted(TOY);
    let [red, blue, green] = host.pages(&game);
    red.choose("shop");
    blue.act(json!({ "do": "restore" })).unwrap();
    [&red, &green].into_iter().for_each(|page| agree(page, true));
    assert_eq!(blue.events(), played);
    assert_eq!(host.restarted(TOY).page(&game["seats"][1]["token"]).events(), played);
}

#[test]
fn people_are_asked_again_when_more_would_go_than_they_agreed_to() {
    let host = Host::new(TOY);
    let [red, blue, green] = host.pages(&host.launch(&["human", "human", "human"]));
    red.choose("score");
    blue.choose("shop");
    red.act(json!({ "do": "ask_back", "number": 1 })).unwrap();
    agree(&green, true);
    blue.choose("pear");
    assert_eq!(red.state()["proposal"]["awaited"], json!([2, 3]));
}

#[test]
fn nobody_else_restores_what_a_seat_took_back() {
    let host = Host::new(TOY);
    let [red, blue] = host.pages(&host.launch(&["human", "human"]));
    red.choose("score");
    red.act(back()).unwrap();
    assert_eq!(blue.act(json!({ "do": "restore" })).unwrap()["proposal"]["awaited"], json!([1]));
    assert_eq!(blue.events(), [""; 0]);
}

#[test]
fn a_replay_says_first_what_it_keeps_and_has_a_way_back() {
    let host = Host::new(TOY);
    let game = host.launch(&["human", "human"]);
    host.page(&game["seats"][0]["token"]).choose("shop apple pear apple");
    let host = host.restarted(&TOY.replace("[fruit.pear]", "[fruit.plum]"));
    let [red, _] = host.pages(&game);
    let played = red.events();

    let report = host.ask("playtest", json!({ "game": game["id"] })).unwrap();
    assert_eq!(report["files"]["edit"]["text"], "A replay keeps 2 of 4 answers.");
    assert_refused(host.manage(&game, json!({ "do": "replay" })), "keeps 2 of 4 answers");
    assert_eq!(red.events(), played);

    let replay = json!({ "do": "replay", "keeps": 2, "edition": 0 });
    host.manage(&game, replay.clone()).unwrap();
    assert_refused(host.manage(&game, replay), "gone back");
    red.choose("plum");
    host.manage(&game, json!({ "do": "revert", "edition": 1 })).unwrap();
    assert_eq!(red.events(), played);
    red.choose("pear");
    host.manage(&game, json!({ "do": "revert", "edition": 2 })).unwrap();
    assert!(red.events().contains(&"Red buys Plum".to_owned()));
}
