//! What the workshop asks about a work while it is being written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Package;
use crate::author::cards::{DrawnCard, Paper};
use crate::author::editor::{Caret, Coloured};
use crate::author::forms::{EntryName, FormSchema};
use crate::author::meaning::Meaning;
use crate::source::{Problem, Region};

/// A work, with the text that may not be saved yet.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorkDraft {
    pub place: String,
    /// By path.
    pub texts: BTreeMap<String, String>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct InFile {
    pub draft: WorkDraft,
    pub path: String,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AtCaret {
    pub draft: WorkDraft,
    pub path: String,
    pub caret: Caret,
}

/// What one check of a work finds. Its colours and meanings are those of one file.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Examined {
    /// Whether it can be played.
    pub ok: bool,
    /// What comes before a file's path where a report names it.
    pub root: String,
    pub problems: Vec<Problem>,
    pub colours: Vec<Coloured>,
    pub meanings: Vec<Meaning>,
    /// What it changes of things that were there before.
    pub changes: Vec<String>,
    /// What it adds or changes that a player can be handed, each by its path.
    pub things: Vec<EntryName>,
    /// Of as much as could be read.
    pub schema: Option<FormSchema>,
}

/// A table as it is once every mod has changed it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Resolved {
    #[cfg_attr(test, ts(type = "unknown"))]
    pub values: Value,
    pub card: Option<DrawnCard>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Definition {
    pub region: Region,
    /// Of its whole file.
    pub text: String,
}

/// Starts a game against bots, in which the first seat is handed an entry.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TryOut {
    pub place: String,
    pub thing: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Trial {
    pub game: String,
    pub token: String,
    /// Where the game stands, in a sentence.
    pub note: String,
}

/// Asks for a game as it stands, as the table of a scenario test.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeepMoment {
    pub game: String,
    pub id: String,
}

/// What a ruleset offers to start from.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Starters {
    pub ruleset: Package,
    /// Each with its sentence as `name`.
    pub templates: Vec<Package>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AddStarter {
    pub draft: WorkDraft,
    pub template: String,
    pub name: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Starter {
    /// Tables to put at the end of a file.
    pub text: String,
    /// The mods that they rely on.
    pub requires: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditText {
    pub text: String,
    pub changes: Vec<KeyChange>,
}

/// Sets a key, or with null takes it out.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeyChange {
    pub path: Vec<String>,
    #[cfg_attr(test, ts(type = "unknown"))]
    pub value: Value,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EditedText {
    pub text: String,
    /// All that the text says, or null if it is not TOML.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub values: Value,
}

/// Asks about one table of a work's rules, such as an entry.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AboutTable {
    pub draft: WorkDraft,
    pub path: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PrintCards {
    pub draft: WorkDraft,
    pub paper: Paper,
    pub backs: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Shared {
    /// What follows the `=` of a link. None if it would be too long.
    pub link: Option<String>,
    /// Its only file, if it has only one.
    pub toml: Option<String>,
    pub zip_base64: String,
}

/// What a link holds, shown before it is kept.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Preview {
    pub title: String,
    pub doc: String,
    pub cards: Vec<DrawnCard>,
    /// All that it adds and changes, in players' words.
    pub changes: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestResult {
    pub id: String,
    /// Empty if it passed.
    pub failures: Vec<String>,
    /// Why its passing may prove nothing.
    pub warning: Option<String>,
    /// The last lines of its log.
    pub events: Vec<String>,
}

/// Has bots play some more games with a work and without it.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayMore {
    pub draft: WorkDraft,
    pub players: Option<usize>,
    /// Any fresh number starts a measurement, and the same one goes on with it.
    pub run: u32,
    pub games: u64,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Measured {
    pub report: crate::study::report::Report,
    /// The whole report as a web page.
    pub page: String,
}

/// What can be measured of a work.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Laboratory {
    pub players: Vec<usize>,
    pub usual_players: usize,
    pub experiments: Vec<crate::lab::odds::Form>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunExperiment {
    pub draft: WorkDraft,
    pub id: String,
    pub values: Vec<(String, String)>,
    pub trials: u64,
}
