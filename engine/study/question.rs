//! From what somebody asks to the sets of rules that are compared.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::report::Sweep;
use crate::compile::{Tests, engine_words};
use crate::game::{Rules, WrongRules};
use crate::package::{self, Files, Manifest, Node, Recipe, Role};
use crate::shelf::{self, Checked, LoadFailure, Request, Store};

/// With a mod or a sweep to try, the sets describe the table and hold on both sides. Alone, they are the change.
#[derive(Clone, Debug, Default)]
pub struct Question {
    pub request: Request,
    /// Mods that both sides have.
    pub base: Vec<String>,
    /// Another version of one of the mods, which the baseline has in its place.
    pub against: Option<String>,
    pub sweep: Option<Sweep>,
    pub players: Option<usize>,
}

pub enum Refusal {
    Load(LoadFailure),
    /// The question makes no sense, for this reason.
    Senseless(String),
}

/// The sets of rules that answer a question.
pub struct Contest {
    /// With a request that loads the same again.
    pub baseline: (Request, Rules),
    pub variants: Vec<(Request, Checked)>,
    /// The id of the mod of which two versions are compared.
    pub revised: Option<String>,
    pub sweep: Option<Sweep>,
}

impl From<LoadFailure> for Refusal {
    fn from(failure: LoadFailure) -> Self {
        Self::Load(failure)
    }
}

impl From<WrongRules> for Refusal {
    fn from(wrong: WrongRules) -> Self {
        Self::Load(LoadFailure::Wrong(wrong))
    }
}

impl Question {
    pub fn load(&self, store: &Arc<dyn Store>) -> Result<Contest, Refusal> {
        let Request { ruleset, mods, sets } = &self.request;
        let changed = Request { mods: [&self.base[..], mods].concat(), ..self.request.clone() };
        let requests = match &self.sweep {
            Some(sweep) => sweep.values.iter().map(|value| with(&changed, &sweep.key, value)).collect(),
            None => vec![changed],
        };
        let load = |request| Ok((shelf::load(store.clone(), &request, self.players, Tests::None)?, request));
        let variants = requests.into_iter().map(load).collect::<Result<Vec<_>, LoadFailure>>()?;
        let variants: Vec<_> = variants.into_iter().map(|(checked, request)| (request, checked)).collect();
        let Some((_, Checked { rules: changed, shelves, .. })) = variants.first() else {
            return Err(Refusal::Senseless("the sweep has no values".to_owned()));
        };

        let named = |mods: &[String]| {
            shelf::recipe(store.clone(), &Request { ruleset: ruleset.clone(), mods: mods.to_vec(), sets: Vec::new() })
        };
        let mut request = Request { ruleset: ruleset.clone(), mods: self.base.clone(), sets: Vec::new() };
        let mut recipe = named(&self.base)?.recipe;
        let sets_are_the_change = mods.is_empty() && self.sweep.is_none() && self.against.is_none() && !sets.is_empty();
        if mods.is_empty() && self.sweep.is_none() && !sets_are_the_change {
            // A mod that stands for its ruleset is the change, if nothing else is.
            let own = ids(&named(&[])?.recipe.mods);
            if own.is_empty() {
                return Err(Refusal::Senseless("there is nothing to compare; give --mod, --set or --sweep".to_owned()));
            }
            recipe.mods.retain(|files| !own.contains(&id(files)));
            request.ruleset = id(&recipe.ruleset);
        }
        let all = || changed.recipe().mods.iter().chain(&changed.recipe().required);
        let required: BTreeSet<String> =
            all().filter_map(Manifest::peek).flat_map(|it| it.requires).map(|wanted| wanted.id).collect();
        let mut revised = None;
        if let Some(against) = &self.against {
            let old = named(std::slice::from_ref(against))?.recipe.mods.pop().unwrap_or_default();
            let mut tried = ids(&changed.recipe().mods);
            if !tried.contains(&id(&old)) {
                tried.retain(|id| !required.contains(id) && !ids(&recipe.mods).contains(id));
            }
            let only = tried.first().filter(|_| tried.len() == 1);
            let unclear = || Refusal::Senseless(format!("`{against}` is not a version of any mod that was given"));
            let new = tried.get(&id(&old)).or(only).ok_or_else(unclear)?.clone();
            recipe.mods.retain(|files| id(files) != new);
            recipe.mods.push(old);
            request.mods.push(against.clone());
            revised = Some(new);
        }
        for files in all() {
            let is_shared = revised.as_ref().map_or(required.contains(&id(files)), |new| *new != id(files));
            let is_mod = Manifest::peek(files).is_some_and(|manifest| manifest.role == Role::Mod);
            if is_shared && is_mod && !ids(&recipe.mods).contains(&id(files)) {
                request.mods.push(id(files));
                recipe.mods.push(files.clone());
            }
        }

        let recipe = package::load(recipe, shelves, &engine_words()).recipe;
        let mut baseline = Rules::from_recipe(recipe.clone())?;
        request
            .sets
            .extend(sets.iter().filter(|set| !sets_are_the_change && !is_new(set, &baseline, changed)).cloned());
        if !request.sets.is_empty() {
            baseline = Rules::from_recipe(Recipe { sets: request.sets.clone(), ..recipe })?;
        }
        self.check_players(&baseline, &variants)?;
        Ok(Contest { baseline: (request, baseline), variants, revised, sweep: self.sweep.clone() })
    }

    fn check_players(&self, baseline: &Rules, variants: &[(Request, Checked)]) -> Result<(), Refusal> {
        let program = baseline.program();
        let players = self.players.unwrap_or(program.default_players);
        if self.players.is_none() && variants.iter().any(|(_, it)| it.rules.program().default_players != players) {
            return Err(Refusal::Senseless("the sides differ in their usual number of players; give --players".into()));
        }
        if !(program.min_players..=program.max_players).contains(&players) {
            return Err(Refusal::Senseless(format!("the baseline is not for {players} players")));
        }
        let diagnostics = baseline.check(players);
        if diagnostics.iter().any(|found| found.is_error()) {
            Err(WrongRules { diagnostics, sources: Box::new(baseline.sources().clone()), order: Vec::new() })?;
        }
        Ok(())
    }
}

fn id(files: &Files) -> String {
    Manifest::peek(files).map(|manifest| manifest.id).unwrap_or_default()
}

fn ids(packages: &[Files]) -> BTreeSet<String> {
    packages.iter().map(id).collect()
}

fn with(request: &Request, swept: &str, value: &str) -> Request {
    let others = request.sets.iter().filter(|set| set.split('=').next().map(str::trim) != Some(swept)).cloned();
    Request { sets: others.chain([format!("{swept}={value}")]).collect(), ..request.clone() }
}

/// Whether a set names a setting, an entry or a field that only the changed rules have.
fn is_new(set: &str, baseline: &Rules, changed: &Rules) -> bool {
    let new = |path: &[&str]| find(changed, path).is_some() && find(baseline, path).is_none();
    let (key, value) = set.split_once('=').unwrap_or((set, ""));
    let is_entry = |rules: &Rules, id: &str| rules.program().ids.contains_key(id);
    let mut words = value.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.any(|word| is_entry(changed, word) && !is_entry(baseline, word))
        || match key.trim().split('.').collect::<Vec<_>>()[..] {
            [setting] => new(&["setting", setting]),
            [kind, id, field] => {
                new(&[kind, id]) || new(&["kind", kind, "field", field]) || new(&["kind", kind, "state", field])
            }
            ref path => (1..path.len()).any(|length| new(&path[..length])),
        }
}

fn find<'a>(rules: &'a Rules, path: &[&str]) -> Option<&'a Node> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(rules.tree().root.get(*first)?, |node, key| node.get(key))
}

impl Sweep {
    pub fn parse(text: &str) -> Result<Self, String> {
        let (key, values) = text.split_once('=').unwrap_or_default();
        let values: Vec<String> = values.split(',').map(|value| value.trim().to_owned()).collect();
        if key.trim().is_empty() || values.iter().any(String::is_empty) {
            return Err("write a name, `=` and values with commas between them, such as target=50,100".to_owned());
        }
        match values.iter().enumerate().find(|&(at, value)| values[..at].contains(value)) {
            Some((_, value)) => Err(format!("{value} is there twice")),
            None => Ok(Self { key: key.trim().to_owned(), values }),
        }
    }
}
