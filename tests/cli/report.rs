//! `houserule report`.

use std::fs;
use std::process::Command;

use crate::Folder;
use crate::toys::{FAULTY, example, pig_mod, search_path, words};

#[test]
fn parts_merge_into_exactly_the_whole() {
    let folder = pig_mod(FAULTY);
    for rules in ["pig", "pig --mod toy.toml"] {
        let name = rules.len();
        folder.run(&words(&format!("sim {rules} --seed 0 --games 25 --out {name}a")));
        folder.run(&words(&format!("sim {rules} --seed 25 --games 35 --out {name}b")));
        for form in ["", "--json"] {
            let whole = folder.run(&words(&format!("sim {rules} --games 60 {form}")));
            let merged = folder.run(&words(&format!("report {name}b {name}a {form}")));
            assert_eq!((merged.code, merged.stdout), (whole.code, whole.stdout));
        }
    }
}

#[test]
fn a_missing_part_is_named() {
    let folder = Folder::new();
    folder.run(&words("sim pig --games 5 --out a"));
    folder.run(&["sim", concat!(env!("CARGO_MANIFEST_DIR"), "/rulesets/pig"), "--games=5", "--seed=10", "--out=c"]);
    let run = folder.run(&words("report a c")).ok();
    assert!(run.stderr.contains("no file holds seeds 5 to 9") && run.stdout.starts_with("10 games"), "{run:?}");
}

#[test]
fn a_new_test_does_not_make_other_rules() {
    let folder = pig_mod("");
    folder.run(&words("sim pig --mod toy.toml --games 5 --out a")).ok();
    let tested = fs::read_to_string(folder.path().join("toy.toml")).unwrap() + "[test.new]\nthen = 'true'";
    let run = folder.file("toy.toml", tested).run(&words("sim pig --mod toy.toml --games 9 --out a")).ok();
    assert!(run.stderr.contains("already holds 5"), "{}", run.stderr);
}

#[test]
fn files_that_do_not_belong_together_are_refused() {
    let folder = Folder::new().file("empty", "").file("other", "{\"rules\": 3}\n");
    folder.run(&words("sim pig --games 5 --out a"));
    folder.run(&words("sim pig --games 5 --seed 4 --out overlap"));
    folder.run(&words("sim pig --games 5 --set target=20 --out short"));
    folder.run(&words("sim pig --games 5 --seed 5 --seats random --out random"));
    let whole = fs::read_to_string(folder.path().join("a")).unwrap();
    let folder = folder
        .file("torn", &whole[..whole.len() - 9])
        .file("edited", whole.replace("\"winners\":[", "\"winners\":[9,"));
    for (files, reason) in [
        ("a overlap", "overlap:1: seed 4 is repeated: it is already in a"),
        ("a short", "other rules"),
        ("a random", "seats were random,random"),
        ("torn", "torn:5: this line is cut short"),
        ("edited", "`winners` is missing or wrong"),
        ("other", "other:1"),
        ("empty", "no games"),
        ("missing", "cannot read missing"),
    ] {
        let run = folder.run(&words(&format!("report {files}")));
        assert!(run.code == 1 && run.stdout.is_empty() && run.stderr.contains(reason), "{files}: {}", run.stderr);
    }
}

/// Runs a script from the manual, and compares what it prints with one run of all its games.
fn prints_the_whole(script: &str) {
    let folder = Folder::new();
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).current_dir(folder.path()).env("PATH", search_path()).env("HOME", folder.path());
    let printed = shell.output().unwrap();
    let whole = folder.run(&words("sim pig --games 2000")).stdout;
    assert!(String::from_utf8_lossy(&printed.stdout).ends_with(&whole), "{printed:?}");
}

const MANUAL: &str = include_str!("../../docs/lab.md");

#[test]
fn the_manual_splits_a_run_with_gnu_parallel() {
    if !Command::new("parallel").arg("--version").output().is_ok_and(|run| run.stdout.starts_with(b"GNU")) {
        return eprintln!("skipped: GNU parallel is not installed");
    }
    prints_the_whole(example(MANUAL, "sh", "parallel "));
}

#[cfg(unix)]
#[test]
fn the_manual_splits_a_run_into_array_tasks() {
    let task = example(MANUAL, "sh", "#SBATCH --array=0-3");
    prints_the_whole(&format!("for SLURM_ARRAY_TASK_ID in 0 1 2 3; do {task} done; houserule report part-*.jsonl"));
}
