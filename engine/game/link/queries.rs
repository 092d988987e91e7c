//! Links calls of pure code, and the abilities that modify or forbid them.

use super::aspects::Reads;
use super::conditions::all_or_any;
use super::values::storing;
use super::{Code, Condition, Linker, Value};
use crate::compile::ir::Expr;
use crate::compile::program::{FieldId, FunctionId, Param, QueryId, SiteId, StepId};
use crate::compile::types::Type;
use crate::compile::value::Val;
use crate::game::machine::Machine;
use crate::game::machine::memory::{MOST_ARGS, Recall};

/// Inlining stops at bodies of this many nodes, at this depth, and once the frame's code has this weight.
const INLINE_SIZE: usize = 80;
const INLINE_DEPTH: usize = 6;
const INLINE_WEIGHT: i64 = 3000;
/// The effort of a loop or a call. That of asking a site's abilities is 1, and a query with less than this is never remembered.
pub(super) const COSTLY: u32 = 2;

impl Linker<'_> {
    /// Links a call whose frame starts at the top of this one. `link` gets that place, and the args as
    /// values that can be repeated; any that cannot has been put in its own word of the frame.
    pub(super) fn with_args(&mut self, args: &[Expr], link: impl FnOnce(&mut Self, u32, Vec<Value>) -> Value) -> Value {
        self.reserving(args.len() as u32, |linker, at| {
            let (mut stored, mut given) = (Vec::new(), Vec::new());
            for (arg, local) in args.iter().zip(at..) {
                let arg = linker.value(arg);
                given.push(arg.repeated().unwrap_or_else(|| {
                    stored.push((local, arg));
                    Value::Local(local)
                }));
            }
            stored.into_iter().rfold(link(linker, at, given), |body, (local, arg)| storing(local, arg, body))
        })
    }

    pub(super) fn applied(&mut self, id: FunctionId, at: u32, given: Vec<Value>) -> Value {
        let function = &self.program.functions[id];
        let mut size = 0;
        function.body.walk(&mut |_| size += 1);
        if size > INLINE_SIZE
            || self.inlining.len() >= INLINE_DEPTH
            || self.weight > INLINE_WEIGHT
            || self.inlining.contains(&id)
        {
            self.effort += COSTLY;
            return Value::closure(move |m, code| {
                store(m, code, at, &given);
                m.call(code, code.function(id), at)
            });
        }
        self.reserving(function.locals.saturating_sub(given.len() as u32), |linker, _| {
            let known = std::mem::replace(&mut linker.known, given.into_iter().map(Some).collect());
            let offset = std::mem::replace(&mut linker.offset, at);
            linker.inlining.push(id);
            linker.note_reads(&function.body);
            let body = linker.value(&function.body);
            linker.inlining.pop();
            (linker.known, linker.offset) = (known, offset);
            body
        })
    }

    pub(super) fn query(&mut self, query: QueryId, args: &[Expr]) -> Value {
        self.with_args(args, |linker, at, given| linker.query_of(query, at, given))
    }

    pub(super) fn query_of(&mut self, id: QueryId, at: u32, given: Vec<Value>) -> Value {
        let query = &self.program.queries[id];
        let link = |linker: &mut Self, given: Vec<Value>| {
            let base = linker.applied(query.function, at, repeated(&given));
            linker.modified(query.modifiers, base, at, given)
        };
        match query.returns.item() {
            Type::Text | Type::List(_) => link(self, given),
            _ => self.remembered((id, &query.params, query.modifiers), given, link),
        }
    }

    /// Links a call so that, if it is costly, its value is kept until something that it read changes.
    fn remembered(
        &mut self,
        (id, params, site): (usize, &[Param], Option<SiteId>),
        given: Vec<Value>,
        link: impl FnOnce(&mut Self, Vec<Value>) -> Value,
    ) -> Value {
        let (args, first_read, effort, weight) = (repeated(&given), self.reads.len(), self.effort, self.weight);
        let body = link(self, given);
        let fits = |param: &Param| matches!(param.ty, Type::Int | Type::Bool | Type::Thing(..));
        if self.effort - effort < COSTLY || args.len() > MOST_ARGS || !params.iter().all(fits) {
            return body;
        }
        self.note_site(site);
        let (reads, weight) = (Reads::of(&self.reads[first_read..]), self.weight - weight);
        let subject = 2 * id + usize::from(self.code.unveiled.is_some());
        let call = Recall { subject, args: args.into(), body, reads, weight };
        Value::closure(move |m, code| m.recall(code, &call))
    }

    pub(super) fn code_field(&mut self, field: FieldId, args: &[Expr]) -> Value {
        let field = &self.program.fields[field];
        self.effort += COSTLY;
        self.with_args(args, |linker, at, given| {
            let (slot, args) = (field.slot, repeated(&given));
            let base = Value::closure(move |m, code| {
                store(m, code, at, &args);
                match m.slot(m.local(at), slot) as usize {
                    held if (1..=code.program.functions.len()).contains(&held) => {
                        m.call(code, code.function(held - 1), at)
                    }
                    _ => 0,
                }
            });
            linker.modified(field.modifiers, base, at, given)
        })
    }

    pub(super) fn modified(&mut self, site: Option<SiteId>, base: Value, at: u32, given: Vec<Value>) -> Value {
        let Some(site) = site else { return base };
        let live = self.program.sites[site].live;
        let given: Box<[Value]> = given.into();
        self.effort += 1;
        let modified = match base {
            Value::Const(base) => modifying(live, at, given, move |_, _| base),
            Value::FarFields(local, first, second, third) => {
                modifying(live, at, given, move |m, _| m.slot(m.slot(m.slot(m.local(local), first), second), third))
            }
            base => specialised!(base, base => modifying(live, at, given, base)),
        };
        self.noticing_abilities(site, modified)
    }

    pub(super) fn can(&mut self, id: StepId, args: &[Expr]) -> Value {
        let step = &self.program.steps[id];
        if step.requires.is_none() && step.forbids.is_none() {
            return Value::Const(1);
        }
        let subject = (self.program.queries.len() + id, step.params(), step.forbids);
        self.with_args(args, |linker, at, given| {
            linker.remembered(subject, given, |linker, given| {
                let makes_sense = step.requires.map(|requires| linker.applied(requires, at, repeated(&given)));
                match (makes_sense, step.forbids.map(|site| linker.unforbidden(site, at, given))) {
                    (Some(makes_sense), Some(allowed)) => {
                        all_or_any::<true>([makes_sense, allowed].map(Condition::of).into())
                    }
                    (makes_sense, allowed) => makes_sense.or(allowed).unwrap_or(Value::Const(1)),
                }
            })
        })
    }

    fn unforbidden(&mut self, site: SiteId, at: u32, given: Vec<Value>) -> Value {
        let live = self.program.sites[site].live;
        self.effort += COSTLY;
        let allowed = Value::closure(move |m, code| match m.global(live) {
            0 => 1,
            live => {
                store(m, code, at, &given);
                (!m.any_applies(code, live, at)).into()
            }
        });
        self.noticing_abilities(site, allowed)
    }
}

fn modifying(
    live: usize,
    at: u32,
    given: Box<[Value]>,
    base: impl Fn(&mut Machine, &Code) -> Val + Send + Sync + 'static,
) -> Value {
    Value::closure(move |m, code| match m.global(live) {
        0 => base(m, code),
        live => m.modify(code, live, at, &given, &base),
    })
}

fn repeated(given: &[Value]) -> Vec<Value> {
    given.iter().filter_map(Value::repeated).collect()
}

/// Puts args at the start of the frame of a call.
#[inline(always)]
pub fn store(m: &mut Machine, code: &Code, at: u32, args: &[Value]) {
    for (arg, local) in args.iter().zip(at..) {
        let arg = arg.get(m, code);
        m.set_local(local, arg);
    }
}
