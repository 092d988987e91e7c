//! Builds the tree of a list or a comprehension.

use super::ast::{Clause, Comprehension, Expr, ExprKind, Operator};
use super::grammar::{Builder, Pair, Parsed, Parts, Rule};
use crate::source::{Code, Diagnostic, Span};

impl Builder {
    pub fn next_listing(self, parts: &mut Parts) -> Parsed<Expr> {
        self.listing(parts.need(Rule::listing)?)
    }

    /// A value with any `where`, `for` and `by` that follow it.
    pub fn listing(self, pair: Pair) -> Parsed<Expr> {
        let span = self.span(&pair);
        let mut parts = self.parts(pair);
        let value = self.next_value(&mut parts)?;
        let condition = self.value_after(Rule::WHERE, &mut parts)?;
        let mut clauses = Vec::new();
        while let Some(clause) = parts.accept(Rule::clause) {
            if condition.is_some() {
                return Err(Diagnostic::error(Code::Syntax, "`for` cannot follow `where` here")
                    .label(self.span(&clause), "this comes too late")
                    .help("write `VALUE for x in LIST where CONDITION`, or put brackets around the inner list"));
            }
            clauses.push(self.clause(&mut self.parts(clause))?);
        }
        let by = self.value_after(Rule::BY, &mut parts)?;
        let comprehension = if !clauses.is_empty() {
            Comprehension { item: Some(value), clauses, by }
        } else if condition.is_some() || by.is_some() {
            Comprehension { item: None, clauses: vec![membership_as_clause(value, condition)?], by }
        } else {
            return Ok(value);
        };
        Ok(Expr { kind: ExprKind::Comprehension(Box::new(comprehension)), span })
    }

    pub fn binder(self, pair: Pair) -> Parsed<Comprehension> {
        let mut parts = self.parts(pair);
        let clauses = vec![self.clause(&mut parts)?];
        Ok(Comprehension { item: None, clauses, by: self.value_after(Rule::BY, &mut parts)? })
    }

    /// The list after `from`.
    pub fn source(self, pair: Pair) -> Parsed<Expr> {
        if self.parts(pair.clone()).accept(Rule::name).is_none() {
            return self.listing(pair);
        }
        Ok(Expr { span: self.span(&pair), kind: ExprKind::Comprehension(Box::new(self.binder(pair)?)) })
    }

    /// `[a, b]`. Square brackets around a lone comprehension only group it.
    pub fn list(self, pair: Pair) -> Parsed<ExprKind> {
        let mut items: Vec<Pair> = pair.into_inner().filter(|part| part.as_rule() == Rule::listing).collect();
        let lone = items.len() == 1;
        if let Some(comprehension) = items.pop_if(|item| lone && item.clone().into_inner().len() > 1) {
            return Ok(self.listing(comprehension)?.kind);
        }
        items.into_iter().map(|item| self.listing(item)).collect::<Parsed<_>>().map(ExprKind::List)
    }

    fn clause(self, parts: &mut Parts) -> Parsed<Clause> {
        let name = self.name(parts.need(Rule::name)?);
        Ok(Clause { name, list: self.next_value(parts)?, condition: self.value_after(Rule::WHERE, parts)? })
    }
}

/// `x in LIST` reads as a test until a `where` or `by` shows that it names the items.
fn membership_as_clause(value: Expr, condition: Option<Expr>) -> Parsed<Clause> {
    let ExprKind::Binary(Operator::In, item, list) = value.kind else { return Err(unnamed_items(value.span)) };
    let ExprKind::Name(name) = item.kind else { return Err(unnamed_items(item.span)) };
    Ok(Clause { name, list: *list, condition })
}

fn unnamed_items(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Syntax, "`where` and `by` need a name for the items of the list")
        .label(span, "expected `NAME in LIST`")
        .help("write `x in LIST where ...`, in round brackets if it is part of a longer value")
}
