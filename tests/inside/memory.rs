//! A property of the whole engine: remembering queries changes nothing that a game or a bot does.

use crate::bots::Bot;
use crate::game::{Game, Rules, Setup, Taste};

fn scores(game: &mut Game) -> Vec<i64> {
    let mut taste = Taste::of(game);
    (0..taste.option_count() + taste.aside_count()).map(|option| taste.score(option).unwrap()).collect()
}

fn plays_alike(ruleset: &str, mods: &[&str], decisions: u64, counts_uses: bool) {
    let rules = Rules::load(ruleset, mods, &[]).unwrap();
    let is_full = std::env::var_os("HOUSERULE_FULL").is_some();
    for seed in 0..if is_full { 20 } else { 1 } {
        let setup = Setup { players: rules.program().default_players, seed, coverage: counts_uses, ..Setup::default() };
        let mut game = Game::new(&rules, setup).unwrap();
        let mut afresh = game.clone();
        afresh.remember_nothing();
        while game.seat().is_some() && (is_full || game.decisions() < decisions) {
            let place = format!("{ruleset} {mods:?}, seed {seed}, decision {}", game.decisions());
            assert_eq!(scores(&mut game), scores(&mut afresh), "{place}");
            let bot = if game.decisions().is_multiple_of(5) { Bot::Random } else { Bot::Greedy };
            let option = bot.pick(&mut game, seed).unwrap();
            game.answer(option).unwrap();
            afresh.answer(option).unwrap();
            assert_eq!((game.digest(), game.seat()), (afresh.digest(), afresh.seat()), "{place}");
        }
        assert_eq!(game.coverage(), afresh.coverage());
    }
}

#[test]
fn the_fourth_edition_plays_alike() {
    plays_alike("ti4", &["thunders-edge"], 1500, false);
    plays_alike("ti4", &["pok"], 500, true);
}

#[test]
fn games_in_fog_play_alike() {
    plays_alike("ti4", &["fog-of-war"], 300, false);
}

#[test]
fn the_third_edition_plays_alike() {
    plays_alike("ti3", &["shattered-empire"], 1000, false);
}
