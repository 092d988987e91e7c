//! The sets of rules that are compared.

use super::Args;
use crate::cli::args::Changes;
use crate::cli::{Failure, Outcome, RulesArgs, load};
use crate::compile::Tests;
use crate::game::Rules;
use crate::lab::{self, Heading, Plan};
use crate::package::Node;

pub struct Side {
    pub name: String,
    pub args: RulesArgs,
    pub plan: Plan,
    pub heading: Heading,
}

#[derive(Clone, Debug)]
pub struct Sweep {
    pub key: String,
    pub values: Vec<String>,
}

/// The baseline, then each changed side.
///
/// With a mod or a sweep to try, `--set` describes the table and holds on both sides. Alone, it is the change.
pub fn load(args: &Args) -> Outcome<Vec<Side>> {
    let Changes { mods, sets } = &args.rules.changes;
    let sets_are_the_change = mods.is_empty() && args.sweep.is_none();
    if sets_are_the_change && sets.is_empty() {
        return Err(Failure::Usage("there is nothing to compare; give --mod, --set or --sweep".to_owned()));
    }
    let rules_with = |changes: Changes, players| {
        let rules_args = RulesArgs { changes, ..args.rules.clone() };
        load::rules(&rules_args, players, Tests::None).map(|rules| (rules_args, rules))
    };

    let changed = Changes { mods: [&args.base[..], mods].concat(), sets: sets.clone() };
    let variants = match &args.sweep {
        Some(sweep) => sweep.values.iter().map(|value| with(&changed, &sweep.key, value)).collect(),
        None => vec![changed],
    };
    let players = args.series.seats.players;
    let mut loaded = variants.into_iter().map(|changes| rules_with(changes, players)).collect::<Outcome<Vec<_>>>()?;

    let bare = rules_with(Changes { mods: args.base.clone(), sets: Vec::new() }, None)?.1;
    let shared = sets.iter().filter(|set| !sets_are_the_change && !needs_the_mods(key(set), &bare, &loaded[0].1));
    let bots = args.series.seats.bots(&loaded[0].1)?;
    if players.is_none()
        && loaded.iter().any(|(_, rules)| rules.program().default_players != bare.program().default_players)
    {
        return Err(Failure::Usage("the sides differ in their usual number of players; give --players".to_owned()));
    }
    loaded.insert(0, rules_with(Changes { mods: args.base.clone(), sets: shared.cloned().collect() }, players)?);

    let baseline = loaded[0].1.clone();
    let side = |(rules_args, rules): (RulesArgs, Rules)| {
        let watched = lab::new_paths(&baseline, &rules);
        let plan = Plan { verify: args.series.verify, watched, grouped: true, ..Plan::new(rules, bots.clone()) };
        let Changes { mods, sets } = &rules_args.changes;
        let name = [std::slice::from_ref(&rules_args.ruleset), mods, sets].concat().join(" + ");
        Side { name, args: rules_args, heading: Heading::of(&plan), plan }
    };
    Ok(loaded.into_iter().map(side).collect())
}

fn with(changes: &Changes, swept: &str, value: &str) -> Changes {
    let others = changes.sets.iter().filter(|set| key(set) != swept).cloned();
    Changes { mods: changes.mods.clone(), sets: others.chain([format!("{swept}={value}")]).collect() }
}

fn key(set: &str) -> &str {
    set.split_once('=').map_or(set, |(key, _)| key).trim()
}

/// Whether a `--set` names a setting, an entry or a field that only the changed rules have.
fn needs_the_mods(key: &str, bare: &Rules, changed: &Rules) -> bool {
    let new = |path: &[&str]| find(changed, path).is_some() && find(bare, path).is_none();
    match key.split('.').collect::<Vec<_>>()[..] {
        [setting] => new(&["setting", setting]),
        [kind, id, field] => {
            new(&[kind, id]) || new(&["kind", kind, "field", field]) || new(&["kind", kind, "state", field])
        }
        ref path => (1..path.len()).any(|length| new(&path[..length])),
    }
}

fn find<'a>(rules: &'a Rules, path: &[&str]) -> Option<&'a Node> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(rules.tree().root.get(*first)?, |node, key| node.get(key))
}

impl Sweep {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (key, values) = text.split_once('=').unwrap_or_default();
        let values: Vec<String> = values.split(',').map(|value| value.trim().to_owned()).collect();
        if key.trim().is_empty() || values.iter().any(String::is_empty) {
            return Err("write a name, `=` and values with commas between them, such as target=50,100".to_owned());
        }
        match values.iter().enumerate().find(|&(at, value)| values[..at].contains(value)) {
            Some((_, value)) => Err(format!("{value} is there twice")),
            None => Ok(Self { key: key.trim().to_owned(), values }),
        }
    }
}
