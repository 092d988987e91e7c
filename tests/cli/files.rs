//! No command destroys a file that it did not write, and result files read as people's tools leave them.

use std::fs;

use crate::Folder;
use crate::toys::words;

const MOD: &str = "[mod]\nid = 'short'\nfor = 'pig'\n[patch.setting.target]\nvalue = 20\n";
const WRITERS: [&str; 3] =
    ["rulebook pig --out", "compare pig --mod short.toml --games 4 --html", "pack short.toml --out"];

fn folder() -> Folder {
    Folder::new().file("short.toml", MOD)
}

#[test]
fn a_command_replaces_only_its_own_earlier_file() {
    for (index, writer) in WRITERS.iter().enumerate() {
        let folder = folder().file("mod.zip", MOD).file("page.zip", "<!doctype html>\n<p>My own page</p>");
        folder.run(&words("play pig --save game.zip")).ok();
        folder.run(&words("sim pig --games 2 --out results.zip")).ok();
        folder.run(&words(&format!("{} other.zip", WRITERS[(index + 1) % WRITERS.len()]))).ok();
        for name in ["mod.zip", "page.zip", "game.zip", "results.zip", "other.zip"] {
            let before = fs::read(folder.path().join(name)).unwrap();
            let run = folder.run(&words(&format!("{writer} {name}")));
            assert!(run.code == 1 && run.stderr.contains(&format!("{name} is there already")), "{writer}: {run:?}");
            assert_eq!(fs::read(folder.path().join(name)).unwrap(), before, "{writer} {name}");
        }
        folder.run(&words(&format!("{writer} own.zip"))).ok();
        let first = fs::read(folder.path().join("own.zip")).unwrap();
        fs::write(folder.path().join("own.zip"), [&first[..], b"left over"].concat()).unwrap();
        folder.run(&words(&format!("{writer} own.zip"))).ok();
        assert!(!fs::read(folder.path().join("own.zip")).unwrap().ends_with(b"left over"));
    }
}

#[test]
fn a_page_does_not_replace_the_results_of_its_own_run() {
    let folder = folder();
    let run = folder.run(&words("compare pig --mod short.toml --games 4 --out both --html ./both"));
    assert!(run.code == 1 && run.stderr.contains("name one file"), "{run:?}");
    assert!(!folder.path().join("both").exists());
}

#[test]
fn a_second_run_on_one_file_of_results_is_refused() {
    let folder = folder();
    folder.run(&words("sim pig --games 3 --out r.jsonl")).ok();
    let held = fs::File::open(folder.path().join("r.jsonl")).unwrap();
    held.lock().unwrap();
    let run = folder.run(&words("sim pig --games 6 --out r.jsonl"));
    assert!(run.code == 1 && run.stderr.contains("r.jsonl is in use by another run"), "{run:?}");
    drop(held);
    assert_eq!(folder.run(&words("report r.jsonl --json")).ok().json()["games"], 3);
}

#[test]
fn results_in_any_unicode_encoding_are_read_and_extended() {
    let folder = folder();
    let whole = folder.run(&words("sim pig --games 6 --json")).ok().json();
    folder.run(&words("sim pig --games 3 --out r.jsonl")).ok();
    let text = format!("\u{feff}{}", fs::read_to_string(folder.path().join("r.jsonl")).unwrap().replace('\n', "\r\n"));
    for text in [&text[..], &text[..text.len() - 30]] {
        let wide = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        for bytes in [text.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            fs::write(folder.path().join("r.jsonl"), bytes).unwrap();
            assert_eq!(folder.run(&words("sim pig --games 6 --out r.jsonl --json")).ok().json(), whole);
            assert_eq!(folder.run(&words("report r.jsonl --json")).ok().json()["digest"], whole["digest"]);
        }
    }
}

#[test]
fn report_expands_a_pattern_that_the_shell_left_alone() {
    let folder = folder();
    for seed in [0, 3] {
        folder.run(&words(&format!("sim pig --games 3 --seed {seed} --out part-{seed}.jsonl"))).ok();
    }
    assert_eq!(folder.run(&words("report part-*.jsonl --json")).ok().json()["games"], 6);
}
