//! How often each outcome of an experiment happens. Whoever drives an [`Odds`] runs it some trials at a time.

mod form;
mod idle;

use std::collections::BTreeMap;

use serde::Serialize;

use super::Halt;
use super::spread::spread;
use crate::bots::mix;
use crate::game::{Fault, Rules, Trial};
use crate::source::{Code, Diagnostic};
pub use form::{Form, Sort, forms};

/// Trials that one thread runs at a go.
const CHUNK: u64 = 256;
/// Tallies are texts, which are slow to make, so only this many trials make them.
const TALLIED: u64 = 50_000;
/// The longest that a tally's value may be, in characters.
const LONGEST: usize = 300;

pub struct Odds {
    rules: Rules,
    experiment: usize,
    trial: Trial,
    first_seed: u64,
    notes: Vec<String>,
    trials: u64,
    counts: Counts,
}

#[derive(Clone)]
struct Counts {
    /// For each outcome, and lastly for none of them.
    outcomes: Vec<u64>,
    tallies: Vec<BTreeMap<String, u64>>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chances {
    pub trials: u64,
    /// What is odd about the position, and what was given but had no effect.
    pub notes: Vec<String>,
    pub outcomes: Vec<(String, f64)>,
    /// The share of trials that met no outcome.
    pub unmatched: f64,
    /// Each tally's values with their shares, the likeliest first.
    pub tallies: Vec<(String, Vec<(String, f64)>)>,
    /// The 95% margin of a share of one half, which is the widest.
    pub margin: f64,
}

impl Odds {
    /// Builds the position from args as they were typed. `trials` is about how many will be run.
    pub fn new(rules: &Rules, id: &str, args: &[(String, String)], seed: u64, trials: u64) -> Result<Self, Diagnostic> {
        let experiments = &rules.program().experiments;
        let Some(experiment) = experiments.iter().position(|experiment| experiment.id == id) else {
            let message = format!("`{id}` is not an experiment of {}", rules.program().name);
            let unknown =
                Diagnostic::error(Code::UnknownName, message).help("see `[experiment]` in the language manual");
            return Err(unknown.suggest(id, experiments.iter().map(|experiment| experiment.id.as_str())));
        };
        let mut trial = Trial::prepare(rules, experiment, args)?;
        // Scrambled, so that runs with neighbouring seeds share no trials.
        let first_seed = mix(seed);
        let mut notes = trial.remarks().map_err(|fault| fault.explained())?;
        notes.extend(idle::notes(&mut trial, (rules, experiment), args, first_seed, trials));
        let (outcomes, tallies) = (experiments[experiment].outcomes.len(), experiments[experiment].tallies.len());
        let counts = Counts { outcomes: vec![0; outcomes + 1], tallies: vec![BTreeMap::new(); tallies] };
        Ok(Self { rules: rules.clone(), experiment, trial, first_seed, notes, trials: 0, counts })
    }

    /// Runs this many more trials.
    pub fn run(&mut self, trials: u64) -> Result<(), Fault> {
        let (end, halt) = (self.trials.saturating_add(trials), Halt::default());
        let run_chunk = |first: u64| {
            let (mut trial, mut texts) = (self.trial.clone(), Vec::new());
            let tallies = vec![BTreeMap::new(); self.counts.tallies.len()];
            let mut counts = Counts { outcomes: vec![0; self.counts.outcomes.len()], tallies };
            for number in (first..end.min(first.saturating_add(CHUNK))).take_while(|_| !halt.is_set()) {
                let outcome = trial.run(self.first_seed.wrapping_add(number), (number < TALLIED).then_some(&mut texts));
                let outcome = outcome.inspect_err(|fault| halt.note(fault.work(), true))?;
                counts.outcomes[outcome.unwrap_or(self.counts.outcomes.len() - 1)] += 1;
                for (tally, mut text) in counts.tallies.iter_mut().zip(texts.drain(..)) {
                    text.truncate(text.char_indices().nth(LONGEST).map_or(text.len(), |(at, _)| at));
                    *tally.entry(text.as_str().to_owned()).or_default() += 1;
                }
            }
            Ok(counts)
        };
        let chunks: Vec<Result<Counts, Fault>> =
            spread((self.trials..end).step_by(CHUNK as usize).collect(), 1, run_chunk);
        for Counts { outcomes, tallies } in chunks.into_iter().collect::<Result<Vec<_>, _>>()? {
            self.counts.outcomes.iter_mut().zip(outcomes).for_each(|(total, count)| *total += count);
            for (totals, tally) in self.counts.tallies.iter_mut().zip(tallies) {
                tally.into_iter().for_each(|(text, count)| *totals.entry(text).or_default() += count);
            }
        }
        self.trials = end;
        Ok(())
    }

    pub fn report(&self) -> Chances {
        let (experiment, trials) = (&self.rules.program().experiments[self.experiment], self.trials.max(1));
        let shares: Vec<f64> = self.counts.outcomes.iter().map(|&count| count as f64 / trials as f64).collect();
        let listed = (0..experiment.outcomes.len()).filter(|at| shares[*at] > 0.0 || !experiment.rare.contains(at));
        let tally = |((name, _), counts): (&(String, _), &BTreeMap<String, u64>)| {
            let share = |(text, &count): (&String, &u64)| (text.clone(), count as f64 / trials.min(TALLIED) as f64);
            let mut values: Vec<_> = counts.iter().map(share).collect();
            values.sort_by(|a, b| b.1.total_cmp(&a.1));
            (name.clone(), values)
        };
        Chances {
            trials: self.trials,
            notes: self.notes.clone(),
            outcomes: listed.map(|at| (experiment.outcomes[at].clone(), shares[at])).collect(),
            unmatched: shares[experiment.outcomes.len()],
            tallies: experiment.tallies.iter().zip(&self.counts.tallies).map(tally).collect(),
            margin: (0.98 / (trials as f64).sqrt()).min(1.0),
        }
    }
}
