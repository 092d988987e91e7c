//! What mods and `--set` do to the rules, seen through `show`.

use serde_json::json;

use crate::garden::{codes, value_of, with_mods};

#[test]
fn relative_changes_combine_whatever_the_ids() {
    let changes =
        ["cost = { multiply = 3 }", "cost = { add = 1 }", "cost = 10"].map(|it| format!("[patch.plant.rose]\n{it}"));
    for ids in [["a", "b", "c"], ["c", "b", "a"], ["b", "c", "a"]] {
        let mods: Vec<_> = ids.into_iter().zip(changes.iter().map(String::as_str)).collect();
        assert_eq!(value_of("plant.rose.cost", &mods), 33);
    }
}

#[test]
fn after_puts_changes_in_order() {
    let triple = ("b", "[patch.plant.rose]\ncost = { multiply = 3 }");
    assert_eq!(
        value_of("plant.rose.cost", &[triple, ("a", "after = 'b'\n[patch.plant.rose]\ncost = { add = 1 }")]),
        13
    );
    assert_eq!(value_of("plant.rose.cost", &[triple, ("a", "after = 'b'\n[patch.plant.rose]\ncost = 2")]), 2);
}

#[test]
fn relative_changes_reach_inherited_values_and_defaults() {
    let mods = [
        ("a", "[patch.plant.wild_rose]\ncost = { add = 10 }\nheight = { add = 1 }\nability.scent.add = { add = 5 }"),
        ("b", "[patch.plant.rose]\ncost = { add = -1 }\n[patch.kind.plant]\nfield.height.value = { multiply = 2 }"),
    ];
    let wild = value_of("plant.wild_rose", &mods);
    assert_eq!([&wild["cost"], &wild["height"]], [13, 11]);
    assert_eq!(wild["ability"], json!({ "scent": { "modify": "yield", "add": 6 } }));
    assert_eq!(value_of("plant.leek.cost", &[("a", "[patch.plant.leek]\ncost = { add = 2 }")]), 2);
}

#[test]
fn lists_of_steps_are_edited_by_name() {
    let rain = json!({ "step": "rain", "if": "years > 1" });
    let weed = "[step.weed]\n[patch.step.year]\nsteps = { insert = 'weed', after = 'rain' }";
    let drought = "[patch.step.year]\nsteps = { remove = ['rain'] }";
    assert_eq!(value_of("step.year.steps", &[("a", weed)]), json!(["sow", rain, "weed", "harvest"]));
    assert_eq!(
        value_of("step.year.steps", &[("a", drought), ("b", weed), ("c", drought)]),
        json!(["sow", "weed", "harvest"])
    );
    let moved = "[patch.step.year]\nsteps = { insert = 'rain', before = 'sow', prepend = ['harvest'] }";
    assert_eq!(value_of("step.year.steps", &[("a", moved)]), json!(["harvest", rain, "sow", "harvest"]));
}

#[test]
fn counts_are_one_value() {
    let south = |patch: &str| value_of("bed.south.plants", &[("a", &format!("[patch.bed.south]\nplants = {patch}"))]);
    assert_eq!(south("{ leek = 1 }"), json!({ "leek": 1 }));
    let one_count = [("a", "[patch.bed.south]\nplants.rose = 5")];
    assert_eq!(value_of("bed.south.plants", &one_count), json!({ "rose": 5, "broad_bean": 1 }));
    assert_eq!(south("{ remove = ['rose'], append = { leek = 2 } }"), json!(["rose", "broad_bean", "leek", "leek"]));
    assert_eq!(south("{ rose = { add = 1 }, leek = { add = 1 } }"), json!({ "rose": 3, "broad_bean": 1, "leek": 1 }));
}

#[test]
fn patches_are_deep_and_keep_the_order_of_args() {
    let patch = [("a", "[patch.step.sow]\nargs.all = { type = 'bool', value = true }\nargs.width.value = 3")];
    let expected =
        r#"{"width":{"type":"int","value":3},"depth":{"type":"int","value":2},"all":{"type":"bool","value":true}}"#;
    assert_eq!(value_of("step.sow.args", &patch).to_string(), expected);
    let patch = [(
        "a",
        "[patch.kind.plant]\nfield.cost.value = 8\n[patch.kind.player]\nstate.seeds = 'int'\n[patch.game]\nscore = 'player.seeds'",
    )];
    assert_eq!(value_of("plant.leek.cost", &patch), 8);
    assert_eq!(value_of("game.score", &patch), "player.seeds");
}

#[test]
fn a_hook_replaces_rule_text() {
    assert_eq!(
        value_of("query.yield.value", &[("a", "[patch.query.yield]\nvalue = { rhai = '7' }")]),
        json!({ "rhai": "7" })
    );
}

#[test]
fn parts_and_entries_can_be_removed_and_replaced() {
    let mods = [("a", "[remove]\nplant = ['wild_rose.ability.scent', 'leek']\n[plant.leek]\ncost = 6")];
    assert_eq!(value_of("plant.wild_rose.ability", &mods), json!({}));
    assert_eq!(value_of("plant.rose.ability.scent.add", &mods), 1);
    assert_eq!(value_of("plant.leek.cost", &mods), 6);
    let tweak = ("b", "[patch.plant.wild_rose.ability.scent]\nadd = 2");
    assert_eq!(codes(&with_mods("check", &[mods[0], tweak], &[])), ["clash"]);
}

#[test]
fn a_clash_is_settled_by_agreement_a_later_mod_or_set() {
    let (a, b) = (("a", "[patch.setting.years]\nvalue = 5"), ("b", "[patch.setting.years]\nvalue = 6"));
    assert_eq!(codes(&with_mods("check", &[a, b], &[])), ["clash"]);
    assert_eq!(value_of("setting.years.value", &[a, ("b", a.1)]), 5);
    assert_eq!(
        value_of("setting.years.value", &[a, b, ("c", "requires = ['a', 'b']\n[patch.setting.years]\nvalue = 7")]),
        7
    );
    assert_eq!(
        codes(&with_mods("check", &[a, b, ("c", "requires = ['a']\n[patch.setting.years]\nvalue = 7")], &[])),
        ["clash"]
    );
    assert_eq!(with_mods("show", &[a, b], &["setting.years.value", "--set", "years=8"]).ok().json()["value"], 8);
}

#[test]
fn with_applies_only_beside_the_other_mod_and_after_it() {
    let a = (
        "a",
        "[patch.plant.rose]\ncost = 1\n[with.z.patch.plant.rose]\ncost = 3\n[with.z.patch.plant.tulip]\ncost = 2",
    );
    let z = ("z", "[plant.tulip]\n[patch.plant.rose]\ncost = 9");
    assert_eq!(value_of("plant.rose.cost", &[a]), 1);
    assert_eq!(value_of("plant.rose.cost", &[a, z]), 3);
    assert_eq!(value_of("plant.tulip.cost", &[a, z]), 2);
}

#[test]
fn set_reads_a_value_by_its_declared_type() {
    for (set, path, expected) in [
        ("motto=22 44", "setting.motto.value", json!("22 44")),
        ("motto=18", "setting.motto.value", json!("18")),
        ("motto={1} a=b, c", "setting.motto.value", json!("{1} a=b, c")),
        ("favourites=rose, leek", "setting.favourites.value", json!(["rose", "leek"])),
        ("favourites=[\"rose\"]", "setting.favourites.value", json!(["rose"])),
        ("favourites=[rose,leek]", "setting.favourites.value", json!(["rose", "leek"])),
        ("favourites=", "setting.favourites.value", json!([])),
        ("setting.years.value=12", "setting.years.value", json!(12)),
        ("plant.rose.hardy=true", "plant.rose.hardy", json!(true)),
        ("plant.leek.name=7", "plant.leek.name", json!("7")),
        ("plant.rose.cost={add=2}", "plant.wild_rose.cost", json!(6)),
    ] {
        assert_eq!(with_mods("show", &[], &[path, "--set", set]).ok().json()["value"], expected, "{set}");
    }
}
