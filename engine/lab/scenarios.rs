//! Runs scenario tests side by side.

use super::Halt;
use super::spread::spread;
use crate::game::{Rules, TestRun, run_test};
use crate::package::Role;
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
    let is_missed = |path: usize| {
        // Only a test that used it, or that expects an option to be offered, can depend on it.
        let mut used: Vec<_> = passing
            .iter()
            .filter(|(test, run)| run.coverage[path] > 0 || !program.tests[*test].offered.is_empty())
            .collect();
        used.sort_by_key(|(_, run)| run.coverage[path] == 0);
        used.iter().any(|(test, _)| !run_test(rules, *test, Some(path)).failures.is_empty())
    };
    let is_chosen = |&path: &usize| {
        program.coverage[path].contains(only)
            && program.authors[path].and_then(|author| packages.get(author)).is_some_and(|package| package.subject)
    };
    let chosen: Vec<usize> = (0..program.coverage.len()).filter(is_chosen).collect();
    spread(chosen, 1, |path| (program.coverage[path].as_str(), is_missed(path)))
}

/// A warning, if a test that has passed would pass without each of its package's rules that it uses, and only because
/// what those rules prevent is then declined.
pub fn passes_by_declining(rules: &Rules, index: usize, run: &TestRun) -> Option<Diagnostic> {
    let (program, mut culprit) = (rules.program(), None);
    let test = &program.tests[index];
    rules.tree().packages.get(test.package).filter(|package| package.role == Role::Mod && !package.bundled)?;
    let is_used = |&path: &usize| run.coverage[path] > 0 && program.authors[path] == Some(test.package);
    for path in (0..run.coverage.len()).filter(is_used) {
        let without = Some(run_test(rules, index, Some(path))).filter(|without| without.failures.is_empty())?;
        culprit = culprit.or(without.declined.into_iter().find(|it| !run.declined.contains(it)).map(|it| (path, it)));
    }
    let (path, declined) = culprit?;
    let warning = Diagnostic::warning(Code::Unmet, format!("this test passes without `{}` too", program.coverage[path]))
        .label(test.span, "")
        .help(format!("no answer then fits {declined}, so it is declined\nlist that option under `refused`, or add `otherwise = \"fail\"`"));
    Some(warning)
}
