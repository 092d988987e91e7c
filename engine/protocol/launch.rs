//! Choosing rules, and starting a game.

use serde::{Deserialize, Serialize};

use super::{Listing, ModChanges, Pace, Webhook};
use crate::game::View;

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Catalogue {
    /// What the command line named.
    pub chosen: Chosen,
    pub rulesets: Vec<Package>,
    /// Who can have a seat: `human`, and the bots.
    pub players: Vec<String>,
    pub games: Vec<Listing>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chosen {
    pub ruleset: String,
    pub mods: Vec<String>,
    pub sets: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Package {
    /// As the command line would name it.
    pub id: String,
    pub name: String,
    pub doc: String,
    /// The heading that a mod is listed under.
    pub group: String,
    /// The ids of the packages that it loads with it.
    pub requires: Vec<String>,
    /// Whether it is the host's own, and not bundled.
    pub own: bool,
    pub mods: Vec<Package>,
}

/// What `check` and `launch` take.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct Launch {
    pub ruleset: String,
    pub mods: Option<Vec<String>>,
    pub sets: Option<Vec<String>>,
    pub seats: Option<Vec<String>>,
    pub seed: Option<u64>,
    pub title: Option<String>,
    /// What the people are called, by seat.
    pub names: Option<Vec<String>>,
    pub webhook: Option<Webhook>,
    pub pace: Option<Pace>,
    /// How many seconds the clock of the live pace has.
    pub clock: Option<u64>,
    /// Any fresh text. A launch that repeats it gives the same game.
    pub request: Option<String>,
    /// Whether `check` is to say which seats and settings these rules have.
    pub form: Option<bool>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Verdict {
    pub ok: bool,
    pub problems: Vec<Problem>,
    pub changes: Vec<ModChanges>,
    pub form: Option<LaunchForm>,
    /// The boards as they would be set up, if the seats were given. What is left to chance is `covered`.
    pub preview: Option<View>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    pub severity: &'static str,
    /// One sentence, for a player.
    pub summary: String,
    /// The mods that cause it, as the catalogue names them, and the key of the `sets` entry that does.
    pub mods: Vec<String>,
    pub setting: Option<String>,
    /// With its lines of source, for an author.
    pub report: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LaunchForm {
    pub seats: Vec<String>,
    pub least: usize,
    pub usual: usize,
    pub settings: Vec<Setting>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setting {
    pub id: String,
    pub name: String,
    pub doc: Option<String>,
    pub r#type: String,
    /// With the `sets`, and without them.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub value: Option<serde_json::Value>,
    #[cfg_attr(test, ts(type = "unknown"))]
    pub usual: Option<serde_json::Value>,
    /// Whether it is a list with an item for each seat. A blank item leaves that seat to the rules.
    pub per_seat: bool,
    pub choices: Vec<SettingChoice>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SettingChoice {
    pub id: String,
    pub name: String,
}
