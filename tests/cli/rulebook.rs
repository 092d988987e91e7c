//! `houserule rulebook`.

use crate::garden::{GARDEN, a_mod, garden};
use crate::houserule;
use crate::toys::words;

#[test]
fn a_modded_entry_has_its_new_value_and_the_mods_name() {
    let folder = garden();
    folder.run(&["rulebook", GARDEN, "--mod", "cheap-roses", "--mod", "no-leeks", "--out", "rules.html"]).ok();
    let page = std::fs::read_to_string(folder.path().join("rules.html")).unwrap();
    let rose = page.lines().find(|line| line.contains("<h3>Rose <mark>cheap-roses</mark>")).expect(&page);
    assert!(rose.contains("cost <b>1</b>"), "{rose}");
    assert!(page.contains("Removed plant: Leek") && !page.contains("<h3>Leek"));
    assert!(!page.contains("src=") && !page.contains("http:") && !page.contains("https:"));
}

#[test]
fn html_in_a_mods_text_stays_text() {
    let text = "'<img x>&amp; `<img x>`'";
    let rules = format!(
        "name = {text}\ndoc = {text}\n[kind.tool]\ndoc = {text}\nfield.note = 'text'\n[tool.hoe]\nname = {text}\n\
        note = {text}\n[plant.aster]\nname = {text}\ntext = {text}\n[patch.step.sow]\ndoc = {text}\n\
        [patch.setting.motto]\nvalue = {text}\n[ability.shout]\nforbid = 'sow'\nif = 'motto == \"<img x>\"'"
    );
    let page = garden().file("a.toml", a_mod("a", &rules)).run(&["rulebook", GARDEN, "--mod", "a.toml"]).ok().stdout;
    assert!(!page.contains("<img") && page.matches("&lt;img x&gt;&amp;amp;").count() >= 9, "{page}");
}

#[test]
fn every_entry_of_the_large_games_is_in_the_book() {
    for rules in ["ti4 --mod pok", "ti3 --mod shattered-empire --mod shards-of-the-throne"] {
        let json = |command: String| houserule(&words(&command)).ok().json();
        let book = json(format!("rulebook {rules} --json"));
        let articles = book["chapters"].as_array().unwrap().iter().flat_map(|it| it["articles"].as_array().unwrap());
        let paths: Vec<&str> = articles.map(|article| article["path"].as_str().unwrap()).collect();
        let kinds = json(format!("show {rules} kind --json"));
        let kinds = kinds["value"].as_object().unwrap();
        // A search for no word finds every entry.
        let everything = json(format!("search {rules} _ --json"));
        let entries = everything.as_array().unwrap().iter().map(|path| path.as_str().unwrap());
        let entries: Vec<&str> = entries.filter(|path| kinds.contains_key(path.split('.').next().unwrap())).collect();
        let missing: Vec<_> = entries.iter().filter(|path| !paths.contains(path)).collect();
        assert!(entries.len() > 400 && missing.is_empty(), "{rules}: {missing:?}");
    }
}

#[test]
fn many_new_entries_are_told_once() {
    let rules: String = (1..=4).map(|n| format!("[plant.weed_{n}]\ntext = 'It spreads.'\n")).collect();
    let page = garden().file("a.toml", a_mod("a", &rules)).run(&["rulebook", GARDEN, "--mod", "a.toml"]).ok().stdout;
    assert!(page.contains("New under Plant: Weed 1, Weed 2, Weed 3, Weed 4."));
    assert_eq!(page.matches("It spreads.").count(), 4);
}
