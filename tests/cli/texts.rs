//! `check` compares what a text promises with what its rule does.

use serde_json::Value;

use crate::intent::{after_a_win, diagnostics, field, fix, is_cured, passes, spoils, ti4_mod};

#[test]
fn a_rule_has_the_number_of_its_text() {
    let rule = spoils("The winner of a combat gains 2 trade goods.", "gain_trade_goods(winner, 1)");
    is_cured("unlike-text", &[rule, after_a_win("red.trade_goods == 2")].concat());
}

#[test]
fn a_rule_is_about_the_player_of_its_text() {
    let rule = spoils("Whoever loses a combat gains a trade good.", "gain_trade_goods(winner, 1)");
    is_cured("unlike-text", &[rule, after_a_win("blue.trade_goods == 4")].concat());
}

#[test]
fn a_rule_keeps_to_the_case_of_its_text() {
    let rule = spoils("Whoever wins a ground combat gains a trade good.", "gain_trade_goods(winner, 1)");
    for condition in ["", "if = 'winner.points > 5 or winner == red'\n"] {
        is_cured("unlike-text", &[&rule, condition, &after_a_win("red.trade_goods == 0")].concat());
    }
    assert!(diagnostics(&ti4_mod(&format!("{rule}if = 'planet != none'"))).is_empty());
}

#[test]
fn a_bonus_is_no_penalty() {
    let rule = "[ability.zeal]\ntext = 'Units get +1 in combat.'\nmodify = 'combat_value'\nadd = 1\n";
    let test = "[test.t]\ngiven = 'line_up([tile_46]); fleet(red, tile_46, [cruiser])'\nthen = ['combat_value(first(red.pieces)) == 6']";
    is_cured("unlike-text", &[rule, test].concat());
}

#[test]
fn a_text_may_say_its_rule_in_other_words() {
    let pay = "gain_trade_goods(winner, 1)";
    let rules = [
        spoils("Reparations: after 2 fleets meet, the winner gains a Trade Good.", pay),
        spoils("A winner with 3 trade goods gains another.", &format!("if winner.trade_goods > 2 {{ {pay} }}")),
        spoils("The winner gains 2 trade goods.", &format!("{pay}; {pay}")),
        spoils("Win a combat that is not a space combat, and gain 1 trade good.", pay) + "if = 'planet != none'\n",
        spoils("If a player wins a combat, they gain 1 trade good. They do not gain a victory point.", pay),
        spoils("For each combat won, the winner is paid 1 trade good, which they may spend later.", pay),
        spoils("The bank pays the winner 1 trade good before the loser leaves.", pay),
        spoils("When a player loses a combat, the player who beat them gains 1 trade good.", pay),
        spoils("In rounds 2 and 4, gain 1 trade good.", pay) + "if = 'game.round == 2 or game.round == 4'\n",
        spoils("Gain 1 trade good. Skip this with 5 or more.", pay) + "if = 'winner.trade_goods < 5'\n",
        spoils("Like the Hacan, the winner makes a profit.", pay),
    ];
    let rules: String = rules.iter().enumerate().map(|(at, it)| it.replace("spoils", &format!("a{at}"))).collect();
    assert_eq!(diagnostics(&ti4_mod(&rules)), [] as [Value; 0]);
}

#[test]
fn a_rule_keeps_each_term_of_its_text() {
    let pay = "gain_trade_goods(winner, 1)";
    for (text, then) in [
        ("The winner takes 1 trade good from the loser.", "blue.trade_goods == 2 and red.trade_goods == 1"),
        ("The winner gains a victory point.", "red.points == 1 and red.trade_goods == 0"),
        ("The winner gains a trade good, and the loser loses 2 trade goods.", "blue.trade_goods == red.trade_goods"),
        ("The winner gains a trade good and gets 2 extra VP.", "red.points == 2 and red.trade_goods == 1"),
    ] {
        is_cured("unlike-text", &[spoils(text, pay), after_a_win(then)].concat());
    }
    let twice = after_a_win("red.trade_goods == 1").replace("none)'", "none); win_combat(red, blue, tile_46, none)'");
    is_cured("unlike-text", &[spoils("Once per game, the winner gains a trade good.", pay), twice].concat());
    let rule = spoils("Whoever wins in the Mecatol Rex system gains a trade good.", pay);
    is_cured("unlike-text", &[rule, after_a_win("red.trade_goods == 0")].concat());
    for text in ["The winner gains a trade good if they are behind.", "Both players gain a trade good."] {
        assert_eq!(field(&diagnostics(&ti4_mod(&spoils(text, pay))), "code"), ["unlike-text"], "{text}");
    }
}

#[test]
fn a_term_may_be_kept_inside_a_step() {
    let rule = spoils("The winner places a token outside the home systems.", "place_wormhole_token(winner)");
    assert_eq!(diagnostics(&ti4_mod(&rule)), [] as [Value; 0]);
}

#[test]
fn each_of_two_players_gets_what_the_text_gives_them() {
    for (text, effect, then) in [
        ("The defeated player gains 2 trade goods.", "gain_trade_goods(winner, 2)", "blue.trade_goods == 5"),
        ("After a win, the loser gains 2 trade goods.", "gain_trade_goods(winner, 2)", "blue.trade_goods == 5"),
        ("The winner takes 1 trade good from the loser.", "give_trade_goods(winner, loser, 1)", "red.trade_goods == 1"),
        (
            "The winner of a combat steals 1 trade good from the loser.",
            "give_trade_goods(winner, loser, 1)",
            "red.trade_goods == 1",
        ),
        ("The winner pockets 3 TG.", "gain_trade_goods(winner, 5)", "red.trade_goods == 3"),
        ("The winner gains a trade good.", "gain_trade_goods(winner, 2)", "red.trade_goods == 1"),
    ] {
        is_cured("unlike-text", &[spoils(text, effect), after_a_win(then)].concat());
    }
}

#[test]
fn a_condition_faces_the_way_that_its_text_does() {
    let pay = "gain_trade_goods(winner, 1)";
    for (text, condition, paid) in [
        (
            "Win against a player with more goods than you, and gain 1 trade good.",
            "winner.trade_goods > loser.trade_goods",
            1,
        ),
        (
            "If the winner has fewer goods than the loser, gain 1 trade good.",
            "loser.trade_goods < winner.trade_goods",
            1,
        ),
        ("A winner gains 1 trade good if the loser has 3 or more.", "loser.trade_goods > 3", 1),
        ("A winner gains 1 trade good if the loser has fewer than 3.", "loser.trade_goods <= 3", 0),
        ("Whoever wins a ground combat gains a trade good.", "planet == none", 0),
    ] {
        let test = after_a_win(&format!("red.trade_goods == {paid}"));
        is_cured("unlike-text", &format!("{}if = '{condition}'\n{test}", spoils(text, pay)));
    }
}

#[test]
fn an_entrys_fields_keep_its_text() {
    let agenda = r#"
[agenda.stimulus]
text = "For: every player gains 3 trade goods. Against: every player gains 1 victory point."
vote = "for_against"
on_for = "for player in players { gain_points(player, 1) }"
on_against = "for player in players { gain_trade_goods(player, 3) }"
[test.t]
given = "empty_table()"
when = "vote_for(agenda.stimulus)"
then = ["red.trade_goods == 3"]
"#;
    let objective = r#"
[objective.hoard]
text = "Have 7 trade goods."
deck = "stage_1"
points = 1
met = "player.trade_goods > 7"
[test.t]
given = "empty_table(); gain_trade_goods(red, 7)"
then = ["objective.hoard.met(red)"]
"#;
    let unit =
        "[patch.unit.cruiser]\ntext = 'Cruisers cost 1.'\ncost = 3\n[test.t]\nthen = ['unit_cost(red, cruiser) == 1']";
    let either = objective
        .replace("Have 7 trade goods.", "Have 8 or more trade goods and 2 points.")
        .replace("> 7", ">= 8 or player.points >= 2")
        .replace("(red, 7)", "(red, 8)")
        .replace("[\"objective", "[\"not objective");
    let better = "[patch.unit.cruiser]\ntext = 'Cruisers are stronger.'\ncombat = 8\n[test.t]\nthen = ['unit.cruiser.combat == 6']";
    [agenda, objective, unit, &either, better].into_iter().for_each(|rules| is_cured("unlike-text", rules));
}

#[test]
fn a_rule_has_the_moment_and_the_names_of_its_text() {
    let help = |text: &str, rule: &str| {
        let found = diagnostics(&ti4_mod(&format!("[ability.a]\ntext = '{text}'\n{rule}")));
        assert_eq!(field(&found, "code"), ["unlike-text"], "{text}");
        field(&found, "help")[0].to_owned()
    };
    let everyone = "do = 'for player in players { gain_trade_goods(player, 1) }'";
    let moment =
        help("After the status phase, all gain 1 trade good.", &format!("on = 'after strategy_phase'\n{everyone}"));
    assert!(moment.contains("`status_phase`"), "{moment}");
    let unit = help("When a dreadnought dies, all gain 1 trade good.", &format!("on = 'after destroy'\n{everyone}"));
    assert!(unit.contains("piece.type.unit_type == dreadnought"), "{unit}");
    let won = "on = 'after win_combat'\ndo = 'gain_trade_goods(winner, 1)";
    let faction = help("Hacan gain 1 trade good for a win.", &format!("{won}'\nif = 'winner.faction == sol'"));
    assert!(faction.contains("`hacan`"), "{faction}");
    let charge = "on = 'after pass'\nif = 'player.trade_goods > 0'\ndo = 'lose_trade_goods(player, 1); draw_action_cards(player, 1)'";
    assert!(help("After passing, they may pay 1 trade good to draw a card.", charge).contains("optional = true"));
    let tax = "per = 'player'\non = 'after pass'\nwhose = 'yours'\ndo = 'for p in players { lose_trade_goods(p, 1) }'";
    assert!(help("When you pass, each other player loses 1 trade good.", tax).contains("others(you)"));
    let more = help("The winner gains 1 trade good.", &format!("{won}; gain_points(winner, 1)'"));
    assert!(more.contains("take this effect out"), "{more}");
}

#[test]
fn a_mod_declares_terms_of_its_own() {
    let term =
        "[text_term.resting]\nname = 'resting'\nwords = ['rest']\nkept_by = ['replenish']\neffect = 'replenish()'\n";
    let found = |effect| diagnostics(&ti4_mod(&[term, &spoils("The winner rests.", effect)].concat()));
    assert_eq!(found("replenish(winner)"), [] as [Value; 0]);
    assert_eq!(field(&found("draw_secret(winner)"), "message"), ["the text speaks of resting, but the rule does not"]);
}

#[test]
fn a_cards_copies_do_not_stand_for_the_number_in_its_text() {
    let card = "[action_card.loot]\ntext = 'Gain 2 trade goods.'\ncopies = 2\noffer = 'action'\ndo = 'gain_trade_goods(you, 3)'";
    assert_eq!(field(&diagnostics(&ti4_mod(card)), "message"), ["the text says 2, but the rule says 3"]);
}

#[test]
fn a_player_that_a_text_compares_with_is_not_the_one_who_gains() {
    let rule =
        spoils("A combat winner with fewer points than the loser gains 2 trade goods.", "gain_trade_goods(winner, 2)");
    assert_eq!(diagnostics(&ti4_mod(&format!("{rule}if = 'winner.points < loser.points'"))), [] as [Value; 0]);
}

#[test]
fn a_rule_is_for_whoever_plays_and_for_no_fixed_seat() {
    let rule = spoils("The winner of a combat gains a trade good.", "gain_trade_goods(green, 1)");
    is_cured("unlike-text", &[rule, after_a_win("red.trade_goods == 1")].concat());
}

#[test]
fn only_the_first_is_paid() {
    let rule = "[ability.a]\ntext = 'The first player to pass gains 2 trade goods.'\non = 'after pass'\ndo = 'gain_trade_goods(player, 2)'\n";
    let found = diagnostics(&ti4_mod(rule));
    assert_eq!(field(&found, "message"), ["the text speaks of only the first player, but the rule does not"]);
}

#[test]
fn new_words_alone_change_no_number() {
    let found = |text: &str| diagnostics(&ti4_mod(&format!("[patch.action_card.mining_initiative]\ntext = '{text}'")));
    assert_eq!(
        field(&found("Action: gain 4 trade goods."), "message"),
        ["the text now says 4, but the rule is as it was"]
    );
    let motivator = ti4_mod("[patch.technology.neural_motivator]\ntext = 'Draw 3 action cards instead of 1.'");
    assert_eq!(field(&diagnostics(&motivator), "code"), ["unlike-text"]);
    assert_eq!(found("Aktion: Wähle 1 Planeten."), [] as [Value; 0]);
}

#[test]
fn a_rule_that_sets_itself_off_is_kept_to_once() {
    let rule = "[ability.boom]\non = 'after gain_trade_goods'\ndo = 'gain_trade_goods(player, 1)'\n";
    let test =
        "[test.t]\ngiven = 'empty_table()'\nwhen = 'gain_trade_goods(red, 2)'\nthen = ['red.trade_goods == 3']\n";
    let folder = ti4_mod(&[rule, test].concat());
    let found = diagnostics(&folder);
    assert_eq!(found[0]["code"], "reads-itself");
    fix(&folder, &found[0]);
    passes(&folder);
}

#[test]
fn one_more_item_replaces_no_list() {
    for (unit, count) in [("dreadnought", 1), ("carrier", 3)] {
        let patch = format!("[patch.faction.sol]\nstarting_units = {{ {unit} = {count} }}\n");
        let has = format!(
            "count(it in sol.starting_units where it == {unit}) == {count} and space_dock in sol.starting_units"
        );
        is_cured("bad-patch", &format!("{patch}[test.t]\nthen = ['{has}']\n"));
    }
    let extra =
        "doc = 'Sol has an extra technology.'\n[patch.faction.sol]\nstarting_technologies = ['gravity_drive']\n";
    is_cured("bad-patch", &format!("{extra}[test.t]\nthen = ['count(sol.starting_technologies) == 3']\n"));
}

#[test]
fn a_plus_on_a_number_of_which_less_is_better_is_explained() {
    let found = diagnostics(&ti4_mod("[patch.unit.cruiser]\ncombat = +1"));
    assert!(field(&found, "help").iter().any(|help| help.contains("a bonus is `{ add = -1 }`")), "{found:#?}");
}

#[test]
fn no_fix_is_offered_that_would_lose_a_line_or_do_nothing() {
    for rules in [
        "[patch.faction]\nsol.banned = true\nhacan.commodities = 9",
        "[patch.faction.sol]\ncarrier.move = 3",
        "[ability.a]\non = 'after pass'\nif = 'player.points > 1'\nunless = 'player.points > 5'\ndo = 'replenish(player)'",
    ] {
        let found = diagnostics(&ti4_mod(rules));
        assert!(found[0]["help"].is_string() && found[0]["fixes"].as_array().is_none_or(Vec::is_empty), "{found:#?}");
    }
}
