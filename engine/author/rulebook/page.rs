//! A rulebook as one web page that needs no other file. A mod's text goes only between tags, escaped.

use indexmap::{IndexMap, IndexSet};

use super::book::{Article, Book, Chapter};
use crate::author::diff::{Change, Summary, words};
use crate::author::html::escape;
use crate::author::outline::Outline;
use crate::package::capitalised;

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("search.js");
/// A kind with more fields than this is shown as cards, even if none has any text.
const MOST_COLUMNS: usize = 8;
/// When a mod adds more entries of one kind than this, they are only named, and told in their own chapter.
const MOST_TOLD: usize = 3;

pub fn page(book: &Book) -> String {
    let mut groups = IndexMap::<&str, String>::new();
    for summary in &book.mods {
        *groups.entry(summary.group.as_deref().unwrap_or("House rules")).or_default() += &house_rule(summary);
    }
    let mut sections = Vec::from_iter(groups);
    let sequence: String = [&book.sequence].into_iter().chain(&book.procedures).map(|it| step(it, book)).collect();
    sections.push(("Sequence of play", format!("<ol class=\"steps\">\n{sequence}</ol>\n")));
    sections.extend(book.chapters.iter().map(|it| (it.title.as_str(), chapter(it))));
    let (mut links, mut body) = (String::new(), String::new());
    for (number, (title, content)) in sections.iter().enumerate() {
        let title = escape(title);
        links += &format!("<a href=\"#part-{number}\">{title}</a>\n");
        body += &format!("<section id=\"part-{number}\">\n<h2>{title}</h2>\n{content}</section>\n");
    }
    let title = escape(book.title);
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title}: the rules</title>
<style>
{STYLE}</style>
<nav>
<input id="search" type="search" placeholder="Search the rules" aria-label="Search the rules">
<output id="found" for="search"></output>
{links}</nav>
<main>
<h1>{title}</h1>
{body}</main>
<script>
{SCRIPT}</script>
</html>
"#
    )
}

/// Text in which `this` is code.
fn prose(text: &str) -> String {
    let part = |(at, part)| if at % 2 == 1 { format!("<code>{}</code>", escape(part)) } else { escape(part) };
    text.split('`').enumerate().map(part).collect()
}

fn tagged(tag: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let texts = texts.into_iter().filter(|text| !text.as_ref().is_empty());
    texts.map(|text| format!("<{tag}>{}</{tag}>", prose(text.as_ref()))).collect()
}

/// What abilities really do. A long account is folded away.
fn in_play<'a>(does: impl Iterator<Item = &'a String>) -> String {
    const LONGEST_SHOWN: usize = 300;
    let told = |does: &String| match escape(does) {
        does if does.len() > LONGEST_SHOWN => {
            format!("<details class=\"does\"><summary>In play</summary>{does}</details>")
        }
        does => format!("<p class=\"does\">In play: {does}</p>"),
    };
    does.map(told).collect()
}

fn house_rule(summary: &Summary) -> String {
    let mut groups = IndexMap::<&str, Vec<&Change>>::new();
    for change in summary.for_players() {
        let kind = change.path.split_once('.').filter(|&(section, id)| section != "ability" && !id.contains('.'));
        let kind = kind.filter(|_| change.before.is_none()).map(|(section, _)| section);
        groups.entry(kind.unwrap_or(&change.path)).or_default().push(change);
    }
    let lines = groups.into_iter().flat_map(|(kind, changes)| {
        if changes.len() <= MOST_TOLD {
            return changes.iter().map(|change| prose(&change.text) + in_play(change.further()).as_str()).collect();
        }
        let names: Vec<&str> = changes.iter().map(|change| change.name.as_str()).collect();
        vec![escape(&format!("New under {}: {}.", capitalised(&words::spaced(kind)), names.join(", ")))]
    });
    let changes: String = lines.map(|line| format!("<li class=\"rule\">{line}</li>\n")).collect();
    let (name, doc) = (tagged("h3", [&summary.name]), tagged("p", [&summary.doc]));
    format!("<article class=\"rule modded\">{name}{doc}<ul>{changes}</ul></article>\n")
}

fn step(outline: &Outline, book: &Book) -> String {
    let name = escape(&capitalised(&words::spaced(outline.step)));
    let (when, doc) = (tagged("small", [&outline.when]), prose(outline.doc));
    let inner: String = outline.steps.iter().map(|inner| step(inner, book)).collect();
    let mods = tagged("mark", book.changers.get(&format!("step.{}", outline.step)).into_iter().flatten());
    let inner = if inner.is_empty() { inner } else { format!("<ol>\n{inner}</ol>") };
    format!("<li class=\"rule\"><b>{name}</b> {mods}{when} {doc}{inner}</li>\n")
}

fn chapter(Chapter { articles, .. }: &Chapter) -> String {
    let columns: IndexSet<&String> = articles.iter().flat_map(|it| &it.facts).map(|(name, _)| name).collect();
    let is_table = (1..=MOST_COLUMNS).contains(&columns.len())
        && articles.iter().all(|it| it.paragraphs.is_empty() && it.does.is_empty());
    if !is_table {
        return format!("<div class=\"cards\">\n{}</div>\n", articles.iter().map(card).collect::<String>());
    }
    let row = |article: &Article| {
        let fact = |column| article.facts.iter().find(|(name, _)| name == column).map_or("", |(_, value)| value);
        let cells: String = columns.iter().map(|&column| format!("<td>{}</td>", prose(fact(column)))).collect();
        format!("<tr class=\"{}\"><th>{}</th>{cells}</tr>\n", class(article), heading(article))
    };
    let (head, rows) = (tagged("th", &columns), articles.iter().map(row).collect::<String>());
    format!("<table>\n<thead><tr><td></td>{head}</tr></thead>\n{rows}</table>\n")
}

fn card(article: &Article) -> String {
    let fact = |(name, value): &(String, String)| format!("<li>{} <b>{}</b></li> ", escape(name), prose(value));
    let (text, facts) = (
        tagged("p", &article.paragraphs) + in_play(article.does.iter()).as_str(),
        article.facts.iter().map(fact).collect::<String>(),
    );
    format!("<article class=\"{}\"><h3>{}</h3> {text} <ul>{facts}</ul></article>\n", class(article), heading(article))
}

fn heading(article: &Article) -> String {
    format!("{} {}", escape(&article.name), tagged("mark", &article.mods))
}

fn class(article: &Article) -> &'static str {
    if article.mods.is_empty() { "rule" } else { "rule modded" }
}
