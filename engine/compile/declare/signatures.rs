//! The names, args and results of steps, queries and menus, known before any of their code.

use super::kinds::Fields;
use crate::compile::Compiler;
use crate::compile::ir::Expr;
use crate::compile::keys::{MENU_KEYS, QUERY_KEYS, STEP_KEYS, VARIABLE_KEYS};
use crate::compile::program::{
    BUILT_IN_STEPS, FunctionId, GAME, Menu, PLAYER, Param, Query, Role, Routine, Step, ZONE,
};
use crate::compile::types::Type;
use crate::package::{Declaration, Node, Space, bare};
use crate::source::{Code, Diagnostic, Span};

/// Default values of args, whose rule text waits until every name is known. Each is a function of the args before it.
pub type Defaults<'a> = Vec<(FunctionId, &'a Node, Type, Vec<Param>)>;

const MAX_PARAMS: usize = 48;

impl<'a> Compiler<'a> {
    pub(super) fn declare_signatures(&mut self, fields: &Fields<'a>) -> Defaults<'a> {
        let mut defaults = Defaults::new();
        for &(field, node) in fields {
            if self.holds_code(field) {
                self.program.fields[field].params = self.params(node.get("args"), Some(&mut defaults));
            }
        }
        for (name, node) in self.section("menu") {
            self.check_name(name, node.key);
            self.only_keys(node, "menu", &[MENU_KEYS]);
            self.program.menus.insert(name.to_owned(), Menu::default());
        }
        self.declare_built_in_steps();
        for (name, node) in self.section("step") {
            self.only_keys(node, "step", &[STEP_KEYS]);
            self.check_name(name, node.key);
            self.declare_step(name, node, &mut defaults);
        }
        for (name, node) in self.section("query") {
            self.only_keys(node, "query", &[QUERY_KEYS]);
            if self.claim(name, node.key) {
                let params = self.params(node.get("args"), Some(&mut defaults));
                let returns = self.needed(node, "returns", "query").map_or(Type::Unknown, |node| self.read_type(node));
                let function = self.add_function(0, Expr::ZERO, node.key);
                self.program.queries.insert(name.to_owned(), Query { params, returns, function, ..Query::default() });
            }
        }
        defaults
    }

    /// Whether a query may have this name, which no step of its package may.
    fn claim(&mut self, name: &str, span: Span) -> bool {
        self.check_name(name, span);
        let (scopes, plain) = (&self.tree.scopes, bare(name));
        let home = scopes.keyed(Space::QUERY, name).filter(|query| query.span == span).map(|query| query.home);
        let is_same =
            |step: &&Declaration| step.is_in(Space::STEP) && home.is_some_and(|it| it.package == step.home.package);
        let Some(step) = scopes.called(plain).iter().find(is_same) else { return true };
        let diagnostic = Diagnostic::error(Code::Duplicate, format!("`{plain}` is already taken"));
        self.report(diagnostic.label(span, "a query here").label(step.span, "a step here"));
        false
    }

    fn declare_step(&mut self, name: &str, node: &'a Node, defaults: &mut Defaults<'a>) {
        let mut variables = self.params(node.get("args"), Some(defaults));
        let arity = variables.len();
        for (state, (_, declared)) in
            self.params(node.get("state"), None).into_iter().zip(self.members(node.get("state")))
        {
            if variables.iter().any(|arg| arg.name == state.name) {
                self.error(
                    Code::Duplicate,
                    declared.key,
                    format!("`{}` is already an arg", state.name),
                    "choose another name",
                );
            }
            variables.push(state);
        }
        let returns = node.get("returns").map(|node| self.read_type(node));
        variables.extend(returns.clone().map(|ty| Param {
            name: "result".into(),
            ty,
            default: None,
            default_reads_args: false,
        }));
        self.add_step(name, Step { variables, arity, returns, span: node.key, ..Step::default() });
    }

    fn add_step(&mut self, name: &str, step: Step) {
        let routine = self.add_routine(Routine::default());
        self.program.steps.insert(name.to_owned(), Step { routine, ..step });
    }

    fn declare_built_in_steps(&mut self) {
        let (zone, holder, card) = (Type::of(ZONE).optional(), self.any_holder(), self.any_card());
        let moving = [
            ("card", card),
            ("to_zone", zone.clone()),
            ("to_holder", holder.clone()),
            ("on_top", Type::Bool),
            ("from_zone", zone),
            ("from_holder", holder),
        ];
        let using = [("player", Type::of(PLAYER)), ("source", self.any_thing()), ("by_choice", Type::Bool)];
        let player = Type::of(PLAYER).optional();
        let picking = [("player", player), ("source", self.any_thing().optional()), ("target", self.any_thing())];
        for (name, args) in BUILT_IN_STEPS.iter().zip([&moving[..], &using[..], &picking[..]]) {
            let variables = args.iter().map(|(name, ty)| Param {
                name: (*name).into(),
                ty: ty.clone(),
                default: None,
                default_reads_args: false,
            });
            self.add_step(name, Step { variables: variables.collect(), arity: args.len(), ..Step::default() });
        }
    }

    /// Whatever may have a zone, or none for a zone of the game's.
    pub(in crate::compile) fn any_holder(&self) -> Type {
        let zones = self.program.fields.iter().filter(|field| matches!(field.role, Role::Zone { .. }));
        Type::union(zones.map(|zone| zone.kind).filter(|&kind| kind != GAME).chain([PLAYER]), true)
    }

    /// Reads a table of args. Their `value`s become defaults, if there is a list to put those on.
    pub(super) fn params(&mut self, node: Option<&'a Node>, mut defaults: Option<&mut Defaults<'a>>) -> Vec<Param> {
        let mut params = Vec::new();
        for (name, node) in self.members(node) {
            self.check_name(name, node.key);
            self.only_keys(node, "variable", &[VARIABLE_KEYS]);
            if params.len() == MAX_PARAMS {
                self.error(
                    Code::Limit,
                    node.key,
                    format!("there are more than {MAX_PARAMS} variables here"),
                    "too many",
                );
                break;
            }
            let written = if node.table().is_some() { self.needed(node, "type", "variable") } else { Some(node) };
            let ty = written.map_or(Type::Unknown, |node| self.read_type(node));
            let names_an_arg = |text: &str| params.iter().any(|earlier: &Param| text.contains(&earlier.name));
            let default_reads_args = node.get("value").and_then(Node::text).is_some_and(names_an_arg);
            let default = node.get("value").zip(defaults.as_deref_mut()).map(|(value, defaults)| {
                let function = self.add_function(0, Expr::ZERO, value.span);
                defaults.push((
                    function,
                    value,
                    ty.clone(),
                    if default_reads_args { params.clone() } else { Vec::new() },
                ));
                function
            });
            params.push(Param { name: name.to_owned(), ty, default, default_reads_args });
        }
        params
    }

    pub(super) fn compile_defaults(&mut self, defaults: &Defaults<'a>) {
        for (function, node, ty, earlier) in defaults {
            let compiled = self.rule(&super::steps::scope(earlier), node, ty);
            self.define(*function, compiled);
        }
    }

    /// Puts the newest function in the place that was kept for it.
    pub(super) fn define(&mut self, kept: FunctionId, newest: FunctionId) {
        self.program.functions.swap(kept, newest);
        self.program.functions.truncate(newest);
    }
}
