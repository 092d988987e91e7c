//! Waiting for reactions: the clock, standing orders, and that no wait gives a card away.

use serde_json::{Value, json};

use super::{CARDS, Host, Page, assert_refused};

/// A game in which Blue holds these two cards, Red the first of `others` and Green the second.
pub fn launch(host: &Host, blue: &str, others: [&str; 2], more: Value) -> Value {
    let (first, second) = blue.split_once(' ').unwrap_or((blue, "blank"));
    let hands = format!("hands={},{first},{},blank,{second},blank", others[0], others[1]);
    let mut launch = json!({ "ruleset": "./toy", "sets": [hands], "seats": ["human", "human", "human"], "seed": 1 });
    launch.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    let game = host.ask("launch", launch).unwrap();
    let people = game["seats"].as_array().unwrap().iter().filter(|seat| seat["token"].is_string());
    people.for_each(|seat| drop(host.page(&seat["token"]).state()));
    game
}

const BLANK: [&str; 2] = ["blank"; 2];

fn order(page: &Page, kind: &str, about: &str) -> Value {
    page.act(json!({ "do": "order", "kind": kind, "about": about })).unwrap()
}

fn agree(page: &Page) {
    page.act(json!({ "do": "agree", "proposal": page.state()["proposal"]["id"], "yes": true })).unwrap();
}

fn ids(state: &Value) -> Vec<&str> {
    state["decision"]["options"].as_array().into_iter().flatten().map(|it| it["id"].as_str().unwrap()).collect()
}

/// Every message that Red, Green, an onlooker and the webhook get, with its time, as a script is played.
fn heard_by_the_others(blue: &str, pace: &str, script: &str) -> Vec<(u64, String)> {
    let mut host = Host::new(CARDS);
    let hook = json!({ "url": "https://chat.example/hook", "form": "slack" });
    let game = launch(&host, blue, BLANK, json!({ "pace": pace, "webhook": hook }));
    let (mut heard, mut versions) = (Vec::new(), [const { Value::Null }; 3]);
    for step in script.split(", ") {
        let ([red, blue, green], onlooker) = (host.pages(&game), host.page(&game["spectator"]));
        let mut listen = |host: &Host| {
            for (page, version) in [&red, &green, &onlooker].into_iter().zip(&mut versions) {
                let state = page.state();
                if std::mem::replace(version, state["version"].clone()) != state["version"] {
                    heard.push((host.now.get(), state.to_string()));
                }
            }
            heard.extend(host.around.posts.lock().unwrap().drain(..).map(|post| (host.now.get(), post.body)));
        };
        let seat = |name| [("red", &red), ("blue", &blue), ("green", &green)].into_iter().find(|it| it.0 == name);
        match step.split_once(' ').unwrap_or((step, "")) {
            ("restart", _) => {
                host = host.restarted(CARDS);
                continue;
            }
            ("shed", _) => {
                host.service.shed_all();
                continue;
            }
            ("wait", seconds) => (0..seconds.parse::<u64>().unwrap() * 10).for_each(|_| {
                host.wait(100);
                listen(&host);
            }),
            ("hide", _) => drop(blue.ask("state", json!({ "hidden": true }))),
            ("hold", _) => drop(blue.act(json!({ "do": "hold" })).unwrap()),
            ("skip", _) => {
                ["when shout", "after shout"].into_iter().for_each(|at| drop(order(&blue, "skip_moment", at)))
            }
            ("never", card) => drop(blue.act(json!({ "do": "order", "kind": "skip_card", "about": card }))),
            ("plan", _) => {
                // As Blue's page would put it together, knowing Blue's hand.
                let boost = blue.state().to_string().contains("Boost").then_some(["after warm_up", "decline"]);
                let plan = [Some(["turn", "warm"]), boost, Some(["turn", "done"])].into_iter().flatten();
                let answers: Value = plan.map(|[ask, id]| json!({ "ask": ask, "id": id })).collect();
                blue.act(json!({ "do": "confirm", "answers": answers })).unwrap();
            }
            ("red", "ask_back") => {
                let number = red.state()["back"]["answers"][0]["number"].take();
                red.act(json!({ "do": "ask_back", "number": number })).unwrap();
            }
            ("red", "restore") => drop(red.act(json!({ "do": "restore" })).unwrap()),
            ("agree", _) => [&blue, &green].into_iter().for_each(agree),
            ("replay", _) => {
                let edition = red.state()["edition"].take();
                host.manage(&game, json!({ "do": "replay", "edition": edition })).unwrap();
            }
            ("gift", _) => {
                let answers = json!([{ "ask": "anytime", "id": "gift" }, { "ask": "ability.gift", "id": "red" }]);
                let number = green.state()["waiting"]["anytime"]["number"].take();
                green.act(json!({ "do": "confirm", "answers": answers, "number": number })).unwrap();
            }
            ("if_asked", id) => drop(blue.act(json!({ "do": "choose", "id": id }))),
            (name, id) => seat(name).unwrap().1.choose(id),
        }
        listen(&host);
    }
    heard
}

#[test]
fn the_others_get_the_same_messages_at_the_same_times_whatever_a_seat_holds() {
    for (pace, script) in [
        ("live", "red shout, wait 1, blue decline, wait 1, green decline, wait 1, red done"),
        ("live", "red shout, green decline, wait 2, blue decline, red done"),
        ("live", "red shout, wait 8, red shout, wait 2, green decline, wait 6, red done"),
        ("live", "red shout, wait 2, hold, wait 8, blue decline, wait 7, red done"),
        ("live", "hide, red shout, wait 9, blue decline, red done"),
        ("live", "never hush, never jeer, red shout, wait 7, red done"),
        ("live", "red done, blue warm, wait 8, if_asked decline, wait 1, blue done"),
        ("live", "red done, blue warm, gift, red yes, if_asked decline, blue done"),
        (
            "slow",
            "red done, blue shout, red decline, green decline, blue warm, red decline, green decline, gift, red yes, \
             if_asked decline, blue done",
        ),
        ("live", "red done, plan, wait 1, green done"),
        ("slow", "red shout, wait 9, blue decline, restart, wait 1, green decline, red done"),
        ("slow", "red shout, green decline, restart, wait 1, blue decline, red done"),
        ("slow", "red done, blue warm, restart, wait 1, if_asked decline, blue done"),
        ("slow", "red shout, red ask_back, green decline, blue decline"),
        ("slow", "red shout, red ask_back, agree, red restore, green decline, blue decline, red done"),
        ("slow", "red shout, replay, green decline, blue decline, red done"),
        ("slow", "skip, red shout, wait 1, green decline, red done"),
    ] {
        let without = heard_by_the_others("blank", pace, script);
        assert!(without.len() > 5, "{script}");
        let crowded = format!("shed, {}", script.replace(", ", ", shed, "));
        assert_eq!(heard_by_the_others("jeer boost", pace, &crowded), without, "{crowded}");
        for hand in ["hush", "jeer boost", "hush jeer"] {
            let with = heard_by_the_others(hand, pace, script);
            for (with, without) in with.iter().zip(&without) {
                assert_eq!(with, without, "{hand}: {script}");
            }
            assert_eq!(with.len(), without.len(), "{hand}: {script}");
        }
    }
}

#[test]
fn all_who_might_play_are_asked_together_and_the_first_in_turn_plays() {
    let host = Host::new(CARDS);
    let [red, blue, green] = host.pages(&launch(&host, "hush jeer", ["blank", "hush"], Value::Null));
    red.choose("shout");
    let waiting = red.state()["waiting"].take();
    assert_eq!(waiting["text"], "Waiting for Blue and Green to react when somebody shouts");
    assert_eq!((&waiting["seats"], &waiting["clock"]["length"]), (&json!([2, 3]), &json!(6000)));
    assert_eq!((ids(&blue.state()), ids(&green.state())), (vec!["hush", "jeer", "decline"], vec!["hush", "decline"]));
    assert_refused(red.act(json!({ "do": "back" })), "waited for");
    green.choose("hush");
    assert_eq!(red.events(), ["Red takes a breath"]);
    blue.choose("hush");
    assert_eq!(red.events()[1], "Blue plays Hush");
    assert!(!red.events().contains(&"Green plays Hush".to_owned()));
}

#[test]
fn a_card_that_is_taken_back_is_waited_for_again_with_all_who_might_play() {
    let host = Host::new(CARDS);
    let [red, blue, green] = host.pages(&launch(&host, "hush", BLANK, json!({ "pace": "slow" })));
    red.choose("shout");
    blue.choose("hush");
    blue.act(json!({ "do": "ask_back", "number": blue.state()["back"]["answers"][0]["number"] })).unwrap();
    [&red, &green].into_iter().filter(|page| page.state()["proposal"].is_object()).for_each(agree);
    assert_eq!((&red.state()["waiting"]["seats"], ids(&blue.state())), (&json!([2, 3]), vec!["hush", "decline"]));
    blue.choose("decline");
    green.choose("decline");
    assert_eq!(red.state()["decision"]["ask"], "turn");
}

#[test]
fn a_clock_that_was_stopped_by_a_seat_runs_again_when_a_bot_has_that_seat() {
    let host = Host::new(CARDS);
    let [red, blue, _] = host.pages(&launch(&host, "blank", BLANK, Value::Null));
    red.choose("shout");
    blue.act(json!({ "do": "hold" })).unwrap();
    blue.act(json!({ "do": "hand_over", "bot": "greedy" })).unwrap();
    host.wait(6000);
    assert_eq!(red.state()["decision"]["ask"], "turn");
}

#[test]
fn a_card_for_a_later_moment_of_the_wait_is_played_there() {
    let host = Host::new(CARDS);
    let [red, blue, _] = host.pages(&launch(&host, "hush jeer", BLANK, Value::Null));
    red.choose("shout");
    blue.choose("jeer");
    assert_eq!(red.events().len(), 1);
    host.wait(6000);
    assert_eq!(red.events()[1..], ["Blue plays Jeer", "Blue jeers"]);
}

#[test]
fn the_clock_waits_for_a_hidden_page_and_a_late_click_answers_nothing_else() {
    let host = Host::new(CARDS);
    let [red, blue, green] = host.pages(&launch(&host, "hush", BLANK, json!({ "clock": 2 })));
    blue.ask("state", json!({ "hidden": true })).unwrap();
    red.choose("shout");
    let late = green.filled(json!({ "do": "choose", "id": "decline" }));
    host.wait(20_000);
    assert_eq!((&red.state()["waiting"]["seats"], &red.state()["waiting"]["clock"]), (&json!([2]), &Value::Null));
    blue.state();
    host.wait(20_000);
    assert_eq!(ids(&blue.state()), ["hush", "decline"]);
    blue.choose("decline");
    red.choose("shout");
    assert_refused(green.ask("act", late), "already been answered");
    assert_eq!(ids(&green.state()), ["decline"]);
}

#[test]
fn one_who_plays_against_bots_is_asked_only_when_able_to_play_and_has_no_clock() {
    for (hand, options) in [("hush", vec!["hush", "decline"]), ("blank", vec![])] {
        let host = Host::new(&CARDS.replace(r#"shout "Shout" {"#, r#"shout "Shout" prefer 2 - player.points * 2 {"#));
        let game = launch(&host, hand, BLANK, json!({ "seats": ["greedy", "human", "greedy"] }));
        host.wait(30_000);
        let state = host.page(&game["seats"][1]["token"]).state();
        assert_eq!(if state["decision"]["reaction"] == true { ids(&state) } else { vec![] }, options);
        assert_eq!(state["waiting"]["clock"], Value::Null);
    }
}

#[test]
fn a_bots_hand_does_not_show_in_the_reply_to_a_pass() {
    let replies = ["blank", "hush"].map(|hand| {
        let host = Host::new(&CARDS.replace(r#"do = "cancel""#, "prefer = '-1'\ndo = 'cancel'"));
        let game = launch(&host, hand, BLANK, json!({ "seats": ["human", "greedy", "human"] }));
        let [red, green] = [0, 2].map(|seat| host.page(&game["seats"][seat]["token"]));
        [red.act(json!({ "do": "choose", "id": "shout" })), green.act(json!({ "do": "choose", "id": "decline" }))]
    });
    assert_eq!(replies[0], replies[1]);
}

#[test]
fn orders_name_one_card_or_moment_are_in_sight_and_lapse_with_a_reason() {
    let host = Host::new(CARDS);
    let [red, blue, green] = host.pages(&launch(&host, "hush jeer", BLANK, Value::Null));
    assert_refused(red.act(json!({ "do": "order", "kind": "skip_moment", "about": "turn" })), "at that moment");
    assert_refused(red.act(json!({ "do": "order", "kind": "play_card", "about": "hush" })), "your reactions");
    assert_eq!(blue.state()["waiting"]["cards"][0], json!({ "id": "hush", "label": "Hush" }));

    order(&blue, "skip_card", "jeer");
    order(&blue, "stop_at_moment", "when shout");
    red.choose("shout");
    host.wait(20_000);
    assert_eq!(ids(&blue.state()), ["hush", "decline"]);
    blue.choose("decline");

    ["when shout", "after shout"].into_iter().for_each(|moment| drop(order(&green, "skip_moment", moment)));
    order(&blue, "play_card", "hush");
    red.choose("shout");
    assert!(red.events().contains(&"Blue plays Hush".to_owned()));
    assert_eq!(blue.state()["waiting"]["orders"][2]["lapsed"], "It has been used.");
    while blue.state()["decision"].is_object() {
        blue.choose("decline");
    }
    red.choose("done");
    blue.choose("done");
    green.choose("draw");
    let order = green.state()["waiting"]["orders"][0].take();
    assert_eq!([&order["text"], &order["lapsed"]], ["Play no card when somebody shouts", "You have got a new card."]);
    let state = green.act(json!({ "do": "cancel_order", "about": "when shout" })).unwrap();
    assert_eq!(state["waiting"]["orders"].as_array().unwrap().len(), 1);
}

#[test]
fn a_standing_pass_of_an_older_table_goes_on_only_at_a_moment_for_cards() {
    use crate::session::Storage;
    let host = Host::new(CARDS);
    let game = launch(&host, "blank", BLANK, Value::Null);
    let name = format!("{}.seats", game["id"].as_str().unwrap());
    let mut record: Value = serde_json::from_slice(&host.storage.read(&name).unwrap().unwrap()).unwrap();
    record["seats"][0]["passes"] = json!(["What now?"]);
    record["seats"][1]["passes"] = json!(["At \"shout\": use an ability?", "After \"shout\": use an ability?"]);
    host.storage.write(&name, record.to_string().as_bytes()).unwrap();
    let host = host.restarted(CARDS);
    let [red, blue, _] = host.pages(&game);
    let state = red.state();
    assert_eq!(state["waiting"]["orders"][0]["text"], "Always pass on \"What now?\"");
    assert!(state["waiting"]["orders"][0]["lapsed"].is_string() && state["decision"]["ask"] == "turn");
    assert_eq!(blue.state()["waiting"]["orders"][0]["text"], "Play no card when somebody shouts");
    red.choose("shout");
    assert_eq!(red.state()["waiting"]["seats"], json!([3]));
}

#[test]
fn a_seat_that_is_next_to_decide_holds_up_nobody_and_can_still_take_back() {
    let host = Host::new(CARDS);
    let [red, ..] = host.pages::<3>(&launch(&host, "blank", BLANK, Value::Null));
    red.choose("warm");
    assert_eq!((&red.state()["decision"]["ask"], &red.state()["back"]["free"]), (&json!("turn"), &json!(true)));

    let [red, blue, _] = host.pages(&launch(&host, "blank", ["boost", "blank"], Value::Null));
    red.choose("warm");
    assert_eq!((ids(&red.state()), &red.state()["waiting"]["clock"]), (vec!["boost", "decline"], &Value::Null));
    assert_eq!(blue.state()["waiting"]["text"], "Waiting for Red to take a turn");
    red.choose("boost");
    assert_eq!(blue.events()[1], "Red plays Boost");
}

#[test]
fn a_table_that_has_shed_its_copies_still_goes_back_and_waits() {
    let host = Host::new(CARDS);
    let [red, ..] = host.pages::<3>(&launch(&host, "blank", BLANK, Value::Null));
    let before = red.events();
    red.choose("warm");
    host.service.shed_all();
    red.act(json!({ "do": "back" })).unwrap();
    assert_eq!(red.events(), before);
    host.service.shed_all();
    red.choose("shout");
    assert_eq!(red.state()["waiting"]["seats"], json!([2, 3]));
}

#[test]
fn a_wait_goes_on_when_a_seat_goes_to_a_bot_or_the_pace_changes() {
    let host = Host::new(CARDS);
    let game = launch(&host, "blank", BLANK, json!({ "pace": "slow" }));
    let [red, blue, _] = host.pages(&game);
    red.choose("shout");
    blue.act(json!({ "do": "hand_over", "bot": "greedy" })).unwrap();
    host.wait(10_000);
    assert_eq!(red.state()["waiting"]["seats"], json!([3]));
    assert_refused(host.manage(&game, json!({ "do": "pace", "pace": "live", "clock": 0 })), "seconds");
    host.manage(&game, json!({ "do": "pace", "pace": "live", "clock": 3 })).unwrap();
    host.wait(3000);
    assert_eq!(red.state()["decision"]["ask"], "turn");
}
