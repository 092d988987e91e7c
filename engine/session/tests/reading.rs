//! What a seat is told, and what it can look up.

use serde_json::json;

use super::{Host, TOY, assert_refused};
use crate::game::{ChoiceKind, Game, Rules};

#[test]
fn two_things_of_one_name_each_have_their_own_text() {
    let host = Host::new(TOY);
    let [red, blue] = host.pages(&host.launch(&["human", "human"]));
    red.choose("draw throw shop apple");
    let (entries, glossary) =
        (red.state()["log"]["entries"].take(), red.ask("about", json!({})).unwrap()["glossary"].take());
    let text = |line: usize| &glossary[entries[line]["parts"][2]["entry"].as_str().unwrap()]["text"];
    assert_eq!([text(0), text(2)], ["A card that does nothing.", "A fruit that is worth 1."]);
    assert_eq!((&entries[0]["parts"][0]["seat"], &entries[1]["parts"][2]["die"]["needs"]), (&json!(1), &json!(4)));

    let unseen = blue.state()["log"]["entries"][0].take();
    assert_eq!((&unseen["parts"][1], &unseen["mine"]), (&json!({ "text": " draws a hidden card" }), &json!(false)));
    assert_eq!(entries[0]["mine"], true);
}

#[test]
fn asks_have_ids_and_options_kinds() {
    let host = Host::new(TOY);
    let [red, blue] = host.pages(&host.launch(&["human", "human"]));
    assert_eq!(red.state()["decision"]["ask"], "turn");
    red.choose("shop");
    let decision = red.state()["decision"].take();
    let kinds: Vec<_> = decision["options"].as_array().unwrap().iter().map(|option| &option["kind"]).collect();
    assert_eq!([&decision["ask"], &decision["options"][0]["entry"]], ["shop:basket", "fruit.apple"]);
    assert_eq!(kinds, ["pick", "pick", "pass"]);
    red.choose("decline shout");
    let decision = blue.state()["decision"].take();
    assert_eq!((&decision["ask"], &decision["reaction"]), (&json!("after shout"), &json!(true)));
}

#[test]
fn a_promise_by_id_tells_apart_options_that_read_alike() {
    let rules =
        TOY.replace(r#"done "End the turn""#, r#"done "Score""#).replace("[step.turn]", "[step.turn]\nmenu = 'talk'");
    let rules = rules
        + r#"
[menu.talk]
prompt = "Talk"
[ability.swear]
offer = "talk"
do = '''
let id = ask you "Which?" from open_options(you) label "{open_option_label(you, it)}"
promise option id
'''
"#;
    let host = Host::new(&rules);
    let [red, blue] = host.pages(&host.launch(&["human", "human"]));
    red.choose("swear");
    let option = red.state()["decision"]["options"][5].take();
    assert_eq!([&option["id"], &option["label"]], ["done", "Score"]);
    red.choose("done");
    assert_eq!((red.events().len(), &blue.state()["decision"]["ask"]), (0, &json!("turn")));
}

#[test]
fn every_decision_of_a_long_game_has_an_id_and_parts_that_spell_its_words() {
    let mut game = Game::start(&Rules::load("ti3", &[], &[]).unwrap(), 3, 1).unwrap();
    for turn in 0..150 {
        let decision = game.decision().unwrap().unwrap();
        assert!(!decision.ask.is_empty() && !decision.ask.starts_with("effect"), "{decision:?}");
        assert_eq!(decision.parts.iter().map(|part| part.text.as_str()).collect::<String>(), decision.prompt);
        assert!(decision.options.iter().all(|option| (option.kind == ChoiceKind::Pass) == (option.id == "decline")));
        game.choose(&decision.options[turn % decision.options.len()].id).unwrap();
    }
}

#[test]
fn the_log_says_where_a_seat_last_decided_and_comes_in_pieces() {
    let host = Host::new(TOY);
    let [red, blue] = host.pages(&host.launch(&["human", "human"]));
    red.choose("shop apple decline done");
    blue.choose("shop pear");
    let state = red.ask("state", json!({ "heard": 3, "edition": 0 })).unwrap();
    assert_eq!([&state["log"]["since"], &state["log"]["from"]], [2, 3]);
    assert_eq!((&state["log"]["lines"], &state["stage"]), (&json!(["Blue has 2"]), &json!("Round 1")));
    assert_eq!(state["waiting"]["seats"], json!([2]));
}

#[test]
fn a_change_that_a_seat_cannot_see_is_no_news() {
    let host = Host::new(TOY);
    let [red, blue, green] = host.pages(&host.launch(&["human", "human", "human"]));
    let (version, _) = (green.state()["version"].take(), blue.state());
    red.act(json!({ "do": "say", "text": "Shall we?", "to": 2 })).unwrap();
    assert_eq!(green.state()["version"], version);
}

#[test]
fn every_component_can_be_read_at_any_time() {
    let host = Host::new(TOY);
    let [_, blue] = host.pages(&host.launch(&["human", "human"]));
    let kinds = blue.ask("reference", json!({})).unwrap()["kinds"].take();
    assert_eq!([&kinds[0]["entries"][0]["text"], &kinds[1]["name"]], ["A card that does nothing.", "Fruit"]);
    assert_eq!(kinds[1]["entries"][1]["facts"], json!([{ "name": "Worth", "text": "2" }]));
}

#[test]
fn a_finished_game_can_be_stepped_through_and_shows_where_points_came_from() {
    let host = Host::new(TOY);
    let [red, blue] = host.pages(&host.launch(&["human", "human"]));
    red.choose("draw score");
    assert_refused(red.ask("review", json!({ "answer": 0 })), "once it is over");
    assert!(!red.state().to_string().contains("seed"));
    blue.choose("shop pear pear pear pear pear");
    assert_eq!(red.state()["end"], json!({ "winners": [2], "scores": [1, 10], "seed": "1" }));
    let review = blue.ask("review", json!({ "answer": 4 })).unwrap();
    assert_eq!([&review["answers"], &review["heard"], &review["scores"][1]], [8, 4, 2]);
    assert_eq!(review["view"]["panels"][0]["lines"], json!(["Points: 1", "Hand: a hidden card"]));
    assert_eq!(
        review["points"][1],
        json!({ "answer": 4, "seat": 2, "change": 2, "lines": ["Blue buys Pear", "Blue has 2"] })
    );
    assert_eq!(blue.ask("review", json!({ "answer": 99 })).unwrap()["view"], blue.state()["view"]);
}
