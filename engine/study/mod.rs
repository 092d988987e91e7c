//! Compares rules: bots play the same seeds under a baseline and under one or more changes.
//!
//! A [`Study`] has no clock. Whoever drives it has it [`play`](Study::play) a few games at a time, and may take a
//! [`report`](Study::report) in between.

mod holders;
mod measures;
mod question;
pub mod report;
mod stats;
mod subjects;
#[cfg(test)]
mod tests;
pub mod words;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::bots::Bot;
use crate::game::{Gift, Rules};
use crate::lab::{Halt, Heading, Plan, Played, Record, Tally, spread};
use crate::shelf::Request;
use crate::source::plural;
use holders::Holders;
use measures::Measures;
pub use question::{Contest, Question, Refusal};
use report::{Report, Sweep, Topic, Variant};
use subjects::Subjects;

const CONFIDENCE: f64 = 0.95;
/// A study may end early only at a look: after this many games, twice as many, and so on.
const FIRST_LOOK: u64 = 24;
const LOOKS: u32 = 16;
/// The part of the risk that the looks share. The rest is for a study that ends for a reason other than its results.
const RISK_OF_LOOKS: f64 = 0.005;
/// Where no entry is measured, a study is answered once each seat's change lies in an interval this wide.
const SEAT_WIDTH: f64 = 0.03;

pub struct Side {
    pub name: String,
    pub request: Request,
    pub plan: Plan,
    pub heading: Heading,
    pub tally: Tally,
}

/// One seed's line in a results file.
#[derive(Serialize, Deserialize)]
pub struct Line {
    sides: Vec<Record>,
}

pub struct Study {
    /// The baseline, then each changed side.
    pub sides: Vec<Side>,
    sweep: Option<Sweep>,
    subjects: Subjects,
    /// For each changed side: its measures, and the holders of each subject.
    totals: Vec<(Measures, Vec<Holders>)>,
    seeds: RangeInclusive<u64>,
    unplayed: RangeInclusive<u64>,
    recalled: BTreeSet<u64>,
    highest: Option<u64>,
}

impl Study {
    /// `bots` has one for each seat.
    pub fn new(contest: Contest, bots: &[Bot], seeds: RangeInclusive<u64>, verify: bool) -> Self {
        let Contest { baseline, variants, revised, sweep } = contest;
        let changed: Vec<&Rules> = variants.iter().map(|(_, checked)| &checked.rules).collect();
        let subjects = Subjects::find(&baseline.1, &changed, revised.as_deref());
        let old: BTreeSet<String> = baseline.1.program().coverage.iter().cloned().collect();
        let side = |(request, rules): (Request, Rules)| {
            let program = rules.program();
            let is_new = |&path: &usize| program.authors[path].is_some() && !old.contains(&program.coverage[path]);
            let watched = (0..program.coverage.len()).filter(is_new).collect();
            let plan = Plan { verify, watched, grouped: true, ..Plan::new(rules, bots.to_vec()) };
            let name = [std::slice::from_ref(&request.ruleset), &request.mods, &request.sets].concat().join(" + ");
            Side { name, request, heading: Heading::of(&plan), plan, tally: Tally::default() }
        };
        let variants = variants.into_iter().map(|(request, checked)| (request, checked.rules));
        let sides: Vec<Side> = [baseline].into_iter().chain(variants).map(side).collect();
        let holders = vec![Holders::default(); subjects.all.len()];
        let totals = sides[1..].iter().map(|side| (Measures::new([&sides[0], side]), holders.clone())).collect();
        let unplayed = seeds.clone();
        Self { sides, sweep, subjects, totals, seeds, unplayed, recalled: BTreeSet::new(), highest: None }
    }

    pub fn games(&self) -> u64 {
        self.sides[0].tally.games
    }

    /// Whether the seeds that it has played are the first so many.
    pub fn has_no_gaps(&self) -> bool {
        self.highest.is_some_and(|highest| highest - self.seeds.start() == self.games() - 1)
    }

    /// What a side hands out in the game with this seed: each seat, and its entry.
    pub fn handed(&self, side: usize, seed: u64) -> Vec<(usize, &Gift)> {
        let dealt = self.subjects.deal(seed, self.sides[0].plan.bots.len()).into_iter();
        let gift = |dealt: &subjects::Dealt<'_>| &self.subjects.all[dealt.subject].gift;
        dealt.filter_map(|it| Some((it.seat, if side == 0 { it.stand_in? } else { gift(&it) }))).collect()
    }

    /// Plays up to `count` more seeds, but never past a look, and gives each one's line to `keep`. Says whether there
    /// were any left to play.
    pub fn play(&mut self, count: u64, halt: &Halt, mut keep: Option<&mut Vec<Line>>) -> bool {
        let to_look = looks().find(|&look| look > self.games()).map_or(u64::MAX, |look| look - self.games());
        let seeds = self.unplayed.by_ref().filter(|seed| !self.recalled.contains(seed));
        let seeds: Vec<u64> = seeds.take(count.clamp(1, to_look) as usize).collect();
        let (any, run) = (!seeds.is_empty(), seeds.len() / 64 + 1);
        // The sides of one seed may be played at once, since a game can be long and the cores many.
        let games = seeds.into_iter().flat_map(|seed| (0..self.sides.len()).map(move |side| (seed, side))).collect();
        let play = |(seed, side): (u64, usize)| self.sides[side].plan.play_with(seed, &self.handed(side, seed), halt);
        let mut played = spread(games, run, play).into_iter();
        while played.len() > 0 {
            let games: Vec<Played> = played.by_ref().take(self.sides.len()).flatten().collect();
            if games.len() == self.sides.len() {
                let records = || self.sides.iter().zip(&games).map(|(side, game)| side.heading.write(game)).collect();
                keep.iter_mut().for_each(|lines| lines.push(Line { sides: records() }));
                self.add(games);
            }
        }
        any
    }

    /// Counts a line that an earlier run wrote, if its seed is one of this study's.
    pub fn recall(&mut self, line: Line) -> Result<(), String> {
        let another = || "this line is from another comparison".to_owned();
        if line.sides.len() != self.sides.len() || line.sides.windows(2).any(|pair| pair[0].seed != pair[1].seed) {
            return Err(another());
        }
        self.sides.iter_mut().zip(&line.sides).for_each(|(side, record)| side.heading.follow(record, &side.plan));
        let games = self.sides.iter().zip(line.sides).map(|(side, record)| side.heading.read(record));
        let games = games.collect::<Result<Vec<Played>, String>>()?;
        let seed = games[0].seed;
        for (side, outcome) in
            games.iter().enumerate().filter_map(|(side, game)| Some((side, game.result.as_ref().ok()?)))
        {
            let handed = self.handed(side, seed).into_iter().map(|(seat, gift)| (seat, &gift.path));
            if !handed.eq(outcome.handed.iter().map(|receipt| (receipt.seat, &receipt.path))) {
                return Err(another());
            }
        }
        if self.seeds.contains(&seed) {
            if !self.recalled.insert(seed) {
                return Err(format!("seed {seed} is here twice"));
            }
            self.add(games);
        }
        Ok(())
    }

    fn add(&mut self, games: Vec<Played>) {
        let seed = games[0].seed;
        let dealt = self.subjects.deal(seed, self.sides[0].plan.bots.len());
        for ((measures, holders), changed) in self.totals.iter_mut().zip(&games[1..]) {
            if let (Ok(before), Ok(after)) = (&games[0].result, &changed.result) {
                measures.add([before, after]);
                for it in &dealt {
                    holders[it.subject].add(&self.subjects.all[it.subject], it, &dealt, [before, after]);
                }
            }
        }
        self.highest = self.highest.max(Some(seed));
        self.sides.iter_mut().zip(games).for_each(|(side, played)| side.tally.add(played));
    }

    /// Whether this is a look, and more games would add little.
    pub fn is_answered(&self) -> bool {
        self.answer().is_some()
    }

    /// It depends only on the games played, so a run of as many games gives the same again.
    pub fn report(&self) -> Report {
        self.answer().unwrap_or_else(|| self.report_at(1.0 - CONFIDENCE - RISK_OF_LOOKS))
    }

    fn answer(&self) -> Option<Report> {
        looks().find(|&look| look == self.games())?;
        let report = self.report_at(RISK_OF_LOOKS / f64::from(LOOKS));
        let is_settled = |variant: &Variant| {
            let mut seats = variant.measures.iter().filter(|row| row.topic == Topic::Seat);
            match &variant.entries[..] {
                _ if variant.pairs == 0 => true,
                [] => seats.all(|row| row.interval.is_some_and(|(low, high)| high - low <= SEAT_WIDTH)),
                entries => entries.iter().all(report::Entry::is_settled),
            }
        };
        report.variants.iter().all(is_settled).then_some(Report { answered: true, ..report })
    }

    /// The measures share the `risk` by Bonferroni's rule. So, apart from them, do the entries.
    fn report_at(&self, risk: f64) -> Report {
        let comparisons: usize = self.totals.iter().map(|(measures, _)| measures.size()).sum();
        let (baseline, players) = (&self.sides[0], self.sides[0].plan.bots.len());
        let entry_risk = risk / (self.subjects.all.len() * self.totals.len()).max(1) as f64;
        let variant = |(side, (measures, holders)): (&Side, &(Measures, Vec<Holders>))| {
            let holders = holders.iter().zip(&self.subjects.all);
            let mut entries: Vec<_> = holders.map(|(it, of)| it.entry(of, measures, players, entry_risk)).collect();
            entries.sort_by_key(|entry| entry.verdict);
            let rows = measures.rows(risk / comparisons.max(1) as f64);
            let mut variant = Variant {
                name: side.name.clone(),
                pairs: measures.pairs,
                identical: measures.identical,
                moved: rows.iter().any(|row| row.moved) || entries.iter().any(|entry| entry.moved),
                entries,
                not_handed: self.subjects.not_handed.clone(),
                summary: String::new(),
                measures: rows,
                uses: measures.uses(),
            };
            variant.summary = words::summary(&variant, measures.pairs < self.games());
            variant
        };
        let failed = self.sides.iter().filter_map(|Side { name, tally, .. }| {
            let (why, games) = (tally.failures.first()?.1.message(), plural(tally.games, "game"));
            Some(format!("{} of {games} failed under {name}, the first with: {why}. ", tally.errors))
        });
        let failed: String = failed.collect();
        Report {
            game: baseline.plan.rules.program().name.clone(),
            seed: *self.seeds.start(),
            games: self.games(),
            errors: self.sides.iter().map(|side| side.tally.errors).sum(),
            failures: (!failed.is_empty())
                .then(|| format!("{failed}Mend that first: those seeds are left out, so the rest may mislead.")),
            seats: baseline.heading.seats.clone(),
            confidence: CONFIDENCE,
            comparisons,
            baseline: baseline.name.clone(),
            sweep: self.sweep.clone(),
            variants: self.sides[1..].iter().zip(&self.totals).map(variant).collect(),
            answered: false,
            note: words::note(comparisons, CONFIDENCE),
        }
    }
}

fn looks() -> impl Iterator<Item = u64> {
    (0..LOOKS).map(|look| FIRST_LOOK << look)
}
