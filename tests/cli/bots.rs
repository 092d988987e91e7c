//! How well the bots play. With `HOUSERULE_FULL` set, these are the figures in docs/bots.md.

use crate::bundled::{command, scale};

/// The wins of each seat in some games.
fn wins(rules: &str, seats: &str, games: usize) -> Vec<usize> {
    let run = command(&format!("sim {rules} --seats {seats} --games {games}"));
    println!("{rules}, {seats}: {} of {games}", run["wins"]);
    serde_json::from_value(run["wins"].clone()).unwrap()
}

#[test]
fn search_never_loses_tic_tac_toe() {
    let games = scale(10, 1000);
    for other in ["random", "greedy", "search"] {
        assert_eq!(wins("tic-tac-toe", &format!("search,{other}"), games)[1], 0);
        assert_eq!(wins("tic-tac-toe", &format!("{other},search"), games)[0], 0);
    }
}

#[test]
fn search_beats_random_at_connect_four() {
    let games = scale(3, 500);
    let won = wins("connect-four", "search,random", games)[0] + wins("connect-four", "random,search", games)[1];
    assert!(won * 100 >= 2 * games * 95);
}

#[test]
fn greedy_beats_three_random_bots_at_ti4() {
    let games = scale(10, 1000);
    assert!(wins("ti4 --players 4", "greedy,random,random,random", games)[0] * 10 >= games * 9);
}

#[test]
fn search_plays_ti4_to_a_win() {
    let run = command("sim ti4 --players 3 --seats search,random,random --games 1 --set game.playouts=4 --verify");
    assert_eq!(run["wins"][0], 1);
}

#[test]
#[ignore = "no sample is both quick and large enough to judge by"]
fn search_wins_its_share_against_greedy_at_ti4() {
    assert!(wins("ti4 --players 4", "search,greedy,greedy,greedy", 200)[0] * 4 > 200);
}

#[test]
fn a_new_card_with_no_prefer_is_weighed_by_what_it_does() {
    let game = r#"
        [kind.player]
        state.gold = "int"
        [kind.card]
        [zone.hand]
        per = "player"
        of = "card"
        grants = true
        [menu.turn]
        prompt = "Do what?"
        [ability.work]
        offer = "turn"
        prefer = "if you == red then 5 else -5"
        do = "you.gold += 0"
        [step.play]
        do = """
        for card in every card { move card to (if card.id == 'gift' then red else blue).hand }
        repeat 8 { for p in players { ask p from menu turn } }
        """
        [metric.red_gold]
        value = "red.gold"
        [metric.blue_gold]
        value = "blue.gold"
    "#;
    let cards = r#"
        [mod]
        id = "cards"
        [patch.game]
        score = "player.gold"
        [card.gift]
        offer = "turn"
        choose.lucky = "players"
        do = "lucky.gold += 3; move this to none"
        [card.curse]
        offer = "turn"
        do = "you.gold -= 1"
    "#;
    let folder = crate::toys::ruleset(game).file("cards.toml", cards);
    let metrics = &folder.run(&["sim", "toy", "--mod", "cards.toml", "--games", "20", "--json"]).ok().json()["metrics"];
    assert!(metrics["red_gold"]["mean"] == 3.0 && metrics["blue_gold"]["mean"] == 0.0, "{metrics}");
}
