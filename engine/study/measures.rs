//! What differs between games under two sets of rules, played from the same seeds.

use std::collections::{BTreeMap, BTreeSet};

use super::Side;
use super::report::{Measure, Topic, Use};
use crate::compile::types::Type;
use crate::lab::Outcome;
use crate::study::stats::{Amounts, Rate, Rates, excludes};

pub struct Measures {
    /// The seeds whose games finished on both sides.
    pub pairs: u64,
    /// Those whose two games had the same answers and the same luck.
    pub identical: u64,
    length: Amounts,
    seats: Vec<Rates>,
    metrics: Vec<Column<Metric>>,
    groupings: Vec<Column<BTreeMap<String, Rates>>>,
    /// For each rule that only the changed side has: its path, its uses, and the games with any.
    uses: Vec<(String, u64, u64)>,
}

/// Something that either side may declare, and where each side's outcomes hold it.
struct Column<T> {
    id: String,
    places: [Option<usize>; 2],
    sums: T,
}

/// A truth value is a rate, unless the other side makes it a number.
#[derive(Default)]
struct Metric {
    amounts: Amounts,
    rates: Option<Rates>,
}

impl Measures {
    pub fn new(sides: [&Side; 2]) -> Self {
        let mut metrics: Vec<Column<Metric>> = columns(sides.map(|side| &side.heading.metrics[..]));
        for Column { places, sums, .. } in &mut metrics {
            let is_truth = |side: usize, at: usize| sides[side].plan.rules.program().metrics[at].ty == Type::Bool;
            sums.rates = (0..2).all(|side| places[side].is_some_and(|at| is_truth(side, at))).then(Rates::default);
        }
        Self {
            pairs: 0,
            identical: 0,
            length: Amounts::default(),
            seats: vec![Rates::default(); sides[0].heading.seats.len()],
            metrics,
            groupings: columns(sides.map(|side| &side.heading.groupings[..])),
            uses: sides[1].heading.watched.iter().map(|path| (path.clone(), 0, 0)).collect(),
        }
    }

    pub fn add(&mut self, sides @ [before, after]: [&Outcome; 2]) {
        self.pairs += 1;
        self.identical += u64::from(before.digest == after.digest);
        self.length.add(Some(before.decisions as i64), Some(after.decisions as i64));
        for (seat, rates) in (1..).zip(&mut self.seats) {
            let [before, after] = sides.map(|side| (side.winners.contains(&seat).into(), 1));
            rates.add(before, after);
        }
        for Column { places, sums, .. } in &mut self.metrics {
            let [before, after] = [0, 1].map(|side| places[side].map(|at| sides[side].metrics[at]));
            sums.amounts.add(before, after);
            let hit = |value| ((value != Some(0)).into(), 1);
            sums.rates.iter_mut().for_each(|rates| rates.add(hit(before), hit(after)));
        }
        for Column { places, sums, .. } in &mut self.groupings {
            let groups = [0, 1].map(|side| places[side].map_or(&[][..], |at| &sides[side].groups[at]));
            for group in groups.into_iter().flatten().collect::<BTreeSet<_>>() {
                let [before, after] = [0, 1].map(|side| wins(sides[side], groups[side], group));
                sums.entry(group.clone()).or_default().add(before, after);
            }
        }
        for ((_, all, games), &times) in self.uses.iter_mut().zip(&after.uses) {
            *all += u64::from(times);
            *games += u64::from(times > 0);
        }
    }

    /// How many changes it estimates.
    pub fn size(&self) -> usize {
        let metrics = self.metrics.iter().filter(|metric| metric.sums.amounts.change().is_some()).count();
        let rates = self.seats.iter().chain(self.groupings.iter().flat_map(|column| column.sums.values()));
        usize::from(self.pairs > 0) + metrics + rates.filter(|rates| rates.change().is_some()).count()
    }

    pub fn rows(&self, risk: f64) -> Vec<Measure> {
        let row = |topic, name: &str, [baseline, changed, difference]: [_; 3], interval: Option<_>| {
            let moved = interval.is_some_and(|interval| excludes(interval, 0.0));
            Measure { topic, name: name.to_owned(), baseline, changed, difference, interval, moved }
        };
        let amount = |sums: &Amounts| [sums.before(), sums.after(), sums.change()];
        let rate = |topic, name: &str, sums: &Rates| {
            row(topic, name, [sums.before.value(), sums.after.value(), sums.change()], sums.interval(risk))
        };
        let mut all = vec![row(Topic::Length, "decisions", amount(&self.length), self.length.interval(risk))];
        for Column { id, sums: Metric { amounts, rates }, .. } in &self.metrics {
            let interval = rates.as_ref().map_or_else(|| amounts.interval(risk), |rates| rates.interval(risk));
            all.push(row(Topic::Metric, id, amount(amounts), interval));
        }
        all.extend((1..).zip(&self.seats).map(|(seat, sums)| rate(Topic::Seat, &format!("seat {seat}"), sums)));
        for Column { id, sums, .. } in &self.groupings {
            all.extend(sums.iter().map(|(group, sums)| rate(Topic::Grouping(id.clone()), group, sums)));
        }
        all
    }

    pub fn uses(&self) -> Vec<Use> {
        let pairs = self.pairs.max(1) as f64;
        let each = |(path, times, games): &(String, u64, u64)| Use {
            path: path.clone(),
            per_game: *times as f64 / pairs,
            share_of_games: *games as f64 / pairs,
        };
        self.uses.iter().map(each).collect()
    }

    /// How often a group of this name won on the first side.
    pub fn baseline_wins(&self, group: &str) -> Option<Rate> {
        self.groupings.iter().find_map(|column| column.sums.get(group)).map(|rates| rates.before)
    }
}

fn columns<T: Default>(sides: [&[String]; 2]) -> Vec<Column<T>> {
    let ids = sides[0].iter().chain(sides[1].iter().filter(|id| !sides[0].contains(id)));
    let places = |id| sides.map(|ids| ids.iter().position(|other| other == id));
    ids.map(|id| Column { id: id.clone(), places: places(id), sums: T::default() }).collect()
}

/// A group's wins in one game, out of the seats that it filled.
fn wins(outcome: &Outcome, by_seat: &[String], group: &str) -> (u64, u64) {
    let seats = (1..).zip(by_seat).filter(|(_, name)| *name == group);
    seats.fold((0, 0), |(wins, filled), (seat, _)| (wins + u64::from(outcome.winners.contains(&seat)), filled + 1))
}
