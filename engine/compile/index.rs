//! What each name in the rules stands for, and its type. It is kept only for editors.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Compiler;
use super::ir::Node as Op;
use super::program::{FieldId, GAME, Role, ZONE};
use super::text::Typed;
use super::types::Type;
use crate::source::Span;
use crate::syntax::Form;
use crate::syntax::ast::{self, ExprKind, Name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// Something that the rules declare, by its path in the tree, such as `step`, `turn`, `args`, `player`.
    Declared(Vec<String>),
    /// An arg, a target, a `let` name, or one of `you`, `this` and `holder`.
    Variable(String),
    /// A function, a field or a value that the language has.
    BuiltIn(String),
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub span: Span,
    pub symbol: Symbol,
    /// `Unknown` for what is no value, such as a step.
    pub ty: Type,
}

/// A name that could be written at the cursor.
#[derive(Clone, Debug)]
pub struct Offer {
    pub name: String,
    pub symbol: Symbol,
    pub ty: Type,
}

#[derive(Default)]
pub struct Index {
    /// In the order of their spans.
    pub mentions: Vec<Mention>,
    /// The mentions at which rule text gives a variable its name.
    pub bindings: FxHashSet<Span>,
    /// The strings that hold rule text.
    pub strings: FxHashMap<Span, Form>,
    /// Best first. Empty unless the rules hold the marker for a cursor.
    pub offers: Vec<Offer>,
}

impl Index {
    /// The mentions in the string that a span is in.
    pub fn within(&self, string: Span) -> &[Mention] {
        let place = |span: Span| (span.file, span.start);
        let rest = &self.mentions[self.mentions.partition_point(|it| place(it.span) < place(string))..];
        &rest[..rest.partition_point(|it| place(it.span) == place(string))]
    }
}

impl Compiler<'_> {
    /// Notes that a name stands for the entry of a section.
    pub(super) fn mention(&mut self, span: Span, section: &str, id: impl FnOnce(&Self) -> Option<&str>) {
        if let Some(id) = self.index.as_ref().and_then(|_| id(self)) {
            self.note(span, Symbol::Declared(vec![section.to_owned(), id.to_owned()]), &Type::Unknown);
        }
    }

    pub(super) fn mention_field(&mut self, span: Span, field: FieldId) {
        if self.index.is_some() {
            self.note(span, self.field_symbol(field), &self.program.fields[field].ty.clone());
        }
    }

    pub(super) fn mention_entry(&mut self, span: Span, entry: super::value::Val) {
        if let Some(entry) = self.program.entry_of(entry).filter(|_| self.index.is_some()) {
            let section = if entry.kind == ZONE { "zone" } else { &self.program.kinds[entry.kind].name };
            self.note(span, Symbol::Declared(vec![section.to_owned(), entry.id.clone()]), &Type::of(entry.kind));
        }
    }

    pub(super) fn mention_variable(&mut self, name: &Name, ty: &Type) {
        if let Some(index) = &mut self.index {
            index.bindings.insert(name.span);
            self.note(name.span, Symbol::Variable(name.text.clone()), ty);
        }
    }

    pub(super) fn mention_string(&mut self, node: &crate::package::Node, form: Form) {
        if let Some(index) = self.index.as_mut().filter(|_| node.text().is_some()) {
            index.strings.insert(node.span, form);
        }
    }

    /// Notes what a name or a field turned out to be. Steps and queries are noted where they are called.
    pub(super) fn mention_value(&mut self, expr: &ast::Expr, value: &Typed) {
        let name = match &expr.kind {
            _ if value.ty == Type::Unknown => return,
            ExprKind::Name(name) if self.variable(&name.text).is_some() => {
                return self.note(name.span, Symbol::Variable(name.text.clone()), &value.ty);
            }
            ExprKind::Name(name) | ExprKind::Field(_, name) => name,
            ExprKind::Call(call) => &call.name,
            _ => return,
        };
        match (&value.expr.node, value.expr.args.first().map(|arg| &arg.node)) {
            _ if self
                .index
                .iter()
                .flat_map(|index| &index.mentions)
                .rev()
                .take(64)
                .any(|known| known.span == name.span) => {}
            (&Op::Field(field) | &Op::CodeField(field), _) if !matches!(expr.kind, ExprKind::Call(_)) => {
                self.mention_field(name.span, field);
            }
            (&Op::Const(thing), _) if !value.ty.kinds().is_empty() => self.mention_entry(name.span, thing),
            (&Op::FrameVar(local), Some(&Op::Running(step))) => {
                let group = if (local as usize) < self.program.steps[step].arity { "args" } else { "state" };
                let path = ["step", self.program.step_name(step), group, &name.text].map(str::to_owned);
                self.note(name.span, Symbol::Declared(path.into()), &value.ty);
            }
            _ => self.note(name.span, Symbol::BuiltIn(name.text.clone()), &value.ty),
        }
    }

    pub(super) fn field_symbol(&self, field: FieldId) -> Symbol {
        let field = &self.program.fields[field];
        let (kind, name) = (self.program.kinds[field.kind].name.as_str(), field.name.as_str());
        let path = match field.role {
            Role::Setting if field.kind == GAME => vec!["setting", name],
            Role::Zone { .. } => vec!["zone", name],
            Role::State => vec!["kind", kind, "state", name],
            Role::Inverse => vec!["kind", kind, "inverse", name],
            _ => vec!["kind", kind, "field", name],
        };
        Symbol::Declared(path.into_iter().map(str::to_owned).collect())
    }

    fn note(&mut self, span: Span, symbol: Symbol, ty: &Type) {
        if let Some(index) = &mut self.index {
            index.mentions.push(Mention { span, symbol, ty: ty.clone() });
        }
    }
}
