//! A comparison for programs.

use serde_json::{Value, json};

use super::{Results, wording};
use crate::lab::{CONFIDENCE, Findings, Row, Topic};

pub fn of(results: &Results) -> Value {
    json!({
        "games": results.games,
        "errors": results.errors,
        "seats": results.seats,
        "confidence": CONFIDENCE,
        "comparisons": results.comparisons,
        "baseline": results.baseline,
        "variants": results.variants.iter().map(variant).collect::<Vec<_>>(),
        "note": wording::caution(results),
    })
}

fn variant((name, findings): &(String, Findings)) -> Value {
    let uses = findings.uses.iter().map(|used| {
        let (per_game, share) = wording::usage(used, findings);
        json!({ "path": used.path, "per_game": per_game, "share_of_games": share })
    });
    json!({
        "name": name,
        "pairs": findings.pairs,
        "identical": findings.identical,
        "moved": findings.rows.iter().any(Row::moved),
        "measures": findings.rows.iter().map(measure).collect::<Vec<_>>(),
        "uses": uses.collect::<Vec<_>>(),
    })
}

fn measure(row: &Row) -> Value {
    let topic = match &row.topic {
        Topic::Length => "length".to_owned(),
        Topic::Metric => "metric".to_owned(),
        Topic::SeatWins => "seat".to_owned(),
        Topic::GroupWins(grouping) => format!("grouping.{grouping}"),
    };
    json!({
        "topic": topic,
        "name": row.name,
        "baseline": row.before,
        "changed": row.after,
        "difference": row.change,
        "interval": row.interval,
        "moved": row.moved(),
    })
}
