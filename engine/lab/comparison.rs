//! What differs between games under two sets of rules, played from the same seeds.

use std::collections::{BTreeMap, BTreeSet};

use super::paired::{Paired, Share};
use super::{Heading, Outcome};
use crate::game::Rules;

/// The chance that every interval of a report holds its true change.
pub const CONFIDENCE: f64 = 0.95;

pub struct Comparison {
    pairs: u64,
    identical: u64,
    length: Paired,
    seats: Vec<Paired>,
    metrics: Vec<Column<Paired>>,
    groupings: Vec<Column<BTreeMap<String, Paired>>>,
    uses: Vec<Use>,
}

/// Something that either side may declare, and where each side's outcomes hold it.
struct Column<T> {
    id: String,
    places: [Option<usize>; 2],
    sums: T,
}

pub struct Findings {
    /// The seeds whose games finished on both sides.
    pub pairs: u64,
    /// Those whose two games had the same answers and the same luck.
    pub identical: u64,
    pub rows: Vec<Row>,
    pub uses: Vec<Use>,
}

pub struct Row {
    pub topic: Topic,
    pub name: String,
    pub before: Option<f64>,
    pub after: Option<f64>,
    pub change: Option<f64>,
    pub interval: Option<(f64, f64)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    Length,
    Metric,
    SeatWins,
    /// Wins by the values of the grouping with this id.
    GroupWins(String),
}

/// How much the bots used something that only the changed rules have.
#[derive(Clone)]
pub struct Use {
    pub path: String,
    pub times: u64,
    pub games: u64,
}

impl Comparison {
    pub fn new(before: &Heading, after: &Heading) -> Self {
        Self {
            pairs: 0,
            identical: 0,
            length: Paired::default(),
            seats: vec![Paired::default(); before.seats.len()],
            metrics: columns([&before.metrics, &after.metrics]),
            groupings: columns([&before.groupings, &after.groupings]),
            uses: after.watched.iter().map(|path| Use { path: path.clone(), times: 0, games: 0 }).collect(),
        }
    }

    pub fn add(&mut self, before: &Outcome, after: &Outcome) {
        let sides = [before, after];
        self.pairs += 1;
        self.identical += u64::from(before.digest == after.digest);
        self.length.add((before.decisions as i64, 1), (after.decisions as i64, 1));
        for (seat, paired) in (1..).zip(&mut self.seats) {
            let [before, after] = sides.map(|side| (i64::from(side.winners.contains(&seat)), 1));
            paired.add(before, after);
        }
        for Column { places, sums, .. } in &mut self.metrics {
            let [before, after] = [0, 1].map(|side| places[side].map_or((0, 0), |at| (sides[side].metrics[at], 1)));
            sums.add(before, after);
        }
        for Column { places, sums, .. } in &mut self.groupings {
            let groups = [0, 1].map(|side| places[side].map_or(&[][..], |at| &sides[side].groups[at]));
            for group in groups.into_iter().flatten().collect::<BTreeSet<_>>() {
                let [before, after] = [0, 1].map(|side| wins(sides[side], groups[side], group));
                sums.entry(group.clone()).or_default().add(before, after);
            }
        }
        for (used, &times) in self.uses.iter_mut().zip(&after.uses) {
            used.times += u64::from(times);
            used.games += u64::from(times > 0);
        }
    }

    /// How many changes it estimates.
    pub fn size(&self) -> usize {
        self.measures().iter().filter(|(_, _, paired)| paired.change().is_some()).count()
    }

    /// Intervals are widened by Bonferroni's rule to hold together with all the `comparisons` of the report.
    pub fn findings(&self, comparisons: usize) -> Findings {
        let risk = (1.0 - CONFIDENCE) / comparisons.max(1) as f64;
        let row = |(topic, name, paired): (Topic, String, &Paired)| {
            let (before, after) = (paired.before(), paired.after());
            Row { topic, name, before, after, change: paired.change(), interval: paired.interval(risk) }
        };
        let rows = self.measures().into_iter().map(row).collect();
        Findings { pairs: self.pairs, identical: self.identical, rows, uses: self.uses.clone() }
    }

    fn measures(&self) -> Vec<(Topic, String, &Paired)> {
        let mut all = vec![(Topic::Length, "decisions".to_owned(), &self.length)];
        all.extend(self.metrics.iter().map(|metric| (Topic::Metric, metric.id.clone(), &metric.sums)));
        all.extend((1..).zip(&self.seats).map(|(seat, paired)| (Topic::SeatWins, format!("seat {seat}"), paired)));
        for Column { id, sums, .. } in &self.groupings {
            all.extend(sums.iter().map(|(group, paired)| (Topic::GroupWins(id.clone()), group.clone(), paired)));
        }
        all
    }
}

impl Row {
    pub fn moved(&self) -> bool {
        self.interval.is_some_and(|(low, high)| low > 0.0 || high < 0.0)
    }
}

/// The indexes of the coverage paths that `after` has and `before` lacks.
pub fn new_paths(before: &Rules, after: &Rules) -> Vec<usize> {
    let old: BTreeSet<&String> = before.program().coverage.iter().collect();
    after.program().coverage.iter().enumerate().filter(|(_, path)| !old.contains(path)).map(|(at, _)| at).collect()
}

fn columns<T: Default>(sides: [&[String]; 2]) -> Vec<Column<T>> {
    let ids = sides[0].iter().chain(sides[1].iter().filter(|id| !sides[0].contains(id)));
    let places = |id| sides.map(|ids| ids.iter().position(|other| other == id));
    ids.map(|id| Column { id: id.clone(), places: places(id), sums: T::default() }).collect()
}

/// A group's wins in one game, out of the seats that it filled.
fn wins(outcome: &Outcome, by_seat: &[String], group: &str) -> Share {
    let seats = (1..).zip(by_seat).filter(|(_, name)| *name == group);
    seats.fold((0, 0), |(wins, filled), (seat, _)| (wins + i64::from(outcome.winners.contains(&seat)), filled + 1))
}
