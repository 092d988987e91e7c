//! `houserule explain`, and the examples that it prints. Each wrong one's report is a snapshot in tests/errors.

use crate::garden::codes;
use crate::manual::{Block, blocks, page};
use crate::toys::words;
use crate::{Folder, Run, houserule};

/// Saves an example as its caption says, checks it and, if it has tests, runs them.
fn try_out(Block { caption, text, .. }: &Block) -> Run {
    let quoted = |lead: &str| caption.split_once(lead).map(|(_, rest)| rest.split('`').next().unwrap());
    let manifest = if text.contains("[mod]") { "" } else { "[mod]\nid = \"my-rule\"\nfor = \"pig\"\n\n" };
    let whole = format!("{manifest}{text}");
    let (folder, path) = match quoted("saved as `") {
        Some(name) => {
            (Folder::new().file("my-rule/mod.toml", manifest).file(&format!("my-rule/{name}"), text), "my-rule")
        }
        None if caption.contains("Windows-1252") => {
            (Folder::new().file("my-rule.toml", whole.chars().map(|it| it as u8).collect::<Vec<_>>()), "my-rule.toml")
        }
        None => (Folder::new().file("my-rule.toml", whole), "my-rule.toml"),
    };
    let command = if text.contains("[test.") { "test" } else { "check" };
    let ruleset = quoted("game of `").unwrap_or(if text.contains("\"ti4\"") { "ti4" } else { "pig" });
    folder.run(&words(&format!("{command} {ruleset} --mod {path} {}", quoted("with `").unwrap_or(""))))
}

/// A report without the lines of bundled files, which move as those files are edited.
fn steady(report: &str) -> String {
    let mut is_bundled = false;
    let lines = report.lines().filter_map(|line| {
        if let Some((_, place)) = line.split_once(",-[") {
            is_bundled = place.starts_with("rulesets/") || place.starts_with("mods/");
            return Some(if is_bundled {
                format!("   ,-[{}]", place.split(':').next().unwrap())
            } else {
                line.to_owned()
            });
        }
        let was_bundled = is_bundled;
        is_bundled &= line.trim() != "`----";
        (!was_bundled).then(|| line.to_owned())
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn every_code_has_a_wrong_example_that_gives_it_and_a_right_one_that_does_not() {
    let listed = houserule(&["explain", "--json"]).ok().json();
    let page = page("errors");
    let sections: Vec<_> = page.split("\n## ").skip(1).map(|section| section.split_once('\n').unwrap()).collect();
    assert_eq!(listed, serde_json::json!(sections.iter().map(|(code, _)| code).collect::<Vec<_>>()));
    for (code, section) in sections {
        let [wrong, right] = &blocks(section)[..] else { panic!("{code} needs two examples") };
        assert!(wrong.caption.starts_with("Wrong") && right.caption.starts_with("Right"), "{code}");
        let (severity, exit) = if section.contains("Warning:") { ("warning", 0) } else { ("error", 1) };
        let run = try_out(wrong);
        assert!(run.code == exit && run.stderr.contains(&format!("{severity}[{code}]")), "{code}: {}", run.stderr);
        insta::with_settings!({ snapshot_path => "../errors", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(code, steady(&run.stderr));
        });
        assert_eq!(try_out(right).ok().stderr, "", "{code}");

        let explained = houserule(&["explain", code]).ok().stdout;
        assert!(wrong.text.lines().chain(right.text.lines()).all(|line| explained.contains(line)), "{explained}");
    }
}

#[test]
fn a_pasted_heading_a_key_and_a_function_are_explained() {
    assert!(houserule(&["explain", "error[Clash]"]).ok().stdout.starts_with("clash: Two mods"));
    assert!(houserule(&["explain", "once_per"]).ok().stdout.contains("once_per: A step"));
    assert!(houserule(&["explain", "take"]).ok().stdout.starts_with("take("));
    let run = houserule(&["explain", "unknown-nmae", "--json"]);
    assert_eq!(codes(&run), ["unknown-name"]);
    assert_eq!(run.json()["diagnostics"][0]["help"], "did you mean `unknown-name`?");
}
