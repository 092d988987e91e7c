//! `houserule test`: runs scenario tests.

use serde_json::json;

use super::columns::one_line;
use super::workers::Jobs;
use super::{Failure, Outcome, RulesArgs, load, output};
use crate::compile::Tests;
use crate::game::{Rules, TestRun};
use crate::lab;

/// How much of a failed test's log is shown.
const LAST_EVENTS: usize = 12;
/// How many of the decisions that were declined for passing tests are listed.
const MOST_DECLINED: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// Run the ruleset's tests as well as the mods', to see which rulings the mods change
    #[arg(long)]
    all: bool,

    /// Run only the tests whose id contains this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,

    /// Remove each ability and coded effect in turn, and list those that no test then misses; --only picks by path
    #[arg(long, conflicts_with = "verbose")]
    each_removed: bool,

    /// Show every test, with its whole log
    #[arg(long, conflicts_with = "json")]
    verbose: bool,

    /// As --verbose, with each step and each ability in the log
    #[arg(long, conflicts_with_all = ["json", "each_removed"])]
    trace: bool,

    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(mut args: Args) -> Outcome {
    let tests = if args.all { Tests::All } else { Tests::Run };
    let rules = load::rules(&args.rules, None, tests)?;
    let rules = if args.trace { rules.traced(tests) } else { rules };
    args.verbose |= args.trace;
    if args.each_removed {
        return remove_each(&rules, &args);
    }
    let runs = args.jobs.install(|| lab::run_scenarios(&rules, args.only.as_deref().unwrap_or("")))?;
    if let Some(only) = args.only.as_ref().filter(|_| runs.is_empty()) {
        return Err(Failure::Usage(format!("no test has `{only}` in its id")));
    }
    lab::passing_by_declining(&rules, &runs).iter().for_each(|(_, warning)| output::report(warning, rules.sources()));
    let runs: Vec<(&str, TestRun)> = runs.into_iter().map(|(at, run)| (&*rules.program().tests[at].id, run)).collect();
    let failed = runs.iter().filter(|(_, run)| !run.failures.is_empty()).count();
    for (id, run) in runs.iter().filter(|(_, run)| !run.failures.is_empty()) {
        explain(id, run, &rules);
    }
    let shown = show(&runs, failed, &args);
    if failed > 0 { Err(Failure::Reported) } else { shown }
}

fn remove_each(rules: &Rules, args: &Args) -> Outcome {
    let removals = args.jobs.install(|| lab::remove_each(rules, args.only.as_deref().unwrap_or("")))?;
    let untested: Vec<&str> = removals.iter().filter(|(_, missed)| !missed).map(|(path, _)| *path).collect();
    if args.rules.json {
        output::json(&json!({ "removed": removals.len(), "untested": untested }))?;
    } else {
        untested.iter().try_for_each(|path| output::line(format_args!("no test fails without {}", one_line(path))))?;
        output::line(format_args!("{} removed in turn, {} not missed by any test", removals.len(), untested.len()))?;
    }
    if untested.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

fn explain(id: &str, run: &TestRun, rules: &Rules) {
    output::note(format_args!("The test `{}` failed:", one_line(id)));
    run.failures.iter().for_each(|failure| output::report(failure, rules.sources()));
    if !run.events.is_empty() {
        output::note("  the last things to happen:");
        for event in &run.events[run.events.len().saturating_sub(LAST_EVENTS)..] {
            output::note(format_args!("    {}", one_line(event)));
        }
    }
    output::note("");
}

fn show(runs: &[(&str, TestRun)], failed: usize, args: &Args) -> Outcome {
    let passed = runs.len() - failed;
    if args.rules.json {
        let test = |(id, run): &(&str, TestRun)| match &run.declined[..] {
            [] => json!({ "id": id, "ok": run.failures.is_empty() }),
            declined => json!({ "id": id, "ok": run.failures.is_empty(), "declined": declined }),
        };
        let tests: Vec<_> = runs.iter().map(test).collect();
        return output::json(&json!({ "passed": passed, "failed": failed, "tests": tests }));
    }
    for (id, run) in runs.iter().filter(|(_, run)| args.verbose || !run.failures.is_empty()) {
        output::line(format_args!("{} {}", if run.failures.is_empty() { "ok" } else { "FAILED" }, one_line(id)))?;
        for event in run.events.iter().filter(|_| args.verbose) {
            output::line(format_args!("    {}", one_line(event)))?;
        }
    }
    let quiet = runs.iter().filter(|(_, run)| !args.verbose && run.failures.is_empty());
    let declined: Vec<_> = quiet.flat_map(|(id, run)| run.declined.iter().map(move |it| (id, it))).collect();
    for (id, decision) in declined.iter().take(MOST_DECLINED) {
        output::line(format_args!("{}: declined, since no answer fits: {}", one_line(id), one_line(decision)))?;
    }
    if let Some(more @ 1..) = declined.len().checked_sub(MOST_DECLINED) {
        output::line(format_args!("and {more} more were declined; --verbose shows them"))?;
    }
    let note = if runs.is_empty() { ": there are no tests" } else { "" };
    output::line(format_args!("{passed} passed, {failed} failed{note}"))
}
