//! Carries values between the machine and Rhai.

use rhai::{Array, Dynamic};

use crate::compile::Program;
use crate::compile::script::Thing;
use crate::compile::types::Type;
use crate::compile::value::{self, NO_INT, Val};
use crate::game::link::Code;
use crate::game::machine::Machine;

/// A step to run after the hook: a list of its index, then its args.
#[derive(Clone, Copy)]
pub struct StepCall(pub Val);

/// The work that copying an item, or a byte of text, into Rhai counts as.
const WORK_PER_ITEM: i64 = 20;

impl Machine {
    pub(super) fn for_rhai(&mut self, code: &Code, value: Val, ty: &Type) -> Dynamic {
        match ty {
            Type::Int | Type::MaybeInt if value != NO_INT => value.into(),
            Type::Bool => (value != 0).into(),
            Type::Text => {
                let text = self.worded(code, value, ty, if code.unveiled.is_some() { self.viewer } else { 0 });
                self.spend(text.len() as i64);
                text.into()
            }
            Type::Thing(..) if value != 0 => Dynamic::from(Thing(value)),
            Type::List(item) if self.spend(WORK_PER_ITEM * value::len(value) as i64) => {
                value::extent(value).map(|index| self.for_rhai(code, self.item(index), item)).collect::<Array>().into()
            }
            _ => Dynamic::UNIT,
        }
    }

    /// `given` as a value of type `ty`, or the rest of a sentence that says why it is not one.
    pub(super) fn of_rhai(&mut self, code: &Code, given: &Dynamic, ty: &Type) -> Result<Val, String> {
        let program = &code.program;
        let (thing, text) = (given.read_lock::<Thing>().map(|thing| thing.0), given.as_immutable_string_ref().ok());
        let value = match (ty, text) {
            _ if given.is_unit() && ty.may_be_none() => Some(ty.blank()),
            (Type::Int | Type::MaybeInt, _) => match given.as_int() {
                Ok(number) if i32::try_from(number).is_err() => {
                    return Err(format!("is {number}, which is too large: the most is about two billion"));
                }
                number => number.ok(),
            },
            (Type::Bool, _) => given.as_bool().ok().map(Val::from),
            (Type::Text, Some(text)) => Some(self.new_text(&text)),
            (Type::Text, None) => given.as_char().ok().map(|letter| self.new_text(&letter.to_string())),
            (Type::Thing(kinds, _), Some(id)) => {
                let entry = kinds.iter().find_map(|&kind| program.kinds[kind].entries.get(id.as_str()));
                Some(*entry.ok_or_else(|| format!("is \"{}\", which is not the id of {}", *id, ty.spoken(program)))?)
            }
            (Type::Thing(kinds, _), None) => thing.filter(|&thing| kinds.contains(&self.kind_of(thing))),
            (Type::List(item), _) => match given.read_lock::<Array>() {
                Some(items) => {
                    let items: Result<Vec<Val>, _> =
                        items.iter().map(|given| self.of_rhai(code, given, item)).collect();
                    Some(self.new_list(items.map_err(|problem| format!("has an item that {problem}"))?))
                }
                None => None,
            },
            _ => None,
        };
        value.ok_or_else(|| format!("is {}, but must be {}", self.sort_of(program, given), ty.spoken(program)))
    }

    /// The result of a hook that is an effect, which made `made` calls.
    pub(super) fn listed_calls(&mut self, result: &Dynamic, made: usize) -> Result<Val, String> {
        let items = result.clone().try_cast::<Array>().unwrap_or_else(|| vec![result.clone()]);
        let calls = items.into_iter().filter(|item| !item.is_unit()).map(|item| Some(item.try_cast::<StepCall>()?.0));
        match calls.collect::<Option<Vec<Val>>>() {
            None => Err("a hook that is an effect must return a call of a step, an array of them, or `()`".into()),
            Some(calls) if calls.len() < made => {
                Err("a hook calls a step without returning the call; to run several, return `[first(), second()]`"
                    .into())
            }
            Some(calls) => Ok(self.new_list(calls)),
        }
    }

    fn sort_of(&self, program: &Program, given: &Dynamic) -> String {
        let ty = match given.read_lock::<Thing>() {
            Some(thing) => Type::of(self.kind_of(thing.0)),
            None if given.is_unit() => Type::None,
            None if given.is_int() => Type::Int,
            None if given.is_bool() => Type::Bool,
            None if given.is_string() || given.is_char() => Type::Text,
            None if given.is_array() => Type::Unknown.list(),
            None if given.is_map() => return "a map".into(),
            None if given.is::<StepCall>() => return "a call of a step".into(),
            None => return "a range".into(),
        };
        ty.spoken(program)
    }
}
