//! What a rulebook says, apart from how it looks.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::cli::diff::{self, Summary, phrases};
use crate::cli::outline::{Outline, outline};
use crate::game::Rules;
use crate::package::{Node, Tree, capitalised};

/// How many levels of steps the sequence of play shows.
const DEPTH: usize = 3;

#[derive(Serialize)]
pub struct Book<'a> {
    pub title: &'a str,
    pub mods: Vec<Summary>,
    pub sequence: Outline<'a>,
    pub chapters: Vec<Chapter<'a>>,
}

#[derive(Serialize)]
pub struct Chapter<'a> {
    pub title: String,
    pub doc: &'a str,
    pub articles: Vec<Article>,
}

#[derive(Serialize)]
pub struct Article {
    pub path: String,
    pub name: String,
    pub paragraphs: Vec<String>,
    /// Its fields that hold data, by name.
    pub facts: Vec<(String, String)>,
    /// The names of the mods that add or change it.
    pub mods: Vec<String>,
}

impl<'a> Book<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        let (tree, mods) = (rules.tree(), diff::summaries(rules));
        let sequence = outline(rules, rules.program().start, DEPTH);
        let mut changers = FxHashMap::<String, Vec<String>>::default();
        for (summary, change) in mods.iter().flat_map(|it| it.changes.iter().map(move |change| (it, change))) {
            let names = changers.entry(change.path.split('.').take(2).collect::<Vec<_>>().join(".")).or_default();
            if !names.contains(&summary.name) {
                names.push(summary.name.clone());
            }
        }
        let chapter = |section: &str, title: String| {
            let doc = tree.root.get("kind").and_then(|kinds| kinds.get(section)?.get("doc")?.text());
            let entries = tree.root.get(section).and_then(Node::table).into_iter().flatten();
            let entries = entries.filter(|(_, node)| !tree.test_files.contains(&node.key.file));
            let articles = entries.filter_map(|(id, _)| article(tree, section, id, &changers)).collect();
            Chapter { title, doc: doc.unwrap_or(""), articles }
        };

        let mut chapters = vec![chapter("setting", "Settings".into()), chapter("ability", "General rules".into())];
        let kinds = tree.ids("kind").unwrap_or_default().into_iter().filter(|&kind| kind != "game");
        let mut kinds: Vec<_> = kinds.map(|kind| chapter(kind, capitalised(&phrases::spaced(kind)))).collect();
        // Cards come before the kinds that are only numbers or names.
        kinds.sort_by_key(|kind| (kind.articles.iter().all(|it| it.paragraphs.is_empty()), kind.title.clone()));
        chapters.extend(kinds);
        let (mut steps, told) = (chapter("step", "Other steps".into()), steps_in(&sequence));
        steps.articles.retain(|step| !step.paragraphs.is_empty() && !told.contains(&step.path));
        steps.articles.sort_by(|a, b| a.name.cmp(&b.name));
        chapters.push(steps);
        chapters.retain(|chapter| !chapter.articles.is_empty());
        Self { title: &tree.name, mods, sequence, chapters }
    }
}

fn article(tree: &Tree, section: &str, id: &str, changers: &FxHashMap<String, Vec<String>>) -> Option<Article> {
    let path = [section, id].map(String::from);
    let entry = tree.inspect(&path)?.value;
    Some(Article {
        name: phrases::name_of(tree, &path),
        paragraphs: phrases::prose(&entry),
        facts: phrases::facts(tree, section, &entry),
        mods: changers.get(&path.join(".")).cloned().unwrap_or_default(),
        path: path.join("."),
    })
}

fn steps_in(outline: &Outline) -> FxHashSet<String> {
    outline.steps.iter().flat_map(steps_in).chain([format!("step.{}", outline.step)]).collect()
}
