//! What a game has said. Most lines read the same to everyone, so each wording is kept once.

use std::collections::HashSet;
use std::sync::Arc;

use crate::game::{Event, Wording};

/// The reader from whom nothing is masked. Seats go up to 30.
const WHOLE: usize = 31;

#[derive(Clone)]
pub struct Line {
    answers: u32,
    /// Whether it goes with a panel on the stage.
    pub staged: bool,
    /// Each wording, with a bit for each seat that reads it.
    wordings: Arc<[(u32, Wording)]>,
}

impl Line {
    pub(super) fn new(Event { text, mentions, public, whole, staged }: Event, answers: usize) -> Self {
        let told = text.into_iter().zip(mentions).map(|(text, mentions)| Some(Wording { text: text?, mentions }));
        let told = [public].into_iter().chain(told).enumerate().filter_map(|(seat, wording)| Some((seat, wording?)));
        let mut wordings: Vec<(u32, Wording)> = Vec::new();
        for (seat, wording) in told.chain([(WHOLE, whole.into())]) {
            let is_same = |other: &Wording| *other == wording || seat == WHOLE && other.text == wording.text;
            match wordings.iter_mut().find(|(_, other)| is_same(other)) {
                Some((readers, _)) => *readers |= 1 << seat,
                // A copy has no room to spare.
                None => wordings.push((1 << seat, wording.clone())),
            }
        }
        Self { answers: answers.try_into().unwrap_or(u32::MAX), staged, wordings: wordings.into() }
    }

    /// How many answers had been given when it was said.
    pub fn answers(&self) -> usize {
        self.answers as usize
    }

    /// Makes the lines that read alike share their words. A long game says much of the same again and again.
    pub(super) fn share(lines: &mut [Self]) {
        let mut seen = HashSet::with_capacity(lines.len());
        for line in lines {
            match seen.get(&line.wordings) {
                Some(same) => line.wordings = Arc::clone(same),
                None => _ = seen.insert(line.wordings.clone()),
            }
        }
    }

    /// What a seat is told, if it hears the line. Seat 0 is an onlooker's.
    pub fn told(&self, seat: usize) -> Option<&Wording> {
        self.read_by(seat).filter(|_| seat < WHOLE)
    }

    /// With nothing masked.
    pub fn whole(&self) -> &str {
        self.read_by(WHOLE).map_or("", |wording| &wording.text)
    }

    fn read_by(&self, reader: usize) -> Option<&Wording> {
        self.wordings.iter().find(|(readers, _)| readers >> reader.min(WHOLE) & 1 == 1).map(|(_, wording)| wording)
    }
}
