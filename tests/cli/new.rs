//! `houserule new`.

use serde_json::json;

use crate::toys::{ruleset, words};
use crate::{Folder, houserule};

/// Each is named `my-TEMPLATE`. Gives their names.
fn try_templates(game: &str, seated: &str) -> Vec<String> {
    let (folder, mut mods) = (Folder::new(), String::new());
    let templates: Vec<String> = serde_json::from_value(houserule(&["new", game, "--json"]).ok().json()).unwrap();
    for template in &templates {
        folder.run(&words(&format!("new {game} my-{template} --template {template}"))).ok();
        mods += &format!(" --mod my-{template}.toml");
    }
    assert_eq!(folder.run(&words(&format!("check {game}{mods}"))).ok().stderr, "");
    for template in &templates {
        assert!(
            folder.run(&["test", &format!("my-{template}.toml"), "--json"]).ok().json()["passed"].as_u64() > Some(0)
        );
    }
    folder.run(&words(&format!("sim {game}{mods} {seated} --games 1 --verify"))).ok();
    templates
}

#[test]
fn every_template_passes_check_and_test_and_plays_beside_the_others() {
    for game in ["pig", "tic-tac-toe", "connect-four"] {
        assert_eq!(try_templates(game, ""), ["rule"]);
    }
    let both = "card technology objective agenda strategy unit faction rule number step";
    for (game, more) in [("ti3", ""), ("ti4", "secret law note upgrade system leader mech relic exploration")] {
        let templates = try_templates(game, "--players 3 --set factions=my_faction");
        assert!(both.split(' ').chain(more.split_whitespace()).all(|name| templates.iter().any(|it| it == name)));
    }
}

#[test]
fn any_name_becomes_an_id_and_a_file_is_never_overwritten() {
    let folder = Folder::new();
    let made = folder.run(&["new", "pig", "mods/7 Big Guns!.toml", "--json"]).ok().json();
    assert_eq!(made, json!({ "id": "7-big-guns", "file": "mods/7-big-guns.toml", "template": "rule" }));
    folder.run(&words("test pig --mod 7-big-guns")).ok();

    let folder = folder.file("mine.toml", "my notes");
    assert!(folder.run(&words("new pig mine")).stderr.contains("mine.toml is there already"));
    assert_eq!(std::fs::read_to_string(folder.path().join("mine.toml")).unwrap(), "my notes");
}

#[test]
fn a_name_that_is_taken_leaves_no_file() {
    let folder = Folder::new();
    for (line, code) in
        [("ti4 long-war", 1), ("ti4 sabotage --template card", 1), ("ti4 a --template crad", 2), ("pig ???", 2)]
    {
        assert_eq!(folder.run(&words(&format!("new {line}"))).code, code, "{line}");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_rulesets_folder_supplies_its_own_templates() {
    let template = "# A quiet start.\n[mod]\nid = '@id@'\nfor = '@ruleset@'\n[ability.@key@]\nforbid = '@start@'";
    let folder = ruleset("[step.play]").file("toy/templates/quiet.toml.in", template);
    assert!(folder.run(&words("new toy")).ok().stdout.contains("A quiet start."));
    folder.run(&words("new toy no-game")).ok();
    assert_eq!(folder.run(&words("show toy ability.no_game.forbid --mod no-game.toml --json")).json()["value"], "play");
}

#[test]
fn a_copy_of_a_mod_has_its_own_id_and_passes_the_same_tests() {
    let folder = Folder::new();
    for (game, original, copy) in [("ti4", "total-war", "my-war.toml"), ("ti3", "facilities", "./my-colonies")] {
        let made = folder.run(&words(&format!("new {game} {copy} --from {original} --json"))).ok().json();
        let passed = |name: &str| folder.run(&["test", game, "--mod", name, "--json"]).ok().json()["passed"].take();
        assert_eq!(passed(copy), passed(original));
        let order = folder.run(&["check", copy, "--json"]).ok().json()["order"].take();
        assert_eq!(order.as_array().unwrap().last(), Some(&made["id"]));
    }
    assert!(folder.run(&words("new ti4 mine --from total-wra")).stderr.contains("did you mean `total-war`?"));
}

#[test]
fn a_new_game_checks_passes_its_test_and_plays() {
    let folder = Folder::new();
    folder.run(&["new", "--game", "High Card"]).ok();
    assert_eq!(folder.run(&words("check high-card")).ok().stderr, "");
    assert_eq!(folder.run(&words("test high-card --json")).ok().json()["passed"], 1);
    let games = folder.run(&words("sim high-card --players 4 --games 20 --json")).ok().json();
    assert!(games["wins"].as_array().unwrap().iter().all(|wins| wins.as_u64() > Some(0)), "{games}");
    assert!(folder.run(&words("new --game high-card")).stderr.contains("is there already"));
}
