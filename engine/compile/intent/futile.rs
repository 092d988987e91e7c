//! Effects that can never do anything: a call that its step always refuses, and a `do` with nothing in it.

use rustc_hash::FxHashSet;

use super::Reader;
use crate::compile::ability::Target;
use crate::compile::ir::{Action, Arithmetic, Compare, Expr, Node};
use crate::compile::program::{StepId, Window};
use crate::compile::types::Type;
use crate::compile::value::Val;
use crate::package::bare;
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::tokens::{closer, tokens};

impl Reader<'_> {
    pub(super) fn refused_calls(&self) -> Vec<Diagnostic> {
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        for stmt in self.program.routines.iter().flat_map(|routine| routine.statements()) {
            let Action::Call(step, args) = &stmt.action else { continue };
            if self.is_homemade(stmt.span) {
                found.extend(self.refusal(*step, args, stmt.span).filter(|it| seen.insert(it.place())));
            }
        }
        found
    }

    fn refusal(&self, step: StepId, args: &[Expr], span: Span) -> Option<Diagnostic> {
        let (program, amounts) = (self.program, self.amounts(step, args));
        let requires = &program.functions[program.steps[step].requires?];
        if settled(&requires.body, &amounts) != Some(0) || settled(&requires.body, &[]).is_some() {
            return None;
        }
        let span = self.whole_call(span);
        let (name, written) = (bare(program.step_name(step)), self.sources.snippet(span));
        let needs = self.sources.snippet(requires.span);
        let needs = needs.trim_matches(['"', '\'']).split_whitespace().collect::<Vec<_>>().join(" ");
        let warning = Diagnostic::warning(Code::DoesNothing, format!("`{name}` does nothing when it is told this"))
            .label(span, "always skipped")
            .help(format!("it is done only if `{needs}`"));
        let opposite = program.intent.guarded.values().find_map(|steps| match steps[..] {
            [adds, takes, ..] if adds == step => Some(takes),
            [adds, takes, ..] if takes == step => Some(adds),
            _ => None,
        });
        let is_negative = amounts.iter().flatten().any(|&amount| amount < 0) && written.matches('-').count() == 1;
        let opposite = opposite.filter(|&other| is_negative && program.steps[other].arity == args.len());
        let Some((other, told)) = opposite.zip(written.strip_prefix(name)) else { return Some(warning) };
        let call = format!("{}{}", bare(program.step_name(other)), told.replace('-', ""));
        let help = format!("it is done only if `{needs}`\ndid you mean `{call}`?");
        Some(warning.help(help).fix(format!("Write `{call}`"), span, call))
    }

    /// The place of a call with its args, given the place of its name.
    fn whole_call(&self, name: Span) -> Span {
        let Some((start, _)) = name.inner else { return name };
        let (start, text) = (start as usize, self.sources.snippet(name.within(start as usize..u32::MAX as usize)));
        let tokens = tokens(&text, 0..text.len());
        let close = tokens.get(1).filter(|open| open.is(&["("])).and_then(|_| closer(&tokens, 1));
        close.map_or(name, |close| name.within(start..start + tokens[close].end()))
    }

    /// For each arg of a call, its number if that is the same in every game.
    fn amounts(&self, step: StepId, args: &[Expr]) -> Vec<Option<Val>> {
        let params = self.program.steps[step].params().iter();
        params.zip(args).map(|(param, arg)| settled(arg, &[]).filter(|_| param.ty == Type::Int)).collect()
    }

    pub(super) fn empty_effects(&self) -> Vec<Diagnostic> {
        let (program, mut found) = (self.program, Vec::new());
        for (_, ability, table) in self.abilities() {
            let Some(effect) = table.get("do").filter(|effect| self.is_homemade(effect.span)) else { continue };
            let is_blank = |line: &str| line.trim().is_empty() || line.trim().starts_with('#');
            // To do nothing in place of a step is to stop it.
            let replaces = |&id: &usize| {
                matches!(program.sites[program.listeners[id].site].target, Target::Window(_, Window::Instead))
            };
            let is_empty = effect.text().is_some_and(|text| text.lines().all(is_blank));
            if is_empty && table.get("pay").is_none() && !ability.listeners.iter().any(replaces) {
                let warning = Diagnostic::warning(Code::DoesNothing, "this ability does nothing")
                    .label(effect.span, "no effect is written here")
                    .help("write what happens between the quotes; `houserule search` finds steps");
                found.push(warning);
            }
        }
        found
    }
}

/// The value of an expression, if the locals that are known are enough to settle it.
fn settled(expr: &Expr, locals: &[Option<Val>]) -> Option<Val> {
    let arg = |at: usize| settled(expr.args.get(at)?, locals);
    match expr.node {
        Node::Const(value) => Some(value),
        Node::Local(local) => *locals.get(local as usize)?,
        Node::Not => Some(Val::from(arg(0)? == 0)),
        Node::And => (0..expr.args.len()).any(|at| arg(at) == Some(0)).then_some(0),
        Node::Or => (0..expr.args.len()).all(|at| arg(at) == Some(0)).then_some(0),
        Node::Arithmetic(Arithmetic::Add, _) => arg(0)?.checked_add(arg(1)?),
        Node::Arithmetic(Arithmetic::Subtract, _) => arg(0)?.checked_sub(arg(1)?),
        Node::Compare(how) => {
            let order = arg(0)?.cmp(&arg(1)?);
            Some(Val::from(match how {
                Compare::Equal => order.is_eq(),
                Compare::NotEqual => order.is_ne(),
                Compare::Less => order.is_lt(),
                Compare::LessOrEqual => order.is_le(),
                Compare::Greater => order.is_gt(),
                Compare::GreaterOrEqual => order.is_ge(),
            }))
        }
        _ => None,
    }
}
