//! `houserule search`: the steps, queries, settings, state and cards that a word is about.

use super::columns::{cut, one_line};
use super::{Outcome, RulesArgs, list, load, output};
use crate::author::search::{about, search};
use crate::compile::Tests;

const WIDTH: usize = 120;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// What to look for in ids, names, descriptions and rules. Every word must be found
    #[arg(required = true, value_name = "WORD")]
    words: Vec<String>,
}

pub fn run(args: Args) -> Outcome {
    let rules = load::rules(&args.rules, None, Tests::None)?;
    let found = search(rules.tree(), &args.words.join(" "));
    if args.rules.json {
        return output::json(&found.iter().map(|(path, _)| path).collect::<Vec<_>>());
    }
    if found.is_empty() {
        return output::line("Nothing is found. Try fewer words, or the start of one.");
    }
    for (path, node) in found {
        let line = format!("{path}{}  {}", list::args(node).unwrap_or_default(), about(node));
        output::line(cut(one_line(&line).trim_end(), WIDTH))?;
    }
    Ok(())
}
