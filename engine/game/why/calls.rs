//! Explains one query, field or step for given args: what modifies it or forbids it.

use super::{Inquiry, Reason};
use crate::compile::ability::{Change, Effect, Origin, Target};
use crate::compile::ir::{Expr, Node};
use crate::compile::program::{FieldId, Query, Role, SiteId, StepId};
use crate::compile::types::Type;
use crate::compile::value::{self, Val};
use crate::game::machine::live::Instance;
use crate::package;
use crate::source::Span;

/// Something that abilities can modify or forbid, and its args.
pub type Call = (Target, Vec<Val>);

impl<'a> Inquiry<'a> {
    /// The calls that some ability modified or forbade while `work` ran, refusals first.
    pub(super) fn witnessing(&mut self, work: impl FnOnce(&mut Self)) -> Vec<Call> {
        let outer = self.m.witnessed.replace(Vec::new());
        work(self);
        let program = &self.code.program;
        let mut calls = Vec::new();
        for (mut listener, args) in std::mem::replace(&mut self.m.witnessed, outer).unwrap_or_default() {
            if let Target::Ignore(ignored) = program.sites[program.listeners[listener].site].target {
                listener = ignored;
            }
            let call = (program.sites[program.listeners[listener].site].target, args);
            if !calls.contains(&call) {
                calls.push(call);
            }
        }
        calls.sort_by_key(|(target, _)| !matches!(target, Target::Forbid(_)));
        calls
    }

    /// Explains a call, and then those that went into it.
    pub(super) fn explain_fully(&mut self, call: &Call) {
        for inner in self.witnessing(|inquiry| inquiry.explain(call)) {
            self.explain(&inner);
        }
    }

    pub(super) fn explain(&mut self, (target, args): &Call) {
        if self.findings.len() >= super::MOST_FINDINGS || !args.iter().all(|&arg| self.is_seen(arg)) {
            return;
        }
        let program = &self.code.program;
        match *target {
            Target::Forbid(step) => _ = self.explain_step(step, args),
            Target::Query(id) => {
                let (query, base) = (&program.queries[id], self.apply(program.queries[id].function, args));
                let span = program.functions[query.function].span;
                let patched = self.patched_reads(query, args);
                // A number that is just what a mod wrote is that mod's.
                let written = patched.iter().filter_map(|&(field, thing)| self.written_value(field, thing));
                let mut written =
                    written.filter(|node| matches!(node.value, package::Value::Int(it) if Some(it) == base));
                let start = written.next().map_or((base, true, span), |node| (base, false, node.span));
                self.explain_value((*target, args), Node::Query(id), &query.returns, start, query.modifiers);
                for (field, thing) in patched {
                    self.explain(&(Target::Field(field), vec![thing]));
                }
            }
            Target::Field(id) => self.explain_field(id, args),
            _ => {}
        }
    }

    /// The numbers that a query's own code reads, where a mod has written them.
    fn patched_reads(&mut self, query: &Query, args: &[Val]) -> Vec<(FieldId, Val)> {
        let (program, mut reads, mut patched) = (&self.code.program, Vec::new(), Vec::new());
        let function = &program.functions[query.function];
        // An arg of several kinds is read only under a test of its kind.
        let is_plain_arg = |at: u32| query.params.get(at as usize).is_some_and(|param| param.ty.kinds().len() <= 1);
        function.body.walk(&mut |expr| match (&expr.node, &expr.args[..]) {
            (&Node::Field(field), [thing]) if program.fields[field].ty == Type::Int => reads.push((field, thing)),
            _ => {}
        });
        for (field, thing) in reads {
            let mut needs_only_args = true;
            thing.walk(&mut |expr| needs_only_args &= !matches!(expr.node, Node::Local(at) if !is_plain_arg(at)));
            let Some(thing) = needs_only_args.then(|| self.value(thing, function.locals, args)).flatten() else {
                continue;
            };
            let author = self.written_value(field, thing).map(|node| &self.rules.tree().packages[node.package]);
            if author.is_some_and(|author| author.role == package::Role::Mod) && self.is_seen(thing) {
                patched.push((field, thing));
            }
        }
        patched
    }

    fn written_value(&self, field: FieldId, thing: Val) -> Option<&'a package::Node> {
        let (program, root) = (&self.code.program, &self.rules.tree().root);
        let field = &program.fields[field];
        match field.role {
            Role::Setting => root.get("setting")?.get(&field.name)?.get("value"),
            _ => root.get(&program.kinds[field.kind].name)?.get(&program.entry_of(thing)?.id)?.get(&field.name),
        }
    }

    fn is_seen(&mut self, value: Val) -> bool {
        let items = if value::is_list(value) { self.m.items(value).to_vec() } else { vec![value] };
        items.into_iter().all(|item| !value::is_thing(item) || self.m.sees(self.code, self.viewer, item))
    }

    fn explain_field(&mut self, id: FieldId, args: &[Val]) {
        let (program, thing) = (&self.code.program, args.first().copied().unwrap_or(0));
        let field = &program.fields[id];
        let held = self.m.veiled_field(self.code, thing, id);
        let span = self.written_value(id, thing).map_or(field.span, |node| node.span);
        let (node, base) = match field.role {
            Role::Query if held > 0 => (Node::CodeField(id), self.apply(held as usize - 1, args)),
            Role::Fixed | Role::Setting => (Node::Field(id), Some(held)),
            _ => return,
        };
        self.explain_value((Target::Field(id), args), node, &field.ty, (base, false, span), field.modifiers);
    }

    fn explain_value(
        &mut self,
        (target, args): (Target, &[Val]),
        node: Node,
        ty: &Type,
        (base, is_code, span): (Option<Val>, bool, Span),
        site: Option<SiteId>,
    ) {
        let (Some(base), Some(value)) = (base, self.call(node, args)) else { return };
        let base = format!("{} to start with", self.worded(base, ty));
        let mut reasons = vec![if is_code { self.quoting(base, span) } else { self.reason(base, "", span) }];
        let mut changes = Vec::new();
        for instance in self.applying(site, args) {
            let Effect::Modifies(made) = &self.code.program.listeners[instance.listener()].effect else { continue };
            for &(change, amount) in made {
                let amount = self.apply(amount, &with_bearer(args, instance)).unwrap_or(0);
                let words = self.worded(amount, ty);
                let words = match change {
                    Change::Set => format!("set to {words}"),
                    Change::Add => format!("{amount:+}"),
                    Change::Multiply => format!("times {words}"),
                    Change::AtLeast => format!("at least {words}"),
                    Change::AtMost => format!("at most {words}"),
                    Change::Include => format!("with {words}"),
                    Change::Exclude => format!("without {words}"),
                };
                changes.push((change as usize, self.credit(&words, instance, args)));
            }
        }
        changes.sort_by_key(|(turn, _)| *turn);
        reasons.extend(changes.into_iter().flat_map(|(_, reasons)| reasons));
        let summary = format!("{} is {}", self.subject(target, args), self.worded(value, ty));
        self.add_about(self.signature(target).0, summary, reasons);
    }

    /// Whether a step is refused, and why.
    pub(super) fn refusal(&mut self, step: StepId, args: &[Val]) -> Option<(bool, Vec<Reason>)> {
        let declared = &self.code.program.steps[step];
        let (refused, mut reasons) = (self.call(Node::Can(step), args)? == 0, Vec::new());
        if let Some(requires) = declared.requires.filter(|&requires| self.apply(requires, args) == Some(0)) {
            let span = self.code.program.functions[requires].span;
            let told =
                declared.unmet.and_then(|unmet| self.apply(unmet, args)).map(|text| self.worded(text, &Type::Text));
            let told = told.filter(|told| !told.is_empty()).unwrap_or_else(|| "it is not possible now".to_owned());
            reasons.push(self.quoting(told, span));
        }
        for instance in self.applying(declared.forbids, args) {
            reasons.extend(self.credit("forbidden", instance, args));
        }
        Some((refused, reasons))
    }

    fn explain_step(&mut self, step: StepId, args: &[Val]) -> Option<()> {
        let (refused, reasons) = self.refusal(step, args)?;
        let verdict = if refused { "not allowed" } else { "allowed" };
        let summary = format!("{} is {verdict}", self.subject(Target::Forbid(step), args));
        self.add_about(self.signature(Target::Forbid(step)).0, summary, reasons);
        Some(())
    }

    fn call(&mut self, node: Node, args: &[Val]) -> Option<Val> {
        let count = args.len() as u32;
        self.value(&Expr { node, args: (0..count).map(Expr::local).collect() }, count, args)
    }

    /// The live abilities at a site whose conditions hold, whether or not something ignores them.
    pub(super) fn applying(&mut self, site: Option<SiteId>, args: &[Val]) -> Vec<Instance> {
        let mut live = self.live(site);
        live.retain(|&instance| {
            let condition = self.code.program.listeners[instance.listener()].condition;
            self.apply(condition, &with_bearer(args, instance)).is_some_and(|holds| holds != 0)
        });
        live
    }

    /// Names the ability that does something, and then those that lift it.
    fn credit(&mut self, deed: &str, instance: Instance, args: &[Val]) -> Vec<Reason> {
        let lifters = self.applying(self.code.program.listeners[instance.listener()].ignored_by, args);
        let mut reasons = vec![self.by(deed, instance)];
        reasons.extend(lifters.into_iter().map(|lifter| self.by("but that is lifted", lifter)));
        reasons
    }

    pub(super) fn by(&mut self, deed: &str, instance: Instance) -> Reason {
        let program = &self.code.program;
        let id = program.listeners[instance.listener()].ability;
        let ability = &program.abilities[id];
        let holder = match instance.holder() {
            holder if holder == 0 || holder == program.game => String::new(),
            holder => format!(" ({})", self.worded(holder, &Type::None)),
        };
        // A general rule that has only an id has no name that a player would know.
        let is_a_mods = self.rules.tree().author_of(ability.span.file).is_some_and(|it| it.role == package::Role::Mod);
        let is_nameless = ability.origin == Origin::Game && !is_a_mods && self.written(id, "name").is_none();
        let name = if is_nameless && !ability.text.is_empty() { "the rules" } else { &ability.name };
        let rule = program.abilities.get_index(id).map(|(path, _)| path.clone()).unwrap_or_default();
        Reason { rule, ..self.reason(format!("{deed} by {name}{holder}"), &ability.text, ability.span) }
    }

    pub(super) fn worded(&mut self, value: Val, ty: &Type) -> String {
        self.m.worded(self.code, value, ty, self.viewer)
    }
}

fn with_bearer(args: &[Val], instance: Instance) -> Vec<Val> {
    [args, &[instance.this(), instance.holder()]].concat()
}
