//! Runs scenario tests side by side.

use rayon::prelude::*;

use crate::game::{Rules, TestRun, run_test};

/// Runs the tests whose id contains `only`, and gives each one's index in the program with its result, in order.
pub fn run_scenarios(rules: &Rules, only: &str) -> Vec<(usize, TestRun)> {
    let tests = &rules.program().tests;
    let chosen: Vec<usize> = (0..tests.len()).filter(|&index| tests[index].id.contains(only)).collect();
    chosen.into_par_iter().map(|index| (index, run_test(rules, index))).collect()
}
