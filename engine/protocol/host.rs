//! The host's games.

use serde::{Deserialize, Serialize};

use super::Problem;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    pub id: String,
    pub title: String,
    /// The names of the ruleset and its mods.
    pub rules: String,
    /// In seconds since 1970.
    pub created: u64,
    pub edition: u64,
    #[serde(flatten)]
    pub progress: Progress,
    pub seats: Vec<Link>,
    /// The token of the link for those who only watch.
    pub spectator: String,
    pub webhook: Option<Webhook>,
    pub pace: super::Pace,
    /// How many seconds the clock of the live pace has.
    pub clock: u64,
    /// Why the webhook's last message did not arrive.
    pub webhook_problem: Option<String>,
    /// Why the game cannot be opened, or cannot go on.
    pub problem: Option<String>,
}

/// How far a game has come, as anybody may know.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    pub stage: String,
    pub waiting: String,
    pub result: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Link {
    /// As the rules call the seat.
    pub id: String,
    /// What its person is called, or else its id.
    pub name: String,
    /// `human`, or a bot's name.
    pub player: String,
    /// None for a seat that no person has had.
    pub token: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Webhook {
    pub url: String,
    pub form: WebhookForm,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum WebhookForm {
    Discord,
    Slack,
}

/// What the host does to a game.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Manage {
    pub game: String,
    /// Needed to go back or to replay, so that a repeat is refused.
    #[cfg_attr(test, ts(optional))]
    pub edition: Option<u64>,
    #[serde(flatten)]
    pub act: HostAct,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum HostAct {
    Rename {
        title: String,
    },
    Remove,
    /// Gives a seat to `human` or to a bot.
    Seat {
        seat: usize,
        player: String,
    },
    /// Replaces the link with this token. Seat 0's is the spectators'.
    NewLink {
        seat: usize,
        token: String,
    },
    Webhook {
        webhook: Option<Webhook>,
    },
    Pace {
        pace: super::Pace,
        #[cfg_attr(test, ts(optional))]
        clock: Option<u64>,
    },
    /// Takes back a seat's last answer if the seat itself could, and otherwise asks the table.
    Back {
        seat: usize,
    },
    /// Gives the answers again under today's files. Unless all fit, `keeps` must say how many do.
    Replay {
        #[cfg_attr(test, ts(optional))]
        keeps: Option<usize>,
    },
    /// Goes back to the game as it was before the last replay or revert.
    Revert,
    /// Lets bots that play alone go at full speed.
    Hurry,
}

/// What `playtest` takes.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Watch {
    pub game: String,
    /// The seat whose view is tried.
    pub seat: Option<usize>,
    /// That of the last reply.
    pub stamp: Option<u64>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Playtest {
    pub files: RuleFiles,
    /// The report of a rule that has failed.
    pub fault: Option<String>,
    /// Whether there is a replay to go back from.
    pub revert: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuleFiles {
    /// Stands for the files as they are now and, if they have changed, for the game as it is now.
    pub stamp: u64,
    /// None if the page has seen this stamp, or the files are those of the game.
    pub edit: Option<Edit>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edit {
    pub ok: bool,
    pub problems: Vec<Problem>,
    /// How many of the game's answers a replay would keep.
    pub keeps: usize,
    pub answers: usize,
    pub text: String,
}
