//! Finding the hook: `search`, and what `list` and `show` say of steps, queries and settings.

use serde_json::json;

use crate::garden::{GARDEN, garden, with_mods};
use crate::houserule;
use crate::toys::words;

#[test]
fn a_word_finds_steps_before_cards() {
    let found = houserule(&words("search ti4 Retreat --json")).ok().json();
    let place = |path: &str| found.as_array().unwrap().iter().position(|it| it == path).expect(path);
    assert!(place("step.announce_retreat") < place("action_card.skilled_retreat"));
}

#[test]
fn every_word_must_be_in_an_id_or_a_description() {
    assert_eq!(houserule(&words("search pig stake lost --json")).ok().json(), json!(["step.bust"]));
    assert_eq!(
        houserule(&words("search pig banked --json")).ok().json(),
        json!(["kind.player.state.banked", "step.bank", "query.worth_holding", "panel.score"])
    );
    assert_eq!(houserule(&words("show pig player.banked --json")).ok().json()["value"], "int");
    assert!(houserule(&words("search pig zebra")).ok().stdout.starts_with("Nothing is found"));
}

#[test]
fn rule_text_is_searched_too() {
    assert_eq!(houserule(&words("search pig roll(6) --json")).ok().json(), json!(["step.throw_die"]));
}

#[test]
fn a_list_has_args_doc_lines_and_users() {
    let steps = houserule(&words("list pig step")).ok().stdout;
    assert!(steps.contains("(player)  The stake is lost, and the turn is over.  [used by step.throw_die]"), "{steps}");
    assert!(garden().run(&["list", GARDEN, "query"]).ok().stdout.contains("[used by plant."));
    assert!(garden().run(&["list", GARDEN, "setting"]).ok().stdout.contains("= 3  [used by "));
}

#[test]
fn a_step_is_shown_with_its_tree_and_its_users() {
    let rules = "[step.weed]\ndoc = 'Pull them up.'\ndo = 'rain()'\n[patch.step.sow]\nsteps = ['weed']\n\
        [ability.frost]\nforbid = 'weed'\n[ability.tidy]\non = 'after weed'\ndo = 'harvest()'";
    let folder = garden().file("a.toml", crate::garden::a_mod("a", rules));
    let show = |path| folder.run(&["show", GARDEN, path, "--mod", "a.toml"]).ok().stdout;
    insta::assert_snapshot!([show("year"), show("step.weed"), show("years")].join("\n"));
    let shown = with_mods("show", &[("a", rules)], &["year", "--depth", "1"]).ok().json();
    assert_eq!(shown["steps"][0], json!({ "step": "sow", "when": "", "doc": "", "steps": [] }));
}
