//! Turns rule text into a syntax tree. Knows no names and no types.
//!
//! Any text gives a tree or one diagnostic, in time proportional to its length. No tree is deep
//! enough for a recursive walk to overflow the stack. [`recovery`] finds the mistakes after the first.

mod asks;
pub mod ast;
mod depth;
mod effects;
mod formulas;
mod grammar;
pub mod habits;
mod lists;
mod mistakes;
mod parses;
pub mod recovery;
mod scan;
#[cfg(test)]
mod tests;
pub mod tokens;
mod values;

use crate::source::{Diagnostic, Span};
use ast::{Block, Comprehension, Expr, ExprKind, Name, TextPart, TypeExpr};
use grammar::{Rule, parse};
pub use parses::{Parser, Parses};
pub use scan::Form;

pub const VALUE: (Form, Parser<Expr>) = (Form::Value, parse_value);
pub const EFFECTS: (Form, Parser<Block>) = (Form::Effects, parse_effects);
pub const TEXT: (Form, Parser<Expr>) = (Form::Text, parse_text);
pub const TYPE: (Form, Parser<TypeExpr>) = (Form::Type, parse_type);
pub const BINDER: (Form, Parser<Comprehension>) = (Form::Binder, parse_binder);

/// Parses a value, a comprehension, or `let` lines and then a value. `span` is the TOML string that holds `text`.
pub fn parse_value(text: &str, span: Span) -> Result<Expr, Diagnostic> {
    let whole = span.within(0..text.len());
    if is_plain_name(text) {
        return Ok(Expr { kind: ExprKind::Name(Name { text: text.into(), span: whole }), span: whole });
    }
    parse(Form::Value, text, span, |tree, mut parts| tree.formula(parts.need(Rule::formula)?))
}

/// Parses effects, one to a line.
pub fn parse_effects(text: &str, span: Span) -> Result<Block, Diagnostic> {
    parse(Form::Effects, text, span, |tree, parts| tree.effects(parts))
}

/// Parses text that has no quotes around it, such as the value of `say`.
pub fn parse_text(text: &str, span: Span) -> Result<Expr, Diagnostic> {
    let parts = if text.is_empty() || text.contains(['{', '}']) {
        parse(Form::Text, text, span, |tree, mut parts| tree.text(parts.need(Rule::template)?))?
    } else {
        vec![TextPart::Plain(text.into())]
    };
    Ok(Expr { kind: ExprKind::Text(parts), span: span.within(0..text.len()) })
}

/// Parses a type, such as `int` or `[player|tile]`.
pub fn parse_type(text: &str, span: Span) -> Result<TypeExpr, Diagnostic> {
    if is_plain_name(text) {
        return Ok(TypeExpr::Named(vec![Name { text: text.into(), span: span.within(0..text.len()) }], false));
    }
    parse(Form::Type, text, span, |tree, mut parts| tree.type_name(parts.need(Rule::type_name)?))
}

/// Parses `p in LIST [where COND] [by KEY]`, the value of a `for` key.
pub fn parse_binder(text: &str, span: Span) -> Result<Comprehension, Diagnostic> {
    parse(Form::Binder, text, span, |tree, mut parts| tree.binder(parts.need(Rule::binder)?))
}

/// Whether `text` is one word that rule text can use as a name.
pub fn is_plain_name(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.bytes().all(scan::is_letter)
        && !RESERVED.contains(&text)
}

/// The words that are never names. The grammar's `reserved` lists the same.
pub const RESERVED: [&str; 18] = [
    "and", "or", "not", "in", "is", "ask", "as", "if", "then", "else", "for", "where", "while", "let", "return",
    "true", "false", "none",
];
