//! A comparison as one web page that needs no other file and runs no script.

mod charts;

use super::html::escape;
use crate::study::report::{Measure, Report, Sweep, Variant};
use crate::study::words;

const STYLE: &str = include_str!("page.css");

pub fn page(report: &Report) -> String {
    let title = escape(&format!("What changes in {}", report.game));
    let (baseline, setting) = (escape(&report.baseline), escape(&report.setting()));
    let failures: String =
        report.failures.iter().map(|it| format!("<p class=\"failures\">{}</p>\n", escape(it))).collect();
    let caution = escape(&report.note);
    let trends = report.sweep.as_ref().map(|sweep| trends(sweep, report)).unwrap_or_default();
    let variants: String = report.variants.iter().map(variant).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
<h1>{title}</h1>
{failures}<p>The baseline is <b>{baseline}</b>. {setting}</p>
{trends}{variants}<p class="note">{caution} A measure has moved when its interval stays clear of the line that marks no change.</p>
</html>
"#
    )
}

/// A chart across the sweep for each amount, and for each rate that moved.
fn trends(sweep: &Sweep, report: &Report) -> String {
    let mut figures = String::new();
    for first in report.variants.iter().take(1).flat_map(|variant| &variant.measures) {
        let same = |row: &&Measure| row.topic == first.topic && row.name == first.name;
        let rows = report.variants.iter().map(|variant| variant.measures.iter().find(same));
        let points: Vec<_> = sweep.values.iter().zip(rows).filter_map(|(value, row)| Some((&**value, row?))).collect();
        if !first.is_rate() || points.iter().any(|(_, row)| row.moved) {
            let (caption, chart) = (escape(&first.subject()), charts::trend(&points));
            figures += &format!("<figure><figcaption>{caption}</figcaption>{chart}</figure>\n");
        }
    }
    let key = escape(&sweep.key);
    format!(
        "<h2>As {key} changes</h2>\n<p class=\"note\">The dashed line is the baseline.</p>\n<div class=\"trends\">{figures}</div>\n"
    )
}

fn variant(variant: &Variant) -> String {
    let mut html = format!("<h2>{}</h2>\n", escape(&variant.name));
    for entry in &variant.entries {
        let (headline, evidence) = (escape(&entry.headline), escape(&entry.evidence));
        html += &format!("<h3>{headline}</h3>\n<p>{evidence}</p>\n{}\n", charts::standing(entry));
    }
    html += &format!("<p class=\"verdict\">{}</p>\n", escape(&variant.summary));
    html.extend(variant.left_to_luck().map(|text| format!("<p class=\"note\">{}</p>\n", escape(&text))));
    if variant.pairs == 0 {
        return html;
    }
    html += "<div class=\"wide\"><table>\n";
    for (title, rows) in words::sections(&variant.measures) {
        html += &format!(
            "<tr class=\"head\"><th>{}<th class=\"before\">Baseline<th class=\"after\">Changed<th><th>Difference<th>Interval<th class=\"axis\">lower &middot; no change &middot; higher\n",
            escape(&title)
        );
        // Rates share a scale. Amounts have units of their own.
        let peers = |at: usize| if rows[at].is_rate() { rows } else { &rows[at..=at] };
        html.extend((0..rows.len()).map(|at| measure(&rows[at], peers(at))));
    }
    html + "</table></div>\n" + uses(variant).as_str()
}

fn measure(row: &Measure, peers: &[Measure]) -> String {
    format!(
        "<tr{}><th>{}<td>{}<td>{}<td>{}<td>{}<td>{}<td>{}\n",
        if row.moved { " class=\"moved\"" } else { "" },
        escape(&row.name),
        row.level(row.baseline),
        row.level(row.changed),
        charts::bars(row, peers),
        row.change(row.difference),
        row.range(),
        charts::interval(row, peers),
    )
}

fn uses(variant: &Variant) -> String {
    if variant.uses.is_empty() {
        return String::new();
    }
    let mut html =
        "<table class=\"uses\">\n<tr class=\"head\"><th>New rules<th>Uses per game<th>Games with any<th>\n".to_owned();
    for used in &variant.uses {
        let (times, share) = (used.per_game, used.share_of_games);
        let (path, percent, bar) = (escape(&used.path), 100.0 * share, charts::share(share));
        html += &format!("<tr><th>{path}<td>{times:.2}<td>{percent:.1}%<td>{bar}\n");
    }
    html + "</table>\n"
}
