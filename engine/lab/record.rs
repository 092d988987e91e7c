//! A played game as one line of a results file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::fingerprint::fingerprint_with_tests;
use super::{Failure, Outcome, Plan, Played, Receipt, fingerprint};

/// Holds either `error`, or the five fields from `winners` to `digest`.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub rules: String,
    pub seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    winners: Option<Vec<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    decisions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metrics: Option<serde_json::Map<String, serde_json::Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    digest: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    pub seats: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub verified: bool,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    groups: BTreeMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    uses: BTreeMap<String, u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    handed: Vec<Receipt>,
}

/// What the games of one run have in common, and the names of the numbers in their outcomes.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub rules: String,
    pub seats: Vec<String>,
    pub verified: bool,
    pub metrics: Vec<String>,
    pub groupings: Vec<String>,
    pub watched: Vec<String>,
}

impl Heading {
    pub fn of(plan: &Plan) -> Self {
        let program = plan.rules.program();
        Self {
            rules: format!("{:016x}", fingerprint(&plan.rules)),
            seats: plan.bots.iter().map(|bot| bot.name().to_owned()).collect(),
            verified: plan.verify,
            metrics: program.metrics.iter().map(|metric| metric.id.clone()).collect(),
            groupings: program.groupings.iter().filter(|_| plan.grouped).map(|group| group.id.clone()).collect(),
            watched: plan.watched.iter().map(|&index| program.coverage[index].clone()).collect(),
        }
    }

    /// Takes on the name that an older file has for the same rules, so that the file can go on.
    pub fn follow(&mut self, record: &Record, plan: &Plan) {
        let former = || fingerprint_with_tests(&plan.rules).map(|hash| format!("{hash:016x}"));
        if record.rules != self.rules && former().as_ref() == Some(&record.rules) {
            self.rules.clone_from(&record.rules);
        }
    }

    pub fn write(&self, played: &Played) -> Record {
        let (rules, seats) = (self.rules.clone(), self.seats.clone());
        let common = Record { rules, seed: played.seed, seats, verified: self.verified, ..Record::default() };
        let outcome = match &played.result {
            Ok(outcome) => outcome,
            Err(failure) => return Record { error: Some(failure.message()), ..common },
        };
        let uses = self.watched.iter().zip(&outcome.uses).filter(|(_, uses)| **uses > 0);
        Record {
            winners: Some(outcome.winners.clone()),
            scores: Some(outcome.scores.clone()),
            decisions: Some(outcome.decisions),
            metrics: Some(self.metrics.iter().cloned().zip(outcome.metrics.iter().map(|&n| n.into())).collect()),
            digest: Some(format!("{:016x}", outcome.digest)),
            groups: self.groupings.iter().cloned().zip(outcome.groups.iter().cloned()).collect(),
            uses: uses.map(|(path, &uses)| (path.clone(), uses)).collect(),
            handed: outcome.handed.clone(),
            ..common
        }
    }

    /// The game that a record describes, or why it does not belong to this run.
    pub fn read(&self, mut record: Record) -> Result<Played, String> {
        if record.rules != self.rules {
            return Err(format!("this game was played under other rules ({}, not {})", record.rules, self.rules));
        }
        if record.seats != self.seats {
            return Err(format!("this game's seats were {}, not {}", record.seats.join(","), self.seats.join(",")));
        }
        if self.verified && !record.verified {
            return Err("this game was played without --verify".to_owned());
        }
        let seed = record.seed;
        let result = match record.error.take() {
            Some(message) => Err(Failure::Recorded(message)),
            None => Ok(self.outcome(record).map_err(|field| format!("this game's `{field}` is missing or wrong"))?),
        };
        Ok(Played { seed, result })
    }

    /// Fails with the name of the field at fault.
    fn outcome(&self, mut record: Record) -> Result<Outcome, &'static str> {
        let players = self.seats.len();
        let seated = |winners: &Vec<usize>| winners.iter().all(|seat| (1..=players).contains(seat));
        let metrics = record.metrics.filter(|metrics| metrics.len() == self.metrics.len()).ok_or("metrics")?;
        let metrics: Option<_> = self.metrics.iter().map(|id| metrics.get(id)?.as_i64()).collect();
        let groups: Option<_> =
            self.groupings.iter().map(|id| record.groups.remove(id).filter(|seats| seats.len() == players)).collect();
        Ok(Outcome {
            winners: record.winners.filter(seated).ok_or("winners")?,
            scores: record.scores.filter(|scores| scores.len() == players).ok_or("scores")?,
            decisions: record.decisions.ok_or("decisions")?,
            metrics: metrics.ok_or("metrics")?,
            digest: record.digest.and_then(|text| u64::from_str_radix(&text, 16).ok()).ok_or("digest")?,
            groups: groups.ok_or("groups")?,
            uses: self.watched.iter().map(|path| record.uses.get(path).copied().unwrap_or(0)).collect(),
            handed: record.handed,
        })
    }
}

impl Record {
    /// The ids of its metrics, or none if the game failed.
    pub fn metric_ids(&self) -> Option<Vec<String>> {
        Some(self.metrics.as_ref()?.keys().cloned().collect())
    }
}
