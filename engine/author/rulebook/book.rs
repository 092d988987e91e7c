//! What a rulebook says, apart from how it looks.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::author::diff::{self, Summary, words};
use crate::author::meaning::Speaker;
use crate::author::outline::{Outline, outline};
use crate::compile::index_of;
use crate::game::Rules;
use crate::package::{Node, Tree, capitalised};

/// How many levels of steps the sequence of play shows.
const DEPTH: usize = 3;

#[derive(Serialize)]
pub struct Book<'a> {
    pub title: &'a str,
    pub mods: Vec<Summary>,
    pub sequence: Outline<'a>,
    /// The lists of steps that the sequence of play does not reach.
    pub procedures: Vec<Outline<'a>>,
    pub chapters: Vec<Chapter>,
    /// The names of the mods that add or change each entry, by its path.
    #[serde(skip)]
    pub changers: FxHashMap<String, Vec<String>>,
}

#[derive(Serialize)]
pub struct Chapter {
    pub title: String,
    pub articles: Vec<Article>,
}

#[derive(Serialize)]
pub struct Article {
    pub path: String,
    pub name: String,
    pub paragraphs: Vec<String>,
    /// What each of its abilities really does.
    pub does: Vec<String>,
    /// Its fields that hold data, by name.
    pub facts: Vec<(String, String)>,
    /// The names of the mods that add or change it.
    pub mods: Vec<String>,
}

impl<'a> Book<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        let (tree, mods) = (rules.tree(), diff::summaries(rules));
        let index = index_of(tree, rules.sources());
        let speaker = Speaker::new(rules.program(), tree, &index);
        let mut sequence = outline(rules, rules.program().start, DEPTH);
        let mut changers = FxHashMap::<String, Vec<String>>::default();
        for (summary, change) in mods.iter().flat_map(|it| it.changes.iter().map(move |change| (it, change))) {
            let names = changers.entry(change.path.split('.').take(2).collect::<Vec<_>>().join(".")).or_default();
            if !names.contains(&summary.name) {
                names.push(summary.name.clone());
            }
        }
        let chapter = |section: &str, title: String| {
            let entries = tree.root.get(section).and_then(Node::table).into_iter().flatten();
            let entries = entries.filter(|(_, node)| !tree.test_files.contains(&node.key.file));
            let articles = entries.filter_map(|(id, _)| article(tree, section, id, &changers, &speaker)).collect();
            Chapter { title, articles }
        };

        let mut chapters = vec![chapter("setting", "Settings".into()), chapter("ability", "General rules".into())];
        chapters[1].articles.retain(|rule| !rule.does.is_empty());
        let kinds = tree.ids("kind").unwrap_or_default().into_iter().filter(|&kind| kind != "game");
        let mut kinds: Vec<_> = kinds.map(|kind| chapter(kind, capitalised(&words::spaced(kind)))).collect();
        // Cards come before the kinds that are only numbers or names.
        kinds.sort_by_key(|kind| (kind.articles.iter().all(|it| it.paragraphs.is_empty()), kind.title.clone()));
        chapters.extend(kinds);
        let (mut steps, mut procedures) = (chapter("step", "Other steps".into()), procedures(rules, &sequence));
        let told = procedures.iter().chain([&sequence]).flat_map(flattened);
        let told: FxHashSet<String> = told.map(|outline| format!("step.{}", outline.step)).collect();
        steps.articles.retain(|step| !step.paragraphs.is_empty() && !told.contains(&step.path));
        steps.articles.sort_by(|a, b| a.name.cmp(&b.name));
        chapters.push(steps);
        chapters.retain(|chapter| !chapter.articles.is_empty());
        procedures.iter_mut().chain([&mut sequence]).for_each(|outline| for_players(outline, tree, &speaker));
        Self { title: &tree.name, mods, sequence, procedures, chapters, changers }
    }
}

/// Puts players' words in place of authors' notes and rule text.
fn for_players<'a>(outline: &mut Outline<'a>, tree: &'a Tree, speaker: &Speaker) {
    outline.doc = tree.root.get("step").and_then(|steps| steps.get(outline.step)?.get("text")?.text()).unwrap_or("");
    outline.when = outline.item.map(|item| speaker.occasion(item)).unwrap_or_default();
    outline.steps.iter_mut().for_each(|inner| for_players(inner, tree, speaker));
}

fn article(
    tree: &Tree,
    section: &str,
    id: &str,
    changers: &FxHashMap<String, Vec<String>>,
    speaker: &Speaker,
) -> Option<Article> {
    let path = [section, id].map(String::from);
    let entry = tree.inspect(&path)?.value;
    Some(Article {
        name: words::name_of(tree, &path),
        paragraphs: words::prose(section, &entry),
        does: if section == "step" {
            Vec::new()
        } else {
            speaker.meanings(section, id).into_iter().map(|it| it.does).collect()
        },
        facts: words::facts(tree, section, &entry),
        mods: changers.get(&path.join(".")).cloned().unwrap_or_default(),
        path: path.join("."),
    })
}

/// The largest first, and none that is drawn inside another.
fn procedures<'a>(rules: &'a Rules, sequence: &Outline<'a>) -> Vec<Outline<'a>> {
    let is_list = |id: &str| rules.tree().root.get("step").and_then(|steps| steps.get(id)?.get("steps")).is_some();
    let lists = rules.program().steps.keys().enumerate().filter(|(_, id)| is_list(id));
    let mut lists: Vec<_> = lists.map(|(step, _)| outline(rules, step, DEPTH - 1)).collect();
    lists.sort_by_cached_key(|list| std::cmp::Reverse(flattened(list).len()));
    let opened = |outline: &Outline<'a>| -> Vec<&'a str> {
        flattened(outline).into_iter().filter(|it| !it.steps.is_empty()).map(|it| it.step).collect()
    };
    let mut drawn = FxHashSet::from_iter(opened(sequence));
    lists.retain(|list| {
        let is_new = list.steps.len() > 1 && !drawn.contains(list.step);
        drawn.extend(if is_new { opened(list) } else { Vec::new() });
        is_new
    });
    lists
}

fn flattened<'a, 'b>(outline: &'b Outline<'a>) -> Vec<&'b Outline<'a>> {
    [outline].into_iter().chain(outline.steps.iter().flat_map(flattened)).collect()
}
