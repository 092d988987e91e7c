//! Calls of steps, queries and fields that hold code, and how their args are matched.

use super::Typed;
use super::builtins::FUNCTIONS;
use super::meanings::{Callee, Member};
use crate::compile::Compiler;
use crate::compile::ir::{Action, Expr, Node};
use crate::compile::program::{BUILT_IN_STEPS, FieldId, Param, QueryId, Role, StepId};
use crate::compile::types::Type;
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::ast::{Arg, Call, Name};

impl Compiler<'_> {
    pub(super) fn call(&mut self, call: &Call, hint: &Type, span: Span) -> Typed {
        let name = &call.name;
        if let Some(written) = &call.receiver {
            let receiver = self.receiver(written, name);
            if receiver.ty == Type::Unknown {
                return self.unchecked(&call.args);
            }
            let holds_code = |role: &Role| matches!(role, Role::Query | Role::Effect);
            let (fields, query) = match self.member_named(&receiver.ty, name) {
                Some(Member::Fields(fields)) => (fields, self.query_on(&receiver.ty, name)),
                Some(Member::Query(query)) => return self.call_query(query, Some(receiver), &call.args, name),
                None => (Vec::new(), None),
            };
            return match (&fields[..], query) {
                (&[field], _) if holds_code(&self.program.fields[field].role) => {
                    self.call_field(field, receiver, &call.args, name)
                }
                (_, Some(query)) => {
                    let query = self.admit(query, &name.text, name.span);
                    self.call_query(query, Some(receiver), &call.args, name)
                }
                ([_], None) => {
                    self.error(
                        Code::WrongArgs,
                        name.span,
                        format!("`{}` holds no code to call", name.text),
                        "leave out the brackets",
                    );
                    Typed::UNKNOWN
                }
                (_, None) => self.no_such_field(&receiver.ty, name),
            };
        }
        match self.callee(name).map(|meant| self.admit(meant, &name.text, name.span)) {
            Some(Callee::Function(function)) => return self.built_in(function, call, hint, span),
            Some(Callee::Query(query)) => return self.call_query(query, None, &call.args, name),
            Some(Callee::Step(step)) => return self.call_step(step, &call.args, name),
            None => {}
        }
        let declared = self.program.steps.keys().chain(self.program.queries.keys()).cloned();
        let known = declared.chain(FUNCTIONS.iter().map(|function| function.name.to_owned())).collect();
        self.unknown(&name.text, name.span, "a step, a query or a function", &["step", "query"], known);
        self.unchecked(&call.args)
    }

    /// Looks for errors in the args of a call that has one itself.
    fn unchecked(&mut self, args: &[Arg]) -> Typed {
        args.iter().for_each(|arg| _ = self.value(&arg.value, &self.any_thing()));
        Typed::UNKNOWN
    }

    pub(super) fn call_query(&mut self, query: QueryId, receiver: Option<Typed>, args: &[Arg], name: &Name) -> Typed {
        self.mention(name.span, "query", |it| Some(it.program.queries.get_index(query)?.0));
        let (params, returns) =
            (self.program.queries[query].params.clone(), self.program.queries[query].returns.clone());
        let Some(receiver) = receiver
            .clone()
            .filter(|receiver| matches!(receiver.ty, Type::Thing(_, true)) && !params[0].ty.may_be_none())
        else {
            let args = self.arguments(&params, receiver, args, name);
            return Typed::new(Expr { node: Node::Query(query), args }, returns);
        };
        // Like a field, a query after a dot is blank for none.
        let local = self.new_local();
        let args = self.arguments(&params, Some(Typed::new(Expr::local(local), receiver.ty.required())), args, name);
        let guarded =
            Expr::local(local).is(0).pick(Expr::constant(returns.blank()), Expr { node: Node::Query(query), args });
        let returns = if returns.kinds().is_empty() { returns } else { returns.optional() };
        Typed::new(Expr::new(Node::Let(local), [receiver.expr, guarded]), returns)
    }

    pub(super) fn call_field(&mut self, field: FieldId, receiver: Typed, args: &[Arg], name: &Name) -> Typed {
        self.mention_field(name.span, field);
        let (params, ty) = (self.program.fields[field].params.clone(), self.program.fields[field].ty.clone());
        let args = [vec![receiver.expr], self.arguments(&params, None, args, name)].concat();
        if self.program.fields[field].role == Role::Query {
            return Typed::new(Expr { node: Node::CodeField(field), args }, ty);
        }
        if !self.may_act("an effect", name.span) {
            return Typed::UNKNOWN;
        }
        self.emit(Action::CallField(field, args), name.span);
        Typed::new(Expr::ZERO, Type::Nothing)
    }

    pub(super) fn call_step(&mut self, step: StepId, args: &[Arg], name: &Name) -> Typed {
        self.mention(name.span, "step", |it| Some(it.program.step_name(step)));
        let (params, returns) = (self.program.steps[step].params().to_vec(), self.program.steps[step].returns.clone());
        let args = self.arguments(&params, None, args, name);
        if !self.body.acting {
            let diagnostic = Diagnostic::error(
                Code::Misplaced,
                format!("the step `{}` cannot run in a condition or a query", name.text),
            );
            self.report(
                diagnostic
                    .label(name.span, "this would change the game")
                    .help(format!("to ask whether it is allowed, write `can {}(...)`", name.text)),
            );
            return Typed::UNKNOWN;
        }
        self.emit_call(step, args, name.span);
        match returns {
            Some(ty) => self.emit_into(ty, name.span, Action::TakeResult),
            None => Typed::new(Expr::ZERO, Type::Nothing),
        }
    }

    pub(in crate::compile) fn emit_call(&mut self, step: StepId, args: Vec<Expr>, span: Span) {
        if step < BUILT_IN_STEPS.len() {
            let message = format!("`{}` is built in, and only the engine starts it", self.program.step_name(step));
            self.error(Code::Misplaced, span, message, "abilities may hook it, but nothing can call it");
        }
        self.emit(Action::Call(step, args), span);
    }

    pub(super) fn can(&mut self, call: &Call, span: Span) -> Typed {
        if call.receiver.is_some() {
            self.error(Code::Misplaced, span, "`can` asks about a step", "this is a field");
            return Typed::UNKNOWN;
        }
        let Some(step) = self.step_named(&call.name.text, call.name.span) else { return self.unchecked(&call.args) };
        let params = self.program.steps[step].params().to_vec();
        Typed::new(
            Expr { node: Node::Can(step), args: self.arguments(&params, None, &call.args, &call.name) },
            Type::Bool,
        )
    }

    /// A value for each param: the receiver, then the args by position and by name, then the defaults.
    pub(super) fn arguments(
        &mut self,
        params: &[Param],
        receiver: Option<Typed>,
        args: &[Arg],
        callee: &Name,
    ) -> Vec<Expr> {
        let mut values: Vec<Option<Expr>> = vec![None; params.len()];
        let offset = usize::from(receiver.is_some());
        if let (Some(receiver), Some(param)) = (receiver, params.first()) {
            values[0] = Some(self.coerce(receiver, &param.ty, callee.span));
        }
        let mut muddled = false;
        for (position, arg) in args.iter().enumerate() {
            let index = match &arg.name {
                Some(name) => params.iter().position(|param| param.name == name.text),
                None => Some(position + offset).filter(|&index| index < params.len()),
            };
            if let Some(index) = index.filter(|&index| values[index].is_none()) {
                values[index] = Some(self.typed(&arg.value, &params[index].ty));
                continue;
            }
            muddled = true;
            let (message, span) = match (&arg.name, index) {
                (Some(name), None) => (format!("`{}` has no arg `{}`", callee.text, name.text), name.span),
                (_, Some(index)) => (format!("`{}` is given twice", params[index].name), arg.value.span),
                (None, None) => (format!("`{}` is given too many args", callee.text), arg.value.span),
            };
            let names: Vec<&str> = params.iter().map(|param| param.name.as_str()).collect();
            self.report(Diagnostic::error(Code::WrongArgs, message).label(span, "this arg").help(format!(
                "write `{}({})`",
                callee.text,
                names.join(", ")
            )));
        }
        let mut filled = Vec::new();
        for (value, param) in values.into_iter().zip(params) {
            let value = value.or(muddled.then_some(Expr::ZERO));
            filled.push(value.unwrap_or_else(|| self.left_out(param, &filled, &callee.text, callee.span)));
        }
        filled
    }

    /// The value of an arg that a call does not give, after those that come before it.
    pub(in crate::compile) fn left_out(&mut self, param: &Param, earlier: &[Expr], callee: &str, span: Span) -> Expr {
        if let Some(default) = param.default {
            let needed = if param.default_reads_args { earlier } else { &[] };
            return Expr { node: Node::Apply(default), args: needed.to_vec() };
        }
        if !param.ty.may_be_none() {
            let label = format!("give it {}", param.ty.spoken(&self.program));
            self.error(Code::WrongArgs, span, format!("`{callee}` needs its arg `{}`", param.name), label);
        }
        Expr::constant(param.ty.blank())
    }
}
