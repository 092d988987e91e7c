//! Whom a step or a query is about, and so what `whose` means on an ability.

use super::abilities::Written;
use crate::compile::Compiler;
use crate::compile::ability::{Origin, Target};
use crate::compile::intent::Whose;
use crate::compile::ir::{Compare, Expr, Fold, Local, Node as Op};
use crate::compile::program::{FunctionId, GAME, PLAYER, Param, Program};
use crate::compile::reading::inside;
use crate::compile::text::{Context, Typed};
use crate::compile::types::Type;
use crate::package::{Node, Value};
use crate::source::{Code, Diagnostic};

const WHOSE: [(&str, Whose); 3] = [("yours", Whose::Yours), ("others", Whose::Others), ("anyone", Whose::Anyone)];

/// How to find the players that something is about.
pub enum Subject {
    /// The arg at this position, or who controls it.
    Arg(usize, Type),
    /// A function of this many args, which gives a list.
    Rule(FunctionId, usize),
}

impl Program {
    /// Whom a site is about: what its `about` says, or else its first arg that is a player or has a controller.
    pub fn subject(&self, target: Target) -> Option<Subject> {
        let types = |params: &[Param]| params.iter().map(|param| param.ty.clone()).collect::<Vec<_>>();
        let (about, args) = match target {
            Target::Window(step, _) | Target::Forbid(step) => {
                (self.intent.steps_about.get(&step), types(self.steps[step].params()))
            }
            Target::Query(query) => (self.intent.queries_about.get(&query), types(&self.queries[query].params)),
            Target::Field(field) => {
                (None, [vec![Type::of(self.fields[field].kind)], types(&self.fields[field].params)].concat())
            }
            Target::Ignore(listener) => return self.subject(self.sites[self.listeners[listener].site].target),
            Target::Whenever | Target::Menu(_) => return None,
        };
        if let Some(about) = about {
            return about.map(|function| Subject::Rule(function, args.len()));
        }
        let is_personal = |ty: &Type| {
            let is_owned = |&kind: &usize| kind == PLAYER || kind != GAME && self.kinds[kind].controller.is_some();
            !ty.kinds().is_empty() && ty.kinds().iter().all(is_owned)
        };
        args.into_iter().enumerate().find(|(_, ty)| is_personal(ty)).map(|(position, ty)| Subject::Arg(position, ty))
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn compile_subjects(&mut self) {
        for (name, node) in self.section("step") {
            let Some((step, about)) = self.program.steps.get_index_of(name).zip(node.get("about")) else { continue };
            let params = self.program.steps[step].params().to_vec();
            let about = self.about(&params, about);
            self.program.intent.steps_about.insert(step, about);
        }
        for (name, node) in self.section("query") {
            let Some((query, about)) = self.program.queries.get_index_of(name).zip(node.get("about")) else { continue };
            let about = self.about(&self.program.queries[query].params.clone(), about);
            self.program.intent.queries_about.insert(query, about);
        }
        for (_, kind) in self.section("kind") {
            kind.get("whose").into_iter().for_each(|whose| _ = self.keyword(whose, &WHOSE.map(|(word, _)| word)[2..]));
        }
    }

    fn about(&mut self, params: &[Param], node: &Node) -> Option<FunctionId> {
        if matches!(node.value, Value::Bool(false)) {
            return None;
        }
        self.begin(&super::steps::scope(params), Context::default());
        let players = self.items_key(node, &Type::of(PLAYER).list());
        Some(self.add_function(params.len() as Local, players, node.span))
    }

    /// The condition that an ability's `whose` stands for. `arg` gives each of the site's args.
    pub(super) fn whose(
        &mut self,
        written: &Written<'a>,
        target: Target,
        you: &Typed,
        arg: impl Fn(Local) -> Expr,
    ) -> Expr {
        let Some(node) = written.node.get("whose") else {
            let ability = &self.program.abilities[written.ability];
            let kind = written.entry.filter(|_| matches!(ability.origin, Origin::Entry(_)));
            let kind = kind.map(|entry| &self.program.kinds[self.program.entries[entry].kind].name);
            if kind.and_then(|kind| self.tree.root.get("kind")?.get(kind)?.get("whose")).is_some() {
                self.program.intent.whose.insert(written.ability, Whose::Anyone);
            }
            return Expr::TRUE;
        };
        let whose = self.keyword(node, &WHOSE.map(|(word, _)| word)).map_or(Whose::Anyone, |word| WHOSE[word].1);
        self.program.intent.whose.insert(written.ability, whose);
        // An option of a menu is only ever offered to its own player.
        if whose == Whose::Anyone || whose == Whose::Yours && matches!(target, Target::Menu(_)) {
            return Expr::TRUE;
        }
        let refusal = |message, help| Diagnostic::error(Code::Misplaced, message).label(inside(node), "").help(help);
        if you.ty == Type::Nothing {
            self.report(refusal("this ability belongs to no player", "add `per = \"player\"`, to give one to each"));
            return Expr::TRUE;
        }
        let (player, is_you) = (self.new_local(), |player: Expr| player.compare(Compare::Equal, you.expr.clone()));
        let is_meant = |player: Expr| {
            let is_someone = player.clone().differs_from(0);
            is_someone.and(if whose == Whose::Yours { is_you(player) } else { is_you(player).negated() })
        };
        match self.program.subject(target) {
            Some(Subject::Arg(position, ty)) => {
                let subject = self.controller(&Typed::new(arg(position as Local), ty)).expr;
                Expr::new(Op::Let(player), [subject, is_meant(Expr::local(player))])
            }
            Some(Subject::Rule(function, arity)) => {
                let players = Expr { node: Op::Apply(function), args: (0..arity as Local).map(arg).collect() };
                let includes = |test| players.clone().fold(Fold::Exists, player, test, Expr::TRUE);
                let (has_you, has_anyone) = (includes(is_you(Expr::local(player))), includes(Expr::TRUE));
                if whose == Whose::Yours { has_you } else { has_anyone.and(has_you.negated()) }
            }
            None => {
                let help = "take out `whose`, and say in `if` when the ability applies";
                self.report(refusal("what this ability hooks is about no player in particular", help));
                Expr::TRUE
            }
        }
    }
}
