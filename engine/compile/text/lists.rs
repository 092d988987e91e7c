//! Lists: literals, comprehensions, and the loops that they become when they act.

use super::Typed;
use crate::compile::Compiler;
use crate::compile::ir::{Action, Block, Builtin, Expr, Fold, Local, Node};
use crate::compile::types::Type;
use crate::source::{Code, Span};
use crate::syntax::ast::{self, Clause, Comprehension, ExprKind, Name, Operator};

/// One `for` of a comprehension, with the statements that its list and its condition need first.
struct Level {
    variable: Local,
    list: (Block, Expr),
    condition: (Block, Expr),
}

/// The name that a comprehension gives its own items.
pub fn item_name(comprehension: &Comprehension) -> Option<&str> {
    comprehension.clauses.first().filter(|_| comprehension.item.is_none()).map(|clause| clause.name.text.as_str())
}

/// Where only a list fits, `x in LIST` with a new name `x` names the items, and is no test.
pub fn named_list(expr: ast::Expr, is_new: impl Fn(&str) -> bool) -> ast::Expr {
    if let ExprKind::Binary(Operator::In, left, list) = &expr.kind
        && let ExprKind::Name(name) = &left.kind
        && is_new(&name.text)
    {
        let clause = Clause { name: name.clone(), list: (**list).clone(), condition: None };
        let comprehension = Comprehension { item: None, clauses: vec![clause], by: None };
        return ast::Expr { kind: ExprKind::Comprehension(Box::new(comprehension)), span: expr.span };
    }
    expr
}

impl Compiler<'_> {
    /// A value that must be a list, and the type of its items.
    pub(super) fn list(&mut self, expr: &ast::Expr, item_hint: &Type) -> (Expr, Type) {
        let value = self.value(expr, &item_hint.clone().list());
        if let Type::List(item) = &value.ty {
            return (value.expr, (**item).clone());
        }
        self.mismatch(&value.ty, "a list", expr.span);
        (Expr::ZERO, Type::Unknown)
    }

    /// A list as it is, or an item as a list of one; none gives the empty list.
    pub(super) fn as_list(&mut self, value: Typed, list: &Type, span: Span) -> Expr {
        if value.ty == Type::None {
            return Expr::ZERO;
        }
        if value.ty.is_list() && !(list.item().is_list() && value.ty.fits(list.item())) {
            return self.coerce(value, list, span);
        }
        if !value.ty.may_be_none() {
            let item = self.coerce(value, list.item(), span);
            return self.list_of(vec![item]);
        }
        let (local, ty) = (self.new_local(), list.item().optional());
        let listed = Expr::local(local).is(ty.blank()).pick(Expr::ZERO, Expr::new(Node::List, [Expr::local(local)]));
        Expr::new(Node::Let(local), [self.coerce(value, &ty, span), listed])
    }

    pub(super) fn list_of(&mut self, args: Vec<Expr>) -> Expr {
        match args.iter().map(Expr::as_constant).collect::<Option<Vec<_>>>() {
            Some(items) => Expr::constant(self.constant_list(&items)),
            None => Expr { node: Node::List, args },
        }
    }

    pub(super) fn list_literal(&mut self, items: &[ast::Expr], hint: &Type) -> Typed {
        let (mut ty, mut values) = (Type::Unknown, Vec::new());
        for item in items {
            let value = self.value(item, if *hint.item() == Type::Unknown { &ty } else { hint.item() });
            match ty.join(&value.ty) {
                Some(joined) => ty = joined,
                None => {
                    self.mismatch(&value.ty, &ty.spoken(&self.program), item.span);
                    continue;
                }
            }
            values.push((value, item.span));
        }
        let args = values.into_iter().map(|(value, span)| self.coerce(value, &ty, span)).collect();
        Typed::new(self.list_of(args), ty.list())
    }

    pub(super) fn index(&mut self, list: &ast::Expr, index: &ast::Expr) -> Typed {
        let (list, item) = self.list(list, &Type::Unknown);
        let (item, index) = (item.optional(), self.typed(index, &Type::Int));
        Typed::new(Expr::builtin(Builtin::At(item.blank()), [list, index]), item)
    }

    /// `every KIND`, or `entries KIND`.
    pub(super) fn all_of_kind(&mut self, name: &Name, every: bool) -> Typed {
        let Some(kind) = self.kind_named(&name.text, name.span) else { return Typed::UNKNOWN };
        self.program.kinds[kind].listed |= every;
        let list = if every {
            Expr::new(Node::Global(self.program.kinds[kind].every), [])
        } else {
            let entries: Vec<_> = self.program.kinds[kind].entries.values().copied().collect();
            // Not a bare constant, which would be compared as ids written in the rule are.
            Expr::TRUE.pick(Expr::constant(self.constant_list(&entries)), Expr::ZERO)
        };
        Typed::new(list, Type::of(kind).list())
    }

    pub(in crate::compile) fn comprehension(
        &mut self,
        comprehension: &Comprehension,
        hint: &Type,
        span: Span,
    ) -> Typed {
        let (levels, (before_item, (item, key))) = self.scoped(|compiler| {
            let own_items = if comprehension.item.is_none() { hint.item() } else { &Type::Unknown };
            let levels: Vec<Level> =
                comprehension.clauses.iter().map(|clause| compiler.level(clause, own_items)).collect();
            let item = compiler.gather(|compiler| {
                let item = match &comprehension.item {
                    Some(item) => compiler.value(item, hint.item()),
                    None => item_name(comprehension).and_then(|name| compiler.variable(name)).unwrap_or(Typed::UNKNOWN),
                };
                (item, comprehension.by.as_ref().map(|key| compiler.sort_key(key)))
            });
            (levels, item)
        });
        let ty = item.ty.clone().list();
        let item = self.coerce(item, ty.item(), span);
        let acts =
            |(index, level): (usize, &Level)| index > 0 && !level.list.0.is_empty() || !level.condition.0.is_empty();
        if !before_item.is_empty() || levels.iter().enumerate().any(acts) {
            if let Some(by) = &comprehension.by {
                self.error(
                    Code::Misplaced,
                    by.span,
                    "a list that rolls or asks cannot also be sorted",
                    "sort it afterwards",
                );
            }
            return self.acting_loop(levels, (before_item, item), ty, span);
        }
        let (mut variables, mut args) = (Vec::new(), Vec::new());
        for level in levels {
            self.emit_all(level.list.0);
            variables.push(level.variable);
            args.extend([level.list.1, level.condition.1]);
        }
        if comprehension.item.is_none() && key.is_none() && args.len() == 2 && args[1].as_constant() == Some(1) {
            return Typed::new(args.swap_remove(0), ty);
        }
        let node = Node::Loop { fold: Fold::Collect, variables, sorted: key.is_some() };
        args.extend([item].into_iter().chain(key));
        Typed::new(Expr { node, args }, ty)
    }

    fn level(&mut self, clause: &Clause, item_hint: &Type) -> Level {
        let (before, (list, item)) = self.gather(|compiler| compiler.list(&clause.list, item_hint));
        self.mention_variable(&clause.name, &item);
        let variable = self.bind(&clause.name.text, item);
        let condition = self.gather(|compiler| {
            clause.condition.as_ref().map_or(Expr::TRUE, |condition| compiler.typed(condition, &Type::Bool))
        });
        clause.condition.iter().for_each(|condition| self.narrow(condition, true));
        Level { variable, list: (before, list), condition }
    }

    fn sort_key(&mut self, key: &ast::Expr) -> Expr {
        let value = self.value(key, &Type::Int);
        if value.ty == Type::Bool { value.expr } else { self.coerce(value, &Type::Int, key.span) }
    }

    fn acting_loop(&mut self, levels: Vec<Level>, (mut body, item): (Block, Expr), ty: Type, span: Span) -> Typed {
        let result = self.new_local();
        let append = Action::Set(result, Expr::builtin(Builtin::Append, [Expr::local(result), item]));
        body.extend(self.gather(|compiler| compiler.emit(append, span)).0);
        for Level { variable, list, condition } in levels.into_iter().rev() {
            let (filtered, ()) = self.gather(|compiler| {
                compiler.emit_all(condition.0);
                compiler.emit(Action::If(condition.1, body, Block::new()), span);
            });
            let cursor = self.new_local();
            body = list.0;
            body.extend(self.gather(|compiler| compiler.emit(Action::For(variable, cursor, list.1, filtered), span)).0);
        }
        self.emit(Action::Set(result, Expr::ZERO), span);
        self.emit_all(body);
        Typed::new(Expr::local(result), ty)
    }

    /// Emits `body` for each item of a list.
    pub(super) fn emit_for(&mut self, list: Expr, span: Span, body: impl FnOnce(&mut Self, Expr)) {
        let (variable, cursor) = (self.new_local(), self.new_local());
        let (body, ()) = self.gather(|compiler| body(compiler, Expr::local(variable)));
        self.emit(Action::For(variable, cursor, list, body), span);
    }

    /// Emits `body` for each item that `NAME in LIST` gives, with the name in scope.
    pub(in crate::compile) fn for_each(&mut self, binder: &Comprehension, span: Span, body: impl FnOnce(&mut Self)) {
        let list = self.comprehension(binder, &Type::Unknown, span);
        self.emit_for(list.expr, span, |compiler, item| {
            compiler.scoped(|compiler| {
                compiler.alias(item_name(binder).unwrap_or("it"), Typed::new(item, list.ty.item().clone()));
                body(compiler);
            });
        });
    }

    pub(super) fn random(&mut self, list: &ast::Expr, hint: &Type, span: Span) -> Typed {
        let (list, item) = self.list(list, hint);
        if !self.may_act("`random`", span) {
            return Typed::UNKNOWN;
        }
        let list = self.emit_into(Type::Unknown, span, |local| Action::Drawable(local, list)).expr;
        let faces = Expr::builtin(Builtin::Len, [list.clone()]);
        let drawn = self.emit_into(Type::Int, span, |into| Action::Draw { into, faces, die: false });
        Typed::new(Expr::builtin(Builtin::At(item.optional().blank()), [list, drawn.expr]), item.optional())
    }
}
