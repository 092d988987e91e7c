//! The answer to `read`, for a terminal.

use super::paint::Paint;
use crate::protocol::{Component, Term};

pub fn text(components: &[Component], paint: &Paint) -> String {
    let term = |Term { name, text }: &Term| format!("{name}: {text}");
    let mut written = String::new();
    for Component { name, text, facts, abilities, .. } in components {
        written += &paint.heading(&paint.wrap("", name), None);
        let facts = facts.iter().map(term).collect::<Vec<_>>().join(". ");
        let lines = [text.clone(), facts].into_iter().chain(abilities.iter().map(term));
        written.extend(lines.filter(|line| !line.is_empty()).map(|line| paint.wrap("  ", &line)));
    }
    written
}
