//! What a game waits for.

use serde::{Deserialize, Serialize};

/// The same for every seat, so it tells no more than a real table would.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Waiting {
    pub seats: Vec<usize>,
    pub text: String,
}

/// What a seat does about being waited for.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum WaitAct {
    /// Ends a standing pass.
    AskAgain { class: String },
}
