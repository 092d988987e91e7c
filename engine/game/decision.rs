//! A decision and its options, as their player reads them.

use serde::Serialize;

use super::Part;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Decision {
    pub seat: usize,
    /// Counted for each seat, from 1.
    pub number: u64,
    /// Which question of the rules this is, however it is worded.
    pub ask: String,
    /// The innermost step that is running.
    pub step: String,
    /// Whether it is a timing window, in which the player may use abilities.
    pub reaction: bool,
    pub prompt: String,
    /// The prompt again.
    pub parts: Vec<Part>,
    /// The prompt with its changing parts left out, which is the same each time that a rule asks it.
    #[serde(skip)]
    pub class: String,
    pub options: Vec<Choice>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Choice {
    pub id: String,
    pub kind: ChoiceKind,
    pub label: String,
    /// The label again.
    pub parts: Vec<Part>,
    /// The description of the card or the ability, if it has one.
    pub detail: String,
    /// The id of the thing that it picks or uses, if the player can see one, and the seat that controls that.
    pub about: String,
    pub owner: Option<usize>,
    /// That thing's entry, as `KIND.ID`.
    pub entry: Option<String>,
    /// Whether it comes from a step's menu, so that the decision is asked again after it.
    pub aside: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChoiceKind {
    /// An item of a list.
    #[default]
    Pick,
    /// An item of a list of numbers, which is shown as that number.
    Number,
    Yes,
    No,
    Branch,
    Ability,
    /// Takes none of the others.
    Pass,
}

impl Decision {
    /// The index of the option with this id.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.options.iter().position(|option| option.id == id)
    }

    /// The index of the option that takes none of the others, if the player may.
    pub fn pass(&self) -> Option<usize> {
        self.options.iter().position(|option| option.kind == ChoiceKind::Pass)
    }
}
