//! A comparison for the terminal.

use super::{Results, wording};
use crate::cli::columns::{self, one_line};
use crate::lab::Findings;

const WIDTH: usize = 100;

pub fn of(results: &Results) -> String {
    let paragraph = |text: &str| textwrap::fill(&one_line(text), WIDTH) + "\n";
    let mut text =
        paragraph(&format!("Baseline: {}", results.baseline)) + paragraph(&wording::setting(results)).as_str();
    for (name, findings) in &results.variants {
        text += &format!("\n{}{}", paragraph(&format!("Changed: {name}")), paragraph(&wording::verdict(findings)));
        if findings.pairs > 0 {
            text += &(measures(findings) + uses(findings).as_str());
        }
    }
    text + "\n" + paragraph(&wording::caution(results)).as_str()
}

fn measures(findings: &Findings) -> String {
    let mut table = Vec::new();
    for (title, rows) in wording::sections(findings) {
        table.push(Default::default());
        table.push([&title, "baseline", "changed", "difference", "interval", ""].map(String::from));
        table.extend(rows.iter().map(|row| {
            [
                format!("  {}", row.name),
                wording::level(row, row.before),
                wording::level(row, row.after),
                wording::change(row, row.change),
                wording::interval(row),
                if row.moved() { "moved" } else { "" }.to_owned(),
            ]
        }));
    }
    columns::align(&table)
}

fn uses(findings: &Findings) -> String {
    if findings.uses.is_empty() {
        return String::new();
    }
    let mut table = vec![Default::default(), ["New rules", "uses per game", "games with any"].map(String::from)];
    for used in &findings.uses {
        let (times, share) = wording::usage(used, findings);
        table.push([format!("  {}", used.path), format!("{times:.2}"), format!("{:.1}%", 100.0 * share)]);
    }
    columns::align(&table)
}
