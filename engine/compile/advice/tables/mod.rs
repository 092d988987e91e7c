//! Advice on the tables of a file: headings, keys in the wrong table, and values of the wrong shape.
//!
//! It goes over the finished diagnostics, with each file as it was written and the rules as far as they compiled.

mod entries;
mod headings;
mod keys;
mod shapes;

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::vocabulary;
use crate::compile::Program;
use crate::package::{self, Node, Role, Table, Tree, Value};
use crate::source::rewrite::{line_around, trimmed};
use crate::source::similar::Vocabulary;
use crate::source::{CURSOR, Code, Diagnostic, FileId, Sources, Span};

/// Later diagnostics are left as they are, to keep a check with thousands of them quick.
const MOST_ADVISED: usize = 100;

/// A file with a diagnostic, and the rules that it is part of.
struct File<'a> {
    id: FileId,
    text: &'a str,
    root: &'a Table,
    /// Each key and each value, by its span.
    places: FxHashMap<Span, Place<'a>>,
    headings: Vec<Heading<'a>>,
    tree: &'a Tree,
    program: &'a Program,
    vocabulary: &'a Vocabulary,
}

#[derive(Clone)]
struct Place<'a> {
    path: Vec<&'a str>,
    node: &'a Node,
    is_key: bool,
}

struct Heading<'a> {
    range: Range<usize>,
    /// Where the last statement under it ends.
    end: usize,
    path: Vec<&'a str>,
}

pub fn advise(found: &mut Vec<Diagnostic>, tree: &Tree, program: &Program, sources: &Sources) {
    let warnings = found.iter_mut().filter(|it| it.code == Code::NoChange && it.help.is_none());
    warnings.take(MOST_ADVISED).for_each(|warning| _ = bare_heading(warning, sources));
    let is_open = |it: &&Diagnostic| it.is_error() && it.code != Code::Toml && !it.message.contains(CURSOR);
    let mut files: Vec<FileId> =
        found.iter().filter(is_open).take(MOST_ADVISED).filter_map(|it| Some(it.place()?.file)).collect();
    files.sort_unstable();
    files.dedup();
    let vocabulary = if files.is_empty() { Vocabulary::default() } else { vocabulary::of(tree) };
    let mut budget = MOST_ADVISED;
    for id in files.into_iter().filter(|&id| sources.name(id).to_lowercase().contains(".toml")) {
        let (text, root) = (sources.text(id), &package::outline(id, sources.text(id)));
        let (places, headings) = (places(root), headings(text));
        let file = File { id, text, root, places, headings, tree, program, vocabulary: &vocabulary };
        // The stretches whose mistakes a cure has explained, and the keys that one will supply.
        let (mut explained, mut supplied) = (Vec::<Range<usize>>::new(), FxHashSet::default());
        let mut order: Vec<usize> = (0..found.len()).filter(|&at| is_open(&&found[at])).collect();
        order.retain(|&at| found[at].place().is_some_and(|place| place.file == id));
        order.sort_by_key(|&at| (found[at].code == Code::MissingKey, found[at].place()));
        let mut dropped = FxHashSet::default();
        for at in order.into_iter().take(budget) {
            budget -= 1;
            let diagnostic = &mut found[at];
            let Some(span) = diagnostic.place() else { continue };
            let place = file.places.get(&Span { inner: None, ..span });
            let is_supplied = |place: &Place| {
                let is_missing = |(path, key): &(Vec<&str>, String)| {
                    *path == place.path
                        && (diagnostic.message.contains(&format!("`{key}`")) || !diagnostic.message.contains('`'))
                };
                diagnostic.code == Code::MissingKey && supplied.iter().any(is_missing)
            };
            if explained.iter().any(|range| range.contains(&(span.start as usize))) || place.is_some_and(is_supplied) {
                dropped.insert(at);
            } else if let Some(place) = place {
                explained.extend(file.advise(diagnostic, place));
                let key = diagnostic.fixes.first().and_then(|fix| fix.edits.first()?.text.split(' ').next());
                let key = key.filter(|_| diagnostic.code == Code::UnknownKey);
                supplied.extend(key.map(|key| (place.path[..place.path.len() - 1].to_vec(), key.to_owned())));
            }
        }
        let mut is_kept = (0..).map(|at| !dropped.contains(&at));
        found.retain(|_| is_kept.next().unwrap_or(true));
    }
}

/// Advises on a patch with no keys. If it stands right above another of its kind, it was meant to share that one's.
fn bare_heading(warning: &mut Diagnostic, sources: &Sources) -> Option<()> {
    let place = warning.place()?;
    let text = sources.text(place.file);
    let all = headings(text);
    let at = all.iter().position(|heading| heading.range.contains(&(place.start as usize)))?;
    let keys = |heading: &Heading| text.get(heading.range.end..heading.end).filter(|keys| keys.contains('='));
    if keys(&all[at]).is_some() {
        return None;
    }
    warning.help = Some("write what changes below it, or take the heading out".to_owned());
    let is_alike = |it: &&Heading| it.path.len() == all[at].path.len() && it.path.get(..2) == all[at].path.get(..2);
    let (_, shared) = all[at..].iter().take_while(is_alike).find_map(keys)?.split_once('\n')?;
    let (shared, end) = (shared.trim(), all[at].end);
    let first = shared.lines().next()?;
    warning.help = Some(format!("a line belongs only to the nearest heading above it, so write `{first}` under each"));
    let title = "Repeat the lines of the next heading";
    warning.fixes = vec![crate::source::Fix::replace(title, Span::new(place.file, end..end), format!("\n{shared}"))];
    Some(())
}

/// Warns of `move = +1` in a mod's patch, which sets the number and does not add to it.
pub fn signed_numbers(tree: &Tree, sources: &Sources) -> Vec<Diagnostic> {
    const AMOUNTS: [&str; 5] = ["add", "multiply", "prefer", "at_least", "at_most"];
    let mods = tree.packages.iter().filter(|package| package.subject && package.role == Role::Mod);
    let files =
        mods.flat_map(|package| &package.texts).filter(|&&file| sources.text(file).replace(' ', "").contains("=+"));
    let mut found = Vec::new();
    for &file in files {
        let root = package::outline(file, sources.text(file));
        for Place { path, node, .. } in places(&root).into_values().filter(|place| !place.is_key) {
            let is_amount = path.last().is_some_and(|key| AMOUNTS.contains(key));
            let Value::Int(number) = node.value else { continue };
            if path.contains(&"patch") && !is_amount && sources.snippet(node.span).starts_with('+') {
                let change = format!("{{ add = {number} }}");
                let field = || tree.root.get("kind")?.get(path.get(1)?)?.get("field")?.get(path.last()?);
                let better = field().and_then(|it| it.get("less_is_better")).map(|_| format!("{{ add = -{number} }}"));
                let help = format!("to add to it, write `{change}`; to set it, leave out the `+`");
                let mut warning =
                    Diagnostic::warning(Code::Patch, format!("this sets the number to {number}, and adds nothing"))
                        .label(node.span, "")
                        .help(better.iter().fold(help, |help, better| {
                            format!("{help}\nhere a lower number is the better one, so a bonus is `{better}`")
                        }));
                for text in [change, number.to_string()].into_iter().chain(better) {
                    warning = warning.fix(format!("Write `{text}`"), node.span, text);
                }
                found.push(warning);
            }
        }
    }
    found
}

/// Warns of a heading that was made a comment without the lines below it, which then join the heading above.
pub fn hidden_headings(tree: &Tree, sources: &Sources) -> Vec<Diagnostic> {
    let mods = tree.packages.iter().filter(|package| package.subject && !package.bundled);
    let mut found = Vec::new();
    for &file in mods.flat_map(|package| &package.texts).filter(|file| sources.name(**file).ends_with(".toml")) {
        let text = sources.text(file);
        let is_heading = |line: &str| {
            let path =
                line.trim_start_matches(['#', ' ']).trim_end().strip_prefix('[').and_then(|it| it.strip_suffix(']'));
            line.starts_with('#') && path.is_some_and(|path| path.contains('.') && !path.contains(' '))
        };
        for heading in if text.lines().any(|line| is_heading(line.trim_start())) { headings(text) } else { Vec::new() }
        {
            let statements = package::statements(&text[heading.range.end..heading.end]);
            let starts: Vec<usize> = statements.map(|it| heading.range.end + it.start).collect();
            let mut lines = starts.iter().filter(|&&start| !text[start..].starts_with('#')).filter_map(|&start| {
                let above = line_around(text, line_around(text, start).start.checked_sub(1)?);
                Some((start, trimmed(text, above))).filter(|(_, above)| is_heading(&text[above.clone()]))
            });
            let Some((start, line)) = lines.next() else { continue };
            let (above, end) = (&text[heading.range.clone()], heading.end);
            let signs = line.start..line.start + text[line.clone()].find('[').unwrap_or(0);
            let silenced = format!("# {}", text[start..end].replace('\n', "\n# "));
            let warning = Diagnostic::warning(
                Code::Patch,
                format!("the lines below this `#` still count, and now belong to `{above}`"),
            )
            .label(Span::new(file, line), "only this line is switched off")
            .help("a `#` switches off one line, so put one before each of them too")
            .fix("Put `#` before those lines too", Span::new(file, start..end), silenced)
            .fix("Switch the heading on again", Span::new(file, signs), "");
            found.push(warning);
        }
    }
    found
}

/// Warns of a rule that stands apart, after a blank line, under the heading of a patch that is about something else.
pub fn stray_rules(tree: &Tree, sources: &Sources) -> Vec<Diagnostic> {
    let mods = tree.packages.iter().filter(|package| package.subject && package.role == Role::Mod);
    let mut found = Vec::new();
    for &file in mods.flat_map(|package| &package.texts) {
        let text = sources.text(file);
        let may_have_one = text.contains("\n\non =") || text.contains("\n\ntext =");
        for heading in if may_have_one { headings(text) } else { Vec::new() } {
            let body = &text[heading.range.end..heading.end];
            let has = |lines: &str, key: &str| lines.lines().any(|line| line.starts_with(&format!("{key} =")));
            let Some((own, rule)) = body.rsplit_once("\n\n").filter(|_| matches!(heading.path[..], ["patch", _, _]))
            else {
                continue;
            };
            if own.contains('=') && has(rule, "on") && has(rule, "do") {
                let (at, name) = (heading.end - rule.len(), heading.path[2]);
                let warning = Diagnostic::warning(Code::Patch, format!("this rule has no heading of its own, so it becomes part of `{name}`"))
                    .label(Span::new(file, at..at + rule.find(' ').unwrap_or(0)), "")
                    .help(format!("write `[ability.my_rule]` on the line above it; if it is meant for `{name}`, take out the blank line"))
                    .fix("Write `[ability.my_rule]`", Span::new(file, at..at), "[ability.my_rule]\n");
                found.push(warning);
            }
        }
    }
    found
}

impl File<'_> {
    /// Improves a diagnostic. Gives the stretch of the file whose other mistakes follow from this one.
    fn advise(&self, diagnostic: &mut Diagnostic, place: &Place) -> Option<Range<usize>> {
        let heading = self.headings.iter().rfind(|heading| heading.range.start <= place.node.key.start as usize);
        let is_in_heading = heading.is_some_and(|heading| heading.range.contains(&(place.node.key.start as usize)));
        if diagnostic.code == Code::Syntax && place.is_key {
            self.bad_id(diagnostic, place);
        } else if let Some(heading) = heading.filter(|_| is_in_heading) {
            return self.unmet_field(diagnostic, heading).or_else(|| self.wrong_heading(diagnostic, place, heading));
        } else if place.is_key {
            return self.wrong_key(diagnostic, place, heading);
        } else if let Some(explained) = self.key_in_text(diagnostic, place) {
            return Some(explained);
        } else {
            self.wrong_value(diagnostic, place, heading);
        }
        let span = place.node.span;
        let is_replaced = diagnostic.fixes.iter().flat_map(|fix| &fix.edits).any(|edit| edit.span == span);
        is_replaced.then_some(span.start as usize..span.end as usize)
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.id, range)
    }

    /// A key with its value.
    fn pair(&self, node: &Node) -> Span {
        self.span(node.key.start as usize..node.span.end as usize)
    }

    fn written(&self, span: Span) -> &str {
        self.text.get(span.start as usize..span.end as usize).unwrap_or("")
    }

    fn table_at(&self, path: &[&str]) -> Option<&Table> {
        path.iter().try_fold(self.root, |table, key| table.get(*key)?.table())
    }

    /// The nearest of some names, with its likeness. Here a name is also near itself.
    fn nearest<'k>(&self, word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<(usize, &'k str)> {
        self.vocabulary.nearest(&format!("{word} "), known).first().copied()
    }
}

fn places(root: &Table) -> FxHashMap<Span, Place<'_>> {
    let mut waiting: Vec<(Vec<&str>, &Node)> = root.iter().map(|(key, node)| (vec![key.as_str()], node)).collect();
    let mut places = FxHashMap::default();
    while let Some((path, node)) = waiting.pop() {
        match &node.value {
            Value::Table(table) => {
                waiting.extend(table.iter().map(|(key, it)| ([&path[..], &[key.as_str()]].concat(), it)))
            }
            Value::List(items) => waiting.extend(items.iter().map(|item| (path.clone(), item))),
            _ => {}
        }
        let is_item = node.key == node.span && node.table().is_none();
        places.entry(node.key).or_insert(Place { path: path.clone(), node, is_key: !is_item });
        places.entry(node.span).or_insert(Place { path, node, is_key: false });
    }
    places
}

fn headings(text: &str) -> Vec<Heading<'_>> {
    let mut all: Vec<Heading> = Vec::new();
    for statement in package::statements(text) {
        let written = &text[statement.clone()];
        if written.starts_with('[') {
            let written = written.split('#').next().unwrap_or(written).trim_end();
            let path =
                written.trim_matches(['[', ']']).split('.').map(|key| key.trim_matches([' ', '"', '\''])).collect();
            all.push(Heading { range: statement.start..statement.start + written.len(), end: statement.end, path });
        } else if let Some(last) = all.last_mut().filter(|_| !written.starts_with('#')) {
            last.end = statement.end;
        }
    }
    all
}

/// Makes these the diagnostic's only cures, and says so. Each is what to call it, and what to write in place of `span`.
fn cure(diagnostic: &mut Diagnostic, help: impl Into<String>, span: Span, texts: impl IntoIterator<Item = String>) {
    let title = |text: &str| format!("Write `{}`", text.split_whitespace().collect::<Vec<_>>().join(" "));
    diagnostic.fixes = texts.into_iter().map(|text| crate::source::Fix::replace(title(&text), span, text)).collect();
    diagnostic.help = Some(help.into());
}
