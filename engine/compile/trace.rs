//! Makes a program say each step that it starts or skips, and each ability that it uses.
//!
//! The lines are ordinary `say` statements, so a program that is not traced pays nothing.

use super::Program;
use super::ability::{Target, acting};
use super::ir::{Action, Block, Expr, Node, Stmt};
use super::program::{Part, Purpose, StepId};
use super::types::Type;
use crate::source::Span;

impl Program {
    pub fn trace(&mut self) {
        self.traced = true;
        for id in 0..self.routines.len() {
            let mut routine = std::mem::take(&mut self.routines[id]);
            for block in [&mut routine.opening, &mut routine.body, &mut routine.finally] {
                self.trace_skips(block);
            }
            let line = match routine.purpose {
                Purpose::Step(step) => {
                    let args = (0..self.steps[step].arity as u32).map(Expr::local).collect();
                    Some(self.line(call(self, step, "", ""), args, routine.span))
                }
                Purpose::Use(listener) => {
                    let listener = &self.listeners[listener];
                    let path = self.abilities.get_index(listener.ability).map_or("", |(path, _)| path);
                    let text = format!("[{}] {path}", self.hook_name(self.sites[listener.site].target));
                    let (you, span) = (Expr::local(acting::YOU), routine.span);
                    let parts = vec![Part::Plain(format!("{text}, for ")), Part::Value(Type::None)];
                    let for_player = self.line(parts, vec![you.clone()], span);
                    let for_nobody = self.line(vec![Part::Plain(text)], Vec::new(), span);
                    Some(Stmt { action: Action::If(you.differs_from(0), vec![for_player], vec![for_nobody]), span })
                }
                Purpose::Effect | Purpose::Scenario => None,
            };
            routine.opening.splice(0..0, line);
            self.routines[id] = routine;
        }
    }

    /// A site as an ability's verb names it.
    pub fn hook_name(&self, target: Target) -> String {
        match target {
            Target::Window(step, window) => {
                format!("{} {}", ["before", "when", "instead", "after"][window as usize], self.step_name(step))
            }
            Target::Menu(menu) => format!("offer {}", self.menus.get_index(menu).map_or("", |(name, _)| name)),
            Target::Whenever => "whenever".to_owned(),
            Target::Query(_) | Target::Field(_) => "modify".to_owned(),
            Target::Forbid(_) => "forbid".to_owned(),
            Target::Ignore(_) => "ignore".to_owned(),
        }
    }

    fn trace_skips(&mut self, block: &mut Block) {
        for mut stmt in std::mem::take(block) {
            stmt.action.blocks_mut().into_iter().for_each(|inner| self.trace_skips(inner));
            if let Action::Call(step, args) = &stmt.action {
                let line = self.line(call(self, *step, "| ", " is skipped"), args.clone(), stmt.span);
                let can = Expr { node: Node::Can(*step), args: args.clone() };
                block.push(Stmt { action: Action::If(can.negated(), vec![line], Vec::new()), span: stmt.span });
            }
            block.push(stmt);
        }
    }

    fn line(&mut self, mut parts: Vec<Part>, args: Vec<Expr>, span: Span) -> Stmt {
        parts.insert(0, Part::Indent);
        self.templates.push(parts);
        Stmt { action: Action::Say(Expr { node: Node::Text(self.templates.len() - 1), args }, None), span }
    }
}

fn call(program: &Program, step: StepId, before: &str, after: &str) -> Vec<Part> {
    let mut parts = vec![Part::Plain(format!("{before}{}(", program.step_name(step)))];
    for (position, param) in program.steps[step].params().iter().enumerate() {
        let comma = if position == 0 { "" } else { ", " };
        parts.extend([Part::Plain(format!("{comma}{} = ", param.name)), Part::Value(param.ty.clone())]);
    }
    parts.push(Part::Plain(format!("){after}")));
    parts
}
