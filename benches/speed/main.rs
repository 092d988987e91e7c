//! The figures in docs/performance.md: the processor time, instructions and memory of whole commands.

mod cost;
mod mods;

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
    let folder = tempfile::tempdir().unwrap();
    let tenfold = format!("ti4 {}", mods::bulky(folder.path(), 9 * TI4_BYTES));
    for (name, rules) in [("ti4", "ti4"), ("ti4, pok", "ti4 --mod pok"), ("ti3", "ti3"), ("ti4, tenfold", &tenfold)] {
        let cost = cost::least(&split(&format!("check {rules}")), 3 * RUNS);
        print(&format!("check {name}"), cost.processor_seconds * 1000.0, &format!("ms, {:.0} MB", cost.megabytes));
    }

    let idle = format!("ti4 {}", mods::idle(folder.path()));
    for (name, rules) in [("ti4", "ti4"), ("ti4, idle mods", &idle), ("ti4, pok", "ti4 --mod pok"), ("ti3", "ti3")] {
        let command = split(&format!("sim {rules} --seats random"));
        rate(&format!("random {name}"), &command, "--games", 300);
        if let [Some(loading), Some(all)] = [1, 61].map(|games| cost::instructions(&sized(&command, "--games", games)))
        {
            println!("{:<32}{:>9.1} million instructions a game", "", (all - loading) / 60e6);
        }
    }
    rate("greedy ti4", &split("sim ti4"), "--games", 20);
    rate("random connect-four", &split("sim connect-four --seats random"), "--games", 100_000);
    let peer = Command::new("python3").args(["-c", OPEN_SPIEL]).output().ok();
    if let Some(rate) = peer.and_then(|peer| String::from_utf8(peer.stdout).ok()?.trim().parse().ok()) {
        print("OpenSpiel's connect_four", rate, "a second");
    }

    let cases: toml::Table = include_str!("../../tests/cli/battles.toml").parse().unwrap();
    for (case, trials) in [("dreads_vs_cruisers", 50_000), ("mid_game_fleets", 20_000), ("late_game_fleets", 10_000)] {
        let args = cases[case]["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap().to_owned());
        let command: Vec<_> = split("odds ti4 battle").into_iter().chain(args).collect();
        rate(&format!("odds, {case}"), &command, "--trials", trials);
    }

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
    println!("{name:<32}{figure:>9.0} {unit}");
}

/// Prints how many games or trials a second the command manages, loading aside.
fn rate(name: &str, command: &[String], flag: &str, count: usize) {
    let [loading, all] = [1, count + 1].map(|count| cost::least(&sized(command, flag, count), RUNS));
    let seconds = all.processor_seconds - loading.processor_seconds;
    print(name, count as f64 / seconds, &format!("a second, {:.0} MB", all.megabytes));
}
