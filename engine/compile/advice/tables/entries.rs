//! A key that an entry does not have, because what is meant is done in another way.

use super::{File, Heading, Place, cure};
use crate::compile::keys::VERBS;
use crate::compile::types::Type;
use crate::package::{Node, Value};
use crate::source::{Diagnostic, Fix};

const BANNING: &[&str] = &["banned", "ban", "removed", "remove", "disabled", "deleted", "delete", "excluded"];
const ALLOWING: &[&str] = &["enabled", "allowed", "in_deck", "available", "active", "playable"];

impl File<'_> {
    pub(super) fn entry_advice(&self, report: &mut Diagnostic, place: &Place, heading: Option<&Heading>) -> Option<()> {
        let (["patch", section, id, key] | [section, id, key]) = place.path[..] else { return None };
        let node = place.node;
        let pair = self.pair(node);
        if section == "ability" && self.program.kinds.contains_key(key) {
            return self.keep_to_owners(report, place);
        }
        let (kind, siblings) = (self.program.kinds.get(section)?, self.table_at(place.path.split_last()?.1)?);
        if let Some(lines) = self.bonus(place) {
            cure(
                report,
                format!("to change a number for its owner, write these lines instead:\n{lines}"),
                pair,
                [lines],
            );
            return Some(());
        }
        if let Value::Bool(truth) = node.value {
            let heading = heading
                .filter(|_| place.path[0] == "patch" && [ALLOWING, BANNING][usize::from(truth)].contains(&key))?;
            let (span, text) = if kind.is_card {
                (pair, "copies = 0".to_owned())
            } else {
                (self.span(heading.range.start..heading.end), format!("[remove]\n{section} = [\"{id}\"]"))
            };
            cure(report, format!("to take it out of the game, write this instead:\n{text}"), span, [text]);
            let is_alone = heading.path == place.path[..3] && siblings.len() == 1;
            report.fixes.retain(|_| is_alone && (kind.is_card || !self.root.contains_key("remove")));
            return Some(());
        }
        // The key is an entry itself, such as `pawn`, of which this one has a list.
        let lists = kind.fields.values().map(|&field| &self.program.fields[field]).filter_map(|field| {
            let Type::List(item) = &field.ty else { return None };
            let mut kinds = item.kinds().iter().map(|&kind| &self.program.kinds[kind]);
            Some((&field.name, kinds.find(|kind| kind.entries.contains_key(key))?))
        });
        let has_counts = |list: &str| self.tree.root.get(section)?.get(id)?.get(list)?.table();
        match &node.value {
            Value::Int(count) => {
                let text = format!("{}.{key} = {count}", lists.min_by_key(|(list, _)| has_counts(list).is_none())?.0);
                cure(report, format!("did you mean `{text}`?"), pair, [text]);
            }
            Value::Table(changes) => {
                let (list, of) =
                    lists.into_iter().find(|(_, of)| changes.keys().all(|key| of.fields.contains_key(key)))?;
                let is_like = |other: &&str| {
                    let fields = || self.tree.root.get(&of.name)?.get(other)?.table();
                    fields().is_some_and(|fields| fields.values().any(|it| it.text() == Some(key)))
                };
                let listed = self.tree.root.get(section)?.get(id)?.get(list).map_or(&[][..], Node::items);
                if let Some(own) = listed.iter().filter_map(Node::text).find(is_like) {
                    report.help =
                        Some(format!("it has one of its own: change that, under `[patch.{}.{own}]`", of.name));
                    return Some(());
                }
                let lines: Vec<_> =
                    changes.iter().map(|(key, it)| format!("{key} = {}", self.written(it.span))).collect();
                let own = format!("[{}.{id}_{key}]\nlike = \"{key}\"\n{}", of.name, lines.join("\n"));
                let line = format!("{list} = {{ append = [\"{id}_{key}\"] }}");
                report.help = Some(format!("to give it a {key} of its own, write `{line}` here, and add:\n{own}"));
                let written =
                    self.span(node.key.start as usize..changes.values().map(|it| it.span.end).max()? as usize);
                let end = self.span(self.text.len()..self.text.len());
                let fix =
                    Fix::replace(format!("Give it a {key} of its own"), written, line).and(end, format!("\n\n{own}\n"));
                let is_plain = changes.len() == 1 && !self.written(written).contains('{');
                report.fixes = Vec::from_iter((is_plain && !siblings.contains_key(list)).then_some(fix));
            }
            _ => return None,
        }
        Some(())
    }

    /// For `speed = +1` on a new entry with no ability, one that modifies a query such as `speed_bonus`.
    fn bonus(&self, place: &Place) -> Option<String> {
        let ([section, id, key], Value::Int(amount)) = (&place.path[..], &place.node.value) else { return None };
        let entry = self.table_at(&[section, id]).filter(|_| self.written(place.node.span).starts_with(['+', '-']))?;
        let mut names = ["bonus", "value", "of"].into_iter().map(|ending| format!("{key}_{ending}"));
        let query = names.find(|name| self.program.queries.contains_key(name))?;
        let is_backward = || self.tree.root.get("query")?.get(&query)?.get("less_is_better");
        let has_ability = VERBS.iter().any(|verb| entry.contains_key(*verb));
        (!has_ability && is_backward().is_none())
            .then(|| format!("modify = \"{query}\"\nwhose = \"yours\"\nadd = {amount}"))
    }
}
