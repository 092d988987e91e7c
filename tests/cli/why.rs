//! `why` in a game, and `--trace`.

use serde_json::{Value, json};

use crate::Folder;
use crate::toys::{json_lines, ruleset, words};

/// Red holds a horse in the open. Blue holds a curse that red cannot see.
const TRAVEL: &str = r#"
[kind.card]
[kind.road]
field.length = "int"
[zone]
stable = { per = "player", of = "card", grants = true }
hand = { per = "player", of = "card", grants = true, seen_by = "owner" }
[menu.turn]
prompt = "Rest?"

[road]
lane.length = 1
bridge.length = 2
pass.length = 9

[card.horse]
text = "You go 2 further."
modify = "range"
if = "player == you"
add = 2

[card.curse]
modify = "range"
add = -1

[query.range]
args = { player = "player" }
returns = "int"
value = "3"

[step.travel]
args = { player = "player", road = "road" }
requires = "road.length <= range(player)"

[step.play]
do = """
move horse to red.stable
move curse to blue.hand
for player in players {
  let road = may ask player "Where to?" from r in every road where can travel(player, r)
  travel(player, road ?? pass)
}
"""
"#;

const STORM: &str = r#"[mod]
id = "storm"
for = "toy"

[ability.flood]
text = "The bridge is under water."
forbid = "travel"
if = "road == bridge"

[ability.tailwind]
modify = "range"
multiply = 2

[ability.puddles]
on = "after travel"
do = "say '{player} is wet'"

[test.walking]
when = "travel(red, lane); travel(red, bridge)"
then = ["not game_over"]
"#;

fn travel() -> Folder {
    ruleset(TRAVEL).file("storm.toml", STORM)
}

/// The lines of type `why` or `error`, when people type these lines.
fn answers(lines: &[Value]) -> Vec<Value> {
    let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
    let run = travel().run_with_input(&words("play toy --mod storm.toml --seats human --seed 1 --json"), &input);
    json_lines(&run.ok().stdout).into_iter().filter(|line| line["type"] == "why" || line["type"] == "error").collect()
}

#[test]
fn a_number_is_explained_by_each_modifier_with_its_card_and_mod() {
    let finding = &answers(&[json!({ "why": "range" })])[0]["findings"][0];
    let reasons = finding["reasons"].as_array().unwrap();
    let told: Vec<_> = reasons.iter().map(|it| json!([it["text"], it["package"]])).collect();
    let expected = json!([["3 to start with", "toy"], ["+2 by Horse (Red)", "toy"], ["times 2 by Tailwind", "storm"]]);
    assert_eq!((&finding["summary"], json!(told)), (&json!("Range of Red is 10"), expected));
}

#[test]
fn a_patched_number_is_traced_to_its_mod() {
    let rules = "[query.time]\nargs = { road = 'road' }\nreturns = 'int'\nvalue = 'road.length * 10'\n[patch.road.lane]\nlength = 3";
    let folder = travel().file("long.toml", format!("[mod]\nid = 'long'\n{rules}"));
    let ask = |input| folder.run_with_input(&words("play toy --mod long.toml --seed 1"), input).ok().stdout;
    let told = ask("why time lane\n");
    assert!(
        ["Time of Lane is 30", "Length of Lane is 3", "long, at long.toml:8"].iter().all(|it| told.contains(it)),
        "{told}"
    );
    assert!(!ask("why time pass\n").contains("Length of Pass"));
}

#[test]
fn a_missing_option_is_explained_by_the_rule_that_forbids_it() {
    let reason = json!({
        "text": "forbidden by Flood", "detail": "The bridge is under water.",
        "rule": "ability.flood", "package": "storm", "file": "storm.toml", "line": 5,
    });
    for answer in answers(&[json!({ "why": "bridge" }), json!({ "why": "" })]) {
        let expected =
            json!({ "summary": "Travel (Red, Bridge) is not allowed", "rule": "travel", "reasons": [reason] });
        assert_eq!(answer["findings"][0], expected);
    }
}

#[test]
fn a_note_for_authors_is_not_shown_to_players() {
    let rule = "[ability.ice]\ndoc = 'Only for authors.'\nforbid = 'travel'\nif = 'road == bridge'";
    let ask = |rule: &str| {
        ruleset(&format!("{TRAVEL}{rule}")).run_with_input(&words("play toy --seed 1"), "why bridge\n").ok().stdout
    };
    let told = ask(rule);
    assert!(told.contains("forbidden by Ice") && !told.contains("Only for authors"), "{told}");
    let told = ask(&format!("{rule}\ntext = 'The bridge is icy.'"));
    assert!(told.contains("forbidden by the rules") && told.contains("The bridge is icy."), "{told}");
}

#[test]
fn a_hidden_card_is_named_only_to_its_holder() {
    let questions = ["", "range", "range blue", "curse", "pass", "travel pass"].map(|words| json!({ "why": words }));
    let to_red = answers(&questions);
    assert!(to_red.len() == questions.len() && !json!(to_red).to_string().contains("Curse"), "{to_red:#?}");
    let to_blue = answers(&[json!({ "choose": "lane" }), json!({ "why": "range" })]);
    assert!(to_blue[0].to_string().contains("-1 by Curse (Blue)"), "{to_blue:#?}");
}

#[test]
fn the_terminal_answers_and_asks_again() {
    let run =
        travel().run_with_input(&words("play toy --mod storm.toml --seed 1"), "why bridge\nwhy rnage\nlane\n").ok();
    for part in ["forbidden by Flood", "storm, at storm.toml:5", "Did you mean range?", "Red is wet"] {
        assert!(run.stdout.contains(part), "{part} in {}", run.stdout);
    }
}

#[test]
fn a_trace_follows_steps_and_windows() {
    let run = travel().run(&words("test toy --mod storm.toml --trace")).ok();
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn a_trace_changes_no_game() {
    let [plain, traced] = ["", "--trace"].map(|flag| {
        json_lines(&crate::houserule(&words(&format!("play pig --seats random --seed 3 --json {flag}"))).ok().stdout)
    });
    assert_eq!(plain.last().unwrap()["type"], "end");
    assert_eq!(plain.last(), traced.last());
    assert!(crate::houserule(&words("play pig --seed 3 --trace")).ok().stdout.contains("turn(player = Red)"));
}
