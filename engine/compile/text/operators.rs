//! Operators.

use super::Typed;
use crate::compile::Compiler;
use crate::compile::ir::{Arithmetic, Block, Builtin, Compare, Equality, Expr, Node};
use crate::compile::program::Part;
use crate::compile::types::Type;
use crate::compile::value::slot;
use crate::source::{Code, Span};
use crate::syntax::ast::{self, ExprKind, Operator};

impl Compiler<'_> {
    pub(super) fn binary(
        &mut self,
        operator: Operator,
        left: &ast::Expr,
        right: &ast::Expr,
        hint: &Type,
        span: Span,
    ) -> Typed {
        match operator {
            Operator::And | Operator::Or => self.logic(operator == Operator::And, left, right),
            Operator::Equal => self.equal(left, right),
            Operator::NotEqual => Typed::new(self.equal(left, right).expr.negated(), Type::Bool),
            Operator::Less => self.order(Compare::Less, left, right),
            Operator::LessOrEqual => self.order(Compare::LessOrEqual, left, right),
            Operator::Greater => self.order(Compare::Greater, left, right),
            Operator::GreaterOrEqual => self.order(Compare::GreaterOrEqual, left, right),
            Operator::In => self.member(left, right),
            Operator::To => Typed::new(
                Expr::new(Node::Range, [left, right].map(|end| self.typed(end, &Type::Int))),
                Type::Int.list(),
            ),
            Operator::OrElse => self.or_else(left, right, hint),
            _ => {
                let value = self.value(left, hint);
                self.combine(operator, (value, left.span), right, span)
            }
        }
    }

    /// Arithmetic, and `+` and `-` on lists and text.
    pub(super) fn combine(
        &mut self,
        operator: Operator,
        (left, left_span): (Typed, Span),
        right: &ast::Expr,
        span: Span,
    ) -> Typed {
        let arithmetic = match (operator, &left.ty) {
            (_, Type::Unknown) => {
                self.value(right, &self.any_thing());
                return Typed::UNKNOWN;
            }
            (Operator::Add, Type::Text) => {
                let right = self.value(right, &Type::Text);
                return self
                    .template(vec![Part::Value(Type::Text), Part::Value(right.ty)], vec![left.expr, right.expr]);
            }
            (Operator::Add | Operator::Subtract, Type::List(_)) => return self.combine_lists(operator, left, right),
            (Operator::Add, _) => Arithmetic::Add,
            (Operator::Subtract, _) => Arithmetic::Subtract,
            (Operator::Multiply, _) => Arithmetic::Multiply,
            (Operator::Divide, _) => Arithmetic::Divide,
            _ => Arithmetic::Remainder,
        };
        let args = [self.coerce(left, &Type::Int, left_span), self.typed(right, &Type::Int)];
        Typed::new(Expr::new(Node::Arithmetic(arithmetic, span), args), Type::Int)
    }

    fn combine_lists(&mut self, operator: Operator, left: Typed, right: &ast::Expr) -> Typed {
        let mut other = self.value(right, &left.ty);
        let is_item = !other.ty.is_list() || left.ty.item().is_list() && other.ty.fits(left.ty.item());
        let listed = if is_item { other.ty.required().list() } else { other.ty.clone() };
        let Some(ty) = left.ty.join(&listed) else {
            self.mismatch(&other.ty, &left.ty.spoken(&self.program), right.span);
            return Typed::UNKNOWN;
        };
        if operator == Operator::Add && is_item && !other.ty.may_be_none() {
            return Typed::new(Expr::builtin(Builtin::Append, [left.expr, other.expr]), ty);
        }
        let equality = self.equality(other.ty.item(), &[&other.expr]);
        if is_item {
            other.expr = self.as_list(other.clone(), &listed, right.span);
        }
        match operator {
            Operator::Add => Typed::new(Expr::builtin(Builtin::Concat, [left.expr, other.expr]), ty),
            _ => Typed::new(Expr::builtin(Builtin::Without(equality), [left.expr, other.expr]), left.ty),
        }
    }

    pub(super) fn negate(&mut self, inner: &ast::Expr, span: Span) -> Typed {
        let value = self.typed(inner, &Type::Int);
        let negated = match value.as_constant() {
            Some(number) => Expr::constant(-number),
            None => Expr::new(Node::Arithmetic(Arithmetic::Subtract, span), [Expr::ZERO, value]),
        };
        Typed::new(negated, Type::Int)
    }

    fn logic(&mut self, both: bool, left: &ast::Expr, right: &ast::Expr) -> Typed {
        let first = self.typed(left, &Type::Bool);
        let second = self.scoped(|compiler| {
            compiler.narrow(left, both);
            compiler.gather(|compiler| compiler.typed(right, &Type::Bool))
        });
        match (second.0.is_empty(), both) {
            (true, true) => Typed::new(first.and(second.1), Type::Bool),
            (true, false) => Typed::new(first.or(second.1), Type::Bool),
            (false, true) => self.either(first, second, (Block::new(), Expr::ZERO), Type::Bool, left.span),
            (false, false) => self.either(first, (Block::new(), Expr::TRUE), second, Type::Bool, left.span),
        }
    }

    fn or_else(&mut self, left: &ast::Expr, right: &ast::Expr, hint: &Type) -> Typed {
        let first = self.value(left, hint);
        let (block, second) =
            self.gather(|compiler| compiler.value(right, if *hint == Type::Unknown { &first.ty } else { hint }));
        let blank = if first.ty == Type::Int { Type::MaybeInt.blank() } else { first.ty.blank() };
        let local = self.new_local();
        let (present, fallback, ty) =
            self.unify(Typed::new(Expr::local(local), first.ty.required()), second, right.span);
        if block.is_empty() {
            return Typed::new(
                Expr::new(Node::Let(local), [first.expr, Expr::local(local).is(blank).pick(fallback, present)]),
                ty,
            );
        }
        self.emit(crate::compile::ir::Action::Set(local, first.expr), left.span);
        self.either(Expr::local(local).is(blank), (block, fallback), (Block::new(), present), ty, left.span)
    }

    /// Whether its type is best found from the other side of a comparison.
    fn needs_hint(&self, expr: &ast::Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => self.binding(&name.text).is_none() && self.program.ids.contains_key(&name.text),
            kind => matches!(kind, ExprKind::List(_)),
        }
    }

    fn note_sides(&mut self, sides: [(&ast::Expr, &Typed); 2]) {
        if let Some(compared) = &mut self.body.compared {
            let telling = sides.into_iter().filter(|(_, side)| side.expr.as_constant().is_none());
            *compared = telling.map(|(written, side)| (written.span, side.expr.clone(), side.ty.clone())).collect();
        }
    }

    fn order(&mut self, how: Compare, left: &ast::Expr, right: &ast::Expr) -> Typed {
        let [a, b] = [left, right].map(|side| Typed::new(self.typed(side, &Type::Int), Type::Int));
        self.note_sides([(left, &a), (right, &b)]);
        Typed::new(a.expr.compare(how, b.expr), Type::Bool)
    }

    fn equal(&mut self, left: &ast::Expr, right: &ast::Expr) -> Typed {
        let (left, right) =
            if self.needs_hint(left) && !self.needs_hint(right) { (right, left) } else { (left, right) };
        let a = self.value(left, &Type::Unknown);
        let b = self.value(right, &self.hint_from(&a.ty));
        self.note_comparison(left, &a, right);
        self.note_sides([(left, &a), (right, &b)]);
        self.check_comparable(&a.ty, &b.ty, right.span);
        let (a, b, ty) = self.unify(a, b, right.span);
        let equal = match self.equality(&ty, &[&a, &b]) {
            Equality::Word => a.compare(Compare::Equal, b),
            Equality::Entry if b.as_constant().is_some() => a.slot(slot::ENTRY).compare(Compare::Equal, b),
            equality => Expr::builtin(Builtin::Equal(equality), [a, b]),
        };
        Typed::new(equal, Type::Bool)
    }

    /// After an error any id will do, so that no second error follows.
    pub(super) fn hint_from(&self, ty: &Type) -> Type {
        if *ty == Type::Unknown { self.any_thing() } else { ty.clone() }
    }

    fn member(&mut self, left: &ast::Expr, right: &ast::Expr) -> Typed {
        let (item, (list, item_type)) = if self.needs_hint(left) {
            let list = self.list(right, &Type::Unknown);
            (self.value(left, &self.hint_from(&list.1)), list)
        } else {
            let item = self.value(left, &Type::Unknown);
            let list = self.list(right, &self.hint_from(&item.ty));
            (item, list)
        };
        self.note_comparison(left, &item, right);
        self.note_sides([(left, &item), (right, &Typed::new(list.clone(), item_type.clone().list()))]);
        Typed::new(self.position((list, item_type), item, left.span).differs_from(0), Type::Bool)
    }

    pub(super) fn position(&mut self, (list, item_type): (Expr, Type), item: Typed, span: Span) -> Expr {
        self.check_comparable(&item_type, &item.ty, span);
        let (_, item, ty) = self.unify(Typed::new(Expr::ZERO, item_type), item, span);
        Expr::builtin(Builtin::Position(self.equality(&ty, &[&list, &item])), [list, item])
    }

    fn check_comparable(&mut self, a: &Type, b: &Type, span: Span) {
        if !a.kinds().is_empty() && !b.kinds().is_empty() && !a.kinds().iter().any(|kind| b.kinds().contains(kind)) {
            let message = format!("{} is never {}", a.spoken(&self.program), b.spoken(&self.program));
            self.error(Code::WrongType, span, message, format!("this is {}", b.spoken(&self.program)));
        }
    }

    /// How values of a type are compared. An id written in the rule matches every copy.
    pub(super) fn equality(&self, ty: &Type, sides: &[&Expr]) -> Equality {
        let kinds = || ty.kinds().iter().map(|&kind| &self.program.kinds[kind]);
        match ty {
            Type::Text => Equality::Text,
            Type::List(item) if **item == Type::Text => Equality::Texts,
            Type::List(_) => Equality::Deep,
            _ if sides.iter().any(|side| side.as_constant() == Some(0)) => Equality::Word,
            _ if kinds().any(|kind| kind.has_copies) && sides.iter().any(|side| side.as_constant().is_some()) => {
                Equality::Entry
            }
            _ if kinds().any(|kind| kind.per_player) => Equality::Copy,
            _ => Equality::Word,
        }
    }
}
