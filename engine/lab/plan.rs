//! One game played by bots.

use crate::bots::Bot;
use crate::game::{Fault, Game, Rules, Setup};

/// A game that is still going after this many decisions is taken never to end.
pub const MAX_DECISIONS: u64 = 200_000;

/// Everything about a run of games but their seeds.
#[derive(Clone)]
pub struct Plan {
    pub rules: Rules,
    /// By seat.
    pub bots: Vec<Bot>,
    pub verify: bool,
    /// The indexes, in the program's coverage paths, whose uses are counted.
    pub watched: Vec<usize>,
    /// Whether to note each seat's value of each grouping.
    pub grouped: bool,
}

pub struct Played {
    pub seed: u64,
    pub result: Result<Outcome, Failure>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    pub winners: Vec<usize>,
    pub scores: Vec<i64>,
    pub decisions: u64,
    pub metrics: Vec<i64>,
    pub digest: u64,
    /// By grouping, then by seat.
    pub groups: Vec<Vec<String>>,
    /// Parallel to [`Plan::watched`].
    pub uses: Vec<u32>,
}

pub enum Failure {
    Fault(Fault),
    /// A failure that was read back from a record, which keeps only its message.
    Recorded(String),
}

impl Plan {
    pub fn new(rules: Rules, bots: Vec<Bot>) -> Self {
        Self { rules, bots, verify: false, watched: Vec::new(), grouped: false }
    }

    pub fn play(&self, seed: u64) -> Played {
        Played { seed, result: self.outcome(seed) }
    }

    fn outcome(&self, seed: u64) -> Result<Outcome, Failure> {
        let coverage = !self.watched.is_empty();
        let setup = Setup { players: self.bots.len(), seed, verify: self.verify, coverage, ..Setup::default() };
        let mut game = Game::new(&self.rules, setup)?;
        let mut answers = 0;
        while let Some(seat) = game.seat() {
            if answers == MAX_DECISIONS {
                return Err(game.endless(answers).into());
            }
            let index = self.bots[seat - 1].pick(&mut game, seed)?;
            game.answer(index)?;
            answers += 1;
        }
        Ok(Outcome {
            winners: game.winners(),
            scores: game.scores()?,
            decisions: game.decisions(),
            metrics: game.metrics()?,
            digest: game.digest(),
            groups: if self.grouped { game.groupings()? } else { Vec::new() },
            uses: self.watched.iter().map(|&index| game.coverage()[index]).collect(),
        })
    }
}

impl Played {
    /// Roughly how much work the game was.
    pub fn work(&self) -> u64 {
        self.result.as_ref().map_or(MAX_DECISIONS / 100, |outcome| outcome.decisions)
    }
}

impl Failure {
    pub fn message(&self) -> String {
        match self {
            Failure::Fault(fault) => fault.diagnostic().message.clone(),
            Failure::Recorded(message) => message.clone(),
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Failure::Fault(fault)
    }
}
