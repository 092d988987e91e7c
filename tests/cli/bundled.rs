//! Every bundled ruleset and mod: its own scenario tests, and verified games.
//!
//! These play a small seeded sample. With `HOUSERULE_FULL` set they are the long runs; see docs/architecture.md.

use serde_json::Value;

use crate::houserule;

const GAMES: [&str; 5] = ["tic-tac-toe", "connect-four", "pig", "ti4", "ti3"];

/// How many games or trials to run.
pub fn scale(sample: usize, full: usize) -> usize {
    if std::env::var_os("HOUSERULE_FULL").is_some() { full } else { sample }
}

fn words(run: &Value) -> Vec<String> {
    run.as_array().unwrap().iter().map(|word| word.as_str().unwrap().to_owned()).collect()
}

pub fn mods_of(ruleset: &str) -> Vec<String> {
    words(&houserule(&["list", ruleset, "mod", "--json"]).ok().json())
}

pub fn command(line: &str) -> Value {
    houserule(&line.split_whitespace().chain(["--json"]).collect::<Vec<_>>()).ok().json()
}

/// Plays verified games, none of which may fail.
#[track_caller]
fn verify(rules: &str, seats: &str, games: usize) -> Value {
    let run = command(&format!("sim {rules} --seats {seats} --games {games} --verify"));
    assert_eq!((run["games"].as_u64(), run["errors"].as_u64()), (Some(games as u64), Some(0)), "{rules}");
    run
}

#[track_caller]
fn passes_its_tests(rules: &str) {
    let checked = command(&format!("check {rules}"));
    assert_eq!(checked["diagnostics"], Value::Array(Vec::new()), "{rules}");
    let run = command(&format!("test {rules}"));
    assert!(run["passed"].as_u64() > Some(0) && run["failed"] == 0, "{rules}: {run}");
}

fn mean(run: &Value, metric: &str) -> f64 {
    run["metrics"][metric]["mean"].as_f64().unwrap()
}

#[test]
fn every_ruleset_passes_its_tests_and_plays() {
    let mut listed = words(&command("list"));
    listed.sort_by_key(|id| GAMES.iter().position(|game| game == id));
    assert_eq!(listed, GAMES);
    for game in GAMES {
        passes_its_tests(game);
        verify(game, "greedy,random", 3);
    }
}

fn every_mod_passes_its_tests_and_plays(ruleset: &str) {
    for id in mods_of(ruleset) {
        let rules = format!("{ruleset} --mod {id}");
        passes_its_tests(&rules);
        verify(&rules, "greedy,random,random", scale(1, 200));
    }
}

#[test]
fn every_ti4_mod_passes_its_tests_and_plays() {
    every_mod_passes_its_tests_and_plays("ti4");
}

#[test]
fn every_ti3_mod_passes_its_tests_and_plays() {
    every_mod_passes_its_tests_and_plays("ti3");
}

#[test]
fn leaders_mechs_and_their_revisions_combine() {
    for [one, other] in [["leaders", "mechs"], ["omega", "leaders"], ["omega", "mechs"], ["omega", "pok"]] {
        let rules = format!("ti4 --mod {one} --mod {other}");
        passes_its_tests(&rules);
        verify(&rules, "greedy,random,random", scale(1, 200));
    }
}

#[test]
fn some_test_fails_without_each_ability() {
    let expansion = "ti4 --mod pok --mod exploration --mod hyperlane-tiles --mod leaders --mod mechs";
    for rules in ["ti4", "ti4 --mod omega", expansion, &format!("{expansion} --mod omega")] {
        let run = command(&format!("test {rules} --each-removed"));
        assert!(run["removed"].as_u64() > Some(0), "{rules}");
    }
}

/// The mods that the manual lists as galactic events.
fn galactic_events() -> Vec<String> {
    let manual = include_str!("../../docs/ti4-events.md");
    mods_of("ti4").into_iter().filter(|id| manual.contains(&format!("| [`{id}`]"))).collect()
}

#[test]
fn some_test_fails_without_each_ability_of_the_later_expansions() {
    let events = galactic_events();
    assert_eq!(events.len(), 20);
    for id in events.iter().map(String::as_str).chain(["codex", "codex-action-cards", "thunders-edge", "milty-draft"]) {
        let run = command(&format!("test ti4 --mod {id} --each-removed"));
        assert!(run["removed"].as_u64() > Some(0), "{id}");
    }
}

#[test]
fn thunders_edge_is_drafted_and_played_at_every_size() {
    passes_its_tests("ti4 --mod thunders-edge --mod milty-draft");
    for players in 3..=8 {
        let rules = format!("ti4 --mod thunders-edge --mod milty-draft --players {players}");
        verify(&rules, "greedy,random,random", scale(2, 500));
    }
}

#[test]
fn all_the_galactic_events_play_together() {
    let rules = format!("ti4 --mod {}", galactic_events().join(" --mod "));
    verify(&rules, "greedy,random,random", scale(2, 200));
}

#[test]
fn some_test_fails_without_each_ti3_card() {
    let expansions = "ti3 --mod shattered-empire --mod shards-of-the-throne --mod flagships --mod race-technologies \
        --mod shock-troops --mod space-mines --mod mechanized-units";
    let intrigue = "ti3 --mod shards-of-the-throne --mod mercenaries --mod political-intrigue";
    for rules in ["ti3", expansions, intrigue] {
        let run = command(&format!("test {rules} --each-removed --only _card"));
        assert!(run["removed"].as_u64() > Some(0), "{rules}");
    }
}

#[test]
fn some_test_fails_without_each_ti3_race_ability() {
    let races = "ti3 --mod shattered-empire --mod shards-of-the-throne --mod flagships --mod race-technologies";
    for rules in [
        "ti3 --only race_ability.".to_owned(),
        format!("{races} --only race_ability."),
        format!("{races} --only technology."),
        format!("{races} --only unit."),
        "ti3 --mod leaders".to_owned(),
        "ti3 --mod fall-of-the-empire".to_owned(),
    ] {
        let run = command(&format!("test {rules} --each-removed"));
        assert!(run["removed"].as_u64() > Some(0), "{rules}");
    }
}

#[test]
fn ti4_plays_at_every_size_with_each_bot() {
    for players in 3..=6 {
        verify(&format!("ti4 --players {players}"), "random", scale(10, 1000));
        let greedy = verify(&format!("ti4 --players {players}"), "greedy", scale(5, 1000));
        assert!(mean(&greedy, "won_on_points") >= 0.8, "{greedy}");
    }
}

#[test]
fn pok_plays_at_every_size() {
    for players in 3..=8 {
        verify(&format!("ti4 --mod pok --players {players}"), "greedy,random,random", scale(3, 1000));
    }
}

#[test]
fn ti4_games_do_not_depend_on_the_number_of_threads() {
    let [one, three] = [1, 3].map(|jobs| command(&format!("sim ti4 --games 6 --seats greedy,random --jobs {jobs}")));
    assert_eq!(one, three);
}

#[test]
fn the_long_war_is_longer() {
    let [usual, long] = ["ti4", "ti4 --mod long-war"].map(|rules| verify(rules, "greedy", scale(8, 200)));
    assert!(mean(&long, "rounds") > mean(&usual, "rounds"));
}

#[test]
fn most_rules_take_effect_in_play() {
    for (rules, sample_share, full_share) in
        [("ti4", 60, 95), ("ti4 --mod pok", 50, 95), ("ti4 --mod thunders-edge", 45, 90), ("ti3", 50, 90)]
    {
        let games = scale(30, 5000);
        let run = command(&format!("sim {rules} --seats greedy,greedy,random --games {games} --coverage"));
        let [used, total] = ["used", "total"].map(|key| run["coverage"][key].as_u64().unwrap() as usize);
        assert!(used * 100 >= total * scale(sample_share, full_share), "{rules}: {}", run["coverage"]);
    }
}
