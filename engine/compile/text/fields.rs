//! What stands after a dot: a thing's field, a running step's variable, or an entry of a kind.

use super::Typed;
use super::meanings::Member;
use crate::compile::Compiler;
use crate::compile::ir::{Builtin, Expr, Node};
use crate::compile::program::{FieldId, GAME, KindId, PLAYER, Role, ZONE};
use crate::compile::types::Type;
use crate::compile::value::slot;
use crate::source::{Code, Diagnostic};
use crate::syntax::ast::{self, ExprKind, Name};

impl Compiler<'_> {
    pub(in crate::compile) fn built_in_fields(&self, kind: KindId) -> &'static [&'static str] {
        if kind == PLAYER {
            &["id", "name", "text", "exists", "entry", "seat"]
        } else if self.program.kinds[kind].is_card {
            &["id", "name", "text", "exists", "entry", "zone", "holder", "player"]
        } else {
            &["id", "name", "text", "exists", "entry"]
        }
    }

    pub(super) fn dotted(&mut self, receiver: &ast::Expr, name: &Name) -> Typed {
        if let ExprKind::Name(first) = &receiver.kind {
            let has_member = |ty: &Type| *ty == Type::Unknown || !ty.kinds().is_empty() && self.has_member(ty, name);
            let variable = self.binding(&first.text).map(|binding| has_member(&binding.value.ty));
            if variable != Some(true)
                && let Some(qualified) = self.qualified(first, name, variable.is_none())
            {
                return qualified;
            }
        }
        let receiver_value = self.receiver(receiver, name);
        self.field(receiver_value, name)
    }

    /// What stands before a dot. A bare id is looked for among the kinds that have the member.
    pub(super) fn receiver(&mut self, receiver: &ast::Expr, member: &Name) -> Typed {
        let has_it = |kind| kind != ZONE && self.has_member(&Type::of(kind), member);
        let kinds: Vec<KindId> = match &receiver.kind {
            ExprKind::Name(name) if self.program.ids.contains_key(&name.text) => {
                self.meant_entries(&name.text, name.span, has_it).iter().map(|meant| meant.id.kind).collect()
            }
            _ => Vec::new(),
        };
        self.value(receiver, &if let [kind] = kinds[..] { Type::of(kind) } else { Type::Unknown })
    }

    fn has_member(&self, ty: &Type, name: &Name) -> bool {
        let has = |&kind: &KindId| {
            self.meant_field(kind, &name.text, name.span).is_some()
                || self.built_in_fields(kind).contains(&name.text.as_str())
        };
        ty.kinds().iter().any(has) || self.query_on(ty, name).is_some()
    }

    /// `STEP.variable`, `KIND.id` or `setting.id`. If `first` can be nothing else, a miss is reported.
    fn qualified(&mut self, first: &Name, name: &Name, unbound: bool) -> Option<Typed> {
        let program = &self.program;
        let step = self.step_unless_hidden(first).map(|step| (step, &program.steps[step.id]));
        if let Some((step, declared)) = step
            && let Some(local) = declared.variables.iter().position(|variable| variable.name == name.text)
        {
            let ty = declared.variables[local].ty.clone();
            let frame = Expr::new(Node::Running(self.admit(step, &first.text, first.span)), []);
            return Some(Typed::new(Expr::new(Node::FrameVar(local as u32), [frame]), ty));
        }
        let kind = self.meant_kind(&first.text, first.span).map(|kind| kind.id).filter(|&kind| kind != GAME);
        if let Some(entry) = kind.and_then(|kind| self.find_entry(&name.text, &[kind])) {
            self.note_named(entry, name.span);
            return Some(self.entry(entry));
        }
        if !unbound
            || self.bare_meaning(first, &Type::Unknown).is_some()
            || self.meant_field(GAME, &first.text, first.span).is_some()
        {
            return None;
        }
        if first.text == "setting" {
            return Some(self.field(self.entry(self.program.game), name));
        }
        if let Some((.., declared)) = step {
            let known = declared.variables.iter().map(|variable| variable.name.clone()).collect();
            self.unknown(
                &name.text,
                name.span,
                &format!("an arg or state of the step `{}`", first.text),
                &["step"],
                known,
            );
            return Some(Typed::UNKNOWN);
        }
        // `square.owner` where nothing is called `square` is about the first word, not the second.
        let kind = kind.filter(|&kind| !self.has_member(&Type::of(kind), name))?;
        self.entry_named(&name.text, name.span, &[kind]);
        Some(Typed::UNKNOWN)
    }

    pub(super) fn field(&mut self, receiver: Typed, name: &Name) -> Typed {
        let kinds = receiver.ty.kinds();
        if !kinds.is_empty() && kinds.iter().all(|&kind| self.built_in_fields(kind).contains(&name.text.as_str())) {
            return self.built_in_field(receiver, &name.text);
        }
        if receiver.ty == Type::Unknown {
            return Typed::UNKNOWN;
        }
        match self.member_named(&receiver.ty, name) {
            Some(Member::Query(query)) => self.call_query(query, Some(receiver), &[], name),
            Some(Member::Fields(fields)) => match fields[..] {
                [field] if matches!(self.program.fields[field].role, Role::Query | Role::Effect) => {
                    self.call_field(field, receiver, &[], name)
                }
                [field] => {
                    Typed::new(Expr::new(Node::Field(field), [receiver.expr]), self.program.fields[field].ty.clone())
                }
                _ => self.field_of_union(receiver, &fields, name),
            },
            None => self.no_such_field(&receiver.ty, name),
        }
    }

    fn built_in_field(&self, receiver: Typed, name: &str) -> Typed {
        let Typed { expr, ty } = receiver;
        match name {
            "id" => Typed::new(Expr::builtin(Builtin::Id, [expr]), Type::Text),
            "name" => Typed::new(Expr::builtin(Builtin::Name, [expr]), Type::Text),
            "text" => Typed::new(Expr::builtin(Builtin::Description, [expr]), Type::Text),
            "exists" => Typed::new(expr.slot(slot::EXISTS), Type::Bool),
            "seat" => Typed::new(expr.slot(slot::PLACE), Type::Int),
            "zone" => Typed::new(expr.slot(slot::ZONE), Type::of(ZONE).optional()),
            "player" => Typed::new(expr.slot(slot::PLAYER), Type::of(PLAYER).optional()),
            "holder" => {
                let holds = |zone: &&crate::compile::program::Field| {
                    matches!(zone.role, Role::Zone { .. })
                        && zone.kind != GAME
                        && zone.ty.item().kinds().iter().any(|kind| ty.kinds().contains(kind))
                };
                let holders = Type::union(self.program.fields.iter().filter(holds).map(|zone| zone.kind), true);
                Typed::new(
                    expr.slot(slot::HOLDER),
                    if holders.kinds().is_empty() { self.any_holder() } else { holders },
                )
            }
            _ => Typed::new(expr.slot(slot::ENTRY), ty),
        }
    }

    /// A field that each kind of a union has.
    fn field_of_union(&mut self, receiver: Typed, fields: &[FieldId], name: &Name) -> Typed {
        let plain = |ty: Type, &field: &FieldId| {
            ty.join(&self.program.fields[field].ty)
                .filter(|_| !matches!(self.program.fields[field].role, Role::Query | Role::Effect))
        };
        let Some(ty) = fields.iter().try_fold(Type::Unknown, plain) else {
            let message = format!("`{}` is a different thing for each of these kinds", name.text);
            self.report(
                Diagnostic::error(Code::WrongType, message)
                    .label(name.span, "which kind's?")
                    .help("test the kind first, with `is`"),
            );
            return Typed::UNKNOWN;
        };
        let local = self.new_local();
        let read = fields.iter().fold(Expr::ZERO, |otherwise, &field| {
            let is_kind = Expr::new(Node::IsKind([self.program.fields[field].kind].into()), [Expr::local(local)]);
            is_kind.pick(Expr::new(Node::Field(field), [Expr::local(local)]), otherwise)
        });
        Typed::new(Expr::new(Node::Let(local), [receiver.expr, read]), ty)
    }

    pub(super) fn no_such_field(&mut self, ty: &Type, name: &Name) -> Typed {
        self.offer_members(name, ty);
        if self.doubtful.contains(name.text.as_str()) {
            return Typed::UNKNOWN;
        }
        let diagnostic =
            Diagnostic::error(Code::UnknownName, format!("{} has no `{}`", ty.spoken(&self.program), name.text));
        let diagnostic = diagnostic.label(name.span, "no such field");
        let kinds = || ty.kinds().iter().map(|&kind| &self.program.kinds[kind]);
        let diagnostic = if let Some(kind) = kinds().find(|kind| kind.fields.contains_key(&name.text)) {
            diagnostic.help(format!(
                "only some of those have it: test `... is {0}` first, or write `(... as {0})`",
                kind.name
            ))
        } else if ty.is_list() {
            diagnostic.help(format!("for each item's, write `x.{} for x in ...`", name.text))
        } else {
            let built_in = ty.kinds().iter().flat_map(|&kind| self.built_in_fields(kind)).copied();
            let queries = self.program.queries.keys().zip(0..).filter(|&(_, query)| self.takes_first(query, ty));
            let keys = kinds().flat_map(|kind| kind.fields.keys()).chain(queries.map(|(key, _)| key));
            let keys = keys.take_while(|_| self.is_suggesting(&name.text));
            let known: Vec<String> = keys.filter_map(|key| self.here(name.span).spelling(key.clone())).collect();
            self.suggest(diagnostic, &name.text, known.iter().map(String::as_str).chain(built_in))
        };
        self.report(diagnostic);
        Typed::UNKNOWN
    }

    /// `x is KIND`, or `x as KIND` if `convert`.
    pub(super) fn kind_test(&mut self, tested: &ast::Expr, name: &Name, convert: bool) -> Typed {
        let value = self.value(tested, &Type::Unknown);
        let Some(kind) = self.kind_named(&name.text, name.span) else { return Typed::UNKNOWN };
        if value.ty != Type::Unknown && !value.ty.kinds().contains(&kind) {
            let message = format!("this can never be {}", Type::of(kind).spoken(&self.program));
            self.error(Code::WrongType, tested.span, message, format!("this is {}", value.ty.spoken(&self.program)));
        }
        let test = |expr| Expr::new(Node::IsKind([kind].into()), [expr]);
        if !convert {
            return Typed::new(test(value.expr), Type::Bool);
        }
        let local = self.new_local();
        let converted = test(Expr::local(local)).pick(Expr::local(local), Expr::ZERO);
        Typed::new(Expr::new(Node::Let(local), [value.expr, converted]), Type::of(kind).optional())
    }
}
