//! The keys that a table may have, by where it stands, each with what it means.

use super::Editor;
use super::names::unpatched;
use crate::author::search::about;
use crate::compile::keys::{self, TABLES};
use crate::package::{MANIFEST_KEYS, Node, RELATIVE_CHANGES, Value, bare};

type Keys = Vec<(String, String)>;

const DOC: (&str, &str) = ("doc", "A note for authors, on what it is for");
const OPENINGS: [(&str, &str); 3] = [
    ("patch", "Changes what is already there"),
    ("remove", "Takes entries out of the game"),
    ("with", "What applies only when another mod is loaded"),
];

fn owned(keys: &[(&str, &str)]) -> Keys {
    keys.iter().map(|&(key, means)| (key.to_owned(), means.to_owned())).collect()
}

fn explained(groups: &[&[&str]]) -> Keys {
    let table = |group: &&[&str]| TABLES.iter().find(|(_, keys)| keys.iter().map(|(key, _)| key).eq(*group));
    groups.iter().filter_map(table).flat_map(|(_, keys)| owned(keys)).chain(owned(&[DOC])).collect()
}

impl Editor {
    /// `path` is as a file writes it.
    pub(super) fn keys_under(&self, written: &[String]) -> Keys {
        const ABILITY: &[&[&str]] = &[keys::VERBS, keys::SCOPE_KEYS, keys::ACT_KEYS, keys::CHANGE_KEYS];
        let (path, is_patch) = unpatched(written);
        let members = |node: Option<&Node>| -> Keys {
            let members = node.and_then(Node::table).into_iter().flatten();
            members.map(|(key, it)| (bare(key).to_owned(), about(it).to_owned())).collect()
        };
        let sections = || {
            let own = keys::SECTION_KEYS.iter().map(|(section, _)| ((*section).to_owned(), String::new()));
            members(self.node(&["kind"])).into_iter().chain(own).collect::<Keys>()
        };
        let path: Vec<&str> = path.iter().map(String::as_str).collect();
        let held = self.node(&path).map(|node| &node.value);
        match path[..] {
            [] if is_patch => sections(),
            [] => [owned(&OPENINGS), sections()].concat(),
            ["remove"] => sections(),
            ["mod" | "ruleset" | "library"] => owned(MANIFEST_KEYS),
            ["game"] => explained(&[keys::GAME_KEYS]),
            [section] if is_patch => members(self.node(&[section])),
            [section, _] if self.program().kinds.contains_key(section) && section != "zone" => {
                let fields = ["field", "state"].map(|group| members(self.node(&["kind", section, group])));
                [fields.concat(), explained(&[&[keys::ENTRY_KEYS], ABILITY].concat())].concat()
            }
            [section, _] => {
                let known = keys::SECTION_KEYS.iter().find(|(name, _)| *name == section);
                known.map_or_else(Keys::new, |(_, groups)| explained(groups))
            }
            [_, _, .., "ability", _] => explained(&[ABILITY, &[keys::WORDING_KEYS]].concat()),
            [_, _, "lasting", _] => explained(&[ABILITY, &[keys::WORDING_KEYS, keys::LASTING_KEYS]].concat()),
            ["kind", _, "field" | "state", _] => explained(&[keys::FIELD_KEYS, keys::CODE_KEYS]),
            [_, _, .., "args" | "state", _] => explained(&[keys::VARIABLE_KEYS]),
            [_, _, .., "choose", _] => explained(&[keys::TARGET_KEYS]),
            [_, _, .., "once_per"] => explained(&[keys::ONCE_KEYS]),
            ["board", _, "mark", _] => explained(&[keys::MARK_KEYS, keys::CELL_MARK_KEYS]),
            ["panel", _, "mark", _] => explained(&[keys::MARK_KEYS, keys::PANEL_MARK_KEYS]),
            ["step", _, "steps"] if !is_patch => explained(&[keys::ITEM_KEYS]),
            [_, _, .., "ability" | "lasting" | "choose" | "field" | "state" | "args"] if is_patch => {
                members(self.node(&path))
            }
            [_, _, _] if is_patch => match held {
                Some(Value::Int(_)) => owned(&RELATIVE_CHANGES[..2]),
                Some(Value::List(_)) => owned(&RELATIVE_CHANGES[2..]),
                _ => owned(RELATIVE_CHANGES),
            },
            _ => Keys::new(),
        }
    }
}

/// Whether a key still makes sense in a table: it is not there, and does not belong with another verb.
pub(super) fn is_wanted(key: &str, table: &Node) -> bool {
    let verb = keys::VERBS.iter().find(|verb| table.get(verb).is_some());
    let barred: &[&[&str]] = match verb.copied() {
        None => &[],
        Some("on" | "offer") => &[keys::VERBS, keys::CHANGE_KEYS],
        Some("modify") => &[keys::VERBS, keys::ACT_KEYS],
        Some(_) => &[keys::VERBS, keys::ACT_KEYS, keys::CHANGE_KEYS],
    };
    table.get(key).is_none() && !barred.iter().any(|group| group.contains(&key))
}
