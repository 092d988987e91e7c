//! A key that is right in itself, but stands under the wrong heading or under none.

use std::ops::Range;

use super::headings::new_id;
use super::{File, Heading, Place, cure};
use crate::compile::keys::{ABILITY_KEYS, CHANGE_KEYS, TEST_KEYS, VERBS, WORDING_KEYS};
use crate::compile::program;
use crate::compile::types::Type;
use crate::package::{self, MANIFEST_KEYS, Role, quoted};
use crate::source::rewrite::line_around;
use crate::source::similar::{SAME_WORDS, stems};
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
        let pair = self.pair(node);
        if diagnostic.code == Code::Misplaced && diagnostic.labels[0].text.contains("per = ") {
            let at = heading?.range.end;
            diagnostic.fixes = vec![Fix::replace("Add `per = \"player\"`", self.span(at..at), "\nper = \"player\"")];
            return None;
        }
        if let Some((inner, only)) = node
            .table()
            .filter(|it| it.len() == 1 && diagnostic.code == Code::UnknownKey && parent.contains(&key))
            .and_then(|it| it.first())
        {
            let help = format!("the heading already says whose it is: write only `{inner}`");
            cure(diagnostic, help, self.span(node.key.start as usize..only.key.end as usize), [inner.clone()]);
            return None;
        }
        if diagnostic.code == Code::UnknownKey && self.entry_advice(diagnostic, place, heading).is_some() {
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
        if let (Some(condition), "unless" | "except" | "if_not") = (node.text(), key) {
            let text = format!("if = {}", quoted(&format!("not ({condition})")));
            if self.table_at(parent)?.contains_key("if") {
                diagnostic.help = Some(format!("take this line out, and end the `if` with `and not ({condition})`"));
            } else {
                cure(diagnostic, format!("did you mean `{text}`?"), pair, [text]);
            }
            return None;
        }
        if let (Some(step), "before" | "after" | "instead") = (node.text(), key)
            && parent != ["mod"]
        {
            let text = format!("on = {}", quoted(&format!("{key} {step}")));
            cure(diagnostic, format!("did you mean `{text}`?"), pair, [text]);
            return None;
        }
        if matches!(parent, ["patch", "setting" | "query", _])
            && diagnostic.fixes.is_empty()
            && !self.table_at(parent)?.contains_key("value")
        {
            cure(diagnostic, "the key that holds it is called `value`", node.key, ["value".to_owned()]);
            return None;
        }
        let hidden = self.hidden_heading(node.key.start as usize, heading);
        if let Some(hidden) = hidden.filter(|it| !it.is_empty() || diagnostic.fixes.is_empty() || parent == ["mod"]) {
            let (help, title, text) = if hidden.is_empty() {
                (
                    "the heading above is part of a note for people: start a new line before its `[`",
                    "Give the heading its own line",
                    "\n",
                )
            } else {
                (
                    "the `#` makes the heading above a note for people: take the `#` out, or put one before these lines too",
                    "Take the `#` from the heading",
                    "",
                )
            };
            diagnostic.fixes = vec![Fix::replace(title, self.span(hidden.clone()), text)];
            diagnostic.help = Some(help.to_owned());
            return Some(hidden.start..heading?.end);
        }
        if let Some(explained) = self.headless_test(diagnostic, key, parent, heading) {
            return Some(explained);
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
            let is_whole = siblings.keys().all(|key| is_rule(key) || ["name", "text", "doc"].contains(&key.as_str()));
            if let (Some(heading), ["step" | "query" | "setting", id], true) = (heading, parent, is_whole) {
                let text = format!("[ability.{id}]");
                let help = format!("a rule with a moment and an effect is an ability: write `{text}`");
                cure(diagnostic, help, self.span(heading.range.clone()), [text]);
                return Some(heading.range.start..heading.end);
            }
            let at = line_around(self.text, first.key.start as usize).start;
            let text = format!("[ability.{}]\n", new_id(&package::Table::default(), "rule"));
            diagnostic.message = "this rule has no heading of its own".to_owned();
            cure(diagnostic, format!("write `{}` on the line above it", text.trim()), self.span(at..at), [text]);
            return Some(at..heading.map_or(self.headings.first()?.range.start, |heading| heading.end));
        }
        if !is_near || parent.is_empty() {
            self.misplaced(diagnostic, place, key);
        }
        let guess = diagnostic.fixes.first().and_then(|fix| fix.edits.first());
        if guess.is_some_and(|edit| CHANGE_KEYS.contains(&edit.text.as_str())) && siblings.contains_key("do") {
            (diagnostic.help, diagnostic.fixes) = (None, Vec::new());
        }
        if diagnostic.help.is_none() && siblings.contains_key("do") {
            diagnostic.help = Some("what a step is told goes in its brackets, in `do`; take this line out".to_owned());
        } else if let (None, ["patch", section, id] | [section, id]) = (&diagnostic.help, parent) {
            let shares_a_word = |known: &&str| stems(known).iter().any(|word| stems(key).contains(word));
            let alike: Vec<&str> = self.keys_of(section).into_iter().flatten().filter(shares_a_word).collect();
            let ruleset = self.tree.packages.iter().find(|it| it.role == Role::Ruleset).map_or("RULESET", |it| &it.id);
            let all = format!("`houserule show {ruleset} {section}.{id}` lists the keys that it has");
            diagnostic.help = Some(match alike[..] {
                [] => all,
                _ => format!("did you mean `{}`?\n{all}", alike[..alike.len().min(4)].join("` or `")),
            });
            if let [only] = alike[..] {
                diagnostic.fixes = vec![Fix::replace(format!("Write `{only}`"), node.key, only)];
            }
        }
        None
    }

    /// An `if` with no moment and no effect, in an entry whose kind has a condition of its own.
    pub(super) fn unmet_field(&self, diagnostic: &mut Diagnostic, heading: &Heading) -> Option<Range<usize>> {
        let table = self.table_at(&heading.path).filter(|_| diagnostic.message.contains("when it applies"))?;
        let kind = heading.path.iter().find_map(|section| self.program.kinds.get(*section))?;
        let (condition, None) = (table.get("if")?, table.get("do")) else { return None };
        let mut fields = kind.fields.values().map(|&field| &self.program.fields[field]);
        let field = fields
            .find(|it| it.role == program::Role::Query && it.ty == Type::Bool && !table.contains_key(&it.name))?;
        let help = format!("`if` belongs to an ability; this entry's own condition is `{}`", field.name);
        cure(diagnostic, help, condition.key, [field.name.clone()]);
        Some(heading.range.clone())
    }

    /// A line such as `dice = [9, 2]`, which is a key, inside rule text of several lines.
    pub(super) fn key_in_text(&self, diagnostic: &mut Diagnostic, place: &Place) -> Option<Range<usize>> {
        let (whole, at) = (place.node.span, diagnostic.place()?.inner?.0 as usize);
        let rule = place.node.text().filter(|_| self.written(whole).contains('\n'))?;
        let line = rule.get(line_around(rule, at.min(rule.len())))?.trim();
        let key = line.split_once(" =")?.0;
        let is_key = if place.path[0] == "test" { TEST_KEYS.contains(&key) } else { ABILITY_KEYS.contains(&key) };
        let is_free = !self.table_at(&place.path[..place.path.len() - 1])?.contains_key(key);
        let start = whole.start as usize + self.written(whole).find(line).filter(|_| is_key && is_free)?;
        let end = whole.end as usize;
        diagnostic.message = format!("`{key}` is a key of its own, and no part of the text between the quotes");
        diagnostic.help = Some("move this line down, to below the closing quotes".to_owned());
        let fix = Fix::replace("Move it below the quotes", self.span(start..start + line.len()), "");
        let is_whole = line.parse::<toml::Table>().is_ok() && place.node.key != whole;
        diagnostic.fixes = Vec::from_iter(is_whole.then(|| fix.and(self.span(end..end), format!("\n{line}"))));
        Some(whole.start as usize..end)
    }

    /// The keys of a test, under the heading of something else.
    fn headless_test(
        &self,
        diagnostic: &mut Diagnostic,
        key: &str,
        parent: &[&str],
        heading: Option<&Heading>,
    ) -> Option<Range<usize>> {
        let (siblings, end) = (self.table_at(parent)?, heading?.end);
        let is_test = ["when", "then"].iter().all(|key| siblings.contains_key(*key)) && TEST_KEYS.contains(&key);
        let is_rule = parent.first() == Some(&"ability") && !siblings.contains_key("do");
        let first = siblings.get(key).filter(|_| is_test && !is_rule && parent.first() != Some(&"test"))?;
        let at = line_around(self.text, first.key.start as usize).start;
        diagnostic.message = "this test has no heading of its own".to_owned();
        cure(
            diagnostic,
            "write `[test.my_test]` on the line above it",
            self.span(at..at),
            ["[test.my_test]\n".to_owned()],
        );
        Some(at..end)
    }

    /// The `#` before a heading that stands between a line and the heading that it now falls under. If that heading
    /// ends a note, the empty place before it.
    fn hidden_heading(&self, at: usize, heading: Option<&Heading>) -> Option<Range<usize>> {
        let from = heading?.range.end;
        let lines = package::statements(self.text).skip_while(|it| it.start < from).take_while(|it| it.start < at);
        let sign = |line: Range<usize>| {
            let rest = self.text[line.clone()].strip_prefix('#')?.trim_start_matches(['#', ' ']);
            let last = rest.rsplit(' ').next().filter(|it| it.starts_with('[') && it.ends_with(']'))?;
            let at = line.end - last.len();
            if last == rest { Some(line.start..at) } else { last.contains('.').then_some(at..at) }
        };
        lines.filter_map(sign).last()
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
        let named = ["name", "id"].iter().find_map(|key| table.get(*key)).and_then(|node| {
            let (_, id) = self.nearest(node.text()?, self.tree.ids(section)?).filter(|it| it.0 >= SAME_WORDS)?;
            Some((format!("[patch.{section}.{id}]"), self.pair(node)))
        });
        if let Some((text, line)) = named.filter(|_| heading.path[0] == "patch") {
            diagnostic.help = Some(format!("its name goes in the heading: write `{text}`"));
            diagnostic.fixes = vec![Fix::replace(format!("Write `{text}`"), span, text).and(line, "")];
        } else if heading.path[0] == "patch" {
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
        let setting =
            self.nearest(key, settings).filter(|(likeness, _)| *likeness >= SAME_WORDS && place.path[0] != "ability");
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
            let example = self.tree.ids(kind).and_then(|ids| ids.into_iter().min_by_key(|id| id.len()));
            let help = |id| {
                format!(
                    "`{key}` belongs under a heading that says whose it is, such as `[patch.{kind}.{id}]`\n`houserule list` shows the others"
                )
            };
            diagnostic.help = example.map(help).or(diagnostic.help.take());
        }
    }
}
