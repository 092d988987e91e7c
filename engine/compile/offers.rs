//! The names that could stand where an editor has put its marker word.

use super::index::{Offer, Symbol};
use super::program::{BUILT_IN_STEPS, GAME, PLAYER, Role, ZONE};
use super::types::Type;
use super::{Compiler, FUNCTIONS};
use crate::source::{CURSOR, Span};
use crate::syntax::ast::Name;
use crate::syntax::recovery::STAND_IN;

fn offer(name: &str, symbol: Symbol, ty: &Type) -> Offer {
    Offer { name: name.to_owned(), symbol, ty: ty.clone() }
}

fn declared(section: &str, id: &str, ty: &Type) -> Offer {
    offer(id, Symbol::Declared(vec![section.to_owned(), id.to_owned()]), ty)
}

impl Compiler<'_> {
    /// For a name by itself, those of the type that is wanted first.
    pub(super) fn offer_names(&mut self, name: &Name, hint: &Type, is_acting: bool) {
        if self.index.is_none() || !name.text.contains(CURSOR) {
            return;
        }
        let (program, mut all) = (&self.program, Vec::new());
        let variables = self.variables().filter(|(name, _)| ![STAND_IN, ""].contains(name));
        all.extend(variables.map(|(name, ty)| offer(name, Symbol::Variable(name.to_owned()), ty)));
        let is_wanted = |kind| hint.item().kinds().contains(&kind);
        let entries = |is_offered: &dyn Fn(usize) -> bool| -> Vec<Offer> {
            let entries = program.entries.iter().filter(|it| ![GAME, ZONE].contains(&it.kind) && is_offered(it.kind));
            entries.map(|it| declared(&program.kinds[it.kind].name, &it.id, &Type::of(it.kind))).collect()
        };
        all.extend(entries(&is_wanted));
        let steps = program.steps.iter().skip(BUILT_IN_STEPS.len());
        let steps = steps.filter(|(_, step)| is_acting && (*hint == Type::Unknown || step.returns.is_some()));
        all.extend(steps.map(|(id, step)| declared("step", id, step.returns.as_ref().unwrap_or(&Type::Nothing))));
        let players = Type::of(PLAYER).list();
        let globals = [("game", &Type::of(GAME)), ("players", &players), ("seats", &players), ("winners", &players)];
        all.extend(globals.map(|(name, ty)| offer(name, Symbol::BuiltIn(name.to_owned()), ty)));
        all.extend(program.queries.iter().map(|(id, query)| declared("query", id, &query.returns)));
        let fields = program.kinds[GAME].fields.values().map(|&field| (field, &program.fields[field]));
        let fields = fields.filter(|(_, field)| matches!(field.role, Role::Setting | Role::Zone { .. }));
        all.extend(fields.map(|(id, field)| offer(&field.name, self.field_symbol(id), &field.ty)));
        all.extend(FUNCTIONS.iter().map(|it| offer(it.name, Symbol::BuiltIn(it.name.to_owned()), &Type::Unknown)));
        if *hint == Type::Unknown {
            all.extend(entries(&|_| true));
        }
        let fits = |ty: &Type| *ty != Type::Unknown && ty.fits(hint) || ty.item() == hint.item();
        all.sort_by_key(|offer| *hint != Type::Unknown && !fits(&offer.ty));
        self.offer(all, name.span);
    }

    /// For a name after a dot.
    pub(super) fn offer_members(&mut self, name: &Name, ty: &Type) {
        if self.index.is_none() || !name.text.contains(CURSOR) {
            return;
        }
        let (program, mut all) = (&self.program, Vec::new());
        let fields = ty.kinds().iter().flat_map(|&kind| &program.kinds[kind].fields);
        all.extend(fields.map(|(name, &field)| offer(name, self.field_symbol(field), &program.fields[field].ty)));
        let queries = program.queries.iter().enumerate().filter(|&(query, _)| self.takes_first(query, ty));
        all.extend(queries.map(|(_, (id, query))| declared("query", id, &query.returns)));
        let built_in = ty.kinds().iter().flat_map(|&kind| self.built_in_fields(kind));
        all.extend(built_in.map(|name| offer(name, Symbol::BuiltIn((*name).to_owned()), &Type::Unknown)));
        self.offer(all, name.span);
    }

    /// Keeps those that this text may use, spelt as it must spell them.
    fn offer(&mut self, all: Vec<Offer>, span: Span) {
        let here = self.here(span);
        let spelt = |offer: Offer| match offer.symbol {
            Symbol::Declared(_) => Some(Offer { name: here.spelling(offer.name)?, ..offer }),
            _ => Some(offer),
        };
        let all: Vec<Offer> = all.into_iter().filter_map(spelt).collect();
        if let Some(index) = &mut self.index {
            index.offers = all;
        }
    }
}
