//! `houserule rulebook`: the rules and cards after all mods, as one web page.

use std::io::IsTerminal;
use std::path::PathBuf;

use super::{Failure, Outcome, RulesArgs, load, output};
use crate::author::rulebook::{Book, page};
use crate::compile::Tests;
use crate::disk::Output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// Write the page to this file, in place of stdout
    #[arg(long, alias = "html", value_name = "FILE", conflicts_with = "json")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    let rules = load::rules(&args.rules, None, Tests::None)?;
    let book = Book::of(&rules);
    match args.out {
        None if args.rules.json => output::json(&book),
        None if std::io::stdout().is_terminal() => {
            Err(Failure::Usage("the rulebook is a web page; add `--out rules.html`, and open that file".to_owned()))
        }
        None => output::text(page(&book)),
        Some(path) => {
            Output::check(&path, "a rulebook")?.write_page(&page(&book))?;
            output::note(format_args!("Wrote {}. Open it in a browser to read, search or print it.", path.display()));
            Ok(())
        }
    }
}
