//! A key that is right in itself, but stands under the wrong heading or under none.

use std::ops::Range;

use super::headings::new_id;
use super::{File, Heading, Place, cure};
use crate::compile::keys::{ABILITY_KEYS, VERBS, WORDING_KEYS};
use crate::package::{self, MANIFEST_KEYS, quoted};
use crate::source::rewrite::line_around;
use crate::source::similar::SAME_WORDS;
use crate::source::{Code, Diagnostic, Fix};

impl File<'_> {
    pub(super) fn wrong_key(
        &self,
        diagnostic: &mut Diagnostic,
        place: &Place,
        heading: Option<&Heading>,
    ) -> Option<Range<usize>> {
        let (&key, parent) = place.path.split_last()?;
        let (node, value) = (place.node, self.written(place.node.span));
        let pair = self.span(node.key.start as usize..node.span.end as usize);
        if diagnostic.code == Code::Misplaced && diagnostic.labels[0].text.contains("per = ") {
            let at = heading?.range.end;
            diagnostic.fixes = vec![Fix::replace("Add `per = \"player\"`", self.span(at..at), "\nper = \"player\"")];
            return None;
        }
        if !matches!(diagnostic.code, Code::UnknownKey | Code::UnknownName | Code::WrongType) || node.key == node.span {
            return None;
        }
        let is_setting = |path: &[&str]| matches!(path, ["patch", "setting"] | ["setting"]);
        if is_setting(parent) && diagnostic.code == Code::WrongType && self.tree.ids("setting")?.contains(&key) {
            let patch = self.span(heading?.range.clone());
            let text = format!("{key}.value = {value}");
            cure(
                diagnostic,
                format!("a setting's number is its `value`: under `[patch.setting]`, write `{text}`"),
                pair,
                [text],
            );
            diagnostic.fixes[0] = diagnostic.fixes[0].clone().and(patch, "[patch.setting]");
            return None;
        }
        let names_only_a_section = matches!(parent, [_] | ["patch", _])
            && !matches!(parent, ["mod" | "ruleset" | "library" | "game" | "remove"] | [_, "game"]);
        if let Some(heading) = heading.filter(|it| it.path == parent && names_only_a_section) {
            return self.nameless(diagnostic, heading, key);
        }
        if diagnostic.code == Code::WrongType && !parent.is_empty() {
            return None;
        }
        if let (Some(step), "before" | "after" | "instead") = (node.text(), key)
            && parent != ["mod"]
        {
            let text = format!("on = {}", quoted(&format!("{key} {step}")));
            cure(diagnostic, format!("did you mean `{text}`?"), pair, [text]);
            return None;
        }
        let guess = diagnostic.fixes.first().and_then(|fix| fix.edits.first());
        let is_near = guess.is_some_and(|edit| self.nearest(key, [edit.text.as_str()]).is_some_and(|it| it.0 >= 70));
        let is_rule = |key: &str| ABILITY_KEYS.contains(&key);
        let siblings = self.table_at(parent)?;
        if (is_rule(key) || key == "text")
            && siblings.keys().any(|key| VERBS.contains(&key.as_str()))
            && parent.len() < 3
        {
            // The rule starts at the first of the keys that run up to this one.
            let before = siblings.iter().take_while(|(other, _)| *other != key).collect::<Vec<_>>().into_iter().rev();
            let first =
                before.take_while(|(other, _)| *other == "text" || is_rule(other)).last().map_or(node, |it| it.1);
            let at = line_around(self.text, first.key.start as usize).start;
            let text = format!("[ability.{}]\n", new_id(&package::Table::new(), "rule"));
            diagnostic.message = "this rule has no heading of its own".to_owned();
            cure(diagnostic, format!("write `{}` on the line above it", text.trim()), self.span(at..at), [text]);
            return Some(at..heading.map_or(self.headings.first()?.range.start, |heading| heading.end));
        }
        if !is_near || parent.is_empty() {
            self.misplaced(diagnostic, place, key);
        }
        None
    }

    /// Keys straight under `[ability]` or `[patch.unit]`.
    fn nameless(&self, diagnostic: &mut Diagnostic, heading: &Heading, key: &str) -> Option<Range<usize>> {
        let (section, span) = (*heading.path.last()?, self.span(heading.range.clone()));
        let Some(known) = self.keys_of(section) else {
            let meant = self.headings_for(heading);
            let help = format!("did you mean `{}`?", meant.first()?);
            *diagnostic =
                Diagnostic::error(Code::UnknownKey, format!("`{section}` is not a kind or a section")).label(span, "");
            cure(diagnostic, help, span, meant);
            return Some(heading.range.start..heading.end);
        };
        let table = self.table_at(&heading.path)?;
        if !table
            .keys()
            .chain([&key.to_owned()])
            .any(|key| known.contains(&key.as_str()) || WORDING_KEYS.contains(&key.as_str()))
        {
            return None;
        }
        let message = format!("this heading does not say which {}", section.replace('_', " "));
        *diagnostic = Diagnostic::error(Code::MissingKey, message).label(span, "a name is missing");
        if heading.path[0] == "patch" {
            let example = self.tree.ids(section).and_then(|ids| ids.first().copied()).unwrap_or("ID");
            diagnostic.help = Some(format!("add a dot and its id, as in `[patch.{section}.{example}]`"));
        } else {
            let text = format!("[{section}.{}]", new_id(table, section));
            cure(diagnostic, format!("add a dot and a name of your own, as in `{text}`"), span, [text]);
        }
        Some(heading.range.start..heading.end)
    }

    /// Moves a line to the table that takes its key.
    fn misplaced(&self, diagnostic: &mut Diagnostic, place: &Place, key: &str) {
        let start = line_around(self.text, place.node.key.start as usize).start;
        let line = start..line_around(self.text, place.node.span.end as usize).end;
        let (written, removal) = (&self.text[line.clone()], self.span(start..self.text.len().min(line.end + 1)));
        let is_field =
            |section: &str| self.program.kinds.get(section).is_some_and(|kind| kind.fields.contains_key(key));
        let takes_it = |heading: &&Heading| {
            let is_free = self.table_at(&heading.path).is_some_and(|table| !table.contains_key(key));
            is_free
                && match heading.path[..] {
                    ["mod"] => MANIFEST_KEYS.iter().any(|(known, _)| *known == key),
                    ["patch", section, _] | [section, _] => is_field(section),
                    _ => false,
                }
        };
        let settings = self.tree.ids("setting").unwrap_or_default();
        let setting = self.nearest(key, settings).filter(|(likeness, _)| *likeness >= SAME_WORDS);
        let end = self.span(self.text.len()..self.text.len());
        let nearest = self
            .headings
            .iter()
            .filter(takes_it)
            .min_by_key(|it| (it.range.start > start, it.range.start.abs_diff(start)));
        if let Some(heading) = nearest {
            let name = &self.text[heading.range.clone()];
            let fix = Fix::replace(format!("Move it under `{name}`"), removal, "");
            diagnostic.fixes = vec![fix.and(self.span(heading.end..heading.end), format!("\n{written}"))];
            diagnostic.help =
                Some(format!("a line belongs to the heading above it: move this one up or down, to under `{name}`"));
        } else if let Some((_, setting)) = setting {
            let (name, value) = (format!("[patch.setting.{setting}]"), self.written(place.node.span));
            let fix = Fix::replace(format!("Change the setting `{setting}`"), removal, "");
            diagnostic.fixes = vec![fix.and(end, format!("\n\n{name}\nvalue = {value}\n"))];
            diagnostic.help = Some(format!("it is a setting: write `{name}`, and `value = {value}` below it"));
        } else if let Some(kind) =
            self.program.kinds.keys().find(|kind| is_field(kind)).filter(|_| diagnostic.fixes.is_empty())
        {
            let example = self.tree.ids(kind).and_then(|ids| ids.first().copied());
            let help =
                |id| format!("`{key}` belongs under a heading that says whose it is, such as `[patch.{kind}.{id}]`");
            diagnostic.help = example.map(help).or(diagnostic.help.take());
        }
    }
}
