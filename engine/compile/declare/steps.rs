//! The code of steps, queries, menus and the fields that hold code.

use super::entries::Declared;
use super::kinds::Fields;
use crate::compile::Compiler;
use crate::compile::ir::{Action, Block, Expr, Local};
use crate::compile::keys::{INVARIANT_KEYS, ITEM_KEYS};
use crate::compile::program::{
    Answers, CHOOSE_TARGET, FieldId, MOVE_CARD, PLAYER, Param, Purpose, Role, Routine, StepId, USE_ABILITY,
};
use crate::compile::reading::{inside, one_or_more};
use crate::compile::text::Context;
use crate::compile::types::Type;
use crate::compile::value::Val;
use crate::package::Node;
use crate::source::{Code, Span};
use crate::syntax;

pub fn scope(params: &[Param]) -> Vec<(&str, Type)> {
    params.iter().map(|param| (param.name.as_str(), param.ty.clone())).collect()
}

impl<'a> Compiler<'a> {
    pub(super) fn compile_queries(&mut self) {
        for (name, node) in self.section("query") {
            let Some(query) = self.program.queries.get(name) else { continue };
            let (params, returns, function) = (query.params.clone(), query.returns.clone(), query.function);
            self.program.queries[name].name = node.get("name").and_then(|name| self.string(name));
            if let Some(value) = self.needed(node, "value", "query") {
                self.in_query = self.program.queries.get_index_of(name);
                let compiled = self.rule(&scope(&params), value, &returns);
                self.in_query = None;
                self.define(function, compiled);
            }
        }
        for (name, node) in self.section("menu") {
            if let Some(prompt) = self.needed(node, "prompt", "menu") {
                self.program.menus[name].prompt = self.wording(&[("player", Type::of(PLAYER))], prompt);
                self.program.menus[name].sheet =
                    node.get("sheet").map(|it| self.wording(&[("player", Type::of(PLAYER))], it));
                self.program.menus[name].anytime = self.flag(node, "anytime");
            }
        }
    }

    pub(super) fn compile_code_fields(&mut self, fields: &Fields<'a>, entries: &[Declared<'a>]) {
        for &(field, node) in fields {
            if !self.holds_code(field) {
                continue;
            }
            let (kind, slot) = (self.program.fields[field].kind, self.program.fields[field].slot);
            let default = node.get("value").map_or(0, |code| self.field_code(field, code, None));
            self.program.kinds[kind].blank[slot as usize] = default;
            let rows: Vec<Val> = self.program.kinds[kind].entries.values().copied().collect();
            rows.into_iter().for_each(|row| self.write(row, slot, default));
            for declared in entries {
                if self.program.entries[declared.index].kind == kind {
                    let own = self.own_value(declared.node, field);
                    let code = own.map_or(default, |code| self.field_code(field, code, Some(declared.index)));
                    declared.rows.iter().for_each(|&row| self.write(row, slot, code));
                }
            }
        }
    }

    /// Gives what the row holds: the index of the code, plus 1.
    fn field_code(&mut self, field: FieldId, code: &Node, entry: Option<usize>) -> Val {
        let field = &self.program.fields[field];
        let (params, returns, is_query) = (field.params.clone(), field.ty.clone(), field.role == Role::Query);
        let path = entry.map(|entry| format!("{}.{}", self.entry_path(entry), field.name));
        let params = [vec![("this", Type::of(field.kind))], scope(&params)].concat();
        if is_query {
            return self.rule(&params, code, &returns) as Val + 1;
        }
        self.begin(&params, Context { entry, author: path.clone(), ..Context::default() });
        let body = self.effects(code);
        let coverage = path.map(|path| self.cover(path, code));
        self.add_routine(Routine { body, coverage, span: code.span, ..Routine::default() }) as Val + 1
    }

    pub(super) fn compile_steps(&mut self) {
        let mut invariants: Vec<Vec<&'a Node>> = vec![Vec::new(); self.program.steps.len()];
        for (_, node) in self.section("invariant") {
            self.only_keys(node, "invariant", &[INVARIANT_KEYS]);
            for step in self.needed(node, "after", "invariant").map(one_or_more).unwrap_or_default() {
                self.step_in(step).into_iter().for_each(|step| invariants[step].push(node));
            }
        }
        for (step, action) in
            [(MOVE_CARD, Action::Relocate([0, 1, 2, 3].map(Expr::local))), (USE_ABILITY, Action::Perform)]
        {
            self.begin_step(step);
            let body = self.gather(|compiler| compiler.emit(action, Span::default())).0;
            self.finish_step(step, Routine { body, ..Routine::default() }, &invariants[step]);
        }
        self.begin_step(CHOOSE_TARGET);
        self.finish_step(CHOOSE_TARGET, Routine::default(), &[]);
        for (name, node) in self.section("step") {
            if let Some(step) = self.program.steps.get_index_of(name) {
                let routine = self.compile_step(step, node);
                self.finish_step(step, routine, &invariants[step]);
            }
        }
    }

    fn begin_step(&mut self, step: StepId) {
        let variables = self.program.steps[step].variables.clone();
        let result = self.program.steps[step].returns.clone().map(|ty| (variables.len() as Local - 1, ty));
        let author = Some(self.program.step_name(step).to_owned());
        self.begin(&scope(&variables), Context { result, author, ..Context::default() });
        self.make_assignable();
    }

    fn finish_step(&mut self, step: StepId, routine: Routine, invariants: &[&'a Node]) {
        let checks = self.gather(|compiler| invariants.iter().for_each(|node| compiler.invariant(node))).0;
        let result = self.body.context.result.as_ref().map(|(local, _)| *local);
        self.program.routines[self.program.steps[step].routine] =
            Routine { purpose: Purpose::Step(step), locals: self.body.locals, checks, result, ..routine };
    }

    /// What players are told of a step, and when they may answer in it.
    fn describe_step(&mut self, step: StepId, node: &'a Node) {
        let params = self.program.steps[step].params().to_vec();
        let [waiting, unmet] =
            ["waiting", "unmet"].map(|key| node.get(key).map(|it| self.wording(&scope(&params), it)));
        for (_, condition) in self.members(node.get("cases")) {
            self.rule(&scope(&params), condition, &Type::Bool);
        }
        let [name, moment] = ["name", "moment"].map(|key| node.get(key).and_then(|words| self.string(words)));
        let answers = node.get("answers").map_or(Answers::InTurn, |answers| match answers.text() {
            Some("in turn") => Answers::InTurn,
            Some("early") => Answers::Early,
            Some("together") => Answers::Together,
            _ => {
                let message = "`answers` is \"in turn\", \"early\" or \"together\"";
                self.error(Code::WrongType, answers.span, message, "this is none of them");
                Answers::InTurn
            }
        });
        let step = &mut self.program.steps[step];
        (step.waiting, step.unmet, step.name, step.moment, step.answers) = (waiting, unmet, name, moment, answers);
    }

    fn compile_step(&mut self, step: StepId, node: &'a Node) -> Routine {
        let (variables, arity) = (self.program.steps[step].variables.clone(), self.program.steps[step].arity);
        self.program.steps[step].requires =
            node.get("requires").map(|rule| self.rule(&scope(&variables[..arity]), rule, &Type::Bool));
        self.program.steps[step].menu =
            node.get("menu").and_then(|menu| self.string(menu).and_then(|name| self.menu_named(&name, inside(menu))));
        self.describe_step(step, node);

        self.begin_step(step);
        let (opening, ()) = self.gather(|compiler| {
            let state = || variables.iter().zip(0..).skip(arity);
            for (variable, local) in state() {
                compiler.emit(Action::Set(local, Expr::constant(variable.ty.blank())), node.key);
            }
            for (variable, local) in state() {
                if let Some(value) = node.get("state").and_then(|state| state.get(&variable.name)?.get("value")) {
                    let start = compiler.condition_key(value, &variable.ty);
                    compiler.emit(Action::Set(local, start), value.span);
                }
            }
        });
        self.body.context.heard_by = node.get("heard_by").map(|rule| {
            self.scoped(|compiler| {
                (compiler.bind("viewer", Type::of(PLAYER)), compiler.condition_key(rule, &Type::Bool))
            })
        });
        let mut body = Block::new();
        if let Some(say) = node.get("say") {
            let (text, heard_by) = (self.text_key(say), self.body.context.heard_by.clone());
            body = self.gather(|compiler| compiler.emit(Action::Say(text, heard_by), say.span)).0;
        }
        match (node.get("do"), node.get("steps")) {
            (Some(_), Some(steps)) => {
                self.error(Code::Misplaced, steps.key, "a step has `do` or `steps`, not both", "it also has `do`")
            }
            (Some(effects), None) => body.extend(self.effects(effects)),
            (None, Some(steps)) => {
                body.extend(self.gather(|compiler| one_or_more(steps).iter().for_each(|item| compiler.item(item))).0)
            }
            (None, None) => {}
        }
        let finally = node.get("finally").map(|effects| self.effects(effects)).unwrap_or_default();
        Routine { opening, body, finally, span: node.key, ..Routine::default() }
    }

    /// One item of a `steps` list.
    fn item(&mut self, item: &'a Node) {
        if item.table().is_none() {
            return self.call_by_names(item, None);
        }
        self.only_keys(item, "item of `steps`", &[ITEM_KEYS]);
        let call = |compiler: &mut Self| {
            let condition = item.get("if").map(|rule| compiler.condition_key(rule, &Type::Bool));
            let step = compiler.needed(item, "step", "item");
            let (call, ()) = compiler
                .gather(|compiler| step.into_iter().for_each(|step| compiler.call_by_names(step, item.get("with"))));
            compiler.emit(Action::If(condition.unwrap_or(Expr::TRUE), call, Block::new()), item.span);
        };
        let Some(rule) = item.get("while") else { return self.for_key(item.get("for"), call) };
        let (condition, exit) = (self.condition_key(rule, &Type::Bool), self.new_label());
        let (body, ()) = self.gather(|compiler| {
            compiler.exit_unless(condition, exit, rule.span);
            compiler.for_key(item.get("for"), call);
        });
        self.emit_loop(exit, body, rule.span);
    }

    /// Emits `body` once, or for each item that a `for` key names.
    fn for_key(&mut self, key: Option<&Node>, body: impl FnOnce(&mut Self)) {
        let Some(key) = key else { return body(self) };
        self.mention_string(key, syntax::Form::Binder);
        if let Some(binder) = self.parsed(key, syntax::BINDER) {
            self.for_each(&binder, key.span, body);
        }
    }

    /// Calls a step with the variables in scope that its args are named after.
    fn call_by_names(&mut self, name: &Node, with: Option<&'a Node>) {
        let Some(step) = self.step_in(name) else { return };
        let params = self.program.steps[step].params().to_vec();
        if let Some(with) = with {
            self.members(Some(with));
            self.only_keys(
                with,
                "call of this step",
                &[&params.iter().map(|param| param.name.as_str()).collect::<Vec<_>>()],
            );
        }
        let mut args = Vec::new();
        for param in &params {
            let arg = match (with.and_then(|with| with.get(&param.name)), self.variable(&param.name)) {
                (Some(given), _) => self.condition_key(given, &param.ty),
                (None, Some(passed)) => self.coerce(passed, &param.ty, inside(name)),
                (None, None) => self.left_out(param, &args, name.text().unwrap_or_default(), inside(name)),
            };
            args.push(arg);
        }
        self.emit_call(step, args, inside(name));
    }

    fn invariant(&mut self, node: &'a Node) {
        let Some(holds) = self.needed(node, "holds", "invariant") else { return };
        let Some(key) = node.get("for") else { return self.expect_key(holds) };
        if let Some(binder) = self.parsed(key, syntax::BINDER) {
            self.expect_of_each(&binder, key.span, |compiler| compiler.expect_key(holds));
        }
    }
}
