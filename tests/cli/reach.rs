//! What a mod can change without copying a rule: names, questions, targets, seats and the points that win.

use crate::intent::{diagnostics, passes, ti4_mod};
use crate::toys::{pig_mod, ruleset, words};

#[test]
fn a_patch_renames_a_unit_and_rewords_a_question() {
    passes(&ti4_mod(
        r#"
[patch.unit.dreadnought]
name = "Schlachtschiff"
[patch.ask.choose_faction]
prompt = "Welches Volk?"
label = "Volk {it}"
prefer = "it == yin"
[test.unit]
given = "empty_table(); give_home(red, tile_1); occupy(red, jord, [space_dock])"
when = "production(red, tile_1)"
answers = ["red: dreadnought"]
otherwise = "prefer"
hears = ["blue: Schlachtschiff"]
then = ["unit_type.dreadnought.name == 'Schlachtschiff'"]
[test.question]
given = "rulebook_setup = true"
when = "choose_faction(red)"
otherwise = "prefer"
offered = ["red (Welches Volk): sol"]
then = ["red.faction == yin"]
"#,
    ));
}

#[test]
fn a_patch_of_no_question_is_an_error() {
    let found = diagnostics(&ti4_mod("[patch.ask.chose_faction]\nprompt = 'Wer?'"));
    assert_eq!(found[0]["help"], "did you mean `choose_faction`?");
}

#[test]
fn a_thing_can_be_barred_as_a_target() {
    passes(&ti4_mod(
        r#"
[ability.sanctuary]
forbid = "choose_target"
if = "(target as piece).planet == lodor and source is action_card"
[test.t]
given = """
empty_table(); deal(blue, reactor_meltdown)
occupy(red, lodor, [space_dock]); occupy(red, quann, [space_dock]); occupy(red, wellon, [space_dock])
"""
when = "turn(blue)"
answers = ["blue: reactor_meltdown", "blue: space_dock@quann"]
refused = ["blue: space_dock@lodor"]
"#,
    ));
}

#[test]
fn players_can_change_seats() {
    passes(&pig_mod(
        "[test.t]\nwhen = 'red.seat = 2; blue.seat = 1'\n\
        then = ['players == [blue, red]', 'seats == players', 'red.seat == 2']",
    ));
}

#[test]
fn the_score_and_the_win_are_hooks_of_their_own() {
    passes(&ti4_mod(
        "[ability.no_cap]\nmodify = 'points_limit'\nset = 99\n[ability.play_on]\nforbid = 'check_victory'\n\
        [test.t]\nwhen = 'gain_points(red, 12)'\nthen = ['red.points == 12', 'not game_over']",
    ));
}

#[test]
fn a_rule_can_ask_what_a_card_offers() {
    passes(&ti4_mod("[test.t]\nthen = ['offers(mining_initiative, action)', 'not offers(sabotage)']"));
}

#[test]
fn to_name_a_card_is_not_to_see_it() {
    let folder = ruleset(
        r#"
[kind.card]
[card]
king = {}
queen = {}
[zone.deck]
of = "card"
seen_by = "nobody"
[step.play]
do = """
move every card to deck
let guess = ask red "Name the top card" from c in entries card
say "Red names the {guess}"
guess = first(deck)
say "The top card is {guess}"
let drawn = ask red "Draw which?" from deck
"""
[test.t]
when = "play()"
answers = ["red: queen", "red: hidden"]
hears = ["blue: Red names the Queen", "blue: The top card is a hidden card"]
hidden_from = ["blue: King"]
"#,
    );
    folder.run(&words("test toy")).ok();
}

#[test]
fn the_new_words_of_the_engine_stay_free_for_mods() {
    passes(&pig_mod(
        "[kind.tool]\nfield.whose = 'int'\nfield.allow = 'int'\n[tool.hoe]\nwhose = 2\nallow = 3\n\
        [query.offers]\nreturns = 'int'\nvalue = 'hoe.whose + hoe.allow'\n\
        [step.choose_target]\ndo = 'red.banked = offers'\n\
        [test.t]\nwhen = 'choose_target()'\nthen = ['red.banked == 5']",
    ));
}
