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

const USUAL_GAMES: u64 = 1000;

#[derive(Clone, Debug, clap::Args)]
pub struct SeriesArgs {
    /// How many games to play [default: 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub games: Option<u64>,

    /// The first game's seed; each later game has the next
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,

    #[command(flatten)]
    pub seats: SeatArgs,

    #[command(flatten)]
    pub jobs: Jobs,

    /// Check the rules' invariants during every game
    #[arg(long)]
    pub verify: bool,

    /// Write a line for each game to this file, and skip the games that it already holds
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
}

pub struct Series<'a> {
    args: &'a SeriesArgs,
    games: u64,
    seeds: RangeInclusive<u64>,
    /// The seeds of this run that the `--out` file held at the start.
    recorded: BTreeSet<u64>,
    halt: lab::Halt,
}

impl<'a> Series<'a> {
    pub fn new(args: &'a SeriesArgs) -> Outcome<Self> {
        let (games, halt) = (args.games.unwrap_or(USUAL_GAMES), lab::Halt::on(workers::stop_flag()?));
        Ok(Self { args, games, seeds: args.seeds(games)?, recorded: BTreeSet::new(), halt })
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
        self.args.note_held(skipped, Some(self.games));
        let bar = workers::progress(self.games, skipped, "games");
        let seeds = self.seeds.clone().filter(|&seed| again || !self.is_recorded(seed));
        let keep = |batch: Vec<T>| {
            bar.inc(batch.len() as u64);
            keep(batch)
        };
        self.args.jobs.install(|| lab::run_batches(seeds, &self.halt, |seed| play(seed, &self.halt), keep))?
    }

    pub fn finish(&self, games: u64, errors: u64) -> Outcome {
        self.args.finish(&self.halt, games, Some(self.games), errors)
    }
}

impl SeriesArgs {
    pub fn seeds(&self, games: u64) -> Outcome<RangeInclusive<u64>> {
        let last = self.seed.checked_add(games - 1);
        Ok(self.seed..=last.ok_or_else(|| Failure::Usage(format!("--seed and --games run past seed {}", u64::MAX)))?)
    }

    pub fn note_held(&self, held: u64, wanted: Option<u64>) {
        if let Some(path) = self.out.as_ref().filter(|_| held > 0) {
            let of = wanted.map(|wanted| format!(" of the {wanted}")).unwrap_or_default();
            output::note(format_args!("{} already holds {held}{of} games.", path.display()));
        }
    }

    /// How the command ends, once it has shown the results of `games` seeds, of which `errors` failed.
    pub fn finish(&self, halt: &lab::Halt, games: u64, wanted: Option<u64>, errors: u64) -> Outcome {
        if wanted.map_or(!halt.is_set(), |wanted| games == wanted) {
            return if errors > 0 { Err(Failure::Reported) } else { Ok(()) };
        }
        let of = wanted.map(|wanted| format!(" of {wanted}")).unwrap_or_default();
        if halt.ran_away() {
            output::note(format_args!("Stopped after {games}{of} games, since they never end."));
            return Err(Failure::Reported);
        }
        let advice = match self.out {
            Some(_) => "Run the same command to go on.",
            None => "With --out FILE, a run can go on later.",
        };
        output::note(format_args!("Stopped after {games}{of} games. {advice}"));
        Err(Failure::Interrupted)
    }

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
