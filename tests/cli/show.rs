use serde_json::json;

use crate::garden::{GARDEN, codes, garden, value_of, with_mods};

#[test]
fn history_is_oldest_first() {
    let mods = [("b", "after = ['a']\n[patch.plant.rose]\ncost = 9"), ("a", "[patch.plant.rose]\ncost = { add = 1 }")];
    let shown = with_mods("show", &mods, &["plant.rose.cost", "--set", "plant.rose.cost=7"]).ok().json();
    let history = json!([
        { "package": "garden", "file": "rulesets/garden/plants.toml", "line": 9 },
        { "package": "a", "file": "mods/a.toml", "line": 5 },
        { "package": "b", "file": "mods/b.toml", "line": 6 },
        { "package": "--set", "file": "--set", "line": 1 },
    ]);
    assert_eq!(shown, json!({ "value": 7, "history": history }));
}

#[test]
fn fields_that_are_not_set_show_their_defaults() {
    let expected = json!({ "name": "Broad Bean", "cost": 0, "height": 5, "hardy": false, "rival": null });
    assert_eq!(value_of("plant.broad_bean", &[]), expected);
    assert_eq!(value_of("plant.broad_bean.height", &[]), 5);
    assert_eq!(value_of("setting.favourites.value", &[]), json!([]));
}

#[test]
fn an_entry_reads_like_a_file() {
    let run = garden().run(&["show", GARDEN, "plant.wild_rose", "--mod", "cheap-roses"]).ok();
    insta::assert_snapshot!(run.stdout, @r#"
    [plant.wild_rose]
    name = "Rose"
    cost = 1
    ability = { scent = { modify = "yield", add = 1 } }
    hardy = true
    height = 5
    # rival is not set

    # like plant.rose
    # written by garden at rulesets/garden/plants.toml:15
    # changed by cheap-roses at mods/garden/cheap-roses.toml:7
    "#);
}

#[test]
fn a_wrong_path_gets_the_nearest_name() {
    let run = with_mods("show", &[], &["plant.rose.hieght"]);
    assert_eq!(run.json()["diagnostics"][0]["help"], "did you mean `height`?");
    assert_eq!(codes(&with_mods("show", &[], &["plant.leek", "--mod", "no-leeks"])), ["removed-name"]);
    for path in ["", ".", "plant.", "plant.rose.cost.more"] {
        assert_eq!(codes(&with_mods("show", &[], &[path])), ["unknown-name"]);
    }
}
