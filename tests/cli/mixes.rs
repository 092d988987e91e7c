//! Bundled mods together: a mix either plays verified games, or is refused with a reason that a mod gave.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::bundled::{mods_of, scale};
use crate::houserule;

/// Plays one game with these mods. Gives false if they are declared not to go together.
#[track_caller]
fn plays(ruleset: &str, mods: &[&String], more: &str) -> bool {
    let flags: String = mods.iter().map(|id| format!(" --mod {id}")).collect();
    let line = format!("sim {ruleset}{flags} --games 1 --verify --json {more}");
    let run = houserule(&line.split_whitespace().collect::<Vec<_>>());
    if run.code == 0 {
        return true;
    }
    let refusals = run.json()["diagnostics"].as_array().cloned().unwrap_or_default();
    assert!(!refusals.is_empty() && refusals.iter().all(|it| it["code"] == "conflict"), "{line}\n{run:#?}");
    false
}

#[test]
fn ti4_mods_play_in_pairs_unless_the_manual_says_otherwise() {
    let (mods, manual) = (mods_of("ti4"), include_str!("../../docs/ti4-mods.md"));
    let mut pairs: Vec<_> = (0..mods.len()).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    let is_listed = |a: usize, b: usize| manual.contains(&format!("| `{}` | `{}` |", mods[a], mods[b]));
    let is_refused = |&(a, b): &(usize, usize)| is_listed(a, b) || is_listed(b, a);
    assert!(pairs.iter().filter(|pair| is_refused(pair)).count() * 10 <= pairs.len());
    pairs.shuffle(&mut Pcg64Mcg::seed_from_u64(1));
    for (seed, pair) in
        pairs.iter().enumerate().filter(|(index, pair)| *index < scale(25, usize::MAX) || is_refused(pair))
    {
        let both = [&mods[pair.0], &mods[pair.1]];
        assert_eq!(
            plays("ti4", &both, &format!("--seats greedy,random,random --seed {seed}")),
            !is_refused(pair),
            "{both:?}"
        );
    }
}

#[test]
fn every_ti4_mod_plays_with_each_expansion() {
    let (mods, expansions) = (mods_of("ti4"), ["pok", "thunders-edge"].map(str::to_owned));
    let pairs = mods.iter().flat_map(|id| expansions.iter().map(move |expansion| (id, expansion)));
    for (seed, (id, expansion)) in pairs.enumerate().step_by(scale(7, 1)) {
        assert!(plays("ti4", &[id, expansion], &format!("--seats greedy,random --seed {seed}")), "{id} {expansion}");
    }
}

/// `HOUSERULE_SEED` picks other mixes and other games.
#[test]
fn random_mixes_of_both_editions_play_verified_games() {
    let first: u64 = std::env::var("HOUSERULE_SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut rng = Pcg64Mcg::seed_from_u64(first);
    let (mut played, mut failed) = (0, Vec::new());
    while played < scale(12, 20_000) {
        let ruleset = *["ti3", "ti4", "ti4"].choose(&mut rng).unwrap();
        let mods = mods_of(ruleset);
        let size = rng.random_range(0..if ruleset == "ti3" { mods.len() } else { 9 });
        let flags: String = mods.sample(&mut rng, size).map(|id| format!(" --mod {id}")).collect();
        // Bots in fog take ten times as long.
        let games = scale(1, if flags.contains("fog-of-war") { 4 } else { 50 });
        let seats = ["random", "greedy", "greedy,random", "greedy,random,random"].choose(&mut rng).unwrap();
        let (players, seed) = (rng.random_range(3..=8), first + played as u64);
        let line =
            format!("sim {ruleset}{flags} --players {players} --seats {seats} --seed {seed} --games {games} --verify");
        let run = houserule(&line.split(' ').collect::<Vec<_>>());
        let is_refused =
            ["error[conflict]", "error[failed-check]", "this game is for"].iter().any(|it| run.stderr.contains(it));
        if run.stdout.is_empty() && is_refused {
            continue;
        }
        played += games;
        println!("{played}: {line}");
        if run.code != 0 {
            eprintln!("{line}\n{}", run.stderr);
            failed.push(line);
        }
    }
    assert_eq!(failed, [""; 0]);
}

#[test]
fn the_largest_legal_mix_of_ti3_variants_plays() {
    let mods = mods_of("ti3");
    let (left_out, mix): (Vec<_>, Vec<_>) =
        mods.iter().partition(|id| ["fall-of-the-empire", "no-game-over", "star-in-the-crown"].contains(&id.as_str()));
    for seed in 0..scale(1, 100) {
        assert!(plays("ti3", &mix, &format!("--seats greedy,random --seed {seed}")));
    }
    for id in left_out {
        assert!(!plays("ti3", &[&mix[..], &[id]].concat(), ""), "{id}");
    }
}
