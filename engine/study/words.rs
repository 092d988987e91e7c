//! A report's sentences and figures, which the terminal and the pages share.

use super::holders::NEAR;
use super::report::{Control, Entry, Measure, Report, Topic, Variant, Verdict};
use crate::source::plural;

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn points(share: f64) -> String {
    format!("{:.1} points", 100.0 * share)
}

fn range((low, high): (f64, f64)) -> String {
    format!("The true difference is {:+.1} to {:+.1} percentage points.", 100.0 * low, 100.0 * high)
}

pub fn headline(entry: &Entry) -> String {
    let name = &entry.name;
    let other = match entry.beside.as_ref().map(|beside| beside.what) {
        Some(Control::Peers) => "its peers",
        Some(Control::Before) => "before",
        _ => "having nothing in its place",
    };
    match entry.verdict {
        Verdict::FarTooStrong => format!("{name} is far too strong."),
        Verdict::FarTooWeak => format!("{name} is far too weak."),
        Verdict::TooStrong => format!("{name} is too strong: it wins more than its share, and more than {other}."),
        Verdict::TooWeak => format!("{name} is too weak: it wins less than its share, and less than {other}."),
        Verdict::Stronger => format!("{name} is stronger than {other}."),
        Verdict::Weaker if entry.interval.is_some_and(|(low, _)| low > entry.fair_share) => {
            format!("{name} is weaker than {other}, but still wins more than its share.")
        }
        Verdict::Weaker => format!("{name} is weaker than {other}."),
        Verdict::MoreUsed => format!("{name} is used more often than {other}."),
        Verdict::LessUsed => format!("{name} is used less often than {other}."),
        Verdict::AboveShare => format!("{name} wins more than its share, but not clearly more than {other}."),
        Verdict::BelowShare => format!("{name} wins less than its share, but not clearly less than {other}."),
        Verdict::Unused => {
            let often = if entry.used == Some(0.0) { "never" } else { "seldom" };
            format!("The bots {often} used {name}, so these games cannot tell whether it is balanced.")
        }
        Verdict::Unclear => format!("These games cannot tell whether {name} is balanced."),
        Verdict::Balanced => format!("{name} is balanced, to within {:.0} points.", 100.0 * NEAR),
        Verdict::Untried => format!("{name} reached no player in a game that finished, so there is no verdict on it."),
    }
}

pub fn evidence(entry: &Entry) -> String {
    let (games, fair) = (plural(entry.games, "game"), entry.fair_share);
    let mut sentences = vec![entry.handed.clone()];
    let beside = |rate: Option<f64>| match (entry.beside.as_ref()?.what, percent(rate?)) {
        (Control::Peers, rate) => Some(format!("For others of its sort, in its place, it was {rate} on average.")),
        (Control::Before, rate) => Some(format!("Before the change it was {rate}.")),
        (Control::Without, rate) => Some(format!("Without it, it was {rate}.")),
    };
    if let Some((rate, (low, high))) = entry.win_rate.zip(entry.interval) {
        let [rate, least, most, share] = [rate, low, high, fair].map(percent);
        sentences.push(format!("Its holder won {rate} of {games} ({least} to {most}), and a fair share is {share}."));
        sentences.extend(beside(entry.beside.as_ref().and_then(|beside| beside.win_rate)));
        let change =
            entry.beside.as_ref().filter(|beside| matches!(beside.what, Control::Before)).and_then(|it| it.interval);
        sentences.extend(change.map(range));
        if let [best, .., worst] = &entry.peers[..] {
            let each = entry.peers.iter().map(|peer| peer.games).sum::<u64>() / entry.peers.len() as u64;
            let [worst, best] = [worst, best].map(|peer| format!("{} for {}", percent(peer.win_rate), peer.name));
            sentences.push(format!(
                "Over all seats they ran from {worst} to {best}, in about {} each.",
                plural(each, "game")
            ));
        }
        if !entry.moved && entry.verdict != Verdict::Balanced {
            let (above, below) = (points(high - fair), points(fair - low));
            sentences.push(format!("It could be up to {above} above a fair share, or {below} below."));
        }
    }
    sentences.extend(entry.used.map(|used| format!("It was used in {} of its {games}.", percent(used))));
    if let Some(other) = entry.beside.as_ref().filter(|beside| beside.win_rate.is_none() && beside.used.is_some()) {
        sentences.extend(beside(other.used));
        sentences.extend(other.interval.map(range));
    }
    if entry.games == 0 { String::new() } else { sentences.join(" ").trim().to_owned() }
}

/// What follows the evidence on an entry that played against its rivals.
pub fn rivals(others: f64, is_skewed: bool) -> String {
    let advice =
        if is_skewed { " They may explain its result, so balance them first, or measure it alone." } else { "" };
    format!(" It played against other new or changed things, and a player with none won {}.{advice}", percent(others))
}

pub fn summary(variant: &Variant, some_failed: bool) -> String {
    let Variant { measures, pairs, .. } = variant;
    let moved: Vec<String> = measures.iter().filter(|row| row.moved).map(Measure::movement).collect();
    let nothing = match (some_failed, variant.entries.is_empty()) {
        (true, _) => "In the games that finished, no measure",
        (false, true) => "Nothing",
        (false, false) => "No other measure",
    };
    let seats = measures.iter().filter(|row| row.topic == Topic::Seat).filter_map(|row| row.interval);
    let hidden = points(seats.fold(0.0, |most, (low, high)| high.max(-low).max(most)));
    let hiding = format!("A seat's win rate could still have changed by up to {hidden}.");
    if *pairs == 0 {
        "There is nothing to compare: no seed finished on both sides.".to_owned()
    } else if !moved.is_empty() {
        format!("What moved: {}.", moved.join("; "))
    } else if variant.identical == *pairs && !some_failed && measures.iter().all(|row| row.baseline == row.changed) {
        format!("{nothing} moved. Every game went the same way on both sides. {hiding}")
    } else {
        format!("{nothing} moved by more than luck can explain in {}. {hiding}", plural(*pairs, "game"))
    }
}

pub fn note(comparisons: usize, confidence: f64) -> String {
    const BOTS: &str = "These are bots' results, and people may play the change differently.";
    if comparisons == 0 {
        return BOTS.to_owned();
    }
    format!(
        "{BOTS} The measures' intervals allow for {}: the chance that they all hold is about {:.0}% or more.",
        plural(comparisons as u64, "comparison"),
        100.0 * confidence,
    )
}

impl Report {
    pub fn setting(&self) -> String {
        format!(
            "{} on each side, from seed {}. Seats: {}.",
            plural(self.games, "game"),
            self.seed,
            self.seats.join(", ")
        )
    }
}

impl Variant {
    /// A sentence on the new entries that came into a game only by luck.
    pub fn left_to_luck(&self) -> Option<String> {
        let (named, rest) = self.not_handed.split_at(self.not_handed.len().min(5));
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        let sentence = format!("No handout covers {}{more}, so some games may have gone without.", named.join(", "));
        (!named.is_empty()).then_some(sentence)
    }
}

/// The rows in runs of one title.
pub fn sections(rows: &[Measure]) -> impl Iterator<Item = (String, &[Measure])> {
    let title = |row: &Measure| match &row.topic {
        Topic::Length | Topic::Metric => "Per game".to_owned(),
        Topic::Seat => "Win rate by seat".to_owned(),
        Topic::Grouping(grouping) => format!("Win rate by {grouping}"),
    };
    rows.chunk_by(move |a, b| title(a) == title(b)).map(move |rows| (title(&rows[0]), rows))
}

impl Measure {
    pub fn is_rate(&self) -> bool {
        matches!(self.topic, Topic::Seat | Topic::Grouping(_))
    }

    /// Its name where it stands without its section.
    pub fn subject(&self) -> String {
        match self.topic {
            Topic::Length => "game length in decisions".to_owned(),
            Topic::Metric => self.name.clone(),
            Topic::Seat | Topic::Grouping(_) => format!("the win rate of {}", self.name),
        }
    }

    fn movement(&self) -> String {
        let verb = if self.difference > Some(0.0) { "rose" } else { "fell" };
        format!("{} {verb} from {} to {}", self.subject(), self.level(self.baseline), self.level(self.changed))
    }

    pub fn level(&self, value: Option<f64>) -> String {
        match value {
            Some(value) if self.is_rate() => percent(value),
            Some(value) => format!("{value:.2}"),
            None => "-".to_owned(),
        }
    }

    /// A change, in percentage points if it is of a rate.
    pub fn change(&self, value: Option<f64>) -> String {
        match value {
            Some(value) if self.is_rate() => format!("{:+.1}", 100.0 * value),
            Some(value) => format!("{value:+.2}").replace("-0.00", "+0.00"),
            None => "-".to_owned(),
        }
    }

    pub fn range(&self) -> String {
        match (self.interval, self.difference) {
            (Some((low, high)), _) => format!("{} to {}", self.change(Some(low)), self.change(Some(high))),
            (None, Some(_)) => "too few games".to_owned(),
            (None, None) => "on one side only".to_owned(),
        }
    }
}

impl Control {
    pub fn label(self) -> &'static str {
        match self {
            Control::Peers => "A random peer",
            Control::Before => "Before",
            Control::Without => "Without it",
        }
    }
}
