//! `houserule count`: the number of move sequences of each length.

use serde_json::json;

use super::workers::Jobs;
use super::{Outcome, RulesArgs, columns, fault, load, output};
use crate::compile::Tests;
use crate::lab;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// The length of the longest sequences to count
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=1000))]
    depth: u16,

    /// How many play [default: the ruleset's usual number]
    #[arg(long, value_name = "N")]
    players: Option<usize>,

    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(args: Args) -> Outcome {
    let rules = load::rules(&args.rules, args.players, Tests::None)?;
    let players = args.players.unwrap_or(rules.program().default_players);
    let counts = args.jobs.install(|| lab::count(&rules, players, args.depth.into()))?;
    let counts = counts.map_err(|error| fault::report(&error, &rules))?;
    if args.rules.json {
        return output::json(&json!({ "sequences": counts }));
    }
    let mut rows = vec![["Moves", "Sequences"].map(String::from)];
    rows.extend((1..).zip(counts).map(|(length, count)| [length, count].map(|number| number.to_string())));
    output::text(columns::align(&rows))
}
