//! A comparison as one web page that needs no other file and runs no script.

use super::sides::Sweep;
use super::{Results, charts, wording};
use crate::author::html::escape;
use crate::lab::{Findings, Row};

const STYLE: &str = include_str!("page.css");

pub fn page(results: &Results) -> String {
    let title = escape(&format!("What changes in {}", results.game));
    let (baseline, setting) = (escape(&results.baseline), escape(&wording::setting(results)));
    let caution = escape(&wording::caution(results));
    let trends = results.sweep.as_ref().map(|sweep| trends(sweep, results)).unwrap_or_default();
    let variants: String = results.variants.iter().map(|(name, findings)| variant(name, findings)).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
<h1>{title}</h1>
<p>The baseline is <b>{baseline}</b>. {setting}</p>
<p class="note">{caution} A measure has moved when its interval stays clear of the line that marks no change.</p>
{trends}{variants}</html>
"#
    )
}

/// A chart across the sweep for each amount, and for each rate that moved.
fn trends(sweep: &Sweep, results: &Results) -> String {
    let mut figures = String::new();
    for first in results.variants.iter().take(1).flat_map(|(_, findings)| &findings.rows) {
        let same = |row: &&Row| row.topic == first.topic && row.name == first.name;
        let rows = results.variants.iter().map(|(_, findings)| findings.rows.iter().find(same));
        let points: Vec<_> = sweep.values.iter().zip(rows).filter_map(|(value, row)| Some((&**value, row?))).collect();
        if !wording::is_rate(first) || points.iter().any(|(_, row)| row.moved()) {
            let (caption, chart) = (escape(&wording::subject(first)), charts::trend(&points));
            figures += &format!("<figure><figcaption>{caption}</figcaption>{chart}</figure>\n");
        }
    }
    let key = escape(&sweep.key);
    format!(
        "<h2>As {key} changes</h2>\n<p class=\"note\">The dashed line is the baseline.</p>\n<div class=\"trends\">{figures}</div>\n"
    )
}

fn variant(name: &str, findings: &Findings) -> String {
    let mut html =
        format!("<h2>{}</h2>\n<p class=\"verdict\">{}</p>\n", escape(name), escape(&wording::verdict(findings)));
    if findings.pairs == 0 {
        return html;
    }
    html += "<div class=\"wide\"><table>\n";
    for (title, rows) in wording::sections(findings) {
        html += &format!(
            "<tr class=\"head\"><th>{}<th class=\"before\">Baseline<th class=\"after\">Changed<th><th>Difference<th>Interval<th class=\"axis\">lower &middot; no change &middot; higher\n",
            escape(&title)
        );
        // Rates share a scale. Amounts have units of their own.
        let peers = |at: usize| if wording::is_rate(&rows[at]) { rows } else { &rows[at..=at] };
        html.extend((0..rows.len()).map(|at| measure(&rows[at], peers(at))));
    }
    html + "</table></div>\n" + uses(findings).as_str()
}

fn measure(row: &Row, peers: &[Row]) -> String {
    format!(
        "<tr{}><th>{}<td>{}<td>{}<td>{}<td>{}<td>{}<td>{}\n",
        if row.moved() { " class=\"moved\"" } else { "" },
        escape(&row.name),
        wording::level(row, row.before),
        wording::level(row, row.after),
        charts::bars(row, peers),
        wording::change(row, row.change),
        wording::interval(row),
        charts::interval(row, peers),
    )
}

fn uses(findings: &Findings) -> String {
    if findings.uses.is_empty() {
        return String::new();
    }
    let mut html =
        "<table class=\"uses\">\n<tr class=\"head\"><th>New rules<th>Uses per game<th>Games with any<th>\n".to_owned();
    for used in &findings.uses {
        let (times, share) = wording::usage(used, findings);
        let (path, percent, bar) = (escape(&used.path), 100.0 * share, charts::share(share));
        html += &format!("<tr><th>{path}<td>{times:.2}<td>{percent:.1}%<td>{bar}\n");
    }
    html + "</table>\n"
}
