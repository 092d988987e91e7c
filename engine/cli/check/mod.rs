//! `houserule check`: every error and warning in one run.

mod watch;

use super::columns::plural;
use super::{Outcome, RulesArgs, load, output};
use crate::author::idle_warnings;
use crate::compile::Tests;
use crate::disk;
use crate::shelf::{self, Checked, LoadFailure};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// Check the settings for this many players
    #[arg(long, value_name = "N")]
    players: Option<usize>,

    /// Check again each time a file is saved
    #[arg(long)]
    watch: bool,
}

pub fn run(args: Args) -> Outcome {
    if args.watch {
        return watch::run(&args);
    }
    // The process is about to end, and freeing large rules piece by piece takes a tenth as long as checking them.
    report(&std::mem::ManuallyDrop::new(examine(&args)), &args)
}

fn examine(args: &Args) -> Result<Checked, LoadFailure> {
    let mut checked = shelf::load(disk::store(), &args.rules.request(), args.players, Tests::Subjects)?;
    checked.warnings.extend(idle_warnings(&checked));
    Ok(checked)
}

fn report(examined: &Result<Checked, LoadFailure>, args: &Args) -> Outcome {
    let checked = examined.as_ref().map_err(|why| load::report(why, args.rules.json))?;
    load::warn(checked);
    let Checked { rules, order, warnings, .. } = checked;
    if args.rules.json {
        return output::json(&load::verdict(warnings, rules.sources(), order));
    }
    let count = if warnings.is_empty() {
        String::new()
    } else {
        format!(", with {}", plural(warnings.len() as u64, "warning"))
    };
    output::line(format_args!("ok: {}{count}", order.join(" + ")))
}
