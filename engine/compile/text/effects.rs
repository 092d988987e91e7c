//! Statements that change the game.

use super::Typed;
use crate::compile::Compiler;
use crate::compile::ability::acting;
use crate::compile::ir::{Action, Builtin, Expr, Node, OptionName};
use crate::compile::program::{FieldId, GAME, PLAYER, Role};
use crate::compile::types::Type;
use crate::compile::value::slot;
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::ast::{self, Arg, ExprKind, Name, Operator, StmtKind};

impl Compiler<'_> {
    pub(super) fn effect(&mut self, stmt: &ast::Stmt) {
        let span = stmt.span;
        let action = match &stmt.kind {
            StmtKind::Assign(place, operator, value) => return self.assign(place, *operator, value, span),
            StmtKind::Say(text) => Action::Say(self.pure(text, &Type::Text), self.body.context.heard_by.clone()),
            StmtKind::Fail(text) => Action::Fail(self.typed(text, &Type::Text)),
            StmtKind::Promise(label) => Action::Promise(self.typed(label, &Type::Text), OptionName::Label),
            StmtKind::PromiseOption(id) => Action::Promise(self.typed(id, &Type::Text), OptionName::Id),
            StmtKind::Resolve => Action::Resolve,
            StmtKind::EndGame(winners) => {
                let value = self.value(winners, &Type::of(PLAYER));
                Action::EndGame(self.as_list(value, &Type::of(PLAYER).list(), winners.span))
            }
            StmtKind::Move { cards, zone, top } => return self.move_cards(cards, zone, *top, span),
            StmtKind::Shuffle(zone) => {
                let Some((holder, zone)) = self.zone(zone) else { return };
                Action::Shuffle(holder, zone)
            }
            StmtKind::Reveal(cards, players) => {
                let (viewers, ty) = (self.value(players, &Type::of(PLAYER)), Type::of(PLAYER).list());
                let viewers = self.as_list(viewers, &ty, players.span);
                return self.each_of(cards, &self.any_card(), |compiler, card| {
                    compiler.emit_for(viewers, span, |compiler, viewer| {
                        compiler.emit(Action::Reveal(card, Some(viewer)), span)
                    });
                });
            }
            StmtKind::Conceal(cards) => {
                return self.each_of(cards, &self.any_card(), |compiler, card| {
                    compiler.emit(Action::Reveal(card, None), span)
                });
            }
            StmtKind::Delete(things) => {
                return self
                    .each_of(things, &self.any_thing(), |compiler, thing| compiler.emit(Action::Delete(thing), span));
            }
            StmtKind::Grant { name, args, holder, until } => {
                return self.grant(name, args, holder, until.as_ref(), span);
            }
            StmtKind::Revoke if self.body.context.is_lasting => Action::Revoke(Expr::local(acting::THIS)),
            _ => {
                return self.error(
                    Code::Misplaced,
                    span,
                    "only a lasting effect can `revoke` itself",
                    "this is not in one",
                );
            }
        };
        self.emit(action, span);
    }

    /// Emits `action` for a thing, or for each of a list of them. It must do nothing for none.
    fn each_of(&mut self, written: &ast::Expr, ty: &Type, action: impl FnOnce(&mut Self, Expr)) {
        let value = self.value(written, ty);
        let Type::List(item) = &value.ty else {
            let thing = self.coerce(value, &ty.optional(), written.span);
            return action(self, thing);
        };
        self.emit_for(value.expr, written.span, |compiler, thing| {
            let thing = compiler.coerce(Typed::new(thing, (**item).clone()), &ty.optional(), written.span);
            action(compiler, thing);
        });
    }

    /// The thing that has a zone, and the zone's field.
    fn zone(&mut self, written: &ast::Expr) -> Option<(Expr, FieldId)> {
        let mut value = self.value(written, &Type::Unknown);
        match value.expr.node {
            Node::Field(field) if matches!(self.program.fields[field].role, Role::Zone { .. }) => {
                Some((value.expr.args.pop()?, field))
            }
            _ if value.ty == Type::Unknown => None,
            _ => {
                let diagnostic = Diagnostic::error(Code::WrongType, "expected a zone")
                    .label(written.span, "this is no place for cards");
                self.report(diagnostic.help("name a zone of the game's, or one with its holder, as in `player.hand`"));
                None
            }
        }
    }

    fn move_cards(&mut self, cards: &ast::Expr, zone: &ast::Expr, top: bool, span: Span) {
        let (mut ty, mut target, mut holder) = (self.any_card(), Expr::ZERO, Expr::ZERO);
        if !matches!(zone.kind, ExprKind::None)
            && let Some((owner, field)) = self.zone(zone)
            && let Role::Zone { thing, .. } = self.program.fields[field].role
        {
            (ty, target) = (self.program.fields[field].ty.item().clone(), Expr::constant(thing));
            if self.program.fields[field].kind != GAME {
                holder = Expr::new(Node::Refuse(0, zone.span, "this zone belongs to none".into()), [owner]);
            }
        }
        self.each_of(cards, &ty, |compiler, card| {
            compiler.emit(Action::Move([card, target, holder, Expr::constant(top.into())]), span)
        });
    }

    fn assign(&mut self, place: &ast::Expr, operator: Option<Operator>, value: &ast::Expr, span: Span) {
        let current = self.value(place, &Type::Unknown);
        let name = if let ExprKind::Name(name) = &place.kind { Some(name.text.as_str()) } else { None };
        let binding = name.and_then(|name| self.binding(name));
        let takes = match (&current.expr.node, binding) {
            _ if current.ty == Type::Unknown => return drop(self.value(value, &self.any_thing())),
            (_, Some(binding)) => {
                binding.takes.clone().ok_or("only a `let` name, or a step's arg or state, can be set")
            }
            (Node::FrameVar(_), _) => Ok(current.ty.clone()),
            (Node::Slot(slot::PLACE), _) if current.ty == Type::Int => Ok(Type::Int),
            (Node::Field(field), _) => match self.program.fields[*field].role {
                Role::State => Ok(current.ty.clone()),
                Role::Setting if self.body.context.is_scenario => Ok(current.ty.clone()),
                Role::Zone { .. } => Err("it is a zone: write `move CARD to ZONE`"),
                Role::Inverse => Err("it follows from the state of the things in it: change that instead"),
                _ => Err("it is fixed during a game: declare it as `state`, or change it with a `modify` ability"),
            },
            _ => Err("only state, a `let` name, or a step's arg or state, can be set"),
        };
        let mut takes = match takes {
            Ok(takes) => takes,
            Err(help) => {
                return self.report(
                    Diagnostic::error(Code::Misplaced, "this cannot be changed")
                        .label(place.span, "set here")
                        .help(help),
                );
            }
        };
        let new = match operator {
            None => self.value(value, &takes),
            Some(Operator::Subtract) if takes.is_list() => self.taken_out(&current, value, span),
            Some(operator) => self.combine(operator, (current.clone(), place.span), value, span),
        };
        if let Some(name) = name {
            // `let x = []` and `let x = none` take their type from what is first put in them.
            let is_open =
                takes == Type::Unknown.list() && new.ty.is_list() || takes == Type::None && !new.ty.kinds().is_empty();
            if is_open {
                takes = new.ty.optional();
            }
            for binding in self.body.scope.iter_mut().rev().filter(|binding| binding.name == name).take(1) {
                if is_open || !new.ty.fits(&binding.value.ty) || new.ty.may_be_none() {
                    (binding.value.ty, binding.takes) = (takes.clone(), Some(takes.clone()));
                }
            }
        }
        let (new, Expr { node, mut args }) = (self.coerce(new, &takes, value.span), current.expr);
        match (node, args.pop()) {
            (Node::Local(local), _) => self.emit(Action::Set(local, new), span),
            (Node::FrameVar(local), Some(frame)) => self.emit(Action::SetFrameVar(frame, local, new), place.span),
            (Node::Slot(_), Some(player)) => self.emit(Action::Reseat(player, new), span),
            (Node::Field(field), Some(thing)) => self.emit(Action::SetField(thing, field, new), place.span),
            _ => {}
        }
    }

    /// `-=` on a list takes out the first match of an item, or of each item of a list.
    fn taken_out(&mut self, list: &Typed, value: &ast::Expr, span: Span) -> Typed {
        let mut without = self.combine(Operator::Subtract, (list.clone(), span), value, span);
        if let Node::Builtin(Builtin::Without(equality)) = without.expr.node {
            without.expr.node = Node::Builtin(Builtin::RemoveFirst(equality));
        }
        without
    }

    pub(super) fn create(&mut self, name: &Name, state: &[(Name, ast::Expr)], span: Span) -> Typed {
        let Some(kind) = self.kind_named(&name.text, name.span) else { return Typed::UNKNOWN };
        if !self.program.kinds[kind].created {
            self.error(
                Code::Misplaced,
                name.span,
                format!("`{}` cannot be created in play", name.text),
                "its kind lacks `created = true`",
            );
        }
        let fields = self.program.kinds[kind].fields.values().copied();
        let settable: Vec<FieldId> =
            fields.filter(|&field| matches!(self.program.fields[field].role, Role::State | Role::Fixed)).collect();
        let mut values = Vec::new();
        for (key, value) in state {
            let meant = self.meant_field(kind, &key.text, key.span).filter(|field| settable.contains(&field.id));
            match meant.map(|field| self.admit(field, &key.text, key.span)) {
                Some(field) => values.push((field, self.typed(value, &self.program.fields[field].ty.clone()))),
                None => {
                    let known = settable.iter().map(|&field| self.program.fields[field].name.clone()).collect();
                    self.unknown(&key.text, key.span, &format!("state of `{}`", name.text), &["kind"], known);
                }
            }
        }
        let all_known = values.len() == state.len();
        for field in settable {
            let declared = &self.program.fields[field];
            let default = self.program.kinds[kind].blank[declared.slot as usize];
            if values.iter().any(|(given, _)| *given == field) {
            } else if default == 0 && all_known && matches!(declared.ty, Type::Thing(_, false)) {
                self.error(
                    Code::MissingKey,
                    name.span,
                    format!("a new `{}` needs `{}`", name.text, declared.name),
                    "created here",
                );
            } else if default != declared.ty.blank() {
                values.push((field, Expr::constant(default)));
            }
        }
        if !self.may_act("`create`", span) {
            return Typed::UNKNOWN;
        }
        self.emit_into(Type::of(kind), span, |local| Action::Create(local, kind, values))
    }

    fn grant(&mut self, name: &Name, args: &[Arg], holder: &ast::Expr, until: Option<&Name>, span: Span) {
        let owners: Vec<String> =
            self.body.context.entry.map(|entry| self.entry_path(entry)).into_iter().chain(["lasting".into()]).collect();
        let until = until.and_then(|step| self.step_named(&step.text, step.span));
        let own = self.body.context.entry.map(|entry| format!("{}.{}", self.entry_path(entry), name.text));
        let own = own.filter(|path| self.program.lastings.contains_key(path));
        let path = own.unwrap_or_else(|| format!("lasting.{}", self.key_in("lasting", &name.text, name.span)));
        let Some(lasting) = self.program.lastings.get_index_of(&path) else {
            let short = |path: &String| {
                owners.iter().find_map(|owner| path.strip_prefix(&format!("{owner}.")).map(str::to_owned))
            };
            let known = self.program.lastings.keys().filter_map(short).collect();
            return self.unknown(
                &name.text,
                name.span,
                "a lasting effect of this entry, or a shared one",
                &["lasting"],
                known,
            );
        };
        until.into_iter().for_each(|step| self.program.steps[step].bounds = true);
        let (params, held_by) =
            (self.program.lastings[lasting].params.clone(), self.program.lastings[lasting].held_by.clone());
        let source =
            self.variable("this").filter(|this| !this.ty.kinds().is_empty()).map_or(Expr::ZERO, |this| this.expr);
        let args = self.arguments(&params, None, args, name);
        self.each_of(holder, &held_by, |compiler, holder| {
            compiler.emit(Action::Grant(lasting, [vec![source, holder], args].concat(), until), span)
        });
    }
}
