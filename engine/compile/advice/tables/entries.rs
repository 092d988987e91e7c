//! A key that an entry does not have, because what is meant is done in another way.

use super::{File, Heading, Place, cure};
use crate::compile::types::Type;
use crate::package::Value;
use crate::source::{Diagnostic, Fix};

const BANNING: &[&str] = &["banned", "ban", "removed", "remove", "disabled", "deleted", "delete", "excluded"];
const ALLOWING: &[&str] = &["enabled", "allowed", "in_deck", "available", "active", "playable"];

impl File<'_> {
    pub(super) fn entry_advice(&self, report: &mut Diagnostic, place: &Place, heading: Option<&Heading>) -> Option<()> {
        let (["patch", section, id, key] | [section, id, key]) = place.path[..] else { return None };
        let (node, kind) = (place.node, self.program.kinds.get(section)?);
        let pair = self.span(node.key.start as usize..node.span.end as usize);
        if let Value::Bool(truth) = node.value {
            let heading = heading
                .filter(|_| place.path[0] == "patch" && [ALLOWING, BANNING][usize::from(truth)].contains(&key))?;
            let (span, text) = if kind.is_card {
                (pair, "copies = 0".to_owned())
            } else {
                (self.span(heading.range.start..heading.end), format!("[remove]\n{section} = [\"{id}\"]"))
            };
            cure(report, format!("to take it out of the game, write this instead:\n{text}"), span, [text]);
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
                report.fixes =
                    if changes.len() == 1 && !self.written(written).contains('{') { vec![fix] } else { Vec::new() };
            }
            _ => return None,
        }
        Some(())
    }
}
