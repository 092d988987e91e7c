//! Which question of the rules a decision is. docs/language.md gives the forms of these ids.

use super::Machine;
use crate::compile::ability::Target;
use crate::compile::program::{Program, Purpose, Window};
use crate::game::link::Code;
use crate::game::link::ops::{Form, Op, Routine};

impl Machine {
    /// The id of the open decision's ask.
    pub fn ask_id(&self, code: &Code) -> String {
        let program = &code.program;
        let (Some(frame), Some((routine, op))) =
            (self.frames.last(), self.instruction(code, self.frames.len().wrapping_sub(1)))
        else {
            return String::new();
        };
        match op {
            Op::Ask(ask) => match (&ask.name, &ask.form) {
                (Some(name), _) => format!("{}:{name}", author(program, routine)),
                (None, Form::Menu(menu)) => format!("menu.{}", program.menus.get_index(*menu).map_or("", |it| it.0)),
                (None, _) => {
                    let is_counted = |op: &&Op| matches!(op, Op::Ask(ask) if ask.name.is_none() && !matches!(ask.form, Form::Menu(_)));
                    match routine.ops.iter().take(frame.pc as usize).filter(is_counted).count() {
                        0 => author(program, routine).to_owned(),
                        earlier => format!("{}#{}", author(program, routine), earlier + 1),
                    }
                }
            },
            Op::Window { site, .. } => window_id(program, program.sites[*site].target),
            _ => String::new(),
        }
    }

    /// Whether the open decision is a timing window's.
    pub fn is_in_window(&self, code: &Code) -> bool {
        matches!(self.instruction(code, self.frames.len().wrapping_sub(1)), Some((_, Op::Window { .. })))
    }

    pub fn innermost_step<'a>(&self, code: &'a Code) -> &'a str {
        // Where a decision was interrupted may tell of its player's hand.
        let frames = self.frames.iter().skip(self.interrupted_frames());
        let step = frames.rev().find_map(|frame| match code.routine(frame.routine as usize).purpose {
            Purpose::Step(step) => Some(step),
            _ => None,
        });
        step.map_or("", |step| code.program.step_name(step))
    }
}

/// The step, the ability or the field in which a routine is written.
fn author<'a>(program: &'a Program, routine: &Routine) -> &'a str {
    let path = match routine.purpose {
        Purpose::Step(step) => return program.step_name(step),
        Purpose::Use(listener) => Some(program.abilities[program.listeners[listener].ability].coverage),
        Purpose::Effect | Purpose::Scenario => routine.coverage,
    };
    path.and_then(|path| program.coverage.get(path)).map_or("effect", String::as_str)
}

/// As an ability's `on` names it.
pub fn window_id(program: &Program, target: Target) -> String {
    let Target::Window(step, window) = target else { return "whenever".to_owned() };
    let word = match window {
        Window::Before => "before",
        Window::When => "when",
        Window::Instead => "instead",
        Window::After => "after",
    };
    format!("{word} {}", program.step_name(step))
}
