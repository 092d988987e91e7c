//! What the host has picked on the launch page: checking it, and starting a game from it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::briefing::changes;
use super::catalogue::Catalogue;
use super::problems::examine;
use super::refusal::{Refusal, Reply};
use crate::cli::RulesArgs;
use crate::cli::args::Changes;
use crate::cli::saved::{SavedGame, Seating};
use crate::cli::seats::Seat;
use crate::compile::program::{Field, Role};
use crate::game::Rules;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Order {
    ruleset: String,
    mods: Vec<String>,
    sets: Vec<String>,
    seats: Option<Vec<String>>,
    seed: Option<u64>,
    /// Whether to say which seats and settings these rules have.
    form: bool,
}

impl Order {
    pub fn check(&self, catalogue: &Catalogue) -> Reply<Value> {
        let mut named = self.named(catalogue)?;
        let (rules, problems) = examine(&named, self.seats.as_ref().map(Vec::len));
        let unset = || {
            let is_unset = std::mem::take(&mut named.changes.sets).is_empty();
            rules.clone().filter(|_| is_unset).or_else(|| examine(&named, None).0)
        };
        let form = self.form.then(unset).flatten().as_ref().map(form);
        let changes = rules.as_ref().map_or_else(Vec::new, changes);
        Ok(json!({ "ok": rules.is_some(), "problems": problems, "changes": changes, "form": form }))
    }

    pub fn start(&self, catalogue: &Catalogue) -> Reply<SavedGame> {
        let named = self.named(catalogue)?;
        let seat = |name: &String| Seat::parse(name).map_err(|help| Refusal::unfit(format!("`{name}`: {help}")));
        let seats: Vec<Seat> = self.seats.iter().flatten().map(seat).collect::<Reply<_>>()?;
        if !seats.contains(&Seat::Human) {
            return Err(Refusal::unfit("Give at least one seat to a person."));
        }
        let (rules, problems) = examine(&named, Some(seats.len()));
        let rules =
            rules.ok_or_else(|| Refusal::unfit(problems.into_iter().map(|it| it.report).collect::<String>()))?;
        // Too many to try one by one against the cards that a player has seen.
        let seed = self.seed.unwrap_or_else(|| rand::random::<u64>() >> 1);
        Ok(SavedGame::start(&rules, Seating { seats, seed, named }, None)?)
    }

    fn named(&self, catalogue: &Catalogue) -> Reply<RulesArgs> {
        if !catalogue.holds(&self.ruleset, &self.mods) {
            return Err(Refusal::unfit("That ruleset or mod is not on offer. Reload the page."));
        }
        let changes = Changes { mods: self.mods.clone(), sets: self.sets.clone() };
        Ok(RulesArgs { ruleset: self.ruleset.clone(), changes, json: false })
    }
}

fn form(rules: &Rules) -> Value {
    let program = rules.program();
    let setting = |field: &Field| {
        let key = |key| rules.tree().inspect(&["setting", &field.name, key].map(String::from)).map(|it| it.value);
        let entries = program.entries.iter().filter(|entry| field.ty.item().kinds().contains(&entry.kind));
        let choices: Vec<_> =
            entries.map(|entry| json!({ "id": entry.id, "name": program.text(entry.name) })).collect();
        let ty = field.ty.written(program);
        json!({ "id": field.name, "doc": key("doc"), "type": ty, "value": key("value"), "choices": choices })
    };
    json!({
        "seats": program.seats.iter().take(program.max_players).collect::<Vec<_>>(),
        "least": program.min_players,
        "usual": program.default_players,
        "settings": program.fields.iter().filter(|field| field.role == Role::Setting).map(setting).collect::<Vec<_>>(),
    })
}
