//! `houserule check`: every error and warning in one run.

use super::{Outcome, RulesArgs, load, output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,
}

pub fn run(args: Args) -> Outcome {
    let checked = load::checked(&args.rules)?;
    if args.rules.json {
        return output::json(&load::verdict(&checked.warnings, &checked.sources, &checked.order));
    }
    let warnings = match checked.warnings.len() {
        0 => String::new(),
        1 => ", with 1 warning".to_owned(),
        count => format!(", with {count} warnings"),
    };
    output::line(format_args!("ok: {}{warnings}", checked.order.join(" + ")))
}
