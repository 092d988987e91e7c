//! `houserule sim`: bots play many games.

use super::series::{Series, SeriesArgs};
use super::{Outcome, RulesArgs, fault, load, summary};
use crate::compile::Tests;
use crate::lab::{Heading, Plan, Played, Record, Tally};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    series: SeriesArgs,

    /// List the rules that no game used
    #[arg(long)]
    coverage: bool,
}

pub fn run(args: Args) -> Outcome {
    let mut series = Series::new(&args.series)?;
    let rules = load::rules(&args.rules, args.series.seats.players, Tests::None)?;
    let bots = args.series.seats.bots(&rules)?;
    let watched = (0..rules.program().coverage.len())
        .filter(|&path| args.coverage && rules.program().authors[path].is_some())
        .collect();
    let plan = Plan { verify: args.series.verify, watched, ..Plan::new(rules, bots) };
    let heading = Heading::of(&plan);
    let mut tally = Tally::new(plan.bots.len(), heading.metrics.len(), plan.watched.len());

    // Coverage would dwarf the rest of a line, so it is not written, and recorded games are played again to get it.
    let mut written = Heading { watched: Vec::new(), ..heading.clone() };
    let recall = |record: Record| {
        written.follow(&record, &plan);
        let played = written.read(record)?;
        if series.recall(played.seed)? && !args.coverage {
            tally.add(played);
        }
        Ok(())
    };
    let mut journal = args.series.open_results(recall)?;

    let play = |seed, halt: &_| {
        let played = plan.play(seed, halt)?;
        let work = played.work();
        Some((played, work))
    };
    series.play(args.coverage, play, |batch: Vec<Played>| {
        if let Some(journal) = &mut journal {
            let new = batch.iter().filter(|played| !series.is_recorded(played.seed));
            journal.append(new.map(|played| written.write(played)))?;
        }
        batch.into_iter().for_each(|played| tally.add(played));
        Ok(())
    })?;

    for (seed, failure) in &tally.failures {
        fault::report_game(*seed, failure, &plan, &args.rules);
    }
    summary::print(&tally, &heading, args.coverage, args.rules.json)?;
    series.finish(tally.games, tally.errors)
}
