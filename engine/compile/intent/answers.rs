//! `allow`, by which a file says that what a warning finds is meant.

use rustc_hash::FxHashMap;

use crate::package::{Node, Tree};
use crate::source::{Code, Diagnostic, Fix, Sources, Span};

/// The tables around each place in the rules.
pub struct Answers<'a> {
    tree: &'a Tree,
    sources: &'a Sources,
    /// By the file and offset of each report.
    places: FxHashMap<(u32, u32), Option<Around<'a>>>,
}

/// The innermost table, and the `allow` of each table around a place.
type Around<'a> = (&'a Node, Vec<&'a Node>);

/// A fix that adds a line such as `key = value` to a table, if the table has a heading or braces to put it after.
pub fn with_key(sources: &Sources, table: &Node, title: impl Into<String>, line: &str) -> Option<Fix> {
    let Span { file, start, end, .. } = table.span;
    let at = |offset: usize| Span::new(file, offset..offset);
    let (written, rest) = sources.text(file).get(start as usize..)?.split_at_checked((end - start) as usize)?;
    if written.starts_with('{') {
        let comma = if table.table()?.is_empty() { " " } else { "," };
        return Some(Fix::replace(title, at(start as usize + 1), format!(" {line}{comma}")));
    }
    let line_end = end as usize + rest.find(['\r', '\n']).unwrap_or(rest.len());
    written.starts_with('[').then(|| Fix::replace(title, at(line_end), format!("\n{line}")))
}

impl<'a> Answers<'a> {
    /// Takes out what is allowed, and tells the rest how it can be. Each comes with the name that allows it.
    pub fn sift(tree: &'a Tree, sources: &'a Sources, found: Vec<(String, Diagnostic)>) -> Vec<Diagnostic> {
        let places =
            found.iter().filter_map(|(_, it)| it.labels.first()).map(|it| ((it.span.file.0, it.span.start), None));
        let mut answers = Self { tree, sources, places: places.collect() };
        let entries = tree.root.values().filter_map(Node::table).flat_map(|section| section.values());
        entries.filter(|_| !found.is_empty()).for_each(|entry| answers.note(entry, entry, Vec::new()));
        found.into_iter().filter_map(|(name, diagnostic)| answers.unless_allowed(&name, diagnostic)).collect()
    }

    /// The same, for diagnostics that are allowed by their codes. No such error is.
    pub fn sift_by_code(tree: &'a Tree, sources: &'a Sources, found: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let name = |it: &Diagnostic| {
            if it.is_error() || it.code == Code::DoubtfulEntry { String::new() } else { it.code.as_str().to_owned() }
        };
        Self::sift(tree, sources, found.into_iter().map(|diagnostic| (name(&diagnostic), diagnostic)).collect())
    }

    fn note(&mut self, node: &'a Node, around: &'a Node, mut allowed: Vec<&'a Node>) {
        allowed.extend(node.get("allow"));
        // A hook or a target is part of the rule around it.
        let takes_allow = node.table().is_some() && node.get("rhai").is_none() && node.get("from").is_none();
        let table = if takes_allow { node } else { around };
        for span in [node.key, node.span] {
            // Text that comes to several entries through `like` is allowed by any of them.
            if let Some(place) = self.places.get_mut(&(span.file.0, span.start)) {
                place.get_or_insert((table, Vec::new())).1.extend(&allowed);
            }
        }
        let items = node.items().iter().filter(|item| !std::ptr::eq(*item, node));
        for inner in node.table().into_iter().flat_map(|members| members.values()).chain(items) {
            self.note(inner, table, allowed.clone());
        }
    }

    fn unless_allowed(&self, name: &str, mut diagnostic: Diagnostic) -> Option<Diagnostic> {
        let place = diagnostic
            .labels
            .first()
            .and_then(|label| self.places.get(&(label.span.file.0, label.span.start))?.as_ref());
        let Some((table, allowed)) = place.filter(|_| !name.is_empty()) else { return Some(diagnostic) };
        if allowed.iter().flat_map(|allow| allow.items()).any(|item| item.text() == Some(name)) {
            return None;
        }
        // These have better answers, in their own help.
        if [Code::Whose, Code::Unused, Code::NoChange, Code::NeverLive].contains(&diagnostic.code) {
            return Some(diagnostic);
        }
        let line = format!("allow = [\"{name}\"]");
        let how = format!("if it is meant, add `{line}`");
        diagnostic.help = Some(diagnostic.help.map_or(how.clone(), |help| format!("{help}\n{how}")));
        let is_own =
            self.tree.scopes.author(table.span.file) == self.tree.scopes.author(diagnostic.labels[0].span.file);
        let fix = with_key(self.sources, table, "Say that it is meant", &line);
        diagnostic.fixes.extend(fix.filter(|_| is_own && table.get("allow").is_none()));
        Some(diagnostic)
    }
}
