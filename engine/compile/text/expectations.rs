//! Conditions that must hold, taken apart so that a failure can show which part, which item and which values.

use super::lists::item_name;
use super::meanings::Callee;
use crate::compile::Compiler;
use crate::compile::ir::{Action, Expectation, Expr};
use crate::compile::types::Type;
use crate::source::Span;
use crate::syntax::ast::{self, Comprehension, ExprKind, Operator};

impl Compiler<'_> {
    pub(super) fn expect_that(&mut self, condition: &ast::Expr) {
        let (inner, is_negated) = match &condition.kind {
            ExprKind::Binary(Operator::And, left, right) => {
                self.expect_that(left);
                self.narrow(left, true);
                return self.expect_that(right);
            }
            ExprKind::Not(negated) => (&**negated, true),
            _ => (condition, false),
        };
        if let Some(ExprKind::Comprehension(each)) = self.only_arg_of("all", condition).map(|arg| &arg.kind)
            && let (None, [clause], None) = (&each.item, &each.clauses[..], &each.by)
            && let Some(test) = &clause.condition
        {
            let clauses = vec![ast::Clause { condition: None, ..clause.clone() }];
            let binder = Comprehension { item: None, clauses, by: None };
            let for_each =
                |compiler: &mut Self| compiler.expect_of_each(&binder, condition.span, |it| it.expect_that(test));
            return self.with_acting(false, for_each);
        }
        self.body.compared = Some(Vec::new());
        let holds = self.pure(condition, &Type::Bool);
        let is_comparison = matches!(inner.kind, ExprKind::Binary(operator, ..) if operator != Operator::Or && operator != Operator::And);
        let mut shown = self.body.compared.take().filter(|_| is_comparison).unwrap_or_default();
        if let Some(list) = self.only_arg_of("any", inner).filter(|_| is_negated) {
            // Any error in it has been reported already.
            let found = self.found.len();
            let value = self.with_acting(false, |compiler| compiler.value(list, &Type::Unknown));
            self.found.truncate(found);
            shown.push((list.span, value.expr, value.ty));
        }
        self.emit_expectation(holds, shown, condition.span);
    }

    /// Emits expectations for each item of a list, which a failure names.
    pub(in crate::compile) fn expect_of_each(
        &mut self,
        binder: &Comprehension,
        span: Span,
        body: impl FnOnce(&mut Self),
    ) {
        self.for_each(binder, span, |compiler| {
            let (name, outer) = (item_name(binder).unwrap_or("it"), compiler.body.witnesses.len());
            compiler.body.witnesses.extend(compiler.variable(name).map(|item| (name.to_owned(), item.expr, item.ty)));
            body(compiler);
            compiler.body.witnesses.truncate(outer);
        });
    }

    /// What a built-in function of this name is called with.
    fn only_arg_of<'e>(&self, function: &str, expr: &'e ast::Expr) -> Option<&'e ast::Expr> {
        let ExprKind::Call(call) = &expr.kind else { return None };
        let (None, [arg]) = (&call.receiver, &call.args[..]) else { return None };
        let is_it = call.name.text == function && matches!(self.callee(&call.name)?.id, Callee::Function(_));
        (is_it && arg.name.is_none()).then_some(&arg.value)
    }

    pub(super) fn emit_expectation(&mut self, holds: Expr, shown: Vec<(Span, Expr, Type)>, span: Span) {
        let witnesses = self.body.witnesses.clone();
        self.emit(Action::Expect(Box::new(Expectation { holds, shown, witnesses })), span);
    }
}
