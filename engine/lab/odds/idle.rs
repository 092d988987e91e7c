//! Finds what was given to an experiment but does nothing: the same trials end the same way without it.

use super::form::form;
use crate::game::{Rules, Trial};

/// Fewer trials than this say too little, and more than that take too long.
const FEWEST: u64 = 100;
const MOST: u64 = 2000;
const MOST_ITEMS: usize = 40;

/// An optional arg, or one item of it.
struct Given<'a> {
    /// The arg's place, and the item's if it is a list.
    place: (usize, Option<usize>),
    shown: String,
    /// Of the entry that it names, if any.
    id: &'a str,
}

/// Notes on what was given but makes no difference, even if all of it is left out at once. What the rules' `prefer`
/// leaves unused is first tried at its first chance, and `trial` keeps to that.
pub fn notes(
    trial: &mut Trial,
    (rules, index): (&Rules, usize),
    args: &[(String, String)],
    first_seed: u64,
    trials: u64,
) -> Vec<String> {
    let trials = trials.clamp(FEWEST, MOST);
    let inputs = form(rules, &rules.program().experiments[index]).inputs;
    let mut all = Vec::new();
    for (at, (name, value)) in args.iter().enumerate() {
        let Some(input) = inputs.iter().find(|input| input.id == *name && !input.required) else { continue };
        let items: Vec<&str> = if input.many { items_of(value).collect() } else { vec![value.trim()] };
        for (place, item) in items.into_iter().enumerate().filter(|(_, item)| !["", "none"].contains(item)) {
            let word = item.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').trim_matches(['"', '\'']);
            let id = word.split_once('.').map_or(word, |(_kind, id)| id);
            let named = input.choices.iter().find(|it| it.id == id || it.name.eq_ignore_ascii_case(word));
            let id = named.map_or("", |it| it.id.as_str());
            all.push(Given { place: (at, input.many.then_some(place)), shown: format!("{name}={item}"), id });
        }
    }
    all.truncate(MOST_ITEMS);

    let is_idle = |trial: &Trial, insisted: &[&str], left_out: &[&Given<'_>]| {
        let Ok(mut other) = Trial::prepare(rules, index, &without(args, left_out)) else { return false };
        insisted.iter().for_each(|id| _ = other.insist_on(id));
        let end = |trial: &mut Trial, number: u64| {
            let mut tallies = Vec::new();
            Some((trial.run(first_seed.wrapping_add(number), Some(&mut tallies)).ok()?, tallies))
        };
        let mut trial = trial.clone();
        (0..trials).all(|number| end(&mut trial, number).is_some_and(|ended| Some(ended) == end(&mut other, number)))
    };
    let (mut insisted, mut idle) = (Vec::new(), Vec::new());
    for given in &all {
        if is_idle(trial, &insisted, &[given]) {
            idle.push(given);
            // Insisting also hurries any other copy, such as the opponent's, so then it must be worth something.
            let is_alone = all.iter().filter(|other| other.id == given.id).count() == 1;
            let (mut eager, ids) = (trial.clone(), [&insisted[..], &[given.id]].concat());
            if eager.insist_on(given.id) && (is_alone || !is_idle(&eager, &ids, &[given])) {
                *trial = eager;
                insisted.push(given.id);
            }
        }
    }
    // A card that answers another does something only once that one is played.
    idle.retain(|&given| insisted.is_empty() || is_idle(trial, &insisted, &[given]));
    // Of two that do the same, either may go, but not both.
    let mut named: Vec<&Given<'_>> = Vec::new();
    for given in idle {
        named.push(given);
        if named.len() > 1 && !is_idle(trial, &insisted, &named) {
            named.pop();
        }
    }
    named
        .iter()
        .map(|it| format!("{} had no effect: {trials} trials ended the same way without it.", it.shown))
        .collect()
}

fn items_of(list: &str) -> impl Iterator<Item = &str> {
    list.trim().trim_matches(['[', ']']).split(',').map(str::trim)
}

fn without(args: &[(String, String)], left_out: &[&Given<'_>]) -> Vec<(String, String)> {
    let is_out = |place: (usize, Option<usize>)| left_out.iter().any(|given| given.place == place);
    let mut kept = Vec::new();
    for (at, (name, value)) in args.iter().enumerate().filter(|&(at, _)| !is_out((at, None))) {
        let items = items_of(value).enumerate().filter(|&(place, _)| !is_out((at, Some(place))));
        let is_cut = left_out.iter().any(|given| given.place.0 == at);
        let value = if is_cut { items.map(|(_, item)| item).collect::<Vec<_>>().join(",") } else { value.clone() };
        kept.push((name.clone(), value));
    }
    kept
}
