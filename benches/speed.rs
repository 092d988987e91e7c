//! The figures in docs/performance.md: the processor time and memory of whole commands, on one core.

use std::fmt::Write as _;
use std::path::Path;
use std::process::{Command, Stdio};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

const RUNS: usize = 3;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, command @ ..] = &words[..]
        && flag == "--measure"
    {
        return measure(command);
    }
    let folder = tempfile::tempdir().unwrap();
    let idle = format!("sim ti4 --seats random {}", idle_mods(folder.path()));
    for rules in ["ti4", "ti4 --mod pok", "ti3"] {
        let (seconds, megabytes) = cost(&split(&format!("check {rules}")), 3 * RUNS);
        println!("{:<44}{:>9.0} ms      {megabytes:>4} MB", format!("check {rules}"), seconds * 1000.0);
    }
    for (name, command, games) in [
        ("ti4, random", "sim ti4 --seats random", 300),
        ("ti4, random, ten idle mods", &idle, 300),
        ("ti4 with pok, random", "sim ti4 --mod pok --seats random", 300),
        ("ti3, random", "sim ti3 --seats random", 200),
        ("ti4, greedy", "sim ti4", 20),
        ("connect-four, random", "sim connect-four --seats random", 100_000),
    ] {
        rate(name, split(command), "--games", games);
    }
    let cases: toml::Table = include_str!("../tests/cli/battles.toml").parse().unwrap();
    for (case, trials) in [("dreads_vs_cruisers", 50_000), ("mid_game_fleets", 20_000), ("late_game_fleets", 10_000)] {
        let args = cases[case]["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap().to_owned());
        rate(&format!("odds, {case}"), split("odds ti4 battle").into_iter().chain(args).collect(), "--trials", trials);
    }
}

fn split(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}

/// Prints how many games or trials a second the command manages, loading aside.
fn rate(name: &str, command: Vec<String>, flag: &str, count: usize) {
    let [(loading, _), (seconds, megabytes)] =
        [1, count + 1].map(|count| cost(&[command.clone(), split(&format!("--jobs 1 {flag} {count}"))].concat(), RUNS));
    println!("{name:<44}{:>9.0} a second{megabytes:>4} MB", count as f64 / (seconds - loading));
}

/// The least processor time of some runs, and their peak memory. Each has a process of its own to measure it.
fn cost(command: &[String], runs: usize) -> (f64, u64) {
    let run = |_| {
        let output = Command::new(std::env::current_exe().unwrap()).arg("--measure").args(command).output().unwrap();
        let output = String::from_utf8(output.stdout).unwrap();
        let (micros, kilobytes) = output.trim().split_once(' ').unwrap_or_else(|| panic!("{command:?} failed"));
        (micros.parse::<u64>().unwrap(), kilobytes.parse::<u64>().unwrap())
    };
    let (micros, kilobytes) = (0..runs).map(run).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap();
    (micros as f64 / 1e6, kilobytes / 1024)
}

fn measure(command: &[String]) {
    let binary = std::env::var_os("HOUSERULE").unwrap_or_else(|| env!("CARGO_BIN_EXE_houserule").into());
    assert!(Command::new(binary).args(command).stdout(Stdio::null()).status().unwrap().success());
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    println!("{} {}", (usage.user_time() + usage.system_time()).num_microseconds(), usage.max_rss());
}

/// Writes ten mods whose abilities are live at busy hooks and never apply, and gives the flags that load them.
fn idle_mods(folder: &Path) -> String {
    let hooks = [
        ("on = 'after activate'", "do = 'player.trade_goods += 1'"),
        ("on = 'before combat_round'", "do = 'game.round += 1'"),
        ("on = 'after research'", "do = 'player.trade_goods += 1'"),
        ("on = 'when start_turn'", "do = 'player.trade_goods += 1'"),
        ("on = 'after gain_control'", "do = 'player.trade_goods += 1'"),
        ("modify = 'move_value'", "add = 1"),
        ("modify = 'combat_bonus'", "add = 1"),
        ("modify = 'hand_limit'", "add = 1"),
        ("forbid = 'activate'", ""),
        ("offer = 'action'", "do = 'you.trade_goods += 1'"),
    ];
    let mut flags = String::new();
    for (index, (verb, effect)) in hooks.into_iter().enumerate() {
        let path = folder.join(format!("idle-{index}.toml"));
        let text = format!(
            "[mod]\nid = 'idle-{index}'\nfor = 'ti4'\n[ability.idle_{index}]\n{verb}\nif = 'game.round > 99'\n{effect}\n"
        );
        std::fs::write(&path, text).unwrap();
        write!(flags, "--mod {} ", path.display()).unwrap();
    }
    flags
}
