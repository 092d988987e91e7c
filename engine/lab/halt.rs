//! Ends a long run early: because somebody asked, or because its games run away.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::game::GAME_WORK;

#[derive(Default)]
pub struct Halt {
    asked: Arc<AtomicBool>,
    ran_away: AtomicBool,
    useful: AtomicU64,
    wasted: AtomicU64,
}

impl Halt {
    /// One that is also set by this flag.
    pub fn on(asked: Arc<AtomicBool>) -> Self {
        Self { asked, ..Self::default() }
    }

    pub fn is_set(&self) -> bool {
        self.asked.load(Relaxed) || self.ran_away()
    }

    /// Whether what failed has cost about as much as a game may, and more than all that did not fail.
    pub fn ran_away(&self) -> bool {
        self.ran_away.load(Relaxed)
    }

    pub(super) fn note(&self, work: u64, is_wasted: bool) {
        if !is_wasted {
            self.useful.fetch_add(work, Relaxed);
        } else if self.wasted.fetch_add(work, Relaxed) + work > self.useful.load(Relaxed).max(GAME_WORK / 2) {
            self.ran_away.store(true, Relaxed);
        }
    }
}
