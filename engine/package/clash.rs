//! Finds fields that two mods set differently, with neither after the other and nothing after both.

use super::Node;
use super::draft::{Draft, find};
use super::layer::LayerId;
use super::overrides::SET_PACKAGE;
use crate::source::{Code, Diagnostic, Span};

/// A patch that set a field, or with no value, removed it.
pub(super) struct Write {
    pub layer: LayerId,
    pub span: Span,
    pub value: Option<Node>,
}

impl Draft {
    /// Whether the field, or a table around it, was set or removed by a layer that outranks this one.
    pub fn is_overruled(&self, layer: LayerId, path: &[String]) -> bool {
        self.writes_over(path).any(|write| self.ranks.outranks(write.layer, layer))
    }

    fn writes_over<'a>(&'a self, path: &'a [String]) -> impl Iterator<Item = &'a Write> {
        (1..=path.len()).filter_map(|length| self.writes.get(&path[..length])).flatten()
    }

    pub fn report_clashes(&mut self) {
        let (mut clashes, mut spoiled) = (Vec::new(), Vec::new());
        for (path, writes) in &self.writes {
            let stands = |write: &&Write| !self.is_overruled(write.layer, path);
            let Some(last) = writes.iter().rfind(stands) else { continue };
            let differs = |other: &&Write| match (&last.value, &other.value) {
                _ if last.layer == other.layer => false,
                (Some(value), Some(other)) => !value.same_value(other),
                (None, None) => false,
                _ => true,
            };
            let rivals: Vec<&Write> = self.writes_over(path).filter(stands).filter(differs).collect();
            if !rivals.is_empty() {
                clashes.push(self.clash(path, last, &rivals));
                // A patch inside a removed part leaves a fragment of it, which is not worth checking.
                let removed =
                    (1..path.len()).map(|length| &path[..length]).filter(|part| self.writes.contains_key(*part));
                let fragments = removed.filter_map(|part| find(&self.tree.root, part));
                spoiled.extend(fragments.flat_map(|fragment| [fragment.key, fragment.span]));
            }
        }
        self.out.append(&mut clashes);
        self.spoiled.append(&mut spoiled);
    }

    fn clash(&self, path: &[String], last: &Write, rivals: &[&Write]) -> Diagnostic {
        let (field, author) = (path.join("."), self.author(last.layer));
        let key = match path {
            [section, id, value] if section == "setting" && value == "value" => id,
            _ => &field,
        };
        let rival = rivals.first().map_or("", |rival| self.author(rival.layer));
        let mut error = if author == SET_PACKAGE {
            Diagnostic::error(Code::Clash, format!("`{key}` is set twice, to different values"))
                .help("keep one of them")
        } else {
            Diagnostic::error(Code::Clash, format!("`{rival}` and `{author}` disagree about `{field}`")).help(format!(
                "choose with `--set {key}=VALUE`, or let one mod win by giving it `after = [\"{rival}\"]`"
            ))
        };
        for write in [last].iter().chain(rivals) {
            let verb = if write.value.is_some() { "set" } else { "removed" };
            error = error.label(write.span, format!("{verb} by {}", self.author(write.layer)));
        }
        error
    }
}
