//! Finds rules that are legal, but probably do not do what their author meant.
//!
//! These checks run when rules are chosen, and never when a save is opened. They know no game: the rules declare whom a
//! step is about, which steps are costs, which state is guarded, and what each kind of entry needs.

mod answers;
mod circles;
mod costs;
mod futile;
mod guarded;
mod helpers;
mod late;
mod running;
mod texts;
mod variants;
mod whose;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Program;
use super::ability::{Ability, Effect};
use super::ir::Expr;
use super::program::{AbilityId, FieldId, FunctionId, KindId, QueryId, Routine, StepId};
use super::value::Val;
use crate::package::{Node, Role, Tree};
use crate::source::{Diagnostic, Sources, Span};
pub use answers::{Answers, with_key};
pub use circles::{WAY_OUT, circle};
pub(super) use texts::terms;
pub use variants::Comparison;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    Yours,
    Others,
    Anyone,
}

/// What the rules declare about their meaning, and what was noted of them while they were compiled.
#[derive(Debug, Default)]
pub struct Intent {
    /// Each `about`: a function that gives players, or none if it is about nobody.
    pub steps_about: FxHashMap<StepId, Option<FunctionId>>,
    pub queries_about: FxHashMap<QueryId, Option<FunctionId>>,
    pub whose: FxHashMap<AbilityId, Whose>,
    pub costs: FxHashSet<StepId>,
    /// The steps that may change each field that has `changed_by`.
    pub guarded: FxHashMap<FieldId, Vec<StepId>>,
    pub families: FxHashMap<KindId, FieldId>,
    pub checks: Vec<EntryCheck>,
    /// The entries that a rule or a field names, and where `is_named` finds their list.
    pub named: FxHashSet<Val>,
    pub named_list: Option<usize>,
    pub comparisons: Vec<Comparison>,
    /// Each name from a file of tests that is used outside one.
    pub borrowed: Vec<(String, Span)>,
    pub targets_can_be_barred: bool,
    /// The ids of the asks, if any is patched, and the patched prompts of timing windows.
    pub asks: Vec<String>,
    pub window_prompts: FxHashMap<String, String>,
    /// The ids of the packages that come with houserule, which are the last to be blamed for a fault.
    pub bundled: FxHashSet<String>,
}

/// A `[check]` with `each`. Its functions take the entry.
#[derive(Debug)]
pub struct EntryCheck {
    pub id: String,
    pub kind: KindId,
    pub condition: FunctionId,
    pub say: FunctionId,
    pub about: Option<String>,
    pub help: Option<String>,
    pub fix: Option<String>,
    pub is_warning: bool,
}

struct Reader<'a> {
    program: &'a Program,
    tree: &'a Tree,
    sources: &'a Sources,
    /// For each key and each value that the subject packages wrote, the section and id of its entry, and its table.
    places: FxHashMap<(u32, u32), (&'a str, &'a str, &'a Node)>,
}

/// What is doubtful in the packages that the command is about. [`Answers`] takes out what the files allow.
pub fn doubts(program: &Program, tree: &Tree, sources: &Sources) -> Vec<Diagnostic> {
    let mut reader = Reader { program, tree, sources, places: FxHashMap::default() };
    for (section, entries) in &tree.root {
        for (id, entry) in entries.table().into_iter().flatten() {
            reader.note_places(section, id, entry);
        }
    }
    let mut found = reader.unsaid_whose();
    found.extend(reader.skipped_costs());
    found.extend(reader.bypassed_steps());
    found.extend(reader.never_running());
    found.extend(reader.late_changes());
    found.extend(reader.missed_variants());
    found.extend(reader.circles());
    found.extend(reader.borrowed_helpers());
    if tree.packages.iter().any(|package| package.subject && !package.bundled) {
        found.extend(reader.refused_calls());
        found.extend(reader.empty_effects());
        found.extend(reader.echoes());
        found.extend(reader.unkept_texts(&found));
    }
    found
}

impl<'a> Reader<'a> {
    fn note_places(&mut self, section: &'a str, id: &'a str, table: &'a Node) {
        for node in table.table().into_iter().flat_map(|members| members.values()) {
            let spans = node.items().iter().map(|item| item.span).filter(|_| node.table().is_none());
            if self.tree.packages.get(node.package).is_some_and(|package| package.subject) {
                self.places.extend(spans.map(|span| ((span.file.0, span.start), (section, id, table))));
            }
            node.items().iter().for_each(|item| self.note_places(section, id, item));
        }
        if table.table().is_some() && self.tree.packages.get(table.package).is_some_and(|package| package.subject) {
            self.places.insert((table.key.file.0, table.key.start), (section, id, table));
        }
    }

    /// The table that a subject package wrote something in, unless it is a test or for one.
    fn table_at(&self, span: Span) -> Option<&'a Node> {
        let &(section, _, table) = self.places.get(&(span.file.0, span.start))?;
        (!["test", "experiment"].contains(&section) && !self.tree.scopes.at(span).is_testing()).then_some(table)
    }

    /// Whether a place is in the rules of a subject mod that does not come with houserule.
    fn is_homemade(&self, span: Span) -> bool {
        let author = || self.tree.author_of(span.file);
        self.table_at(span).is_some() && author().is_some_and(|it| !it.bundled && it.role == Role::Mod)
    }

    /// The abilities of the subject packages, with their tables.
    fn abilities(&self) -> impl Iterator<Item = (AbilityId, &'a Ability, &'a Node)> {
        let all = self.program.abilities.values().enumerate();
        all.filter_map(|(id, ability)| Some((id, ability, self.table_at(ability.span)?)))
    }

    /// The pure code of a listener, and the routines of one that acts.
    fn code_of(&self, listener: usize) -> (Vec<FunctionId>, Vec<&'a Routine>) {
        let (program, listener) = (self.program, &self.program.listeners[listener]);
        match &listener.effect {
            Effect::Holds => (vec![listener.condition], Vec::new()),
            Effect::Modifies(changes) => {
                (changes.iter().map(|&(_, amount)| amount).chain([listener.condition]).collect(), Vec::new())
            }
            Effect::Acts(act) => {
                (vec![listener.condition], vec![&program.routines[act.start], &program.routines[act.perform]])
            }
        }
    }
}

fn contains(expr: &Expr, test: &impl Fn(&Expr) -> bool) -> bool {
    test(expr) || expr.args.iter().any(|arg| contains(arg, test))
}
