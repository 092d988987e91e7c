//! The function or routine being compiled: its variables, and the statements so far.

use super::Typed;
use crate::compile::Compiler;
use crate::compile::ir::{Action, Block, Expr, Label, Local, Node, Stmt};
use crate::compile::program::{Function, FunctionId, Routine, RoutineId, StepId, Window};
use crate::compile::types::Type;
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::ast::{self, ExprKind, Operator};

#[derive(Default)]
pub struct Body {
    pub context: Context,
    pub locals: Local,
    pub(super) scope: Vec<Binding>,
    block: Block,
    labels: Label,
    pub(super) unnamed_asks: usize,
    /// Each local that was given an entry which a player named, and the local in which it was asked for.
    pub(super) named: Vec<(Local, Local)>,
    /// The variables that a failed expectation shows.
    pub(super) witnesses: Vec<(String, Expr, Type)>,
    /// Whether the text here may act.
    pub(super) acting: bool,
    /// Where an `ask` with nothing to choose goes, and whether one does.
    pub(super) skip: (Label, bool),
    /// Where `break` goes.
    pub(super) leave: Option<Label>,
    /// The sides of the last comparison, kept while an expectation is compiled.
    pub(super) compared: Option<Vec<(Span, Expr, Type)>>,
}

/// What the code is part of.
#[derive(Default)]
pub struct Context {
    /// The entry whose lasting effects it can grant.
    pub entry: Option<usize>,
    /// The step, the ability or the field that it is written in, as the ids of its asks give it.
    pub author: Option<String>,
    pub result: Option<(Local, Type)>,
    pub heard_by: Option<(Local, Expr)>,
    pub window: Option<(StepId, Window)>,
    pub in_ability: bool,
    pub is_lasting: bool,
    pub is_scenario: bool,
}

#[derive(Clone)]
pub(super) struct Binding {
    pub name: String,
    pub value: Typed,
    /// What may be assigned to it, if anything may.
    pub takes: Option<Type>,
}

/// How far the body had got.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    names: usize,
    statements: usize,
}

impl Compiler<'_> {
    pub(in crate::compile) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { names: self.body.scope.len(), statements: self.body.block.len() }
    }

    pub(in crate::compile) fn roll_back(&mut self, to: Checkpoint) {
        self.body.scope.truncate(to.names);
        self.body.block.truncate(to.statements);
    }

    /// After effects that could not be read: what they would have named is unknown, so no name is reported.
    pub(in crate::compile) fn let_names_be(&mut self) {
        self.alias("", Typed::UNKNOWN);
    }

    /// Each name here, the innermost first.
    pub(in crate::compile) fn variables(&self) -> impl Iterator<Item = (&str, &Type)> {
        self.body.scope.iter().rev().map(|binding| (binding.name.as_str(), &binding.value.ty))
    }

    /// Each name here that stands for a thing, the earliest first.
    pub(in crate::compile) fn things_in_scope(&self) -> Vec<(&str, &Type)> {
        let things = self.body.scope.iter().filter(|binding| !binding.value.ty.kinds().is_empty());
        things.take(50).map(|binding| (binding.name.as_str(), &binding.value.ty)).collect()
    }

    /// Starts a function or a routine with these as its first locals.
    pub(in crate::compile) fn begin(&mut self, params: &[(&str, Type)], context: Context) {
        self.body = Body { context, ..Body::default() };
        params.iter().for_each(|(name, ty)| _ = self.bind(name, ty.clone()));
    }

    pub(in crate::compile) fn make_assignable(&mut self) {
        self.body.scope.iter_mut().for_each(|binding| binding.takes = Some(binding.value.ty.clone()));
    }

    pub(in crate::compile) fn add_function(&mut self, params: Local, body: Expr, span: Span) -> FunctionId {
        self.program.functions.push(Function { locals: self.body.locals.max(params), body, span });
        self.program.functions.len() - 1
    }

    pub(in crate::compile) fn add_routine(&mut self, routine: Routine) -> RoutineId {
        self.program.routines.push(Routine { locals: self.body.locals, ..routine });
        self.program.routines.len() - 1
    }

    pub(in crate::compile) fn new_local(&mut self) -> Local {
        self.body.locals += 1;
        self.body.locals - 1
    }

    pub(in crate::compile) fn new_label(&mut self) -> Label {
        self.body.labels += 1;
        self.body.labels
    }

    pub(in crate::compile) fn bind(&mut self, name: &str, ty: Type) -> Local {
        let local = self.new_local();
        self.alias(name, Typed::new(Expr::local(local), ty));
        local
    }

    /// Lets a name stand for an expression.
    pub(in crate::compile) fn alias(&mut self, name: &str, value: Typed) {
        if value.ty != Type::Nothing {
            self.body.scope.push(Binding { name: name.to_owned(), value, takes: None });
        }
    }

    pub(in crate::compile) fn bind_step_variables(&mut self, step: StepId, frame: &Expr) {
        for (variable, local) in self.program.steps[step].variables.iter().zip(0..) {
            let value = Typed::new(Expr::new(Node::FrameVar(local), [frame.clone()]), variable.ty.clone());
            self.body.scope.push(Binding { name: variable.name.clone(), value, takes: Some(variable.ty.clone()) });
        }
    }

    pub(super) fn binding(&self, name: &str) -> Option<&Binding> {
        self.body.scope.iter().rev().find(|binding| binding.name == name)
    }

    pub(in crate::compile) fn variable(&self, name: &str) -> Option<Typed> {
        self.binding(name).map(|binding| binding.value.clone())
    }

    /// Names bound by `compile` end with it.
    pub(in crate::compile) fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.body.scope.len();
        let result = compile(self);
        self.body.scope.truncate(outer);
        result
    }

    /// Gives the statements that `compile` emits, in place of adding them to the current block.
    pub(in crate::compile) fn gather<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        let outer = std::mem::take(&mut self.body.block);
        let result = compile(self);
        (std::mem::replace(&mut self.body.block, outer), result)
    }

    pub(super) fn with_acting<T>(&mut self, acting: bool, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.body.acting, acting);
        let result = compile(self);
        self.body.acting = outer;
        result
    }

    /// Whether the text here may act; reports `what` if not.
    pub(super) fn may_act(&mut self, what: &str, span: Span) -> bool {
        if !self.body.acting {
            let diagnostic =
                Diagnostic::error(Code::Misplaced, format!("{what} cannot stand in a condition or a query"));
            self.report(
                diagnostic.label(span, "this would change the game").help("it belongs among effects, such as `do`"),
            );
        }
        self.body.acting
    }

    pub(in crate::compile) fn emit(&mut self, action: Action, span: Span) {
        if let Action::Set(local, value) = &action {
            self.body.named.extend(self.named_in(value).map(|asked| (*local, asked)));
        }
        self.body.block.push(Stmt { action, span });
    }

    pub(super) fn emit_all(&mut self, block: Block) {
        self.body.block.extend(block);
    }

    /// Emits a statement that sets a new local, and gives that local's value.
    pub(super) fn emit_into(&mut self, ty: Type, span: Span, action: impl FnOnce(Local) -> Action) -> Typed {
        let local = self.new_local();
        self.emit(action(local), span);
        Typed::new(Expr::local(local), ty)
    }

    /// Gives names the kinds that they must have if the condition came out as `holds`.
    pub(super) fn narrow(&mut self, condition: &ast::Expr, holds: bool) {
        match &condition.kind {
            ExprKind::Not(inner) => self.narrow(inner, !holds),
            ExprKind::Binary(operator, left, right)
                if *operator == if holds { Operator::And } else { Operator::Or } =>
            {
                self.narrow(left, holds);
                self.narrow(right, holds);
            }
            ExprKind::Is(tested, kind) => {
                let ExprKind::Name(name) = &tested.kind else { return };
                let (Some(binding), Some(kind)) =
                    (self.binding(&name.text), self.meant_kind(&kind.text, kind.span).map(|kind| kind.id))
                else {
                    return;
                };
                let left = binding.value.ty.kinds().iter().copied().filter(|&other| (other == kind) == holds);
                let ty = Type::union(left, !holds && binding.value.ty.may_be_none());
                if !ty.kinds().is_empty() {
                    self.body
                        .scope
                        .push(Binding { value: Typed::new(binding.value.expr.clone(), ty), ..binding.clone() });
                }
            }
            _ => {}
        }
    }
}
