//! `houserule play`, at a terminal and through JSON lines.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::toys::{example, json_lines, pig_mod, ruleset, search_path, words};
use crate::{Folder, Run, houserule, houserule_with_input};

fn play(line: &str, input: &str) -> Run {
    houserule_with_input(&words(&format!("play {line}")), input).ok()
}

fn play_toy(folder: &Folder, more: &str, input: &str) -> Run {
    folder.run_with_input(&words(&format!("play toy {more}")), input).ok()
}

#[test]
fn a_game_at_the_terminal() {
    let input = "help\n1\n99\nnonsense\nb1\noptions\nb1\nB2\nlook a1\nmap\npanels\nc1\n=c3\n";
    insta::assert_snapshot!(play("tic-tac-toe --seats human --seed 1", &format!("{input}a3\nc2\n")).stdout);
}

#[test]
fn panels_are_shown_again_only_where_they_change() {
    insta::assert_snapshot!(play("pig --seed 3", "roll\n1\nhold\npanels\nquit\n").stdout);
}

#[test]
fn a_seed_that_was_picked_is_printed_at_the_end_and_repeats_the_game() {
    let first = play("pig --seats random", "").stdout;
    let seed = first.lines().last().unwrap().strip_prefix("Seed ").unwrap();
    assert!(seed.parse::<u64>().unwrap() > u32::MAX.into() && first.matches(seed).count() == 1, "{first}");
    for unfinished in [play("pig", "roll\n"), play("pig --json", "")] {
        assert!(!(unfinished.stdout + unfinished.stderr.as_str()).to_lowercase().contains("seed"));
    }
    assert!(first.contains("Game over"));
    assert_eq!(play(&format!("pig --seats random --seed {seed}"), "").stdout, first);
}

#[test]
fn bots_play_the_game_that_sim_plays() {
    let folder = Folder::new();
    folder.run(&words("sim pig --seats random,greedy --seed 9 --games 1 --out a"));
    let simulated = &json_lines(&fs::read_to_string(folder.path().join("a")).unwrap())[0];
    let end = play("pig --seats random,greedy --seed 9 --json", "").json();
    assert!(["winners", "scores", "digest"].iter().all(|key| end[key] == simulated[key]), "{end} {simulated}");
}

const SECRETS: &str = r#"
[kind.player]
state.secret = { type = "int", seen_by = "owner" }

[step.play]
do = """
for p in players { tell(p) }
for p in players { let ready = ask p "Ready?" }
"""

[step.tell]
args = { player = "player" }
heard_by = "viewer == player"
do = """
player.secret = 1000 + player.seat
say "Your number is {player.secret}"
"""
"#;

#[test]
fn a_secret_waits_until_the_screen_is_passed() {
    let folder = ruleset(SECRETS);
    let waiting = play_toy(&folder, "--seats human --seed 1", "yes\n").stdout;
    assert!(waiting.contains("1001") && waiting.contains("Pass the screen") && !waiting.contains("1002"), "{waiting}");
    assert!(play_toy(&folder, "--seats human --seed 1", "yes\n\n").stdout.contains("Your number is 1002"));
}

#[test]
fn events_go_only_to_the_human_seats_that_hear_them() {
    let lines = json_lines(&play_toy(&ruleset(SECRETS), "--seats greedy,human --json", "").stdout);
    let text = "Your number is 1002";
    assert_eq!(lines[0], json!({ "type": "event", "seat": 2, "text": text, "parts": [{ "text": text }] }));
    assert_eq!((lines.len(), &lines[1]["seat"]), (2, &json!(2)));
}

#[test]
fn the_game_can_keep_any_line_from_a_seat_by_what_it_names() {
    let folder = pig_mod(
        r#"
        [patch.game]
        heard_by = "viewer in named"

        [ability.greet]
        on = "before play"
        do = "say 'Hello, {red}'; say 'Hello, {join([blue], \"\")}'; say 'Hello, nobody'"
        "#,
    );
    let lines = json_lines(&folder.run(&words("play pig --mod toy.toml --seats human,human --json")).stdout);
    let greeted = lines.iter().filter(|line| line["text"].as_str().is_some_and(|text| text.starts_with("Hello")));
    let heard: Vec<_> = greeted.map(|line| json!([line["seat"], line["text"]])).collect();
    assert_eq!(heard, [json!([1, "Hello, Red"]), json!([2, "Hello, Blue"])]);
}

#[test]
fn fog_keeps_far_players_out_of_the_log_the_view_and_the_options() {
    let game = "ti4 --players 3 --set factions=sol,hacan,xxcha --seats human,greedy,greedy --seed 1 --json";
    let answers = ["leadership", "diplomacy", "politics", "construction", "trade", "warfare", "tactical"];
    let secrets = ["Hacan", "Arretze", "tile_16", "tile_18", "Blue picks"];
    let heard = |more: &str| {
        // The first decision is which secret objective to keep. An answer that is not on offer changes nothing.
        let first = json_lines(&play(&format!("{game} {more}"), "").stdout).pop().unwrap();
        let ids = [first["options"][0]["id"].as_str().unwrap()].into_iter().chain(answers).chain(answers);
        let input: String = ids.map(|id| format!("{}\n", json!({ "choose": id }))).collect();
        play(&format!("{game} {more}"), &input).stdout
    };
    let (clear, foggy) = (heard(""), heard("--mod fog-of-war"));
    assert!(foggy.contains("Jord") && foggy.contains("Activate which system?"), "{foggy}");
    for secret in secrets {
        assert!(clear.contains(secret) && !foggy.contains(secret), "{secret}");
    }
}

#[test]
fn a_mod_cannot_command_the_terminal() {
    let folder = pig_mod("[ability.shout]\non = 'before turn'\ndo = \"say 'a\\u001b[2Jb'\"");
    let text = folder.run(&words("play pig --mod toy.toml")).stdout;
    assert!(text.contains("[2Jb") && !text.contains('\x1b'), "{text}");
}

#[test]
fn a_bad_json_answer_is_refused_and_the_decision_asked_again() {
    let bad = [
        "",
        "a1",
        "[\"a1\"]",
        "{}",
        r#"{"choose": "z9"}"#,
        r#"{"choose": "a1", "number": 2}"#,
        r#"{"choose": "a1", "seat": 2}"#,
        r#"{"choose": "a1", "numbr": 2}"#,
    ];
    let input = bad.join("\n") + "\n{\"choose\": \"a1\", \"number\": 1}\n";
    let lines = json_lines(&play("tic-tac-toe --seed 1 --json", &input).stdout);
    assert_eq!(lines[0]["options"][0], json!({ "id": "a1", "label": "a1", "kind": "pick" }));
    assert_eq!(lines[0]["view"]["boards"][0]["cells"].as_array().unwrap().len(), 9);
    for pair in lines[1..].chunks(2).take(bad.len()) {
        assert!(pair[0]["type"] == "error" && pair[1] == lines[0], "{}", pair[0]);
    }
    assert_eq!(lines.last().unwrap()["number"], 2);
}

#[test]
fn a_json_game_ends_with_its_result() {
    let input = ["a1", "a2", "b1", "b2", "c1"].map(|id| format!("{}\n", json!({ "choose": id }))).concat();
    let lines = json_lines(&play("tic-tac-toe --seats human --json", &input).stdout);
    let asked =
        lines.iter().filter(|line| line["type"] == "decision").map(|line| json!([line["seat"], line["number"]]));
    assert_eq!(asked.collect::<Value>(), json!([[1, 1], [2, 1], [1, 2], [2, 2], [1, 3]]));
    let end = lines.last().unwrap();
    assert_eq!((&end["type"], &end["winners"]), (&json!("end"), &json!([1])));
}

#[test]
fn a_fault_ends_the_game_and_names_its_line() {
    let folder = pig_mod("[ability.jinx]\non = 'before bank'\ndo = \"fail 'jinxed'\"");
    let run = folder.run(&words("play pig --mod toy.toml --seats greedy --json"));
    assert!(run.code == 1 && run.stderr.contains("toy.toml:9") && run.json()["type"] == "fault", "{}", run.stderr);
    assert_eq!(houserule(&words("play pig --players 3")).code, 2);
}

#[test]
fn the_client_in_the_manual_plays_a_game() {
    let client = example(include_str!("../../docs/protocol.md"), "python", "subprocess");
    let Ok(run) = Command::new("python3").args(["-c", client]).env("PATH", search_path()).output() else {
        return eprintln!("skipped: python3 is not installed");
    };
    assert!(run.status.success() && String::from_utf8_lossy(&run.stdout).contains("Winners: ["), "{run:?}");
}

#[test]
fn the_terminal_and_json_lines_get_the_tables_cautions_reference_and_taking_back() {
    let form = "[panel.basket]\nat = 'form'\nstep = 'shop'\nlayout = 'basket'\n\
        mark.fruit = { for = 'f in every fruit', caution = \"{if f.worth > 1 then 'Heavy.' else ''}\" }";
    let toy = Folder::new()
        .file("toy/ruleset.toml", format!("{}{form}", include_str!("../../engine/session/tests/toy.toml")));
    let typed = play_toy(&toy, "--seed 1", "shop\nread pear\npear\nback\ndecline\nthrow\nback\n").stdout;
    for words in ["Round 1", "2. Pear (!)", "(!) 2: Heavy.", "Worth: 2", "is taken back", "dice were rolled"] {
        assert!(typed.contains(words), "{words}: {typed}");
    }

    let input =
        [json!({ "choose": "shop" }), json!({ "back": true }), json!({ "restore": true }), json!({ "read": "pear" })];
    let lines = json_lines(&play_toy(&toy, "--seed 1 --json", &input.map(|line| format!("{line}\n")).concat()).stdout);
    let types: Vec<_> = lines.iter().map(|line| line["type"].as_str().unwrap()).collect();
    assert_eq!(types, ["decision", "decision", "undone", "decision", "restored", "decision", "read", "decision"]);
    assert_eq!((&lines[1]["options"][1]["caution"], &lines[1]["back"]), (&json!("Heavy."), &json!(true)));
    assert_eq!(lines[6]["components"][0]["facts"], json!([{ "name": "Worth", "text": "2" }]));
}

#[test]
fn a_note_for_each_seat_stays_with_its_player_when_seats_change() {
    let rules = r#"
        [step.play]
        do = "red.seat = 2; let ready = ask red 'Ready?'"
        [panel.notes]
        title = "Notes"
        mark.note = { at = "row", label = "Note", by_seat = "'of {p}' for p in seats" }"#;
    let folder = ruleset(rules);
    let run = folder.run_with_input(&["play", "./toy", "--json"], "");
    assert!(run.stdout.contains(r#""by_seat":["of Red","of Blue"]"#), "{run:#?}");
}
