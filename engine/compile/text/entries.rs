//! Questions about how an entry is written, whose answers are settled when the rules are compiled.

use super::Typed;
use crate::compile::Compiler;
use crate::compile::ir::{Builtin, Equality, Expr, Fold, Local, Node as Op};
use crate::compile::keys::VERBS;
use crate::compile::program::{CHOOSE_TARGET, PLAYER};
use crate::compile::reading::one_or_more;
use crate::compile::types::Type;
use crate::compile::value::{Val, slot};
use crate::package::{Edition, Node, Space};
use crate::source::Code;
use crate::syntax::ast::{self, ExprKind, TextPart};

/// The table of an entry, and those of its further abilities.
fn abilities(entry: &Node) -> impl Iterator<Item = &Node> {
    entry.get("ability").and_then(Node::table).into_iter().flat_map(|table| table.values()).chain([entry])
}

/// Whether a list is `entries KIND` or ids, or some of those.
fn are_entries(list: &Expr) -> bool {
    match (&list.node, &list.args[..]) {
        (Op::Const(_), _) => true,
        (Op::If, [test, entries, _]) => test.as_constant() == Some(1) && are_entries(entries),
        (Op::Loop { fold: Fold::Collect, variables, .. }, [list, _, item, ..]) => {
            matches!(item.node, Op::Local(local) if variables[..] == [local]) && are_entries(list)
        }
        _ => false,
    }
}

impl<'a> Compiler<'a> {
    /// `offers`, `has_ability`, `sets` and `is_named`.
    pub(super) fn about_entry(&mut self, function: &str, thing: &ast::Expr, more: Option<&ast::Expr>) -> Typed {
        let value = self.value(thing, &Type::Unknown);
        let (ty, scopes) = (value.ty.clone(), &self.tree.scopes);
        let entry = self.coerce(value, &self.any_thing().optional(), thing.span).slot(slot::ENTRY);
        let entries = match (function, more.map(|more| (&more.kind, more.span))) {
            ("is_named", _) => {
                let list = self.program.intent.named_list.unwrap_or_else(|| self.add_global(0));
                Expr::new(Op::Global(*self.program.intent.named_list.insert(list)), [])
            }
            ("has_ability", _) => self.entries_where(&ty, |entry| {
                abilities(entry).any(|ability| VERBS.iter().any(|verb| ability.get(verb).is_some()))
            }),
            ("offers", None) => self.entries_where(&ty, |entry| abilities(entry).any(|it| it.get("offer").is_some())),
            ("offers", Some((ExprKind::Name(menu), span))) => {
                let menu = self.menu_named(&menu.text, span).and_then(|menu| self.program.menus.get_index(menu));
                let Some(key) = menu.map(|(key, _)| key.clone()) else { return Typed::UNKNOWN };
                let is_it = |name: &Node| {
                    let found = scopes.at(name.span).find(Space::of("menu"), name.text().unwrap_or_default());
                    found.is_some_and(|menu| menu.key == key)
                };
                let offers = |ability: &Node| ability.get("offer").is_some_and(|to| one_or_more(to).iter().any(is_it));
                self.entries_where(&ty, |entry| abilities(entry).any(offers))
            }
            ("sets", Some((ExprKind::Text(parts), span))) if matches!(parts[..], [TextPart::Plain(_)]) => {
                let [TextPart::Plain(name)] = &parts[..] else { return Typed::UNKNOWN };
                let field = ty.kinds().iter().find_map(|&kind| self.meant_field(kind, name, span));
                let key = field.map_or(name.clone(), |field| self.program.fields[field.id].name.clone());
                self.entries_where(&ty, |entry| entry.get(&key).is_some())
            }
            (_, more) => {
                let wanted = if function == "sets" { "a key in quotes" } else { "the name of a menu" };
                self.error(Code::WrongType, more.map_or(thing.span, |it| it.1), format!("expected {wanted}"), "");
                return Typed::UNKNOWN;
            }
        };
        Typed::new(Expr::builtin(Builtin::Position(Equality::Word), [entries, entry]).differs_from(0), Type::Bool)
    }

    fn entries_where(&mut self, ty: &Type, holds: impl Fn(&Node) -> bool) -> Expr {
        let mut found: Vec<Val> = Vec::new();
        for kind in ty.kinds().iter().map(|&kind| &self.program.kinds[kind]) {
            let written = self.tree.root.get(&kind.name).and_then(Node::table).into_iter().flatten();
            found.extend(written.filter(|(_, node)| holds(node)).filter_map(|(id, _)| kind.entries.get(id)));
        }
        Expr::constant(self.constant_list(&found))
    }

    /// Notes that a rule or a field names an entry, unless that is only a test.
    pub(in crate::compile) fn note_named(&mut self, entry: Val, span: crate::source::Span) {
        if !self.here(span).is_testing() {
            self.program.intent.named.insert(entry);
        }
    }

    /// Notes an ask whose options are entries as such. To name one shows no card, so it is never masked.
    pub(in crate::compile) fn note_naming(&mut self, list: &Expr, item: Local, ty: &Type) {
        if self.is_card(ty) && are_entries(list) && self.tree.scopes.edition != Edition::First {
            self.body.named.push((item, item));
        }
    }

    /// The local in which this value was asked for, if it is an entry that a player named.
    pub(in crate::compile) fn named_in(&self, value: &Expr) -> Option<Local> {
        let Op::Local(local) = value.node else { return None };
        self.body.named.iter().find(|(given, _)| *given == local).map(|&(_, asked)| asked)
    }

    /// Those of a list that the ability being compiled may pick, by `choose_target`.
    pub(in crate::compile) fn unbarred(&mut self, list: Expr, item: &Type) -> Expr {
        let is_open = self.program.intent.targets_can_be_barred && self.body.context.in_ability;
        let Some(you) = self.variable("you").filter(|_| is_open && !item.kinds().is_empty()) else { return list };
        let source = self.variable("this").filter(|this| !this.ty.kinds().is_empty()).map_or(Expr::ZERO, |it| it.expr);
        let (you, target) = (self.coerce(you, &Type::of(PLAYER).optional(), Default::default()), self.new_local());
        let is_free = Expr::new(Op::Can(CHOOSE_TARGET), [you, source, Expr::local(target)]);
        list.fold(Fold::Collect, target, is_free, Expr::local(target))
    }
}
