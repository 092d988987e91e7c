//! `houserule sim`, and the bots.

use std::fs;

use serde_json::{Value, json};

use crate::toys::{FAULTY, json_lines, pig_mod, ruleset, words};
use crate::{Folder, houserule};

fn sim(line: &str) -> Value {
    houserule(&words(&format!("sim {line} --json"))).ok().json()
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_threads() {
    let one = sim("pig --games 200 --verify --jobs 1");
    assert_eq!(one, sim("pig --games 200 --jobs 3"));
    assert_ne!(one["digest"], sim("pig --games 200 --seed 1")["digest"]);
    assert_eq!((&one["games"], &one["errors"]), (&json!(200), &json!(0)));
    assert_eq!(one["wins"][0].as_u64().unwrap() + one["wins"][1].as_u64().unwrap(), 200);
    assert!(one["metrics"]["turns"]["mean"].as_f64().unwrap() > 10.0);
}

/// Of games of tic-tac-toe played at random, the first player wins 58.5% and the second 28.8%.
#[test]
fn random_play_is_uniform() {
    let wins = &sim("tic-tac-toe --games 20000 --seats random")["wins"];
    let share = |seat: usize| wins[seat].as_f64().unwrap() / 20_000.0;
    assert!((share(0) - 0.585).abs() < 0.012 && (share(1) - 0.288).abs() < 0.012, "{wins}");
}

#[test]
fn greedy_beats_random() {
    assert!(sim("connect-four --games 100 --seats random,greedy")["wins"][1].as_u64().unwrap() > 90);
}

#[test]
fn greedy_breaks_ties_evenly_and_a_short_list_of_seats_repeats() {
    let folder = ruleset(
        "[step.play]\ndo = \"end game won by ask green 'Who?' from players prefer if it == blue then 0 else 1\"",
    );
    let wins = &folder.run(&words("sim toy --players 3 --seats greedy,random --games 1000 --json")).json()["wins"];
    assert!(wins[1] == 0 && (440..560).contains(&wins[0].as_u64().unwrap()), "{wins}");
}

#[test]
fn bots_look_at_asides_only_now_and_then() {
    let folder = ruleset(
        r#"
        [step.play]
        menu = "chat"
        do = "let answer = ask red 'Well?' prefer 1"
        [menu.chat]
        prompt = "Chat"
        [ability.boast]
        offer = "chat"
        prefer = 5
        do = "end game won by you"
        "#,
    );
    let boasts =
        |bot| folder.run(&["sim", "toy", "--games", "4800", "--seats", bot, "--json"]).json()["wins"][0].as_u64();
    assert!((1100..1300).contains(&boasts("greedy").unwrap()));
    assert!((65..135).contains(&boasts("random").unwrap()));
}

#[test]
fn a_fault_shows_its_line_its_steps_and_a_command_that_repeats_it() {
    let folder = pig_mod(FAULTY);
    let run = folder.run(&words("sim pig --mod toy.toml --games 50 --json"));
    assert_eq!(run.code, 1);
    assert!((1..50).contains(&run.json()["errors"].as_u64().unwrap()));
    assert!(run.stderr.contains("toy.toml:11") && run.stderr.contains("play > turn"), "{}", run.stderr);

    let command = run.stderr.lines().find_map(|line| line.strip_prefix("  to repeat it: houserule ")).unwrap();
    let again = folder.run(&words(command));
    assert_eq!((again.code, &again.stderr), (1, &run.stderr));
}

#[test]
fn invariants_are_checked_only_when_asked() {
    let folder = pig_mod("[invariant.modest]\nafter = ['turn']\nholds = 'player.banked < 50'");
    assert_eq!(folder.run(&words("sim pig --mod toy.toml --games 3")).code, 0);
    assert_eq!(folder.run(&words("sim pig --mod toy.toml --games 3 --verify --json")).json()["errors"], 3);
}

#[test]
fn a_game_that_never_ends_is_an_error() {
    let run =
        ruleset("[step.play]\ndo = \"while true { let again = ask red 'Again?' }\"").run(&words("sim toy --games 1"));
    assert_eq!(run.code, 1);
    assert!(run.stderr.contains("still going after 200000 decisions"), "{}", run.stderr);
}

#[test]
fn coverage_names_what_no_game_used() {
    let folder = pig_mod("[ability.never]\non = 'after bank'\nif = 'player.banked < 0'\ndo = 'player.banked = 0'");
    let line = words("sim pig --mod toy.toml --games 5 --coverage --out a.jsonl --json");
    let first = folder.run(&line).json();
    assert_eq!(first["coverage"]["unused"], json!(["ability.never"]));
    assert_eq!(first["coverage"]["used"].as_u64().unwrap() + 1, first["coverage"]["total"]);
    assert_eq!(folder.run(&line).json(), first);
    assert_eq!(fs::read_to_string(folder.path().join("a.jsonl")).unwrap().lines().count(), 5);
}

#[test]
fn a_wrong_command_line_is_explained() {
    for (line, reason) in [
        ("--players 5", "2"),
        ("--players 0", "2"),
        ("--seats human", "houserule play"),
        ("--seats clever", "random, greedy"),
        ("--seats random,random,random", "names 3 players"),
        ("--games 0", "--games"),
        ("--jobs 0", "--jobs"),
        ("--seed 18446744073709551615 --games 2", "run past"),
    ] {
        let run = houserule(&words(&format!("sim pig {line}")));
        assert!(run.code == 2 && run.stderr.contains(reason), "{line}: {}", run.stderr);
    }
}

#[test]
fn a_run_goes_on_from_a_file_cut_at_any_point() {
    let folder = Folder::new();
    let (line, path) = (words("sim pig --games 3 --seed 7 --out a.jsonl --json"), folder.path().join("a.jsonl"));
    let (summary, whole) = (folder.run(&line).stdout, fs::read_to_string(&path).unwrap());
    assert_eq!(json_lines(&whole).iter().map(|line| &line["seed"]).collect::<Vec<_>>(), [7, 8, 9]);
    let first = whole.find('\n').unwrap();
    for length in [0, 4, 40, first, first + 1, first + 50, whole.len()] {
        fs::write(&path, &whole[..length]).unwrap();
        assert_eq!(folder.run(&line).stdout, summary);
        assert_eq!(fs::read_to_string(&path).unwrap(), whole);
    }
}

#[test]
fn a_file_from_elsewhere_is_left_alone() {
    let folder = Folder::new().file("notes.txt", "my notes");
    folder.run(&words("sim pig --games 2 --out a.jsonl"));
    for (line, file, reason) in [
        ("--set target=50", "a.jsonl", "other rules"),
        ("--seats random", "a.jsonl", "seats were greedy,greedy"),
        ("--verify", "a.jsonl", "without --verify"),
        ("", "notes.txt", "notes.txt:1"),
    ] {
        let before = fs::read(folder.path().join(file)).unwrap();
        let run = folder.run(&words(&format!("sim pig {line} --out {file}")));
        assert!(run.code == 1 && run.stderr.contains(reason), "{line}: {}", run.stderr);
        assert_eq!(fs::read(folder.path().join(file)).unwrap(), before);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_is_finished() {
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    let path = folder.path().join("a.jsonl");
    let mut command = Command::new(env!("CARGO_BIN_EXE_houserule"));
    command.args(words("sim pig --games 1000000000 --jobs 2 --out a.jsonl --json")).current_dir(folder.path());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    while fs::metadata(&path).map_or(0, |file| file.len()) == 0 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let stopped = child.wait_with_output().unwrap();
    assert_eq!(stopped.status.code(), Some(130));

    let kept = json_lines(&fs::read_to_string(&path).unwrap());
    assert_eq!(serde_json::from_slice::<Value>(&stopped.stdout).unwrap()["games"], kept.len());
    let games = kept.last().unwrap()["seed"].as_u64().unwrap() + 20;
    let resumed = folder.run(&words(&format!("sim pig --games {games} --out a.jsonl --json")));
    assert_eq!(resumed.json(), sim(&format!("pig --games {games}")));
}
