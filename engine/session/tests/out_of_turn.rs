//! Deciding together, answering early, and speaking up in another's turn.

use serde_json::{Value, json};

use super::waits::launch;
use super::{CARDS, Host, Page, assert_refused};

fn start(host: &Host) -> Value {
    launch(host, "blank", ["blank"; 2], Value::Null)
}

fn answer_early(page: &Page, id: &str) -> Value {
    page.act(json!({ "do": "choose", "id": id, "number": page.state()["waiting"]["early"]["number"] })).unwrap()
}

#[test]
fn a_sealed_vote_is_asked_of_everybody_at_once_and_outlasts_a_restart() {
    let host = Host::new(CARDS);
    let game = start(&host);
    let [red, _, green] = host.pages(&game);
    red.choose("vote");
    assert_eq!(green.state()["waiting"]["text"], "Waiting for Red, Blue and Green to vote");
    let vote = green.filled(json!({ "do": "choose", "id": "1" }));
    green.ask("act", vote.clone()).unwrap();
    assert_refused(green.ask("act", vote), "already been answered");
    green.act(json!({ "do": "withdraw" })).unwrap();
    green.choose("3");

    let host = host.restarted(CARDS);
    let [red, blue, green] = host.pages(&game);
    assert_eq!((&red.state()["waiting"]["seats"], &green.state()["decision"]), (&json!([1, 2]), &Value::Null));
    // A click that was made before its seat's turn came still counts.
    let vote = blue.filled(json!({ "do": "choose", "id": "2" }));
    red.choose("1");
    blue.ask("act", vote).unwrap();
    assert_eq!(green.events(), ["The votes are 1, 2, 3"]);
}

#[test]
fn an_early_answer_is_given_in_its_turn_unless_the_question_has_changed() {
    for (first, joined) in [("stay", 1), ("hog", 0)] {
        let host = Host::new(CARDS);
        let [red, blue, green] = host.pages(&start(&host));
        red.choose("feast");
        assert_eq!((&green.state()["decision"], &red.state()["waiting"]["seats"]), (&Value::Null, &json!([1])));
        let before = red.state();
        assert_eq!(answer_early(&green, "join")["waiting"]["prepared"][0], "Join the feast? Join, for 1");
        assert_eq!(red.state(), before);
        red.choose(first);
        blue.choose("stay");
        let state = green.state();
        assert_eq!((green.events().len(), &state["waiting"]["prepared"]), (joined, &json!([])));
        assert_eq!(state["waiting"]["seats"], json!([if joined == 1 { 1 } else { 3 }]));
    }
}

#[test]
fn a_seat_opens_a_deal_in_anothers_turn_which_then_goes_on() {
    let host = Host::new(CARDS);
    let game = start(&host);
    let [red, blue, green] = host.pages(&game);
    let turn = red.filled(json!({ "do": "choose", "id": "done" }));
    let answers = json!([{ "ask": "anytime", "id": "gift" }, { "ask": "ability.gift", "id": "blue" }]);
    let offer = json!({ "do": "confirm", "answers": answers, "number": green.state()["waiting"]["anytime"]["number"] });
    let waiting = green.act(offer.clone()).unwrap()["waiting"].take();
    assert_eq!((&waiting["seats"], &red.state()["waiting"]["anytime"]), (&json!([2]), &Value::Null));
    assert_eq!(green.state()["back"]["answers"][0], json!({ "number": 1, "prompt": "", "label": "Offer a point" }));
    blue.choose("yes");
    assert_refused(green.act(offer), "already been answered");
    red.ask("act", turn).unwrap();
    assert_eq!(host.restarted(CARDS).page(&game["spectator"]).events(), ["Blue takes a point"]);
}
