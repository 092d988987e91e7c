//! Runs an experiment: its position is built once, and played out for each seed.

use super::link::Code;
use super::machine::{Machine, Status};
use super::{Fault, Rules};
use crate::compile::program::Param;
use crate::compile::types::Type;
use crate::compile::value::Val;
use crate::source::{self, Diagnostic};

const MAX_COUNT: usize = 1000;

#[derive(Clone)]
pub struct Trial {
    rules: Rules,
    position: Machine,
    /// Kept between trials, for its buffers.
    playing: Machine,
}

impl Trial {
    /// Builds the position from args as they were typed.
    pub fn prepare(rules: &Rules, experiment: usize, args: &[(String, String)]) -> Result<Self, Diagnostic> {
        let (code, experiment) = (rules.code(), &rules.program().experiments[experiment]);
        let names = || experiment.args.iter().map(|param| param.name.as_str());
        if let Some((name, _)) = args.iter().find(|(name, _)| !names().any(|known| known == name)) {
            return Err(Diagnostic::error(source::Code::WrongArgs, format!("`{}` has no arg `{name}`", experiment.id))
                .suggest(name, names()));
        }
        let mut m = rules.untouched(experiment.players);
        let mut values = Vec::new();
        for param in &experiment.args {
            values.push(m.argument(code, param, args, &values)?);
        }
        m.mode.automatic = true;
        m.enter(code, experiment.routine, 0);
        values.into_iter().zip(0..).for_each(|(value, local)| m.set_local(local, value));
        m.run(code);
        m.outcome(()).map_err(|fault| fault.explained())?;
        m.compact(code);
        Ok(Self { rules: rules.clone(), playing: m.clone(), position: m })
    }

    /// The index of the outcome, if one holds.
    pub fn run(&mut self, seed: u64) -> Result<Option<usize>, Fault> {
        let (code, m) = (self.rules.code(), &mut self.playing);
        m.reset_to(&mut self.position, code);
        m.reseed(seed);
        if m.status == Status::Paused {
            m.status = Status::Running;
            m.run(code);
        }
        m.outcome(())?;
        m.skip_to_checks(code);
        m.run(code);
        m.outcome((m.result as usize).checked_sub(1))
    }
}

impl Machine {
    fn argument(
        &mut self,
        code: &Code,
        param: &Param,
        args: &[(String, String)],
        earlier: &[Val],
    ) -> Result<Val, Diagnostic> {
        let wrong = |message| Err(Diagnostic::error(source::Code::WrongArgs, message));
        let typed: Vec<&str> =
            args.iter().filter(|(name, _)| *name == param.name).map(|(_, text)| text.trim()).collect();
        match (&typed[..], param.default) {
            ([text], _) => self.typed_value(code, text, &param.ty),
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
    fn typed_value(&mut self, code: &Code, text: &str, ty: &Type) -> Result<Val, Diagnostic> {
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
                    items.resize(items.len() + count, self.typed_value(code, name.trim_matches(['"', '\'']), item)?);
                }
                Ok(self.new_list(items))
            }
            Type::Thing(kinds, _) => {
                let entries = || kinds.iter().flat_map(|&kind| &code.program.kinds[kind].entries);
                entries()
                    .find(|(id, _)| *id == text)
                    .map(|(_, &entry)| entry)
                    .ok_or_else(|| wrong().suggest(text, entries().map(|(id, _)| id.as_str())))
            }
            _ => Ok(self.new_text(text)),
        }
    }
}
