//! Warns of rules that nothing sets going: a step that is never run, or an ability that waits for one.

use rustc_hash::FxHashSet;

use super::Program;
use super::ability::{Ability, Origin, Target};
use super::intent::Answers;
use super::program::{BUILT_IN_STEPS, GAME};
use super::uses::Use;
use crate::package::{Node, Role, Tree, bare};
use crate::source::{Code, Diagnostic, Sources};

/// The warnings about the packages that the command is about. What the texts `elsewhere` mention counts as used.
pub fn warnings(program: &Program, tree: &Tree, sources: &Sources, elsewhere: &[String]) -> Vec<Diagnostic> {
    let mut used: FxHashSet<Use> = elsewhere.iter().flat_map(|text| program.mentions(&tree.scopes, text)).collect();
    program.each_use(tree, sources, &mut |found, _| _ = used.insert(found));
    // What stands under `[with.OTHER]` is not compiled until OTHER is loaded, but its uses are meant.
    for &file in tree.packages.iter().filter(|package| package.subject).flat_map(|package| &package.texts) {
        used.extend(
            sources
                .text(file)
                .split_once("\n[with.")
                .into_iter()
                .flat_map(|(_, rest)| program.mentions(&tree.scopes, rest)),
        );
    }
    let survey = Survey { program, tree, used };
    let steps = program.steps.keys().enumerate().filter(|&(step, _)| !survey.is_consulted(step));
    let queries = program.queries.keys().enumerate().filter(|&(query, _)| !survey.used.contains(&Use::Query(query)));
    let idle = steps.map(|(_, id)| ("step", id)).chain(queries.map(|(_, id)| ("query", id)));
    let unread = program.kinds[GAME].fields.iter().filter(|&(_, &field)| !survey.used.contains(&Use::Field(field)));
    let idle = idle.chain(unread.map(|(id, _)| ("setting", id)));
    let unused = idle.filter_map(|(section, id)| survey.unused(section, id));
    let mut found: Vec<_> = unused.chain(program.abilities.values().filter_map(|it| survey.never_live(it))).collect();
    found.sort_by_key(|warning| warning.labels.first().map(|label| label.span));
    found.dedup();
    Answers::sift_by_code(tree, sources, found)
}

struct Survey<'a> {
    program: &'a Program,
    tree: &'a Tree,
    used: FxHashSet<Use>,
}

impl Survey<'_> {
    fn is_run(&self, step: usize) -> bool {
        step < BUILT_IN_STEPS.len() || self.used.contains(&Use::Call(step))
    }

    fn is_consulted(&self, step: usize) -> bool {
        self.is_run(step) || self.used.contains(&Use::Can(step))
    }

    fn unused(&self, section: &str, id: &str) -> Option<Diagnostic> {
        let node = self.tree.root.get(section)?.get(id).filter(|node| self.is_for_own_use(node))?;
        let (advice, id) = (self.tree.scopes.patch_advice(section, id), bare(id));
        let (message, help) = match section {
            "setting" => (format!("nothing reads the setting `{id}`"), advice.as_deref()?),
            "step" => (format!("nothing runs the step `{id}`"), "call it, or insert it in another step's `steps`"),
            _ => (format!("nothing reads the query `{id}`"), "read it in a rule, or take it out"),
        };
        Some(Diagnostic::warning(Code::Unused, message).label(node.key, "").help(advice.as_deref().unwrap_or(help)))
    }

    /// What a ruleset describes with `doc` is there for mods, and what a file of tests holds is there for any test.
    fn is_for_own_use(&self, node: &Node) -> bool {
        let package = &self.tree.packages[node.package];
        let is_offered = package.role != Role::Mod && node.get("doc").or(node.get("text")).is_some();
        package.subject && !is_offered && !self.tree.test_files.contains(&node.key.file)
    }

    fn never_live(&self, ability: &Ability) -> Option<Diagnostic> {
        // A ruleset's ability may wait for something that only a mod brings about.
        let package = self.tree.packages.get(ability.package).filter(|it| it.subject && it.role == Role::Mod)?;
        if self.tree.test_files.contains(&ability.span.file) {
            return None;
        }
        let is_own = |node: Option<&Node>| node.is_some_and(|node| self.tree.packages[node.package].id == package.id);
        let program = self.program;
        let why = |&listener: &usize| match program.sites[program.listeners[listener].site].target {
            Target::Window(step, _) if !self.is_run(step) => Some(("runs the", "step", program.step_name(step))),
            Target::Forbid(step) if !self.is_consulted(step) => Some(("runs the", "step", program.step_name(step))),
            Target::Query(query) if !self.used.contains(&Use::Query(query)) => {
                Some(("reads the", "query", program.queries.get_index(query)?.0.as_str()))
            }
            Target::Menu(menu) if !self.used.contains(&Use::Menu(menu)) => {
                Some(("asks from the", "menu", program.menus.get_index(menu)?.0.as_str()))
            }
            _ => None,
        };
        let reason = match ability.origin {
            Origin::Lasting(lasting) if !self.used.contains(&Use::Grant(lasting)) => {
                "nothing grants its lasting effect".to_owned()
            }
            _ => {
                let (verb, section, id) = *ability.listeners.iter().map(why).collect::<Option<Vec<_>>>()?.first()?;
                // The mod's own unused step or query has a warning already.
                if section != "menu" && is_own(self.tree.root.get(section)?.get(id)) {
                    return None;
                }
                format!("nothing {verb} {section} `{id}`")
            }
        };
        Some(Diagnostic::warning(Code::NeverLive, "this ability can never take effect").label(ability.span, reason))
    }
}
