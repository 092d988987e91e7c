//! The rules that a host can choose from: offering them, checking a choice, and watching their files.

mod catalogue;
mod playtest;

use std::sync::Arc;

pub use playtest::kept_answers;

use super::table::mod_changes;
use super::{Seat, Seating};
use crate::compile::Tests;
use crate::compile::program::{Field, Role};
use crate::game::Rules;
use crate::protocol::{Launch, LaunchForm, Problem, Refusal, Reply, Setting, SettingChoice, Verdict};
use crate::shelf::{self, LoadFailure, Request, Store};
use crate::source::{Diagnostic, Sources};

const MOST_PROBLEMS: usize = 30;

pub struct Shelf {
    pub store: Arc<dyn Store>,
    /// What the launch page starts with. Its ruleset may be blank.
    pub offered: Request,
}

impl Shelf {
    pub fn check(&self, launch: &Launch) -> Reply<Verdict> {
        let request = self.request(launch)?;
        let (rules, problems) = examine(&self.store, &request, launch.seats.as_ref().map(Vec::len));
        let unset = || {
            let plain = Request { sets: Vec::new(), ..request.clone() };
            rules.clone().filter(|_| plain == request).or_else(|| examine(&self.store, &plain, None).0)
        };
        let form = launch.form.unwrap_or(false).then(unset).flatten().as_ref().map(form);
        Ok(Verdict { ok: rules.is_some(), problems, changes: rules.as_ref().map_or_else(Vec::new, mod_changes), form })
    }

    /// All that a game is started from.
    pub fn prepare(&self, launch: &Launch, seed: u64) -> Reply<(Rules, Seating)> {
        let request = self.request(launch)?;
        let seat = |name: &String| Seat::parse(name).map_err(|help| Refusal::unfit(format!("`{name}`: {help}")));
        let seats: Vec<Seat> = launch.seats.iter().flatten().map(seat).collect::<Reply<_>>()?;
        let (rules, problems) = examine(&self.store, &request, Some(seats.len()));
        let rules =
            rules.ok_or_else(|| Refusal::unfit(problems.into_iter().map(|it| it.report).collect::<String>()))?;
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
        Ok(checked) => (Some(checked.rules.clone()), drawn(&checked.warnings, checked.rules.sources())),
        Err(LoadFailure::Wrong(wrong)) => (None, drawn(&wrong.diagnostics, &wrong.sources)),
        Err(LoadFailure::Players(report)) => (None, vec![Problem { severity: "error", report }]),
    }
}

fn drawn(diagnostics: &[Diagnostic], sources: &Sources) -> Vec<Problem> {
    let draw = |it: &Diagnostic| Problem {
        severity: if it.is_error() { "error" } else { "warning" },
        report: it.render(sources, false),
    };
    diagnostics.iter().take(MOST_PROBLEMS).map(draw).collect()
}

fn form(rules: &Rules) -> LaunchForm {
    let program = rules.program();
    let setting = |field: &Field| {
        let key = |key| rules.tree().inspect(&["setting", &field.name, key].map(String::from)).map(|it| it.value);
        let entries = program.entries.iter().filter(|entry| field.ty.item().kinds().contains(&entry.kind));
        let choices =
            entries.map(|entry| SettingChoice { id: entry.id.clone(), name: program.text(entry.name).into() });
        Setting {
            id: field.name.clone(),
            doc: key("doc").and_then(|doc| Some(doc.as_str()?.to_owned())),
            r#type: field.ty.written(program),
            value: key("value"),
            choices: choices.collect(),
        }
    };
    LaunchForm {
        seats: program.seats.iter().take(program.max_players).cloned().collect(),
        least: program.min_players,
        usual: program.default_players,
        settings: program.fields.iter().filter(|field| field.role == Role::Setting).map(setting).collect(),
    }
}
