//! `houserule rulings`: how many of a source's published rulings the scenario tests check.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::json;

use super::args::Changes;
use super::{Failure, Outcome, RulesArgs, columns, load, output};
use crate::compile::Tests;
use crate::lab::{self, Excuses, Ledger, LedgerFile, Standing, Totals};
use crate::source::printable;

#[derive(clap::Args)]
pub struct Args {
    /// The ledger's file
    ledger: PathBuf,

    /// Give the figures of each page too
    #[arg(long)]
    pages: bool,

    /// List the notes that are still open
    #[arg(long)]
    open: bool,

    /// Write JSON, for programs to read
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let file: LedgerFile = read(&args.ledger)?;
    let beside = args.ledger.with_file_name("").join(&file.ruleset);
    let ruleset = if beside.is_dir() { beside.display().to_string() } else { file.ruleset.clone() };
    let mut ledger = Ledger::new(&file, &excuses(&args.ledger.with_extension(""))?);
    for mods in &file.tested_with {
        let changes = Changes { mods: mods.clone(), ..Changes::default() };
        let rules = load::rules(&RulesArgs { ruleset: ruleset.clone(), changes, json: args.json }, None, Tests::Run)?;
        for (index, run) in lab::run_scenarios(&rules, "") {
            let test = &rules.program().tests[index];
            let writer = format!("the test `{}`", test.id);
            if run.failures.is_empty() {
                test.cites.iter().for_each(|citation| ledger.enter(citation, Standing::Tested, &writer));
            } else if !test.cites.is_empty() {
                ledger.mistakes.push(format!("{writer} fails, so its notes are not counted"));
            }
        }
    }
    ledger.mistakes.iter().for_each(|mistake| output::note(format_args!("error: {}", printable(mistake))));
    show(&ledger, &file.source, &args)?;
    if ledger.mistakes.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

/// Reads the files in the ledger's folder. A ledger that excuses no note needs no folder.
fn excuses(folder: &Path) -> Outcome<Vec<Excuses>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let listed = std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listed.map_err(|error| Failure::Message(format!("cannot read {}: {error}", folder.display())))?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();
    paths.iter().map(|path| read(path)).collect()
}

fn read<T: DeserializeOwned>(path: &Path) -> Outcome<T> {
    let refuse = |cause: String| Failure::Message(format!("cannot read {}: {cause}", path.display()));
    let text = std::fs::read_to_string(path).map_err(|error| refuse(error.to_string()))?;
    toml::from_str(&text).map_err(|error| refuse(error.to_string()))
}

fn show(ledger: &Ledger, source: &str, args: &Args) -> Outcome {
    let totals = ledger.totals();
    if args.json {
        return output::json(&json!({ "totals": totals, "pages": ledger.pages(), "open": ledger.open() }));
    }
    if args.open {
        ledger.open().iter().try_for_each(|citation| output::line(printable(citation)))?;
    }
    if args.pages {
        let mut rows = vec![["Page", "Notes", "Tested", "Set aside", "Rejected", "Open"].map(String::from)];
        for (page, Totals { notes, tested, set_aside, rejected, open, .. }) in ledger.pages() {
            let [notes, tested, set_aside, rejected, open] =
                [notes, tested, set_aside, rejected, open].map(|number| number.to_string());
            rows.push([printable(page).to_string(), notes, tested, set_aside, rejected, open]);
        }
        output::text(columns::align(&rows))?;
    }
    let Totals { notes, tested, set_aside, rejected, open, out_of_scope } = totals;
    let share = 100 * tested / notes.max(1);
    output::line(format_args!("{notes} notes of {}, besides {out_of_scope} out of scope", printable(source)))?;
    output::line(format_args!("{tested} tested ({share}%), {set_aside} set aside, {rejected} rejected, {open} open"))
}
