//! What a study has found so far. It is also what `compare --json` prints, which docs/lab.md describes.

use serde::Serialize;

use crate::study::stats::Interval;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LabReport"))]
pub struct Report {
    /// The ruleset's name.
    pub game: String,
    /// The first seed, and how many have been played on each side.
    pub seed: u64,
    pub games: u64,
    /// The games that failed, on all sides together.
    pub errors: u64,
    /// Sentences on those, if there are any. They are to be shown first.
    pub failures: Option<String>,
    pub seats: Vec<String>,
    pub confidence: f64,
    /// How many intervals of measures there are, over all variants.
    pub comparisons: usize,
    pub baseline: String,
    pub sweep: Option<Sweep>,
    pub variants: Vec<Variant>,
    /// Whether more games would add little.
    pub answered: bool,
    pub note: String,
}

/// Values to try, one on each changed side.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sweep {
    pub key: String,
    pub values: Vec<String>,
}

/// How one changed side differs from the baseline.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LabVariant"))]
pub struct Variant {
    pub name: String,
    /// The seeds whose games finished on both sides, and those of them that went the same way.
    pub pairs: u64,
    pub identical: u64,
    /// Whether any entry or measure moved.
    pub moved: bool,
    /// The most telling first.
    pub entries: Vec<Entry>,
    /// The paths of new entries that the rules have no way to hand out.
    pub not_handed: Vec<String>,
    /// Sentences on the measures.
    pub summary: String,
    pub measures: Vec<Measure>,
    pub uses: Vec<Use>,
}

/// Something that the mods add or change, and how its holder fared.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LabEntry"))]
pub struct Entry {
    pub path: String,
    pub name: String,
    /// The paths of other new or changed entries that are measured as part of it.
    pub parts: Vec<String>,
    /// How it came into the games.
    pub handed: String,
    pub games: u64,
    /// None for one that is there for everybody.
    pub win_rate: Option<f64>,
    pub fair_share: f64,
    pub interval: Option<Interval>,
    /// Whether that interval excludes the fair share. With no holder, whether it was used more or less than `beside`.
    pub moved: bool,
    /// The share of its games in which it was used; none if it has nothing to use.
    pub used: Option<f64>,
    pub beside: Option<Beside>,
    /// How each of its peers did on the baseline, best first, where a grouping tells.
    pub peers: Vec<Peer>,
    pub verdict: Verdict,
    /// The verdict in one sentence, and the evidence for it.
    pub headline: String,
    pub evidence: String,
}

/// What the same seat held in the baseline's games.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Beside {
    pub what: Control,
    pub win_rate: Option<f64>,
    pub used: Option<f64>,
    /// Of the difference in `win_rate` or, with no holder, in `used`.
    pub interval: Option<Interval>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LabControl"))]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// One of its peers, at random.
    Peers,
    /// The entry as the baseline has it.
    Before,
    /// Only what it is part of, if anything.
    Without,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Peer {
    pub name: String,
    pub games: u64,
    pub win_rate: f64,
}

/// In the order of how much they have to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "LabVerdict"))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    FarTooStrong,
    FarTooWeak,
    TooStrong,
    TooWeak,
    /// Than what it stands beside.
    Stronger,
    Weaker,
    MoreUsed,
    LessUsed,
    /// Its holder wins more than a fair share, but so may the holder of what it stands beside.
    AboveShare,
    BelowShare,
    Unused,
    Unclear,
    Balanced,
    Untried,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Measure {
    #[cfg_attr(test, ts(type = "string"))]
    pub topic: Topic,
    pub name: String,
    pub baseline: Option<f64>,
    pub changed: Option<f64>,
    pub difference: Option<f64>,
    pub interval: Option<Interval>,
    pub moved: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
pub enum Topic {
    Length,
    Metric,
    /// A seat's win rate.
    Seat,
    /// The win rate of a value of the grouping with this id.
    Grouping(String),
}

/// How much the bots used a rule that only the changed side has.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RuleUse"))]
pub struct Use {
    pub path: String,
    pub per_game: f64,
    pub share_of_games: f64,
}

impl From<Topic> for String {
    fn from(topic: Topic) -> Self {
        match topic {
            Topic::Length => "length".to_owned(),
            Topic::Metric => "metric".to_owned(),
            Topic::Seat => "seat".to_owned(),
            Topic::Grouping(id) => format!("grouping.{id}"),
        }
    }
}
