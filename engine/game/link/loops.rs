//! Links comprehensions, fused with whatever counts, sums or searches them.

use super::{Code, Linker, Value};
use crate::compile::ir::{Expr, Fold, Local, Node};
use crate::compile::value::{self, NO_INT, Val};
use crate::game::machine::Machine;

/// One variable of a loop.
struct Level {
    local: u32,
    source: Source,
    condition: Value,
    /// The work that one item counts as.
    weight: i64,
}

enum Source {
    List(Value),
    Range(Value, Value),
}

/// Calls `visit` for each item until it gives false, and says whether it never did.
fn walk<F: FnMut(&mut Machine) -> bool>(levels: &[Level], m: &mut Machine, code: &Code, visit: &mut F) -> bool {
    let [level, inner @ ..] = levels else { return visit(m) };
    let mut each = |m: &mut Machine, item| {
        m.set_local(level.local, item);
        level.condition.get(m, code) == 0 || if inner.is_empty() { visit(m) } else { walk(inner, m, code, visit) }
    };
    match &level.source {
        Source::List(list) => {
            let extent = value::extent(list.get(m, code));
            m.spend(extent.len() as i64 * level.weight) && extent.into_iter().all(|index| each(m, m.item(index)))
        }
        Source::Range(from, to) => {
            let (from, to) = (from.get(m, code), to.get(m, code));
            m.spend(span_of(from, to).saturating_mul(level.weight)) && (from..=to).all(|number| each(m, number))
        }
    }
}

fn span_of(from: Val, to: Val) -> i64 {
    to.saturating_sub(from).saturating_add(1).max(0)
}

/// A loop that keeps one value as it goes. `step` gives false to end it early.
fn folding(
    levels: Vec<Level>,
    start: Val,
    step: impl Fn(&mut Machine, &Code, &mut Val) -> bool + Send + Sync + 'static,
) -> Value {
    Value::closure(move |m, code| {
        let mut kept = start;
        walk(&levels, m, code, &mut |m| step(m, code, &mut kept));
        kept
    })
}

impl Linker<'_> {
    pub(super) fn range(&mut self, args: &[Expr]) -> Value {
        let (from, to) = (self.value(&args[0]), self.value(&args[1]));
        Value::closure(move |m, code| {
            let (from, to, start) = (from.get(m, code), to.get(m, code), m.scratch.len());
            if m.list_fits(span_of(from, to) as usize) {
                m.scratch.extend(from..=to);
            }
            m.collect(start)
        })
    }

    pub(super) fn fold(&mut self, fold: Fold, variables: &[Local], sorted: bool, args: &[Expr]) -> Value {
        let before = self.weight;
        let mut levels = Vec::new();
        for (variable, pair) in variables.iter().zip(args.chunks(2)) {
            let source = match &pair[0] {
                Expr { node: Node::Range, args } => Source::Range(self.value(&args[0]), self.value(&args[1])),
                list => Source::List(self.value(list)),
            };
            levels.push(Level { local: self.offset + variable, source, condition: self.value(&pair[1]), weight: 0 });
        }
        let item = self.value(&args[2 * variables.len()]);
        let key = args.last().filter(|_| sorted).map(|key| self.value(key));
        levels.iter_mut().for_each(|level| level.weight = self.weight - before);
        match (fold, key) {
            (Fold::Collect, None) => Value::closure(move |m, code| {
                let start = m.scratch.len();
                walk(&levels, m, code, &mut |m| {
                    let item = item.get(m, code);
                    m.scratch.push(item);
                    m.list_fits(m.scratch.len() - start)
                });
                m.collect(start)
            }),
            (Fold::Collect, Some(key)) => Value::closure(move |m, code| {
                let mut keyed = Vec::new();
                walk(&levels, m, code, &mut |m| {
                    keyed.push((key.get(m, code), item.get(m, code)));
                    m.list_fits(keyed.len())
                });
                keyed.sort_by_key(|&(key, _)| key);
                m.new_list(keyed.into_iter().map(|(_, item)| item))
            }),
            (Fold::First(none), Some(key)) => Value::closure(move |m, code| {
                let mut least = (Val::MAX, none);
                walk(&levels, m, code, &mut |m| {
                    let key = key.get(m, code);
                    if key < least.0 {
                        least = (key, item.get(m, code));
                    }
                    true
                });
                least.1
            }),
            (Fold::First(none), None) => folding(levels, none, move |m, code, first| {
                *first = item.get(m, code);
                false
            }),
            (Fold::Exists, _) => folding(levels, 0, |_, _, found| {
                *found = 1;
                false
            }),
            (Fold::Count, _) => folding(levels, 0, |_, _, count| {
                *count += 1;
                true
            }),
            (Fold::Sum, _) => folding(levels, 0, move |m, code, sum| {
                let item = item.get(m, code);
                *sum = m.fitted(sum.saturating_add(if item == NO_INT { 0 } else { item }), None);
                true
            }),
            (Fold::Min, _) => folding(levels, NO_INT, move |m, code, least| {
                let item = item.get(m, code);
                if *least == NO_INT || item != NO_INT && item < *least {
                    *least = item;
                }
                true
            }),
            (Fold::Max, _) => folding(levels, NO_INT, move |m, code, most| {
                *most = item.get(m, code).max(*most);
                true
            }),
        }
    }
}
