//! `houserule report`: the totals of several `sim --out` files, as if one run had played them all.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Failure, Outcome, output, summary};
use crate::disk::{self, Results};
use crate::lab::{Heading, Record, Tally};
use crate::source::printable;

const GAPS_NAMED: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Files written by `sim --out`, in any order
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write JSON, for programs to read
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let mut merged = Merged::default();
    let mut sources = BTreeMap::new();
    let files: Vec<PathBuf> = args.files.iter().flat_map(|word| disk::expand(word)).collect();
    for path in &files {
        Results::read(path, |record: Record| match sources.insert(record.seed, path) {
            Some(first) if merged.has_rules_of(&record) => {
                Err(format!("seed {} is repeated: it is already in {}", record.seed, first.display()))
            }
            _ => merged.add(record),
        })?;
    }
    let Some((heading, tally)) = merged.totals else {
        return Err(Failure::Message("these files hold no games".to_owned()));
    };
    for (seed, failure) in &tally.failures {
        output::note(format_args!("The game with seed {seed} failed: {}", printable(&failure.message())));
    }
    let seeds = || sources.keys().copied();
    let gaps: Vec<_> = seeds().zip(seeds().skip(1)).filter(|(seed, next)| next - seed > 1).collect();
    if !gaps.is_empty() {
        let range = |&(seed, next): &(u64, u64)| match next - seed {
            2 => (seed + 1).to_string(),
            _ => format!("{} to {}", seed + 1, next - 1),
        };
        let named: Vec<String> = gaps.iter().take(GAPS_NAMED).map(range).collect();
        let more = if gaps.len() > GAPS_NAMED { ", and more" } else { "" };
        output::note(format_args!("warning: no file holds seeds {}{more}. Is a part missing?", named.join(", ")));
    }
    if let Some(first @ 1..) = seeds().next() {
        output::note(format_args!("The first seed in these files is {first}."));
    }
    summary::print(&tally, &heading, false, args.json)?;
    if tally.errors > 0 { Err(Failure::Reported) } else { Ok(()) }
}

/// The first record says what the rest must match.
#[derive(Default)]
struct Merged {
    totals: Option<(Heading, Tally)>,
}

impl Merged {
    fn has_rules_of(&self, record: &Record) -> bool {
        self.totals.as_ref().is_some_and(|(heading, _)| heading.rules == record.rules)
    }

    fn add(&mut self, record: Record) -> Result<(), String> {
        let (heading, tally) = self.totals.get_or_insert_with(|| {
            let heading = Heading { rules: record.rules.clone(), seats: record.seats.clone(), ..Heading::default() };
            (heading, Tally::new(record.seats.len(), 0, 0))
        });
        // A failed game names no metrics, so they are learnt from the first that finished.
        if tally.finished() == 0 {
            heading.metrics = record.metric_ids().unwrap_or_default();
            tally.expect_metrics(heading.metrics.len());
        }
        tally.add(heading.read(record)?);
        Ok(())
    }
}
