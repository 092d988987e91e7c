//! Choices that players make.

use super::Typed;
use super::lists::item_name;
use crate::compile::Compiler;
use crate::compile::ir::{Action, Ask, Block, Branch, Expr, Form, Local, Node};
use crate::compile::program::PLAYER;
use crate::compile::types::Type;
use crate::package::Node as Table;
use crate::source::{Code, Span};
use crate::syntax::ast::{self, AskForm, ExprKind};

impl Compiler<'_> {
    pub(super) fn ask(&mut self, ask: &ast::Ask, hint: &Type, span: Span) -> Typed {
        if !self.may_act("`ask`", span) {
            return Typed::UNKNOWN;
        }
        let player = self.typed(&ask.player, &Type::of(PLAYER));
        let mut prompt = ask.prompt.as_ref().map_or(Expr::ZERO, |prompt| self.pure(prompt, &Type::Text));
        let mut decline =
            ask.may.then(|| ask.decline.as_ref().map_or(Expr::ZERO, |label| self.pure(label, &Type::Text)));
        let taken = self.new_local();
        let mut result = Typed::new(Expr::local(taken).differs_from(0), Type::Bool);
        let mut bodies = Vec::new();
        let name = ask.name.as_ref().map(|name| name.text.as_str());
        let patch;
        let form = match &ask.form {
            AskForm::YesNo { prefer } => {
                (decline, patch) = (None, self.next_ask(name));
                self.only_ask_keys(patch, &["prompt", "prefer"]);
                let prefer = self.taste(prefer.as_ref());
                Form::YesNo { prefer: self.retasted(patch, prefer) }
            }
            AskForm::From { list, label, prefer } => {
                let (items, item_type) = self.list(list, hint);
                let items = (self.unbarred(items, &item_type), item_type);
                patch = self.next_ask(name);
                let (form, item) = self.options(list, items, [label.as_ref(), prefer.as_ref()], patch);
                result = Typed::new(item.expr, if ask.may { item.ty.optional() } else { item.ty });
                form
            }
            AskForm::Branches(branches) => {
                patch = self.next_ask(name);
                self.only_ask_keys(patch, &["prompt", "decline", "branch"]);
                Form::Branches(self.branches(branches, patch, &mut bodies, span))
            }
            AskForm::Menu(menu) => {
                let Some(menu) = self.menu_named(&menu.text, menu.span) else { return Typed::UNKNOWN };
                let id = format!("menu.{}", self.program.menus.get_index(menu).map_or("", |(key, _)| key));
                patch = if name.is_some() { self.next_ask(name) } else { self.ask_patch(id) };
                self.only_ask_keys(patch, &["prompt", "decline"]);
                if ask.prompt.is_none() {
                    prompt = Expr::new(Node::Apply(self.program.menus[menu].prompt), [player.clone()]);
                }
                Form::Menu(menu)
            }
        };
        let must_choose = !ask.may && matches!(form, Form::From { .. });
        let (name, prompt) = (name.map(str::to_owned), self.reworded(patch, "prompt", prompt));
        let decline = decline.map(|label| self.reworded(patch, "decline", label));
        self.emit(Action::Ask(Box::new(Ask { name, player, prompt, decline, taken, form })), span);
        if must_choose {
            self.body.skip.1 = true;
            self.exit_unless(Expr::local(taken), self.body.skip.0, span);
        }
        self.take_branch(taken, bodies, span);
        result
    }

    /// A `prefer`. A truth value scores 1 or -1.
    fn taste(&mut self, prefer: Option<&ast::Expr>) -> Expr {
        let Some(prefer) = prefer else { return Expr::ZERO };
        let score = self.with_acting(false, |compiler| compiler.value(prefer, &Type::Int));
        self.as_score(score, prefer.span)
    }

    pub(super) fn as_score(&mut self, score: Typed, span: Span) -> Expr {
        if score.ty == Type::Bool {
            score.expr.pick(Expr::TRUE, Expr::constant(-1))
        } else {
            self.coerce(score, &Type::Int, span)
        }
    }

    fn options(
        &mut self,
        written: &ast::Expr,
        (list, item_type): (Expr, Type),
        [label, prefer]: [Option<&ast::Expr>; 2],
        patch: Option<&Table>,
    ) -> (Form, Typed) {
        self.only_ask_keys(patch, &["prompt", "decline", "label", "prefer"]);
        let name =
            if let ExprKind::Comprehension(comprehension) = &written.kind { item_name(comprehension) } else { None };
        self.scoped(|compiler| {
            let item = compiler.bind(name.unwrap_or("it"), item_type.clone());
            compiler.note_naming(&list, item, &item_type);
            let (label, prefer) = (label.map(|label| compiler.pure(label, &Type::Text)), compiler.taste(prefer));
            // A patch need not know what the rule calls each item.
            compiler.alias("it", Typed::new(Expr::local(item), item_type.clone()));
            let (label, prefer) = (compiler.relabelled(patch, label), compiler.retasted(patch, prefer));
            let is_naming = compiler.named_in(&Expr::local(item)).is_some();
            (
                Form::From { list, item, item_type: item_type.clone(), is_naming, label, prefer },
                Typed::new(Expr::local(item), item_type),
            )
        })
    }

    fn branches(
        &mut self,
        written: &[ast::Branch],
        patch: Option<&Table>,
        bodies: &mut Vec<Block>,
        span: Span,
    ) -> Vec<Branch> {
        let (mut branches, patches) = (Vec::<Branch>::new(), patch.and_then(|patch| patch.get("branch")));
        let keys: Vec<&str> = written.iter().map(|branch| branch.key.text.as_str()).collect();
        patches.into_iter().for_each(|patches| self.only_keys(patches, "question", &[&keys]));
        for branch in written {
            if branches.iter().any(|earlier| earlier.key == branch.key.text) {
                self.error(
                    Code::Duplicate,
                    branch.key.span,
                    format!("two branches are called `{}`", branch.key.text),
                    "the second",
                );
            }
            self.scoped(|compiler| {
                let condition =
                    branch.condition.as_ref().map_or(Expr::TRUE, |condition| compiler.pure(condition, &Type::Bool));
                branch.condition.iter().for_each(|condition| compiler.narrow(condition, true));
                let (label, prefer) =
                    (compiler.pure(&branch.label, &Type::Text), compiler.taste(branch.prefer.as_ref()));
                let patch = patches.and_then(|patches| patches.get(&branch.key.text));
                patch.into_iter().for_each(|patch| compiler.only_branch_keys(patch));
                let (label, prefer) = (compiler.reworded(patch, "label", label), compiler.retasted(patch, prefer));
                branches.push(Branch { key: branch.key.text.clone(), label, condition, prefer });
                bodies.push(compiler.block(&branch.body, span));
            });
        }
        branches
    }

    fn take_branch(&mut self, taken: Local, bodies: Vec<Block>, span: Span) {
        for (body, number) in bodies.into_iter().zip(1..) {
            self.emit(Action::If(Expr::local(taken).is(number), body, Block::new()), span);
        }
    }
}
