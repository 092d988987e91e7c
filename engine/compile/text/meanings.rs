//! Chooses among the sorts of thing that one word can be: a setting or a query, a field or a query, a step or a function.

use super::Typed;
use super::builtins::{BuiltIn, FUNCTIONS};
use crate::compile::Compiler;
use crate::compile::ir::{Expr, Node};
use crate::compile::names::Meant;
use crate::compile::program::{FieldId, GAME, QueryId, Role, StepId, ZONE};
use crate::compile::types::Type;
use crate::compile::value::Val;
use crate::package::Home;
use crate::syntax::ast::Name;

/// What a word means by itself.
#[derive(Clone, Copy)]
pub(super) enum Bare {
    Entry(Val),
    /// Entries of several kinds, with nothing to choose between them.
    Entries,
    Field(FieldId),
    Query(QueryId),
}

/// What a word means before brackets.
#[derive(Clone, Copy)]
pub(super) enum Callee {
    Function(&'static BuiltIn),
    Query(QueryId),
    Step(StepId),
}

/// What a word means after a dot.
pub(super) enum Member {
    /// One for each kind that the thing may be.
    Fields(Vec<FieldId>),
    Query(QueryId),
}

impl<'a> Compiler<'a> {
    /// An entry of one of these kinds. The earlier kind wins among equally near ones.
    pub(super) fn entry_among(&self, name: &Name, kinds: &[usize]) -> Option<Meant<'a, Bare>> {
        if kinds.is_empty() {
            return None;
        }
        let entries = self.meant_entries(&name.text, name.span, |kind| kinds.contains(&kind));
        Some(entries.into_iter().min_by_key(|meant| meant.id.kind)?.map(|entry| Bare::Entry(entry.thing)))
    }

    /// The entries that an id may mean with no type to go by. Among equally near ones, the earliest package's win.
    pub(super) fn untyped_entries(&self, name: &Name) -> Vec<Meant<'a, Val>> {
        let mut entries = self.meant_entries(&name.text, name.span, |_| true);
        let earliest = entries.iter().map(|meant| (meant.id.kind == ZONE, meant.id.package)).min();
        entries.retain(|meant| Some((meant.id.kind == ZONE, meant.id.package)) == earliest);
        entries.into_iter().map(|meant| meant.map(|entry| entry.thing)).collect()
    }

    /// The first sort that has the word, unless a nearer package has it as another sort, which would fit.
    pub(super) fn bare_meaning(&self, name: &Name, hint: &Type) -> Option<Meant<'a, Bare>> {
        let (program, text) = (&self.program, name.text.as_str());
        let is_bare = |it: &Meant<'a, FieldId>| matches!(program.fields[it.id].role, Role::Setting | Role::Zone { .. });
        let field = self.meant_field(GAME, text, name.span).filter(is_bare);
        let untyped = self.untyped_entries(name);
        let is_plain = |it: &Meant<'a, QueryId>| program.queries[it.id].params.is_empty() || untyped.is_empty();
        let query = self.meant_query(text, name.span).filter(is_plain);
        let among = |kinds| if untyped.is_empty() { None } else { self.entry_among(name, kinds) };
        let any = untyped
            .first()
            .map(|it| it.map(|thing| if untyped.len() > 1 { Bare::Entries } else { Bare::Entry(thing) }));
        let all = [
            among(hint.kinds()),
            field.map(|it| it.map(Bare::Field)),
            query.map(|it| it.map(Bare::Query)),
            among(hint.item().kinds()),
            any,
        ];
        let mut all = all.into_iter().flatten();
        let first = all.next();
        self.nearest(name.span, [first].into_iter().chain(all.filter(|it| self.would_fit(it.id, hint)).map(Some)))
    }

    fn would_fit(&self, meaning: Bare, hint: &Type) -> bool {
        let ty = match meaning {
            Bare::Entry(entry) => self.entry(entry).ty,
            Bare::Field(field) => self.program.fields[field].ty.clone(),
            Bare::Query(query) if self.program.queries[query].params.is_empty() => {
                self.program.queries[query].returns.clone()
            }
            Bare::Query(_) | Bare::Entries => return false,
        };
        ty.fits(hint) || ty.item().fits(hint.item())
    }

    pub(super) fn game_field(&self, field: FieldId) -> Typed {
        let game = Expr::constant(self.program.game);
        Typed::new(Expr::new(Node::Field(field), [game]), self.program.fields[field].ty.clone())
    }

    pub(super) fn callee(&self, name: &Name) -> Option<Meant<'a, Callee>> {
        let plain = name.text.strip_prefix("houserule::").unwrap_or(&name.text);
        let function = FUNCTIONS.iter().find(|function| function.name == plain);
        self.nearest(
            name.span,
            [
                function.map(|function| Meant::at(Callee::Function(function), Home::default())),
                self.meant_query(&name.text, name.span).map(|it| it.map(Callee::Query)),
                self.meant_step(&name.text, name.span).map(|it| it.map(Callee::Step)),
            ],
        )
    }

    /// A query that can be written after a dot, since its first arg takes this type.
    pub(super) fn query_on(&self, ty: &Type, name: &Name) -> Option<Meant<'a, QueryId>> {
        self.meant_query(&name.text, name.span).filter(|query| self.takes_first(query.id, ty))
    }

    pub(in crate::compile) fn takes_first(&self, query: QueryId, ty: &Type) -> bool {
        let takes = |wanted: &Type| ty.fits(wanted) || ty.kinds().iter().any(|kind| wanted.kinds().contains(kind));
        self.program.queries[query].params.first().is_some_and(|first| takes(&first.ty))
    }

    /// A field, unless a nearer package has a query of the name. Within that query it is still the field.
    pub(super) fn member_named(&mut self, ty: &Type, name: &Name) -> Option<Member> {
        let (text, span) = (name.text.as_str(), name.span);
        let fields: Option<Vec<_>> = ty.kinds().iter().map(|&kind| self.meant_field(kind, text, span)).collect();
        let fields = fields.unwrap_or_default();
        let hides_fields = |query: &Meant<'a, QueryId>| {
            let hides = |field: &Meant<'a, FieldId>| self.here(span).is_nearer(query.home, field.home);
            fields.is_empty() || self.in_query != Some(query.id) && fields.iter().any(hides)
        };
        if let Some(query) = self.query_on(ty, name).filter(hides_fields) {
            return Some(Member::Query(self.admit(query, text, span)));
        }
        let fields: Vec<FieldId> = fields.into_iter().map(|field| self.admit(field, text, span)).collect();
        (!fields.is_empty()).then_some(Member::Fields(fields))
    }

    /// The step that a word means, unless it means a nearer value.
    pub(super) fn step_unless_hidden(&self, name: &Name) -> Option<Meant<'a, StepId>> {
        let step = self.meant_step(&name.text, name.span)?;
        let is_nearer = |value: Meant<'a, Bare>| self.here(name.span).is_nearer(value.home, step.home);
        (!self.bare_meaning(name, &Type::Unknown).is_some_and(is_nearer)).then_some(step)
    }
}
