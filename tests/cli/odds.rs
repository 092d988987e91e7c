//! `houserule odds`.

use crate::Folder;
use crate::toys::{pig_mod, words};

fn dice() -> Folder {
    pig_mod(
        r#"
        [experiment.dice]
        args = { goal = "int" }
        when = "red.at_stake = roll(6) + roll(6)"
        outcomes = { exact = "red.at_stake == goal", over = "red.at_stake > goal" }

        [experiment.broken]
        when = "red.at_stake = 6 / (roll(6) - 1)"
        outcomes = { fine = "true" }
        "#,
    )
}

#[test]
fn two_dice_fall_as_they_should_on_any_number_of_threads() {
    let odds =
        |more| dice().run(&words(&format!("odds pig dice goal=7 --mod toy.toml --trials 20001 --json {more}"))).json();
    let result = odds("--jobs 1");
    assert_eq!(result, odds("--jobs 3"));
    assert_ne!(result, odds("--seed 1"));
    assert_eq!(result["trials"], 20001);
    let shares = [&result["outcomes"]["exact"], &result["outcomes"]["over"], &result["unmatched"]];
    let shares = shares.map(|share| share.as_f64().unwrap());
    assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert!((shares[0] - 6.0 / 36.0).abs() < 0.01 && (shares[1] - 15.0 / 36.0).abs() < 0.012, "{result}");
}

#[test]
fn the_text_gives_percentages_and_their_margin() {
    let run = dice().run(&words("odds pig dice goal=1 --mod toy.toml"));
    assert_eq!(
        run.stdout,
        "exact     0.00%\nover    100.00%\n\n10000 trials; each figure is good to about 0.98 points.\n"
    );
}

#[test]
fn mistakes_are_explained() {
    for (line, code, reason) in [
        ("dise goal=7", 1, "did you mean `dice`?"),
        ("dice", 1, "goal"),
        ("dice goal=7 goal=8", 1, "given twice"),
        ("dice goal=seven", 1, "seven"),
        ("dice 7", 2, "`=`"),
        ("dice goal=7 --trials 0", 2, "--trials"),
        ("broken", 1, "toy.toml:"),
    ] {
        let run = dice().run(&words(&format!("odds pig {line} --mod toy.toml")));
        assert!(run.code == code && run.stderr.contains(reason), "{line}: {}", run.stderr);
    }
}

#[test]
fn names_are_read_as_players_type_them() {
    let battle = |args: &[&str]| crate::houserule(&[&["odds", "ti4", "battle", "--trials", "50"], args].concat());
    let plain =
        ["place=space", "attacker=2 cruiser", "defender=war_sun", "attacker_faction=letnev", "attacker_tech=cruiser_2"];
    let typed = [
        "place=Space",
        "attacker=2x Cruisers",
        "defender=War Sun",
        "attacker_faction=Barony",
        "attacker_tech=Cruiser II",
    ];
    assert_eq!(battle(&typed).ok().stdout.replace("Barony", "letnev"), battle(&plain).ok().stdout);
    for (arg, advice) in [
        ("defender=3 Cruiser II", "belongs in `defender_tech`"),
        ("defender=1 damaged dreadnought", "belongs in `defender_damaged`"),
        ("defender=2 cruiser 1 carrier", "put a comma"),
        ("defender=mech", "--mod"),
    ] {
        let run = battle(&["place=space", "attacker=carrier", arg]);
        assert!(run.stderr.contains(advice), "{run:#?}");
    }
    let run = battle(&["place=space", "attacker=dreadnought", "attacker_damaged=2 dreadnought", "defender=cruiser"]);
    assert!(run.stderr.contains("must be among the side's units") && !run.stderr.contains(".toml"), "{run:#?}");
}

#[test]
fn a_taken_planet_keeps_no_structures() {
    let args = ["place=ground", "attacker=9 infantry", "defender=space_dock", "--trials", "20", "--json"];
    let run = crate::houserule(&[&["odds", "ti4", "battle"], &args[..]].concat()).ok();
    assert_eq!(run.json()["tallies"]["defender_left"]["nothing"], 1.0);
}
