//! Damages rules at random, then loads and plays them. Whatever the text, the outcome is a report or a game.
//!
//! `HOUSERULE_FUZZ=FIRST..END` picks the seeds, for a long run; see docs/limits.md.

use std::panic::catch_unwind;
use std::path::Path;

use houserule::{Game, Rules};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const FILES: [(&str, &str); 2] =
    [("bazaar/ruleset.toml", include_str!("bazaar/ruleset.toml")), ("mod.toml", include_str!("mod.toml"))];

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

/// Loads the texts and plays on at random, looking at everything. Gives how far that got.
fn outcome(folder: &Path, texts: &[String], rng: &mut Pcg64Mcg) -> &'static str {
    for ((name, _), text) in FILES.iter().zip(texts) {
        std::fs::write(folder.join(name), text).unwrap();
    }
    let [ruleset, extra] = ["bazaar", "mod.toml"].map(|name| folder.join(name).to_str().unwrap().to_owned());
    let rules = match Rules::load(&ruleset, &[&extra], &[]) {
        Ok(rules) => rules,
        Err(report) => {
            let report = report.to_string();
            assert!(report.contains("error") && !report.contains(['\0', '\x1b']), "{report}");
            return "refused";
        }
    };
    let Ok(mut game) = Game::start(&rules, 3, rng.random()) else { return "faulted" };
    for _ in 0..200 {
        let Ok(decision) = game.decision() else { return "faulted" };
        let Some(decision) = decision else { break };
        if game.view(decision.seat).is_err() || game.choose(&decision.options.choose(rng).unwrap().id).is_err() {
            return "faulted";
        }
    }
    assert_eq!(Game::restore(&game.save()).unwrap().digest(), game.digest());
    "played"
}

#[test]
fn damaged_rules_give_a_report_or_a_game() {
    let seeds = std::env::var("HOUSERULE_FUZZ").unwrap_or_else(|_| "0..600".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("bazaar")).unwrap();
    let sound = FILES.map(|(_, text)| text.to_owned());
    assert_eq!(outcome(folder.path(), &sound, &mut Pcg64Mcg::seed_from_u64(0)), "played");

    let mut seen = std::collections::BTreeMap::<&str, Vec<u64>>::new();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let case = || {
            let (mut texts, mut rng) = (sound.clone(), Pcg64Mcg::seed_from_u64(seed));
            for _ in 0..*[1, 1, 1, 2, 5].choose(&mut rng).unwrap() {
                let text = &mut texts[usize::from(rng.random_ratio(1, 5))];
                *text = damaged(text, &mut rng);
            }
            outcome(folder.path(), &texts, &mut rng)
        };
        seen.entry(catch_unwind(case).unwrap_or("panicked")).or_default().push(seed);
    }
    seen.iter().for_each(|(outcome, seeds)| println!("{outcome}: {}", seeds.len()));
    assert_eq!(seen.get("panicked"), None);
}
