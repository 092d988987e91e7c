//! What a work, or a new thing in one, starts from: the templates that `houserule new` has.

use serde_json::Value;

use super::Workshop;
use super::arrival::id_for;
use super::desk::numbered;
use crate::author::forms::{self, Declared};
use crate::author::scaffold;
use crate::compile::Tests;
use crate::game::Rules;
use crate::package::Manifest;
use crate::protocol::{AddStarter, Package, Refusal, Reply, Starter, Starters};
use crate::shelf::{self, Checked, Named, Request, Shelves, Template};

/// The template with no name.
const EMPTY: &str = "[mod]\nid = \"@id@\"\nname = \"@name@\"\nversion = \"1.0.0\"\nformat = 1\nfor = \"@ruleset@\"\n";

impl Workshop {
    /// The ruleset with the most templates comes first.
    pub(super) fn starters(&self) -> Vec<Starters> {
        let mut all: Vec<Starters> = shelf::rulesets().iter().filter_map(|it| self.starters_of(&it.id)).collect();
        all.sort_by_key(|starters| std::cmp::Reverse(starters.templates.len()));
        all
    }

    fn starters_of(&self, ruleset: &str) -> Option<Starters> {
        let Named { recipe, shelves, .. } = self.named(ruleset).ok()?;
        let kinds = Declared::of(&self.store(), &recipe).unwrap_or_default().kind;
        let mut templates = scaffold::templates(&self.store(), &recipe, &shelves);
        // One that only patches is an example for the terminal. The page lets its author pick what to change.
        let is_new =
            |line: &str| line.starts_with('[') && !["[mod]", "[patch.", "[test."].iter().any(|it| line.starts_with(it));
        templates.retain(|template| template.text.lines().any(is_new));
        // Those that need no expansion come first, in the order in which the rules give their kinds forms.
        templates.sort_by_cached_key(|template| {
            let mut headings = template.text.lines().filter_map(|line| line.strip_prefix('[')?.split_once('.'));
            let kind = headings.next().and_then(|(kind, _)| kinds.get_index_of(kind));
            (template.text.contains("\nrequires = ["), kind.unwrap_or(usize::MAX))
        });
        let package = |id: &str, name: &str, doc: &str| Package {
            id: id.into(),
            name: name.into(),
            doc: doc.into(),
            ..Package::default()
        };
        let of = |manifest: &Manifest| package(&manifest.id, &manifest.name, &manifest.doc);
        let mods = shelves.mods(ruleset).iter().filter_map(|found| found.manifest.as_ref().map(of)).collect();
        Some(Starters {
            ruleset: Package { mods, ..of(&Manifest::peek(&recipe.ruleset)?) },
            templates: templates.iter().map(|template| package(&template.name, template.about(), "")).collect(),
        })
    }

    /// A bundled ruleset, with no mod.
    pub(super) fn named(&self, ruleset: &str) -> Reply<Named> {
        let is_bundled = shelf::rulesets().iter().any(|bundled| bundled.id == ruleset);
        let request = Request { ruleset: ruleset.to_owned(), ..Request::default() };
        let named = is_bundled.then(|| shelf::recipe(self.store(), &request).ok()).flatten();
        named.ok_or_else(|| Refusal::unfit(format!("There is no game `{ruleset}`.")))
    }

    /// The only file of a new mod.
    pub(super) fn first_file(&self, ruleset: &str, template: &str, name: &str) -> Reply<String> {
        self.named(ruleset)?;
        let request = Request { ruleset: ruleset.to_owned(), ..Request::default() };
        let loaded = shelf::load(self.store(), &request, None, Tests::None);
        let Checked { rules, shelves, .. } = loaded.map_err(|_| Refusal::broken("That game's rules do not load."))?;
        self.filled(&rules, &shelves, template, name)
    }

    pub(super) fn starter(&self, AddStarter { draft, template, name }: &AddStarter) -> Reply<Starter> {
        let Checked { rules, shelves, .. } = self.checked(draft, Tests::None)?;
        let text = self.filled(&rules, &shelves, template, name)?;
        let requires =
            forms::read(&text).and_then(|values| serde_json::from_value(values["mod"]["requires"].clone()).ok());
        Ok(Starter { text: without(&text, "mod")?.trim_start().to_owned(), requires: requires.unwrap_or_default() })
    }

    /// Its comments are about the terminal, and its tests about the example, so neither is kept.
    fn filled(&self, rules: &Rules, shelves: &Shelves, template: &str, name: &str) -> Reply<String> {
        let mut templates = scaffold::templates(&self.store(), rules.recipe(), shelves);
        templates.push(Template { name: String::new(), file: String::new(), text: EMPTY.to_owned() });
        let template = templates.iter().find(|it| it.name == template);
        let template = template.ok_or_else(|| Refusal::unfit("That is not on offer. Reload the page."))?;
        let is_free = |id: &String| {
            let key = scaffold::key_from(id);
            rules.tree().root.values().all(|section| section.get(&key).is_none())
                && !rules.program().seats.contains(&key)
        };
        let id = numbered(&id_for(name)).find(is_free).unwrap_or_default();
        let text = scaffold::filled(template, [&id, name], rules.recipe(), rules.program());
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        Ok(without(&lines.flat_map(|line| [line, "\n"]).collect::<String>(), "test")?.trim_start().to_owned())
    }
}

fn without(text: &str, table: &str) -> Reply<String> {
    forms::edit(text, &[table.to_owned()], &Value::Null).map_err(Refusal::unfit)
}
