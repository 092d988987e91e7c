//! How often each outcome of an experiment happens.

use super::{Halt, run_batches};
use crate::bots::mix;
use crate::game::{Fault, Trial};

/// Trials that one thread runs at a go.
const CHUNK: u64 = 256;

/// Counts the trials that end in each of the `outcomes`, and lastly those that end in none of them.
/// `progress` hears how many more trials are done.
pub fn odds(
    trial: &Trial,
    outcomes: usize,
    trials: u64,
    seed: u64,
    progress: impl Fn(u64) + Sync,
) -> Result<Vec<u64>, Fault> {
    // Scrambled, so that runs with neighbouring seeds share no trials.
    let first_seed = mix(seed);
    let run_chunk = |chunk: u64| {
        let numbers = chunk * CHUNK..trials.min((chunk * CHUNK).saturating_add(CHUNK));
        let (mut trial, mut counts) = (trial.clone(), vec![0; outcomes + 1]);
        for number in numbers.clone() {
            counts[trial.run(first_seed.wrapping_add(number))?.unwrap_or(outcomes)] += 1;
        }
        progress(numbers.end - numbers.start);
        Ok(counts)
    };
    let mut totals = vec![0; outcomes + 1];
    let keep = |chunks: Vec<Result<Vec<u64>, Fault>>| {
        for counts in chunks {
            totals.iter_mut().zip(counts?).for_each(|(total, count)| *total += count);
        }
        Ok::<(), Fault>(())
    };
    let halt = Halt::default();
    let play = |chunk| Some((run_chunk(chunk).inspect_err(|fault: &Fault| halt.note(fault.work(), true)), CHUNK * 8));
    run_batches(0..trials.div_ceil(CHUNK), &halt, play, keep)?;
    Ok(totals)
}
