//! Finds the steps, queries, settings, state and cards that a word is about, and then those whose rules have it.

use crate::package::{Node, Tree};

/// The keys whose text is written for people.
const PROSE: [&str; 3] = ["name", "doc", "text"];
/// What a mod hooks comes first.
const FIRST: [&str; 5] = ["setting", "step", "query", "menu", "ability"];

/// The paths and entries in which every word is found, the likeliest first.
pub fn search<'a>(tree: &'a Tree, phrase: &str) -> Vec<(String, &'a Node)> {
    let phrase = phrase.to_lowercase();
    let words: Vec<&str> = phrase.split([' ', '_']).filter(|word| !word.is_empty()).collect();
    let has_all = |text: &str| words.iter().all(|word| text.contains(word));
    let mut found = candidates(tree);
    let is_about = |path: &str, node: &Node| has_all(&format!("{} {}", own_name(path), prose(node)).to_lowercase());
    let in_rules = |node: &Node| is_in_rules(node, &phrase);
    found.retain(|(path, node)| is_about(path, node) || in_rules(node));
    let rank = |path: &str| FIRST.iter().position(|first| path.split('.').next() == Some(first)).unwrap_or(FIRST.len());
    found.sort_by_cached_key(|(path, node)| (!has_all(own_name(path)), !is_about(path, node), rank(path)));
    found
}

/// Whether one of an entry's rules has every word, as it was typed.
fn is_in_rules(entry: &Node, phrase: &str) -> bool {
    let has_all = |text: &str| phrase.split_whitespace().all(|word| text.contains(word));
    entry.descendants().iter().filter_map(|node| node.text()).any(|text| has_all(&text.to_lowercase()))
}

/// An entry's own line on what it is.
pub fn about(node: &Node) -> &str {
    PROSE.iter().rev().find_map(|key| node.get(key)?.text()).unwrap_or("")
}

/// Every entry but the tests, synonyms and terms, and each field and state of a kind.
fn candidates(tree: &Tree) -> Vec<(String, &Node)> {
    fn members<'a>(path: &str, node: &'a Node) -> Vec<(String, &'a Node)> {
        node.table().into_iter().flatten().map(|(id, member)| (format!("{path}.{id}"), member)).collect()
    }
    let sections =
        tree.root.iter().filter(|(section, _)| !matches!(section.as_str(), "test" | "game" | "synonym" | "text_term"));
    let mut all: Vec<_> = sections.flat_map(|(section, node)| members(section, node)).collect();
    for (kind, node) in tree.root.get("kind").map(|kinds| members("kind", kinds)).unwrap_or_default() {
        let groups = ["field", "state"].into_iter().filter_map(|group| Some((group, node.get(group)?)));
        all.extend(groups.flat_map(|(group, node)| members(&format!("{kind}.{group}"), node)));
    }
    all
}

fn own_name(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// What an entry and its abilities say of themselves.
fn prose(node: &Node) -> String {
    let abilities = node.get("ability").and_then(Node::table).into_iter().flat_map(|table| table.values());
    let texts = abilities.chain([node]).flat_map(|part| PROSE.iter().filter_map(|key| part.get(key)?.text()));
    texts.collect::<Vec<_>>().join(" ")
}
