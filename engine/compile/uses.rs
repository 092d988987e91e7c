//! Where the rules call each step, and read each query and field.

use super::Program;
use super::ir::{Action, Expr, Form, Node};
use super::program::{FieldId, GAME, LastingId, MenuId, QueryId, Role, StepId};
use crate::package::{Scopes, Tree};
use crate::source::{Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Use {
    Call(StepId),
    /// `can` is asked of the step.
    Can(StepId),
    Query(QueryId),
    Field(FieldId),
    Menu(MenuId),
    Grant(LastingId),
}

impl Program {
    /// Visits every use, with the place of the rule that makes it. In Rhai, any mention of a name counts.
    pub fn each_use(&self, tree: &Tree, sources: &Sources, visit: &mut impl FnMut(Use, Span)) {
        if let Some(start) = tree.root.get("game").and_then(|game| game.get("start")) {
            visit(Use::Call(self.start), start.span);
        }
        for step in self.steps.values() {
            step.menu.into_iter().for_each(|menu| visit(Use::Menu(menu), step.span));
        }
        for field in &self.fields {
            if let Role::Zone { declared_by: Some(step), .. } = field.role {
                visit(Use::Call(step), field.span);
            }
        }
        for function in &self.functions {
            reads(&function.body, function.span, visit);
        }
        for stmt in self.routines.iter().flat_map(|routine| routine.statements()) {
            match &stmt.action {
                Action::Call(step, _) => visit(Use::Call(*step), stmt.span),
                Action::Grant(lasting, ..) => visit(Use::Grant(*lasting), stmt.span),
                Action::Ask(ask) => {
                    if let Form::Menu(menu) = ask.form {
                        visit(Use::Menu(menu), stmt.span);
                    }
                }
                _ => {}
            }
            stmt.action.exprs().into_iter().for_each(|expr| reads(expr, stmt.span, visit));
        }
        let scripts = tree.packages.iter().flat_map(|package| &package.scripts);
        let scripts = scripts.map(|&file| (sources.text(file), Span::new(file, 0..0)));
        for (code, span) in self.hooks.all.iter().map(|hook| (hook.code.as_str(), hook.span)).chain(scripts) {
            self.mentions(&tree.scopes, code).for_each(|used| visit(used, span));
        }
    }

    /// The steps, queries and settings whose names are among the words of a text.
    pub fn mentions<'a>(&'a self, scopes: &'a Scopes, text: &'a str) -> impl Iterator<Item = Use> + 'a {
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        words.flat_map(|word| scopes.called(word)).flat_map(|declared| {
            let word = &declared.key;
            let step = self.steps.get_index_of(word).map(Use::Call);
            let query = self.queries.get_index_of(word).map(Use::Query);
            [step, query, self.field_named(GAME, word).map(Use::Field)].into_iter().flatten()
        })
    }
}

fn reads(expr: &Expr, span: Span, visit: &mut impl FnMut(Use, Span)) {
    expr.walk(&mut |expr| match expr.node {
        Node::Can(step) => visit(Use::Can(step), span),
        Node::Query(query) | Node::Search(_, query) => visit(Use::Query(query), span),
        Node::Field(field) | Node::CodeField(field) => visit(Use::Field(field), span),
        _ => {}
    });
}
