//! `houserule cards`: the cards that the mods add or change, as a page to print.

use std::path::PathBuf;

use super::columns::plural;
use super::{Failure, Outcome, RulesArgs, load, output};
use crate::author::cards::{self, Paper, Pictures};
use crate::author::forms::Declared;
use crate::compile::Tests;
use crate::disk::{self, Output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// The page to write
    #[arg(long, value_name = "FILE.html", default_value = "cards.html")]
    out: PathBuf,

    /// The size of the paper
    #[arg(long, value_enum, default_value = "a4")]
    paper: Paper,

    /// Leave out the pages of backs
    #[arg(long)]
    no_backs: bool,
}

pub fn run(args: Args) -> Outcome {
    let (rules, store) = (load::rules(&args.rules, None, Tests::Subjects)?, disk::store());
    let (tree, recipe) = (rules.tree(), rules.recipe());
    let cards = cards::cards(rules.program(), tree, &Declared::of(&store, recipe).map_err(Failure::Message)?);
    if cards.is_empty() {
        return Err(Failure::Message("these mods add and change no card, so there is nothing to print".to_owned()));
    }
    let pictures = Pictures::of_packages(&store, recipe).map_err(Failure::Message)?;
    let printout = cards::print(&cards, &pictures, args.paper, !args.no_backs).map_err(Failure::Message)?;
    let names: Vec<&str> = tree.packages.iter().filter(|it| it.subject).map(|it| it.name.as_str()).collect();
    let page = cards::page(&names.join(", "), &printout, args.paper, !args.no_backs);
    Output::check(&args.out, "a page of cards")?.write_page(&page)?;
    if args.rules.json {
        let paths: Vec<&String> = cards.iter().map(|card| &card.path).collect();
        return output::json(&serde_json::json!({ "file": args.out, "cards": paths, "pages": printout.pages.len() }));
    }
    let (file, count) = (args.out.display(), plural(printout.cards as u64, "card"));
    output::line(format_args!("Wrote {file}, with {count}. Open it in a browser to print it, or to save its decks."))
}
