//! Runs scenario tests side by side.

use rustc_hash::FxHashMap;

use super::Halt;
use super::spread::spread;
use crate::game::{Rules, TestRun, run_test};
use crate::package::{PackageId, Role};
use crate::source::{Code, Diagnostic};

/// No test of a rule comes near this much work.
const SLOW_TEST: u64 = 50_000_000;

/// Runs the tests whose id contains `only`, and gives each one's index in the program with its result, in order.
pub fn run_scenarios(rules: &Rules, only: &str) -> Vec<(usize, TestRun)> {
    let tests = &rules.program().tests;
    let chosen: Vec<usize> = (0..tests.len()).filter(|&index| tests[index].id.contains(only)).collect();
    let halt = Halt::default();
    spread(chosen, 1, |index| {
        if halt.is_set() {
            let skipped = Diagnostic::error(Code::Limit, "this test was not run, since others did too much work");
            return (index, TestRun { failures: vec![skipped], ..TestRun::default() });
        }
        let run = run_test(rules, index, None);
        halt.note(run.work, run.work > SLOW_TEST && !run.failures.is_empty());
        (index, run)
    })
}

/// Removes each ability and coded effect of the packages that the command is about, if its path contains `only`.
/// Gives each path, and whether some test that had passed then fails.
pub fn remove_each<'a>(rules: &'a Rules, only: &str) -> Vec<(&'a str, bool)> {
    let (program, packages) = (rules.program(), &rules.tree().packages);
    let mut passing = run_scenarios(rules, "");
    passing.retain(|(_, run)| run.failures.is_empty());
    let is_chosen = |&path: &usize| {
        program.coverage[path].contains(only)
            && program.authors[path].and_then(|author| packages.get(author)).is_some_and(|package| package.subject)
    };
    let chosen: Vec<usize> = (0..program.coverage.len()).filter(is_chosen).collect();
    spread(chosen, 1, |path| (program.coverage[path].as_str(), is_missed(rules, &passing, path)))
}

/// Whether one of some tests that pass fails without a path of the coverage.
fn is_missed(rules: &Rules, passing: &[(usize, TestRun)], path: usize) -> bool {
    // Only a test that used it, or that expects an option to be offered, can depend on it.
    let offers = |test: usize| !rules.program().tests[test].offered.is_empty();
    let mut used: Vec<_> = passing.iter().filter(|(test, run)| run.coverage[path] > 0 || offers(*test)).collect();
    used.sort_by_key(|(_, run)| run.coverage[path] == 0);
    used.iter().any(|(test, _)| !run_test(rules, *test, Some(path)).failures.is_empty())
}

/// Warns of each passing test of a home-made mod that needs none of the mod's rules, and leans on a choice that was
/// declined for it. Each warning comes with its test's index.
pub fn passing_by_declining(rules: &Rules, runs: &[(usize, TestRun)]) -> Vec<(usize, Diagnostic)> {
    let (program, mut untested) = (rules.program(), FxHashMap::default());
    let warning = |(index, run): &(usize, TestRun)| {
        let test = &program.tests[*index];
        rules.tree().packages.get(test.package).filter(|package| package.role == Role::Mod && !package.bundled)?;
        let mut culprit = None;
        for path in paths_of(rules, test.package).filter(|&path| run.coverage[path] > 0) {
            let without = Some(run_test(rules, *index, Some(path))).filter(|without| without.failures.is_empty())?;
            let newly_declined = without.declined.into_iter().find(|it| !run.declined.contains(it));
            culprit = culprit.or(newly_declined.map(|it| (path, it)));
        }
        let (message, help) = if let Some((path, declined)) = culprit {
            let cure = "list that option under `refused`, or add `otherwise = \"fail\"`";
            let help = format!("no answer then fits {declined}, so it is declined\n{cure}");
            (format!("this test passes without `{}` too", program.coverage[path]), help)
        } else {
            // It may show that a rule does not apply, or test a patch. It is in doubt only while a rule has no test.
            let declined = run.declined.first()?;
            let path = (*untested.entry(test.package).or_insert_with(|| first_untested(rules, test.package)))?;
            let cure = "list an option that must not be offered under `refused`, or add `otherwise = \"decline\"` if this is meant";
            let path = &program.coverage[path];
            let help = format!("no answer fits {declined}, so it is declined\nno test fails without `{path}`\n{cure}");
            ("this test passes without the mod's abilities too".to_owned(), help)
        };
        Some((*index, Diagnostic::warning(Code::Unmet, message).label(test.span, "").help(help)))
    };
    runs.iter().filter(|(_, run)| run.failures.is_empty()).filter_map(warning).collect()
}

fn paths_of(rules: &Rules, package: PackageId) -> impl Iterator<Item = usize> {
    let program = rules.program();
    (0..program.coverage.len()).filter(move |&path| program.authors[path] == Some(package))
}

/// A rule of a package that none of its tests would miss. None too if one of them fails, since that may be the one.
fn first_untested(rules: &Rules, package: PackageId) -> Option<usize> {
    let own = rules.program().tests.iter().enumerate().filter(|(_, test)| test.package == package);
    let passing =
        own.map(|(index, _)| Some((index, run_test(rules, index, None))).filter(|it| it.1.failures.is_empty()));
    let passing: Vec<_> = passing.collect::<Option<_>>()?;
    paths_of(rules, package).find(|&path| !is_missed(rules, &passing, path))
}
