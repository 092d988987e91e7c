//! What `show` adds for a step, a query, a menu or a setting: its tree of steps, and who uses it.

use crate::author::outline::Outline;
use crate::author::users::User;
use crate::cli::columns::{cut, one_line};

const WIDTH: usize = 118;

/// Each line is a comment, so that all of `show` can be pasted into a mod.
pub fn tree(outline: &Outline) -> String {
    let mut text = format!("\n# {}\n", outline.step);
    branches(outline, "# ", &mut text);
    text
}

fn branches(outline: &Outline, stem: &str, text: &mut String) {
    for (at, inner) in outline.steps.iter().enumerate() {
        let (fork, below) = if at + 1 == outline.steps.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        let when = if inner.when.is_empty() { String::new() } else { format!(" ({})", inner.when) };
        let doc = if inner.doc.is_empty() { String::new() } else { format!(": {}", inner.doc) };
        *text += &(cut(&one_line(&format!("{stem}{fork}{}{when}{doc}", inner.step)), WIDTH) + "\n");
        branches(inner, &format!("{stem}{below}"), text);
    }
}

pub fn users(users: &[User]) -> String {
    if users.is_empty() {
        return "\n# No rule uses it.\n".to_owned();
    }
    let lines = users.iter().map(|User { path, how, file, line }| format!("#   {path} {how}, at {file}:{line}\n"));
    format!("\n# Used by:\n{}", lines.collect::<String>())
}
