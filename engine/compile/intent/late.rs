//! An ability that changes a step's arg when the step is over.

use super::Reader;
use crate::compile::ability::{Target, acting};
use crate::compile::ir::{Action, Node};
use crate::compile::program::Window;
use crate::source::{Code, Diagnostic};

impl Reader<'_> {
    pub(super) fn late_changes(&self) -> Vec<Diagnostic> {
        let (program, mut found) = (self.program, Vec::new());
        for (_, ability, table) in self.abilities() {
            let &[listener] = &ability.listeners[..] else { continue };
            let Target::Window(step, Window::After) = program.sites[program.listeners[listener].site].target else {
                continue;
            };
            for stmt in self.code_of(listener).1.iter().flat_map(|routine| routine.statements()) {
                let Action::SetFrameVar(frame, local, _) = &stmt.action else { continue };
                let is_hooked = matches!(frame.node, Node::Local(acting::EVENT));
                let Some(arg) = program.steps[step].params().get(*local as usize).filter(|_| is_hooked) else {
                    continue;
                };
                let message =
                    format!("`{}` is over by now, so changing `{}` does nothing", program.step_name(step), arg.name);
                let mut warning = Diagnostic::warning(Code::NeverRunning, message)
                    .label(stmt.span, "too late")
                    .help("hook it with `when`, which comes before the step is done");
                if let Some(on) = table.get("on").filter(|on| on.text().is_some_and(|text| text.starts_with("after ")))
                {
                    warning = warning.fix("Write `when`", on.span.within(0.."after".len()), "when");
                }
                found.push(warning);
            }
        }
        found
    }
}
