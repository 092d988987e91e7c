//! `[handout]`s, and `game.handed`.

use crate::{Folder, houserule};

/// Sets up a game in which blue is handed each entry, and checks what must then hold.
fn handed(ruleset: &str, mods: &str, cases: &[(&str, &str)]) {
    let paths: Vec<String> = cases.iter().map(|(path, _)| format!("blue: {path}")).collect();
    let then: Vec<&str> = cases.iter().map(|&(_, holds)| holds).collect();
    let rules = format!(
        "[mod]\nid = 'toy'\nfor = '{ruleset}'\nrequires = [{mods}]\n[patch.game]\nhanded = {paths:?}\n\
         [test.handed]\nplayers = 4\ngiven = 'setup()'\nthen = {then:?}"
    );
    let run = Folder::new().file("toy.toml", rules).run(&["test", "toy.toml"]).ok();
    assert!(run.stdout.contains("1 passed"), "{}", run.stdout);
}

#[test]
fn each_sort_of_entry_reaches_its_player() {
    handed(
        "ti4",
        "'pok'",
        &[
            ("technology.advanced_carrier_2", "blue.faction == sol and advanced_carrier_2 in blue.technologies"),
            ("action_card.sabotage", "sabotage in blue.hand"),
            ("promissory_note.ceasefire", "count(n in blue.notes where n == ceasefire) == 2"),
            ("objective.become_a_martyr", "blue.secrets == [become_a_martyr]"),
            ("objective.found_a_golden_age", "found_a_golden_age in public_objectives"),
            ("agenda.mutiny", "first(agenda_deck) == mutiny"),
            ("relic.dominus_orb", "dominus_orb in blue.relics"),
        ],
    );
    handed("ti3", "", &[("race.sol", "blue.race == sol"), ("action_card.sabotage", "sabotage in blue.hand")]);
}

#[test]
fn a_handed_entry_is_taken_from_the_seat_that_a_setting_gave_it() {
    let args = ["--set", "factions=sol", "--set", "game.handed=2: faction.sol", "--players", "3"];
    let run = crate::houserule_with_input(&[&["play", "ti4"][..], &args].concat(), "");
    assert!(run.stdout.matches("plays The Federation of Sol").count() == 1, "{run:?}");
    assert!(run.stdout.to_lowercase().contains("blue plays the federation of sol"), "{run:?}");
}

#[test]
fn what_cannot_be_handed_is_refused() {
    for (handed, reason) in [
        ("sol", "SEAT: KIND.ID"),
        ("rde: faction.sol", "did you mean `red`"),
        ("red: faction.soll", "did you mean `sol`"),
        ("pink: faction.sol", "only 6 players"),
        ("red: unit.cruiser", "no `[handout]` that covers"),
    ] {
        let run = houserule(&["check", "ti4", "--set", &format!("game.handed={handed}")]);
        assert!(run.code == 1 && run.stderr.contains(reason), "{handed}: {}", run.stderr);
    }
}
