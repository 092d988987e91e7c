//! State that is changed directly, though only its steps should change it.

use super::Reader;
use crate::compile::ir::{Action, Stmt};
use crate::compile::program::{FieldId, Purpose, StepId};
use crate::compile::types::Type;
use crate::package::bare;
use crate::source::{Code, Diagnostic, Fix};

impl Reader<'_> {
    pub(super) fn bypassed_steps(&self) -> Vec<Diagnostic> {
        let (program, mut found) = (self.program, Vec::new());
        for routine in program.routines.iter().filter(|routine| routine.purpose != Purpose::Scenario) {
            for stmt in routine.statements() {
                let Action::SetField(_, field, _) = stmt.action else { continue };
                let Some(steps) = program.intent.guarded.get(&field) else { continue };
                let is_its_step = matches!(routine.purpose, Purpose::Step(step) if steps.contains(&step));
                if !is_its_step && self.table_at(stmt.span).is_some() {
                    found.push(self.bypass(stmt, field, steps));
                }
            }
        }
        found
    }

    fn bypass(&self, stmt: &Stmt, field: FieldId, steps: &[StepId]) -> Diagnostic {
        let name = bare(&self.program.fields[field].name);
        let names: Vec<&str> = steps.iter().take(3).map(|&step| self.program.step_name(step)).collect();
        let message = format!("this changes `{name}` directly, so the rules that go with a change do not run");
        let help = format!("call `{}` instead", names.join("` or `"));
        let mut warning = Diagnostic::warning(Code::BypassedStep, message).label(stmt.span, "changed here").help(help);
        if let Some(fix) = self.as_call(stmt, field, steps) {
            warning.help = fix.edits.first().map(|edit| format!("did you mean `{}`?", edit.text));
            warning.fixes.push(fix);
        }
        warning
    }

    /// `a.b += n` as a call of the first step, and `a.b -= n` of the second, if that takes the thing and the amount.
    fn as_call(&self, stmt: &Stmt, field: FieldId, steps: &[StepId]) -> Option<Fix> {
        let (start, end) = stmt.span.inner.map(|(start, end)| (start as usize, end as usize))?;
        let text = self.sources.snippet(stmt.span.within(0..u32::MAX as usize));
        let (thing, _) = text.get(start..end)?.rsplit_once('.')?;
        let rest = text.get(end..)?.trim_start();
        let step = *steps.get(["+=", "-="].iter().position(|sign| rest.starts_with(sign))?)?;
        let amount = rest[2..].split(['\n', ';', '}', '#']).next()?.trim_end();
        let (declared, field) = (&self.program.steps[step], &self.program.fields[field]);
        let [first, second, others @ ..] = declared.params() else { return None };
        let fits = Type::of(field.kind).fits(&first.ty)
            && field.ty.item().fits(&second.ty)
            && others.iter().all(|param| param.default.is_some() || param.ty.may_be_none())
            && amount.matches('(').count() == amount.matches(')').count();
        let call = format!("{}({thing}, {})", self.program.step_name(step), amount.trim_start());
        let whole = stmt.span.within(start..text.len() - rest.len() + 2 + amount.len());
        fits.then(|| Fix::replace(format!("Write `{call}`"), whole, call))
    }
}
