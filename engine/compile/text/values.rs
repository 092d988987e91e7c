//! Values: literals, names, text and choices between two values, and how one type stands for another.

use super::Typed;
use super::meanings::Bare;
use crate::compile::Compiler;
use crate::compile::ir::{Action, Block, Builtin, Compare, Expr, Node};
use crate::compile::program::{GAME, KindId, PLAYER, Part};
use crate::compile::types::Type;
use crate::compile::value::{self, NO_INT, Val, slot};
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::ast::{self, ExprKind, Name, TextPart};
use crate::syntax::recovery::STAND_IN;

const GLOBAL_NAMES: &[&str] = &["game", "players", "seats", "winners", "game_over"];

impl Compiler<'_> {
    /// The value of an expression. The hint is the type that would fit; it finds ids, and is not enforced.
    pub(super) fn value(&mut self, expr: &ast::Expr, hint: &Type) -> Typed {
        let value = self.value_of(expr, hint);
        if self.index.is_some() {
            self.mention_value(expr, &value);
        }
        value
    }

    fn value_of(&mut self, expr: &ast::Expr, hint: &Type) -> Typed {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Int(number) => Typed::new(Expr::constant(*number), Type::Int),
            ExprKind::Bool(flag) => Typed::new(Expr::constant((*flag).into()), Type::Bool),
            ExprKind::None => Typed::new(Expr::ZERO, Type::None),
            ExprKind::Text(parts) => self.text(parts),
            ExprKind::List(items) => self.list_literal(items, hint),
            ExprKind::Name(name) => self.name(name, hint),
            ExprKind::Field(receiver, name) => self.dotted(receiver, name),
            ExprKind::Index(list, index) => self.index(list, index),
            ExprKind::Call(call) => self.call(call, hint, span),
            ExprKind::Not(inner) => Typed::new(self.typed(inner, &Type::Bool).negated(), Type::Bool),
            ExprKind::Negate(inner) => self.negate(inner, span),
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right, hint, span),
            ExprKind::Is(tested, kind) | ExprKind::As(tested, kind) => {
                self.kind_test(tested, kind, matches!(expr.kind, ExprKind::As(..)))
            }
            ExprKind::If(condition, then, otherwise) => self.conditional(condition, then, otherwise, hint),
            ExprKind::Let(name, bound, body) => self.scoped(|compiler| {
                let bound = compiler.value(bound, &Type::Unknown);
                compiler.mention_variable(name, &bound.ty);
                let local = compiler.bind(&name.text, bound.ty);
                let body = compiler.value(body, hint);
                Typed::new(Expr::new(Node::Let(local), [bound.expr, body.expr]), body.ty)
            }),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, hint, span),
            ExprKind::Every(kind) | ExprKind::Entries(kind) => {
                self.all_of_kind(kind, matches!(expr.kind, ExprKind::Every(_)))
            }
            ExprKind::Can(call) => self.can(call, span),
            ExprKind::During(step) => match self.step_named(&step.text, step.span) {
                Some(step) => Typed::new(Expr::new(Node::Running(step), []).differs_from(0), Type::Bool),
                None => Typed::UNKNOWN,
            },
            ExprKind::Random(list) => self.random(list, hint, span),
            ExprKind::Create(kind, state) => self.create(kind, state, span),
            ExprKind::Ask(ask) => self.ask(ask, hint, span),
        }
    }

    /// A value that must be of this type.
    pub(super) fn typed(&mut self, expr: &ast::Expr, ty: &Type) -> Expr {
        let value = self.value(expr, ty);
        self.coerce(value, ty, expr.span)
    }

    /// A value of this type that may not act.
    pub(super) fn pure(&mut self, expr: &ast::Expr, ty: &Type) -> Expr {
        self.with_acting(false, |compiler| compiler.typed(expr, ty))
    }

    /// Makes a value serve as the wanted type, checking in play what depends on values.
    pub(in crate::compile) fn coerce(&mut self, value: Typed, wanted: &Type, span: Span) -> Expr {
        let refuse = |compiler: &Self, expr, none| {
            let message = format!("expected {}, but found none", wanted.spoken(&compiler.program));
            Expr::new(Node::Refuse(none, span, message.into()), [expr])
        };
        match (&value.ty, wanted) {
            (Type::None, Type::MaybeInt) => Expr::constant(NO_INT),
            (Type::MaybeInt, Type::Int) => refuse(self, value.expr, NO_INT),
            (Type::Thing(_, true), Type::Thing(_, false)) if value.ty.fits(wanted) => refuse(self, value.expr, 0),
            (have, _) if have.fits(wanted) && *have != Type::Nothing => value.expr,
            (Type::Thing(have, _), Type::Thing(want, optional)) if have.iter().any(|kind| want.contains(kind)) => {
                let (local, message) =
                    (self.new_local(), format!("expected {}, but found something else", wanted.spoken(&self.program)));
                let fits = Expr::new(Node::IsKind(want.clone()), [Expr::local(local)]);
                let fits = if *optional { fits.or(Expr::local(local).is(0)) } else { fits };
                let checked =
                    Expr::new(Node::Let(local), [value.expr, fits.pick(Expr::local(local), Expr::constant(NO_INT))]);
                Expr::new(Node::Refuse(NO_INT, span, message.into()), [checked])
            }
            (have, _) => {
                self.mismatch(have, &wanted.spoken(&self.program), span);
                Expr::ZERO
            }
        }
    }

    pub(super) fn mismatch(&mut self, have: &Type, wanted: &str, span: Span) {
        if *have == Type::Unknown {
            return;
        }
        let found = have.spoken(&self.program);
        let help = match (have, wanted) {
            (Type::Int | Type::MaybeInt, "true or false") => Some("compare it with something, as in `... > 0`"),
            (Type::Thing(..), "true or false") => Some("to ask whether there is one, write `... != none`"),
            (Type::List(_), "true or false") => Some("to ask whether the list has anything in it, write `any(...)`"),
            (Type::List(_), "a number") => Some("to count the list, write `count(...)`"),
            (Type::Nothing, _) => Some("a step gives a value only if it has `returns`"),
            _ => None,
        };
        let diagnostic = Diagnostic::error(Code::WrongType, format!("expected {wanted}, but found {found}"));
        self.report(Diagnostic { help: help.map(String::from), ..diagnostic.label(span, format!("this is {found}")) });
    }

    /// The type that holds two values, each made to serve as it.
    pub(super) fn unify(&mut self, left: Typed, right: Typed, span: Span) -> (Expr, Expr, Type) {
        let Some(ty) = left.ty.join(&right.ty) else {
            self.mismatch(&right.ty, &left.ty.spoken(&self.program), span);
            return (Expr::ZERO, Expr::ZERO, Type::Unknown);
        };
        (self.coerce(left, &ty, span), self.coerce(right, &ty, span), ty)
    }

    pub(super) fn name(&mut self, name: &Name, hint: &Type) -> Typed {
        if let Some(variable) = self.variable(&name.text) {
            return variable;
        }
        let (text, globals) = (name.text.as_str(), &self.program.globals);
        let global = |slot, ty| Typed::new(Expr::new(Node::Global(slot), []), ty);
        let global = match text {
            "players" => Some(global(globals.players, Type::of(PLAYER).list())),
            "seats" => Some(global(globals.seating, Type::of(PLAYER).list())),
            "winners" => Some(global(globals.winners, Type::of(PLAYER).list())),
            "game_over" => Some(global(globals.over, Type::Bool)),
            _ => None,
        };
        if let Some(global) = global.filter(|_| self.entry_among(name, hint.kinds()).is_none()) {
            return global;
        }
        match self.bare_meaning(name, hint).map(|meant| self.admit(meant, text, name.span)) {
            Some(Bare::Entry(entry)) => {
                self.note_named(entry, name.span);
                return self.entry(entry);
            }
            Some(Bare::Field(field)) => return self.game_field(field),
            Some(Bare::Query(query)) => return self.call_query(query, None, &[], name),
            Some(Bare::Entries) => self.ambiguous_entry(name),
            None => self.unknown_name(name, hint),
        }
        Typed::UNKNOWN
    }

    pub(super) fn entry(&self, entry: Val) -> Typed {
        Typed::new(Expr::constant(entry), Type::of(self.program.data[value::row(entry)] as KindId))
    }

    fn ambiguous_entry(&mut self, name: &Name) {
        let entries = self.untyped_entries(name).into_iter().filter_map(|meant| self.program.entry_of(meant.id));
        let choices: Vec<String> =
            entries.map(|entry| format!("`{}.{}`", self.program.kinds[entry.kind].name, entry.id)).collect();
        let diagnostic = Diagnostic::error(Code::AmbiguousName, format!("several things are called `{}`", name.text));
        self.report(diagnostic.label(name.span, "which is meant?").help(format!("write {}", choices.join(" or "))));
    }

    fn unknown_name(&mut self, name: &Name, hint: &Type) {
        self.offer_names(name, hint, self.body.acting);
        let (text, program) = (name.text.as_str(), &self.program);
        if self.binding("").is_some() {
            return;
        }
        let help = if program.field_named(GAME, text).is_some() {
            Some(format!("write `game.{text}`"))
        } else if program.steps.contains_key(text) {
            Some(format!("it is a step: call it with `{text}(...)`, or ask `during {text}`"))
        } else if program.kinds.contains_key(text) {
            Some(format!("it is a kind, and nothing here has that name; `every {text}` lists them"))
        } else if ["you", "this", "holder"].contains(&text) {
            Some("only the ability of an entry, of a lasting effect, or one with `per = \"player\"`, has it".to_owned())
        } else {
            None
        };
        if let Some(help) = help {
            let names = self.body.scope.iter().map(|binding| binding.name.as_str());
            let names: Vec<&str> = names.filter(|name| *name != STAND_IN).collect();
            let label = if names.is_empty() {
                "not a value here".to_owned()
            } else {
                format!("the names here are `{}`", names.join("`, `"))
            };
            let diagnostic = Diagnostic::error(Code::UnknownName, format!("`{text}` is not known here"));
            return self.report(diagnostic.label(name.span, label).help(help));
        }
        let mut known: Vec<String> = self.body.scope.iter().map(|binding| binding.name.clone()).collect();
        known.retain(|name| name != STAND_IN);
        known.extend(GLOBAL_NAMES.iter().map(|&name| name.to_owned()));
        known.extend(program.queries.keys().chain(program.kinds[GAME].fields.keys()).cloned());
        let kinds = hint.item().kinds();
        known.extend(
            program
                .entries
                .iter()
                .take_while(|_| self.is_suggesting(text))
                .filter(|entry| kinds.is_empty() || kinds.contains(&entry.kind))
                .map(|entry| entry.id.clone()),
        );
        let what = if kinds.is_empty() { "known here".to_owned() } else { hint.item().spoken(program) };
        self.unknown(text, name.span, &what, &[], known);
    }

    fn text(&mut self, parts: &[TextPart]) -> Typed {
        match parts {
            [] => return Typed::new(Expr::ZERO, Type::Text),
            [TextPart::Plain(plain)] => return Typed::new(Expr::constant(self.intern(plain)), Type::Text),
            _ => {}
        }
        let mut args = Vec::new();
        let mut part = |part: &TextPart| match part {
            TextPart::Plain(plain) => Part::Plain(plain.clone()),
            TextPart::Value(expr) => {
                let value = self.value(expr, &Type::Unknown);
                // An entry as such is in no zone, so it is never masked.
                if matches!(&value.ty, Type::Thing(kinds, false) if kinds.iter().any(|&kind| self.can_be_masked(kind)))
                    && matches!(value.expr.node, Node::Const(_) | Node::Slot(slot::ENTRY))
                {
                    args.push(Expr::builtin(Builtin::Name, [value.expr]));
                    return Part::Value(Type::Text);
                }
                if let Some(asked) = self.named_in(&value.expr) {
                    // The variable may have been given a real card since.
                    let is_named = value.expr.clone().compare(Compare::Equal, Expr::local(asked));
                    let masked = self.template(vec![Part::Value(value.ty)], vec![value.expr.clone()]).expr;
                    let is_named = value.expr.clone().differs_from(0).and(is_named);
                    args.push(is_named.pick(Expr::builtin(Builtin::Name, [value.expr]), masked));
                    return Part::Value(Type::Text);
                }
                args.push(self.coerce(value.clone(), &value.ty, expr.span));
                Part::Value(value.ty)
            }
        };
        let parts = parts.iter().map(&mut part).collect();
        self.template(parts, args)
    }

    pub(super) fn is_card(&self, ty: &Type) -> bool {
        ty.kinds().iter().any(|&kind| self.program.kinds[kind].is_card)
    }

    fn can_be_masked(&self, kind: KindId) -> bool {
        let kind = &self.program.kinds[kind];
        kind.is_card || self.tree.root.get("kind").and_then(|kinds| kinds.get(&kind.name)?.get("seen_by")).is_some()
    }

    pub(in crate::compile) fn template(&mut self, parts: Vec<Part>, args: Vec<Expr>) -> Typed {
        self.program.templates.push(parts);
        Typed::new(Expr { node: Node::Text(self.program.templates.len() - 1), args }, Type::Text)
    }

    fn conditional(&mut self, condition: &ast::Expr, then: &ast::Expr, otherwise: &ast::Expr, hint: &Type) -> Typed {
        let test = self.typed(condition, &Type::Bool);
        let mut branch = |expr, holds, hint: &Type| {
            self.scoped(|compiler| {
                compiler.narrow(condition, holds);
                compiler.gather(|compiler| compiler.value(expr, hint))
            })
        };
        let (first, left) = branch(then, true, hint);
        let (second, right) = branch(otherwise, false, if *hint == Type::Unknown { &left.ty } else { hint });
        let (left, right, ty) = self.unify(left, right, otherwise.span);
        self.either(test, (first, left), (second, right), ty, condition.span)
    }

    /// One of two values, each with the statements that must run before it.
    pub(super) fn either(
        &mut self,
        test: Expr,
        then: (Block, Expr),
        otherwise: (Block, Expr),
        ty: Type,
        span: Span,
    ) -> Typed {
        if then.0.is_empty() && otherwise.0.is_empty() {
            return Typed::new(test.pick(then.1, otherwise.1), ty);
        }
        let result = self.new_local();
        let [then, otherwise] = [then, otherwise].map(|(mut block, value)| {
            block.extend(self.gather(|compiler| compiler.emit(Action::Set(result, value), span)).0);
            block
        });
        self.emit(Action::If(test, then, otherwise), span);
        Typed::new(Expr::local(result), ty)
    }
}
