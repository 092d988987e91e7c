//! Damages rules at random, then loads and plays them. Whatever the text, the outcome is a report or a game.
//!
//! `HOUSERULE_FUZZ=FIRST..END` picks the seeds, for a long run; see docs/limits.md.

#[path = "../../fuzz/harness.rs"]
mod harness;

use std::panic::catch_unwind;

use harness::Outcome;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const FILES: [&str; 2] = [include_str!("bazaar/ruleset.toml"), include_str!("mod.toml")];

/// What the sound rules do not hold already.
const ODDITIES: &str = "0 -1 2147483647 -2147483648 9223372036854775807 99999 1.5 none true [] [[]] () {} '' \\ \\u001b é \0 \r \
    \u{feff} ''' \"\"\" # {{ this you holder result game thing seats winners resolve cancel revoke break return promise";

/// Cuts a text into words, numbers and single signs, which together make the text again.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let end = if is_word(first) { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        pieces.push(&rest[..end]);
        rest = &rest[end..];
    }
    pieces
}

/// Changes one piece, one line, or one quoted string. Like is often swapped for like, so that much still compiles.
fn damaged(text: &str, rng: &mut Pcg64Mcg) -> String {
    let (mut parts, glue) = match rng.random_range(0..8) {
        0 => (text.split('\n').collect(), "\n"),
        1 => (text.split('"').collect(), "\""),
        _ => (pieces(text), ""),
    };
    let solid: Vec<usize> = (0..parts.len()).filter(|&at| !parts[at].trim().is_empty()).collect();
    let at = *solid.choose(rng).unwrap();
    let sort = |part: &str| part.chars().next().map(|c| (c.is_alphabetic(), c.is_numeric()));
    let alike: Vec<&str> = parts.iter().copied().filter(|part| sort(part) == sort(parts[at])).collect();
    let near = &parts[at.saturating_sub(30)..parts.len().min(at + 30)];
    match rng.random_range(0..8) {
        0 => parts[at] = "",
        1 => parts.insert(at, parts.choose(rng).unwrap()),
        2 | 3 => parts[at] = ODDITIES.split(' ').collect::<Vec<_>>().choose(rng).unwrap(),
        4 => parts[at] = near.choose(rng).unwrap(),
        _ => parts[at] = alike.choose(rng).unwrap(),
    }
    parts.join(glue)
}

#[test]
fn damaged_rules_give_a_report_or_a_game() {
    let seeds = std::env::var("HOUSERULE_FUZZ").unwrap_or_else(|_| "0..600".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let play = |texts: &[String; 2], seed| harness::play(texts[0].as_bytes(), texts[1].as_bytes(), seed);
    let sound = FILES.map(str::to_owned);
    assert_eq!(play(&sound, 0), Outcome::Played);

    let mut seen = std::collections::BTreeMap::<Option<Outcome>, Vec<u64>>::new();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let case = || {
            let (mut texts, mut rng) = (sound.clone(), Pcg64Mcg::seed_from_u64(seed));
            for _ in 0..*[1, 1, 1, 2, 5].choose(&mut rng).unwrap() {
                let text = &mut texts[usize::from(rng.random_ratio(1, 5))];
                *text = damaged(text, &mut rng);
            }
            play(&texts, seed)
        };
        seen.entry(catch_unwind(case).ok()).or_default().push(seed);
    }
    seen.iter().for_each(|(outcome, seeds)| println!("{outcome:?}: {}", seeds.len()));
    assert_eq!(seen.get(&None), None, "these seeds panicked");
    // Damage that is always refused, or never, would try only one half of the engine.
    let all: usize = seen.values().map(Vec::len).sum();
    for outcome in [Outcome::Refused, Outcome::Played] {
        let count = seen.get(&Some(outcome)).map_or(0, Vec::len);
        assert!(count >= all / 20, "only {count} of {all} were {outcome:?}");
    }
}

#[test]
fn each_fuzz_target_plays_its_seeds_and_survives_what_it_found() {
    let targets = [harness::grammar, harness::loader, harness::saves, harness::hooks];
    for (name, target) in ["grammar", "loader", "saves", "hooks"].into_iter().zip(targets) {
        let inputs = |folder: &str| {
            let files = std::fs::read_dir(format!("{}/fuzz/{folder}/{name}", env!("CARGO_MANIFEST_DIR")));
            files.into_iter().flatten().map(|file| file.unwrap().path()).collect::<Vec<_>>()
        };
        assert!(!inputs("seeds").is_empty(), "{name}");
        for seed in inputs("seeds") {
            assert_eq!(target(&std::fs::read(&seed).unwrap()), Outcome::Played, "{}", seed.display());
        }
        for found in inputs("found") {
            assert!(catch_unwind(|| target(&std::fs::read(&found).unwrap())).is_ok(), "{}", found.display());
        }
    }
}
