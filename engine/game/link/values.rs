//! Links variables, fields, comparisons and arithmetic.

use super::conditions::as_comparison;
use super::{Code, Linker, Machine, Value};
use crate::compile::ir::{Arithmetic, Builtin, Compare, Expr, Local, Node};
use crate::compile::program::FieldId;
use crate::compile::value::{self, Val, slot};
use crate::source::Span;

impl Linker<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Value {
        self.weight += 1;
        let args = &expr.args[..];
        match &expr.node {
            Node::Const(value) => Value::Const(*value),
            Node::Local(local) => {
                let known = self.known.get(*local as usize).and_then(|known| known.as_ref()?.repeated());
                known.unwrap_or(Value::Local(self.offset + local))
            }
            Node::Global(word) => self.global(*word),
            Node::Slot(slot) => {
                let thing = self.value(&args[0]);
                self.veiled_slot(thing, *slot)
            }
            Node::Field(field) => self.field(*field, args),
            &Node::Running(step) => Value::Running(step as u32),
            Node::FrameVar(local) => {
                let variable = self.frame_variable(*local, &args[0]);
                self.noticed(variable, &args[0], *local)
            }
            Node::IsKind(kinds) => {
                let (thing, kinds) = (self.value(&args[0]), kinds.clone());
                Value::closure(move |m, code| {
                    let thing = thing.get(m, code);
                    (thing != 0 && kinds.contains(&(m.slot(thing, slot::KIND) as usize))).into()
                })
            }
            Node::Not => self.negation(expr),
            Node::And => self.chain::<true>(expr),
            Node::Or => self.chain::<false>(expr),
            Node::If => self.choice(expr),
            Node::Let(local) => self.binding(*local, args),
            Node::Compare(how) => compared(*how, self.value(&args[0]), self.value(&args[1])),
            Node::Arithmetic(how, span) => self.arithmetic(*how, args, *span),
            Node::Refuse(refused, span, message) => {
                let (checked, refused, span, message) = (self.value(&args[0]), *refused, *span, message.clone());
                // In a view, what the viewer cannot see reads as none, and that is no fault.
                if self.code.unveiled.is_some() {
                    return Value::closure(move |m, code| {
                        let value = checked.get(m, code);
                        m.sight.has_peeked |= value == refused;
                        if value == refused { 0 } else { value }
                    });
                }
                Value::closure(move |m, code| match checked.get(m, code) {
                    value if value == refused => m.fail(Some(span), &message),
                    value => value,
                })
            }
            Node::List => listing(None, self.values(args)),
            Node::Text(template) => listing(Some(*template as Val), self.values(args)),
            Node::Range => self.range(args),
            Node::Loop { fold, variables, sorted } => self.fold(*fold, variables, *sorted, args),
            Node::Apply(function) => self.with_args(args, |linker, at, given| linker.applied(*function, at, given)),
            Node::Query(query) => self.query(*query, args),
            Node::CodeField(field) => self.code_field(*field, args),
            Node::Can(step) => self.can(*step, args),
            &Node::Used(ability) => {
                let args = self.values(args);
                Value::closure(move |m, code| {
                    let mark = m.mark(code, ability, &args);
                    m.fuel -= m.marks.len() as i64;
                    m.marks.contains(&mark).into()
                })
            }
            Node::Builtin(Builtin::Len) => {
                self.veiled_count(&args[0]).unwrap_or_else(|| self.builtin(Builtin::Len, args))
            }
            Node::Builtin(builtin) => self.builtin(*builtin, args),
            Node::Search(search, query) => self.search(*search, *query, args),
            &Node::Hook(hook) => {
                let args = self.values(args);
                Value::closure(move |m, code| {
                    let args: Vec<Val> = args.iter().map(|arg| arg.get(m, code)).collect();
                    m.run_hook(code, hook, &args)
                })
            }
        }
    }

    fn field(&mut self, field: FieldId, args: &[Expr]) -> Value {
        let declared = &self.program.fields[field];
        let read = |linker: &mut Self, thing: Value| {
            if !linker.veils(field) {
                return word_of(thing, declared.slot);
            }
            Value::closure(move |m, code| {
                let thing = thing.get(m, code);
                m.veiled_field(code, thing, field)
            })
        };
        if declared.modifiers.is_none() {
            let thing = self.value(&args[0]);
            return read(self, thing);
        }
        self.with_args(args, |linker, at, given| {
            let base = read(linker, given[0].repeated().unwrap_or(Value::Const(0)));
            linker.modified(declared.modifiers, base, at, given)
        })
    }

    fn frame_variable(&mut self, local: u32, frame: &Expr) -> Value {
        if let Node::Running(step) = frame.node {
            return Value::StepVariable(step as u32, local);
        }
        let frame = self.value(frame);
        Value::closure(move |m, code| {
            let frame = frame.get(m, code);
            m.frame_variable(frame, local)
        })
    }

    fn binding(&mut self, local: Local, args: &[Expr]) -> Value {
        let (bound, place) = (self.value(&args[0]), self.offset + local);
        let is_bound = |expr: &Expr| matches!(expr.node, Node::Local(other) if other == local);
        // This is what `??` becomes.
        if let (Node::If, [test, fallback, present]) = (&args[1].node, &args[1].args[..])
            && let Some((tested, &Expr { node: Node::Const(blank), .. }, true)) = as_comparison(test)
            && is_bound(tested)
            && is_bound(present)
        {
            let fallback = self.value(fallback);
            return specialised!(bound, bound => Value::closure(move |m, code| match bound(m, code) {
                value if value == blank => {
                    m.set_local(place, value);
                    fallback.get(m, code)
                }
                value => value,
            }));
        }
        storing(place, bound, self.value(&args[1]))
    }

    fn arithmetic(&mut self, how: Arithmetic, args: &[Expr], span: Span) -> Value {
        let (a, b) = (self.value(&args[0]), self.value(&args[1]));
        let floor = |a: Val, b: Val| Some(a.checked_div(b)? - Val::from(a % b != 0 && (a < 0) != (b < 0)));
        match how {
            Arithmetic::Add => checked(a, b, span, Val::checked_add),
            Arithmetic::Subtract => checked(a, b, span, Val::checked_sub),
            Arithmetic::Multiply => checked(a, b, span, Val::checked_mul),
            Arithmetic::Divide => checked(a, b, span, floor),
            Arithmetic::Remainder => checked(a, b, span, move |a, b| a.checked_sub(floor(a, b)?.checked_mul(b)?)),
        }
    }
}

pub fn compared(how: Compare, a: Value, b: Value) -> Value {
    match how {
        Compare::Equal => binary(a, b, |a, b| (a == b).into()),
        Compare::NotEqual => binary(a, b, |a, b| (a != b).into()),
        Compare::Less => binary(a, b, |a, b| (a < b).into()),
        Compare::LessOrEqual => binary(a, b, |a, b| (a <= b).into()),
        Compare::Greater => binary(a, b, |a, b| (a > b).into()),
        Compare::GreaterOrEqual => binary(a, b, |a, b| (a >= b).into()),
    }
}

pub fn word_of(thing: Value, slot: u32) -> Value {
    match thing {
        Value::Const(thing) => Value::Global(value::row(thing) as u32 + slot),
        Value::Local(local) => Value::Field(local, slot),
        Value::Field(local, first) => Value::Fields(local, first, slot),
        Value::Fields(local, first, second) => Value::FarFields(local, first, second, slot),
        thing => Value::closure(move |m, code| {
            let thing = thing.get(m, code);
            m.slot(thing, slot)
        }),
    }
}

/// Puts a value in a local, then gives another.
pub fn storing(local: u32, bound: Value, body: Value) -> Value {
    Value::closure(move |m, code| {
        let bound = bound.get(m, code);
        m.set_local(local, bound);
        body.get(m, code)
    })
}

pub fn binary(a: Value, b: Value, combine: impl Fn(Val, Val) -> Val + Send + Sync + 'static) -> Value {
    match (a, b) {
        (Value::Const(a), Value::Const(b)) => Value::Const(combine(a, b)),
        (a, Value::Const(b)) => specialised!(a, a => Value::closure(move |m, code| combine(a(m, code), b))),
        (a, Value::Local(b)) => specialised!(a, a => Value::closure(move |m, code| combine(a(m, code), m.local(b)))),
        (a, b) => Value::closure(move |m, code| combine(a.get(m, code), b.get(m, code))),
    }
}

fn checked(a: Value, b: Value, span: Span, combine: impl Fn(Val, Val) -> Option<Val> + Send + Sync + 'static) -> Value {
    #[cold]
    #[inline(never)]
    fn refuse(m: &mut Machine, span: &Span, divides_by_zero: bool) -> Val {
        if divides_by_zero { m.fail(Some(*span), "this divides by zero") } else { m.fitted(Val::MAX, Some(*span)) }
    }
    let apply = move |m: &mut Machine, a, b| match combine(a, b) {
        Some(result) if i32::try_from(result).is_ok() => result,
        result => refuse(m, &span, result.is_none() && b == 0),
    };
    match (a, b) {
        (Value::Local(a), Value::Const(b)) => Value::closure(move |m, _| apply(m, m.local(a), b)),
        (a, b) => Value::closure(move |m, code| {
            let (a, b) = (a.get(m, code), b.get(m, code));
            apply(m, a, b)
        }),
    }
}

fn listing(first: Option<Val>, items: Box<[Value]>) -> Value {
    Value::closure(move |m, code| {
        let start = m.scratch.len();
        m.scratch.extend(first);
        for item in &items {
            let item = item.get(m, code);
            m.scratch.push(item);
        }
        m.collect(start)
    })
}
