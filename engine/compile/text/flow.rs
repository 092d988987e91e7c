//! Statements that steer: blocks, conditions, loops and ways out.

use super::Typed;
use super::scope::Binding;
use crate::compile::Compiler;
use crate::compile::ability::acting;
use crate::compile::ir::{Action, Arithmetic, Block, Compare, Expr, Label, Node, Stmt};
use crate::compile::program::Window;
use crate::compile::types::Type;
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::ast::{self, ExprKind, Guard, Name, Operator, StmtKind, TypeExpr};

impl Compiler<'_> {
    /// A block, whose names stay in scope. An `ask` with nothing to choose skips the rest of it.
    pub(super) fn statements(&mut self, block: &[ast::Stmt], span: Span) -> Block {
        let label = self.new_label();
        let (compiled, skipped) =
            self.skipping_to(label, |compiler| block.iter().for_each(|stmt| compiler.statement(stmt)));
        if skipped { vec![Stmt { action: Action::Labelled(label, compiled), span }] } else { compiled }
    }

    pub(super) fn block(&mut self, block: &[ast::Stmt], span: Span) -> Block {
        self.scoped(|compiler| compiler.statements(block, span))
    }

    fn skipping_to(&mut self, label: Label, compile: impl FnOnce(&mut Self)) -> (Block, bool) {
        let outer = std::mem::replace(&mut self.body.skip, (label, false));
        let (block, ()) = self.gather(compile);
        (block, std::mem::replace(&mut self.body.skip, outer).1)
    }

    fn statement(&mut self, stmt: &ast::Stmt) {
        let span = stmt.span;
        match &stmt.kind {
            StmtKind::Let(name, ty, value) => self.declare_variable(name, ty.as_ref(), value),
            StmtKind::Do(expr) => self.standing_alone(expr),
            StmtKind::If(guard, then, otherwise) => {
                let (condition, then) = self.scoped(|compiler| (compiler.guard(guard), compiler.block(then, span)));
                let otherwise = self.scoped(|compiler| {
                    if guard.name.is_none() {
                        compiler.narrow(&guard.value, false);
                    }
                    compiler.block(otherwise, span)
                });
                self.emit(Action::If(condition, then, otherwise), guard.value.span);
            }
            StmtKind::For(binder, body) => self.breakable(span, |compiler, _| {
                compiler.for_each(binder, span, |compiler| {
                    let body = compiler.block(body, span);
                    compiler.emit_all(body);
                });
            }),
            StmtKind::While(guard, body) => self.breakable(span, |compiler, exit| {
                let (body, _) = compiler.skipping_to(exit, |compiler| {
                    let condition = compiler.guard(guard);
                    compiler.exit_unless(condition, exit, guard.value.span);
                    body.iter().for_each(|stmt| compiler.statement(stmt));
                });
                compiler.emit(Action::Loop(body), guard.value.span);
            }),
            StmtKind::Repeat(times, body) => self.repeat(times, body, span),
            StmtKind::Break => match self.body.leave {
                Some(exit) => self.emit(Action::Exit(exit), span),
                None => self.error(Code::Misplaced, span, "`break` leaves a loop", "this is in none"),
            },
            StmtKind::Return(value) => self.finish(value.as_ref(), span),
            StmtKind::Expect(condition) => self.expect_that(condition),
            StmtKind::Cancel => self.cancel(span),
            StmtKind::Stop(name) => {
                let Some(step) = self.step_named(&name.text, name.span) else { return };
                let is_own = self.body.context.window.is_some_and(|(own, _)| own == step);
                let frame = if is_own { Expr::local(acting::EVENT) } else { Expr::new(Node::Running(step), []) };
                self.emit(Action::Unwind { frame, cancel: false, after_ability: self.body.context.in_ability }, span);
            }
            _ => self.effect(stmt),
        }
    }

    fn declare_variable(&mut self, name: &Name, written: Option<&TypeExpr>, value: &ast::Expr) {
        let Typed { expr, ty } = match written.map(|written| self.resolve_type(written)) {
            Some(ty) => Typed::new(self.typed(value, &ty), ty),
            None => self.value(value, &Type::Unknown),
        };
        let expr = self.coerce(Typed::new(expr, ty.clone()), &ty, value.span);
        let ty = if ty == Type::Nothing { Type::Unknown } else { ty };
        self.mention_variable(name, &ty);
        let takes = Some(if ty.kinds().is_empty() { ty.clone() } else { ty.optional() });
        let value = self.emit_into(ty, value.span, |local| Action::Set(local, expr));
        self.body.scope.push(Binding { name: name.text.clone(), value, takes });
    }

    fn standing_alone(&mut self, expr: &ast::Expr) {
        if let ExprKind::Name(name) = &expr.kind
            && let Some(step) = self.meant_step(&name.text, name.span)
        {
            let step = self.admit(step, &name.text, name.span);
            self.call_step(step, &[], name);
            return;
        }
        let (mut block, value) = self.gather(|compiler| compiler.value(expr, &Type::Unknown));
        if block.is_empty() && value.ty != Type::Unknown {
            let mut diagnostic = Diagnostic::error(Code::Misplaced, "this works out a value, and does nothing with it");
            if matches!(expr.kind, ExprKind::Binary(Operator::Equal, ..)) {
                diagnostic = diagnostic.help("to change something, write one `=`");
            }
            self.report(diagnostic.label(expr.span, "this is not an effect"));
        }
        block.pop_if(|last| matches!(last.action, Action::TakeResult(_)));
        self.emit_all(block);
    }

    /// The condition of an `if` or a `while`. What it names or narrows stays in scope.
    fn guard(&mut self, guard: &Guard) -> Expr {
        let Some(name) = &guard.name else {
            let condition = self.typed(&guard.value, &Type::Bool);
            self.narrow(&guard.value, true);
            return condition;
        };
        let Typed { expr, ty } = self.value(&guard.value, &Type::Unknown);
        let expr = self.coerce(Typed::new(expr, ty.clone()), &ty, guard.value.span);
        self.mention_variable(name, &ty.required());
        let (none, local) = (ty.optional().blank(), self.bind(&name.text, ty.required()));
        self.emit(Action::Set(local, expr), guard.value.span);
        Expr::local(local).differs_from(none)
    }

    fn breakable(&mut self, span: Span, compile: impl FnOnce(&mut Self, Label)) {
        let exit = self.new_label();
        let outer = self.body.leave.replace(exit);
        let (block, ()) = self.gather(|compiler| compiler.scoped(|compiler| compile(compiler, exit)));
        self.body.leave = outer;
        self.emit(Action::Labelled(exit, block), span);
    }

    pub(in crate::compile) fn exit_unless(&mut self, condition: Expr, exit: Label, span: Span) {
        self.emit(Action::If(condition, Block::new(), vec![Stmt { action: Action::Exit(exit), span }]), span);
    }

    pub(in crate::compile) fn emit_loop(&mut self, exit: Label, body: Block, span: Span) {
        self.emit(Action::Labelled(exit, vec![Stmt { action: Action::Loop(body), span }]), span);
    }

    fn repeat(&mut self, times: &ast::Expr, body: &[ast::Stmt], span: Span) {
        let (count, left) = (self.typed(times, &Type::Int), self.new_local());
        self.emit(Action::Set(left, count), times.span);
        self.breakable(span, |compiler, exit| {
            let (body, ()) = compiler.gather(|compiler| {
                compiler.exit_unless(Expr::local(left).compare(Compare::Greater, Expr::ZERO), exit, times.span);
                let fewer = Expr::new(Node::Arithmetic(Arithmetic::Subtract, span), [Expr::local(left), Expr::TRUE]);
                compiler.emit(Action::Set(left, fewer), times.span);
                let body = compiler.block(body, span);
                compiler.emit_all(body);
            });
            compiler.emit(Action::Loop(body), times.span);
        });
    }

    fn finish(&mut self, value: Option<&ast::Expr>, span: Span) {
        match (value, self.body.context.result.clone()) {
            (Some(value), Some((local, ty))) => {
                let result = self.typed(value, &ty);
                self.emit(Action::Set(local, result), span);
            }
            (Some(value), None) => self.error(
                Code::Misplaced,
                value.span,
                "only a step with `returns` gives a value",
                "nothing takes this",
            ),
            (None, _) => {}
        }
        self.emit(Action::Return, span);
    }

    fn cancel(&mut self, span: Span) {
        if self.body.context.window.is_none_or(|(_, window)| window == Window::After) {
            let diagnostic = Diagnostic::error(Code::Misplaced, "there is nothing to cancel here");
            let help =
                "`cancel` belongs in an ability `on` \"before STEP\" or \"when STEP\"; `stop STEP` ends a running step";
            self.report(diagnostic.label(span, "no step is about to happen").help(help));
        }
        self.emit(Action::Unwind { frame: Expr::local(acting::EVENT), cancel: true, after_ability: true }, span);
    }
}
