//! How the holders of one subject fared, and the verdict on it.

use super::measures::Measures;
use super::report::{Beside, Control, Entry, Peer, Verdict};
use super::subjects::{Dealt, Subject};
use super::words;
use crate::lab::{Outcome, Receipt};
use crate::study::stats::{Interval, Rate, Rates, excludes};

/// A win rate that is surely this near to a fair share is balanced.
pub const NEAR: f64 = 0.05;

#[derive(Clone, Default)]
pub struct Holders {
    wins: Rates,
    used: Rates,
    /// Every seat's wins in the same games.
    table: Rate,
    /// The wins of the seats that held neither it nor a rival, in the games that had a rival.
    others: Rate,
}

impl Holders {
    /// Counts a pair of games, unless the seat never got the subject.
    pub fn add(&mut self, subject: &Subject, dealt: &Dealt<'_>, all: &[Dealt<'_>], [before, after]: [&Outcome; 2]) {
        let uses = |outcome: &Outcome, path: &str| {
            outcome.handed.iter().find(|it| it.path == path && it.seat == dealt.seat).and_then(|it: &Receipt| it.uses)
        };
        let Some(uses_after) = uses(after, &subject.gift.path) else { return };
        let uses_before = dealt.stand_in.map_or(Some(0), |gift| uses(before, &gift.path));
        let won = |outcome: &Outcome| u64::from(outcome.winners.contains(&dealt.seat));
        self.wins.add(uses_before.map_or((0, 0), |_| (won(before), 1)), (won(after), 1));
        self.used.add(uses_before.map_or((0, 0), |uses| ((uses > 0).into(), 1)), ((uses_after > 0).into(), 1));
        self.table.add(after.winners.len() as u64, after.scores.len() as u64);
        let holders = || all.iter().filter(|it| it.group.is_some() && it.group == dealt.group);
        if holders().count() > 1 {
            let wins = after.winners.iter().filter(|&&seat| holders().all(|it| it.seat != seat)).count();
            self.others.add(wins as u64, after.scores.len().saturating_sub(holders().count()) as u64);
        }
    }

    pub fn entry(&self, subject: &Subject, measures: &Measures, players: usize, risk: f64) -> Entry {
        let Subject { gift, parts, control, stand_ins } = subject;
        let fair_share = self.table.value().unwrap_or(1.0 / players as f64);
        let held = |value| if gift.shared { None } else { value };
        let interval = self.wins.after.interval(risk).filter(|_| !gift.shared);
        let difference = if gift.shared { &self.used } else { &self.wins }.interval(risk);
        let is_usable = gift.is_usable || self.used.after.hits > 0;
        let beside = self.wins.before.value().map(|win_rate| Beside {
            what: *control,
            win_rate: held(Some(win_rate)),
            used: self.used.before.value().filter(|_| *control != Control::Without),
            interval: difference,
        });
        let peer = |peer: &crate::game::Gift| {
            let rate = measures.baseline_wins(peer.path.split_once('.')?.1).filter(|_| *control == Control::Peers)?;
            Some(Peer { name: peer.name.clone(), games: rate.games, win_rate: rate.value()? })
        };
        let mut peers: Vec<Peer> = stand_ins.iter().filter_map(peer).collect();
        peers.sort_by(|a, b| b.win_rate.total_cmp(&a.win_rate));
        let used = self.used.after.value().filter(|_| is_usable);
        let verdict = match self.wins.after.games {
            0 => Verdict::Untried,
            _ => verdict(interval, fair_share, difference, subject, used),
        };
        let others = self.others.value();
        let explains = |(wins, others)| rivals_explain(verdict, *control, wins, fair_share, others);
        let is_skewed = interval.zip(others).is_some_and(explains);
        let verdict = if is_skewed { Verdict::Unclear } else { verdict };
        let mut entry = Entry {
            path: gift.path.clone(),
            name: gift.name.clone(),
            parts: parts.clone(),
            handed: gift.text.clone(),
            games: self.wins.after.games,
            win_rate: held(self.wins.after.value()),
            fair_share,
            interval,
            moved: interval
                .map_or(matches!(verdict, Verdict::MoreUsed | Verdict::LessUsed), |it| excludes(it, fair_share)),
            used,
            beside,
            peers,
            verdict,
            headline: String::new(),
            evidence: String::new(),
        };
        (entry.headline, entry.evidence) = (words::headline(&entry), words::evidence(&entry));
        entry.evidence.extend(others.map(|others| words::rivals(others, is_skewed)));
        entry
    }
}

/// Being handed anything may help, so a win rate above a fair share is too strong only if it beats its control too.
/// Nor is a part to blame for the win rate of its whole.
fn verdict(
    wins: Option<Interval>,
    fair: f64,
    difference: Option<Interval>,
    of: &Subject,
    used: Option<f64>,
) -> Verdict {
    let (control, is_whole) = (of.control, of.gift.wholes.is_empty());
    let (is_more, is_less) = difference.map_or((false, false), |(low, high)| (low > 0.0, high < 0.0));
    let Some((low, high)) = wins else {
        return match (used == Some(0.0), control) {
            (true, _) => Verdict::Unused,
            (_, Control::Peers | Control::Before) if is_more => Verdict::MoreUsed,
            (_, Control::Peers | Control::Before) if is_less => Verdict::LessUsed,
            _ => Verdict::Unclear,
        };
    };
    let is_far_above = low > (2.0 * fair).min(fair + 0.25);
    // What is used this seldom would look balanced whatever it did.
    let unused = used.is_some_and(|used| used < NEAR);
    match () {
        () if is_far_above && (is_more || (is_whole && control == Control::Before)) => Verdict::FarTooStrong,
        () if high < fair / 2.0 && (is_less || is_whole) => Verdict::FarTooWeak,
        () if fair - NEAR <= low && high <= fair + NEAR && !unused => Verdict::Balanced,
        () if low > fair && is_more => Verdict::TooStrong,
        () if high < fair && is_less => Verdict::TooWeak,
        () if is_more => Verdict::Stronger,
        () if is_less => Verdict::Weaker,
        () if low > fair => Verdict::AboveShare,
        () if high < fair => Verdict::BelowShare,
        () if unused => Verdict::Unused,
        () => Verdict::Unclear,
    }
}

/// Beside a strong rival everybody loses, so a verdict must also hold against the win rate of the `others`.
fn rivals_explain(verdict: Verdict, control: Control, (low, high): Interval, fair: f64, others: f64) -> bool {
    match verdict {
        Verdict::Balanced => excludes((low - NEAR, high + NEAR), others),
        Verdict::Stronger if control == Control::Peers => low <= others,
        Verdict::Weaker if control == Control::Peers => others <= high,
        _ => (fair < low && low <= others) || (others <= high && high < fair),
    }
}

impl Entry {
    /// Whether more games would add little to it.
    pub(super) fn is_settled(&self) -> bool {
        let width = self.interval.or(self.beside.as_ref().and_then(|it| it.interval)).map(|(low, high)| high - low);
        let is_plain = matches!(self.verdict, Verdict::FarTooStrong | Verdict::FarTooWeak | Verdict::Balanced);
        is_plain || width.is_some_and(|width| width <= if self.moved { 2.0 * NEAR } else { NEAR })
    }
}
