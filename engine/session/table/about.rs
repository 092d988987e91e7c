//! The rules that a table plays under.

use super::Table;
use super::record::mod_names;
use crate::author::diff::{Change, Summary, summaries};
use crate::bots::Bot;
use crate::game::Rules;
use crate::protocol::{About, ModChanges, Term};
use crate::session::reference::glossary;

/// Gives the work of describing them, to be done apart from the table.
pub fn about(table: &Table) -> impl FnOnce() -> About + use<> {
    let (rules, game, mods) = (table.session.rules().clone(), table.record.id.clone(), mod_names(&table.session));
    let seats = table.record.seats.iter().map(|seat| seat.name.clone()).collect();
    move || {
        // Text and lists that the host typed may lay out things that the rules hide.
        let is_plain = |change: &Change| change.after.as_ref().is_some_and(|it| it.is_number() || it.is_boolean());
        About {
            game,
            name: rules.program().name.clone(),
            mods,
            seats,
            bots: Bot::ALL.iter().map(|bot| bot.name().to_owned()).collect(),
            changes: changes(&rules, is_plain),
            glossary: glossary(rules.program()),
        }
    }
}

/// What each mod changes for the players, as the host sees it.
pub fn mod_changes(rules: &Rules) -> Vec<ModChanges> {
    changes(rules, |_| true)
}

fn changes(rules: &Rules, shows_setting: impl Fn(&Change) -> bool) -> Vec<ModChanges> {
    let told = |Summary { id, name, doc, changes, .. }| {
        let changes = changes.into_iter().filter(|change| !change.inner && (id != "--set" || shows_setting(change)));
        let changes = changes.map(|change| {
            let text = change.further().fold(change.text.clone(), |text, does| format!("{text} In play: {does}"));
            Term { name: change.name, text }
        });
        let changes = changes.collect();
        ModChanges { id, name, doc, changes }
    };
    summaries(rules).into_iter().map(told).collect()
}
