//! `houserule check`: every error and warning in one run.

mod watch;

use super::columns::plural;
use super::find::Found;
use super::load::{self, Checked, Refusal};
use super::{Outcome, RulesArgs, output};
use crate::compile::{Tests, idle};
use crate::package::Role;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// Check the settings for this many players
    #[arg(long, value_name = "N")]
    players: Option<usize>,

    /// Check again each time a file is saved
    #[arg(long)]
    watch: bool,
}

pub fn run(args: Args) -> Outcome {
    if args.watch {
        return watch::run(&args);
    }
    // The process is about to end, and freeing large rules piece by piece takes a tenth as long as checking them.
    report(&std::mem::ManuallyDrop::new(examine(&args)), &args)
}

fn examine(args: &Args) -> Result<Checked, Refusal> {
    let mut checked = load::examined(&args.rules, args.players, Tests::Subjects)?;
    let rules = &checked.rules;
    let idle = |elsewhere: &[String]| idle::warnings(rules.program(), rules.tree(), rules.sources(), elsewhere);
    // Other mods are read only if they could matter.
    if !idle(&[]).is_empty() {
        let warnings = idle(&dependants(&checked));
        checked.warnings.extend(warnings);
    }
    Ok(checked)
}

/// The files of the mods that are not loaded, but are built on a package that the command is about.
fn dependants(Checked { rules, order, shelves, .. }: &Checked) -> Vec<String> {
    let packages = &rules.tree().packages;
    let Some(ruleset) = packages.iter().find(|package| package.role == Role::Ruleset) else { return Vec::new() };
    let mut others = shelves.mods(&ruleset.id);
    let requires = |other: &Found, id: &str| other.manifest.iter().flat_map(|it| &it.requires).any(|it| it.id == id);
    let mut bases: Vec<String> = packages.iter().filter(|it| it.subject).map(|it| it.id.clone()).collect();
    let mut texts = Vec::new();
    while let Some(base) = bases.pop() {
        let builds_on =
            |other: &mut Found| !order.contains(&other.id) && (base == ruleset.id || requires(other, &base));
        for Found { id, files, .. } in others.extract_if(.., builds_on) {
            texts.extend(files.files.iter().map(|file| String::from_utf8_lossy(&file.bytes).into_owned()));
            bases.push(id);
        }
    }
    texts
}

fn report(examined: &Result<Checked, Refusal>, args: &Args) -> Outcome {
    let Checked { rules, order, warnings, .. } = examined.as_ref().map_err(|it| it.report(args.rules.json))?;
    load::draw(warnings, rules.sources());
    if args.rules.json {
        return output::json(&load::verdict(warnings, rules.sources(), order));
    }
    let count = if warnings.is_empty() {
        String::new()
    } else {
        format!(", with {}", plural(warnings.len() as u64, "warning"))
    };
    output::line(format_args!("ok: {}{count}", order.join(" + ")))
}
