//! Names, chat, onlookers, handing over a seat, and webhooks.

use serde_json::{Value, json};

use super::{Host, TOY, assert_refused};

#[test]
fn chat_reaches_the_table_or_one_seat_and_is_kept() {
    let host = Host::new(TOY);
    let game = host.launch(&["human", "human", "human"]);
    let [red, ..] = host.pages::<3>(&game);
    red.act(json!({ "do": "say", "text": "<b>all</b>\u{1b}" })).unwrap();
    red.act(json!({ "do": "say", "text": "just you", "to": 2 })).unwrap();
    assert_refused(red.act(json!({ "do": "say", "text": "x", "to": 9 })), "another seat");
    assert_refused(red.act(json!({ "do": "say", "text": " " })), "characters");
    let host = host.restarted(TOY);
    let read = |token: &Value| {
        let messages = host.page(token).state()["chat"]["messages"].take();
        messages.as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let [both, one] = [&["<b>all</b>", "just you"][..], &["<b>all</b>"]];
    assert_eq!([0, 1, 2].map(|seat| read(&game["seats"][seat]["token"])), [both, both, one]);
    assert_eq!(read(&game["spectator"]), one);
}

#[test]
fn a_name_is_one_short_line_that_everybody_sees() {
    let host = Host::new(TOY);
    let [red, blue] = host.pages(&host.launch(&["human", "human"]));
    for name in ["a\nb", "\u{202e}b", &"x".repeat(41)] {
        assert_refused(red.act(json!({ "do": "name", "name": name })), "one line");
    }
    red.act(json!({ "do": "name", "name": " Åsa <3 " })).unwrap();
    let state = blue.state();
    assert_eq!(state["seats"][0], json!({ "id": "red", "name": "Åsa <3", "player": "human" }));
    assert!(state["waiting"]["text"].as_str().unwrap().contains("Åsa <3"));
}

#[test]
fn an_onlooker_sees_only_what_is_public_and_does_nothing() {
    let host = Host::new(TOY);
    let game = host.launch(&["human", "human"]);
    let ([red, _], onlooker) = (host.pages(&game), host.page(&game["spectator"]));
    red.choose("draw");
    let state = onlooker.state();
    assert_eq!((&state["halted"], &state["decision"]), (&json!(false), &Value::Null));
    assert_eq!(onlooker.log(), ["Red draws a hidden card"]);
    assert!(!state.to_string().to_lowercase().contains("apple") && red.state().to_string().contains("Apple"));
    assert_refused(onlooker.ask("act", json!({ "do": "choose", "number": 2, "id": "done" })), "only for watching");
}

#[test]
fn a_seat_goes_to_a_bot_and_back_or_to_a_new_link() {
    let host = Host::new(TOY);
    let game = host.launch(&["human", "human", "greedy"]);
    let [red, blue] = host.pages(&game);
    red.act(json!({ "do": "hand_over", "bot": "greedy" })).unwrap();
    assert_eq!(blue.log(), ["Red is now played by the greedy bot.", "Red has 1"]);

    let host = host.restarted(TOY);
    let [red, blue] = host.pages(&game);
    blue.choose("done");
    assert_eq!(blue.events().last().unwrap(), "Red has 2");
    red.act(json!({ "do": "hand_over", "bot": "human" })).unwrap();
    let listing = host.manage(&game, json!({ "do": "seat", "seat": 3, "player": "human" })).unwrap();
    blue.choose("done");
    host.page(&listing["seats"][2]["token"]).choose("done");

    let renew = json!({ "do": "new_link", "seat": 1, "token": red.token });
    let listing = host.manage(&game, renew.clone()).unwrap();
    assert_eq!(host.manage(&game, renew).unwrap()["seats"], listing["seats"]);
    assert_refused(red.ask("state", json!({})), "not a seat");
    host.page(&listing["seats"][0]["token"]).choose("done");
}

#[test]
fn bots_alone_play_at_a_pace_that_can_be_watched() {
    let host = Host::new(TOY);
    let game = host.launch(&["greedy", "greedy"]);
    let onlooker = host.page(&game["spectator"]);
    host.wait(1000);
    assert_eq!(onlooker.events().len(), 3);
    host.manage(&game, json!({ "do": "hurry" })).unwrap();
    assert_eq!(onlooker.state()["end"]["winners"], json!([1]));
}

#[test]
fn a_webhook_calls_once_whoever_is_needed_and_not_looking() {
    let host = Host::new(TOY);
    let game = host.launch(&["human", "human"]);
    let [red, blue] = host.pages(&game);
    let sent = || std::mem::take(&mut *host.around.posts.lock().unwrap());
    let set = |url, form| host.manage(&game, json!({ "do": "webhook", "webhook": { "url": url, "form": form } }));
    blue.act(json!({ "do": "name", "name": "@everyone <!here> *x*" })).unwrap();
    blue.ask("state", json!({ "hidden": true })).unwrap();
    red.state();
    assert_refused(set("file:///etc", "slack"), "https://");
    set("https://chat.example/hook", "discord").unwrap();
    assert_eq!(sent().len(), 1);

    red.choose("done");
    host.wait(60_000);
    let [post] = &sent()[..] else { panic!() };
    let body: Value = serde_json::from_str(&post.body).unwrap();
    assert!(body["content"].as_str().unwrap().starts_with(r"\@everyone \<!here\> \*x\* (Blue)"), "{body}");
    assert_eq!(body["allowed_mentions"], json!({ "parse": [] }));

    set("https://chat.example/hook", "slack").unwrap();
    let body: Value = serde_json::from_str(&sent()[1].body).unwrap();
    assert!(
        body["text"].as_str().unwrap().starts_with("@everyone &lt;!here&gt; *x* (Blue)") && body["mrkdwn"] == false
    );

    // One who is looking is called only after they have gone.
    red.state();
    blue.choose("done");
    assert!(sent().is_empty());
    host.wait(60_000);
    assert!(sent()[0].body.contains("Red: you are needed in Toy"));
}
