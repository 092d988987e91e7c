//! What a heading that names nothing was meant to name.

use std::ops::Range;

use super::{File, Heading, Place, cure};
use crate::compile::keys::{self, VERBS};
use crate::package::{Role, Table};
use crate::source::similar::{SAME_WORDS, words};
use crate::source::{Code, Diagnostic, Fix};

const PATCHING: &[&str] = &["patch", "change", "edit", "modify", "update", "override", "set", "mod"];
const REMOVING: &[&str] = &["remove", "delete", "ban", "disable"];
const ADDING: &[&str] = &["new", "add", "create"];
/// A name this near to an entry's is a slip, and not the name of a new entry.
const SLIP: usize = 72;

const ALL_KEYS_FIT: usize = 60;

impl File<'_> {
    pub(super) fn wrong_heading(
        &self,
        diagnostic: &mut Diagnostic,
        place: &Place,
        heading: &Heading,
    ) -> Option<Range<usize>> {
        let (written, span) = (&self.text[heading.range.clone()], self.span(heading.range.clone()));
        if let Some(single) = written.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]")) {
            let single = if single.contains('.') || single == "mod" {
                format!("[{single}]")
            } else {
                format!("[{single}.my_{single}]")
            };
            diagnostic.message = "a heading has one bracket on each side".to_owned();
            cure(diagnostic, format!("write `{single}`"), span, [single]);
            return Some(heading.range.start..heading.end);
        }
        if diagnostic.code == Code::Duplicate && diagnostic.message.ends_with("already exists") {
            let patch = format!("[patch.{}]", heading.path.join(".").trim_end_matches(".patch"));
            diagnostic.fixes = vec![Fix::replace(format!("Change it: write `{patch}`"), span, patch)];
            return None;
        }
        // A question is no table, so its report has the only good guess.
        if heading.path.starts_with(&["patch", "ask"]) {
            return None;
        }
        let is_new = diagnostic.code == Code::MissingKey;
        let is_about_name = matches!(diagnostic.code, Code::UnknownName | Code::UnknownKey | Code::WrongType);
        let depth = 2 + usize::from(heading.path[0] == "patch");
        if diagnostic.code == Code::WrongType && heading.path.len() == depth + 1 && place.path == heading.path {
            return self.key_in_heading(diagnostic, heading);
        }
        if !(is_about_name || is_new) || place.path.len() > depth || heading.path[0] == "with" || written.contains('\\')
        {
            return None;
        }
        if let Some(explained) = self.settings_under(diagnostic, heading) {
            return Some(explained);
        }
        let meant = self.headings_for(heading);
        let best = meant.first().filter(|best| !is_new || self.may_be_patch(heading, best))?;
        // The same slip in other headings has no report of its own.
        let others = self.headings.iter().filter(|it| it.range != heading.range && it.path.starts_with(&place.path));
        let others: Vec<_> =
            others.take(50).filter_map(|it| Some((it, self.headings_for(it).into_iter().next()?))).collect();
        let fix = |text: &String| {
            let fix = Fix::replace(format!("Write `{}`", text.replace('\n', " ")), span, text);
            others.iter().fold(fix, |fix, (other, text)| fix.and(self.span(other.range.clone()), text))
        };
        let changed: Vec<_> =
            best.trim_matches(['[', ']']).split('.').zip(&heading.path).filter(|(a, b)| a != *b).collect();
        let unpatched = format!("[{}]", heading.path[1..].join("."));
        let choices = diagnostic.help.take().filter(|help| help.starts_with("the choices") && *best == unpatched);
        let ruleset = self.tree.packages.iter().find(|it| it.role == Role::Ruleset).map_or("RULESET", |it| &it.id);
        let section = heading.path.get(1).unwrap_or(&"");
        let choices =
            choices.unwrap_or_else(|| format!("`houserule list {ruleset} {section}` shows those there are")) + "\n";
        diagnostic.help = Some(match changed[..] {
            _ if *best == unpatched => {
                format!("{choices}`patch.` changes what is there; for a new one, leave it out: `{best}`")
            }
            [(name, _)] if best.matches('.').count() + 1 == heading.path.len() => format!("did you mean `{name}`?"),
            _ => format!("did you mean `{}`?", best.replace('\n', "` and then `")),
        });
        diagnostic.fixes = meant.iter().take(3).map(fix).collect();
        Some(heading.range.start..heading.end)
    }

    /// Whether a new entry that lacks a key may have been meant as this patch. It was not if its keys say otherwise.
    fn may_be_patch(&self, heading: &Heading, patch: &str) -> bool {
        let Some(section) = patch.strip_prefix("[patch.").and_then(|rest| rest.split('.').next()) else { return false };
        let fits = |section: &str| {
            let known = self.keys_of(section).unwrap_or_default();
            self.table_at(&heading.path).is_some_and(|table| table.keys().all(|key| known.contains(&key.as_str())))
        };
        heading.path[0] != "test" && (fits(section) || !fits(heading.path[0]))
    }

    /// A made-up heading, with the names of settings below it.
    fn settings_under(&self, diagnostic: &mut Diagnostic, heading: &Heading) -> Option<Range<usize>> {
        let (settings, sections) = (self.tree.root.get("setting")?.table()?, self.sections());
        let (mut edits, mut lines) = (Vec::new(), Vec::new());
        for (key, node) in self.table_at(&heading.path)? {
            let has_key = |section: &&str| self.keys_of(section).is_some_and(|keys| keys.contains(&key.as_str()));
            let (likeness, id) = self.nearest(key, settings.keys().map(String::as_str))?;
            if likeness < SAME_WORDS || node.table().is_some() || key != id && sections.iter().any(has_key) {
                return None;
            }
            lines.push(format!("`[patch.setting.{id}]`, and `value = {}` below it", self.written(node.span)));
            if edits.is_empty() {
                edits.push((self.span(heading.range.clone()), format!("[patch.setting.{id}]")));
                edits.push((node.key, "value".to_owned()));
            } else {
                edits.push((node.key, format!("[patch.setting.{id}]\nvalue")));
            }
        }
        let ((span, text), rest) = edits.split_first()?;
        let fix = Fix::replace(format!("Write `{text}`"), *span, text);
        diagnostic.fixes = vec![rest.iter().fold(fix, |fix, (span, text)| fix.and(*span, text))];
        diagnostic.help = Some(format!("a setting has a heading of its own: write {}", lines.join("; then ")));
        Some(heading.range.start..heading.end)
    }

    /// `[patch.card.lucky.cost]`, with `value = 3` below it.
    fn key_in_heading(&self, diagnostic: &mut Diagnostic, heading: &Heading) -> Option<Range<usize>> {
        let (key, entry) = heading.path.split_last()?;
        let (_, only) = self.table_at(&heading.path).filter(|table| table.len() == 1)?.first()?;
        let (entry, pair) = (format!("[{}]", entry.join(".")), format!("{key} = {}", self.written(only.span)));
        let help = format!("a heading stops at the name: write `{entry}`, and `{pair}` below it");
        cure(diagnostic, help, self.span(heading.range.start..only.span.end as usize), [format!("{entry}\n{pair}")]);
        Some(heading.range.start..heading.end)
    }

    /// The parts of a heading, where `_` has been written for its dots.
    fn parts<'h>(&self, heading: &Heading<'h>) -> Vec<&'h str> {
        let mut parts = heading.path.clone();
        if let Some(rest) = parts[0].strip_prefix("patch_") {
            parts.splice(0..1, ["patch", rest]);
        }
        let (last, sections) = (parts[parts.len() - 1], self.sections());
        let mut splits = last.match_indices('_').map(|(at, _)| [&last[..at], &last[at + 1..]]);
        let split = splits.rfind(|[section, _]| sections.contains(section));
        if let Some(split) =
            split.filter(|_| parts.len() == 1 + usize::from(parts[0] == "patch") && !sections.contains(&last))
        {
            parts.splice(parts.len() - 1.., split);
        }
        parts
    }

    /// Likeliest first.
    pub(super) fn headings_for(&self, heading: &Heading) -> Vec<String> {
        let parts = self.parts(heading);
        let is = |verbs: &[&'static str]| {
            let is_section =
                parts[0] != "patch" && self.tree.ids(parts[0]).is_some() && self.keys_of(parts[0]).is_some();
            !is_section && self.nearest(parts[0], verbs.iter().copied()).is_some_and(|it| it.0 >= SLIP)
        };
        let (is_patch, is_removal) = (is(PATCHING), is(REMOVING));
        let path = &parts[usize::from(is_patch || is_removal || is(ADDING))..];
        let (empty, sections) = (Table::default(), self.sections());
        let table = self.table_at(&heading.path).unwrap_or(&empty);
        let fit = |section: &str| {
            let known = self.keys_of(section).unwrap_or_default();
            let is_known =
                |key: &&String| known.contains(&key.as_str()) || self.nearest(key, known.iter().copied()).is_some();
            let exact = table.keys().filter(|key| known.contains(&key.as_str())).count();
            (40 * exact + 20 * table.keys().filter(is_known).count()).checked_div(table.len()).unwrap_or(0)
        };
        let mut found: Vec<(usize, String)> = Vec::new();
        // Each way to read the path as a kind, an id and the rest. The kind may be left out.
        for (kind, id) in [(0..1, 1..2), (0..0, 0..1), (0..2, 2..3), (0..1, 1..3), (1..2, 0..1)]
            .into_iter()
            .filter(|it| it.0.end.max(it.1.end) <= path.len())
        {
            let rest: String = path[id.end.max(kind.end)..].iter().map(|key| format!(".{key}")).collect();
            let is_part =
                ["ability", "lasting", "field", "state", "args"].iter().any(|it| rest.starts_with(&format!(".{it}")));
            let cost = if rest.is_empty() || is_part { 0 } else { 70 } + 30 * usize::from(kind.start > id.start);
            let (kind, id) = (path[kind].join(" "), path[id].join(" "));
            let named = self.vocabulary.nearest(&format!("{kind} "), sections.iter().copied());
            for &section in &sections {
                let likeness = named.iter().find(|(_, name)| *name == section).map_or(0, |(likeness, _)| *likeness);
                let entries = self.tree.root.get(section).and_then(|node| node.table()).unwrap_or(&empty);
                let others = entries.iter().filter(|(_, node)| {
                    !heading.range.contains(&(node.key.start as usize)) || node.key.file != self.id
                });
                let least = if likeness == 0 {
                    SAME_WORDS
                } else if is_patch || is_removal {
                    0
                } else {
                    SLIP
                };
                for (near, old) in
                    self.vocabulary.nearest(&format!("{id} "), others.map(|(id, _)| id.as_str())).into_iter().take(2)
                {
                    let text = if is_removal {
                        format!("[remove]\n{section} = [\"{old}\"]")
                    } else {
                        format!("[patch.{section}.{old}{rest}]")
                    };
                    // The very id, with the very keys, counts for more than the kind that was written.
                    let likeness = if old == id
                        && rest.is_empty()
                        && path.len() == 2
                        && id == path[1]
                        && fit(section) >= ALL_KEYS_FIT
                    {
                        100
                    } else {
                        likeness
                    };
                    found.extend(
                        (near >= least).then(|| ((likeness + 2 * near + fit(section)).saturating_sub(cost), text)),
                    );
                }
                let is_described = ["name", "text"].iter().chain(VERBS).any(|key| table.contains_key(*key));
                let is_rule = section == "ability" && VERBS.iter().any(|key| table.contains_key(*key));
                if !is_removal && (likeness > 0 || is_rule) {
                    let own = if is_described { 2 * SLIP } else { 110 } - if is_patch { 10 } else { 0 };
                    found.push((
                        (likeness + own + fit(section)).saturating_sub(cost),
                        format!("[{section}.{}{rest}]", id_from(&id)),
                    ));
                }
            }
        }
        if let Some((_, verb)) = self.nearest(parts[0], ["mod", "remove"]).filter(|_| parts.len() == 1) {
            found.push((400, format!("[{verb}]")));
        } else if is_removal && path.is_empty() {
            found.push((400, "[remove]".to_owned()));
        } else if let ([kind], false) = (path, is_patch) {
            let kind = self.nearest(kind, sections.iter().copied()).filter(|(likeness, _)| *likeness >= SAME_WORDS);
            found.extend(kind.map(|(_, section)| (300, format!("[{section}.{}]", new_id(table, section)))));
        }
        found.retain(|(_, text)| *text != self.text[heading.range.clone()]);
        found.sort_by_key(|(score, _)| usize::MAX - score);
        let best = found.first().map_or(0, |(score, _)| *score);
        let near = found.into_iter().take_while(|(score, _)| score + 60 >= best).map(|(_, text)| text);
        near.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    fn sections(&self) -> Vec<&str> {
        let kinds = self.program.kinds.iter().filter(|(_, kind)| !kind.created).map(|(name, _)| name.as_str());
        let all: indexmap::IndexSet<&str> = keys::SECTION_KEYS.iter().map(|(name, _)| *name).chain(kinds).collect();
        all.into_iter().filter(|name| *name != "game" && crate::syntax::is_plain_name(name)).collect()
    }

    /// The keys that an entry of a section may have.
    pub(super) fn keys_of(&self, section: &str) -> Option<Vec<&str>> {
        if let Some((_, tables)) = keys::SECTION_KEYS.iter().find(|(name, _)| *name == section) {
            return Some([&tables.concat()[..], &["doc"]].concat());
        }
        let fields = self.program.kinds.get(section)?.fields.keys().map(String::as_str);
        Some(fields.chain(keys::ENTRY_KEYS.iter().chain(&*keys::ABILITY_KEYS).copied()).chain(["doc"]).collect())
    }

    pub(super) fn bad_id(&self, diagnostic: &mut Diagnostic, place: &Place) {
        let id = id_from(place.path.last().unwrap_or(&""));
        diagnostic.fixes = vec![Fix::replace(format!("Write `{id}`"), place.node.key, &id)];
        diagnostic.help = diagnostic.help.take().map(|help| format!("{help}\ndid you mean `{id}`?"));
    }
}

/// An id that rule text can spell.
fn id_from(name: &str) -> String {
    let id: String = words(name).join("_").chars().filter(char::is_ascii).collect();
    if id.starts_with(|first: char| first.is_ascii_alphabetic()) { id } else { format!("my_{id}") }
}

/// An id for an entry that has none, from its name if it has one.
pub fn new_id(table: &Table, section: &str) -> String {
    table.get("name").and_then(|name| name.text()).map_or_else(|| format!("my_{section}"), id_from)
}
