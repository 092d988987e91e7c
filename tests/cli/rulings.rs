//! `houserule rulings`, and the project's own ledger.

use crate::run::{Folder, Run};

const LEDGER: &str = r#"
source = "the club's rulings"
ruleset = "pig"
tested_with = [["cited.toml"]]
topics = { "dice/ones" = 4, "dice/sixes" = 2, banking = 1 }
"#;

const EXCUSES: &str = r#"
set_aside = [{ notes = ["dice/ones 3"], reason = "It is about a cocked die." }]
rejected = [{ notes = ["dice/ones 4"], reason = "The rulebook says otherwise." }]
out_of_scope = [{ notes = ["banking 1"], reason = "It is about another edition." }]
"#;

fn tally(cites: &str, then: &str, flags: &[&str]) -> Run {
    let test = format!("[mod]\nid = 'cited'\nfor = 'pig'\n[test.start]\ncites = {cites}\nthen = '{then}'\n");
    Folder::new()
        .file("ledger.toml", LEDGER)
        .file("ledger/dice.toml", EXCUSES)
        .file("cited.toml", test)
        .run(&[&["rulings", "ledger.toml"], flags].concat())
}

#[test]
fn notes_are_counted_by_what_became_of_them() {
    let run = tally("['dice/ones 1 2', 'dice/sixes 2']", "red.banked == 0", &["--open", "--pages"]).ok();
    assert!(run.stdout.starts_with("dice/sixes 1\n"), "{}", run.stdout);
    assert!(run.stdout.contains("6 notes of the club's rulings, besides 1 out of scope"), "{}", run.stdout);
    assert!(run.stdout.ends_with("3 tested (50%), 1 set aside, 1 rejected, 1 open\n"), "{}", run.stdout);
}

#[test]
fn a_failing_test_or_a_wrong_citation_counts_for_nothing() {
    for (cites, then, mistake) in [
        ("'dice/ones 1'", "red.banked == 1", "the test `start` fails"),
        ("'dice/twos 1'", "red.banked == 0", "`dice/twos` is not among the ledger's topics"),
        ("'dice/sixes 3'", "red.banked == 0", "run from 1 to 2"),
        ("'dice/sixes 0'", "red.banked == 0", "run from 1 to 2"),
        ("'dice/sixes'", "red.banked == 0", "needs the number of a note"),
        ("'dice/ones 4'", "red.banked == 0", "note 4 is listed as rejected"),
    ] {
        let run = tally(cites, then, &["--json"]);
        assert!(run.code == 1 && run.stderr.contains(mistake), "{run:?}");
        assert_eq!(run.json()["totals"]["tested"], 0);
    }
}

#[test]
fn the_ledger_of_ti4_agrees_with_its_tests() {
    let ledger = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rulings/ti4.toml");
    let totals = &Folder::new().run(&["rulings", ledger, "--json"]).ok().json()["totals"];
    let count = |name: &str| totals[name].as_u64().unwrap();
    assert!(count("notes") > 1000 && count("open") == 0, "{totals}");
    assert!(5 * count("tested") >= 4 * count("notes"), "{totals}");
}
