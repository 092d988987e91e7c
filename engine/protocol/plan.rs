//! A plan: several answers that a seat puts together, changes freely, and confirms once.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Answer;
use crate::game::{ChoiceKind, Mark, Panel, Part};

/// What `seat/plan` takes. It changes nothing, and the server keeps none of it.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Draft {
    /// That of the open decision.
    pub number: u64,
    pub edition: u64,
    /// An option of it that interrupts it, such as opening a deal. The plan is then all that comes of that option.
    pub opening: Option<String>,
    /// By a form's key, all that is picked in it. A form that is left out is filled in as the rules say.
    pub picks: BTreeMap<String, Vec<Picked>>,
    /// Answers to start from, such as a state's `offer`.
    pub answers: Vec<Answer>,
    /// Whether to work out the odds, which takes a while.
    pub odds: bool,
}

/// Of things that are alike only one is offered at a time, so where the id is not offered the label serves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Picked {
    pub id: String,
    pub label: String,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Plan {
    pub forms: Vec<Form>,
    /// What to confirm.
    pub answers: Vec<Answer>,
    /// The key of the form that needs a pick before the plan is whole.
    pub needs: Option<String>,
    pub cautions: Vec<String>,
    /// What the log would say, if nobody reacts.
    pub lines: Vec<Vec<Part>>,
    /// Whether the plan ends because dice are rolled or something hidden is shown.
    pub chance: bool,
    /// Each mark counts per cent.
    pub odds: Vec<Panel>,
}

/// One question of a plan, or one that is asked again and again.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form {
    pub key: String,
    /// The key of the form whose pick led to this one.
    pub under: Option<String>,
    pub layout: Layout,
    pub title: String,
    pub lines: Vec<String>,
    pub items: Vec<Item>,
    pub picks: Vec<Picked>,
    /// Whether the picks are the seat's own, and whether the rules would fill it in otherwise.
    pub touched: bool,
    pub fills: bool,
    /// How many picks fit.
    pub room: Option<i64>,
    /// What the picks are worth, out of how much, and in what.
    pub total: i64,
    pub goal: Option<i64>,
    pub unit: String,
    /// On a sheet, the rules' words for being done with it.
    pub done: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// One pick, in a question that the rules do not lay out.
    #[default]
    Plain,
    /// One pick or none, among abilities that the seat may use on the way.
    Reaction,
    One,
    /// Any number of picks.
    Basket,
    /// As many picks as are asked for.
    Quota,
    /// Terms, each of which may have a value to change.
    Sheet,
}

/// An option, or something that a form shows although it cannot be picked.
#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Item {
    /// None if it was never on offer.
    pub pick: Option<Picked>,
    pub kind: ChoiceKind,
    pub mark: Mark,
    /// How many times it is picked, and how many there are, if the rules count them.
    pub count: usize,
    pub stock: Option<i64>,
    /// Whether it can be picked, or picked again.
    pub open: bool,
    pub field: Option<Field>,
}

/// The value of a term on a sheet. To change it, pick the term, and pick the new value in the form with this key.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Field {
    pub name: String,
    pub key: String,
    /// The id of a choice, unless the term is blank.
    pub value: String,
    pub choices: Vec<Picked>,
}

impl Layout {
    /// Whether it is answered by passing once its picks have run out.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::Reaction | Self::Basket | Self::Sheet)
    }

    /// Whether one form takes its question each time that it is asked.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Basket | Self::Quota | Self::Sheet)
    }
}
