//! Choosing rules, and starting a game.

use serde::{Deserialize, Serialize};

use super::{Listing, ModChanges, Pace, Webhook};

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
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Problem {
    pub severity: &'static str,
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
    pub doc: Option<String>,
    pub r#type: String,
    #[cfg_attr(test, ts(type = "unknown"))]
    pub value: Option<serde_json::Value>,
    pub choices: Vec<SettingChoice>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SettingChoice {
    pub id: String,
    pub name: String,
}

impl Problem {
    pub fn error(report: String) -> Self {
        Self { severity: "error", report }
    }
}
