//! Rules that are legal, but do not do what their card says. Each is reported, and its fix makes its test pass.

use serde_json::Value;

use crate::Folder;
use crate::toys::{pig_mod, words};

pub fn ti4_mod(rules: &str) -> Folder {
    Folder::new().file("toy.toml", format!("[mod]\nid = 'toy'\nfor = 'ti4'\n{rules}"))
}

pub fn diagnostics(folder: &Folder) -> Vec<Value> {
    folder.run(&words("check toy.toml --json")).json()["diagnostics"].as_array().unwrap().clone()
}

pub fn field<'a>(found: &'a [Value], key: &str) -> Vec<&'a str> {
    found.iter().map(|it| it[key].as_str().unwrap()).collect()
}

#[track_caller]
pub fn passes(folder: &Folder) {
    let run = folder.run(&words("test toy.toml")).ok();
    assert!(run.stderr.is_empty() && !run.stdout.contains("no tests"), "{run:#?}");
}

/// Makes the edits of a diagnostic's best fix.
pub fn fix(folder: &Folder, diagnostic: &Value) {
    let path = folder.path().join("toy.toml");
    let mut text = std::fs::read_to_string(&path).unwrap();
    let offset = |edit: &Value, line: &str, column: &str| {
        let before = text.split_inclusive('\n').take(edit[line].as_u64().unwrap() as usize - 1);
        before.map(str::len).sum::<usize>() + edit[column].as_u64().unwrap() as usize - 1
    };
    let edits = diagnostic["fixes"][0]["edits"].as_array().unwrap().iter();
    let mut edits: Vec<_> = edits
        .map(|it| (offset(it, "line", "column"), offset(it, "end_line", "end_column"), it["text"].as_str().unwrap()))
        .collect();
    edits.sort();
    edits.into_iter().rev().for_each(|(start, end, new)| text.replace_range(start..end, new));
    std::fs::write(path, text).unwrap();
}

/// The rules get this one warning and fail their test. After the fix they get none, and pass it.
#[track_caller]
pub fn is_cured(code: &str, rules: &str) {
    let folder = ti4_mod(rules);
    let found = diagnostics(&folder);
    assert_eq!(field(&found, "code"), [code], "{found:#?}");
    assert!(folder.run(&words("test toy.toml")).stdout.ends_with("0 passed, 1 failed\n"));
    fix(&folder, &found[0]);
    passes(&folder);
}

#[test]
fn a_factions_bonus_is_its_own() {
    is_cured(
        "unsaid-whose",
        r#"
[patch.faction.sol.ability.tough]
modify = "combat_bonus"
add = 1
[test.t]
given = "empty_table(); be_faction(red, sol); fleet(blue, tile_46, [cruiser]); fleet(red, tile_47, [cruiser])"
then = ["combat_bonus(first(blue.pieces)) == 0", "combat_bonus(first(red.pieces)) == 1"]
"#,
    );
}

#[test]
fn a_technology_pays_for_its_owners_wins() {
    is_cured(
        "unsaid-whose",
        r#"
[technology.salvage]
on = "after win_combat"
do = "gain_trade_goods(you, 1)"
[test.t]
given = "empty_table(); give_tech(red, salvage)"
when = "win_combat(blue, red, tile_46, none); win_combat(red, green, tile_46, none)"
then = ["red.trade_goods == 1"]
"#,
    );
}

#[test]
fn whose_picks_the_players() {
    for (whose, red, blue) in [("yours", 1, 2), ("others", 2, 1), ("anyone", 3, 3)] {
        passes(&pig_mod(&format!(
            "[ability.tip]\nper = 'player'\non = 'after bank'\nwhose = '{whose}'\ndo = 'you.banked += 1'\n\
            [test.t]\nwhen = 'bank(red); bank(blue); bank(blue)'\n\
            then = ['red.banked == {red}', 'blue.banked == {blue}']"
        )));
    }
}

#[test]
fn a_type_of_unit_takes_in_its_upgrades() {
    is_cured(
        "missed-variant",
        r#"
[ability.a]
modify = "combat_bonus"
if = "unit.type == dreadnought"
add = 1
[test.t]
given = "empty_table(); give_tech(red, dreadnought_2); fleet(red, tile_46, [dreadnought])"
then = ["combat_bonus(first(red.pieces)) == 1"]
"#,
    );
}

#[test]
fn a_cost_is_paid() {
    is_cured(
        "skipped-cost",
        r#"
[ability.tax]
offer = "action"
do = "spend(you, 2); draw_action_cards(you, 1)"
[test.t]
given = "empty_table(); move every action_card to action_deck"
when = "turn(red)"
otherwise = "prefer"
refused = ["red: tax"]
"#,
    );
}

#[test]
fn an_amount_is_changed_in_time() {
    is_cured(
        "never-running",
        "[ability.a]\non = 'after gain_trade_goods'\ndo = 'amount += 1'\n\
        [test.t]\nwhen = 'gain_trade_goods(red, 1)'\nthen = ['red.trade_goods == 2']",
    );
}

#[test]
fn points_win_the_game() {
    is_cured(
        "bypassed-step",
        r#"
[ability.a]
on = "after win_combat"
do = "winner.points += 1"
[test.t]
given = "empty_table(); red.points = 9"
when = "win_combat(red, blue, tile_46, none)"
then = ["game_over"]
"#,
    );
}

#[test]
fn an_agenda_with_an_ability_is_a_law() {
    is_cured(
        "doubtful-entry",
        r#"
[agenda.big_hands]
vote = "for_against"
modify = "hand_limit"
add = 2
[test.t]
given = "empty_table()"
when = "vote_for(big_hands)"
then = ["hand_limit(red) == 9"]
"#,
    );
}

#[test]
fn an_entry_that_cannot_matter_is_reported() {
    let entries = [
        ("[action_card.windfall]\ntext = 'Gain 3.'", "Windfall can never be played"),
        ("[technology.warp]\ntext = '+1 move.'", "Warp does nothing"),
        ("[objective.rich]\ndeck = 'stage_1'", "anyone can score Rich"),
        ("[agenda.tax]\nvote = 'for_against'", "Tax does nothing"),
        ("[agenda.gift]\nvote = 'elect_player'\non_for = 'say \"x\"'", "`on_for` never happens"),
        ("[unit.super]\nlike = 'cruiser'\nname = 'Super'", "nobody can get Super"),
        ("[patch.unit.cruiser]\nbombardment_dice = 2", "has dice for Bombardment"),
        ("[promissory_note.favour]\noffer = 'action'\ndo = 'say \"x\"'", "nobody is dealt Favour"),
        ("[planet.eden]\nresources = 5", "Eden is on no tile"),
        ("[system.void]\nnumber = 200", "is never dealt"),
    ];
    let found = diagnostics(&ti4_mod(&entries.map(|(entry, _)| entry).join("\n")));
    assert_eq!(found.len(), entries.len(), "{found:#?}");
    for (_, message) in entries {
        assert!(field(&found, "message").iter().any(|it| it.contains(message)), "{message}: {found:#?}");
    }
}

#[test]
fn a_step_that_is_never_running_is_reported() {
    let found = diagnostics(&ti4_mod(
        "[ability.a]\non = 'after tactical_action'\nif = 'combat.attacker == player'\ndo = 'gain_trade_goods(player, 1)'\n\
        [ability.b]\noffer = 'action'\nonce_per = 'agenda_phase'\ndo = 'gain_trade_goods(you, 1)'",
    ));
    assert_eq!(field(&found, "code"), ["never-running"; 2]);
}

#[test]
fn a_warning_can_be_answered_in_the_file() {
    let folder = ti4_mod("[action_card.blank]\ntext = 'A bluff.'");
    fix(&folder, &diagnostics(&folder)[0]);
    assert!(diagnostics(&folder).is_empty());
}

#[test]
fn one_home_or_one_number_for_two_is_an_error() {
    let folder = ti4_mod("[faction.drifters]\nlike = 'sol'\n[system.twin]\nnumber = 46\npile = 'red_backed'");
    let found = diagnostics(&folder);
    assert_eq!(field(&found, "code"), ["failed-check"; 2]);
    assert_eq!(folder.run(&words("sim toy.toml --games 1")).code, 1);
}

#[test]
fn a_modifier_that_reads_itself_fails_in_check_and_is_named_in_play() {
    let rich = "[ability.rich]\nmodify = 'planet.resources'\nif = 'planet.owner != none'\n\
        add = 'count(p in planet.owner.planets where p.resources >= 3)'";
    for command in ["check toy.toml", "sim toy.toml --games 1"] {
        let run = ti4_mod(rich).run(&words(command));
        assert_eq!(run.code, 1);
        assert!(run.stderr.contains("working out `planet.resources` never ends"), "{}", run.stderr);
    }
    let unheld = "[technology.more]\nmodify = 'hand_limit'\nwhose = 'yours'\nset = 'hand_limit(player) + 1'";
    assert_eq!(field(&diagnostics(&ti4_mod(unheld)), "severity"), ["error"]);
}

#[test]
fn a_setup_that_cannot_finish_fails_in_check() {
    let run = pig_mod("[ability.jinx]\non = 'before play'\ndo = 'fail \"no dice\"'").run(&words("check toy.toml"));
    assert!(run.code == 1 && run.stderr.contains("every trial game fails: no dice"), "{run:#?}");
}

#[test]
fn a_fault_in_a_log_line_or_a_question_fails_in_check() {
    for effect in ["say '{6 / red.banked}'", "if ask red 'Take {6 / red.banked}?' { red.banked += 1 }"] {
        let run =
            pig_mod(&format!("[ability.share]\non = 'before play'\ndo = \"{effect}\"")).run(&words("check toy.toml"));
        assert!(run.code == 1 && run.stderr.contains("every trial game fails"), "{effect}: {run:#?}");
    }
}

#[test]
fn a_fault_in_the_rulesets_line_names_the_mods_rule_and_the_values() {
    let folder = ti4_mod(
        "[ability.purge]\non = 'after setup'\ndo = 'remove_everyone()'\n\
        [step.remove_everyone]\ndo = 'for f in every faction { red.faction = f; choose_faction(red) }; factions_gone()'\n\
        [step.factions_gone]\n[ability.none_left]\nmodify = 'free_factions'\nif = 'during remove_everyone'\nset = '[]'",
    );
    let report = folder.run(&words("sim toy.toml --games 1")).stderr;
    for part in ["too few factions", "this rule of `toy` was running", "choose_faction(player = red)", "last things"] {
        assert!(report.contains(part), "{part}: {report}");
    }
}

#[test]
fn a_broken_invariant_names_the_player_the_values_and_the_mods_rule() {
    let rules = "[ability.theft]\non = 'after bank'\ndo = 'blue.banked = -7'\n\
        [invariant.solvent]\nafter = 'turn'\nfor = 'p in players'\nholds = 'all(n in [0] where p.banked >= n)'";
    let (rule, invariant) = rules.split_once("[invariant").unwrap();
    let folder = pig_mod(rule).file("law.toml", format!("[mod]\nid = 'law'\nfor = 'pig'\n[invariant{invariant}"));
    let report = folder.run(&words("sim toy.toml --mod law.toml --games 1 --verify")).stderr;
    for part in ["for p = blue and n = 0", "this is -7", "`ability.theft` was the last rule of `toy`", "last things"] {
        assert!(report.contains(part), "{part}: {report}");
    }
}

#[test]
fn a_save_opens_without_these_checks() {
    let folder = pig_mod("[ability.tip]\nper = 'player'\non = 'after bank'\ndo = 'you.banked += 1'");
    let played = folder.run(&words("play toy.toml --seats random,random --save game.save")).ok();
    assert!(played.stderr.contains("unsaid-whose"));
    assert_eq!(folder.run(&words("replay game.save")).ok().stderr, "");
}

pub fn spoils(text: &str, effect: &str) -> String {
    format!("[ability.spoils]\ntext = '{text}'\non = 'after win_combat'\ndo = '{effect}'\n")
}

pub fn after_a_win(then: &str) -> String {
    let given = "empty_table(); gain_trade_goods(blue, 3)";
    format!("[test.t]\ngiven = '{given}'\nwhen = 'win_combat(red, blue, tile_46, none)'\nthen = ['{then}']\n")
}

#[test]
fn a_negative_gain_is_a_loss() {
    let rule = spoils("The loser pays.", "gain_trade_goods(loser, -1)");
    is_cured("does-nothing", &[rule, after_a_win("blue.trade_goods == 2")].concat());
}

#[test]
fn an_empty_effect_and_a_name_that_is_only_in_the_text_are_reported_unless_allowed() {
    let hacan = spoils("When the Hacan player wins a combat, they gain a trade good.", "gain_trade_goods(winner, 1)");
    for (code, rule) in [("does-nothing", spoils("The winner is paid.", "")), ("unlike-text", hacan)] {
        assert_eq!(field(&diagnostics(&ti4_mod(&rule)), "code"), [code]);
        assert!(diagnostics(&ti4_mod(&format!("{rule}allow = ['{code}']"))).is_empty());
    }
    let found = diagnostics(&ti4_mod(&spoils("Sol is paid for a win.", "gain_trade_goods(winner, 1)")));
    assert!(field(&found, "help")[0].contains("winner.faction == sol"), "{found:#?}");
}

#[test]
fn an_entry_that_lacks_a_key_is_told_so() {
    let found = diagnostics(&ti4_mod("[test.paid]\nwhen = 'space_combat(red, tile_46)'"));
    assert!(field(&found, "help")[0].contains("`then = "), "{found:#?}");
    let found = diagnostics(&ti4_mod("[query.hand_limit]\nargs = { player = 'player' }\nvalue = '2'"));
    assert!(field(&found, "message")[0].contains("`returns`"), "{found:#?}");
}

#[test]
fn a_rulesets_name_reaches_what_it_is_built_on() {
    passes(&ti4_mod(&after_a_win("ti4::hand_limit(red) == 7")));
}

#[test]
fn whose_keeps_an_ignore_to_its_owners_own_step() {
    let rules = r#"
[ability.toll]
on = "after pass"
do = "gain_trade_goods(player, 1)"
[ability.exempt]
per = "player"
ignore = "ability.toll"
whose = "yours"
if = "you == red"
[test.t]
given = "empty_table()"
when = "pass(red); pass(blue)"
then = ["red.trade_goods == 0", "blue.trade_goods == 1"]
"#;
    passes(&ti4_mod(rules));
}
