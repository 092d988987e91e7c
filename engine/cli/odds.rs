//! `houserule odds`: how often each outcome of an experiment happens.

use serde_json::{Map, json};

use super::columns::{self, plural};
use super::workers::{self, Jobs};
use super::{Failure, Outcome, RulesArgs, fault, load, output};
use crate::compile::Tests;
use crate::game::{Rules, Trial};
use crate::lab;
use crate::source::{Code, Diagnostic};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// The experiment's id
    experiment: String,

    /// The experiment's args
    #[arg(value_name = "ARG=VALUE", value_parser = named_value)]
    values: Vec<(String, String)>,

    /// How many times to run it
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    trials: u64,

    /// The seed of the whole run
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(args: Args) -> Outcome {
    let rules = load::rules(&args.rules, None, Tests::None)?;
    let (trial, names) = prepare(&rules, &args).map_err(|diagnostic| {
        output::report(&diagnostic, rules.sources());
        Failure::Reported
    })?;
    let counts = args.jobs.install(|| {
        let bar = workers::progress(args.trials, 0, "trials");
        lab::odds(&trial, names.len(), args.trials, args.seed, |done| bar.inc(done))
    })?;
    let counts = counts.map_err(|error| fault::report(&error, &rules))?;

    let trials = args.trials as f64;
    let mut shares: Vec<f64> = counts.iter().map(|&count| count as f64 / trials).collect();
    let unmatched = shares.pop().filter(|&share| share > 0.0);
    if args.rules.json {
        let outcomes: Map<_, _> = names.into_iter().zip(shares.into_iter().map(Into::into)).collect();
        let mut result = json!({ "trials": args.trials, "outcomes": outcomes });
        if let Some(share) = unmatched {
            result["unmatched"] = share.into();
        }
        return output::json(&result);
    }
    let outcomes = names.into_iter().zip(shares).chain(unmatched.map(|share| ("(none of these)".to_owned(), share)));
    let rows: Vec<_> = outcomes.map(|(name, share)| [name, format!("{:.2}%", 100.0 * share)]).collect();
    output::text(columns::align(&rows))?;
    // The 95% margin of a share of one half, which is the widest.
    let margin = (98.0 / trials.sqrt()).min(100.0);
    output::line(format_args!("\n{}; each figure is good to about {margin:.2} points.", plural(args.trials, "trial")))
}

/// The experiment ready to run, and the names of its outcomes.
fn prepare(rules: &Rules, args: &Args) -> Result<(Trial, Vec<String>), Diagnostic> {
    let experiments = &rules.program().experiments;
    let Some(index) = experiments.iter().position(|experiment| experiment.id == args.experiment) else {
        let message = format!("`{}` is not an experiment of {}", args.experiment, rules.program().name);
        let unknown = Diagnostic::error(Code::UnknownName, message).help("see `[experiment]` in the language manual");
        return Err(unknown.suggest(&args.experiment, experiments.iter().map(|experiment| experiment.id.as_str())));
    };
    for (at, (name, _)) in args.values.iter().enumerate() {
        if args.values[..at].iter().any(|(earlier, _)| earlier == name) {
            return Err(Diagnostic::error(Code::WrongArgs, format!("`{name}` is given twice")));
        }
    }
    let names = experiments[index].outcomes.iter().map(|(name, _)| name.clone()).collect();
    Ok((Trial::prepare(rules, index, &args.values)?, names))
}

fn named_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').ok_or("write a name, `=` and a value; put a value with spaces in quotes")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}
