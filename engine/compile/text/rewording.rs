//! `[patch.ask.ID]`: another prompt, other labels or another `prefer` for a question that some rule asks.

use crate::compile::Compiler;
use crate::compile::ir::Expr;
use crate::compile::keys::ASK_KEYS;
use crate::package::Node;
use crate::source::{Code, Diagnostic};

impl<'a> Compiler<'a> {
    /// The patch of the next ask in the routine being compiled, which has this name or none.
    pub(in crate::compile) fn next_ask(&mut self, name: Option<&str>) -> Option<&'a Node> {
        self.body.unnamed_asks += usize::from(name.is_none());
        self.tree.root.get("ask")?;
        let author = self.body.context.author.as_deref()?;
        self.ask_patch(match (name, self.body.unnamed_asks) {
            (Some(name), _) => format!("{author}:{name}"),
            (None, 1) => author.to_owned(),
            (None, number) => format!("{author}#{number}"),
        })
    }

    pub(in crate::compile) fn ask_patch(&mut self, id: String) -> Option<&'a Node> {
        let patch = self.tree.root.get("ask")?.get(&id);
        self.program.intent.asks.push(id);
        patch
    }

    /// The text that a patch gives for a key, or else what the rule has.
    pub(in crate::compile) fn reworded(&mut self, patch: Option<&Node>, key: &str, written: Expr) -> Expr {
        patch.and_then(|patch| patch.get(key)).map_or(written, |text| self.text_key(text))
    }

    pub(in crate::compile) fn relabelled(&mut self, patch: Option<&Node>, written: Option<Expr>) -> Option<Expr> {
        patch.and_then(|patch| patch.get("label")).map(|text| self.text_key(text)).or(written)
    }

    pub(in crate::compile) fn retasted(&mut self, patch: Option<&Node>, written: Expr) -> Expr {
        patch.and_then(|patch| patch.get("prefer")).map_or(written, |prefer| self.taste_key(prefer))
    }

    /// Reports the keys of a patch that its ask has no use for.
    pub(in crate::compile) fn only_ask_keys(&mut self, patch: Option<&Node>, used: &[&str]) {
        let keys = patch.and_then(Node::table).into_iter().flatten();
        for (key, node) in keys.filter(|(key, _)| ASK_KEYS.contains(&key.as_str()) && !used.contains(&key.as_str())) {
            let label = format!("it takes `{}`", used.join("`, `"));
            self.error(Code::Misplaced, node.key, format!("this question has no `{key}`"), label);
        }
    }

    pub(super) fn only_branch_keys(&mut self, patch: &Node) {
        if patch.table().is_none() {
            self.wrong_shape(patch, "a table with `label` or `prefer`");
        }
        self.only_keys(patch, "branch", &[&["label", "prefer"]]);
    }

    /// Gives timing windows their patched prompts, and reports each patch of a question that no rule asks.
    pub(in crate::compile) fn finish_asks(&mut self) {
        for (id, node) in self.section("ask") {
            self.only_keys(node, "question", &[ASK_KEYS]);
            let window = id.split_once(' ').filter(|(word, _)| ["before", "when", "instead", "after"].contains(word));
            if let Some((word, step)) = window {
                self.only_ask_keys(Some(node), &["prompt"]);
                let step = self.step_named(step, node.key).map(|step| self.program.step_name(step).to_owned());
                let prompt = node.get("prompt").and_then(|prompt| self.string(prompt));
                self.program.intent.window_prompts.extend(step.map(|step| format!("{word} {step}")).zip(prompt));
            } else if !self.program.intent.asks.iter().any(|known| known == id) {
                let error = Diagnostic::error(Code::UnknownName, format!("no rule asks a question called `{id}`"))
                    .label(node.key, "")
                    .help("`houserule test --verbose` shows the id of each question that is asked");
                let error = error.suggest_near(id, self.program.intent.asks.iter().map(String::as_str));
                self.report(error);
            }
        }
    }
}
