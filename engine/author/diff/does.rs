//! Puts beside each change what the changed rule now really does.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Change;
use super::phrases::COSMETIC;
use super::words::spaced;
use crate::author::meaning::{Meaning, Speaker};
use crate::compile::keys::ABILITY_KEYS;

pub fn tell(changes: Vec<Change>, speaker: &Speaker) -> Vec<Change> {
    let (mut known, mut told) = (FxHashMap::<String, Vec<Meaning>>::default(), FxHashSet::default());
    let mut all = Vec::new();
    for mut change in changes {
        let path = change.path.clone();
        let [section, id, keys @ ..] = &path.split('.').collect::<Vec<_>>()[..] else {
            all.push(change);
            continue;
        };
        let entry = format!("{section}.{id}");
        let meanings = known.entry(entry.clone()).or_insert_with(|| speaker.meanings(section, id));
        let holds =
            |outer: &str, inner: &str| inner.strip_prefix(outer).is_some_and(|it| it.is_empty() || it.starts_with('.'));
        let is_cosmetic = keys.last().is_some_and(|key| COSMETIC.contains(key) || ["name", "text"].contains(key));
        let is_touched = |meaning: &&Meaning| match keys.first() {
            _ if is_cosmetic || change.folded => false,
            Some(&"lasting") => true,
            Some(key) if meaning.path == entry => ABILITY_KEYS.contains(key),
            Some(_) => holds(&meaning.path, &path) || holds(&path, &meaning.path),
            None => !change.inner,
        };
        let touched: Vec<&Meaning> = meanings.iter().filter(is_touched).collect();
        let is_new = change.before.is_none()
            && (keys.is_empty() && *section == "ability" || keys.first() == Some(&"ability") && keys.len() <= 2);
        change.inner |= is_new && touched.is_empty();
        let untold = touched.iter().filter(|meaning| told.insert(meaning.path.clone()));
        change.does = untold.map(|meaning| meaning.does.clone()).collect();
        if change.inner && !change.does.is_empty() {
            // The rule text is for authors, and what it now does is for everyone.
            let what = if *section == "ability" { "rule".into() } else { spaced(section) };
            let text = format!("{} ({what}) now works like this:", change.name);
            all.push(Change { text, inner: false, ..change.clone() });
            change.does.clear();
        }
        change.folded |= change.inner && !touched.is_empty();
        all.push(change);
    }
    // A change that has no words of its author's is told by what it does.
    for change in all.iter_mut().filter(|it| it.text.ends_with(':') || it.text.ends_with(&format!(": {}.", it.name))) {
        change.text = [&change.text].into_iter().chain(&change.does).cloned().collect::<Vec<_>>().join(" ");
    }
    all
}
