//! The rules that a host can choose from: offering them, checking a choice, and watching their files.

mod catalogue;
mod form;
mod playtest;
mod problems;

use std::sync::Arc;

pub use playtest::kept_answers;

use super::table::mod_changes;
use super::{Seat, Seating};
use crate::compile::Tests;
use crate::game::{Fault, Rules};
use crate::protocol::{Launch, Problem, Refusal, Reply, Verdict};
use crate::shelf::{self, LoadFailure, Request, Store};
use form::{form, preview};
use problems::{Suspects, plain_problem};

/// How many of the settings are left out in turn, to find the one that stops a game from being set up.
const MOST_TRIED: usize = 6;
/// How many errors the refusal of a launch names. `check` gives the rest.
const MOST_TOLD: usize = 3;

pub struct Shelf {
    pub store: Arc<dyn Store>,
    /// What the launch page starts with. Its ruleset may be blank.
    pub offered: Request,
}

impl Shelf {
    /// It also sets a game up, so that whatever would stop a launch is said at once.
    pub fn check(&self, launch: &Launch) -> Reply<Verdict> {
        let (request, players) = (self.request(launch)?, launch.seats.as_ref().map(Vec::len));
        let (rules, mut problems) = examine(&self.store, &request, players);
        let set_up = rules.as_ref().zip(players).and_then(|(rules, players)| {
            let failed = |fault| problems.insert(0, self.blame(&fault, rules, &request, players));
            preview(rules, players, launch.seed).map_err(failed).ok()
        });
        let unset = || {
            let plain = Request { sets: Vec::new(), ..request.clone() };
            rules.clone().filter(|_| plain == request).or_else(|| examine(&self.store, &plain, None).0)
        };
        Ok(Verdict {
            ok: rules.is_some() && (set_up.is_some() || players.is_none()),
            problems,
            changes: rules.as_ref().map_or_else(Vec::new, mod_changes),
            form: launch.form.unwrap_or(false).then(unset).flatten().map(|usual| form(&usual, rules.as_ref())),
            preview: set_up.filter(|view| !view.boards.is_empty()),
        })
    }

    /// A rule that fails during the setup, with the setting without which it would not.
    fn blame(&self, fault: &Fault, rules: &Rules, request: &Request, players: usize) -> Problem {
        let is_cause = |set: &&String| {
            let sets = request.sets.iter().filter(|other| other != set).cloned().collect();
            let without =
                shelf::load(self.store.clone(), &Request { sets, ..request.clone() }, Some(players), Tests::None);
            without.is_ok_and(|checked| preview(&checked.rules, players, Some(0)).is_ok())
        };
        let cause = request.sets.iter().take(MOST_TRIED).find(is_cause).and_then(|set| set.split_once('='));
        let problem = suspects(&self.store, request).problem(&fault.explained(), rules.sources());
        Problem { setting: cause.map(|(key, _)| key.trim().to_owned()), ..problem }
    }

    /// All that a game is started from.
    pub fn prepare(&self, launch: &Launch, seed: u64) -> Reply<(Rules, Seating)> {
        let request = self.request(launch)?;
        let seat = |name: &String| Seat::parse(name).map_err(|help| Refusal::unfit(format!("`{name}`: {help}")));
        let seats: Vec<Seat> = launch.seats.iter().flatten().map(seat).collect::<Reply<_>>()?;
        let (rules, problems) = examine(&self.store, &request, Some(seats.len()));
        let errors = problems.into_iter().filter(|it| it.severity == "error").map(|it| it.summary);
        let rules = rules.ok_or_else(|| Refusal::unfit(errors.take(MOST_TOLD).collect::<Vec<_>>().join(" ")))?;
        Ok((rules, Seating { seats, seed, request }.located(&*self.store)))
    }

    fn request(&self, launch: &Launch) -> Reply<Request> {
        let [mods, sets] = [&launch.mods, &launch.sets].map(|words| words.clone().unwrap_or_default());
        if !self.holds(&launch.ruleset, &mods) {
            return Err(Refusal::unfit("That ruleset or mod is not on offer. Reload the page."));
        }
        Ok(Request { ruleset: launch.ruleset.clone(), mods, sets })
    }
}

/// The rules, unless they have errors.
fn examine(store: &Arc<dyn Store>, request: &Request, players: Option<usize>) -> (Option<Rules>, Vec<Problem>) {
    match shelf::load(store.clone(), request, players, Tests::None) {
        Ok(checked) if checked.warnings.is_empty() => (Some(checked.rules), Vec::new()),
        Ok(checked) => {
            let warnings = suspects(store, request).problems(&checked.warnings, checked.rules.sources());
            (Some(checked.rules), warnings)
        }
        Err(LoadFailure::Wrong(wrong)) => (None, suspects(store, request).problems(&wrong.diagnostics, &wrong.sources)),
        Err(LoadFailure::Players(report)) => (None, vec![plain_problem(report)]),
    }
}

fn suspects(store: &Arc<dyn Store>, request: &Request) -> Suspects {
    Suspects::new(shelf::recipe(store.clone(), request).ok(), request)
}
