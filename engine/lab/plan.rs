//! One game played by bots.

use super::Halt;
use crate::bots::Bot;
pub use crate::game::MAX_DECISIONS;
use crate::game::{Fault, Game, Gift, Handed, Rules, Setup};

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
    pub handed: Vec<Receipt>,
}

/// An entry that a seat was handed.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Receipt {
    pub seat: usize,
    pub path: String,
    /// How often it was used; none if the seat never got it.
    pub uses: Option<u32>,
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

    /// None if the run is halted before the game is over.
    pub fn play(&self, seed: u64, halt: &Halt) -> Option<Played> {
        self.play_with(seed, &[], halt)
    }

    /// The same, with an entry handed to each of some seats.
    pub fn play_with(&self, seed: u64, gifts: &[(usize, &Gift)], halt: &Halt) -> Option<Played> {
        let result = self.outcome(seed, gifts, halt).inspect_err(|fault| halt.note(fault.work(), true));
        Some(Played { seed, result: result.map_err(Failure::Fault).transpose()? })
    }

    fn outcome(&self, seed: u64, gifts: &[(usize, &Gift)], halt: &Halt) -> Result<Option<Outcome>, Fault> {
        // A gift may have been found in other rules, where its entry lies elsewhere.
        let place = |&(seat, gift): &(usize, &Gift)| Some(Handed { seat, entry: self.rules.entry_at(&gift.path)? });
        let (gifts, handed): (Vec<_>, Vec<Handed>) =
            gifts.iter().filter_map(|gift| Some((*gift, place(gift)?))).unzip();
        let coverage = !self.watched.is_empty() || !handed.is_empty();
        let setup = Setup { players: self.bots.len(), seed, verify: self.verify, coverage, ..Setup::default() };
        let mut game = Game::with_handed(&self.rules, setup, &handed)?;
        let mut answers = 0;
        while let Some(seat) = game.seat() {
            if answers == MAX_DECISIONS {
                return Err(game.endless(answers));
            }
            if halt.is_set() {
                return Ok(None);
            }
            let index = self.bots[seat - 1].pick(&mut game, seed)?;
            game.answer(index)?;
            answers += 1;
        }
        halt.note(game.work_done(), false);
        let receipt = |(&(seat, gift), uses): (&(usize, &Gift), _)| Receipt { seat, path: gift.path.clone(), uses };
        let outcome = Outcome {
            handed: gifts.iter().zip(game.receipts(&handed)?).map(receipt).collect(),
            winners: game.winners(),
            decisions: game.decisions(),
            digest: game.digest(),
            groups: if self.grouped { game.groupings()? } else { Vec::new() },
            uses: self.watched.iter().map(|&index| game.coverage()[index]).collect(),
            ..Outcome::default()
        };
        let (scores, metrics) = game.into_figures()?;
        Ok(Some(Outcome { scores, metrics, ..outcome }))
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
