//! A patch that is said to make a thing better, and raises a number of which less is better; or the reverse.

use super::{PROSE, Reader};
use crate::package::{Node, Value, outline};
use crate::source::similar::words;
use crate::source::{Code, Diagnostic};

const BETTER: &[&str] = &["better", "stronger", "improved", "buff", "buffed", "bonus", "cheaper", "deadlier"];
const WORSE: &[&str] = &["worse", "weaker", "nerf", "nerfed", "penalty", "dearer", "expensive", "pricier"];
/// With one of these, a text speaks of a trade-off.
const BALANCING: &[&str] = &["but", "not", "no", "though", "although", "exchange"];

impl Reader<'_> {
    pub(super) fn backward_patch(&self, kind: &str, entry: &Node) -> Option<Diagnostic> {
        let fields = self.tree.root.get("kind")?.get(kind)?.get("field")?;
        let own = entry.table()?.iter().filter(|(key, node)| {
            !PROSE.contains(&key.as_str()) && node.descendants().iter().any(|it| self.is_homemade(it.span))
        });
        let [(key, node)] = own.collect::<Vec<_>>()[..] else { return None };
        let (Value::Bool(true), Value::Int(new @ 1..)) = (&fields.get(key)?.get("less_is_better")?.value, &node.value)
        else {
            return None;
        };
        let old: i64 = self.sources.snippet(node.earlier.last()?.1).parse().ok().filter(|old| *old > 0)?;
        // Without a text of its own, a mod's only patch is described by the mod.
        let doc = || {
            let file = outline(node.span.file, self.sources.text(node.span.file));
            let patches = file.get("patch")?.table()?.values().filter_map(Node::table);
            file.get("mod")?
                .get("doc")
                .filter(|_| patches.flatten().count() == 1 && !file.contains_key("ability"))
                .cloned()
        };
        let text = entry.get("text").filter(|text| self.is_homemade(text.span)).cloned().or_else(doc)?;
        let said = words(text.text()?);
        let has = |list: &[&str]| said.iter().any(|word| list.contains(&word.as_str()));
        let is_better = has(BETTER);
        (is_better != has(WORSE)
            && !has(BALANCING)
            && !has(&[&new.to_string()])
            && *new != old
            && is_better == (*new > old))
            .then(|| {
                let (word, meant) =
                    (if is_better { "better" } else { "worse" }, old.saturating_mul(2).saturating_sub(*new).max(1));
                let message = format!("the text says that this is {word}, but a lower `{key}` is the better one");
                Diagnostic::warning(Code::UnlikeText, message)
                    .label(node.span, format!("it was {old}"))
                    .label(text.span, "this is only for people to read")
                    .help(format!("did you mean `{key} = {meant}`?"))
                    .fix(format!("Write `{meant}`"), node.span, meant.to_string())
            })
    }
}
