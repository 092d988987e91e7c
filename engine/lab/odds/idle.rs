//! Finds what was given to an experiment but does nothing: the same trials end the same way without it.

use super::form::form;
use crate::game::{Rules, Trial};

/// Fewer trials than this say too little, and more than that take too long.
const FEWEST: u64 = 100;
const MOST: u64 = 2000;
const MOST_ITEMS: usize = 40;

/// A note on each optional arg, or item of one, that makes no difference. One that the rules' `prefer` leaves unused is
/// first tried at its first chance, and `trial` keeps to that if it then does something.
pub fn notes(
    trial: &mut Trial,
    (rules, index): (&Rules, usize),
    args: &[(String, String)],
    first_seed: u64,
    trials: u64,
) -> Vec<String> {
    let trials = trials.clamp(FEWEST, MOST);
    let inputs = form(rules, &rules.program().experiments[index]).inputs;
    let mut cases = Vec::new();
    for (at, (name, value)) in args.iter().enumerate() {
        let Some(input) = inputs.iter().find(|input| input.id == *name && !input.required) else { continue };
        let items: Vec<&str> =
            if input.many { value.trim_matches(['[', ']']).split(',').collect() } else { vec![value] };
        for (place, item) in items.iter().enumerate().filter(|(_, item)| !["", "none"].contains(&item.trim())) {
            let mut without = args.to_vec();
            match input.many {
                true => without[at].1 = [&items[..place], &items[place + 1..]].concat().join(","),
                false => _ = without.remove(at),
            }
            let word =
                item.trim().trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').trim_matches(['"', '\'']);
            let named = input.choices.iter().find(|it| it.id == word || it.name.eq_ignore_ascii_case(word));
            cases.push((format!("{name}={}", item.trim()), named.map_or("", |it| &it.id), without));
        }
    }
    cases.truncate(MOST_ITEMS);

    let is_idle = |trial: &Trial, insisted: &[&str], without: &[(String, String)]| {
        let Ok(mut other) = Trial::prepare(rules, index, without) else { return false };
        insisted.iter().for_each(|id| _ = other.insist_on(id));
        let end = |trial: &mut Trial, number: u64| {
            let mut tallies = Vec::new();
            Some((trial.run(first_seed.wrapping_add(number), Some(&mut tallies)).ok()?, tallies))
        };
        let mut trial = trial.clone();
        (0..trials).all(|number| end(&mut trial, number).is_some_and(|ended| Some(ended) == end(&mut other, number)))
    };
    let (mut insisted, mut idle) = (Vec::new(), Vec::new());
    for case @ (_, id, without) in &cases {
        if is_idle(trial, &insisted, without) {
            let mut eager = trial.clone();
            if eager.insist_on(id) && !is_idle(&eager, &[&insisted[..], &[id]].concat(), without) {
                *trial = eager;
                insisted.push(id);
            } else {
                idle.push(case);
            }
        }
    }
    // A card that answers another does something only once that one is played.
    idle.retain(|(_, _, without)| insisted.is_empty() || is_idle(trial, &insisted, without));
    idle.iter()
        .map(|(given, ..)| format!("{given} had no effect: {trials} trials ended the same way without it."))
        .collect()
}
