//! Shows a rule that failed in play, and how to make it fail again.

use super::output::quoted;
use super::{Failure, RulesArgs, output};
use crate::game::{Fault, Rules};
use crate::lab::{self, Plan};
use crate::source::printable;

/// Draws the rule's line and the steps that were running.
pub fn report(fault: &Fault, rules: &Rules) -> Failure {
    output::report(&fault.explained(), rules.sources());
    Failure::Reported
}

/// Shows why the bots' game with this seed failed. `args` are those that `plan`'s rules were loaded with.
pub fn report_game(seed: u64, failure: &lab::Failure, plan: &Plan, args: &RulesArgs) {
    output::note(format_args!("The game with seed {seed} failed:"));
    match failure {
        lab::Failure::Fault(fault) => drop(report(plan.retold(seed, fault).as_ref().unwrap_or(fault), &plan.rules)),
        other => output::note(format_args!("  {}", printable(&other.message()))),
    }
    let mut command = format!("houserule sim {}", quoted(&args.ruleset));
    command.extend(args.changes.mods.iter().map(|name| format!(" --mod {}", quoted(name))));
    command.extend(args.changes.sets.iter().map(|set| format!(" --set {}", quoted(set))));
    let seats: Vec<&str> = plan.bots.iter().map(|bot| bot.name()).collect();
    output::note(format_args!(
        "  to repeat it: {} --players {} --seats {} --seed {seed} --games 1{}\n",
        printable(&command),
        seats.len(),
        seats.join(","),
        if plan.verify { " --verify" } else { "" },
    ));
}
