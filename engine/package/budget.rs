//! Keeps a small mod from asking for a huge tree, through `like` or through changes to lists.

use super::{Node, Value};
use crate::source::{Code, Diagnostic, Span};

const MAX_COPIED_BYTES: usize = 256 << 20;

#[derive(Default)]
pub(super) struct Budget {
    spent: usize,
}

impl Budget {
    /// Once it has failed, whoever copies should stop without a further report.
    pub fn spend(&mut self, bytes: usize, span: Span) -> Result<(), Diagnostic> {
        self.spent = self.spent.saturating_add(bytes);
        if !self.is_spent() {
            return Ok(());
        }
        let message = format!("`like` and relative changes copy over {} MiB in all", MAX_COPIED_BYTES >> 20);
        Err(Diagnostic::error(Code::Limit, message).label(span, "the limit is passed here"))
    }

    pub fn is_spent(&self) -> bool {
        self.spent > MAX_COPIED_BYTES
    }
}

/// About how many bytes a copy of a node takes.
pub(super) fn weight(node: &Node) -> usize {
    size_of::<Node>()
        + match &node.value {
            Value::Int(_) | Value::Bool(_) => 0,
            Value::Text(text) => text.len(),
            Value::List(items) => items.iter().map(weight).sum(),
            Value::Table(table) => table.iter().map(|(key, node)| size_of::<String>() + key.len() + weight(node)).sum(),
        }
}
