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
