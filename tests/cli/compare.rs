//! `houserule compare`.

use std::fs;

use serde_json::{Value, json};

use crate::toys::{FAULTY, pig_mod, ruleset, words};
use crate::{Folder, houserule};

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

    let text = pig_mod(FAULTY).run(&words("compare pig --mod toy.toml --games 50")).stdout;
    assert!(text.starts_with(&format!("{} of 50 games failed", run.json()["errors"])), "{text}");
    assert!(!text.contains("Nothing moved") && !text.contains("Every game"), "{text}");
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

/// Gives seat 2 about 2 more wins in 100.
const RARE_WIN: &str =
    "[ability.lucky]\non = 'after bank'\nif = 'player == blue and player.banked == 47'\ndo = 'end game won by blue'";

#[test]
fn a_run_that_meets_no_rare_event_still_allows_for_one() {
    let folder = pig_mod(RARE_WIN);
    let runs = (0..8)
        .map(|run| folder.run(&words(&format!("compare pig --mod toy.toml --games 50 --seed {} --json", 50 * run))));
    let seats: Vec<Value> = runs.map(|run| measure(&run.json(), 0, "seat 2").clone()).collect();
    assert!(seats.iter().any(|seat| seat["difference"] == 0.0));
    for ends in seats.iter().map(|seat| [0, 1].map(|end| seat["interval"][end].as_f64().unwrap())) {
        assert!(-1.0 <= ends[0] && ends[0] < 0.02 && 0.02 < ends[1] && ends[1] <= 1.0, "{ends:?}");
    }
}

#[test]
fn without_a_number_of_games_it_stops_at_an_answer_that_can_be_repeated() {
    let folder = pig_mod(RARE_WIN);
    let mut first = folder.run(&words("compare pig --mod toy.toml --set target=10 --seconds 600 --json")).ok().json();
    let repeat = first["repeat"].take();
    assert_eq!(first["answered"], true);
    assert_eq!(first, folder.run(&words(repeat.as_str().unwrap())[1..]).ok().json());

    let hurried = folder.run(&words("compare pig --mod toy.toml --seconds 0 --jobs 1")).ok().stdout;
    assert!(hurried.contains("More games would say more") && hurried.ends_with("--jobs 1 --games 1\n"), "{hurried}");
}

/// A faction, with a technology of its own, that gains this many points in each status phase.
fn gods(points: u8) -> String {
    format!(
        "[mod]\nid = 'gods'\nfor = 'ti4'\n[faction.gods]\nlike = 'sol'\nname = 'Gods'\nhome = 'gods_home'\n\
         [faction.gods.ability.glory]\non = 'before status_phase'\ndo = 'gain_points(you, {points})'\n\
         [technology.thunder]\nfaction = 'gods'\n[system.gods_home]\nnumber = 900\n\
         [planet.olympus]\nsystem = 'gods_home'\nresources = 4\ninfluence = 2"
    )
}

#[test]
fn a_new_faction_sits_in_every_game_and_is_judged_first() {
    let folder = Folder::new().file("new.toml", gods(3)).file("old.toml", gods(4));
    let line = "compare ti4 --mod new.toml --players 4 --set victory_points=3 --set factions=gods --games 12 --out a";
    let text = folder.run(&words(line)).ok().stdout;
    assert!(text.starts_with("Gods is far too strong.") && text.lines().count() <= 40, "{text}");
    let entries = folder.run(&words(&format!("{line} --json"))).ok().json()["variants"][0]["entries"].take();
    let gods = &entries[0];
    assert!(entries[1].is_null() && gods["parts"].to_string().contains("technology.thunder"), "{entries}");
    assert!(gods["path"] == "faction.gods" && gods["games"] == 12 && gods["win_rate"] == 1.0, "{gods}");
    assert!(gods["fair_share"] == 0.25 && gods["moved"] == true && gods["beside"]["what"] == "peers", "{gods}");
    let lines = crate::toys::json_lines(&fs::read_to_string(folder.path().join("a")).unwrap());
    for seat in 1..=4 {
        let sat = lines.iter().filter(|line| line["sides"][1]["groups"]["faction"][seat - 1] == "gods");
        assert_eq!(sat.count(), 3);
    }

    let line = "compare ti4 --mod new.toml --against old.toml --players 4 --set victory_points=3 --games 1 --json";
    let results = folder.run(&words(line)).ok().json();
    assert_eq!(results["baseline"], "ti4 + old.toml + victory_points=3");
    assert_eq!(results["variants"][0]["entries"][0]["beside"]["what"], "before");
}

#[test]
fn what_a_mod_requires_is_in_the_baseline() {
    let folder = pig_mod(HEAD_START).file("more.toml", "[mod]\nid = 'more'\nfor = 'pig'\nrequires = ['toy']");
    for mods in ["--mod more.toml", "--mod more.toml --mod toy.toml"] {
        let results = folder.run(&words(&format!("compare pig {mods} --set bonus=9 --games 20 --json"))).ok().json();
        assert_eq!(
            (&results["baseline"], &results["variants"][0]["identical"]),
            (&json!("pig + toy + bonus=9"), &json!(20))
        );
    }
}

#[test]
fn two_versions_of_a_mod_are_told_apart() {
    let folder = pig_mod(HEAD_START);
    let new = fs::read_to_string(folder.path().join("toy.toml")).unwrap().replace("value = 5", "value = 40");
    let folder = folder.file("new.toml", new);
    let results = folder.run(&words("compare new.toml --against toy.toml --games 200 --json")).ok().json();
    assert!(
        measure(&results, 0, "seat 2")["moved"] == true && results["variants"][0]["uses"] == json!([]),
        "{results}"
    );
    let changes =
        &folder.run(&words("diff pig --mod new.toml --against toy.toml --json")).ok().json()["mods"][0]["changes"];
    assert!(changes[0]["before"] == 5 && changes[0]["after"] == 40 && changes[1].is_null(), "{changes}");
}
