//! Writes a position as a scenario test, which reaches it by the recorded answers and chance.

use super::Session;
use crate::package::{Package, Role};

const WIDTH: usize = 116;

/// The table `[test.ID]`, which passes as it is written.
pub fn test(session: &Session, id: &str) -> String {
    let (game, program) = (session.game(), session.rules().program());
    let answer = |seat: usize, id: &str| string(&format!("{}: {id}", program.seats[seat - 1]));
    let (players, start) = (session.seats().len(), program.step_name(program.start));
    let mut text = format!("[test.{id}]\nplayers = {players}\nwhen = \"{start}()\"\n");
    if let Some(handed) = session.rules().tree().inspect(&["game", "handed"].map(String::from)) {
        text += &format!("handed = {}\n", crate::package::as_toml(&handed.value));
    }
    text += "# The game stops where its history ends. Add `answers` to go on, and say what should hold.\n";
    match game.decision() {
        Err(fault) => text += &format!("fails = {}\n", string(&fault.to_string())),
        Ok(decision) => {
            if let Some(decision) = decision {
                text += &list("offered", decision.options.iter().map(|option| answer(decision.seat, &option.id)));
            }
            text += &list("then", expectations(session).iter().map(|rule| string(rule)));
        }
    }
    text += &list("history", session.answers().iter().map(|step| answer(step.seat, &step.id)));
    let packages = &session.rules().tree().packages;
    let is_homemade = |package: &Package| package.role == Role::Mod && !package.bundled;
    if packages.iter().any(is_homemade) {
        let known = program.entries.iter().filter(|entry| packages.get(entry.package).is_some_and(is_homemade));
        text += &list("known", known.map(|entry| string(&format!("{}.{}", program.kinds[entry.kind].name, entry.id))));
    }
    let draws = game.history().opening.iter().chain(session.answers().iter().flat_map(|step| &step.chance));
    text + list("chance", draws.map(|draw| draw.0.to_string())).as_str()
}

/// Who has won, and each seat's score if the rule for that can stand inside another.
fn expectations(session: &Session) -> Vec<String> {
    let winners = session.game().winners();
    let mut rules = vec![format!("count(winners) == {}", winners.len())];
    rules.extend(winners.iter().map(|seat| format!("seats[{seat}] in winners")));
    let score = session.rules().tree().root.get("game").and_then(|game| game.get("score")?.text());
    if let Some(score) = score.filter(|score| !score.contains(['\n', '#', ';'])) {
        let scores: Vec<String> = session.game().scores().unwrap_or_default().iter().map(i64::to_string).collect();
        rules.push(format!("(({score}) for player in seats) == [{}]", scores.join(", ")));
    }
    rules
}

/// A key and its array, on as few lines as fit.
pub fn list(key: &str, items: impl Iterator<Item = String>) -> String {
    let mut lines = vec![String::new()];
    for item in items {
        match lines.last_mut() {
            Some(line) if line.is_empty() || line.len() + item.len() < WIDTH => *line += &format!(" {item},"),
            _ => lines.push(format!(" {item},")),
        }
    }
    match lines.as_slice() {
        [line] => format!("{key} = [{}]\n", line.trim_start().trim_end_matches(',')),
        _ => format!("{key} = [\n {}\n]\n", lines.join("\n ")),
    }
}

pub fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}
