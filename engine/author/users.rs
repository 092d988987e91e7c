//! Who uses each step, query, menu and setting, and which abilities hook it.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::compile::ability::Target;
use crate::compile::program::{GAME, SiteId};
use crate::compile::uses::Use;
use crate::game::Rules;
use crate::package::Node;
use crate::source::{FileId, Span};

/// An entry or an ability, by its path.
#[derive(Serialize)]
pub struct User<'a> {
    pub path: String,
    /// Such as `calls it` or `after`.
    pub how: &'static str,
    pub file: &'a str,
    pub line: usize,
}

pub struct Users<'a> {
    rules: &'a Rules,
    uses: FxHashMap<Use, Vec<Span>>,
    /// The section and id of the entry in which each key and value starts.
    entries: FxHashMap<(FileId, u32), (&'a str, &'a str)>,
}

impl<'a> Users<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        let (mut uses, mut entries) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        rules.program().each_use(rules.tree(), rules.sources(), &mut |used, at| uses.entry(used).or_default().push(at));
        for (section, node) in &rules.tree().root {
            for (id, entry) in node.table().into_iter().flatten() {
                for span in entry.descendants().into_iter().flat_map(|node: &Node| [node.key, node.span]) {
                    entries.entry((span.file, span.start)).or_insert((section.as_str(), id.as_str()));
                }
            }
        }
        Self { rules, uses, entries }
    }

    /// The rules that call or read it, then the abilities that hook it. None for any other sort of entry.
    pub fn find(&self, section: &str, id: &str) -> Option<Vec<User<'a>>> {
        let program = self.rules.program();
        let (uses, sites) = match section {
            "step" => {
                let (at, _, step) = program.steps.get_full(id)?;
                let sites = step.windows.into_iter().chain([step.forbids]).collect();
                (vec![(Use::Call(at), "runs it"), (Use::Can(at), "asks if it can")], sites)
            }
            "query" => {
                let (at, _, query) = program.queries.get_full(id)?;
                (vec![(Use::Query(at), "reads it")], vec![query.modifiers])
            }
            "menu" => {
                let (at, _, menu) = program.menus.get_full(id)?;
                (vec![(Use::Menu(at), "asks from it")], vec![menu.offers])
            }
            "setting" => {
                let at = program.field_named(GAME, id)?;
                (vec![(Use::Field(at), "reads it")], vec![program.fields[at].modifiers])
            }
            _ => return None,
        };
        let mut found = IndexMap::new();
        for (used, how) in uses {
            for user in self.uses.get(&used).into_iter().flatten().filter_map(|&span| self.user_at(span, how)) {
                found.entry(user.path.clone()).or_insert(user);
            }
        }
        Some(found.into_values().chain(sites.into_iter().flatten().flat_map(|site| self.hooks(site))).collect())
    }

    /// Tests are no users.
    fn user_at(&self, span: Span, how: &'static str) -> Option<User<'a>> {
        let is_script = self.rules.tree().author_of(span.file)?.scripts.contains(&span.file);
        let path = match self.entries.get(&(span.file, span.start)) {
            _ if self.rules.tree().test_files.contains(&span.file) => return None,
            None if is_script => "a hook".to_owned(),
            None | Some(("test", _)) => return None,
            Some((section, id)) => format!("{section}.{id}"),
        };
        Some(self.user(path, how, span))
    }

    fn hooks(&self, site: SiteId) -> Vec<User<'a>> {
        let program = self.rules.program();
        let how = match program.sites[site].target {
            Target::Window(_, window) => ["acts before", "acts when", "acts instead", "acts after"][window as usize],
            Target::Forbid(_) => "forbids it",
            Target::Menu(_) => "is offered",
            _ => "modifies it",
        };
        let listeners = program.sites[site].listeners.iter();
        let abilities =
            listeners.filter_map(|&listener| program.abilities.get_index(program.listeners[listener].ability));
        abilities.map(|(path, ability)| self.user(path.clone(), how, ability.span)).collect()
    }

    fn user(&self, path: String, how: &'static str, span: Span) -> User<'a> {
        let place = self.rules.sources().locate(span);
        User { path, how, file: place.file, line: place.line }
    }
}
