//! `houserule check`: every error and warning in one run.

use super::{Outcome, RulesArgs, load, output};
use crate::compile::Tests;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// Check the settings for this many players
    #[arg(long, value_name = "N")]
    players: Option<usize>,
}

pub fn run(args: Args) -> Outcome {
    // The process is about to end, and freeing large rules piece by piece takes a tenth as long as checking them.
    let checked = std::mem::ManuallyDrop::new(load::checked(&args.rules, args.players, Tests::Subjects)?);
    if args.rules.json {
        return output::json(&load::verdict(&checked.warnings, checked.rules.sources(), &checked.order));
    }
    let warnings = match checked.warnings.len() {
        0 => String::new(),
        1 => ", with 1 warning".to_owned(),
        count => format!(", with {count} warnings"),
    };
    output::line(format_args!("ok: {}{warnings}", checked.order.join(" + ")))
}
