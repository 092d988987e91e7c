//! Rhai hooks, as they read and steer a real game.

use crate::{Folder, Run};

const RULES: &str = r#"
[ruleset]
id = "market"
name = "Market"
version = "1.0.0"
format = 1

[game]
start = "play"
seats = ["red", "blue"]
min_players = 2
max_players = 2

[setting.tax]
type = "int"
value = 2

[kind.player]
state.coins = "int"

[kind.card]
field.cost = "int"
field.affordable = { query = "bool", args = { buyer = "player" }, value = { rhai = "buyer.coins >= this.cost" } }

[card]
apple = { name = "Apple", cost = 1, copies = 2 }
pear = { name = "Pear", cost = 5 }

[zone.hand]
per = "player"
of = "card"
seen_by = "owner"

[query.price]
args = { card = "card", extra = { type = "int", value = 0 } }
returns = "int"
value = "card.cost + tax + extra"

[ability.sale]
modify = "card.cost"
if = "card == pear"
add = -1

[step.pay]
args = { player = "player", amount = { type = "int", value = 1 } }
do = "player.coins -= amount"

[step.play]
do = "move pear to red.hand; ask red 'Ready?'"
"#;

fn market(more: &str) -> Folder {
    Folder::new().file("market/ruleset.toml", RULES).file("market/more.toml", more)
}

/// Runs a test in which a hook with this code and result must equal `expected`.
fn asking(returns: &str, code: &str, expected: &str) -> Run {
    let more = format!(
        "[query.answer]\nreturns = '{returns}'\nvalue = {{ rhai = '{code}' }}\n\
         [test.it]\ngiven = 'red.coins = 4; move pear to red.hand'\nwhen = ''\nthen = [\"answer == {expected}\"]"
    );
    market(&more).run(&["test", "./market"])
}

#[track_caller]
fn assert_fails(run: Run, words: &[&str]) {
    let said = run.stdout + run.stderr.as_str();
    assert_eq!(run.code, 1, "{said}");
    assert!(words.iter().all(|word| said.contains(word)), "{words:?} in {said}");
}

#[test]
fn a_hook_reads_the_game_as_rule_text_does() {
    for (returns, code, expected) in [
        ("[int]", r#"let c = entry("card", "pear"); [c.cost, c.price, price(c, 10), tax]"#, "[4, 6, 16, 2]"),
        ("[bool]", "players.map(|p| players[0].hand[0].affordable(p))", "[true, false]"),
        ("[player?]", r#"every("card").map(|c| c.holder)"#, "[none, none, red]"),
        ("int", r#"every("card").filter(|c| c == "apple").len"#, "2"),
        ("card", r#""pe" + "ar""#, "pear"),
        ("text", "let c = players[0].hand[0]; `${c.name}/${c}/${c.zone}`", "'Pear/pear/hand'"),
        ("int?", r#"entry("card", "p" + "lum")?.cost"#, "none"),
    ] {
        asking(returns, code, expected).ok();
    }
}

#[test]
fn a_result_that_does_not_fit_is_a_fault() {
    assert_fails(asking("int", "true", "1"), &["result is true or false, but must be a number"]);
    assert_fails(asking("int", "1 << 40", "1"), &["too large"]);
    assert_fails(asking("card", "()", "pear"), &["is none, but must be a card"]);
    assert_fails(asking("[card]", r#"["plum"]"#, "[]"), &["\"plum\", which is not the id of a card"]);
    assert_fails(asking("int", "price(players[0])", "1"), &["`card` of `price` is a player"]);
    assert_fails(asking("int", "players[0].cost", "1"), &["a player has no `cost`"]);
    assert_fails(asking("int", r#"throw "no " + tax"#, "1"), &["no 2", "more.toml:3:19"]);
}

#[test]
fn an_effect_returns_the_steps_to_run() {
    let run = |code: &str| {
        let test = "[test.it]\nwhen = 'levy()'\nthen = ['red.coins == -2', 'blue.coins == -1']";
        market(&format!("[step.levy]\ndo = {{ rhai = '{code}' }}\n{test}")).run(&["test", "./market"])
    };
    run(r#"[pay(players[0], tax), pay("blue")]"#).ok();
    assert_fails(run(r#"pay("red", 2); pay("blue")"#), &["without returning the call"]);
    assert_fails(run("7"), &["must return a call"]);
}

#[test]
fn check_points_into_strings_and_files() {
    let more =
        "[query.a]\nargs = { p = 'player' }\nreturns = 'int'\nvalue = { rhai = \"\"\"\r\n\\t1 +\r\n p.coin\"\"\" }";
    let folder = market(more).file("market/code/sums.rhai", "fn twice(n) {\n    n * prise(n)\n}");
    assert_fails(folder.run(&["check", "./market"]), &["more.toml:6:4", "`coins`?", "sums.rhai:2:9", "`price`?"]);
}

#[test]
fn a_mod_cannot_call_another_package_s_functions() {
    let manifest = "[mod]\nid = 'm'\nname = 'M'\nversion = '1.0.0'\nformat = 1\nfor = 'market'";
    let text = format!("{manifest}\n[query.b]\nreturns = 'int'\nvalue = {{ rhai = 'one()' }}");
    let folder = market("").file("market/one.rhai", "fn one() { 1 }").file("m.toml", text);
    assert_fails(folder.run(&["check", "./market", "--mod", "m.toml"]), &["`one` is not a function"]);
}

#[test]
fn the_sandbox_holds() {
    assert_fails(asking("int", r#"import "other" as o; 1"#, "1"), &["cannot use `import`"]);
    assert_fails(asking("int", "sleep(60); 1", "1"), &["cannot use `sleep`"]);
    assert_fails(asking("int", r#"eval("1")"#, "1"), &["cannot use `eval`"]);
    assert_fails(asking("int", "loop { }", "1"), &["more than 1000000 operations"]);
    assert_fails(asking("int", r#"let s = "a"; loop { s += s }"#, "1"), &["too big"]);
    assert_fails(asking("int", "fn f() { f() } f()", "1"), &["more than 48 deep"]);
    assert_fails(asking("int", "try { return answer } catch { } 1", "1"), &["more than 8 hooks"]);
}

#[test]
fn hooks_inside_hooks_share_one_budget() {
    let run = |times: usize| {
        let more = format!(
            "[query.inner]\nreturns = 'int'\nvalue = {{ rhai = 'let n = 0; while n < 20000 {{ n += 1 }} 0' }}\n\
             [test.it]\nwhen = ''\nthen = [{{ rhai = 'for n in 0..{times} {{ inner }} true' }}]"
        );
        market(&more).run(&["test", "./market"])
    };
    run(2).ok();
    assert_fails(run(100), &["more than 1000000 operations"]);
}

#[test]
fn a_hook_in_a_panel_sees_only_what_the_viewer_may() {
    let panel = "[panel.peek]\ntitle = 'Peek'\nlines = { rhai = 'players[0].hand.map(|c| `holds ${c} ${c?.name}`)' }";
    let seen_by = |seat: &str, seats: &str| {
        let rules = RULES.replace("ask red", &format!("ask {seat}"));
        let folder = market(panel).file("market/ruleset.toml", rules);
        folder.run(&["play", "./market", "--seats", seats]).stdout
    };
    assert!(seen_by("red", "human,greedy").contains("holds pear Pear"));
    let masked = seen_by("blue", "greedy,human").to_lowercase();
    assert!(masked.contains("holds hidden") && !masked.contains("pear"), "{masked}");
}
