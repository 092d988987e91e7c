use serde_json::json;

use crate::garden::{GARDEN, a_mod, codes, garden, with_mods};
use crate::houserule;

#[test]
fn rulesets() {
    let ids = houserule(&["list", "--json"]).ok().json();
    assert!(["connect-four", "pig", "tic-tac-toe"].iter().all(|id| ids.as_array().unwrap().contains(&json!(id))));
}

#[test]
fn a_ruleset_has_kinds_settings_and_mods() {
    let text = garden().run(&["list", GARDEN]).ok().stdout;
    for part in ["Kinds\n  bed", "Settings\n  years       = 3", "Mods\n  cheap-roses"] {
        assert!(text.contains(part), "{part} in {text}");
    }
}

#[test]
fn entries_come_as_declared_after_mods() {
    let run = with_mods("list", &[("a", "[plant.aster]\n[remove]\nplant = ['leek']")], &["plant"]);
    assert_eq!(run.ok().json(), json!(["rose", "wild_rose", "broad_bean", "aster"]));
    assert_eq!(codes(&with_mods("list", &[], &["plants"])), ["unknown-name"]);
}

#[test]
fn mods_of_other_games_are_left_out_but_broken_ones_are_not() {
    let folder = garden()
        .file("mods/file name.toml", a_mod("mine", "name = \"\\u001b[2JMine\""))
        .file("mods/for-pig.toml", "[mod]\nid = 'for-pig'\nfor = 'pig'")
        .file("mods/torn.toml", "[mod\n");
    let run = folder.run(&["list", GARDEN, "mod"]).ok();
    assert_eq!(
        run.stdout,
        "cheap-roses  cheap-roses\nmine         ␛[2JMine\nno-leeks     no-leeks\ntorn         (broken)\n"
    );
    let run = folder.run(&["list", GARDEN, "mod", "--json"]).ok();
    assert_eq!(run.json(), json!(["cheap-roses", "mine", "no-leeks", "torn"]));
    assert!(run.stderr.contains("`torn` has errors"));
}
