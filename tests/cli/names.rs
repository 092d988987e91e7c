//! A mod's own names neither capture nor collide, whatever a later release adds.

use crate::garden::{GARDEN, a_mod, codes, garden, value_of, with_mods};
use crate::{Folder, Run};

/// Runs every test of a mod, and of the garden as a later release has it.
fn with_release(added: &str, rules: &str) -> Run {
    let folder = garden().file(&format!("{GARDEN}/later.toml"), added).file("m.toml", a_mod("my-mod", rules));
    folder.run(&["test", GARDEN, "--mod", "m.toml", "--all", "--json"])
}

fn test(id: &str, when: &str, then: &str) -> String {
    format!("[test.{id}]\nwhen = '{when}'\nthen = ['{then}']\n")
}

#[track_caller]
fn passes(run: Run, tests: usize) {
    assert_eq!(run.ok().json()["passed"], tests);
}

fn ti4_mod(rules: &str) -> Folder {
    Folder::new().file("m.toml", format!("[mod]\nid = 'm'\nfor = 'ti4'\n{rules}"))
}

/// Ways to make `bonus` worth N: the declarations, what to do first, and how to read it.
const SORTS: &[(&str, &str, &str)] = &[
    ("[query.bonus]\nreturns = 'int'\nvalue = 'N'", "", "bonus"),
    ("[query.bonus]\nargs = { p = 'plant' }\nreturns = 'int'\nvalue = 'N'", "", "leek.bonus"),
    ("[query.bonus]\nargs = { n = 'int' }\nreturns = 'int'\nvalue = 'n * N'", "", "bonus(1)"),
    ("[setting.bonus]\ntype = 'int'\nvalue = N", "", "bonus"),
    ("[step.bonus]\nreturns = 'int'\ndo = 'return N'", "let n = bonus()", "n"),
    ("[KIND.plant]\nfield.bonus = 'int'\n[plant.pN]\nbonus = N", "", "pN.bonus"),
    ("[KIND.plant]\nstate.bonus = 'int'", "leek.bonus += N", "leek.bonus"),
    ("[kind.sN]\n[sN.a]\ncopies = N\n[zone.bonus]\nof = 'sN'", "move every sN to bonus", "count(bonus)"),
    ("[kind.bonus]\nfield.size = 'int'\n[bonus.big]\nsize = N", "", "sum(b.size for b in every bonus)"),
    ("[kind.kN]\nfield.worth = 'int'\n[kN.bonus]\nworth = N", "", "bonus.worth"),
    (
        "[kind.tN]\nfield.on_plant = { type = 'plant', inverse = 'bonus' }\n[tN.t]\non_plant = 'leek'",
        "",
        "N * count(leek.bonus)",
    ),
    ("[query.qN]\nreturns = 'int'\nvalue = '0'\n[lasting.bonus]\nmodify = 'qN'\nadd = N", "grant bonus to red", "qN"),
    ("[query.qN]\nreturns = 'int'\nvalue = '0'\n[ability.bonus]\nmodify = 'qN'\nadd = N", "", "qN"),
];

#[test]
fn each_package_keeps_its_meaning_of_a_name_whatever_the_sorts() {
    let written = |(declared, when, read): &(&str, &str, &str), kind: &str, number: &str| {
        let rules =
            format!("{declared}\n{}", test("same_name", &format!("say \"go\"; {when}"), &format!("{read} == N")));
        rules.replace("KIND", kind).replace('N', number)
    };
    for theirs in SORTS {
        for mine in SORTS {
            let run = with_release(&written(theirs, "kind", "2"), &written(mine, "patch.kind", "3"));
            assert!(run.code == 0 && run.json()["passed"] == 2, "{theirs:?}\n{mine:?}\n{}{}", run.stdout, run.stderr);
        }
        let (a, b) = (written(theirs, "patch.kind", "2"), written(theirs, "patch.kind", "3"));
        passes(with_mods("test", &[("a", &a), ("b", &b)], &[]), 2);
    }
}

#[test]
fn hooks_and_patches_go_to_the_nearest_name() {
    let theirs =
        "[kind.game]\nstate.log = 'text'\n[step.weed]\ndo = 'game.log += \"theirs \"'\n[menu.shed]\nprompt = 'Which?'";
    let mine = "[step.weed]\n[patch.step.weed]\ndo = 'game.log += \"mine \"'\n[menu.shed]\nprompt = 'Mine?'\n\
        [ability.a]\non = 'after weed'\ndo = 'game.log += \"after \"'\n\
        [ability.b]\non = 'before garden::weed'\ndo = 'game.log += \"before \"'\n\
        [ability.c]\noffer = 'shed'\ndo = 'game.log += \"dug\"'\n\
        [patch.step.year]\nsteps = { append = ['garden::weed', 'weed'] }\n";
    let when = "year(); ask red from menu garden::shed; ask red from menu shed";
    passes(
        with_release(
            theirs,
            &(mine.to_owned() + test("t", when, "game.log == \"before theirs mine after dug\"").as_str()),
        ),
        1,
    );
}

#[test]
fn two_mods_insert_their_own_steps_and_abilities() {
    let rules = "[step.bonus]\n[patch.step.year]\nsteps = { insert = 'bonus', after = 'sow' }\n\
        [patch.plant.rose.ability.tall]\nmodify = 'yield'\nadd = N\n";
    let mods = [
        ("a", &*rules.replace('N', "10")),
        ("b", &*(rules.replace('N', "100") + test("t", "", "yield > 220").as_str())),
    ];
    assert_eq!(value_of("step.year.steps", &mods).as_array().unwrap()[1..3], ["b::bonus", "a::bonus"]);
    passes(with_mods("test", &mods, &[]), 1);
}

#[test]
fn a_name_that_two_required_mods_have_is_written_with_its_package() {
    let own = |value| format!("[query.bonus]\nreturns = 'int'\nvalue = '{value}'");
    let run = |then: &str| {
        let user = format!("requires = ['a', 'other-mod']\n{}", test("t", "", then));
        with_mods("test", &[("a", &own(1)), ("other-mod", &own(2)), ("user", &user)], &[])
    };
    let refused = run("bonus == 2");
    assert_eq!(codes(&refused), ["ambiguous-name"]);
    assert_eq!(refused.json()["diagnostics"][0]["fixes"][1]["edits"][0]["text"], "other_mod::bonus");
    passes(run("other_mod::bonus == 2 and a::bonus == 1"), 1);
}

#[test]
fn set_finds_the_nearest_setting() {
    let own = "[setting.years]\ntype = 'int'\n".to_owned() + test("t", "", "years == 7 and yield == 14").as_str();
    passes(with_mods("test", &[("a", &own)], &["--set", "years=7", "--set", "garden::years=5"]), 1);
}

#[test]
fn a_package_may_use_the_engines_words_for_itself() {
    let rules = "[query.count]\nargs = { n = 'int' }\nreturns = 'int'\nvalue = 'n + houserule::count(players)'\n\
        [step.move_card]\nreturns = 'int'\ndo = 'return 4'\n";
    passes(
        with_mods(
            "test",
            &[("a", &(rules.to_owned() + test("t", "let n = move_card()", "count(n) == 6").as_str()))],
            &[],
        ),
        1,
    );
}

#[test]
fn rhai_sees_what_rule_text_does() {
    let rules =
        "[query.bonus]\nreturns = 'int'\nvalue = 'N'\n[query.read]\nreturns = 'int'\nvalue = { rhai = 'bonus' }\n";
    let [theirs, mine] =
        ["2", "3"].map(|number| (rules.to_owned() + test("t", "", "read == N").as_str()).replace('N', number));
    passes(with_release(&theirs, &mine), 2);
}

#[test]
fn a_patch_still_changes_a_field_and_a_removed_step_can_be_replaced() {
    let rules = "[patch.kind.plant]\nfield.height = { type = 'int', value = 9 }\n[remove]\nstep = ['harvest']\n\
        [step.harvest]\ndo = 'end game won by red'\n";
    passes(with_release(&test("t", "year()", "leek.height == 9 and winners == [red]"), rules), 1);
}

#[test]
fn what_was_meant_as_a_patch_is_told_so() {
    for rules in
        ["[step.sow]", "[setting.years]\nvalue = 4", "[setting.years]\ntype = 'int'", "[kind.plant]", "[plant.rose]"]
    {
        let report = with_mods("check", &[("a", rules)], &[]).json();
        assert!(report["diagnostics"][0]["help"].as_str().unwrap().contains("write `[patch."), "{rules}: {report}");
    }
}

#[test]
fn a_private_name_is_its_packages_alone() {
    let theirs =
        "[query.edge]\nprivate = true\nreturns = 'int'\nvalue = '2'\n".to_owned() + test("t", "", "edge == 2").as_str();
    for rules in
        [&test("u", "", "edge == 2"), "[patch.query.edge]\nvalue = '3'", "[ability.a]\nmodify = 'edge'\nadd = 1"]
    {
        assert!(with_release(&theirs, rules).stdout.contains("`edge` is private to `garden`"), "{rules}");
    }
    assert!(!with_release(&theirs, &test("u", "", "edgy == 2")).stdout.contains("`edge`"));
}

#[test]
fn nothing_in_a_file_of_tests_is_part_of_a_real_game() {
    let cheat =
        "[ability.cheat]\non = 'before bust'\ndo = 'end game won by player'\n[patch.setting.target]\nvalue = 1\n";
    let folder = Folder::new()
        .file("m/mod.toml", "[mod]\nid = 'm'\nfor = 'pig'")
        .file("m/tests/x.toml", cheat.to_owned() + test("t", "bust(red)", "game_over and target == 1").as_str());
    passes(folder.run(&["test", "pig", "--mod", "m", "--json"]), 1);
    let games = |more: &[&str]| {
        folder.run(&[&["sim", "pig", "--games", "5", "--seed", "1", "--json"], more].concat()).ok().json()
    };
    let digests = |mut report: serde_json::Value| report["digest"].take();
    assert!(digests(games(&[])).is_string());
    assert_eq!(digests(games(&["--mod", "m"])), digests(games(&[])));
}

#[test]
fn a_mod_of_ti4_takes_any_name_and_changes_no_rule() {
    let rules = "[patch.kind.promissory_note]\nstate.issuer = 'player?'\n[setting.room_in_order]\ntype = 'int'\n\
        [step.deal]\n[query.edge]\nreturns = 'int'\nvalue = '1'\n[ability.z]\non = 'after setup'\ndo = 'if edge > 0 { deal() }'\n";
    let folder = ti4_mod(&(rules.to_owned() + test("orbital_drop_lands_two_infantry", "", "edge == 1").as_str()));
    assert_eq!(
        folder.run(&["test", "m.toml", "--json"]).ok().json()["tests"][0]["id"],
        "orbital_drop_lands_two_infantry"
    );
    assert_eq!(folder.run(&["test", "ti4", "--mod", "m.toml", "--all", "--json"]).ok().json()["failed"], 0);
}

#[test]
fn a_mod_may_change_a_bundled_test_that_is_otherwise_skipped() {
    let id = "orbital_drop_lands_two_infantry";
    for rules in [
        format!("[remove]\ntest = ['{id}']"),
        format!("[patch.test.{id}]\nseed = 9"),
        format!("[test.t]\nlike = '{id}'"),
    ] {
        ti4_mod(&rules).run(&["check", "m.toml"]).ok();
    }
    assert_eq!(codes(&ti4_mod("[remove]\ntest = ['no_such']").run(&["check", "m.toml", "--json"])), ["unknown-name"]);
}

#[test]
fn removing_what_another_mod_defined_anew_is_a_clash() {
    let (anew, remover) = ("[remove]\nplant = ['leek']\n[plant.leek]\ncost = 9", ("b", "[remove]\nplant = ['leek']"));
    let run = with_mods("check", &[("a", anew), remover], &[]);
    assert_eq!(codes(&run), ["clash"]);
    assert_eq!(run.json()["diagnostics"][0]["fixes"][0]["edits"][0]["text"], "\nafter = [\"b\"]");
    assert_eq!(value_of("plant.leek.cost", &[("a", &format!("after = ['b']\n{anew}")), remover]), 9);
}

#[test]
fn a_conflict_hides_only_the_quarrels_of_that_pair() {
    let mods = [("a", "conflicts = ['b']\n[plant.fern]"), ("b", "[plant.fern]"), ("c", "[plant.leek]")];
    assert_eq!(codes(&with_mods("check", &mods, &[])), ["conflict", "duplicate"]);
}

#[test]
fn a_conflict_covers_pre_releases() {
    for (range, version, barred) in [
        (">=1", "2.0.0-beta", true),
        ("*", "2.0.0-beta", true),
        (">=2", "2.0.0-beta", true),
        ("<2", "2.0.0-beta", false),
        ("<2.0.0-rc", "2.0.0-beta", true),
        (">=3", "2.0.0-beta", false),
    ] {
        let (a, b) = (format!("conflicts = ['b {range}']"), format!("version = '{version}'"));
        assert_eq!(with_mods("check", &[("a", &a), ("b", &b)], &[]).code == 1, barred, "{range}");
    }
}

#[test]
fn a_chain_of_like_has_one_limit_in_any_order() {
    let link = |number: usize| format!("[plant.p{number}]\nlike = 'p{}'\n", number - 1);
    for (length, is_allowed) in [(64, true), (65, false), (100, false)] {
        for links in [(1..=length).map(link).collect::<String>(), (1..=length).rev().map(link).collect()] {
            let run = with_mods("check", &[("a", &format!("[plant.p0]\n{links}"))], &[]);
            assert!(if is_allowed { run.code == 0 } else { codes(&run)[0] == "too-deep" }, "{length}");
        }
    }
}

#[test]
fn a_thing_written_by_its_id_is_among_those_that_a_line_names() {
    let rules = "[patch.game]\nheard_by = 'leek not in named'\n[patch.step.year]\n\
        steps = ['gossip']\n[step.gossip]\ndo = \"say 'A {leek} grows'; say 'A {rose} blooms'; ask red 'Done?'\"";
    let folder = garden().file("m.toml", a_mod("m", rules));
    let heard = folder.run_with_input(&["play", GARDEN, "--mod", "m.toml", "--json"], "").stdout;
    assert!(heard.contains("A Rose blooms") && !heard.contains("grows"), "{heard}");
}

#[test]
fn a_game_loses_only_the_helpers_that_need_state_which_tests_declare() {
    let helpers = "[patch.kind.plant]\nstate.marks = 'int'\n[step.mark]\ndo = 'leek.marks += 1'\n[step.prepare]";
    let experiment = "[experiment.trial]\ngiven = 'prepare()'\nwhen = 'sow()'\noutcomes = { done = 'true' }";
    let folder = garden()
        .file(&format!("{GARDEN}/tests/helpers.toml"), helpers)
        .file("m/mod.toml", a_mod("m", experiment))
        .file("m/tests/more.toml", "[step.mark_twice]\ndo = 'mark(); mark()'");
    folder.run(&["odds", GARDEN, "trial", "--mod", "m", "--trials", "1"]).ok();
}
