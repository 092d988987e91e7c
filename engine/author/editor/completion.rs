//! What could be written at the cursor. Keys come from the lists of keys. For a value, the rules are compiled with a
//! marker word there, and the checker says what would fit.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::colours::KEYWORDS;
use super::cursor::{Marked, Spot, finish_rule, mark};
use super::names::written;
use super::{Caret, Editor, WordSort, is_letter, keys};
use crate::compile::index::{Offer, Symbol};
use crate::compile::types::Type;
use crate::package;
use crate::source::{CURSOR, FileId, Region, Span};

/// Keys whose text is no rule.
const PROSE: [&str; 6] = ["name", "text", "doc", "author", "license", "cites"];
const MOMENTS: [(&str, &str); 5] = [
    ("after", "When the step has been done"),
    ("before", "When the step is about to be done"),
    ("when", "As the step is done, after `before`"),
    ("instead", "In place of the step"),
    ("whenever", "As soon as the ability's `if` holds"),
];

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Completions {
    /// The word that an item replaces.
    pub region: Region,
    /// Best first. Each has the letters typed so far, in their order.
    pub items: Vec<Completion>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Completion {
    pub label: String,
    /// What to write.
    pub text: String,
    pub sort: WordSort,
    /// Its args and type.
    pub detail: String,
    pub about: String,
}

fn plain(label: &str, sort: WordSort, about: &str) -> Completion {
    Completion { label: label.into(), text: label.into(), sort, detail: String::new(), about: about.into() }
}

impl Editor {
    pub fn completions(&self, file: &str, caret: Caret) -> Completions {
        let Some((file, at)) = self.offset(file, caret) else { return Completions::default() };
        let text = self.sources().text(file);
        let Some(marked) = mark(text, at) else { return Completions::default() };
        let typed = text[marked.word.start..at].to_lowercase();
        let mut items = self.candidates(file, &marked).unwrap_or_default();
        let mut seen = FxHashSet::default();
        items.retain(|item| {
            let mut letters = item.label.chars().map(|letter| letter.to_ascii_lowercase());
            typed.chars().all(|typed| letters.any(|letter| letter == typed)) && seen.insert(item.label.clone())
        });
        items.sort_by_key(|item| (!item.label.starts_with(&typed), !item.label.contains(&typed)));
        Completions { region: self.sources().region(Span::new(file, marked.word)), items }
    }

    fn candidates(&self, file: FileId, marked: &Marked) -> Option<Vec<Completion>> {
        let (root, start) = (package::outline(file, &marked.text), marked.word.start);
        let holds = |span: Span| (span.start as usize..span.end as usize).contains(&start);
        let all = written(&root);
        if let Spot::Heading | Spot::Key(_) = marked.spot {
            let path = &all.iter().find(|it| it.path.last().is_some_and(|key| key == CURSOR))?.path;
            let table = &path[..path.len() - 1];
            let node = table
                .split_first()
                .and_then(|(first, rest)| rest.iter().try_fold(root.get(first)?, |it, key| it.get(key)));
            let mut keys = self.keys_under(table);
            if keys.is_empty() && table.len() > 2 && marked.spot != Spot::Heading {
                return Some(self.marked(file, &marked.text)?.cures());
            }
            match marked.spot {
                Spot::Heading if table.len() > 1 + usize::from(table.contains(&"patch".into())) => {
                    keys.retain(|(key, _)| {
                        ["ability", "lasting", "field", "state", "args"].contains(&key.as_str()) || table.len() > 3
                    });
                }
                Spot::Heading => {}
                _ => keys.retain(|(key, _)| node.is_none_or(|node| keys::is_wanted(key, node))),
            }
            let ending = if marked.spot == Spot::Key(false) { " = " } else { "" };
            let item = |(key, means): (String, String)| Completion {
                text: format!("{key}{ending}"),
                ..plain(&key, WordSort::Key, &means)
            };
            return Some(keys.into_iter().map(item).collect());
        }
        let path = &all.iter().rfind(|it| holds(it.value))?.path;
        let key = path.last().filter(|key| !PROSE.contains(&key.as_str()))?;
        let body = if let Spot::Quoted(body) = marked.spot { body } else { start };
        let mut items = if key == "on" && marked.text[body..start].trim().is_empty() {
            MOMENTS.iter().map(|(word, means)| plain(word, WordSort::Keyword, means)).collect()
        } else {
            let is_rule =
                marked.spot != Spot::Bare && key != "on" && !["say", "label", "prompt"].contains(&key.as_str());
            let finished = is_rule.then(|| finish_rule(&marked.text, body, start)).flatten();
            let trial = self.marked(file, finished.as_ref().unwrap_or(&marked.text))?;
            let is_member = marked.text[..start].ends_with('.');
            if trial.index.offers.is_empty() { trial.cures() } else { trial.offers(is_member) }
        };
        for item in
            items.iter_mut().filter(|it| marked.spot == Spot::Bare && !["true", "false"].contains(&it.text.as_str()))
        {
            item.text = format!("\"{}\"", item.text);
        }
        Some(items)
    }

    /// The same rules, with another text for one file.
    fn marked(&self, file: FileId, text: &str) -> Option<Self> {
        let (name, mut recipe) = (self.sources().name(file), self.parts().3.clone());
        let file =
            recipe.mods.iter_mut().chain([&mut recipe.ruleset]).chain(&mut recipe.required).find_map(|files| {
                let path = name.strip_prefix(&files.folder)?;
                files.files.iter_mut().find(|file| file.path == path)
            })?;
        file.bytes = text.as_bytes().to_vec().into();
        Some(Self::of(recipe, self.groundwork.clone()))
    }

    fn item(&self, label: &str, symbol: &Symbol, ty: &Type) -> Completion {
        let about = self.paragraphs(symbol).join("\n\n");
        Completion { detail: self.signature(symbol, ty), ..plain(label, self.sort_of(symbol), &about) }
    }

    /// The names that have a meaning at the marker in rule text.
    fn offers(&self, is_member: bool) -> Vec<Completion> {
        let names = self.index.offers.iter().map(|Offer { name, symbol, ty }| self.item(name, symbol, ty));
        let words = KEYWORDS.split(' ').filter(|_| !is_member).map(|word| plain(word, WordSort::Keyword, ""));
        names.chain(words).collect()
    }

    /// What the checker would put in place of the marker.
    fn cures(&self) -> Vec<Completion> {
        let is_marker = |span: Span| self.sources().snippet(span).trim_matches(['"', '\'']).ends_with(CURSOR);
        let Some(report) = self.diagnostics.iter().find(|it| it.place().is_some_and(is_marker)) else {
            return Vec::new();
        };
        if report.message.contains("expected true or false") {
            return ["true", "false"].map(|word| plain(word, WordSort::Keyword, "")).into();
        }
        let before = report.place().map(|place| self.sources().snippet(place)).unwrap_or_default();
        let before = before.trim_matches(['"', '\'']).trim_end_matches(CURSOR);
        let names =
            report.fixes.iter().filter_map(|fix| fix.edits.first()?.text.trim_matches('"').strip_prefix(before));
        let names: Vec<&str> =
            names.filter(|name| name.chars().all(|it| is_letter(it) || ".:-".contains(it))).collect();
        // An id may be in several sections, and the one that has most of these is meant.
        let mut sections: Vec<_> = self.tree().root.iter().collect();
        sections.sort_by_cached_key(|(_, node)| names.iter().filter(|name| node.get(name).is_none()).count());
        let item = |name: &&str| match sections.iter().find(|(_, node)| node.get(name).is_some()) {
            Some((section, _)) => {
                self.item(name, &Symbol::Declared(vec![(*section).clone(), (*name).into()]), &Type::Unknown)
            }
            None => plain(name, WordSort::Field, ""),
        };
        names.iter().map(item).collect()
    }
}
