//! What rules declare so that `check` can tell what an author meant: costs, guarded state, variants and checks of entries.

use super::abilities::Written;
use super::kinds::Fields;
use crate::compile::Compiler;
use crate::compile::intent::EntryCheck;
use crate::compile::program::{BUILT_IN_STEPS, CHOOSE_TARGET, Role};
use crate::compile::reading::{inside, one_or_more};
use crate::compile::types::Type;
use crate::package::{Node, bare};
use crate::source::Code;

impl<'a> Compiler<'a> {
    pub(super) fn declare_intents(&mut self, fields: &Fields<'a>, abilities: &[Written<'a>]) {
        self.program.intent.bundled =
            self.tree.packages.iter().filter(|it| it.bundled).map(|it| it.id.clone()).collect();
        let mut forbidden = abilities.iter().filter_map(|written| written.node.get("forbid")).flat_map(one_or_more);
        self.program.intent.targets_can_be_barred =
            forbidden.any(|step| step.text().map(bare) == Some(BUILT_IN_STEPS[CHOOSE_TARGET]));
        for (name, node) in self.section("step") {
            if self.flag(node, "cost") {
                self.program.intent.costs.extend(self.program.steps.get_index_of(name));
            }
        }
        for &(field, node) in fields {
            let Some(steps) = node.get("changed_by") else { continue };
            if self.program.fields[field].role != Role::State {
                self.error(Code::Misplaced, steps.key, "only state has `changed_by`", "nothing changes this in play");
            }
            let steps = one_or_more(steps).iter().filter_map(|step| self.step_in(step)).collect();
            self.program.intent.guarded.insert(field, steps);
        }
        for (name, node) in self.section("kind") {
            if let Some(other) = node.get("renamed_with") {
                self.string(other).and_then(|name| self.kind_named(&name, inside(other)));
            }
            let Some((kind, family)) = self.program.kinds.get_index_of(name).zip(node.get("family")) else { continue };
            let Some(name) = self.string(family) else { continue };
            let is_fit = |&field: &usize| !self.program.fields[field].ty.kinds().is_empty();
            match self.meant_field(kind, &name, family.span).map(|field| field.id).filter(is_fit) {
                Some(field) => _ = self.program.intent.families.insert(kind, field),
                None => {
                    let known = self.program.kinds[kind].fields.keys().cloned().collect();
                    self.unknown(&name, inside(family), "a field that holds a thing", &[], known);
                }
            }
        }
    }

    /// Gives `is_named` its list. In Rhai, any mention of an id counts.
    pub(super) fn list_named(&mut self) {
        let Some(word) = self.program.intent.named_list else { return };
        let words = self
            .program
            .hooks
            .all
            .iter()
            .flat_map(|hook| hook.code.split(|it: char| !it.is_alphanumeric() && it != '_'));
        let mentioned = words.filter_map(|word| self.program.ids.get(word)).flatten();
        let mut named: Vec<_> = self.program.intent.named.iter().chain(mentioned).copied().collect();
        named.sort_unstable();
        self.program.data[word] = self.constant_list(&named);
    }

    /// A `[check]` with `each`.
    pub(super) fn entry_check(&mut self, id: &str, node: &'a Node, each: &Node) {
        let Some(kind) = self.string(each).and_then(|name| self.kind_named(&name, inside(each))) else { return };
        let name = bare(&self.program.kinds[kind].name).to_owned();
        let this = [(name.as_str(), Type::of(kind))];
        let Some((condition, say)) = self.needed(node, "if", "check").zip(self.needed(node, "say", "check")) else {
            return;
        };
        let (condition, say) = (self.rule(&this, condition, &Type::Bool), self.wording(&this, say));
        let [about, help, fix] = ["about", "help", "fix"].map(|key| node.get(key).and_then(|text| self.string(text)));
        let is_warning = self.flag(node, "warning");
        let check = EntryCheck { id: bare(id).to_owned(), kind, condition, say, about, help, fix, is_warning };
        self.program.intent.checks.push(check);
    }
}
