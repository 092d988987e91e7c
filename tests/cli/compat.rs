//! What users stored with earlier releases still opens, whole, and goes on. See tests/compat/README.md.

use std::path::Path;

use houserule::Game;
use serde_json::{Value, json};

use crate::Folder;
use crate::garden::files_under;
use crate::serve::Server;

/// How many more answers an unfinished game is given.
const ONWARD: usize = 150;

/// A folder with an archive's files, and what the release said of them.
fn thaw(archive: &str) -> (Folder, Value) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/compat/4edcb61/{archive}.zip"));
    let folder = Folder::new();
    zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap().extract(folder.path()).unwrap();
    let expected = std::fs::read(folder.path().join("expected.json"));
    (folder, expected.map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap()))
}

fn ids(options: &Value) -> Value {
    options.as_array().map_or(Value::Null, |options| options.iter().map(|option| option["id"].clone()).collect())
}

/// Later releases may add keys.
#[track_caller]
fn assert_has(found: &Value, expected: &Value, name: &str) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&found[key], value, "{name}: {key}");
    }
}

#[test]
fn saves_replay_to_the_same_result() {
    let (folder, expected) = thaw("saves");
    assert_eq!(expected.as_object().unwrap().len(), 12);
    for (name, expected) in expected.as_object().unwrap() {
        assert_has(&folder.run(&["replay", &format!("{name}.save"), "--json"]).ok().json(), &expected["replay"], name);
    }
}

#[test]
fn unfinished_saves_ask_the_same_question_and_go_on() {
    let (folder, expected) = thaw("saves");
    let unfinished: Vec<_> = expected.as_object().unwrap().iter().filter(|(_, it)| it["next"].is_object()).collect();
    assert_eq!(unfinished.len(), 7);
    for (name, expected) in unfinished {
        let (file, next) = (format!("{name}.save"), &expected["next"]);
        let before = std::fs::read(folder.path().join(&file)).unwrap();
        let answer = json!({ "choose": next["options"][0] }).to_string() + "\n";
        let run = folder.run_with_input(&["resume", &file, "--json"], &answer).ok();
        let mut lines = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let mut asked = lines.find(|line| line["type"] == "decision").unwrap();
        asked["options"] = ids(&asked["options"]);
        assert_has(&asked, next, name);

        let after = std::fs::read(folder.path().join(&file)).unwrap();
        assert!(after.len() > before.len() && after.starts_with(&before), "{name}");
        let mut game = Game::restore(&after).unwrap();
        for turn in 0..ONWARD {
            let Some(decision) = game.decision().unwrap() else { break };
            game.choose(&decision.options[turn * 7 % decision.options.len()].id).unwrap();
        }
    }
}

#[test]
fn results_are_reported_and_extended() {
    let (folder, expected) = thaw("results");
    for name in ["pig", "ti4"] {
        let report = folder.run(&["report", &format!("{name}.jsonl"), "--json"]).ok().json();
        assert_has(&report, &expected[name]["report"], name);
    }
    for (name, command) in [("pig", "sim pig"), ("compare", "compare pig --set target=50")] {
        let file = format!("{name}.jsonl");
        let before = std::fs::read_to_string(folder.path().join(&file)).unwrap();
        let command = format!("{command} --games 50 --json --out {file}");
        assert_eq!(folder.run(&command.split(' ').collect::<Vec<_>>()).ok().json()["games"], 50);
        let after = std::fs::read_to_string(folder.path().join(&file)).unwrap();
        assert!(after.starts_with(&before) && after.lines().count() == 50, "{name}");
    }
}

/// Each mod in these folders of the archive passes its own tests, and plays a game.
fn mods_work(groups: &[&str], count: usize) {
    let (folder, _) = thaw("mods");
    let entries = groups.iter().flat_map(|group| std::fs::read_dir(folder.path().join(group)).unwrap());
    let paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), count);
    for path in paths {
        let text: String = files_under(&path).iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
        let mut rules = vec![path.to_str().unwrap()];
        if text.contains("[with.long-war.") {
            rules.extend(["--mod", "long-war"]);
        }
        if text.contains("[test.") {
            folder.run(&[&["test"], &rules[..]].concat()).ok();
        }
        folder.run(&[&["sim"], &rules[..], &["--games", "1", "--seats", "random", "--verify"]].concat()).ok();
    }
}

#[test]
fn the_mods_of_the_docs_work() {
    mods_work(&["readme", "tutorial", "new-game", "templates"], 11);
}

#[test]
fn the_mods_of_the_cookbook_work() {
    mods_work(&["cookbook"], 23);
}

#[test]
fn copies_of_bundled_mods_work() {
    mods_work(&["bundled-ti4", "bundled-ti3"], 12);
}

#[test]
fn the_tables_games_go_on_with_their_links() {
    let (folder, expected) = thaw("table");
    let server = Server::start(&folder, &[]);
    assert_eq!(server.host.secret, expected["key"]);
    let post = |route, token, body| server.host.with(token).post(route, body);

    for game in expected["games"].as_array().unwrap() {
        let seats = game["seats"].as_array().unwrap();
        let states: Vec<_> = seats.iter().map(|seat| post("seat/state", &seat["token"], json!({}))).collect();
        for (seat, state) in seats.iter().zip(&states) {
            assert_eq!(ids(&state["decision"]["options"]), seat["options"], "{seat}");
            assert_eq!(
                [&state["end"]["winners"], &state["end"]["scores"]],
                [&seat["end"]["winners"], &seat["end"]["scores"]]
            );
        }
        for (seat, state) in seats.iter().zip(&states).filter(|(seat, _)| seat["options"].is_array()) {
            let (number, id) = (&state["decision"]["number"], &seat["options"][0]);
            let act = json!({ "do": "choose", "number": number, "id": id, "edition": state["edition"] });
            assert_ne!(&post("seat/act", &seat["token"], act)["decision"]["number"], number);
        }
    }
}

#[test]
fn a_save_that_holds_utf_16_without_its_mark_opens() {
    let (folder, expected) = thaw("unmarked-utf-16");
    assert_has(&folder.run(&["replay", "game.save", "--json"]).ok().json(), &expected, "game");
}
