//! Compiles the rule text that a TOML key holds, or the Rhai hook that stands in its place.

use super::{Context, Typed};
use crate::compile::Compiler;
use crate::compile::hooks::Hook;
use crate::compile::ir::{Action, Block, Expr, Local, Node as Op};
use crate::compile::keys::HOOK_KEYS;
use crate::compile::program::FunctionId;
use crate::compile::reading::inside;
use crate::compile::types::Type;
use crate::package::{Node, Value};
use crate::syntax::{self, Form, ast::ExprKind};

impl Compiler<'_> {
    /// A whole function of these params.
    pub(in crate::compile) fn rule(&mut self, params: &[(&str, Type)], node: &Node, ty: &Type) -> FunctionId {
        self.begin(params, Context::default());
        let body = self.condition_key(node, ty);
        self.add_function(params.len() as Local, body, node.span)
    }

    /// A whole function of these params, written as bare text.
    pub(in crate::compile) fn wording(&mut self, params: &[(&str, Type)], node: &Node) -> FunctionId {
        self.begin(params, Context::default());
        let body = self.text_key(node);
        self.add_function(params.len() as Local, body, node.span)
    }

    pub(in crate::compile) fn text_key(&mut self, node: &Node) -> Expr {
        if let Some(hook) = self.hook(node, Some(&Type::Text)) {
            return hook;
        }
        self.advised(node, Form::Text, |compiler, node| {
            compiler.parsed(node, syntax::TEXT).map_or(Expr::ZERO, |text| compiler.pure(&text, &Type::Text))
        })
    }

    /// A pure value of this type.
    pub(in crate::compile) fn condition_key(&mut self, node: &Node, ty: &Type) -> Expr {
        self.advised(node, Form::Value, |compiler, node| {
            let value = compiler.value_key(node, ty);
            compiler.coerce(value, ty, inside(node))
        })
    }

    pub(in crate::compile) fn any_value_key(&mut self, node: &Node) -> Typed {
        self.advised(node, Form::Value, |compiler, node| compiler.value_key(node, &Type::Unknown))
    }

    /// A `prefer`: a number, or a truth value.
    pub(in crate::compile) fn taste_key(&mut self, node: &Node) -> Expr {
        self.advised(node, Form::Value, |compiler, node| {
            let score = compiler.value_key(node, &Type::Int);
            compiler.as_score(score, inside(node))
        })
    }

    /// A list of this type, or one item for it.
    pub(in crate::compile) fn items_key(&mut self, node: &Node, list: &Type) -> Expr {
        self.advised(node, Form::Value, |compiler, node| {
            let value = compiler.value_key(node, list);
            compiler.as_list(value, list, inside(node))
        })
    }

    fn value_key(&mut self, node: &Node, hint: &Type) -> Typed {
        let returns = if *hint == Type::Unknown { &Type::Int } else { hint };
        if let Some(hook) = self.hook(node, Some(returns)) {
            return Typed::new(hook, returns.clone());
        }
        match &node.value {
            Value::Int(_) => Typed::new(Expr::constant(self.number(node, i64::MIN, i64::MAX).unwrap_or(0)), Type::Int),
            Value::Bool(flag) => Typed::new(Expr::constant((*flag).into()), Type::Bool),
            Value::List(items) if hint.is_list() => {
                let args = items.iter().map(|item| self.condition_key(item, hint.item())).collect();
                Typed::new(self.list_of(args), hint.clone())
            }
            _ => match self.parsed(node, syntax::VALUE) {
                Some(value) => self.with_acting(false, |compiler| compiler.value(&value, hint)),
                None => Typed::UNKNOWN,
            },
        }
    }

    /// An `if`, whose tests of kind narrow the names in all that follows.
    pub(in crate::compile) fn narrowing_key(&mut self, node: Option<&Node>) -> Expr {
        let Some(node) = node else { return Expr::TRUE };
        if node.text().is_none() {
            return self.condition_key(node, &Type::Bool);
        }
        self.advised(node, Form::Value, |compiler, node| {
            let Some(condition) = compiler.parsed(node, syntax::VALUE) else { return Expr::TRUE };
            let compiled = compiler.pure(&condition, &Type::Bool);
            compiler.narrow(&condition, true);
            compiled
        })
    }

    /// A list of any type: gives the type of its items, and the name that it has for them.
    pub(in crate::compile) fn list_key(&mut self, node: &Node) -> (Expr, Type, Option<String>) {
        if let Some(hook) = self.hook(node, Some(&self.any_thing().list())) {
            return (hook, self.any_thing(), None);
        }
        self.advised(node, Form::Value, Self::written_list)
    }

    fn written_list(&mut self, node: &Node) -> (Expr, Type, Option<String>) {
        let Some(list) = self.parsed(node, syntax::VALUE) else { return (Expr::ZERO, Type::Unknown, None) };
        let list = super::lists::named_list(std::sync::Arc::unwrap_or_clone(list), |name| self.binding(name).is_none());
        let (compiled, item) = self.with_acting(false, |compiler| compiler.list(&list, &Type::Unknown));
        let name = if let ExprKind::Comprehension(comprehension) = &list.kind {
            super::lists::item_name(comprehension)
        } else {
            None
        };
        (compiled, item, name.map(str::to_owned))
    }

    pub(in crate::compile) fn expect_key(&mut self, node: &Node) {
        if node.text().is_none() {
            let holds = self.condition_key(node, &Type::Bool);
            return self.emit_expectation(holds, Vec::new(), node.span);
        }
        self.advised(node, Form::Value, |compiler, node| {
            if let Some(condition) = compiler.parsed(node, syntax::VALUE) {
                compiler.scoped(|compiler| compiler.expect_that(&condition));
            }
        });
    }

    pub(in crate::compile) fn effects(&mut self, node: &Node) -> Block {
        self.scoped(|compiler| compiler.lasting_effects(node))
    }

    /// Effects whose `let` names stay in scope.
    pub(in crate::compile) fn lasting_effects(&mut self, node: &Node) -> Block {
        if let Some(calls) = self.hook(node, None) {
            let each = |compiler: &mut Self, call| compiler.emit(Action::CallListed(call), node.span);
            return self.gather(|compiler| compiler.emit_for(calls, node.span, each)).0;
        }
        self.advised(node, Form::Effects, |compiler, node| {
            let Some(block) = compiler.parsed(node, syntax::EFFECTS) else {
                compiler.let_names_be();
                return Block::new();
            };
            compiler.with_acting(true, |compiler| compiler.statements(&block, node.span))
        })
    }

    /// The call of a hook, if the key holds `{ rhai = '...' }`. It gets every variable in scope.
    fn hook(&mut self, node: &Node, returns: Option<&Type>) -> Option<Expr> {
        node.table()?;
        self.only_keys(node, "hook", &[HOOK_KEYS]);
        let Some(code) = node.get("rhai") else {
            node.table().filter(|table| table.is_empty()).inspect(|_| self.wrong_shape(node, "a rule in quotes"));
            return Some(Expr::ZERO);
        };
        let (mut params, mut args) = (Vec::<(String, Type)>::new(), Vec::new());
        for binding in self.body.scope.iter().rev().filter(|binding| !binding.name.is_empty()) {
            if params.iter().all(|(name, _)| *name != binding.name) {
                params.push((binding.name.clone(), binding.value.ty.clone()));
                args.push(binding.value.expr.clone());
            }
        }
        let Some(text) = self.string(code) else { return Some(Expr::ZERO) };
        let hook =
            Hook { code: text, span: code.span, package: code.package, lexicon: 0, params, returns: returns.cloned() };
        Some(Expr { node: Op::Hook(self.program.hooks.add(hook)), args })
    }
}
