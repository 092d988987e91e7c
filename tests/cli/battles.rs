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
