//! Runs an experiment: its position is built once, and played out for each seed.

use super::arguments::Reading;
use super::link::Code;
use super::machine::{Machine, Status};
use super::{Fault, Rules};
use crate::compile::program::FunctionId;
use crate::compile::reports::Experiment;
use crate::compile::value::{self, Val, slot};
use crate::source::{self, Diagnostic};

#[derive(Clone)]
pub struct Trial {
    rules: Rules,
    experiment: usize,
    position: Machine,
    /// Kept between trials, for its buffers.
    playing: Machine,
}

impl Trial {
    /// Builds the position from args as they were typed.
    pub fn prepare(rules: &Rules, index: usize, args: &[(String, String)]) -> Result<Self, Diagnostic> {
        let (code, experiment) = (rules.code(), &rules.program().experiments[index]);
        let names = || experiment.args.iter().map(|param| param.name.as_str());
        if let Some((name, _)) = args.iter().find(|(name, _)| !names().any(|known| known == name)) {
            return Err(Diagnostic::error(source::Code::WrongArgs, format!("`{}` has no arg `{name}`", experiment.id))
                .suggest(name, names()));
        }
        let mut m = rules.untouched(experiment.players);
        let mut values = Vec::new();
        let allowed = (0..experiment.args.len()).map(|at| m.allowed(code, experiment, at)).collect();
        let reading = Reading { code, params: &experiment.args, allowed };
        for at in 0..experiment.args.len() {
            values.push(reading.argument(&mut m, at, args, &values)?);
        }
        m.mode.automatic = true;
        m.enter(code, experiment.routine, 0);
        values.into_iter().zip(0..).for_each(|(value, local)| m.set_local(local, value));
        m.run(code);
        // Rules that come with houserule fail here only to refuse a position, and their text would explain nothing.
        let is_bundled = rules.tree().packages.iter().all(|package| package.bundled);
        m.outcome(()).map_err(|fault| match fault.diagnostic() {
            Diagnostic { code: source::Code::Fault, message, .. } if is_bundled => {
                Diagnostic::error(source::Code::WrongArgs, message)
            }
            _ => fault.explained(),
        })?;
        m.compact(code);
        Ok(Self { rules: rules.clone(), experiment: index, playing: m.clone(), position: m })
    }

    /// The entries that each arg may name.
    pub fn choices(rules: &Rules, experiment: &Experiment) -> Vec<Vec<Val>> {
        let mut m = rules.untouched(experiment.players);
        (0..experiment.args.len()).map(|at| m.allowed(rules.code(), experiment, at)).collect()
    }

    /// What the rules have to say about the position.
    pub fn remarks(&self) -> Result<Vec<String>, Fault> {
        let (code, mut m) = (self.rules.code(), self.position.clone());
        let experiment = &code.program.experiments[self.experiment];
        let list = experiment.remarks.map_or(0, |remarks| m.of_args(code, experiment, remarks));
        let remarks = value::extent(list).map(|index| m.plain_text(code, m.item(index))).filter(|it| !it.is_empty());
        let remarks = remarks.collect();
        m.outcome(remarks)
    }

    /// Has the entry with this id used at the first chance, if it is among those `played`. Says whether it is.
    pub fn insist_on(&mut self, id: &str) -> bool {
        let (code, mut m) = (self.rules.code(), self.position.clone());
        let experiment = &code.program.experiments[self.experiment];
        let played = experiment.played.map_or(0, |played| m.of_args(code, experiment, played));
        let is_named = |&&thing: &&Val| code.program.entry_of(thing).is_some_and(|entry| entry.id == id);
        let entry = m.items(played).iter().find(is_named).map(|&thing| m.slot(thing, slot::ENTRY));
        self.position.eager.extend(entry);
        entry.is_some()
    }

    /// The index of the outcome, if one holds. The experiment's tallies are added to `tallies`, if that is given.
    pub fn run(&mut self, seed: u64, tallies: Option<&mut Vec<String>>) -> Result<Option<usize>, Fault> {
        let (code, m) = (self.rules.code(), &mut self.playing);
        m.reset_to(&mut self.position, code);
        m.reseed(seed);
        if m.status == Status::Paused {
            m.status = Status::Running;
            m.run(code);
        }
        if let Some(texts) = tallies.filter(|_| m.fault.is_none()) {
            let experiment = &code.program.experiments[self.experiment];
            for &(_, tally) in &experiment.tallies {
                let text = m.of_args(code, experiment, tally);
                texts.push(m.plain_text(code, text));
            }
        }
        m.outcome(())?;
        m.skip_to_checks(code);
        m.run(code);
        m.outcome((m.result as usize).checked_sub(1))
    }
}

impl Machine {
    /// Works out a function of the running experiment's args.
    fn of_args(&mut self, code: &Code, experiment: &Experiment, function: FunctionId) -> Val {
        let base = self.frames.first().map_or(0, |frame| frame.base.into());
        let args: Vec<Val> = (0..experiment.args.len() as u32).map(|arg| self.frame_variable(base, arg)).collect();
        self.apply(code, function, &args)
    }

    fn allowed(&mut self, code: &Code, experiment: &Experiment, arg: usize) -> Vec<Val> {
        let Some(choices) = experiment.choices[arg] else {
            let item = experiment.args[arg].ty.item();
            return item.kinds().iter().flat_map(|&kind| code.program.kinds[kind].entries.values().copied()).collect();
        };
        let list = self.apply(code, choices, &[]);
        self.items(list).to_vec()
    }
}
