//! Links comprehensions, fused with whatever counts, sums or searches them.

use super::conditions::{as_comparison, parts_of};
use super::queries::COSTLY;
use super::{Code, Condition, Linker, Value};
use crate::compile::ir::{Expr, Fold, Local, Node};
use crate::compile::value::{self, NO_INT, Val};
use crate::game::machine::Machine;

/// For each item. It also bounds the memory of sorts that run inside one another.
const WORK_TO_SORT: i64 = 16;

/// One variable of a loop.
struct Level {
    local: u32,
    source: Source,
    sieve: Option<Sieve>,
    conditions: Vec<Condition>,
    /// The work that one item counts as.
    weight: i64,
}

enum Source {
    List(Value),
    Range(Value, Value),
}

/// A first condition that compares a word of each item's row with something that the loop does not change.
/// It is so common that it is tested without leaving the loop.
struct Sieve {
    slot: u32,
    wanted: Value,
    equal: bool,
}

/// Calls `visit` for each item until it gives false, and says whether it never did.
#[inline(always)]
fn walk(levels: &[Level], m: &mut Machine, code: &Code, visit: &mut impl FnMut(&mut Machine) -> bool) -> bool {
    if let [level] = levels { level.walk(m, code, visit) } else { walk_nested(levels, m, code, visit) }
}

fn walk_nested(levels: &[Level], m: &mut Machine, code: &Code, visit: &mut dyn FnMut(&mut Machine) -> bool) -> bool {
    let [level, inner @ ..] = levels else { return visit(m) };
    level.walk(m, code, &mut |m| walk_nested(inner, m, code, visit))
}

impl Level {
    #[inline(always)]
    fn walk(&self, m: &mut Machine, code: &Code, visit: &mut impl FnMut(&mut Machine) -> bool) -> bool {
        let (places, is_list) = match &self.source {
            Source::List(list) => {
                let extent = value::extent(list.get(m, code));
                (extent.start as Val..extent.end as Val, true)
            }
            Source::Range(from, to) => (from.get(m, code)..to.get(m, code).saturating_add(1), false),
        };
        if places.is_empty() {
            return true;
        }
        if !m.spend(places.end.saturating_sub(places.start).saturating_mul(self.weight)) {
            return false;
        }
        let sieve = self.sieve.as_ref().map(|sieve| (sieve.slot, sieve.wanted.get(m, code), sieve.equal));
        for place in places {
            let item = if is_list { m.item(place as usize) } else { place };
            if sieve.is_some_and(|(slot, wanted, equal)| (m.slot(item, slot) == wanted) != equal) {
                continue;
            }
            m.set_local(self.local, item);
            if self.conditions.iter().all(|condition| condition.holds(m, code)) && !visit(m) {
                return false;
            }
        }
        true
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

/// Counts or seeks by a sieve alone.
fn sifting(list: Value, Sieve { slot, wanted, equal }: Sieve, weight: i64, fold: Fold) -> Value {
    specialised!(list, list => Value::closure(move |m, code| {
        let (list, wanted) = (list(m, code), wanted.get(m, code));
        m.fuel -= value::len(list) as i64 * weight;
        let mut passing = m.items(list).iter().filter(|&&item| (m.slot(item, slot) == wanted) == equal);
        match fold {
            _ if m.fuel < 0 => 0,
            Fold::Count => passing.count() as Val,
            _ => passing.next().is_some().into(),
        }
    }))
}

impl Linker<'_> {
    pub(super) fn range(&mut self, args: &[Expr]) -> Value {
        let (from, to) = (self.value(&args[0]), self.value(&args[1]));
        Value::closure(move |m, code| {
            let (from, to, start) = (from.get(m, code), to.get(m, code), m.scratch.len());
            if m.list_fits(usize::try_from(span_of(from, to)).unwrap_or(usize::MAX)) {
                m.scratch.extend(from..=to);
            }
            m.collect(start)
        })
    }

    fn level(&mut self, local: u32, source: Source, condition: &Expr) -> Level {
        let (mut sieve, mut conditions) = (None, Vec::new());
        let is_steady = |value: &Value| match *value {
            Value::Local(other) | Value::Field(other, _) | Value::Fields(other, ..) => other != local,
            _ => matches!(value, Value::Const(_) | Value::Global(_) | Value::StepVariable(..)),
        };
        for (index, part) in parts_of::<true>(condition).into_iter().enumerate() {
            let (a, b, equal) = match as_comparison(part) {
                Some((a, b, equal)) => (self.value(a), self.value(b), equal),
                None => {
                    let Condition { value, against, equal } = self.condition(part);
                    (value, Value::Const(against), equal)
                }
            };
            match (a, b) {
                (Value::Field(item, slot), wanted) if index == 0 && item == local && is_steady(&wanted) => {
                    sieve = Some(Sieve { slot, wanted, equal })
                }
                (a, b) => conditions.push(Condition::comparing(a, b, equal)),
            }
        }
        conditions.retain(|condition| condition.known() != Some(true));
        Level { local, source, sieve, conditions, weight: 0 }
    }

    pub(super) fn fold(&mut self, fold: Fold, variables: &[Local], sorted: bool, args: &[Expr]) -> Value {
        let before = self.weight;
        self.effort += COSTLY;
        let mut levels = Vec::new();
        for (variable, pair) in variables.iter().zip(args.chunks(2)) {
            let source = match &pair[0] {
                Expr { node: Node::Range, args } => Source::Range(self.value(&args[0]), self.value(&args[1])),
                list => Source::List(self.value(list)),
            };
            levels.push(self.level(self.offset + variable, source, &pair[1]));
        }
        let item = self.value(&args[2 * variables.len()]);
        let key = args.last().filter(|_| sorted).map(|key| self.value(key));
        levels.iter_mut().for_each(|level| level.weight = self.weight - before);
        if let ([Level { source: Source::List(_), sieve: Some(_), conditions, .. }], Fold::Exists | Fold::Count) =
            (&levels[..], fold)
            && conditions.is_empty()
            && let Some(Level { source: Source::List(list), sieve: Some(sieve), weight, .. }) = levels.pop()
        {
            return sifting(list, sieve, weight, fold);
        }
        match (fold, key) {
            (Fold::Collect, None) => Value::closure(move |m, code| {
                let start = m.scratch.len();
                if !m.scratch_fits() {
                    return 0;
                }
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
                    m.list_fits(keyed.len()) && m.spend(WORK_TO_SORT)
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
