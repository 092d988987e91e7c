//! Links the built-in functions on lists, numbers and things.

use super::values::binary;
use super::{Code, Linker, Value};
use crate::compile::ability::acting;
use crate::compile::ir::{Builtin, Equality, Expr};
use crate::compile::value::{self, Val};
use crate::game::machine::Machine;

fn unary(a: Value, apply: impl Fn(&mut Machine, &Code, Val) -> Val + Send + Sync + 'static) -> Value {
    Value::closure(move |m, code| {
        let a = a.get(m, code);
        apply(m, code, a)
    })
}

fn pair(a: Value, b: Value, apply: impl Fn(&mut Machine, &Code, Val, Val) -> Val + Send + Sync + 'static) -> Value {
    Value::closure(move |m, code| {
        let (a, b) = (a.get(m, code), b.get(m, code));
        apply(m, code, a, b)
    })
}

/// The same, with code of its own for the commonest sorts of arg.
fn quick_pair(
    a: Value,
    b: Value,
    apply: impl Fn(&mut Machine, &Code, Val, Val) -> Val + Send + Sync + 'static,
) -> Value {
    let Value::Local(b) = b else { return pair(a, b, apply) };
    specialised!(a, a => Value::closure(move |m, code| {
        let a = a(m, code);
        apply(m, code, a, m.local(b))
    }))
}

/// The part of a list between two positions, which shares its items.
fn part(list: Val, from: Val, to: Val) -> Val {
    let extent = value::extent(list);
    let [from, to] = [from, to].map(|position| position.clamp(0, extent.len() as Val) as usize);
    value::list(extent.start + from, to.saturating_sub(from))
}

impl Linker<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, args: &[Expr]) -> Value {
        let a = self.value(&args[0]);
        let b = args.get(1).map_or(Value::Const(0), |b| self.value(b));
        match builtin {
            Builtin::Len => specialised!(a, a => Value::closure(move |m, code| value::len(a(m, code)) as Val)),
            Builtin::At(none) => quick_pair(a, b, move |m, _, list, at| {
                m.items(list).get((at as usize).wrapping_sub(1)).copied().unwrap_or(none)
            }),
            Builtin::Last(none) => unary(a, move |m, _, list| m.items(list).last().copied().unwrap_or(none)),
            Builtin::Position(Equality::Word) => quick_pair(a, b, |m, _, list, sought| {
                m.fuel -= value::len(list) as i64;
                m.items(list).iter().position(|&item| item == sought).map_or(0, |index| index as Val + 1)
            }),
            Builtin::Position(how) => pair(a, b, move |m, code, list, sought| {
                m.position(code, how, list, sought).map_or(0, |index| index as Val + 1)
            }),
            Builtin::Equal(how) => pair(a, b, move |m, code, a, b| m.same(code, how, a, b).into()),
            Builtin::Append => quick_pair(a, b, |m, _, list, item| m.appended(list, item)),
            Builtin::Concat => pair(a, b, |m, _, a, b| m.joined(a, b)),
            Builtin::Without(how) => pair(a, b, move |m, code, list, unwanted| {
                if let (Equality::Word, &[unwanted]) = (how, m.items(unwanted)) {
                    return m.filtered(list, |_, item| item != unwanted);
                }
                m.filtered(list, |m, item| m.position(code, how, unwanted, item).is_none())
            }),
            Builtin::RemoveFirst(how) => pair(a, b, move |m, code, list, unwanted| {
                value::extent(unwanted).fold(list, |list, index| match m.position(code, how, list, m.item(index)) {
                    Some(position) => m.without_position(list, position),
                    None => list,
                })
            }),
            Builtin::Reversed => unary(a, |m, _, list| {
                let start = m.gather(list);
                m.scratch[start..].reverse();
                m.collect(start)
            }),
            Builtin::Distinct(how) => unary(a, move |m, code, list| m.distinct(code, how, list)),
            Builtin::Take => pair(a, b, |_, _, list, count| part(list, 0, count)),
            Builtin::Drop => pair(a, b, |_, _, list, count| part(list, count, Val::MAX)),
            Builtin::StartingAt => pair(a, b, |m, _, list, first| {
                m.fuel -= value::len(list) as i64 / 4;
                let Some(turn @ 1..) = m.items(list).iter().position(|&item| item == first) else { return list };
                let start = m.gather(list);
                m.scratch[start..].rotate_left(turn);
                m.collect(start)
            }),
            Builtin::Abs => unary(a, |m, _, number| m.fitted(number.saturating_abs(), None)),
            Builtin::OpenChoices(by) => unary(a, move |m, code, viewer| m.open_choices(code, viewer, by)),
            Builtin::OptionLabel => pair(a, b, |m, code, viewer, id| m.option_label(code, viewer, id)),
            Builtin::OpenQuestion => unary(a, |m, code, viewer| m.open_question(code, viewer)),
            Builtin::OpenDecider => Value::closure(|m, _| m.open_decider()),
            Builtin::Targets => Value::closure(|m, code| {
                m.fuel -= m.frames.len() as i64;
                m.ability_in_use(code).map_or(0, |frame| m.frame_variable(m.frames[frame].base.into(), acting::TARGETS))
            }),
            Builtin::Least => binary(a, b, Val::min),
            Builtin::Most => binary(a, b, Val::max),
            Builtin::Id => unary(a, |m, code, thing| {
                let id = m.id_of(code, thing);
                m.new_text(&id)
            }),
            Builtin::Name => unary(a, |m, code, thing| m.name_of(code, thing)),
            Builtin::Description => unary(a, |m, code, thing| {
                code.program.entry_of(thing).filter(|_| m.viewer_sees(code, thing)).map_or(0, |entry| entry.text)
            }),
        }
    }
}
