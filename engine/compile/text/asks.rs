//! Choices that players make.

use super::Typed;
use super::lists::item_name;
use crate::compile::Compiler;
use crate::compile::ir::{Action, Ask, Block, Branch, Expr, Form, Local, Node};
use crate::compile::program::PLAYER;
use crate::compile::types::Type;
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
        let form = match &ask.form {
            AskForm::YesNo { prefer } => {
                decline = None;
                Form::YesNo { prefer: self.taste(prefer.as_ref()) }
            }
            AskForm::From { list, label, prefer } => {
                let (form, item) = self.options(list, label.as_ref(), prefer.as_ref(), hint);
                result = Typed::new(item.expr, if ask.may { item.ty.optional() } else { item.ty });
                form
            }
            AskForm::Branches(branches) => Form::Branches(self.branches(branches, &mut bodies, span)),
            AskForm::Menu(name) => {
                let Some(menu) = self.menu_named(&name.text, name.span) else { return Typed::UNKNOWN };
                if ask.prompt.is_none() {
                    prompt = Expr::new(Node::Apply(self.program.menus[menu].prompt), [player.clone()]);
                }
                Form::Menu(menu)
            }
        };
        let must_choose = !ask.may && matches!(form, Form::From { .. });
        let name = ask.name.as_ref().map(|name| name.text.clone());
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
        label: Option<&ast::Expr>,
        prefer: Option<&ast::Expr>,
        hint: &Type,
    ) -> (Form, Typed) {
        let (list, item_type) = self.list(written, hint);
        let name =
            if let ExprKind::Comprehension(comprehension) = &written.kind { item_name(comprehension) } else { None };
        self.scoped(|compiler| {
            let item = compiler.bind(name.unwrap_or("it"), item_type.clone());
            let (label, prefer) = (label.map(|label| compiler.pure(label, &Type::Text)), compiler.taste(prefer));
            (
                Form::From { list, item, item_type: item_type.clone(), label, prefer },
                Typed::new(Expr::local(item), item_type),
            )
        })
    }

    fn branches(&mut self, written: &[ast::Branch], bodies: &mut Vec<Block>, span: Span) -> Vec<Branch> {
        let mut branches: Vec<Branch> = Vec::new();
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
