//! What the launch page is told.

use serde_json::{Value, json};

use super::{Host, TOY};

/// Six players, with homes at the corners.
const MAP: &str =
    "19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 0 37 38 0 39 40 0 41 42 0 43 44 0 45 46 0 47 48";

fn check(host: &Host, mods: &[&str], sets: &[&str], players: usize) -> Value {
    let seats = vec!["greedy"; players];
    host.ask("check", json!({ "ruleset": "ti4", "mods": mods, "sets": sets, "seats": seats, "form": true })).unwrap()
}

#[track_caller]
fn only_problem(verdict: &Value) -> (&str, &Value) {
    let [problem] = &verdict["problems"].as_array().unwrap()[..] else { panic!("{}", verdict["problems"]) };
    assert_eq!(verdict["ok"], false);
    (problem["summary"].as_str().unwrap(), problem)
}

#[test]
fn mods_are_grouped_and_say_what_they_need() {
    let catalogue = Host::new(TOY).ask("catalogue", json!({})).unwrap();
    let mods = |ruleset: &Value| ruleset["mods"].as_array().unwrap().clone();
    let all: Vec<Value> = catalogue["rulesets"].as_array().unwrap().iter().flat_map(mods).collect();
    let named = |id: &str| all.iter().find(|it| it["id"] == id).unwrap();
    assert_eq!([&named("pok")["group"], &named("pok")["own"]], [&json!("Expansions"), &json!(false)]);
    assert!(named("minor-factions")["requires"].as_array().unwrap().contains(&json!("pok")));
}

#[test]
fn two_mods_that_conflict_get_one_sentence_with_their_titles() {
    let verdict = check(&Host::new(TOY), &["four-four-four", "long-war"], &[], 4);
    let (summary, problem) = only_problem(&verdict);
    assert_eq!(summary, "4/4/4 cannot be played with The Long War: one is played to 12 points and the other to 14.");
    assert_eq!(problem["mods"], json!(["four-four-four", "long-war"]));
}

#[test]
fn a_wrong_map_is_refused_at_once_beside_its_setting() {
    let host = Host::new(TOY);
    for (map, players, words) in [
        (MAP.replace("44", "4"), 6, "Tile 4, at position 30 of the map, is the home of"),
        (MAP.replace("44", "68"), 6, "Prophecy of Kings"),
        (MAP.replace("27 ", ""), 6, "a tile seems to be missing"),
        (MAP.to_owned(), 4, "The map is for 6 players, but 4 are playing"),
    ] {
        let verdict = check(&host, &[], &[&format!("map={map}")], players);
        let (summary, problem) = only_problem(&verdict);
        assert!(summary.contains(words) && !summary.contains("--players") && problem["setting"] == "map", "{problem}");
    }
}

#[test]
fn a_map_is_previewed_though_some_factions_stop_the_setup_early() {
    let verdict = check(&Host::new(TOY), &["thunders-edge"], &[&format!("map={MAP}")], 6);
    let cells = verdict["preview"]["boards"][0]["cells"].as_array().unwrap();
    assert!(cells.iter().any(|cell| cell["id"] == "tile_44"));
}

#[test]
fn the_preview_shows_what_is_fixed_and_the_form_what_is_set() {
    let verdict = check(&Host::new(TOY), &["long-war"], &[&format!("map={MAP}"), "secrets_dealt=3"], 6);
    let cells = verdict["preview"]["boards"][0]["cells"].as_array().unwrap();
    assert!(cells.iter().any(|cell| cell["id"] == "tile_44"));
    assert_eq!(cells.iter().filter(|cell| cell["covered"] == true).count(), 6);
    let setting = |id| verdict["form"]["settings"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap();
    assert_eq!([&setting("victory_points")["value"], &setting("secrets_dealt")["value"]], [14, 3]);
    assert_eq!((&setting("secrets_dealt")["usual"], &setting("factions")["per_seat"]), (&json!(2), &json!(true)));
}

#[test]
fn any_seat_can_be_given_its_side_while_the_others_are_dealt_theirs() {
    let host = Host::new(TOY);
    let launch =
        json!({ "ruleset": "ti4", "sets": ["factions=,Sol,random,hacan"], "seats": vec!["human"; 5], "seed": 1 });
    let [red] = host.pages(&host.ask("launch", launch).unwrap());
    let mut plays = red.log();
    plays.retain(|line| line.contains(" plays "));
    let has = |seat: &str, side| plays.iter().any(|line| line.starts_with(seat) && line.contains(side));
    assert!(plays.len() == 5 && has("Blue", "Sol") && has("Yellow", "Hacan"), "{plays:?}");
}
