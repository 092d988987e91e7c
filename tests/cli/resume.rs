//! `play --save`, `resume` and `undo`: a game is never lost.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::toys::{FAULTY, json_lines, pig_mod, ruleset, words};
use crate::{Folder, Run};

const PLAY: &str = "play pig --seed 5 --json --save game";

/// A person's answers in `pig`, from the one with this index on: more than any game needs.
fn answers(from: usize) -> Vec<String> {
    (from..600).map(|at| format!("{{\"choose\": \"{}\"}}\n", if at % 3 == 2 { "hold" } else { "roll" })).collect()
}

fn end(run: &Run) -> serde_json::Value {
    json_lines(&run.stdout).pop().filter(|last| last["type"] == "end").unwrap_or_else(|| panic!("{run:?}"))
}

fn whole_game() -> (serde_json::Value, Vec<u8>) {
    let folder = Folder::new();
    let end = end(&folder.run_with_input(&words(PLAY), &answers(0).concat()).ok());
    (end, bytes(&folder))
}

fn bytes(folder: &Folder) -> Vec<u8> {
    std::fs::read(folder.path().join("game")).unwrap()
}

/// Resumes the game with the answers that it has not had yet.
fn finish(folder: &Folder) -> serde_json::Value {
    let saved = String::from_utf8(bytes(folder)).unwrap();
    let given =
        saved.split_inclusive('\n').filter(|line| line.contains(r#"{"answer":{"seat":1"#) && line.ends_with('\n'));
    end(&folder.run_with_input(&words("resume game --json"), &answers(given.count()).concat()).ok())
}

fn spawn(folder: &Folder, line: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_houserule"));
    command.args(words(line)).current_dir(folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

fn await_decisions(child: &mut Child, count: usize) {
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert_eq!(lines.filter(|line| line.as_ref().unwrap().contains("\"decision\"")).take(count).count(), count);
}

#[test]
fn a_killed_game_has_every_answer_before_the_decision_shown_and_resumes_to_the_same_end() {
    let (end, whole) = whole_game();
    for shown in [1, 2, 5, 11, 17] {
        let folder = Folder::new();
        let mut child = spawn(&folder, PLAY);
        child.stdin.as_mut().unwrap().write_all(answers(0)[..shown + 4].concat().as_bytes()).unwrap();
        await_decisions(&mut child, shown);
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(String::from_utf8(bytes(&folder)).unwrap().matches(r#""seat":1"#).count() >= shown - 1);
        assert_eq!(finish(&folder), end);
        assert_eq!(bytes(&folder), whole);
    }
}

#[test]
fn a_torn_last_write_loses_only_that_answer() {
    let (end, whole) = whole_game();
    for cut in [1, 2, 30, 100, 101, 555, 1500] {
        let folder = Folder::new().file("game", &whole[..whole.len() - cut]);
        assert_eq!(finish(&folder), end);
        assert_eq!(bytes(&folder), whole);
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_stops_the_game_and_harms_nothing() {
    let (end, whole) = whole_game();
    let limited = |folder: &Folder, blocks: usize| {
        let script = format!("ulimit -f {blocks}; exec \"$0\" {PLAY}");
        let mut command = assert_cmd::Command::new("sh");
        let command = command.args(["-c", &script, env!("CARGO_BIN_EXE_houserule")]).current_dir(folder.path());
        let output = command.write_stdin(answers(0).concat()).assert().code(1).get_output().clone();
        assert!(String::from_utf8_lossy(&output.stderr).contains("game cannot be written"));
    };
    let folder = Folder::new();
    limited(&folder, 1);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    limited(&folder, whole.len() / 512 - 2);
    assert!(whole.starts_with(&bytes(&folder)) && bytes(&folder).ends_with(b"\n"));
    assert_eq!(finish(&folder), end);
}

#[test]
fn a_file_that_is_damaged_or_newer_is_refused_and_left_alone() {
    let whole = String::from_utf8(whole_game().1).unwrap();
    let without_line = |at: usize| {
        let lines = whole.split_inclusive('\n').enumerate().filter(|(index, _)| index + 1 != at);
        lines.map(|(_, line)| line).collect::<String>()
    };
    for (text, message) in [
        (whole.replacen("houserule save 1", "houserule save 2", 1), "is in save format 2"),
        (whole.replacen("\"seed\":5", "\"seed\":6", 1), "is damaged at line 2, in the part that holds the rules"),
        (whole.replacen("\"id\":\"hold\"", "\"id\":\"roll\"", 1), "lines opens as the game up to there"),
        (without_line(30), "is damaged at line 30; a copy of its first 29 lines"),
        (whole[..200].to_owned(), "is cut short"),
        ("[mod]\n".to_owned(), "is not a saved game"),
        (String::new(), "is not a saved game"),
    ] {
        let folder = Folder::new().file("game", &text);
        for command in ["resume", "replay"] {
            let run = folder.run(&[command, "game"]);
            assert!(run.code == 1 && run.stderr.contains(message), "{message}: {run:?}");
        }
        assert_eq!(bytes(&folder), text.as_bytes());
    }
    assert!(Folder::new().run(&words("resume .")).stderr.contains(". is not a file"));
}

#[test]
fn a_save_is_neither_overwritten_nor_opened_twice() {
    let folder = Folder::new();
    let mut child = spawn(&folder, PLAY);
    await_decisions(&mut child, 1);
    let before = bytes(&folder);
    for (line, message) in [("resume game", "is open in another houserule"), (PLAY, "game already exists")] {
        let run = folder.run_with_input(&words(line), "1\n");
        assert!(run.code == 1 && run.stderr.contains(message), "{run:?}");
    }
    assert_eq!(folder.run(&words("replay game --json")).ok().json()["finished"], false);
    drop(child.stdin.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(bytes(&folder), before);
    assert_eq!(finish(&folder), whole_game().0);
}

#[test]
fn a_save_outlives_its_mods() {
    let folder = pig_mod("[ability.cheer]\non = 'before bust'\ndo = \"say 'hard luck'\"");
    folder.run(&words("play pig --mod toy.toml --seed 5 --save game")).ok();
    std::fs::remove_file(folder.path().join("toy.toml")).unwrap();
    let run = folder.run_with_input(&words("resume game --json"), &answers(0).concat()).ok();
    assert!(run.stdout.contains("hard luck"));
}

const PEEKING: &str = r#"
[kind.card]
[card.sun]
[card.moon]
[zone.deck]
of = "card"
seen_by = "nobody"
[step.play]
do = """
move every card to deck
repeat 3 {
    ask red "Well?" { wait "Wait" { say "waited" }; peek "Peek" { reveal first(deck) to red }; toss "Toss" { let face = roll(6); say "{face}" } }
}
"""
"#;

#[test]
fn undo_goes_back_for_good_and_says_what_was_seen() {
    for (answer, seen) in [("wait", None), ("peek", Some("hidden cards were seen")), ("toss", Some("dice were rolled"))]
    {
        let folder = ruleset(PEEKING);
        let input = format!("{{\"undo\": true}}\n{{\"choose\": \"{answer}\"}}\n{{\"undo\": true}}\n");
        let lines = json_lines(&folder.run_with_input(&words("play toy --json --save game"), &input).ok().stdout);
        let [first, refusal, .., undone, again] = &lines[..] else { panic!("{lines:?}") };
        assert_eq!((&refusal["type"], &undone["type"], again), (&"error".into(), &"undone".into(), first));
        assert_eq!(
            undone["warning"].as_str().map(|text| seen.is_some_and(|seen| text.contains(seen))),
            seen.map(|_| true)
        );
        assert_eq!(json_lines(&folder.run(&words("resume game --json")).ok().stdout), std::slice::from_ref(first));
    }
    let screen = ruleset(PEEKING).run_with_input(&words("play toy"), "peek\nundo\n").ok().stdout;
    assert!(screen.contains("The last answer of red is taken back") && screen.contains("Warning: "), "{screen}");
}

#[test]
fn a_failed_rule_is_saved_and_can_be_taken_back() {
    let folder = pig_mod(FAULTY);
    let rolls = "{\"choose\": \"roll\"}\n".repeat(300);
    assert_eq!(folder.run_with_input(&words(&format!("{PLAY} --mod toy.toml")), &rolls).code, 1);
    for line in ["resume game", "replay game --test bug.toml"] {
        let run = folder.run(&words(line));
        assert!(run.code == 1 && run.stderr.contains("jinxed"), "{run:?}");
    }
    assert_eq!(folder.run(&words("test pig --mod toy.toml --mod bug.toml --json")).ok().json()["passed"], 1);
    assert!(folder.run(&words("resume game --undo --json")).ok().stdout.contains("\"decision\""));
}
