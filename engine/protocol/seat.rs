//! What a seat is told as the game goes on, and what it does.

use serde::{Deserialize, Serialize};

use super::Waiting;
use crate::game::{Decision, Part, View};

/// What a page already has. With a `version`, `seat/state` waits for another.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Position {
    pub version: Option<u64>,
    pub edition: Option<u64>,
    /// How many lines of the log, and how many messages of the chat.
    pub heard: Option<usize>,
    pub chat: Option<usize>,
    /// Whether the page is out of sight, or closing.
    pub hidden: Option<bool>,
    /// Stands for the page, so that a hidden one does not speak for another that is in sight.
    pub tab: Option<String>,
    /// Stands for the browser. Only a few of its requests are kept waiting, and the rest are answered at once.
    pub browser: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct State {
    /// A hash of the rest and not a count, which would tell when others were asked something.
    pub version: u64,
    pub seat: usize,
    /// Grows when answers are taken back or replayed, after which decision numbers and lines of the log come again.
    pub edition: u64,
    /// Grows when the rules are replaced.
    pub replays: u64,
    pub title: String,
    /// How far the game has come, in the rules' words.
    pub stage: String,
    pub seats: Vec<SeatInfo>,
    pub view: Option<View>,
    pub decision: Option<Decision>,
    /// Whether the rules lay the decision out as a form, which `seat/plan` gives.
    pub form: bool,
    /// The id of the option that the rules would pick.
    pub suggestion: Option<String>,
    pub waiting: Waiting,
    pub log: Log,
    pub chat: Chat,
    pub back: Back,
    pub proposal: Option<Proposal>,
    /// The rest of a plan that the game interrupted, or a plan that was just taken back.
    pub offer: Vec<Answer>,
    pub end: Option<End>,
    /// Whether a rule has failed, or the game cannot be saved.
    pub halted: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatInfo {
    /// As the rules call it.
    pub id: String,
    /// What its person is called.
    pub name: Option<String>,
    /// `human`, or a bot's name.
    pub player: String,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Log {
    /// The index of the first of these lines.
    pub from: usize,
    pub lines: Vec<String>,
    /// The same lines, in parts.
    pub entries: Vec<LogEntry>,
    /// The index of the first line since the seat last decided.
    pub since: usize,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LogEntry {
    pub parts: Vec<Part>,
    /// Whether it names the reader.
    pub mine: bool,
    /// Whether it is about the table and not the game, as a rewind is.
    pub table: bool,
    /// Whether it goes with a panel on the stage.
    pub staged: bool,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chat {
    pub from: usize,
    pub messages: Vec<Message>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Message {
    pub seat: usize,
    /// The one other seat that reads it, if it is private.
    pub to: Option<usize>,
    pub text: String,
    /// In milliseconds since 1970.
    pub time: u64,
}

/// What a seat can take back.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Back {
    /// Whether `back` works now. If not, `reason` says why.
    pub free: bool,
    pub reason: String,
    /// Its recent answers, the newest first, to any of which it may ask the table to go back.
    pub answers: Vec<PastAnswer>,
    /// Whether the last rewind can be reversed.
    pub restore: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastAnswer {
    pub number: u64,
    pub prompt: String,
    pub label: String,
}

/// A rewind that the table is asked about.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Proposal {
    pub id: u64,
    pub seat: usize,
    pub text: String,
    /// The first line of the reader's log that would go.
    pub from: usize,
    /// The seats that have yet to agree.
    pub awaited: Vec<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct End {
    pub winners: Vec<usize>,
    pub scores: Vec<i64>,
    /// As text, since it is too wide for JavaScript.
    pub seed: String,
}

/// One answer of a plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Answer {
    pub ask: String,
    pub id: String,
}

/// What a seat does, unless it is a `WaitAct`. It is sent in one object with a `Position`.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Act {
    Choose {
        number: u64,
        id: String,
    },
    /// Gives a whole plan, for as long as the game goes as planned.
    Confirm {
        number: u64,
        answers: Vec<Answer>,
    },
    DropOffer,
    /// Takes back the seat's last answer, or its last plan.
    Back,
    /// Asks the table to go back to the seat's decision of this number.
    AskBack {
        number: u64,
    },
    /// Reverses the last rewind, or asks the table to.
    Restore,
    Agree {
        proposal: u64,
        yes: bool,
    },
    Name {
        name: String,
    },
    Say {
        text: String,
        #[cfg_attr(test, ts(optional))]
        to: Option<usize>,
        /// Any fresh text. A request that repeats it is not carried out again.
        #[cfg_attr(test, ts(optional))]
        request: Option<String>,
    },
    /// Gives the seat to a bot, or with `human` takes it back.
    HandOver {
        bot: String,
    },
}

/// What `seat/why` takes.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Question {
    pub question: String,
}
