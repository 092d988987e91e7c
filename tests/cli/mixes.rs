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

#[test]
fn random_legal_mixes_of_ti3_variants_play() {
    let (mods, mut rng) = (mods_of("ti3"), Pcg64Mcg::seed_from_u64(1));
    let mixes = (0..).map(|seed| {
        let size = rng.random_range(2..mods.len());
        let mix: Vec<_> = mods.sample(&mut rng, size).collect();
        let has = |id: &str| mix.iter().any(|it| *it == id);
        let players = match () {
            () if has("larger-galaxy") => 5..=6,
            () if has("fall-of-the-empire") => 4..=7,
            () if has("shattered-empire") => 3..=8,
            () => 3..=6,
        };
        let (players, seats) = (rng.random_range(players), ["random", "greedy,random"].choose(&mut rng).unwrap());
        plays("ti3", &mix, &format!("--players {players} --seats {seats} --seed {seed}"))
    });
    let wanted = scale(8, 500);
    assert_eq!(mixes.take(100 * wanted).filter(|&played| played).take(wanted).count(), wanted);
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
