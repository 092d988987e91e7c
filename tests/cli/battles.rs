//! The odds of the battles in battles.toml, against those of public calculators.

use crate::bundled::scale;
use crate::houserule;

/// The long run must agree within 0.01. The sample is allowed its own sampling error on top.
fn agree(tier: &str, mods: &[&str]) {
    let (trials, tolerance) = (scale(4000, 100_000).to_string(), scale(35, 10) as f64 / 1000.0);
    let cases: toml::Table = include_str!("battles.toml").parse().unwrap();
    let cases: Vec<_> = cases.iter().filter(|(_, case)| case["tier"].as_str() == Some(tier)).collect();
    assert!(!cases.is_empty());
    let mut wrong = Vec::new();
    for (id, case) in cases {
        let args: Vec<&str> = case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()).collect();
        let run = houserule(&[&["odds", "ti4", "battle", "--json", "--trials", &trials], &args[..], mods].concat())
            .ok()
            .json();
        for (outcome, expected) in case["outcomes"].as_table().unwrap() {
            let expected = expected.as_float().unwrap_or_else(|| expected.as_integer().unwrap() as f64);
            let found = run["outcomes"][outcome].as_f64().unwrap();
            if (found - expected).abs() > tolerance {
                wrong.push(format!("{id}: {outcome} is {found}, not {expected}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn generic_units() {
    agree("core", &[]);
}

#[test]
fn factions_and_technologies() {
    agree("base", &[]);
}

#[test]
fn prophecy_of_kings() {
    agree("pok", &["--mod", "pok"]);
}

/// The JSON of a battle. Its args have `;` between them.
fn battle(args: &str, trials: u32) -> serde_json::Value {
    let trials = trials.to_string();
    let args: Vec<&str> = args.split(';').map(str::trim).collect();
    houserule(&[&["odds", "ti4", "battle", "--json", "--trials", &trials], &args[..]].concat()).ok().json()
}

#[track_caller]
fn is_near(found: &serde_json::Value, exact: f64, what: &str) {
    let tolerance = scale(25, 10) as f64 / 1000.0;
    assert!(found.as_f64().is_some_and(|found| (found - exact).abs() <= tolerance), "{what}: {found}, not {exact}");
}

/// Each figure is exact, from the chain of the battle's states.
#[test]
fn cards_damage_orders_and_invasions() {
    let splicer = "attacker_faction=creuss; attacker_tech=dimensional_splicer; wormhole=alpha";
    for (place, attacker, defender, more, exact) in [
        ("space", "1 dreadnought", "1 cruiser", "attacker_damaged=1 dreadnought", &[0.474, 0.316, 0.211][..]),
        ("space", "1 cruiser", "1 cruiser", "attacker_cards=morale_boost", &[0.413, 0.275, 0.313]),
        ("space", "1 cruiser", "1 carrier", "defender_retreats=1", &[0.32, 0.08, 0.12, 0.48]),
        ("space", "1 dreadnought, 1 cruiser", "3 cruiser", "attacker_sustains=last", &[0.409, 0.091, 0.5]),
        ("space", "1 cruiser", "2 cruiser", splicer, &[0.375, 0.25, 0.375]),
        ("space", "2 carrier", "2 cruiser", "attacker_faction=sol; attacker_tech=carrier_2", &[0.599]),
        ("both", "1 carrier, 1 infantry", "1 destroyer, 1 infantry", "anomaly=none", &[0.183]),
    ] {
        let args = format!("place={place}; attacker={attacker}; defender={defender}; {more}");
        let found = battle(&args, scale(4000, 40_000) as u32);
        for (outcome, &exact) in ["attacker_wins", "draw", "defender_wins", "retreat"].into_iter().zip(exact) {
            is_near(&found["outcomes"][outcome], exact, &format!("{args}: {outcome}"));
        }
        assert_eq!(found["outcomes"]["retreat"].is_null(), exact.len() < 4, "{args}");
    }
}

#[test]
fn the_survivors_are_listed() {
    let found = battle("place=space; attacker=1 dreadnought; defender=1 cruiser", scale(4000, 40_000) as u32);
    is_near(&found["tallies"]["attacker_left"]["Dreadnought"], 0.474, "whole");
    is_near(&found["tallies"]["attacker_left"]["Dreadnought (damaged)"], 0.416, "damaged");
    assert_eq!(found["notes"], serde_json::json!([]));
}

#[test]
fn the_order_of_losses_is_kept() {
    let found = battle("place=space; attacker=cruiser, destroyer; defender=cruiser; attacker_loses=cruiser", 200);
    let left = &found["tallies"]["attacker_left"];
    assert!(left["Destroyer"].is_number() && left["Cruiser"].is_null(), "{left}");
}

#[test]
fn each_sort_of_card_takes_effect_and_one_that_does_not_is_named() {
    let cards =
        "attacker_cards=tekklar_legion, viscount_unlenn, the_crown_of_thalnos, bunker; defender_cards=articles_of_war";
    let args =
        format!("--mod=pok; place=both; attacker=2 carrier, 3 infantry, mech; defender=cruiser, 3 infantry; {cards}");
    let notes = battle(&format!("{args}; attacker_faction=sardakk"), 100)["notes"].to_string();
    assert!(notes.contains("=tekklar_legion had no effect"), "nobody plays their own note: {notes}");
    // Articles of War needs a mech that has an ability to lose.
    let notes = battle(&format!("{args}; attacker_faction=l1z1x"), 100)["notes"].to_string();
    assert!(notes.contains("=bunker had no effect"), "{notes}");
    assert!(["tekklar", "viscount", "crown", "articles"].iter().all(|card| !notes.contains(card)), "{notes}");
}

#[test]
fn a_card_can_force_a_retreat_and_a_technology_can_give_up_a_ship() {
    let routed = battle("--mod=pok; place=space; attacker=cruiser; defender=cruiser; defender_cards=rout", 2000);
    assert!(routed["outcomes"]["retreat"].as_f64().is_some_and(|share| (share - 0.36).abs() < 0.04), "{routed}");
    let rammed = battle("place=space; attacker=2 destroyer; defender=cruiser; attacker_tech=impulse_core", 100);
    assert_eq!(rammed["tallies"]["attacker_left"], serde_json::json!({ "Destroyer": 1.0 }));
}

#[test]
fn a_planet_that_is_held_without_a_garrison_is_no_draw() {
    for place in ["ground", "both"] {
        let found = battle(&format!("place={place}; attacker=carrier, infantry; defender=pds"), 100);
        assert!(found["outcomes"]["draw"] == 0.0 && found["outcomes"]["defender_wins"].as_f64() > Some(0.3), "{found}");
    }
}

#[test]
fn what_is_impossible_or_idle_is_named() {
    for (args, note) in [
        ("attacker=1 carrier, 8 fighter", "attacker's position is impossible"),
        ("attacker=2 infantry", "attacker's position is impossible"),
        ("attacker=6 dreadnought", "that many figures of Dreadnought"),
        ("attacker=cruiser; attacker_faction=creuss; attacker_tech=dimensional_splicer", "splicer had no effect"),
    ] {
        let notes = battle(&format!("place=space; defender=2 cruiser; {args}"), 100)["notes"].to_string();
        assert!(notes.contains(note), "{args}: {notes}");
    }
}

#[test]
fn what_only_looks_idle_is_not_named() {
    for (args, idle) in [
        ("attacker_cards=morale_boost; defender_cards=sabotage", &["attacker_cards=morale_boost"][..]),
        ("attacker_retreats=1; defender_retreats=1", &["attacker_retreats=1"]),
        ("attacker_cards=action_card.morale_boost", &[]),
    ] {
        let found = battle(&format!("place=space; attacker=cruiser; defender=cruiser; {args}"), 100);
        let notes = found["notes"].as_array().unwrap().iter().map(|note| note.as_str().unwrap());
        assert_eq!(notes.map(|note| note.split(' ').next().unwrap()).collect::<Vec<_>>(), idle, "{args}");
    }
}

#[test]
fn the_args_are_described_for_a_form() {
    let forms = houserule(&["odds", "ti4", "--json"]).ok().json();
    let input =
        |id: &str| forms["experiments"][0]["inputs"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap();
    let (place, cards) = (input("place"), input("attacker_cards"));
    assert!(place["required"] == true && place["many"] == false && place["choices"][0]["name"] == "Space", "{place}");
    let offered = cards["choices"].to_string();
    assert!(cards["many"] == true && offered.contains("Morale Boost") && !offered.contains("\"abyz\""));
    assert_eq!(input("defender_retreats")["sort"], "number");
}
