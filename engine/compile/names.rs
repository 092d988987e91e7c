//! What a name means where it is written: of all that have it, the one from the nearest package.

use super::declare::SECTIONS;
use super::keys::{ABILITY_KEYS, ENTRY_KEYS};
use super::program::{BUILT_IN_STEPS, Entry, FieldId, KindId, QueryId, StepId, ZONE};
use super::{Compiler, Program};
use crate::package::{Declaration, EngineWords, Home, Scopes, Space, Viewpoint};
use crate::source::Span;

/// The words that no kind may be called. A section that is not among them gives way to a package's own kind.
pub const TAKEN_KINDS: &[&str] = &[
    "kind",
    "zone",
    "setting",
    "step",
    "query",
    "menu",
    "ability",
    "lasting",
    "check",
    "test",
    "invariant",
    "metric",
    "grouping",
    "experiment",
    "board",
    "panel",
    "int",
    "bool",
    "text",
    "thing",
];

/// The keys that no field may be called. Any other key of an entry gives way to a package's own field.
const TAKEN_FIELDS: &str = "name text like copies ability lasting on offer modify forbid ignore if in do optional pay \
    choose once_per label prefer set add multiply at_least at_most include exclude";

/// The engine's words that the loader keeps apart from the packages' own.
pub fn engine_words() -> EngineWords {
    let is_free = |key: &&str| TAKEN_FIELDS.split(' ').all(|taken| taken != *key);
    EngineWords {
        sections: SECTIONS.iter().copied().filter(|name| *name != "game" && !TAKEN_KINDS.contains(name)).collect(),
        entry_keys: ENTRY_KEYS.iter().chain(&*ABILITY_KEYS).copied().filter(is_free).collect(),
        steps: BUILT_IN_STEPS.to_vec(),
    }
}

/// Something that a name may mean, and its declaration unless it is built in or an entry.
#[derive(Clone, Copy)]
pub struct Meant<'a, T> {
    pub id: T,
    pub home: Home,
    declared: Option<&'a Declaration>,
}

impl<'a, T> Meant<'a, T> {
    pub fn at(id: T, home: Home) -> Self {
        Self { id, home, declared: None }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Meant<'a, U> {
        Meant { id: change(self.id), home: self.home, declared: self.declared }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn here(&self, span: Span) -> Viewpoint<'a> {
        self.tree.scopes.at(span).testing(self.body.context.is_scenario)
    }

    fn meant<T>(
        &self,
        space: Space<'_>,
        name: &str,
        span: Span,
        id: impl Fn(&str) -> Option<T>,
    ) -> Option<Meant<'a, T>> {
        let declared = (!self.tree.scopes.called(crate::package::bare(name)).is_empty())
            .then(|| self.here(span).find(space, name));
        let declared = declared.flatten();
        let id = id(declared.map_or(name, |it| &it.key))?;
        Some(Meant { id, home: declared.map(|it| it.home).unwrap_or_default(), declared })
    }

    pub(super) fn meant_step(&self, name: &str, span: Span) -> Option<Meant<'a, StepId>> {
        self.meant(Space::STEP, name, span, |key| self.program.steps.get_index_of(key))
    }

    pub(super) fn meant_query(&self, name: &str, span: Span) -> Option<Meant<'a, QueryId>> {
        self.meant(Space::QUERY, name, span, |key| self.program.queries.get_index_of(key))
    }

    pub(super) fn meant_kind(&self, name: &str, span: Span) -> Option<Meant<'a, KindId>> {
        self.meant(Space::KIND, name, span, |key| self.program.kinds.get_index_of(key))
    }

    pub(super) fn meant_field(&self, kind: KindId, name: &str, span: Span) -> Option<Meant<'a, FieldId>> {
        self.meant(Space::fields(&self.program.kinds[kind].name), name, span, |key| self.program.field_named(kind, key))
    }

    /// The key of a name in any section, with a report if this text may not use it.
    pub(super) fn key_in(&mut self, section: &str, name: &str, span: Span) -> String {
        let meant = self.meant(Space::of(section), name, span, |key| Some(key.to_owned()));
        meant.map(|meant| self.admit(meant, name, span)).unwrap_or_default()
    }

    /// The nearest entries of an id: several, if no package's hides the others'.
    pub(super) fn meant_entries(
        &self,
        name: &str,
        span: Span,
        fits: impl Fn(KindId) -> bool,
    ) -> Vec<Meant<'a, &Entry>> {
        let entries =
            |id: &str| self.program.ids.get(id).into_iter().flatten().filter_map(|&it| self.program.entry_of(it));
        let others =
            entries(name).filter(|entry| entry.kind != ZONE).map(|entry| Meant::at(entry, Home::of(entry.package)));
        let zone = self.meant(Space::of("zone"), name, span, |key| entries(key).find(|entry| entry.kind == ZONE));
        let mut all: Vec<_> = others.chain(zone).filter(|meant| fits(meant.id.kind)).collect();
        if all.len() > 1 {
            let (here, homes) = (self.here(span), all.iter().map(|meant| meant.home).collect::<Vec<_>>());
            all.retain(|meant| !homes.iter().any(|&home| here.is_nearer(home, meant.home)));
        }
        all
    }

    /// The first of some meanings, unless a later one is from a nearer package.
    pub(super) fn nearest<T>(
        &self,
        span: Span,
        all: impl IntoIterator<Item = Option<Meant<'a, T>>>,
    ) -> Option<Meant<'a, T>> {
        all.into_iter()
            .flatten()
            .reduce(|best, it| if self.here(span).is_nearer(it.home, best.home) { it } else { best })
    }

    /// Takes a meaning, with a report if it is another package's private name, or one of several.
    pub(super) fn admit<T>(&mut self, meant: Meant<'a, T>, name: &str, span: Span) -> T {
        let objection = meant.declared.and_then(|found| self.here(span).objection(found, name, span));
        objection.into_iter().for_each(|objection| self.report(objection));
        if meant.home.for_tests && !self.here(span).is_testing() {
            self.program.intent.borrowed.push((name.to_owned(), span));
        }
        meant.id
    }

    /// Where a package's declaration hides one that its author could have meant to change, says how to.
    pub(super) fn advise_patches(&mut self) {
        let sections = self.tree.root.iter().filter_map(|(section, node)| Some((section, node.table()?)));
        for (section, entries) in sections.filter(|_| !self.found.is_empty()).collect::<Vec<_>>() {
            for (key, node) in entries.iter().filter(|(key, _)| key.contains(':')) {
                let Some(advice) = self.tree.scopes.patch_advice(section, key) else { continue };
                let about_it =
                    self.found.iter_mut().filter(|it| it.labels.first().is_some_and(|it| it.span == node.key));
                about_it.for_each(|diagnostic| diagnostic.help = Some(advice.clone()));
            }
        }
    }
}

impl Program {
    /// Whom a field belongs to.
    pub fn home_of_field(&self, scopes: &Scopes, field: FieldId) -> Home {
        let field = &self.fields[field];
        scopes.keyed(Space::fields(&self.kinds[field.kind].name), &field.name).map(|it| it.home).unwrap_or_default()
    }
}
