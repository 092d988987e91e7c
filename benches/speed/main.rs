//! The figures in docs/performance.md: the processor time, instructions and memory of whole commands.

mod cost;
mod mods;

use std::ffi::OsStr;
use std::process::Command;

const RUNS: usize = 3;
/// The size of `ti4` and its library, without their tests.
const TI4_BYTES: usize = 440_000;

/// Prints how many games of Connect Four OpenSpiel plays in a second, all in C++.
const OPEN_SPIEL: &str = "
import pyspiel, time
game, n = pyspiel.load_game('connect_four'), 100000
def seconds(seed):
    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(n, seed), 2.0, 1, 1000, False, seed, False)
    start = time.process_time()
    bot.mcts_search(game.new_initial_state())
    return time.process_time() - start
print(n / min(map(seconds, range(3))))
";

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, command @ ..] = &words[..]
        && flag == cost::MEASURE
    {
        return cost::measure(command);
    }
    let parts: [(&str, fn()); 5] = [
        ("checking", checking),
        ("random", random_games),
        ("greedy", greedy_games),
        ("battles", battles),
        ("threads", threads),
    ];
    let named = |name: &str| words.iter().any(|word| word == name);
    let is_all = !parts.iter().any(|(name, _)| named(name));
    parts.iter().filter(|(name, _)| is_all || named(name)).for_each(|(_, part)| part());
}

fn checking() {
    let folder = tempfile::tempdir().unwrap();
    let mut all = Vec::from(
        ["ti4", "ti4 --mod pok", "ti4 --mod thunders-edge", "ti3"].map(|rules| (rules.to_owned(), rules.to_owned())),
    );
    all.push(("ti4, tenfold".into(), format!("ti4 {}", mods::bulky(folder.path(), 9 * TI4_BYTES))));
    let check = |name: &str, rules: &str| {
        let cost = cost::least(&split(&format!("check {rules}")), 3 * RUNS);
        print(
            &format!("check {name}"),
            cost.clock_seconds * 1000.0,
            &format!("ms, {:.0} ms of processor time, {:.0} MB", cost.processor_seconds * 1000.0, cost.megabytes),
        );
    };
    all.iter().for_each(|(name, rules)| check(name, rules));
    for count in [1000, 2000, 4000] {
        check(&format!("{count} misspelt names"), &format!("pig {}", mods::misspelt(folder.path(), count)));
    }
    for count in [100, 1000] {
        check(&format!("{count} mods"), &format!("pig {}", mods::many(folder.path(), count)));
    }
}

fn random_games() {
    let folder = tempfile::tempdir().unwrap();
    let idle = format!("ti4 {}", mods::idle(folder.path()));
    let expansions = ["ti4 --mod pok", "ti4 --mod thunders-edge", "ti3"].map(|rules| (rules, rules));
    for (name, rules) in [("ti4", "ti4"), ("ti4, idle mods", &idle)].into_iter().chain(expansions) {
        let command = split(&format!("sim {rules} --seats random"));
        rate(&format!("random {name}"), &command, "--games", 300);
        if let [Some(loading), Some(all)] = [1, 61].map(|games| cost::instructions(&sized(&command, "--games", games)))
        {
            println!("{:<32}{:>9.1} million instructions a game", "", (all - loading) / 60e6);
        }
    }
    rate("random connect-four", &split("sim connect-four --seats random"), "--games", 100_000);
    let peer = Command::new("python3").args(["-c", OPEN_SPIEL]).output().ok();
    if let Some(rate) = peer.and_then(|peer| String::from_utf8(peer.stdout).ok()?.trim().parse().ok()) {
        print("OpenSpiel's connect_four", rate, "a second");
    }
}

fn greedy_games() {
    rate_beside_release("greedy ti4", &split("sim ti4"), "--games", 40);
    rate_beside_release("greedy ti4 --mod pok", &split("sim ti4 --mod pok"), "--games", 30);
}

fn battles() {
    let cases: toml::Table = include_str!("../../tests/cli/battles.toml").parse().unwrap();
    for (case, trials) in [("dreads_vs_cruisers", 50_000), ("mid_game_fleets", 20_000), ("late_game_fleets", 10_000)] {
        let args = cases[case]["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap().to_owned());
        let command: Vec<_> = split("odds ti4 battle").into_iter().chain(args).collect();
        rate_beside_release(&format!("odds, {case}"), &command, "--trials", trials);
    }
}

fn threads() {
    let cores = std::thread::available_parallelism().unwrap().get();
    let [one, all] = [1, cores].map(|jobs| {
        cost::least(&split(&format!("sim ti4 --seats random --games 1000 --jobs {jobs}")), 2).clock_seconds
    });
    println!("{:<32}{:>9.2} times as fast as one", format!("{cores} threads"), one / all);
}

fn split(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}

/// The command, on one thread, for this many games or trials.
fn sized(command: &[String], flag: &str, count: usize) -> Vec<String> {
    [command, &split(&format!("--jobs 1 {flag} {count}"))].concat()
}

fn print(name: &str, figure: f64, unit: &str) {
    println!("{name:<32}{figure:>9.1} {unit}");
}

/// How many games or trials a second the command manages, loading aside, and its memory.
fn measured(binary: &OsStr, command: &[String], flag: &str, count: usize) -> (f64, f64) {
    let [loading, all] = [1, count + 1].map(|count| cost::least_with(binary, &sized(command, flag, count), RUNS));
    (count as f64 / (all.processor_seconds - loading.processor_seconds), all.megabytes)
}

fn rate(name: &str, command: &[String], flag: &str, count: usize) -> f64 {
    let (rate, megabytes) = measured(&cost::binary(), command, flag, count);
    print(name, rate, &format!("a second, {megabytes:.0} MB"));
    rate
}

/// Also measures the program that `HOUSERULE_BEFORE` names, if any.
fn rate_beside_release(name: &str, command: &[String], flag: &str, count: usize) {
    let now = rate(name, command, flag, count);
    if let Some(before) = std::env::var_os("HOUSERULE_BEFORE") {
        let (before, _) = measured(&before, command, flag, count);
        println!("{:<32}{:>9.2} times as fast as before, which was {before:.1}", "", now / before);
    }
}
