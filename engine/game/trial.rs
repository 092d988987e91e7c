//! Runs an experiment: its position is built once, and played out for each seed.

use super::link::Code;
use super::machine::{Machine, Status};
use super::{Fault, Rules};
use crate::compile::program::{Entry, FunctionId, Param};
use crate::compile::reports::Experiment;
use crate::compile::types::Type;
use crate::compile::value::{self, Val, slot};
use crate::source::{self, Diagnostic};

const MAX_COUNT: usize = 1000;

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
        for (at, param) in experiment.args.iter().enumerate() {
            let allowed = m.allowed(code, experiment, at);
            values.push(m.argument(code, param, &allowed, args, &values)?);
        }
        m.mode.automatic = true;
        m.enter(code, experiment.routine, 0);
        values.into_iter().zip(0..).for_each(|(value, local)| m.set_local(local, value));
        m.run(code);
        m.outcome(()).map_err(|fault| fault.explained())?;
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

    fn argument(
        &mut self,
        code: &Code,
        param: &Param,
        allowed: &[Val],
        args: &[(String, String)],
        earlier: &[Val],
    ) -> Result<Val, Diagnostic> {
        let wrong = |message| Err(Diagnostic::error(source::Code::WrongArgs, message));
        let typed: Vec<&str> =
            args.iter().filter(|(name, _)| *name == param.name).map(|(_, text)| text.trim()).collect();
        match (&typed[..], param.default) {
            ([text], _) => self.typed_value(code, text, &param.ty, allowed).map_err(|wrong| {
                let message = wrong.message.replace(" is not a thing", " is nothing that can be given here");
                Diagnostic { message: format!("in `{}`, {message}", param.name), ..wrong }
            }),
            ([], Some(default)) => Ok(self.apply(code, default, earlier)),
            ([], None) if param.ty.may_be_none() => Ok(param.ty.blank()),
            ([], None) => wrong(format!(
                "the arg `{0}` is missing: add {0}=..., which is {1}",
                param.name,
                param.ty.spoken(&code.program)
            )),
            _ => wrong(format!("the arg `{}` is given twice", param.name)),
        }
    }

    /// Reads a value as people type it; a list as in "2 a, b".
    fn typed_value(&mut self, code: &Code, text: &str, ty: &Type, allowed: &[Val]) -> Result<Val, Diagnostic> {
        let wrong =
            || Diagnostic::error(source::Code::WrongType, format!("`{text}` is not {}", ty.spoken(&code.program)));
        match ty {
            _ if ty.may_be_none() && ["", "none"].contains(&text) => Ok(ty.blank()),
            Type::Int | Type::MaybeInt => text.parse::<i32>().map(Val::from).map_err(|_| wrong()),
            Type::Bool => text.parse::<bool>().map(Val::from).map_err(|_| wrong()),
            Type::List(item) => {
                let mut items = Vec::new();
                for part in text
                    .trim_start_matches('[')
                    .trim_end_matches(']')
                    .split(',')
                    .map(str::trim)
                    .filter(|part| !part.is_empty())
                {
                    let counted = part
                        .split_once(char::is_whitespace)
                        .and_then(|(count, rest)| Some((count.parse::<usize>().ok()?, rest.trim())));
                    let (count, name) = counted.unwrap_or((1, part));
                    if count > MAX_COUNT {
                        return Err(Diagnostic::error(
                            source::Code::OutOfRange,
                            format!("`{part}` is too many: the most is {MAX_COUNT}"),
                        ));
                    }
                    items.resize(
                        items.len() + count,
                        self.typed_value(code, name.trim_matches(['"', '\'']), item, allowed)?,
                    );
                }
                Ok(self.new_list(items))
            }
            Type::Thing(..) => {
                let entries = || allowed.iter().filter_map(|&thing| code.program.entry_of(thing));
                // Of two kinds' entries with one id, `KIND.ID` says which is meant; otherwise it is the later.
                let is_meant = |entry: &&Entry| match text.split_once('.') {
                    Some((kind, id)) => entry.id == id && code.program.kinds[entry.kind].name == kind,
                    None => entry.id == text,
                };
                let found = entries().rfind(is_meant);
                let found =
                    found.or_else(|| entries().find(|it| code.program.text(it.name).eq_ignore_ascii_case(text)));
                found.map(|entry| entry.thing).ok_or_else(|| wrong().suggest(text, entries().map(|it| it.id.as_str())))
            }
            _ => Ok(self.new_text(text)),
        }
    }
}
