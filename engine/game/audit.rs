//! Runs the checks that rules make of each entry of a kind.

use rustc_hash::FxHashSet;

use super::Rules;
use crate::compile::intent::{Answers, EntryCheck, with_key};
use crate::package::{Node, Role};
use crate::source::{Code, Diagnostic};

impl Rules {
    /// What the `[check]`s with `each` find in the entries that a mod, or the package in question, wrote or changed.
    pub(crate) fn audit(&self, players: usize) -> Vec<Diagnostic> {
        let (program, tree, code) = (self.program(), self.tree(), self.code());
        let (mut m, mut found) = (self.untouched(players), Vec::new());
        let mut places = std::collections::BTreeSet::new();
        for check in &program.intent.checks {
            let kind = &program.kinds[check.kind];
            // A warning is for those who can mend it, and `--set` is such a one.
            let is_concerned = |node: &Node| {
                let package = &tree.packages[node.package];
                let is_typed = tree.scopes.author(node.span.file).is_none();
                (package.subject || package.role == Role::Mod && (is_typed || !check.is_warning))
                    && !tree.scopes.at(node.key).is_testing()
            };
            for (id, node) in tree.root.get(&kind.name).and_then(Node::table).into_iter().flatten() {
                let changed = || node.table()?.values().rfind(|key| is_concerned(key));
                let own = Some(node).filter(|node| is_concerned(node)).or_else(changed);
                let Some((own, &entry)) = own.zip(kind.entries.get(id)) else { continue };
                if m.apply(code, check.condition, &[entry]) != 0 {
                    let text = m.apply(code, check.say, &[entry]);
                    let about = check.about.as_ref().and_then(|key| node.get(key)).filter(|key| is_concerned(key));
                    let finding = self.finding(check, m.plain_text(code, text), about, own);
                    // Entries that are like this one have the same key, and need no report of their own.
                    found.extend(places.insert((&check.id, finding.place())).then(|| (check.id.clone(), finding)));
                }
                if let Some(fault) = &m.fault {
                    return vec![fault.explained()];
                }
            }
        }
        // A line that comes to several entries through `like` is reported once.
        let mut seen = FxHashSet::default();
        found.retain(|(id, report)| seen.insert((id.clone(), report.place())));
        Answers::sift(tree, self.sources(), found)
    }

    fn finding(&self, check: &EntryCheck, message: String, about: Option<&Node>, own: &Node) -> Diagnostic {
        let report = if check.is_warning {
            Diagnostic::warning(Code::DoubtfulEntry, message)
        } else {
            Diagnostic::error(Code::FailedCheck, message)
        };
        let mut report = Diagnostic { help: check.help.clone(), ..report.label(about.unwrap_or(own).key, "") };
        let is_new = |line: &&String| line.split('=').next().is_some_and(|key| own.get(key.trim()).is_none());
        let fix = |line: &String| with_key(self.sources(), own, format!("Add `{line}`"), line);
        report.fixes.extend(check.fix.as_ref().filter(is_new).and_then(fix));
        report
    }
}
