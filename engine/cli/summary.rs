//! The totals that `sim` and `report` print.

use serde_json::{Map, Value, json};

use super::columns::{self, plural};
use super::{Outcome, output};
use crate::lab::{Heading, Tally};
use crate::source::printable;

pub fn print(tally: &Tally, heading: &Heading, coverage: bool, json: bool) -> Outcome {
    let unused = heading.watched.iter().zip(&tally.used).filter(|(_, used)| !**used).map(|(path, _)| path.as_str());
    let unused: Option<Vec<&str>> = coverage.then(|| unused.collect());
    if json { output::json(&as_json(tally, heading, unused)) } else { output::text(as_text(tally, heading, unused)) }
}

fn as_json(tally: &Tally, heading: &Heading, unused: Option<Vec<&str>>) -> Value {
    let means = tally.means().map(|mean| json!({ "mean": mean }));
    let mut summary = json!({
        "games": tally.games,
        "errors": tally.errors,
        "decisions": tally.decisions,
        "wins": tally.wins,
        "metrics": heading.metrics.iter().cloned().zip(means).collect::<Map<_, _>>(),
        "digest": format!("{:016x}", tally.digest),
    });
    if let Some(unused) = unused {
        let total = heading.watched.len();
        summary["coverage"] = json!({ "used": total - unused.len(), "total": total, "unused": unused });
    }
    summary
}

fn as_text(tally: &Tally, heading: &Heading, unused: Option<Vec<&str>>) -> String {
    let mut text = format!("{}, {}\n", plural(tally.games, "game"), plural(tally.errors, "error"));
    if tally.finished() > 0 {
        let finished = tally.finished() as f64;
        let row = |name: String, wins: u64| [name, wins.to_string(), format!("{:.1}%", 100.0 * wins as f64 / finished)];
        let mut wins = vec![["Wins", "games", "share"].map(String::from)];
        for (seat, (bot, &won)) in (1..).zip(heading.seats.iter().zip(&tally.wins)) {
            wins.push(row(format!("  seat {seat} ({bot})"), won));
        }
        wins.extend((tally.without_winner > 0).then(|| row("  nobody".to_owned(), tally.without_winner)));

        let mut means = vec![["Per game", "mean"].map(String::from)];
        means.push(["  decisions".to_owned(), format!("{:.2}", tally.decisions as f64 / finished)]);
        let metrics = heading.metrics.iter().zip(tally.means().flatten());
        means.extend(metrics.map(|(id, mean)| [format!("  {id}"), format!("{mean:.2}")]));
        text += &format!("\n{}\n{}", columns::align(&wins), columns::align(&means));
    }
    if let Some(unused) = unused {
        let total = heading.watched.len();
        text += &format!("\nThe games used {} of {total} rules.", total - unused.len());
        text += if unused.is_empty() { "\n" } else { " Never used:\n" };
        text.extend(unused.iter().map(|path| format!("  {}\n", printable(path))));
    }
    text + format!("\nDigest {:016x}\n", tally.digest).as_str()
}
