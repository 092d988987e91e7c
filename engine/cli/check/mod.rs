//! `houserule check`: every error and warning in one run.

mod watch;

use super::columns::plural;
use super::load::{self, Checked, Refusal};
use super::{Outcome, RulesArgs, output};
use crate::compile::{Tests, idle};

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

fn examine(args: &Args) -> Result<Checked, Refusal> {
    let mut checked = load::examined(&args.rules, args.players, Tests::Subjects)?;
    let rules = &checked.rules;
    checked.warnings.extend(idle::warnings(rules.program(), rules.tree(), rules.sources()));
    Ok(checked)
}

fn report(examined: &Result<Checked, Refusal>, args: &Args) -> Outcome {
    let Checked { rules, order, warnings, .. } = examined.as_ref().map_err(|it| it.report(args.rules.json))?;
    load::draw(warnings, rules.sources());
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
