//! A property of the whole engine: where the face-down cards lie makes no difference to a seat that cannot see them.

use crate::bots::Bot;
use crate::game::{Game, Rules};

/// The bundled rulesets that are games, each with a small budget for the search bot.
fn bundled() -> Vec<(String, Rules)> {
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/rulesets")).unwrap();
    let ids = folders.map(|folder| folder.unwrap().file_name().into_string().unwrap());
    ids.filter_map(|id| Some((id.clone(), Rules::load(&id, &[], &["game.playouts=8"]).ok()?))).collect()
}

/// Positions from one game between bots, about one decision in `every`.
fn positions(rules: &Rules, seed: u64, every: u64) -> Vec<Game> {
    let mut game = Game::start(rules, rules.program().min_players, seed).unwrap();
    let mut positions = Vec::new();
    while let Some(seat) = game.seat() {
        game.take_events();
        if game.decisions() % every == seed {
            positions.push(game.clone());
        }
        let option = [Bot::Greedy, Bot::Random][seat % 2].pick(&mut game, seed).unwrap();
        game.answer(option).unwrap();
    }
    positions
}

#[test]
fn dealing_hidden_cards_again_changes_nothing_that_a_seat_is_shown() {
    let mut others_noticed = 0;
    for (id, rules) in bundled() {
        for game in (1..=2).flat_map(|seed| positions(&rules, seed, 40)) {
            for seat in 1..=game.players() {
                let (twin, other) = (game.imagine(seat, game.digest()), seat % game.players() + 1);
                assert_eq!(twin.view(seat).unwrap(), game.view(seat).unwrap(), "{id}");
                if game.seat() == Some(seat) {
                    assert_eq!(twin.decision().unwrap(), game.decision().unwrap(), "{id}");
                }
                others_noticed += usize::from(twin.view(other).unwrap() != game.view(other).unwrap());
            }
        }
    }
    assert!(others_noticed > 50, "{others_noticed}");
}

#[test]
fn search_is_blind_to_hidden_cards_and_to_the_dice_to_come() {
    let rest_of = |mut game: Game| {
        for _ in 0..300 {
            let Ok(option) = Bot::Greedy.pick(&mut game, 5) else { break };
            _ = game.answer(option);
        }
        (1..=game.players()).map(|seat| game.view(seat).ok()).collect::<Vec<_>>()
    };
    for (id, rules) in bundled() {
        for mut game in positions(&rules, 1, 60) {
            let seat = game.seat().unwrap();
            let mut twin = game.imagine(seat, 99);
            assert!(rest_of(twin.imagine(seat, 7)) == rest_of(game.imagine(seat, 7)), "{id}");
            assert_eq!(Bot::Search.pick(&mut twin, 3).unwrap(), Bot::Search.pick(&mut game, 3).unwrap(), "{id}");
        }
    }
}
