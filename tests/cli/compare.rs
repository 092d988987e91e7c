//! `houserule compare`.

use std::fs;

use serde_json::{Value, json};

use crate::houserule;
use crate::toys::{FAULTY, pig_mod, ruleset, words};

const HEAD_START: &str = r#"
[setting.bonus]
type = "int"
value = 5

[ability.favour]
on = "before bank"
if = "player == blue"
do = "player.at_stake += bonus"
"#;

fn measure<'a>(results: &'a Value, variant: usize, name: &str) -> &'a Value {
    results["variants"][variant]["measures"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn a_mod_that_changes_nothing_shows_nothing() {
    let run = pig_mod("").run(&words("compare pig --mod toy.toml --set target=30 --games 100"));
    assert!(run.stdout.contains("Nothing moved. Every game went the same way"), "{}", run.stdout);
    assert!(run.stdout.contains("These are bots' results") && !run.stdout.contains("moved\n"));
}

#[test]
fn luck_alone_moves_nothing() {
    let folder = pig_mod("[ability.warm_up]\non = 'before turn'\ndo = 'let wasted = roll(6)'");
    let run = folder.run(&words("compare pig --mod toy.toml --games 300"));
    assert!(run.stdout.contains("Nothing moved by more than luck can explain in 300 games"), "{}", run.stdout);
}

#[test]
fn each_side_is_what_sim_plays() {
    let results = houserule(&words("compare pig --set target=150 --games 100 --json")).json();
    let turns = measure(&results, 0, "turns");
    for (side, target) in [("baseline", 100), ("changed", 150)] {
        let sim = houserule(&words(&format!("sim pig --set target={target} --games 100 --json"))).json();
        assert_eq!(turns[side], sim["metrics"]["turns"]["mean"]);
    }
    assert!(turns["moved"] == true && turns["interval"][0].as_f64() > Some(0.0));
    assert_eq!(results["comparisons"], 4);
}

#[test]
fn an_unfair_mod_moves_a_seat_and_its_use_is_counted() {
    let line = "compare pig --mod toy.toml --set bonus=20 --games 200 --json";
    let results = pig_mod(HEAD_START).run(&words(line)).json();
    let seat = measure(&results, 0, "seat 2");
    assert!(seat["moved"] == true && seat["difference"].as_f64() > Some(0.15), "{seat}");
    let used = &results["variants"][0]["uses"][0];
    assert!(used["path"] == "ability.favour" && used["per_game"].as_f64() > Some(1.0), "{used}");
    assert_eq!(results, pig_mod(HEAD_START).run(&words(&format!("{line} --jobs 3"))).json());
}

#[test]
fn a_sweep_tries_each_value_against_one_baseline() {
    let line = "compare pig --base toy.toml --sweep bonus=5,40 --games 100 --json";
    let results = pig_mod(HEAD_START).run(&words(line)).json();
    assert_eq!(results["comparisons"], 8);
    assert_eq!((&results["variants"][0]["moved"], &results["variants"][1]["moved"]), (&json!(false), &json!(true)));
    assert_eq!(results["variants"][1]["name"], "pig + toy.toml + bonus=40");
}

#[test]
fn groupings_are_compared_and_their_names_stay_text_in_the_page() {
    let folder = ruleset(
        r#"
        [setting.rigged]
        type = "bool"
        value = false
        [kind.player]
        state.tall = "bool"
        [step.play]
        do = """
        let tall = random from players
        tall.tall = true
        let lucky = random from players
        end game won by if rigged then tall else lucky
        """
        [grouping.height]
        value = "if player.tall then '<script>tall' else 'short'"
        "#,
    );
    let results = folder.run(&words("compare toy --sweep rigged=false,true --games 200 --html a.html --json")).json();
    let tall = measure(&results, 1, "<script>tall");
    assert_eq!(
        (&tall["topic"], &tall["changed"], &tall["moved"]),
        (&json!("grouping.height"), &json!(1.0), &json!(true))
    );

    let page = fs::read_to_string(folder.path().join("a.html")).unwrap();
    assert!(page.contains("&lt;script&gt;tall") && page.contains("<polyline") && page.contains("Win rate by height"));
    assert!(!["<script", "http", "src=", "NaN"].iter().any(|text| page.contains(text)));
}

#[test]
fn parts_joined_in_one_file_give_the_whole() {
    let folder = pig_mod(HEAD_START);
    let compare = |more| folder.run(&words(&format!("compare pig --mod toy.toml --json {more}")));
    compare("--seed 30 --games 20 --out a");
    compare("--seed 0 --games 20 --out a");
    let resumed = compare("--games 60 --out a");
    assert!(resumed.stderr.contains("already holds 40 of the 60 games"), "{}", resumed.stderr);
    assert_eq!(resumed.stdout, compare("--games 60").stdout);
    assert_eq!(compare("--set bonus=6 --out a").code, 1);
}

#[test]
fn a_failed_game_is_shown_and_left_out() {
    let run = pig_mod(FAULTY).run(&words("compare pig --mod toy.toml --games 50 --json"));
    assert!(run.code == 1 && run.stderr.contains("houserule sim pig --mod toy.toml"), "{}", run.stderr);
    assert_eq!(run.json()["variants"][0]["pairs"], 50 - run.json()["errors"].as_u64().unwrap());
}

#[test]
fn mistakes_are_explained() {
    for (line, code, reason) in [
        ("", 2, "nothing to compare"),
        ("--sweep target", 2, "commas"),
        ("--sweep target=5,5", 2, "twice"),
        ("--sweep targte=5", 1, "target"),
        ("--set target=5 --html no/such/folder.html", 1, "cannot write"),
    ] {
        let run = houserule(&words(&format!("compare pig {line}")));
        assert!(run.code == code && run.stderr.contains(reason), "{line}: {}", run.stderr);
    }
}
