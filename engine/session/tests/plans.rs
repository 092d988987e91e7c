//! Confirming a plan.

use serde_json::{Value, json};

use super::{Host, TOY, assert_refused};

fn answers(ids: &str) -> Value {
    let ask = |id: &str| if ["apple", "pear", "plum", "decline"].contains(&id) { "shop:basket" } else { "turn" };
    ids.split(' ').map(|id| json!({ "ask": ask(id), "id": id })).collect()
}

fn confirm(ids: &str) -> Value {
    json!({ "do": "confirm", "answers": answers(ids) })
}

#[test]
fn a_plan_is_given_at_once_and_taken_back_as_one() {
    let host = Host::new(TOY);
    let [red, _] = host.pages(&host.launch(&["human", "human"]));
    assert_refused(red.act(confirm("apple")), "does not start");
    let state = red.act(confirm("shop apple pear decline")).unwrap();
    assert_eq!((&state["log"]["lines"][3], &state["offer"]), (&json!("Red has 3"), &json!([])));
    let state = red.act(json!({ "do": "back" })).unwrap();
    assert_eq!((&state["decision"]["number"], &state["offer"]), (&json!(1), &answers("shop apple pear decline")));
    assert_eq!(red.act(json!({ "do": "drop_offer" })).unwrap()["offer"], json!([]));
}

#[test]
fn a_plan_stops_where_the_game_goes_otherwise_and_the_rest_is_offered() {
    for (plan, rest) in [("shop apple plum pear", "plum pear"), ("throw shop", "shop"), ("draw shop", "shop")] {
        let host = Host::new(TOY);
        let [red, _] = host.pages(&host.launch(&["human", "human"]));
        assert_eq!(red.act(confirm(plan)).unwrap()["offer"], answers(rest), "{plan}");
    }
}

#[test]
fn a_plan_goes_on_after_a_pass_and_is_offered_again_after_a_reaction() {
    for (answer, offer, last) in [("decline", json!([]), "Red has 1"), ("echo", answers("shop apple"), "Blue echoes")] {
        let host = Host::new(TOY);
        let [red, blue] = host.pages(&host.launch(&["human", "human"]));
        red.act(confirm("shout shop apple")).unwrap();
        assert_eq!(red.events(), ["Red shouts"]);
        blue.choose(answer);
        assert_eq!((&red.state()["offer"], red.events().last().unwrap().as_str()), (&offer, last));
    }
}
