//! Runs the examples in the manual.
//!
//! A page is followed from top to bottom, in one folder. The words after a block's language say what to do with it:
//! `file=PATH` saves it, `add=PATH` appends it and `in=PATH` finds it there; `under=KEY` and `replace=KEY` edit the
//! line that sets KEY in the file last named. A `console` block's commands must succeed, unless it is marked `fails`,
//! and must print its other lines in order, where `...` stands for any text.

use std::fs;

use crate::toys::words;
use crate::{Folder, houserule};

pub struct Block<'a> {
    /// The last line of prose above it.
    pub caption: &'a str,
    pub info: &'a str,
    pub text: &'a str,
}

pub fn page(name: &str) -> String {
    fs::read_to_string(format!("{}/docs/{name}.md", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn blocks(page: &str) -> Vec<Block<'_>> {
    let parts: Vec<&str> = page.split("```").collect();
    let pairs = parts.as_chunks().0.iter().map(|[prose, block]: &[&str; 2]| (*prose, block.split_once('\n').unwrap()));
    pairs
        .map(|(prose, (info, text))| Block { caption: prose.trim().lines().last().unwrap_or(""), info, text })
        .collect()
}

fn follow(page: &str) {
    let (folder, mut open) = (Folder::new(), std::path::PathBuf::new());
    for Block { info, text, .. } in blocks(page) {
        if info.starts_with("console") {
            text.split("$ houserule ").skip(1).for_each(|entry| run(&folder, entry, info.ends_with("fails")));
            continue;
        }
        let (verb, object) = info.strip_prefix("toml ").and_then(|rest| rest.split_once('=')).expect(text);
        if matches!(verb, "file" | "add" | "in") {
            open = folder.path().join(object);
        }
        let old = fs::read_to_string(&open).unwrap_or_default();
        let line = || old.split_inclusive('\n').find(|line| line.starts_with(&format!("{object} = "))).expect(info);
        let new = match verb {
            "file" => text.to_owned(),
            "add" => format!("{old}\n{text}"),
            "under" => old.replacen(line(), &format!("{}{text}", line()), 1),
            "replace" => old.replacen(line(), text, 1),
            "in" if old.contains(text) => continue,
            _ => panic!("cannot follow `{info}`: {text}"),
        };
        fs::create_dir_all(open.parent().unwrap()).unwrap();
        fs::write(&open, new).unwrap();
    }
}

fn run(folder: &Folder, entry: &str, fails: bool) {
    let (command, expected) = entry.split_once('\n').unwrap();
    let run = folder.run(&words(command));
    let output = run.stderr + run.stdout.as_str();
    assert!(run.code == i32::from(fails) && !output.contains("warning"), "{command}\n{output}");
    let mut rest = output.as_str();
    for part in expected.lines().flat_map(|line| line.split("...")) {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("`{command}` does not print `{part}`:\n{output}")).1;
    }
}

#[test]
fn the_tutorial_can_be_followed() {
    follow(&page("tutorial"));
}

#[test]
fn the_new_game_can_be_built() {
    follow(&page("new-game"));
}

#[test]
fn each_recipe_passes_tests_that_fail_without_it() {
    let page = page("cookbook");
    let manifest = blocks(&page)[0].text;
    for recipe in page.split("\n## ").skip(1) {
        let (title, text) = (recipe.lines().next().unwrap(), blocks(recipe)[0].text);
        let other = if text.contains("[with.long-war.") { "--mod long-war" } else { "" };
        let run = |command: &str, text: &str| {
            let folder = Folder::new().file("our-rules.toml", format!("{manifest}{text}"));
            folder.run(&words(&format!("{command} our-rules.toml {other}")))
        };
        let (checked, tested) = (run("check", text), run("test", text));
        assert_eq!((checked.stderr + tested.stderr.as_str()).as_str(), "", "{title}");
        let alone = run("test --json", &text[text.find("[test.").unwrap()..]).json();
        if alone["failed"].is_null() {
            // The tests name what the recipe adds, so that stays, and its rules are taken out one by one.
            let removals = run("test --each-removed --json", text).json();
            assert_eq!(removals["untested"], serde_json::json!([]), "{title}");
            if removals["removed"] == 0 {
                // Its rule is then a field: the last line before its tests.
                let (rules, tests) = text.split_at(text.find("[test.").unwrap());
                let without = rules.trim_end().rsplit_once('\n').unwrap().0;
                assert_ne!(run("test", &format!("{without}\n{tests}")).code, 0, "{title}");
            }
        } else {
            assert_ne!(alone["failed"], 0, "{title}");
        }
        assert!(page.contains(&format!("(#{})", title.to_lowercase().replace(' ', "-").replace('\'', ""))), "{title}");
    }
}

#[test]
fn the_reference_is_current() {
    let is_current = houserule(&["explain", "--all"]).ok().stdout == page("reference");
    assert!(is_current, "run `houserule explain --all > docs/reference.md`");
}
