//! Links logic. A condition carries its own `not` and its comparison with a constant, so those need no call.

use super::values::{binary, compared};
use super::{Code, Linker, Machine, Value};
use crate::compile::ir::{Compare, Expr, Node};
use crate::compile::value::Val;

pub struct Condition {
    pub(super) value: Value,
    pub(super) against: Val,
    pub(super) equal: bool,
}

impl Condition {
    #[inline(always)]
    pub fn holds(&self, m: &mut Machine, code: &Code) -> bool {
        (self.value.get(m, code) == self.against) == self.equal
    }

    pub(super) fn of(value: Value) -> Self {
        Self { value, against: 0, equal: false }
    }

    pub(super) fn comparing(a: Value, b: Value, equal: bool) -> Self {
        match (a, b) {
            (value, Value::Const(against)) | (Value::Const(against), value) => Self { value, against, equal },
            (a, b) => Self { value: compared(Compare::Equal, a, b), against: 0, equal: !equal },
        }
    }

    pub(super) fn negated(self) -> Self {
        Self { equal: !self.equal, ..self }
    }

    pub(super) fn known(&self) -> Option<bool> {
        if let Value::Const(value) = self.value { Some((value == self.against) == self.equal) } else { None }
    }

    fn into_value(self) -> Value {
        let against = Value::Const(self.against);
        if self.equal {
            binary(self.value, against, |a, b| (a == b).into())
        } else {
            binary(self.value, against, |a, b| (a != b).into())
        }
    }
}

impl Linker<'_> {
    pub(super) fn condition(&mut self, expr: &Expr) -> Condition {
        match (&expr.node, as_comparison(expr)) {
            (_, Some((a, b, equal))) => {
                self.weight += 1;
                Condition::comparing(self.value(a), self.value(b), equal)
            }
            (Node::Not, _) => self.condition(&expr.args[0]).negated(),
            _ => Condition::of(self.value(expr)),
        }
    }

    pub(super) fn negation(&mut self, expr: &Expr) -> Value {
        match as_comparison(expr) {
            Some((a, b, equal)) => {
                compared(if equal { Compare::Equal } else { Compare::NotEqual }, self.value(a), self.value(b))
            }
            None => self.condition(expr).into_value(),
        }
    }

    /// A run of `and`s if `ALL`, else of `or`s.
    pub(super) fn chain<const ALL: bool>(&mut self, expr: &Expr) -> Value {
        all_or_any::<ALL>(parts_of::<ALL>(expr).into_iter().map(|part| self.condition(part)).collect())
    }

    /// An `if`, with all the `else if`s that follow it.
    pub(super) fn choice(&mut self, mut expr: &Expr) -> Value {
        let mut arms = Vec::new();
        while let (Node::If, [test, then, otherwise]) = (&expr.node, &expr.args[..]) {
            let test = self.condition(test);
            expr = if test.known() == Some(true) { then } else { otherwise };
            if test.known().is_none() {
                arms.push((test, self.value(then)));
            }
        }
        let otherwise = self.value(expr);
        match <[_; 1]>::try_from(arms) {
            Ok([(test, then)]) => {
                Value::closure(move |m, code| if test.holds(m, code) { &then } else { &otherwise }.get(m, code))
            }
            Err(arms) if arms.is_empty() => otherwise,
            Err(arms) => Value::closure(move |m, code| {
                arms.iter().find(|(test, _)| test.holds(m, code)).map_or(&otherwise, |(_, then)| then).get(m, code)
            }),
        }
    }
}

/// The sides of an `==` or a `!=` under any number of `not`s, and whether they are to be equal.
pub(super) fn as_comparison(mut expr: &Expr) -> Option<(&Expr, &Expr, bool)> {
    let mut negated = false;
    while let Node::Not = expr.node {
        (expr, negated) = (&expr.args[0], !negated);
    }
    let Node::Compare(how @ (Compare::Equal | Compare::NotEqual)) = expr.node else { return None };
    Some((&expr.args[0], &expr.args[1], (how == Compare::Equal) != negated))
}

/// The operands of a run of `and`s if `ALL`, else of `or`s.
pub(super) fn parts_of<const ALL: bool>(expr: &Expr) -> Vec<&Expr> {
    let (mut waiting, mut parts) = (vec![expr], Vec::new());
    while let Some(part) = waiting.pop() {
        if matches!((&part.node, ALL), (Node::And, true) | (Node::Or, false)) {
            waiting.extend(part.args.iter().rev());
        } else {
            parts.push(part);
        }
    }
    parts
}

pub(super) fn all_or_any<const ALL: bool>(mut parts: Vec<Condition>) -> Value {
    parts.retain(|part| part.known() != Some(ALL));
    match <[Condition; 2]>::try_from(parts) {
        Ok([a, b]) => {
            Value::closure(move |m, code| if a.holds(m, code) == ALL { b.holds(m, code) } else { !ALL }.into())
        }
        Err(mut parts) if parts.len() < 2 => parts.pop().map_or(Value::Const(ALL.into()), Condition::into_value),
        Err(parts) => Value::closure(move |m, code| (parts.iter().all(|it| it.holds(m, code) == ALL) == ALL).into()),
    }
}
