//! Warns of patches that change nothing.

use super::draft::{Draft, entry_length, find};
use super::layer::LayerId;
use super::{Node, schema};
use crate::source::{Code, Diagnostic, Span};

impl Draft {
    /// Setting a field to the value that it has is still meant if that overrules a patch, or parts from a `like`.
    pub fn check_setting(&mut self, layer: LayerId, path: &[String], new: &Node) {
        let root = &self.tree.root;
        let is_heir = || path.get(..entry_length(path)).and_then(|entry| find(root, entry)?.get("like")).is_some();
        let default = || schema::declared(root, path).filter(|_| !is_heir())?.default;
        let Some(old) = find(root, path).or_else(default).filter(|old| old.same_value(new)) else { return };
        let is_known = self.ranks.earlier[self.package(layer)].contains(&old.package);
        if is_known && old.earlier.is_empty() && !self.changes.contains_key(path) {
            let warning = no_change(path, new.span, "this is its value already").label(old.span, "written here");
            let warning = warning.help("this line changes nothing, so take it out or give another value");
            self.warn(layer, warning);
        }
    }

    pub fn warn(&mut self, layer: LayerId, warning: Diagnostic) {
        if self.tree.packages[self.package(layer)].subject {
            self.out.push(warning);
        }
    }
}

pub fn no_change(path: &[String], span: Span, why: &str) -> Diagnostic {
    Diagnostic::warning(Code::NoChange, format!("this patch leaves `{}` as it is", path.join("."))).label(span, why)
}
