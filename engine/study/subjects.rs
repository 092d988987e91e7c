//! Which entries a change is about, and which seat is handed which in each game.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use indexmap::{IndexMap, IndexSet};

use super::report::Control;
use crate::bots::mix;
use crate::game::{Gift, Rules};
use crate::package::{Node, Tree};

/// Keys that only people read.
const WORDING: [&str; 3] = ["name", "text", "doc"];

pub struct Subject {
    pub gift: Gift,
    pub parts: Vec<String>,
    pub control: Control,
    /// What the baseline hands out in its place: one of these, or nothing if there are none.
    pub stand_ins: Vec<Gift>,
}

pub struct Subjects {
    pub all: Vec<Subject>,
    pub not_handed: Vec<String>,
    /// Those that compete for seats, since each is an entry of one kind or is part of one. The largest come first.
    rivals: Vec<Vec<usize>>,
}

/// One subject's place in one pair of games.
pub struct Dealt<'a> {
    pub subject: usize,
    pub seat: usize,
    pub stand_in: Option<&'a Gift>,
    /// The same for rivals. None for one that is there for everybody.
    pub group: Option<u64>,
}

impl Subjects {
    /// The entries that any of the variants adds or changes, and all that the mod with the id `author` wrote.
    pub fn find(baseline: &Rules, variants: &[&Rules], author: Option<&str>) -> Self {
        let changed = variants[0];
        let mut paths: IndexSet<String> = variants.iter().flat_map(|it| touched(baseline.tree(), it.tree())).collect();
        paths.extend(author.into_iter().flat_map(|id| written_by(changed.tree(), id)));
        let gifts = changed.gifts(paths.iter().map(String::as_str));
        let handed: BTreeSet<&String> = gifts.iter().map(|gift| &gift.path).collect();
        let is_left_out = |path: &&String| !handed.contains(path) && can_act(changed, path) && !has(baseline, path);
        let not_handed = paths.iter().filter(is_left_out).cloned().collect();

        let mut families = IndexMap::<String, Vec<Gift>>::new();
        for gift in gifts {
            families.entry(gift.wholes.last().unwrap_or(&gift.path).clone()).or_default().push(gift);
        }
        let (mut all, mut rivals) = (Vec::<Subject>::new(), BTreeMap::<String, Vec<usize>>::new());
        for (head, family) in &families {
            // Several members of a family are measured as the smallest whole that holds them all.
            let holds_all =
                |path: &&String| family.iter().all(|gift| gift.path == **path || gift.wholes.contains(path));
            let whole = [&family[0].path].into_iter().chain(&family[0].wholes).find(holds_all).unwrap_or(head);
            let Some(gift) = changed.gifts([whole.as_str()]).pop() else { continue };
            let parts = family.iter().map(|part| part.path.clone()).filter(|part| part != whole).collect();
            let same = baseline.gifts([&gift.path].into_iter().chain(&gift.wholes).map(String::as_str));
            let (control, stand_ins) = match same.into_iter().next() {
                Some(same) if same.path == gift.path => (Control::Before, vec![same]),
                Some(whole) => (Control::Without, vec![whole]),
                None => {
                    let mut peers = baseline.gifts(changed.peers(gift.entry).iter().map(String::as_str));
                    peers.retain(|peer| peer.wholes.is_empty() && !families.contains_key(&peer.path));
                    (if peers.is_empty() { Control::Without } else { Control::Peers }, peers)
                }
            };
            rivals.entry(head.split('.').next().unwrap_or_default().to_owned()).or_default().push(all.len());
            all.push(Subject { gift, parts, control, stand_ins });
        }
        let mut rivals: Vec<Vec<usize>> = rivals.into_values().collect();
        let weight = |&at: &usize| (!all[at].gift.shared, all[at].parts.len());
        rivals.sort_by_key(|group| Reverse(group.iter().map(weight).max()));
        Self { all, not_handed, rivals }
    }

    /// In each run of as many seeds as there are seats, a subject of the first kind sits in every seat once. The others
    /// draw lots for each game: two that went round together would share a holder for a whole run, and those games
    /// would not be independent.
    ///
    /// Rivals sit apart, and leave one seat free, so that they are not measured only against one another. If there are
    /// too many for that, they take turns.
    pub fn deal(&self, seed: u64, players: usize) -> Vec<Dealt<'_>> {
        let mut dealt = Vec::new();
        for (group, rivals) in (1..).zip(&self.rivals) {
            let run = if group == 1 { players as u64 } else { 1 };
            let (round, turn) = (seed / run, (seed % run) as usize);
            let mut seats: Vec<usize> = (0..players).collect();
            seats.sort_by_key(|&seat| mix(mix(round ^ mix(group)) ^ seat as u64));
            let at_once = rivals.len().min((players - 1).max(1));
            let first = (round % rivals.len() as u64) as usize * at_once;
            let mut taken: Vec<&str> = Vec::new();
            for (place, seat) in seats.into_iter().take(at_once).enumerate() {
                let subject = rivals[(first + place) % rivals.len()];
                let stand_ins = &self.all[subject].stand_ins;
                let lot = (mix(mix(seed) ^ subject as u64) % stand_ins.len().max(1) as u64) as usize;
                let stand_in = stand_ins[lot..].iter().chain(stand_ins).find(|gift| !taken.contains(&&*gift.path));
                taken.extend(stand_in.map(|gift| gift.path.as_str()));
                let group = (!self.all[subject].gift.shared).then_some(group);
                dealt.push(Dealt { subject, seat: (seat + turn) % players + 1, stand_in, group });
            }
        }
        dealt
    }
}

/// The entries that are new, or that differ in more than their wording and what they take from another through `like`.
fn touched(before: &Tree, after: &Tree) -> Vec<String> {
    let differences = after.differences_from(before);
    let paths: BTreeSet<String> = differences.iter().map(|difference| difference.path.join(".")).collect();
    let entry = |path: &[String]| {
        let (entry, keys) = (path.get(..2)?.join("."), &path[2..]);
        let is_inherited = |model: &String| !keys.is_empty() && paths.contains(&format!("{model}.{}", keys.join(".")));
        let is_wording = keys.last().is_some_and(|key| WORDING.contains(&key.as_str()));
        (!is_wording && !after.models.get(&entry).is_some_and(is_inherited)).then_some(entry)
    };
    differences.iter().filter_map(|difference| entry(&difference.path)).collect()
}

fn written_by(tree: &Tree, id: &str) -> Vec<String> {
    let is_its = |node: &Node| tree.packages.get(node.package).is_some_and(|package| package.id == id);
    let has_a_part = |path: &Vec<String>| {
        let entry = path.get(1).and_then(|id| tree.root.get(&path[0])?.get(id));
        entry.is_some_and(|entry| entry.descendants().into_iter().any(is_its))
    };
    tree.entry_paths().into_iter().filter(has_a_part).map(|path| path.join(".")).collect()
}

fn has(rules: &Rules, path: &str) -> bool {
    rules.entry_at(path).is_some()
}

/// Whether a path is that of an entry which is more than a word, such as a colour.
fn can_act(rules: &Rules, path: &str) -> bool {
    let kind = path.split_once('.').and_then(|(kind, _)| rules.tree().root.get("kind")?.get(kind));
    has(rules, path) && kind.is_some_and(|kind| kind.get("field").is_some())
}
