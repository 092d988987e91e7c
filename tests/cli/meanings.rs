//! `diff` and `rulebook` say what a rule really does, whatever its author says of it.

use crate::garden::{GARDEN, a_mod, garden, with_mods};
use crate::toys::words;
use crate::{Folder, houserule};

#[test]
fn whose_when_cost_and_effect_come_from_the_rule() {
    let rules = include_str!("../advice/meanings.toml");
    insta::assert_snapshot!(Folder::new().file("m.toml", rules).run(&["diff", "m.toml"]).ok().stdout);
}

#[test]
fn a_rule_with_no_words_does_not_hide_behind_one_that_has_some() {
    let rules =
        "[ability.rot]\ntext = 'Less.'\nmodify = 'yield'\nadd = -1\n[ability.boom]\nmodify = 'yield'\nmultiply = 9";
    let page = garden().file("a.toml", a_mod("a", rules)).run(&["diff", GARDEN, "--mod", "a.toml"]).ok().stdout;
    assert!(page.contains("New rule: Boom. Multiply the yield by 9."), "{page}");
}

#[test]
fn no_note_for_authors_reaches_a_player() {
    let rules = "[ability.rot]\ndoc = 'NOTE'\nmodify = 'yield'\nadd = -1\n[plant.aster]\ndoc = 'NOTE'\n\
        [patch.kind.plant]\ndoc = 'NOTE'\n[patch.step.sow]\ndoc = 'NOTE'\n\
        [query.taste]\nphrase = false\nreturns = 'int'\nvalue = '1'\n[ability.NOTE]\nmodify = 'taste'\nadd = 1";
    for command in ["diff", "rulebook"] {
        let page = garden().file("a.toml", a_mod("a", rules)).run(&[command, GARDEN, "--mod", "a.toml"]).ok().stdout;
        assert!(page.contains("Take 1 from the yield.") && !page.contains("NOTE"), "{page}");
    }
}

#[test]
fn a_phrase_names_only_args() {
    let rules = "[step.dig]\nargs = { digger = 'player' }\nphrase = '{diger} digs'";
    assert_eq!(with_mods("check", &[("a", rules)], &[]).json()["diagnostics"][0]["help"], "did you mean `digger`?");
}

#[test]
fn every_card_of_the_large_game_is_put_in_words_with_no_rule_text() {
    let book = houserule(&words("rulebook ti4 --mod pok --json")).ok().json();
    let articles = book["chapters"].as_array().unwrap().iter().flat_map(|it| it["articles"].as_array().unwrap());
    let mut told = 0;
    for article in articles {
        let does: Vec<&str> = article["does"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
        let path = article["path"].as_str().unwrap();
        assert!(!does.is_empty() || !path.starts_with("action_card."), "{path}");
        let is_code = |words: &&str| ["_", "==", "{", "`", "unfinished rule"].iter().any(|sign| words.contains(sign));
        assert!(!does.iter().any(is_code), "{path}: {does:?}");
        told += does.len();
    }
    assert!(told > 500, "{told}");
}
