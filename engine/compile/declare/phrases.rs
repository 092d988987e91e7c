//! The words that steps, queries and menus supply for saying what a rule does.

use crate::compile::Compiler;
use crate::package::{Node, Value};
use crate::source::{Code, Diagnostic};

impl Compiler<'_> {
    pub(super) fn check_phrases(&mut self) {
        let tables = ["step", "query", "menu"].into_iter().filter_map(|section| self.tree.root.get(section)?.table());
        for table in tables.flat_map(|entries| entries.values()).collect::<Vec<_>>() {
            table.get("text").into_iter().for_each(|text| _ = self.string(text));
            let Some(node) = table.get("phrase").filter(|it| !matches!(it.value, Value::Bool(false))) else { continue };
            let phrase = self.string(node).unwrap_or_default();
            let args: Vec<&str> =
                table.get("args").and_then(Node::table).into_iter().flatten().map(|it| it.0.as_str()).collect();
            for (open, _) in phrase.match_indices('{').take(100) {
                let name = phrase[open + 1..].split('}').next().unwrap_or("");
                if !args.contains(&name) {
                    let error = Diagnostic::error(Code::UnknownName, format!("`{name}` is not one of the args"));
                    let error = error.label(node.span.within(open + 1..open + 1 + name.len()), "in this phrase");
                    self.report(error.suggest(name, args.iter().copied()));
                }
            }
        }
    }
}
