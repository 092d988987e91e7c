//! Finds declared names, and explains the ones that are missing.

use crate::compile::Compiler;
use crate::compile::program::{KindId, LASTING, MenuId, StepId};
use crate::compile::reading::inside;
use crate::compile::types::{Type, with_article};
use crate::compile::value::Val;
use crate::package::Node;
use crate::source::{Code, Diagnostic, Span};

impl Compiler<'_> {
    /// Reports a name that is not `what`. If a mod removed it from one of `sections`, says which.
    pub(in crate::compile) fn unknown(
        &mut self,
        name: &str,
        span: Span,
        what: &str,
        sections: &[&str],
        known: Vec<String>,
    ) {
        if self.doubtful.contains(name) {
            return;
        }
        let known = known.into_iter().take_while(|_| self.is_suggesting(name));
        let known: Vec<String> = known.filter_map(|key| self.here(span).spelling(key)).collect();
        let fits = |section: &str| sections.is_empty() || sections.contains(&section);
        let removal = self.tree.removed.iter().find(|removal| removal.id == name && fits(&removal.section));
        self.report(match removal {
            Some(removal) => {
                let remover = self.tree.packages.get(removal.package).map_or("a mod", |package| &package.id);
                Diagnostic::error(Code::RemovedName, format!("`{name}` is still used, but `{remover}` removes it"))
                    .label(span, "used here")
                    .label(removal.span, "removed here")
                    .help("patch or remove the rule that uses it as well")
            }
            None => {
                let error = Diagnostic::error(Code::UnknownName, format!("`{name}` is not {what}"));
                let error = error.label(span, "not defined by the ruleset or any loaded mod");
                self.suggest(error, name, known.iter().map(String::as_str))
            }
        });
    }

    pub(in crate::compile) fn kind_named(&mut self, name: &str, span: Span) -> Option<KindId> {
        let kind = self.meant_kind(name, span).map(|kind| self.admit(kind, name, span)).filter(|&kind| kind != LASTING);
        if kind.is_none() && ["int", "bool", "text"].contains(&name) {
            self.error(Code::WrongType, span, format!("`{name}` is not a kind"), "only a kind of thing fits here");
        } else if kind.is_none() {
            let known = self.program.kinds.keys().cloned().chain(["int", "bool", "text"].map(String::from));
            self.unknown(name, span, "a kind or a type", &["kind"], known.collect());
        }
        self.mention(span, "kind", |it| Some(&it.program.kinds[kind?].name));
        kind
    }

    pub(in crate::compile) fn step_named(&mut self, name: &str, span: Span) -> Option<StepId> {
        let step = self.meant_step(name, span).map(|step| self.admit(step, name, span));
        if step.is_none() {
            self.unknown(name, span, "a step", &["step"], self.program.steps.keys().cloned().collect());
        }
        self.mention(span, "step", |it| Some(it.program.step_name(step?)));
        step
    }

    pub(in crate::compile) fn step_in(&mut self, node: &Node) -> Option<StepId> {
        let name = self.string(node)?;
        self.step_named(&name, inside(node))
    }

    pub(in crate::compile) fn menu_named(&mut self, name: &str, span: Span) -> Option<MenuId> {
        let key = self.key_in("menu", name, span);
        let menu = self.program.menus.get_index_of(&key);
        if menu.is_none() {
            self.unknown(name, span, "a menu", &["menu"], self.program.menus.keys().cloned().collect());
        }
        self.mention(span, "menu", |it| Some(it.program.menus.get_index(menu?)?.0));
        menu
    }

    pub(in crate::compile) fn find_entry(&self, id: &str, kinds: &[KindId]) -> Option<Val> {
        kinds.iter().find_map(|&kind| self.program.kinds[kind].entries.get(id).copied())
    }

    pub(in crate::compile) fn entry_named(&mut self, id: &str, span: Span, kinds: &[KindId]) -> Option<Val> {
        let nearest = self.meant_entries(id, span, |kind| kinds.contains(&kind));
        let entry = nearest.iter().min_by_key(|meant| meant.id.kind).map(|meant| meant.id.thing);
        if entry.is_none() {
            let names: Vec<String> = kinds.iter().map(|&kind| self.program.kinds[kind].name.clone()).collect();
            let known = kinds.iter().flat_map(|&kind| self.program.kinds[kind].entries.keys().cloned()).collect();
            let sections: Vec<&str> = names.iter().map(String::as_str).collect();
            self.unknown(id, span, &with_article(&names.join(" or ")), &sections, known);
        }
        entry.into_iter().for_each(|entry| self.mention_entry(span, entry));
        entry
    }

    /// The type `thing`.
    pub(in crate::compile) fn any_thing(&self) -> Type {
        Type::union((0..self.program.kinds.len()).filter(|&kind| kind != LASTING), false)
    }

    pub(in crate::compile) fn any_card(&self) -> Type {
        Type::union((0..self.program.kinds.len()).filter(|&kind| self.program.kinds[kind].is_card), false)
    }
}
