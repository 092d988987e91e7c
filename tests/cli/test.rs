//! `houserule test`.

use serde_json::json;

use crate::houserule;
use crate::toys::{pig_mod, words};

const DOUBLED: &str = r#"
[ability.double]
on = "before bank"
do = "player.at_stake += player.at_stake"

[test.stakes_double]
given = "red.at_stake = 4"
when = "bank(red)"
then = ["red.banked == 8"]
"#;

#[test]
fn the_small_games_pass_their_own_tests() {
    for game in ["pig", "tic-tac-toe", "connect-four"] {
        let run = houserule(&["test", game, "--json"]);
        assert!(run.code == 0 && run.json()["passed"].as_u64() >= Some(4), "{}", run.stderr);
    }
}

#[test]
fn a_mod_runs_its_own_tests_and_all_shows_what_it_changes() {
    let folder = pig_mod(DOUBLED);
    let own = json!({ "passed": 1, "failed": 0, "tests": [{ "id": "stakes_double", "ok": true }] });
    assert_eq!(folder.run(&words("test pig --mod toy.toml --json")).json(), own);
    assert_eq!(folder.run(&words("test toy.toml --json")).json(), own);

    let all = folder.run(&words("test toy.toml --all"));
    assert!(all.code == 1 && all.stdout.contains("FAILED holding_banks_the_rolls\n"), "{}", all.stdout);
}

#[test]
fn a_failure_shows_its_place_and_the_last_events() {
    let run = pig_mod(&DOUBLED.replace("== 8", "== 9")).run(&words("test toy.toml"));
    assert_eq!((run.code, &*run.stdout), (1, "FAILED stakes_double\n0 passed, 1 failed\n"));
    assert!(run.stderr.contains("toy.toml:15") && run.stderr.contains("holds, and has 8"), "{}", run.stderr);
}

#[test]
fn only_picks_tests_by_their_id() {
    let run = houserule(&words("test pig --only holding_banks --verbose"));
    assert!(
        run.stdout.starts_with("ok holding_banks_the_rolls\n") && run.stdout.contains(" rolls a "),
        "{}",
        run.stdout
    );
    assert!(run.stdout.ends_with("1 passed, 0 failed\n"));
    assert_eq!(houserule(&words("test pig --only nonesuch")).code, 2);
}

const TOLL: &str = r#"
[step.toll]
args = { player = "player" }
do = 'if ask player "Pay the toll?" { player.banked -= 1 }'
[step.cross]
do = 'toll(red); say "Red is across"'
[ability.free_passage]
forbid = "toll"
if = "red.banked == 0"
[ability.ferry]
on = "before play"
do = "cross()"
[test.t]
when = "cross()"
"#;

#[test]
fn a_test_that_cannot_fail_is_refused() {
    for (claims, report) in [
        ("", "checks nothing"),
        ("then = []", "checks nothing"),
        ("refused = ['red: frery']", "did you mean `ferry`?"),
        ("refused = ['red (toll): yes']", "a question was never asked"),
        ("hidden_from = ['blue: Red is accross']", "nothing says this"),
    ] {
        let run = pig_mod(&format!("{TOLL}{claims}")).run(&words("test toy.toml"));
        assert!(run.code == 1 && run.stderr.contains(report), "{claims}: {run:#?}");
    }
}

#[test]
fn a_test_names_a_question_and_says_what_a_seat_hears_and_sees() {
    for (claims, passes) in [
        ("answers = ['red (toll): yes']", true),
        ("answers = ['red (pay the TOLL): yes']", true),
        ("answers = ['red (bank): yes']", false),
        ("refused = ['red (toll): yes']", false),
        ("hears = ['blue: is across']", true),
        ("hears = ['blue: drowns']", false),
        ("hidden_from = ['blue: is across']", false),
        ("sees = ['blue: 37']", true),
        ("sees = ['blue: 38']", false),
        ("then = ['red.banked == 37']\notherwise = 'fail'", false),
    ] {
        let run = pig_mod(&format!("{TOLL}given = 'red.banked = 37'\n{claims}")).run(&words("test toy.toml"));
        assert!(run.stdout.contains(if passes { "1 passed" } else { "1 failed" }), "{claims}: {run:#?}");
    }
}

#[test]
fn an_option_that_is_worded_in_play_can_be_refused() {
    let rules = r#"
[test.t]
when = "let fare = ask red 'Which?' from ('{blue} (cost {n})' for n in 1 to 2)"
otherwise = "prefer"
refused = ["red: blue_(cost_3)"]
"#;
    pig_mod(rules).run(&words("test toy.toml")).ok();
}

#[test]
fn what_was_declined_for_a_test_is_shown() {
    let run =
        pig_mod(&format!("{TOLL}given = 'red.banked = 5'\nthen = ['red.banked == 5']")).run(&words("test toy.toml"));
    assert!(run.stdout.contains("t: declined, since no answer fits: red (toll): \"Pay the toll?\""), "{run:#?}");
    let run = pig_mod(&format!("{TOLL}then = ['red.banked == 0']")).run(&words("test toy.toml"));
    assert!(run.stderr.contains("this test passes without `ability.free_passage` too"), "{run:#?}");
}

#[test]
fn a_test_that_needs_none_of_the_mods_rules_does_not_pass_by_declining_in_silence() {
    let idle = format!("{TOLL}given = 'red.banked = 5'\nthen = ['red.banked == 5']\n");
    let others = "[test.free]\nwhen = 'cross()'\nrefused = ['red: yes']\n";
    let warns = |rules: String| {
        let rules = rules.replace("[ability.ferry]\non = \"before play\"\ndo = \"cross()\"\n", "");
        pig_mod(&rules).run(&words("test toy.toml --only t")).ok().stderr.contains("without the mod's abilities too")
    };
    assert!(warns(idle.clone()));
    assert!(!warns(format!("{idle}otherwise = 'decline'")));
    assert!(!warns(format!("{idle}{others}")));
}

#[test]
fn a_number_among_effects_is_reported() {
    let run = pig_mod("[test.t]\nwhen = 'bank(red)', 1").run(&words("test toy.toml"));
    assert!(run.code == 1 && run.stderr.contains("a list goes between"), "{run:#?}");
}
