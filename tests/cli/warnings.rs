//! What is legal, but surely not meant.

use crate::garden::{GARDEN, a_mod, garden, with_mods};

#[track_caller]
fn warnings(mods: &[(&str, &str)]) -> Vec<String> {
    let report = with_mods("check", mods, &[]).ok().json();
    report["diagnostics"].as_array().unwrap().iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_mistake_gets_one_warning() {
    for (rules, code) in [
        ("[patch.plant.rose]\ncost = 4", "no-change"),
        ("[patch.plant.rose]\nheight = 5", "no-change"),
        ("[patch.plant.rose]\ncost = { multiply = 1 }", "no-change"),
        ("[patch.plant.rose]", "no-change"),
        ("[patch.plant.rose]\nheight = 9\n\n# [patch.plant.wild_rose]\ncost = 1", "bad-patch"),
        ("[step.weed]", "unused"),
        ("[step.weed]\ndoc = 'Pull them up.'\n[ability.tidy]\non = 'after weed'\ndo = 'sow()'", "unused"),
        ("[query.weeds]\nreturns = 'int'\nvalue = '1'", "unused"),
        ("[lasting.frost]\nforbid = 'sow'\nwhose = 'anyone'", "never-live"),
        ("[kind.tool]\n[tool.hoe]\nforbid = 'sow'", "never-live"),
        ("[menu.shed]\nprompt = 'Which?'\n[ability.dig]\noffer = 'shed'\ndo = 'sow()'", "never-live"),
        (
            "[patch.step.year]\nsteps = { remove = ['sow'] }\n[ability.dig]\non = 'after sow'\ndo = 'rain()'",
            "never-live",
        ),
    ] {
        assert_eq!(warnings(&[("a", rules)]), [code], "{rules}");
    }
}

#[test]
fn what_may_be_meant_gets_none() {
    for rules in [
        "[patch.plant.wild_rose]\ncost = 4",
        "[patch.plant.rose]\nheight = 9\n# [patch.plant.wild_rose]\n# cost = 1",
        "[step.weed]\n[patch.step.year]\nsteps = { append = ['weed'] }",
        "[step.weed]\n[ability.tidy]\non = 'after sow'\ndo = { rhai = 'weed()' }",
        "[step.weed]\n[ability.tidy]\nforbid = 'sow'\nif = 'not can weed()'",
        "[step.weed]\n[with.other.patch.step.year]\nsteps = { append = ['weed'] }",
        "[step.prepare]\n[test.sowing]\ngiven = 'prepare()'\nthen = ['true']",
    ] {
        assert_eq!(warnings(&[("a", rules)]), [""; 0], "{rules}");
    }
    let put_back = ("b", "after = ['a']\n[patch.plant.rose]\ncost = 4");
    assert_eq!(warnings(&[("a", "[patch.plant.rose]\ncost = 1"), put_back]), [""; 0]);
    assert_eq!(garden().run(&["check", GARDEN, "--set", "years=3", "--mod", "no-leeks"]).ok().stderr, "");
}

#[test]
fn a_step_may_be_there_for_a_mod_that_builds_on_this_one() {
    let tools = || garden().file("mods/tools.toml", a_mod("tools", "[step.weed]"));
    let user = "[patch.step.year]\nsteps = { append = ['weed'] }";
    for (manifest, is_warned) in [("requires = ['tools']", false), ("", true)] {
        let folder = tools().file("mods/tidy.toml", a_mod("tidy", &format!("{manifest}\n{user}")));
        assert_eq!(folder.run(&["check", GARDEN, "--mod", "tools"]).ok().stderr.contains("[unused]"), is_warned);
    }
}
