//! The sentences and figures that the terminal and the page share.

use super::Results;
use crate::cli::columns::plural;
use crate::lab::{CONFIDENCE, Findings, Row, Topic, Use};

pub fn setting(results: &Results) -> String {
    let (games, seed, seats) = (plural(results.games, "game"), results.first_seed, results.seats.join(", "));
    let failed = match results.errors {
        0 => String::new(),
        errors => format!(" {} failed, and a pair with a failed game is left out.", plural(errors, "game")),
    };
    format!("{games} on each side, from seed {seed}. Seats: {seats}.{failed}")
}

pub fn verdict(findings: &Findings) -> String {
    let moved: Vec<String> = findings.rows.iter().filter(|row| row.moved()).map(movement).collect();
    let games = plural(findings.pairs, "game");
    if findings.pairs == 0 {
        "There is nothing to compare: no seed finished on both sides.".to_owned()
    } else if !moved.is_empty() {
        format!("What moved: {}.", moved.join("; "))
    } else if findings.identical == findings.pairs && findings.rows.iter().all(|row| row.change.unwrap_or(0.0) == 0.0) {
        "Nothing moved. Every game went the same way on both sides.".to_owned()
    } else {
        format!(
            "Nothing moved by more than luck can explain in {games}. A smaller effect would need more games to show."
        )
    }
}

pub fn caution(results: &Results) -> String {
    format!(
        "These are bots' results, and people may play the change differently. The intervals allow for {}: the chance \
         that they all hold is at least {:.0}%.",
        plural(results.comparisons as u64, "comparison"),
        100.0 * CONFIDENCE,
    )
}

/// The rows in runs of one title.
pub fn sections(findings: &Findings) -> impl Iterator<Item = (String, &[Row])> {
    findings.rows.chunk_by(|a, b| title(&a.topic) == title(&b.topic)).map(|rows| (title(&rows[0].topic), rows))
}

fn title(topic: &Topic) -> String {
    match topic {
        Topic::Length | Topic::Metric => "Per game".to_owned(),
        Topic::SeatWins => "Win rate by seat".to_owned(),
        Topic::GroupWins(grouping) => format!("Win rate by {grouping}"),
    }
}

/// A row's name where it stands without its section.
pub fn subject(row: &Row) -> String {
    match row.topic {
        Topic::Length => "game length in decisions".to_owned(),
        Topic::Metric => row.name.clone(),
        Topic::SeatWins | Topic::GroupWins(_) => format!("the win rate of {}", row.name),
    }
}

fn movement(row: &Row) -> String {
    let verb = if row.change > Some(0.0) { "rose" } else { "fell" };
    format!("{} {verb} from {} to {}", subject(row), level(row, row.before), level(row, row.after))
}

pub fn is_rate(row: &Row) -> bool {
    matches!(row.topic, Topic::SeatWins | Topic::GroupWins(_))
}

pub fn level(row: &Row, value: Option<f64>) -> String {
    match value {
        Some(value) if is_rate(row) => format!("{:.1}%", 100.0 * value),
        Some(value) => format!("{value:.2}"),
        None => "-".to_owned(),
    }
}

/// A change, in percentage points if it is of a rate.
pub fn change(row: &Row, value: Option<f64>) -> String {
    match value {
        Some(value) if is_rate(row) => format!("{:+.1}", 100.0 * value),
        Some(value) => format!("{value:+.2}"),
        None => "-".to_owned(),
    }
}

pub fn interval(row: &Row) -> String {
    match (row.interval, row.change) {
        (Some((low, high)), _) => format!("{} to {}", change(row, Some(low)), change(row, Some(high))),
        (None, Some(_)) => "too few games".to_owned(),
        (None, None) => "on one side only".to_owned(),
    }
}

/// Uses in a game, and the share of games with any.
pub fn usage(used: &Use, findings: &Findings) -> (f64, f64) {
    let games = findings.pairs.max(1) as f64;
    (used.times as f64 / games, used.games as f64 / games)
}
