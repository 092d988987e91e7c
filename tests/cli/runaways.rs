//! Mods that stay within each limit on one decision, but would take the program down in the end.
#![cfg(unix)]

use crate::toys::{pig_mod, words};
use crate::{Folder, Run};

/// Counts as about 90 million units of work, since a loop is charged in full, but ends at its first item.
const COSTLY: &str = "any(n in 1 to 15000000 where n > 0)";

#[track_caller]
fn stopped(folder: &Folder, command: &str, because: &str) -> Run {
    let run = folder.run_within(2 << 30, &words(&format!("{command} --mod toy.toml")));
    let said = &run.stderr;
    assert!(run.code == 1 && said.contains(because) && said.contains("`toy`"), "{command}: {}: {said:.3000}", run.code);
    run
}

fn doing(effects: &str, more: &str) -> Folder {
    pig_mod(&format!("[ability.harm]\non = 'before turn'\ndo = '''\n{effects}\n'''\n{more}"))
}

fn hook(code: &str) -> Folder {
    pig_mod(&format!("[query.q]\nreturns = 'text'\nvalue = {{ rhai = '''{code}''' }}\n[test.t]\nthen = \"q == 'yes'\""))
}

#[test]
fn a_whole_games_work_is_limited_in_every_command() {
    let test = "[test.a]\nwhen = 'turn(red)'\nthen = 'true'\n";
    let tests: String = (0..200).map(|n| test.replace(".a", &format!(".t{n}"))).collect();
    let slow = doing(&format!("while {COSTLY} {{ ask blue 'Again?' }}"), &tests);
    let sim = stopped(&slow, "sim pig --json", "too much work in one game");
    assert!(sim.stderr.contains("never end") && sim.json()["games"].as_u64() < Some(200), "{}", sim.stderr);
    assert!(stopped(&slow, "test pig", "too much work in one game").stderr.contains("not run"));
    stopped(&slow, "compare pig --games 500", "too much work in one game");
    stopped(&slow, "count pig --depth 40", "too much work in one game");

    stopped(&slow, "play pig --seats random,random --save game", "too much work in one game");
    let replay = slow.run(&words("replay game"));
    assert!(format!("{replay:?}").contains("too much work in one game"), "{}", replay.stderr);
}

#[test]
fn the_wording_of_decisions_is_charged_to_the_game() {
    let wordy = doing(&format!("while true {{ ask blue 'Again? {{{COSTLY}}}' }}"), "");
    stopped(&wordy, "play pig --seats random,random", "too much work in one game");
}

#[test]
fn a_games_log_is_limited() {
    let chatter = "let w = '0123456789'\nrepeat 10 { w = '{w}{w}' }\n\
        while true {\n repeat 200 { say '{w}' }\n ask blue 'Go on?'\n}";
    stopped(&doing(chatter, ""), "play pig --seats human,random", "log of this game is too long");
    let shuffler = "let deck = 1 to 90000\nwhile true {\n deck = shuffled(deck)\n ask blue 'Go on?'\n}";
    stopped(&doing(shuffler, ""), "play pig --seats human,random", "log of this game is too long");
}

#[test]
fn a_bots_thought_is_limited() {
    let fussy = doing(&format!("while true {{ ask blue 'Again?' prefer if {COSTLY} then 1 else 0 }}"), "");
    stopped(&fussy, "sim pig --games 1", "too much work in thinking");
    // Only the games that the bot imagines are slow: a real turn is judged once.
    let judge = pig_mod(&format!("[patch.game]\nhorizon = 'turn'\nevaluate = 'if {COSTLY} then 1 else 0'"));
    stopped(&judge, "sim pig --games 1 --seats search", "too much work in thinking");
}

#[test]
fn checks_and_views_are_limited() {
    let check = format!("[check.a]\nabout = 'setting.target'\nproblem = \"if {COSTLY} then '' else 'no'\"\n");
    let checks: String = (0..100).map(|n| check.replace(".a", &format!(".c{n}"))).collect();
    stopped(&pig_mod(&checks), "check pig", "too much work");

    let line = "x".repeat(19_000);
    let panel = format!("[panel.wall]\nfor = 'n in 1 to 90000'\ntitle = 'Wall'\nlines = \"'{line}' for n in 1 to 50\"");
    stopped(&pig_mod(&panel), "play pig --json --seats human,random", "too much work");
}

#[test]
fn a_limit_met_in_the_rulesets_own_code_names_the_mods() {
    stopped(&pig_mod("[ability.never]\non = 'after bank'\ndo = 'player.banked = 0'"), "sim pig --games 1", "200000");
}

#[test]
fn hooks_are_charged_for_their_time_and_memory() {
    let copies: String =
        ('b'..='w').filter(|&name| name != 'n').map(|name| format!("let {name}{name} = a; ")).collect();
    let maps = format!(
        "fn f(n, a) {{ {copies} if n == 0 {{ 0 }} else {{ f(n - 1, a) }} }} let a = []; a.pad(4000, #{{x: 1}}); f(40, a)"
    );
    let long = "let s = \"a\"; for n in 0..13 { s += s }";
    for (code, because) in [
        (maps, "too much memory"),
        (format!("{long} let a = []; a.pad(10000, 0); a.map(|x| s.split(\"\"))"), "too much memory"),
        (format!("{long} let c = s.chars(); let a = []; a.pad(9000, c)"), "too much memory"),
        (format!("{long} loop {{ s{} }}", ".to_upper()".repeat(20)), "too much work"),
        ("let a = []; a.pad(9000, 0); let b = a; loop { a.contains(b); }".into(), "too much work"),
        ("let a = [1]; loop { try { a.map(|x| a.len) } catch {} }".into(), "reads the value that it is working"),
        ("fn f(n) { f(n + 1) } try { [1].map(|x| f(0)) } catch { } \"yes\"".into(), "48 deep"),
        ("fn f(n) { f(n + 1) } try { [2, 1].sort(|x, y| f(0)) } catch { } \"yes\"".into(), "48 deep"),
    ] {
        let run = hook(&code).run_within(2 << 30, &words("test pig --mod toy.toml"));
        assert!(run.code == 1 && run.stderr.contains(because) && run.stderr.contains("toy.toml"), "{code}: {run:?}");
    }
}

#[test]
fn hooks_that_cannot_mean_what_they_say_are_refused() {
    for (code, because) in [
        (r#"switch players[0] { "red" => "yes", _ => "no" }"#, "`switch` on a thing never matches"),
        (r#"for p in players { switch p { "red" => return "yes" } } "no""#, "`switch` on a thing never matches"),
        (r#"fn f(x) { x * 2 } `${[1].map("ff")}`"#, "`ff` is not a function"),
    ] {
        let run = hook(code).run(&words("check pig --mod toy.toml"));
        assert!(run.code == 1 && run.stderr.contains(because), "{code}: {}", run.stderr);
    }
}

#[test]
fn hooks_do_what_their_page_says() {
    for holds in [
        r#"switch players[0].id { "red" => true, _ => false }"#,
        r#""12".to_int() == 12 && 'a'.to_int() == 97"#,
        r#"["a", "b"].index_of("b") == 1 && players.index_of("blue") == 1 && [5, 6].index_of(|n| n > 5) == 1"#,
        "{ let a = [3, 1, 2]; a.sort(|x, y| x < y); a == [1, 2, 3] }",
        "{ let a = []; for n in 0..10000 { a.push(n) } a.len == 10000 }",
        "[5, 6].map(|n, at| n * at) == [0, 6] && [1, 2, 3].reduce(|sum, n| sum + n, 0) == 6",
        r#"{ let s = "Ab c"; s.to_upper().split(" ") == ["AB", "C"] && s == "Ab c" && red_name() == "RED" }"#,
    ] {
        let code = format!(
            "fn red_name() {{ players[0].id.to_upper() }} let ok = {holds}; if ok {{ \"yes\" }} else {{ \"no\" }}"
        );
        hook(&code).run(&words("test pig --mod toy.toml")).ok();
    }
}

#[test]
fn a_polite_kill_ends_a_run_in_the_middle_of_a_game() {
    let slow = doing("while true {\n let n = 0\n repeat 100000 { n += 1 }\n ask blue 'Again?'\n}", "");
    for signal in ["-TERM", "-INT"] {
        let mut sim = std::process::Command::new(env!("CARGO_BIN_EXE_houserule"));
        sim.args(words("sim pig --mod toy.toml --jobs 1 --out")).arg(signal.replace('-', "out"));
        let sim = sim.current_dir(slow.path()).stdout(std::process::Stdio::null()).stderr(std::process::Stdio::piped());
        let sim = sim.spawn().unwrap();
        while !slow.path().join(signal.replace('-', "out")).exists() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        std::process::Command::new("kill").args([signal, &sim.id().to_string()]).status().unwrap();
        let ended = sim.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.code() == Some(130) && said.contains("Stopped after 0 of"), "{signal}: {said}");
    }
}

#[test]
fn a_unit_that_can_cross_the_board_many_times_over_plays() {
    for ruleset in ["ti4", "ti3"] {
        let moves = "--set unit.cruiser.move=100 --set unit.carrier.move=100 --set victory_points=2";
        crate::houserule(&words(&format!("sim {ruleset} --games 1 {moves}"))).ok();
    }
}
