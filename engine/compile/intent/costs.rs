//! A cost among effects, which a player who cannot pay skips, to get the rest for nothing.

use rustc_hash::FxHashSet;

use super::{Reader, with_key};
use crate::compile::ir::{Action, Expr, Node, Stmt};
use crate::compile::program::{FieldId, FunctionId, PLAYER, Purpose, Routine, StepId};
use crate::package::Node as Table;
use crate::source::{Code, Diagnostic, Span};

/// The steps that some conditions ask `can` of, and the players' fields that they read.
#[derive(Default)]
struct Asked {
    steps: FxHashSet<StepId>,
    fields: FxHashSet<FieldId>,
    seen: FxHashSet<FunctionId>,
}

impl Reader<'_> {
    pub(super) fn skipped_costs(&self) -> Vec<Diagnostic> {
        let (program, mut found) = (self.program, Vec::new());
        for (_, ability, table) in self.abilities() {
            if let (functions, [_, perform]) = ability
                .listeners
                .first()
                .map(|&it| self.code_of(it))
                .as_ref()
                .map_or((&[][..], &[][..]), |(functions, routines)| (&functions[..], &routines[..]))
            {
                found.extend(self.skipped_in(perform, functions.first().copied(), Some(table)));
            }
        }
        for step in program.steps.values().filter(|step| self.table_at(step.span).is_some()) {
            let routine = &program.routines[step.routine];
            // A step that is a cost itself answers for those that it is made of.
            if !matches!(routine.purpose, Purpose::Step(step) if program.intent.costs.contains(&step)) {
                found.extend(self.skipped_in(routine, step.requires, None));
            }
        }
        found
    }

    fn skipped_in(&self, routine: &Routine, guard: Option<FunctionId>, ability: Option<&Table>) -> Option<Diagnostic> {
        let (program, statements) = (self.program, routine.statements());
        let cost = |stmt: &Stmt| match stmt.action {
            Action::Call(step, _) if program.intent.costs.contains(&step) => Some(step),
            _ => None,
        };
        let is_reward = |stmt: &&Stmt| {
            cost(stmt).is_none()
                && !matches!(stmt.action, Action::Say(..) | Action::Set(..) | Action::TakeResult(_) | Action::Ask(_))
                && !matches!(
                    stmt.action,
                    Action::If(..) | Action::For(..) | Action::Labelled(..) | Action::Loop(_) | Action::Exit(_)
                )
        };
        if !statements.iter().any(|stmt| cost(stmt).is_some()) || !statements.iter().any(is_reward) {
            return None;
        }
        let mut asked = Asked::default();
        guard.into_iter().for_each(|guard| self.note_asked(&program.functions[guard].body, &mut asked));
        for stmt in statements
            .iter()
            .filter(|stmt| matches!(stmt.action, Action::If(..) | Action::Ask(_) | Action::For(..) | Action::Set(..)))
        {
            stmt.action.exprs().into_iter().for_each(|test| self.note_asked(test, &mut asked));
        }
        let is_unguarded = |&(stmt, step): &(&Stmt, StepId)| {
            let mut needs = Asked::default();
            let requires = program.steps[step].requires.map(|requires| &program.functions[requires].body);
            requires.into_iter().for_each(|requires| self.note_asked(requires, &mut needs));
            !asked.steps.contains(&step)
                && needs.fields.is_disjoint(&asked.fields)
                && self.table_at(stmt.span).is_some()
        };
        let (stmt, step) = statements.iter().filter_map(|&stmt| Some((stmt, cost(stmt)?))).find(is_unguarded)?;
        let help = match ability {
            Some(_) => "put the cost under `pay`, so that only a player who can pay may use the ability".to_owned(),
            None => format!("test it first, with `can {}(...)` in `requires` or an `if`", program.step_name(step)),
        };
        let mut warning =
            Diagnostic::warning(Code::SkippedCost, "a player who cannot pay this skips it, and still gets the rest")
                .label(stmt.span, "this is a cost")
                .help(help);
        let is_first = statements.first().is_some_and(|first| std::ptr::eq(*first, stmt));
        warning.fixes.extend(ability.filter(|_| is_first).and_then(|ability| self.moved_to_pay(ability, stmt.span)));
        Some(warning)
    }

    fn note_asked(&self, expr: &Expr, asked: &mut Asked) {
        let program = self.program;
        expr.walk(&mut |part| match part.node {
            Node::Can(step) => _ = asked.steps.insert(step),
            Node::Field(field) if program.fields[field].kind == PLAYER => _ = asked.fields.insert(field),
            Node::Query(query) if asked.seen.insert(program.queries[query].function) => {
                self.note_asked(&program.functions[program.queries[query].function].body, asked);
            }
            _ => {}
        });
    }

    /// The fix for a cost that is an ability's first effect.
    fn moved_to_pay(&self, ability: &Table, call: Span) -> Option<crate::source::Fix> {
        let (text, start) =
            (ability.get("do").filter(|_| ability.get("pay").is_none())?.text()?, call.inner?.0 as usize);
        let mut depth = 0;
        let closes = |letter: char| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            letter == ')' && depth == 0
        };
        let end = start + text.get(start..)?.find(closes)? + 1;
        let rest = text[end..].trim_start_matches([' ', ';', '\r', '\n']);
        let line = format!("pay = {}", toml::Value::from(&text[start..end]));
        let fix = with_key(self.sources, ability, "Move the cost to `pay`", &line)?;
        Some(fix.and(call.within(start..text.len() - rest.len()), ""))
    }
}
