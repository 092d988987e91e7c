//! `houserule odds`: how often each outcome of an experiment happens.

use serde_json::{Map, Value, json};

use super::columns::{self, one_line, plural};
use super::workers::{self, Jobs};
use super::{Failure, Outcome, RulesArgs, fault, load, output};
use crate::compile::Tests;
use crate::lab::odds::{Chances, Form, Odds, Sort, forms};
use crate::package::capitalised;

/// The trials between two steps of the progress bar, for each thread.
const BATCH: u64 = 8192;
/// How many values of a tally, and how many choices of an arg, the text lists.
const LISTED: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// The experiment's id. Without it, the experiments and their args are listed
    experiment: Option<String>,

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
    let Some(experiment) = &args.experiment else {
        let forms = forms(&rules);
        return match &forms[..] {
            _ if args.rules.json => output::json(&json!({ "experiments": forms })),
            [] => output::line("These rules have no experiments."),
            forms => output::text(forms.iter().map(usage).collect::<Vec<_>>().join("\n")),
        };
    };
    let chances = args.jobs.install(|| {
        let mut odds = Odds::new(&rules, experiment, &args.values, args.seed, args.trials).map_err(|diagnostic| {
            output::report(&diagnostic, rules.sources());
            Failure::Reported
        })?;
        let bar = workers::progress(args.trials, 0, "trials");
        while bar.position() < args.trials {
            let batch = (args.trials - bar.position()).min(BATCH * rayon::current_num_threads() as u64);
            odds.run(batch).map_err(|error| fault::report(&error, &rules))?;
            bar.inc(batch);
        }
        Ok::<_, Failure>(odds.report())
    })??;
    if args.rules.json { output::json(&as_json(&chances)) } else { output::text(as_text(&chances)) }
}

fn as_json(chances: &Chances) -> Value {
    let table =
        |rows: &[(String, f64)]| rows.iter().map(|(name, share)| (name.clone(), json!(share))).collect::<Value>();
    let mut result = json!({ "trials": chances.trials, "outcomes": table(&chances.outcomes), "notes": chances.notes });
    if chances.unmatched > 0.0 {
        result["unmatched"] = chances.unmatched.into();
    }
    result["tallies"] =
        chances.tallies.iter().map(|(name, rows)| (name.clone(), table(rows))).collect::<Map<_, _>>().into();
    result
}

fn as_text(chances: &Chances) -> String {
    let table = |rows: &[(String, f64)], indent: &str, rest: (&str, f64)| {
        let rows =
            rows.iter().map(|(name, share)| (name.as_str(), *share)).chain(Some(rest).filter(|rest| rest.1 > 0.0));
        columns::align(
            &rows
                .map(|(name, share)| [format!("{indent}{name}"), format!("{:.2}%", 100.0 * share)])
                .collect::<Vec<_>>(),
        )
    };
    let mut text: String = chances.notes.iter().map(|note| format!("Note: {}\n", one_line(note))).collect();
    text.extend((!text.is_empty()).then_some('\n'));
    text += &table(&chances.outcomes, "", ("(none of these)", chances.unmatched));
    for (name, values) in &chances.tallies {
        let (listed, rest) = values.split_at(values.len().min(LISTED));
        let rest = ("(anything else)", rest.iter().map(|(_, share)| share).sum());
        text += &format!("\n{}\n{}", one_line(&capitalised(&name.replace('_', " "))), table(listed, "  ", rest));
    }
    let (trials, margin) = (plural(chances.trials, "trial"), 100.0 * chances.margin);
    let subject = if chances.tallies.is_empty() { "figure" } else { "outcome" };
    text + format!("\n{trials}; each {subject} is good to about {margin:.2} points.\n").as_str()
}

fn usage(form: &Form) -> String {
    let mut text = one_line(&format!("{}: {}", form.id, form.doc)) + "\n";
    for input in &form.inputs {
        let ids: Vec<&str> = input.choices.iter().map(|choice| choice.id.as_str()).collect();
        let value = match input.sort {
            Sort::Number => "NUMBER".to_owned(),
            Sort::Truth => "true|false".to_owned(),
            Sort::Text => "TEXT".to_owned(),
            Sort::Choice if ids.len() <= LISTED => ids.join("|"),
            Sort::Choice => format!("{}|...", ids[..2].join("|")),
        };
        let (many, required) =
            (if input.many { ", ..." } else { "" }, if input.required { "  (required)" } else { "" });
        text += &(one_line(&format!("  {}={value}{many}{required}", input.id)) + "\n");
        text.extend((!input.doc.is_empty()).then(|| format!("      {}\n", one_line(&input.doc))));
    }
    text
}

fn named_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').ok_or("write a name, `=` and a value; put a value with spaces in quotes")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}
