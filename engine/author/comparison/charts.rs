//! The page's charts, as inline SVG that page.css colours.

use crate::author::html::escape;
use crate::study::report::{Entry, Measure};
use crate::study::words::percent;

const ROW_HEIGHT: u32 = 30;

/// The two sides' levels, on a scale from zero that is shared with `peers`.
pub fn bars(row: &Measure, peers: &[Measure]) -> String {
    let scale =
        Scale::over(peers.iter().flat_map(|row| [row.baseline, row.changed]).flatten().chain([0.0]), 0.0, 170.0);
    let bar = |class: &str, y: u32, value: Option<f64>| {
        let (zero, end) = (scale.at(0.0), scale.at(value.unwrap_or(0.0)));
        let (x, width) = (zero.min(end), (end - zero).abs());
        format!(r#"<rect class="{class}" x="{x:.1}" y="{y}" width="{width:.1}" height="8"/>"#)
    };
    svg(170, ROW_HEIGHT, "the two levels", &(bar("before", 6, row.baseline) + bar("after", 16, row.changed).as_str()))
}

/// The difference and its interval, either side of a line at zero.
pub fn interval(row: &Measure, peers: &[Measure]) -> String {
    let ends = |row: &Measure| row.interval.map(<[f64; 2]>::from).or(row.difference.map(|change| [change; 2]));
    let reach = peers.iter().filter_map(ends).flatten().fold(f64::EPSILON, |reach, end| end.abs().max(reach));
    let scale = Scale::over([-reach, reach], 6.0, 214.0);
    let mut marks = format!(r#"<line class="zero" x1="110" x2="110" y1="0" y2="{ROW_HEIGHT}"/>"#);
    if let (Some([low, high]), Some(change)) = (ends(row), row.difference) {
        marks += &whisker(row.moved, (scale.at(change), 15.0), [(scale.at(low), 15.0), (scale.at(high), 15.0)]);
    }
    svg(220, ROW_HEIGHT, "the difference and its interval", &marks)
}

pub fn share(share: f64) -> String {
    let bar = format!(r#"<rect class="after" y="11" width="{:.1}" height="8"/>"#, 170.0 * share);
    svg(170, ROW_HEIGHT, "the share of games", &bar)
}

/// One measure at each value of a sweep. A whisker is the interval of the difference, laid on the baseline.
pub fn trend(points: &[(&str, &Measure)]) -> String {
    let Some(&(_, first)) = points.first() else { return String::new() };
    let ends = |row: &Measure| match (row.baseline, row.interval) {
        (Some(before), Some((low, high))) => Some([before + low, before + high]),
        _ => row.changed.map(|after| [after; 2]),
    };
    let scale =
        Scale::over(points.iter().filter_map(|(_, row)| ends(row)).flatten().chain(first.baseline), 160.0, 12.0);
    let across = |class: &str, y: f64| format!(r#"<line class="{class}" x1="58" x2="300" y1="{y:.1}" y2="{y:.1}"/>"#);

    let mut marks = String::new();
    for level in [scale.low, scale.low.midpoint(scale.high), scale.high] {
        let (y, label) = (scale.at(level), first.level(Some(level)));
        marks += &across("grid", y);
        marks += &format!(r#"<text x="52" y="{:.1}" text-anchor="end">{label}</text>"#, y + 4.0);
    }
    marks.extend(first.baseline.map(|before| across("baseline", scale.at(before))));
    let (mut path, mut estimates) = (String::new(), String::new());
    let step = 242.0 / points.len() as f64;
    for (at, &(value, row)) in points.iter().enumerate() {
        let x = 58.0 + step * (at as f64 + 0.5);
        let label = cut(value, (step / 6.0).max(3.0) as usize);
        marks += &format!(r#"<text x="{x:.1}" y="182" text-anchor="middle">{label}</text>"#);
        if let (Some(after), Some(ends)) = (row.changed, ends(row)) {
            path += &format!("{x:.1},{:.1} ", scale.at(after));
            estimates += &whisker(row.moved, (x, scale.at(after)), ends.map(|end| (x, scale.at(end))));
        }
    }
    svg(304, 190, "the measure at each value", &format!(r#"{marks}<polyline points="{path}"/>{estimates}"#))
}

/// The holder's win rate with its interval, against a line at the fair share, and what it stands beside.
pub fn standing(entry: &Entry) -> String {
    let Some((rate, (low, high))) = entry.win_rate.zip(entry.interval) else { return String::new() };
    let beside = entry.beside.as_ref().and_then(|beside| Some((beside.what, beside.win_rate?)));
    let others = entry.peers.iter().map(|peer| peer.win_rate).chain(beside.map(|(_, rate)| rate));
    let top = (others.fold(high.max(2.0 * entry.fair_share), f64::max) * 10.0).ceil().min(10.0) / 10.0;
    let scale = Scale::over([0.0, top], 130.0, 600.0);
    let rows = 1 + u32::from(beside.is_some()) + u32::from(!entry.peers.is_empty());
    let bottom = 24 + ROW_HEIGHT * rows;
    let upright = |class: &str, rate: f64, label: &str, y: u32| {
        let x = scale.at(rate);
        format!(
            r#"<line class="{class}" x1="{x:.1}" x2="{x:.1}" y1="18" y2="{bottom}"/><text x="{x:.1}" y="{y}" text-anchor="middle">{label}</text>"#
        )
    };
    let ticks = (0..=(top * 10.0).round() as u32)
        .map(|tenth| upright("grid", f64::from(tenth) / 10.0, &format!("{}%", 10 * tenth), bottom + 14));
    let mut marks: String = ticks.collect();
    marks += &upright("baseline", entry.fair_share, &format!("fair share, {}", percent(entry.fair_share)), 12);
    let mut y = 9.0;
    let mut row = |label: &str, marks: &mut String| {
        y += f64::from(ROW_HEIGHT);
        *marks +=
            &format!(r#"<text class="name" x="118" y="{:.1}" text-anchor="end">{}</text>"#, y + 4.0, cut(label, 17));
        y
    };
    let dot = |rate: f64, y: f64, title: &str| {
        let (x, title) = (scale.at(rate), escape(&format!("{title}: {}", percent(rate))));
        format!(r#"<circle class="other" cx="{x:.1}" cy="{y:.1}" r="4.5"><title>{title}</title></circle>"#)
    };
    let at = row(&entry.name, &mut marks);
    marks += &whisker(entry.moved, (scale.at(rate), at), [(scale.at(low), at), (scale.at(high), at)]);
    if let Some((what, rate)) = beside {
        let at = row(what.label(), &mut marks);
        marks += &dot(rate, at, what.label());
    }
    if !entry.peers.is_empty() {
        let at = row("Each peer", &mut marks);
        marks.extend(entry.peers.iter().map(|peer| dot(peer.win_rate, at, &peer.name)));
    }
    let height = bottom + 20;
    format!(
        r#"<svg class="standing" viewBox="0 0 624 {height}" role="img" aria-label="win rates against a fair share">{marks}</svg>"#
    )
}

/// At most so many characters, made safe.
fn cut(text: &str, most: usize) -> String {
    let kept: String = text.chars().take(most - 1).collect();
    if text.chars().count() > most { escape(&kept) + "…" } else { escape(text) }
}

/// A dot on a whisker, filled if the row moved.
fn whisker(moved: bool, (x, y): (f64, f64), [(x1, y1), (x2, y2)]: [(f64, f64); 2]) -> String {
    let class = if moved { "moved" } else { "still" };
    let whisker = format!(r#"<line x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}"/>"#);
    format!(r#"<g class="{class}">{whisker}<circle cx="{x:.1}" cy="{y:.1}" r="3.5"/></g>"#)
}

fn svg(width: u32, height: u32, label: &str, marks: &str) -> String {
    format!(r#"<svg width="{width}" height="{height}" role="img" aria-label="{label}">{marks}</svg>"#)
}

/// Maps values from `low` to `high` onto pixels from `start` to `end`.
struct Scale {
    low: f64,
    high: f64,
    start: f64,
    end: f64,
}

impl Scale {
    fn over(values: impl IntoIterator<Item = f64>, start: f64, end: f64) -> Self {
        let range = values.into_iter().map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = range.unwrap_or_default();
        Self { low, high: if high > low { high } else { low + 1.0 }, start, end }
    }

    fn at(&self, value: f64) -> f64 {
        self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)
    }
}
