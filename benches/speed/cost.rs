//! What one run of the binary costs.

use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};
use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// The first word of a command line that asks this program to measure the rest.
pub const MEASURE: &str = "--measure";

#[derive(Clone, Copy)]
pub struct Cost {
    pub processor_seconds: f64,
    pub clock_seconds: f64,
    pub megabytes: f64,
}

pub fn binary() -> OsString {
    std::env::var_os("HOUSERULE").unwrap_or_else(|| env!("CARGO_BIN_EXE_houserule").into())
}

/// The least times of some runs, and their peak memory. Each has a process of its own to measure it.
pub fn least(command: &[String], runs: usize) -> Cost {
    least_with(&binary(), command, runs)
}

pub fn least_with(binary: &OsStr, command: &[String], runs: usize) -> Cost {
    let run = |_| {
        let output = Command::new(std::env::current_exe().unwrap())
            .env("HOUSERULE", binary)
            .arg(MEASURE)
            .args(command)
            .output()
            .unwrap();
        let figures = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{command:?} failed"));
        let [processor_seconds, clock_seconds, megabytes] = figures;
        Cost { processor_seconds, clock_seconds, megabytes }
    };
    let best = |a: Cost, b: Cost| Cost {
        processor_seconds: a.processor_seconds.min(b.processor_seconds),
        clock_seconds: a.clock_seconds.min(b.clock_seconds),
        megabytes: a.megabytes.max(b.megabytes),
    };
    (0..runs).map(run).reduce(best).unwrap()
}

pub fn measure(command: &[String]) {
    let start = Instant::now();
    let status = Command::new(binary()).args(command).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert!(status.success() || command.iter().any(|word| word.ends_with("misspelt.toml")));
    let (clock, usage) = (start.elapsed().as_secs_f64(), getrusage(UsageWho::RUSAGE_CHILDREN).unwrap());
    let processor = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6;
    println!("{:?}", [processor, clock, usage.max_rss() as f64 / 1024.0]);
}

/// How many instructions callgrind counts, if it is installed.
pub fn instructions(command: &[String]) -> Option<f64> {
    let flags = ["--tool=callgrind", "--callgrind-out-file=/dev/null"];
    let output = Command::new("valgrind").args(flags).arg(binary()).args(command).output().ok()?;
    String::from_utf8(output.stderr).ok()?.split_once("Collected :")?.1.lines().next()?.trim().parse().ok()
}
