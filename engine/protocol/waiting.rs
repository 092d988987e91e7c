//! What a game waits for, and what a seat can arrange while it is not asked.

use serde::{Deserialize, Serialize};

use crate::game::Decision;

/// How a wait for hidden cards ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// When all have passed, or after a shared clock.
    #[default]
    Live,
    /// When all have passed.
    Slow,
}

/// Nothing in it depends on another seat's hand.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Waiting {
    pub seats: Vec<usize>,
    pub text: String,
    pub pace: Pace,
    /// The moments at which players may react now.
    pub moments: Vec<Named>,
    pub clock: Option<Clock>,
    /// The seats that have stopped the clock.
    pub held_by: Vec<usize>,
    /// The labels of the reader's answers that the game has not come to yet. `withdraw` drops them.
    pub prepared: Vec<String>,
    /// What the reader will be asked, and may answer already, by `choose` or `confirm` with its number.
    pub early: Option<Decision>,
    /// What the reader may do unasked, such as open a deal. It is answered in the same way.
    pub anytime: Option<Decision>,
    pub orders: Vec<Order>,
    /// What an order can name: the reader's own reactions, and every moment for a hidden card.
    pub cards: Vec<Named>,
    pub all_moments: Vec<Named>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Named {
    pub id: String,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Clock {
    /// In milliseconds since 1970, by the host's time.
    pub until: u64,
    /// How many milliseconds it had when it started.
    pub length: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum OrderKind {
    /// Passes at a moment, whatever is in the hand. Face-up abilities are still asked about.
    SkipMoment,
    /// Has no clock pass for the seat at a moment.
    StopAtMoment,
    SkipCard,
    /// Plays a card at its next chance.
    PlayCard,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Order {
    pub kind: OrderKind,
    /// The id of its card or moment.
    pub about: String,
    pub text: String,
    /// Why it has ended, if it has. It is shown until it is cancelled or given again.
    pub lapsed: Option<String>,
}

/// What a seat does about being waited for. Passing and playing are a `choose`.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum WaitAct {
    /// Stops the clock until the seat has answered.
    Hold,
    /// Drops the seat's `prepared` answers.
    Withdraw,
    /// Gives a standing order, in place of any other about the same card or moment.
    Order {
        kind: OrderKind,
        about: String,
    },
    CancelOrder {
        about: String,
    },
}
