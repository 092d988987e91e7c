//! A comparison with one entry, where all of its family were probably meant.

use super::Reader;
use crate::compile::Compiler;
use crate::compile::ir::Node;
use crate::compile::text::Typed;
use crate::compile::value::{self, Val};
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::ast::{self, ExprKind};

/// Something that is compared with entries which are written by their bare ids.
#[derive(Debug)]
pub struct Comparison {
    compared: Span,
    ids: Span,
    entries: Vec<Val>,
}

impl Compiler<'_> {
    /// Notes `value == id` or `value in [id, id]`, if the entries are of a kind that has families.
    pub(in crate::compile) fn note_comparison(&mut self, compared: &ast::Expr, value: &Typed, ids: &ast::Expr) {
        let (&[kind], Node::Field(_) | Node::Query(_) | Node::Let(_)) = (value.ty.kinds(), &value.expr.node) else {
            return;
        };
        if !self.program.intent.families.contains_key(&kind) {
            return;
        }
        let written = if let ExprKind::List(items) = &ids.kind { &items[..] } else { std::slice::from_ref(ids) };
        let entry = |item: &ast::Expr| match &item.kind {
            ExprKind::Name(name) if self.variable(&name.text).is_none() => self.find_entry(&name.text, &[kind]),
            _ => None,
        };
        if let Some(entries) = written.iter().map(entry).collect() {
            self.program.intent.comparisons.push(Comparison { compared: compared.span, ids: ids.span, entries });
        }
    }
}

impl Reader<'_> {
    pub(super) fn missed_variants(&self) -> Vec<Diagnostic> {
        let comparisons = self.program.intent.comparisons.iter().filter(|it| self.table_at(it.ids).is_some());
        comparisons.filter_map(|comparison| self.missed(comparison)).collect()
    }

    /// An entry with the id of its family is the plain one, which is easily taken for them all.
    fn missed(&self, Comparison { compared, ids, entries }: &Comparison) -> Option<Diagnostic> {
        let program = self.program;
        let kind = program.entry_of(*entries.first()?)?.kind;
        let field = &program.fields[*program.intent.families.get(&kind)?];
        let family = |entry: Val| program.data[value::row(entry) + field.slot as usize];
        let id = |entry: Val| program.entry_of(entry).map(|entry| &entry.id);
        let is_plain = |entry: Val| id(family(entry)) == id(entry);
        let is_missed = |other: &&Val| {
            !entries.contains(other) && entries.iter().any(|&entry| is_plain(entry) && family(entry) == family(**other))
        };
        let missed = program.entry_of(*program.kinds[kind].entries.values().find(is_missed)?)?;
        let (name, written) = (&field.name, self.sources.snippet(*compared));
        let message =
            format!("this leaves out {}, and any other form with the same `{name}`", program.text(missed.name));
        let warning = Diagnostic::warning(Code::MissedVariant, message)
            .label(*ids, "only this one form")
            .help(format!("for every form, compare `{written}.{name}`"));
        let cure = format!("{written}.{name}");
        Some(if entries.iter().all(|&entry| is_plain(entry)) {
            warning.fix(format!("Write `{cure}`"), *compared, cure)
        } else {
            warning
        })
    }
}
