//! Mods that are out to do harm. Each ends in a short report that names it, with at most 2 GiB of memory.
#![cfg(unix)]

use crate::toys::{pig_mod, words};
use crate::{Folder, Run};

const SIM: &str = "sim pig --mod toy.toml --games 1 --jobs 2";

#[track_caller]
fn assert_stopped(run: &Run, because: &str) {
    let said = format!("{}{}", run.stdout, run.stderr);
    assert!(run.code == 1 && said.len() < 4000, "{because}: exit {}, {} bytes: {said:.4000}", run.code, said.len());
    assert!(said.contains(because) && said.contains("toy.toml"), "{because}: {said}");
}

fn capped(folder: &Folder, command: &str) -> Run {
    folder.run_within(2 << 30, &words(command))
}

/// A mod that does this before each turn.
fn doing(effects: &str, more: &str) -> Folder {
    pig_mod(&format!("[ability.harm]\non = 'before turn'\ndo = '''\n{effects}\n'''\n{more}"))
}

fn hook(code: &str) -> Folder {
    doing("player.banked += harm", &format!("[query.harm]\nreturns = 'int'\nvalue = {{ rhai = '''{code}''' }}"))
}

#[test]
fn endless_work_is_stopped() {
    let recursion = "[query.deep]\nargs = { n = 'int' }\nreturns = 'int'\nvalue = 'deep(n + 1) + 1'";
    let doubling = "[query.wide]\nargs = { n = 'int' }\nreturns = 'int'\nvalue = 'if n == 0 then 0 else wide(n - 1) + wide(n - 1)'";
    let echo = "[step.ping]\n[step.pong]\n[ability.a]\non = 'after ping'\ndo = 'pong()'\n[ability.b]\non = 'after pong'\ndo = 'ping()'";
    for (folder, because) in [
        (doing("while true { }", ""), "too much work"),
        (doing("let long = 1 to 90000\nwhile count(sorted(reversed(long))) > 0 { }", ""), "too much work"),
        (doing("player.banked = deep(0)", recursion), "more than 128 deep"),
        (doing("player.banked = wide(100)", doubling), "too much work"),
        (doing("ping()", echo), "set each other off"),
        (doing("while true { ask player 'Again?' }", ""), "200000 decisions"),
    ] {
        assert_stopped(&capped(&folder, SIM), because);
    }
}

#[test]
fn endless_growth_is_stopped() {
    let ant = "[kind.ant]\ncreated = true\nstate.load = '[int]'";
    let boon = "[lasting.boon]\nmodify = 'worth_holding'\nset = 'true'";
    for (folder, because) in [
        (doing("let all = [1]\nwhile true { all = all + all }", ""), "100,000 items"),
        (doing("let all = 1 to 2000000000", ""), "100,000 items"),
        (doing("while true { create ant { } }", ant), "over-limit"),
        (doing("while true { create ant { load = 1 to 90000 } }", ant), "memory"),
        (doing("while true { grant boon to player }", boon), "over-limit"),
    ] {
        assert_stopped(&capped(&folder, SIM), because);
    }
    let chatter = doing("let word = 'ha'\nwhile true { word = '{word}{word}'; say '{word}' }", "");
    assert_stopped(&capped(&chatter, "play pig --mod toy.toml --seats random"), "over-limit");
}

#[test]
fn bad_sums_are_faults() {
    for (effects, because) in [
        ("player.banked = 2000000000 + 2000000000 * (game.turns + 1)", "too large"),
        ("player.banked = 1 / game.turns", "zero"),
        ("player.banked = 1 % game.turns", "zero"),
        ("player.banked = roll(game.turns)", "die"),
    ] {
        assert_stopped(&capped(&doing(effects, ""), SIM), because);
    }
}

#[test]
fn hooks_stay_in_their_sandbox() {
    for (code, because) in [
        ("import \"other\" as other; 1", "cannot use `import`"),
        ("sleep(600); 1", "cannot use `sleep`"),
        ("loop { }", "operations"),
        ("let all = [1]; loop { all += all }", "too big"),
        ("let all = []; loop { all = [all] }", "over-limit"),
        ("1 / player.banked", "player"),
    ] {
        assert_stopped(&capped(&hook(code), SIM), because);
    }
}

#[test]
fn deep_nesting_is_refused() {
    for opening in ["(", "[", "count(", "not ", "-", "if true then ", "1 + ", "'{"] {
        let folder = doing(&format!("let deep = {}1", opening.repeat(50_000)), "");
        assert_stopped(&capped(&folder, "check pig --mod toy.toml"), "too-deep");
    }
    assert_stopped(&capped(&hook(&"(".repeat(50_000)), "check pig --mod toy.toml"), "too-deep");
}

#[test]
fn the_deepest_rules_that_are_allowed_fit_the_stack() {
    let sum = format!("(if n == 0 then deepest(0) else deep(n - 1)){}", " + 0".repeat(200));
    let code = format!("fn f(n) {{ if n == 0 {{ 0 }} else {{ f(n - 1){} }} }} f(45)", " + 0".repeat(50));
    let queries = format!(
        "[query.deep]\nargs = {{ n = 'int' }}\nreturns = 'int'\nvalue = '{sum}'\n\
         [query.deepest]\nargs = {{ n = 'int' }}\nreturns = 'int'\nvalue = {{ rhai = '{code}' }}"
    );
    capped(&doing("player.banked += deep(120)", &queries), SIM).ok();
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = pig_mod("");
    std::fs::File::options().write(true).open(folder.path().join("toy.toml")).unwrap().set_len(200 << 20).unwrap();
    assert_stopped(&capped(&folder, "check pig --mod toy.toml"), "8 MiB");
}

#[test]
fn escape_codes_never_reach_the_terminal() {
    let text = r#"\u001b[2J\u001b]0;title\u0007\u009b31m\u202e"#;
    let rules = format!(
        "[kind.note]\n[note.it]\nname = \"{text}\"\ntext = \"{text}\"\n[patch.step.bust]\ndoc = \"{text}\"\n\
         [panel.it]\ntitle = \"{text}\"\nlines = \"['{text}']\"\n\
         [ability.it]\non = 'before turn'\ndo = \"say '{text}'; ask player '{text}' from [1, 2] label '{text}'\"\n\
         [test.it]\nwhen = \"fail '{text}'\"\nthen = ['first(players).banked == 0']\n"
    );
    let folder = pig_mod(&rules);
    for command in ["play pig --seats human,random", "show pig note.it", "list pig note", "diff pig", "test pig"] {
        let run = folder.run_with_input(&words(&format!("{command} --mod toy.toml")), "1\n");
        let said = run.stdout + run.stderr.as_str();
        assert!(said.contains("title") && !said.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{command}: {said}");
    }
}
