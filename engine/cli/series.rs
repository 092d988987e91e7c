//! The run of seeds that `sim` and `compare` play: in parallel, with progress, and able to stop and go on.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::de::DeserializeOwned;

use super::seats::SeatArgs;
use super::workers::{self, Jobs};
use super::{Failure, Outcome, output};
use crate::disk::Results;
use crate::lab;

#[derive(Clone, Debug, clap::Args)]
pub struct SeriesArgs {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    pub games: u64,

    /// The first game's seed; each later game has the next
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,

    #[command(flatten)]
    pub seats: SeatArgs,

    #[command(flatten)]
    jobs: Jobs,

    /// Check the rules' invariants during every game
    #[arg(long)]
    pub verify: bool,

    /// Write a line for each game to this file, and skip the games that it already holds
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

pub struct Series<'a> {
    args: &'a SeriesArgs,
    seeds: RangeInclusive<u64>,
    /// The seeds of this run that the `--out` file held at the start.
    recorded: BTreeSet<u64>,
    halt: lab::Halt,
}

impl<'a> Series<'a> {
    pub fn new(args: &'a SeriesArgs) -> Outcome<Self> {
        let last = args.seed.checked_add(args.games - 1);
        let last = last.ok_or_else(|| Failure::Usage(format!("--seed and --games run past seed {}", u64::MAX)))?;
        Ok(Self {
            args,
            seeds: args.seed..=last,
            recorded: BTreeSet::new(),
            halt: lab::Halt::on(workers::stop_flag()?),
        })
    }

    /// Notes a seed found in the `--out` file, and says whether it is one of this run's.
    pub fn recall(&mut self, seed: u64) -> Result<bool, String> {
        let wanted = self.seeds.contains(&seed);
        if wanted && !self.recorded.insert(seed) { Err(format!("seed {seed} is here twice")) } else { Ok(wanted) }
    }

    pub fn is_recorded(&self, seed: u64) -> bool {
        self.recorded.contains(&seed)
    }

    /// Plays the seeds that are not recorded, or all of them if `again`. See [`lab::run_batches`].
    pub fn play<T: Send>(
        &self,
        again: bool,
        play: impl Fn(u64, &lab::Halt) -> Option<(T, u64)> + Sync + Send,
        mut keep: impl FnMut(Vec<T>) -> Outcome + Send,
    ) -> Outcome {
        let skipped = if again { 0 } else { self.recorded.len() as u64 };
        if let Some(path) = self.args.out.as_ref().filter(|_| skipped > 0) {
            output::note(format_args!("{} already holds {skipped} of the {} games.", path.display(), self.args.games));
        }
        let bar = workers::progress(self.args.games, skipped, "games");
        let seeds = self.seeds.clone().filter(|&seed| again || !self.is_recorded(seed));
        let keep = |batch: Vec<T>| {
            bar.inc(batch.len() as u64);
            keep(batch)
        };
        self.args.jobs.install(|| lab::run_batches(seeds, &self.halt, |seed| play(seed, &self.halt), keep))?
    }

    /// How the command ends, once it has shown the results of `games` seeds, of which `errors` failed.
    pub fn finish(&self, games: u64, errors: u64) -> Outcome {
        if games < self.args.games && self.halt.ran_away() {
            output::note(format_args!("Stopped after {games} of {} games, since they never end.", self.args.games));
            return Err(Failure::Reported);
        }
        if games < self.args.games {
            let advice = match self.args.out {
                Some(_) => "Run the same command to go on.",
                None => "With --out FILE, a run can go on later.",
            };
            output::note(format_args!("Stopped after {games} of {} games. {advice}", self.args.games));
            return Err(Failure::Interrupted);
        }
        if errors > 0 { Err(Failure::Reported) } else { Ok(()) }
    }
}

impl SeriesArgs {
    /// Opens the file of `--out`, if there is one, and gives `each` the lines that it holds.
    pub fn open_results<T: DeserializeOwned>(
        &self,
        each: impl FnMut(T) -> Result<(), String>,
    ) -> Outcome<Option<Results>> {
        let Some(path) = &self.out else { return Ok(None) };
        let results = Results::open(path, each)?;
        if let Some(line) = results.torn_line {
            output::note(format_args!("{}:{line} was cut short, so it is written again.", path.display()));
        }
        Ok(Some(results))
    }
}
