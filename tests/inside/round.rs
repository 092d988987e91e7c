//! Three people at a real game: how often the table waits for hidden cards. `--nocapture` shows where.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;

use super::Host;
use crate::bots::Bot;
use crate::protocol::{Act, ONLOOKER};
use crate::session::table::{Record, Table};
use crate::session::{Session, Storage};

/// Plays as `greedy` would, but with no reactions. Gives the number of decisions, and of waits by their first moment.
fn play(ruleset: &str, mods: &[&str], rounds: usize) -> (usize, BTreeMap<String, usize>) {
    let host = Host::new(super::TOY);
    let launch = json!({ "ruleset": ruleset, "mods": mods, "seats": ["human", "human", "human"], "seed": 1 });
    let id = host.ask("launch", launch).unwrap()["id"].as_str().unwrap().to_owned();
    let save = host.storage.read(&format!("{id}.save")).unwrap().unwrap();
    let session = Session::read(&id, &save, crate::game::Rules::from_recipe).unwrap();
    let mut table = Table::new(session, Record::read(&host.storage, &id).unwrap(), Arc::new(host.storage)).unwrap();
    let (mut decisions, mut waits, end) = (0, BTreeMap::new(), format!("Round {} begins", rounds + 1));
    table.advance(0);
    loop {
        let waiting = table.waiting(ONLOOKER, 0);
        if waiting.seats.is_empty() || table.session.lines().iter().any(|line| line.whole() == end) {
            return (decisions, waits);
        }
        let Some(moment) = waiting.moments.first() else {
            let mut game = table.shown(ONLOOKER).0.unrecorded();
            let (seat, option) = (game.seat().unwrap(), Bot::Greedy.pick(&mut game, 1).unwrap());
            let (asked, mut id) =
                (table.asked(seat).unwrap(), game.decision().unwrap().unwrap().options.remove(option).id);
            if asked.reaction && asked.pass().is_some() {
                id = "decline".to_owned();
            }
            table.act(seat, Act::Choose { number: asked.number, id }, 0, 0).unwrap();
            decisions += 1;
            continue;
        };
        *waits.entry(format!("{} x{}", moment.id, waiting.seats.len())).or_default() += 1;
        let numbers: Vec<_> = waiting.seats.iter().map(|&seat| (seat, table.asked(seat).unwrap().number)).collect();
        for (seat, number) in numbers {
            // The seat that decides next may not need to pass.
            let _ = table.act(seat, Act::Choose { number, id: "decline".to_owned() }, 0, 0);
        }
    }
}

#[test]
fn a_game_of_three_is_brisk() {
    let is_full = std::env::var_os("HOUSERULE_FULL").is_some();
    for (ruleset, mods) in [("ti4", &[][..]), ("ti4", &["pok"]), ("ti3", &[])] {
        let (decisions, waits) = play(ruleset, mods, if is_full { 5 } else { 2 });
        let total: usize = waits.values().sum();
        println!("{ruleset} {mods:?}: {decisions} decisions, {total} waits: {waits:#?}");
        assert!(total > 0 && total < decisions, "{ruleset} {mods:?}: {total} waits in {decisions} decisions");
    }
}
