//! A patch that does not change what its text says that it does.

use super::numbers::{number, spoken};
use super::{PROSE, Reader, names_in};
use crate::compile::keys::{CHANGE_KEYS, VERBS};
use crate::package::{Node, RELATIVE_CHANGES, Value, outline};
use crate::source::similar::words;
use crate::source::{Code, Diagnostic, Span, one_line};

const BETTER: &[&str] = &["better", "stronger", "improved", "buff", "buffed", "bonus", "cheaper", "deadlier"];
const WORSE: &[&str] = &["worse", "weaker", "nerf", "nerfed", "penalty", "dearer", "expensive", "pricier"];
const ADDING: &[&str] = &["extra", "also", "additional", "another", "add", "adds", "well", "plus"];
const REPLACING: &[&str] = &["only", "instead", "just", "replaces", "nothing"];
/// With one of these, a text speaks of a trade-off.
const BALANCING: &[&str] = &["but", "not", "no", "though", "although", "exchange"];

impl Reader<'_> {
    /// A new text with a new number, over a rule that is as it was. A translation has the old numbers.
    pub(super) fn only_reworded(&self, entry: &Node) -> Option<Diagnostic> {
        let text = entry.get("text").filter(|text| self.is_homemade(text.span))?;
        let rest = entry.table()?.iter().filter(|(key, _)| !PROSE.contains(&key.as_str()));
        let rest: Vec<&Node> = rest.flat_map(|(_, node)| node.descendants()).collect();
        let is_rule = |&(section, ..): &(&str, &str, &Node)| ["step", "query", "setting"].contains(&section);
        let has_other_rules = || {
            self.abilities().any(|(_, ability, _)| self.is_homemade(ability.span)) || self.places.values().any(is_rule)
        };
        (!rest.is_empty() && !rest.iter().any(|it| self.is_homemade(it.span)) && !has_other_rules()).then_some(())?;
        let old = self.sources.snippet(text.earlier.last()?.1);
        // Beside an ability, a plain number such as a card's copies is no part of what the text is about.
        let has_ability = VERBS.iter().chain(&["ability"]).any(|key| entry.get(key).is_some());
        let written = rest.iter().flat_map(|node| match &node.value {
            Value::Int(it) if !has_ability || CHANGE_KEYS.contains(&&*self.sources.snippet(node.key)) => {
                vec![it.unsigned_abs() as usize]
            }
            _ => node.text().into_iter().flat_map(names_in).filter_map(number).collect(),
        });
        let known: Vec<usize> = names_in(&old.to_lowercase()).filter_map(number).chain(written).collect();
        let (said, had) = (text.text()?.split('(').next()?, names_in(&old).filter(|it| it.parse::<usize>().is_ok()));
        // A text that keeps all the old numbers only says more.
        let mut is_kept = had.map(|old| names_in(said).any(|it| it == old)).peekable();
        (is_kept.peek().is_none() || !is_kept.all(|it| it)).then_some(())?;
        let digits = spoken(said).into_iter().filter(|word| word.ends_with(|it: char| it.is_ascii_digit()));
        let new = digits.filter_map(number).find(|it| *it > 1 && !known.contains(it))?;
        let key = ["do", "met", "add", "value"].into_iter().find(|key| entry.get(key).is_some());
        let rule = key.map_or("the rule".to_owned(), |key| format!("`{key}`"));
        let warning =
            Diagnostic::warning(Code::UnlikeText, format!("the text now says {new}, but the rule is as it was"));
        let mut help = format!("under this heading, write {rule} anew too; `houserule show` prints it as it is now");
        let place = self.places.get(&(text.span.file.0, text.span.start)).filter(|_| entry.get("choose").is_some());
        if let Some((section, id, _)) = place {
            help +=
                &format!("\nto drop its question too, add `[remove]`, and below it `{section} = [\"{id}.choose\"]`");
        }
        Some(warning.label(text.span, "this is only for people to read").help(help))
    }

    /// A list that is written anew, where one more item was meant.
    pub(super) fn replaced_list(&self, entry: &Node) -> Option<Diagnostic> {
        entry.table()?.iter().filter(|(_, node)| self.has_homemade(node)).find_map(|(key, node)| {
            let (old, new) = (self.sources.snippet(node.earlier.last()?.1), self.sources.snippet(node.span));
            let is_word = |name: &&str| name.starts_with(char::is_alphabetic);
            let [had, has] = [&old, &new].map(|list| names_in(list).filter(is_word).collect::<Vec<_>>());
            let is_list = |text: &str| text.starts_with(['[', '{']);
            let is_plain = !has.iter().any(|name| RELATIVE_CHANGES.iter().any(|(change, _)| change == name));
            let lost = had.iter().filter(|name| !has.contains(name)).count();
            let is_replaced = is_list(&old) && is_list(&new) && is_plain && !old.contains("rhai");
            (is_replaced && lost > 0 && has.len() == 1).then_some(())?;
            let file = outline(node.span.file, self.sources.text(node.span.file));
            let said = file.get("mod").and_then(|it| it.get("doc")?.text()).map(words).unwrap_or_default();
            let says = |list: &[&str]| said.iter().any(|word| list.contains(&word.as_str()));
            ((says(ADDING) || lost >= 4) && !says(REPLACING)).then_some(())?;
            let pair = Span::new(node.span.file, node.key.start as usize..node.span.end as usize);
            let line = match new.strip_prefix('{').and_then(|it| it.strip_suffix('}')?.split_once('=')) {
                Some((_, count)) if had.contains(&has[0]) && says(ADDING) => {
                    format!("{key}.{} = {{ add = {} }}", has[0], count.trim())
                }
                Some((_, count)) => format!("{key}.{} = {}", has[0], count.trim()),
                None => format!("{key} = {{ append = {new} }}"),
            };
            let warning = Diagnostic::warning(Code::Patch, format!("this replaces all of `{key}`"))
                .label(node.span, format!("it was {}", one_line(&old)))
                .help(format!("to keep those and add to them, write `{line}`"));
            Some(warning.fix(format!("Write `{line}`"), pair, line))
        })
    }

    /// It is said to make a thing better, and raises a number of which less is better; or the reverse.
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
