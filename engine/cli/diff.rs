//! `houserule diff`: what the mods change, for the players at the table.

use super::columns::{one_line, plural};
use super::{Outcome, RulesArgs, load, output};
use crate::author::diff::{Summary, revision, summaries};
use crate::compile::Tests;
use crate::study::Question;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// Tell only what has changed since this other version of the mod
    #[arg(long, value_name = "PATH")]
    against: Option<String>,

    /// Also list the inner workings: new state, steps and queries, and rewritten rule text
    #[arg(long)]
    all: bool,
}

pub fn run(args: Args) -> Outcome {
    let summaries = match &args.against {
        None => summaries(&load::rules(&args.rules, None, Tests::None)?),
        Some(_) => {
            let question =
                Question { request: args.rules.request(), against: args.against.clone(), ..Question::default() };
            let contest =
                question.load(&crate::disk::store()).map_err(|why| super::compare::refuse(why, args.rules.json))?;
            revision(&contest.baseline.1, &contest.variants[0].1.rules, &contest.revised.unwrap_or_default())
        }
    };
    if args.rules.json {
        return output::json(&serde_json::json!({ "mods": summaries }));
    }
    if summaries.is_empty() {
        return output::line("Nothing is changed: name a mod with --mod, or a setting with --set.");
    }
    output::text(summaries.iter().map(|summary| text(summary, args.all)).collect::<Vec<_>>().join("\n"))
}

fn text(summary: &Summary, all: bool) -> String {
    let wrap = |first: &str, text: &str| {
        let rest = " ".repeat(first.len());
        textwrap::fill(&one_line(text), textwrap::Options::new(100).initial_indent(first).subsequent_indent(&rest))
            + "\n"
    };
    let mut text = wrap("", &format!("{} ({})", summary.name, summary.id));
    if !summary.doc.is_empty() {
        text += &wrap("  ", &summary.doc);
    }
    let shown = if all { summary.changes.iter().collect() } else { summary.for_players() };
    let inner = summary.changes.iter().filter(|change| all || !change.folded).count().saturating_sub(shown.len());
    for change in &shown {
        text += &wrap("  - ", &change.text);
        text.extend(change.further().map(|does| wrap("      In play: ", does)));
    }
    if inner > 0 {
        text += &format!("  ({} to the inner workings; --all lists them)\n", plural(inner as u64, "more change"));
    } else if shown.is_empty() {
        text += "  It changes no rule itself.\n";
    }
    text
}
