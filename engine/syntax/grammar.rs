//! Runs the grammar, and gives the builders of the tree a safe way to step through what it matched.

use std::iter::Peekable;

use pest::Parser;
use pest::iterators::Pairs;

use super::ast::Name;
use super::scan::{Form, scan};
use super::{depth, mistakes};
use crate::source::{Code, Diagnostic, Span};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/rules.pest"]
struct Grammar;

pub type Pair<'a> = pest::iterators::Pair<'a, Rule>;
pub type Parsed<T> = Result<T, Diagnostic>;

/// Scans `text`, matches it as `form`, and hands the match to `build`.
pub fn parse<T>(form: Form, text: &str, span: Span, build: impl FnOnce(Builder, Parts) -> Parsed<T>) -> Parsed<T> {
    let scanned = scan(form, text, span)?;
    let rule = match form {
        Form::Value => Rule::whole_value,
        Form::Effects => Rule::whole_effects,
        Form::Text => Rule::whole_text,
        Form::Type => Rule::whole_type,
        Form::Binder => Rule::whole_binder,
    };
    let pairs = Grammar::parse(rule, &scanned).map_err(|error| mistakes::explain(&error, form, &scanned, span))?;
    let builder = Builder { string: span };
    if depth::may_be_deep(text) {
        depth::check(builder, pairs.clone())?;
    }
    build(builder, Parts { pairs: pairs.peekable(), string: span })
}

/// Builds the tree of one TOML string. Its methods are in `values`, `lists`, `asks` and `effects`.
#[derive(Clone, Copy)]
pub struct Builder {
    pub string: Span,
}

impl Builder {
    pub fn parts(self, pair: Pair) -> Parts {
        Parts { pairs: pair.into_inner().peekable(), string: self.string }
    }

    /// Where `pair` is, without the spaces that a match may end in.
    pub fn span(self, pair: &Pair) -> Span {
        let start = pair.as_span().start();
        self.string.within(start..start + pair.as_str().trim_end().len())
    }

    pub fn name(self, pair: Pair) -> Name {
        Name { text: pair.as_str().into(), span: self.span(&pair) }
    }
}

/// From the start of `first` to the end of `last`.
pub fn joined(first: Span, last: Span) -> Span {
    Span { inner: first.inner.zip(last.inner).map(|((start, _), (_, end))| (start, end)), ..first }
}

/// For a match that the builders do not know, which would mean that they and the grammar disagree.
pub fn unreadable(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Syntax, "this rule cannot be read").label(span, "here")
}

/// The parts of a match, in order.
pub struct Parts<'a> {
    pairs: Peekable<Pairs<'a, Rule>>,
    string: Span,
}

impl<'a> Parts<'a> {
    /// The next part, if it is a `rule`.
    pub fn accept(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.pairs.next_if(|pair| pair.as_rule() == rule)
    }

    /// The next `rule`, passing over the keywords and signs before it.
    pub fn need(&mut self, rule: Rule) -> Parsed<Pair<'a>> {
        self.seek(rule).ok_or_else(|| unreadable(self.string))
    }

    pub fn seek(&mut self, rule: Rule) -> Option<Pair<'a>> {
        self.pairs.find(|pair| pair.as_rule() == rule)
    }

    pub fn first(&mut self) -> Parsed<Pair<'a>> {
        self.pairs.next().ok_or_else(|| unreadable(self.string))
    }
}

impl<'a> Iterator for Parts<'a> {
    type Item = Pair<'a>;

    fn next(&mut self) -> Option<Pair<'a>> {
        self.pairs.next()
    }
}
