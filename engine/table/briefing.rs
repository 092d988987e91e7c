//! What every seat is told once: the rules that it plays under. It says nothing of what has happened in the game.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::card::mod_names;
use super::sitting::Sitting;
use crate::author::diff::{Change, Summary, summaries};
use crate::game::Rules;

pub fn briefing(Sitting { saved, card, .. }: &Sitting) -> Value {
    let program = saved.rules().program();
    let texts = program.entries.iter().map(|entry| (program.text(entry.name), program.text(entry.text)));
    let glossary: BTreeMap<_, _> = texts.filter(|(_, text)| !text.is_empty()).collect();
    let mut changes = changes(saved.rules());
    // Text and lists that the host typed may lay out things that the rules hide.
    let is_public = |change: &Change| change.after.as_ref().is_some_and(|it| it.is_number() || it.is_boolean());
    changes.iter_mut().filter(|it| it.id == "--set").for_each(|typed| typed.changes.retain(is_public));
    json!({
        "game": card.id,
        "name": program.name,
        "mods": mod_names(saved),
        "seats": program.seats.iter().take(saved.seats().len()).collect::<Vec<_>>(),
        "changes": changes,
        "glossary": glossary,
    })
}

/// What each mod changes for the players.
pub fn changes(rules: &Rules) -> Vec<Summary> {
    let mut summaries = summaries(rules);
    summaries.iter_mut().for_each(|summary| summary.changes.retain(|change| !change.inner));
    summaries
}
