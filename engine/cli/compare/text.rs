//! A comparison for the terminal: the verdicts first, and without `--details` no more than a screen.

use crate::cli::columns::{self, one_line, plural};
use crate::study::report::{Measure, Report, Variant};
use crate::study::words;

const WIDTH: usize = 100;
/// How many verdicts the first screen has, and how many of those come with their evidence.
const VERDICTS: usize = 8;
const IN_FULL: usize = 3;

fn paragraph(text: &str) -> String {
    textwrap::fill(&one_line(text), WIDTH) + "\n"
}

pub fn of(report: &Report, details: bool, repeat: Option<&str>) -> String {
    let mut blocks: Vec<String> = report.failures.iter().map(|failures| paragraph(failures)).collect();
    for variant in &report.variants {
        blocks.extend((report.variants.len() > 1).then(|| paragraph(&format!("With {}:", variant.name))));
        blocks.extend(verdicts(variant, details));
        blocks.push(paragraph(&variant.summary));
        let rows: Vec<Measure> = variant.measures.iter().filter(|row| details || row.moved).cloned().collect();
        blocks.extend((variant.pairs > 0).then(|| measures(&rows)));
        blocks.extend((variant.pairs > 0).then(|| if details { uses(variant) } else { unused(variant) }));
        blocks.extend(variant.left_to_luck().as_deref().map(paragraph));
    }
    let mut footer = paragraph(&format!("Baseline: {}", report.baseline));
    footer.extend(report.variants.iter().map(|variant| paragraph(&format!("Changed: {}", variant.name))));
    footer += &(paragraph(&report.setting()) + paragraph(&report.note).as_str());
    if !details {
        footer += "--details shows every measure.\n";
    }
    blocks.push(footer);
    let why = match report.answered {
        _ if report.variants.iter().all(|variant| variant.pairs == 0) => "No game could be compared.",
        true => "It stopped once it could answer.",
        false => "More games would say more: raise --games, or give --seconds.",
    };
    blocks.extend(repeat.map(|command| format!("{why} To repeat this run exactly:\n  {command}\n")));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n")
}

fn verdicts(variant: &Variant, details: bool) -> Vec<String> {
    let count = variant.entries.len();
    let (in_full, rest) = variant.entries.split_at(if details { count } else { count.min(IN_FULL) });
    let mut blocks: Vec<String> =
        in_full.iter().map(|it| paragraph(&it.headline) + paragraph(&it.evidence).as_str()).collect();
    let mut brief: String = rest.iter().take(VERDICTS - IN_FULL).map(|entry| paragraph(&entry.headline)).collect();
    if !details && count > VERDICTS {
        brief += &format!("--details has {}.\n", plural((count - VERDICTS) as u64, "more verdict"));
    }
    blocks.push(brief);
    blocks
}

fn measures(rows: &[Measure]) -> String {
    let mut table = Vec::new();
    for (title, rows) in words::sections(rows) {
        table.push(Default::default());
        table.push([&title, "baseline", "changed", "difference", "interval", ""].map(String::from));
        table.extend(rows.iter().map(|row| {
            [
                format!("  {}", row.name),
                row.level(row.baseline),
                row.level(row.changed),
                row.change(row.difference),
                row.range(),
                if row.moved { "moved" } else { "" }.to_owned(),
            ]
        }));
    }
    columns::align(table.get(1..).unwrap_or_default())
}

fn uses(variant: &Variant) -> String {
    let mut table = vec![["New rules", "uses per game", "games with any"].map(String::from)];
    for used in &variant.uses {
        table.push([format!("  {}", used.path), format!("{:.2}", used.per_game), words::percent(used.share_of_games)]);
    }
    if variant.uses.is_empty() { String::new() } else { columns::align(&table) }
}

/// The table of uses where it is short, and otherwise only the rules that no game used.
fn unused(variant: &Variant) -> String {
    let never: Vec<&str> = variant.uses.iter().filter(|used| used.per_game == 0.0).map(|used| &*used.path).collect();
    match never.len() {
        _ if variant.uses.len() <= IN_FULL => uses(variant),
        0 => String::new(),
        1..=VERDICTS => paragraph(&format!("No game used {}.", never.join(", "))),
        count => format!("No game used {count} of the new rules.\n"),
    }
}
