//! `houserule compare`: bots play the same seeds under the usual rules and under changed ones.
//!
//! Side 0 is the baseline. There is one more side, or one for each value of a sweep.

mod charts;
mod json;
mod page;
mod sides;
mod text;
mod wording;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::series::{Series, SeriesArgs};
use super::{Failure, Outcome, RulesArgs, fault, output};
use crate::disk::{self, Output};
use crate::lab::{Comparison, Findings, Played, Record, Tally};
use sides::{Side, Sweep};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// Load a mod on both sides, as part of the baseline
    #[arg(long, value_name = "NAME|PATH")]
    base: Vec<String>,

    /// Try each of several values of a setting or a field
    #[arg(long, value_name = "KEY=V1,V2,...", value_parser = Sweep::parse)]
    sweep: Option<Sweep>,

    #[command(flatten)]
    series: SeriesArgs,

    /// Also write the results as one web page, with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

/// One seed's line in the `--out` file.
#[derive(Serialize, Deserialize)]
struct Line {
    sides: Vec<Record>,
}

/// Everything that is printed, in whichever form.
struct Results {
    game: String,
    seats: Vec<String>,
    first_seed: u64,
    games: u64,
    errors: u64,
    /// How many intervals there are, over all variants.
    comparisons: usize,
    baseline: String,
    sweep: Option<Sweep>,
    /// Each changed side's name, and how it differs from the baseline.
    variants: Vec<(String, Findings)>,
}

struct Totals {
    /// By side.
    tallies: Vec<Tally>,
    /// By side, without the baseline.
    comparisons: Vec<Comparison>,
}

pub fn run(args: Args) -> Outcome {
    let mut series = Series::new(&args.series)?;
    let sides = sides::load(&args)?;
    // Found out now, and not after an hour of games.
    if args.html.as_ref().zip(args.series.out.as_ref()).is_some_and(|(page, out)| disk::is_same_file(page, out)) {
        return Err(Failure::Message("--html and --out name one file; give each its own".to_owned()));
    }
    let page = args.html.as_deref().map(|path| Output::check(path, "a comparison")).transpose()?;
    let mut totals = Totals::new(&sides);
    let recall = |line: Line| {
        let games = read(line, &sides)?;
        if series.recall(games[0].seed)? {
            totals.add(games);
        }
        Ok(())
    };
    let mut journal = args.series.open_results(recall)?;

    let play = |seed, halt: &_| {
        let games: Vec<Played> = sides.iter().map(|side| side.plan.play(seed, halt)).collect::<Option<_>>()?;
        let work = games.iter().map(Played::work).sum();
        Some((games, work))
    };
    series.play(false, play, |batch: Vec<Vec<Played>>| {
        if let Some(journal) = &mut journal {
            journal.append(batch.iter().map(|games| write(games, &sides)))?;
        }
        batch.into_iter().for_each(|games| totals.add(games));
        Ok(())
    })?;

    for (side, tally) in sides.iter().zip(&totals.tallies) {
        for (seed, failure) in &tally.failures {
            fault::report_game(*seed, failure, &side.plan, &side.args);
        }
    }
    let results = totals.results(&sides, &args);
    if let Some(page) = page {
        page.write_page(&page::page(&results))?;
    }
    if args.rules.json { output::json(&json::of(&results)) } else { output::text(text::of(&results)) }?;
    series.finish(results.games, results.errors)
}

fn write(games: &[Played], sides: &[Side]) -> Line {
    Line { sides: sides.iter().zip(games).map(|(side, played)| side.heading.write(played)).collect() }
}

fn read(line: Line, sides: &[Side]) -> Result<Vec<Played>, String> {
    if line.sides.len() != sides.len() || line.sides.windows(2).any(|pair| pair[0].seed != pair[1].seed) {
        return Err("this line is from another comparison".to_owned());
    }
    sides.iter().zip(line.sides).map(|(side, record)| side.heading.read(record)).collect()
}

impl Totals {
    fn new(sides: &[Side]) -> Self {
        Self {
            tallies: sides.iter().map(|_| Tally::default()).collect(),
            comparisons: sides[1..].iter().map(|side| Comparison::new(&sides[0].heading, &side.heading)).collect(),
        }
    }

    fn add(&mut self, games: Vec<Played>) {
        for (comparison, changed) in self.comparisons.iter_mut().zip(&games[1..]) {
            if let (Ok(before), Ok(after)) = (&games[0].result, &changed.result) {
                comparison.add(before, after);
            }
        }
        self.tallies.iter_mut().zip(games).for_each(|(tally, played)| tally.add(played));
    }

    fn results(&self, sides: &[Side], args: &Args) -> Results {
        let comparisons = self.comparisons.iter().map(Comparison::size).sum();
        let findings = self.comparisons.iter().map(|comparison| comparison.findings(comparisons));
        Results {
            game: sides[0].plan.rules.program().name.clone(),
            seats: sides[0].heading.seats.clone(),
            first_seed: args.series.seed,
            games: self.tallies[0].games,
            errors: self.tallies.iter().map(|tally| tally.errors).sum(),
            comparisons,
            baseline: sides[0].name.clone(),
            sweep: args.sweep.clone(),
            variants: sides[1..].iter().map(|side| side.name.clone()).zip(findings).collect(),
        }
    }
}
