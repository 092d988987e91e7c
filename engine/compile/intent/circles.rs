//! An ability that reads the very value that it changes, or takes the very step that sets it off.

use rustc_hash::FxHashSet;

use super::{Reader, Whose, contains, with_key};
use crate::compile::Program;
use crate::compile::ability::{Effect, Target};
use crate::compile::ir::{Action, Expr, Node};
use crate::compile::program::{FunctionId, ListenerId, Window};
use crate::package::{PackageId, bare};
use crate::source::{Code, Diagnostic, Span};

pub const WAY_OUT: &str = "each reading runs this ability again. To build on the value so far, use `add`, `multiply`, \
    `at_least` or `at_most`. To read it for other things, leave those out in `if`";

pub struct Circle {
    /// Of the query, the field or the step.
    pub name: String,
    pub span: Span,
    pub package: PackageId,
    /// Whether it reads the value for the same args, which can never end.
    pub is_tight: bool,
}

/// Where a listener reads its own site, by itself or through queries.
pub fn circle(program: &Program, id: ListenerId) -> Option<Circle> {
    let listener = &program.listeners[id];
    let target = program.sites[listener.site].target;
    let is_it = |expr: &Expr| match (&expr.node, target) {
        (Node::Query(read), Target::Query(own)) | (Node::Can(read), Target::Forbid(own)) => *read == own,
        (Node::Field(read) | Node::CodeField(read), Target::Field(own)) => *read == own,
        _ => false,
    };
    let mut functions = vec![listener.condition];
    match &listener.effect {
        Effect::Acts(_) => return None,
        Effect::Holds => {}
        Effect::Modifies(changes) => functions.extend(changes.iter().map(|&(_, amount)| amount)),
    }
    let mut seen = FxHashSet::default();
    let function = &program.functions[*functions.iter().find(|&&it| reaches(program, it, &is_it, &mut seen))?];
    let name = match target {
        Target::Query(query) => bare(program.queries.get_index(query)?.0).to_owned(),
        Target::Forbid(step) => format!("can {}", bare(program.step_name(step))),
        Target::Field(field) => {
            let field = &program.fields[field];
            format!("{}.{}", bare(&program.kinds[field.kind].name), bare(&field.name))
        }
        _ => return None,
    };
    let is_own = |(arg, local): (&Expr, u32)| matches!(arg.node, Node::Local(given) if given == local);
    let is_tight = contains(&function.body, &|part| is_it(part) && part.args.iter().zip(0..).all(is_own));
    Some(Circle { name, span: function.span, package: program.abilities[listener.ability].package, is_tight })
}

fn reaches(
    program: &Program,
    from: FunctionId,
    is_it: &impl Fn(&Expr) -> bool,
    seen: &mut FxHashSet<FunctionId>,
) -> bool {
    let (mut waiting, mut found) = (vec![from], false);
    while let Some(function) = waiting.pop().filter(|_| !found) {
        program.functions[function].body.walk(&mut |part| match part.node {
            _ if is_it(part) => found = true,
            Node::Query(query) | Node::Search(_, query) if seen.insert(program.queries[query].function) => {
                waiting.push(program.queries[query].function);
            }
            _ => {}
        });
    }
    found
}

impl Reader<'_> {
    pub(super) fn circles(&self) -> Vec<Diagnostic> {
        let circles =
            self.abilities().filter_map(|(_, it, _)| it.listeners.iter().find_map(|&it| circle(self.program, it)));
        let report = |Circle { name, span, is_tight, .. }| {
            let report = if is_tight {
                Diagnostic::error(
                    Code::ReadsItself,
                    format!("this ability changes `{name}` and reads it, which never ends"),
                )
            } else {
                Diagnostic::warning(
                    Code::ReadsItself,
                    format!("this ability changes `{name}` and reads it, which may never end"),
                )
            };
            report.label(span, "this reads it").help(WAY_OUT)
        };
        circles.map(report).collect()
    }

    pub(super) fn echoes(&self) -> Vec<Diagnostic> {
        let (program, mut found) = (self.program, Vec::new());
        for (id, ability, table) in self.abilities().filter(|(_, it, _)| self.is_homemade(it.span)) {
            let limits = ["if", "pay", "once_per", "sets_itself_off"];
            let is_limited = limits.iter().any(|key| table.get(key).is_some())
                || program.intent.whose.get(&id) == Some(&Whose::Others);
            let echo = ability.listeners.iter().map(|&it| &program.listeners[it]).find_map(|listener| {
                let (Effect::Acts(act), Target::Window(step, window)) =
                    (&listener.effect, program.sites[listener.site].target)
                else {
                    return None;
                };
                let mut effects = program.routines[act.perform].body.iter();
                // An amount that is worked out may dwindle to nothing.
                let is_worked_out = |arg: &Expr| matches!(arg.node, Node::Arithmetic(..));
                let call = effects.find(|it| {
                    matches!(&it.action, Action::Call(called, args) if *called == step && !args.iter().any(is_worked_out))
                });
                let is_forced = program.functions[act.optional].body.as_constant() == Some(0);
                call.filter(|_| act.sets_itself_off && is_forced && window != Window::Instead)
            });
            let Some(call) = echo.filter(|_| !is_limited) else { continue };
            let line = "sets_itself_off = false";
            let mut warning = Diagnostic::warning(Code::ReadsItself, "this ability sets itself off, again and again")
                .label(call.span, "this is the very step that it waits for")
                .help(format!("to have it happen once each time, add the line `{line}`"));
            warning.fixes.extend(with_key(self.sources, table, format!("Add `{line}`"), line));
            found.push(warning);
        }
        found
    }
}
