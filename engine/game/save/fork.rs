//! Playing on in a copy of a game, and then taking the copy for the game.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::History;
use crate::game::Game;

impl Game {
    /// A copy that records only what is answered from here on, and so costs the same however long the game is.
    pub(crate) fn fork(&self) -> Self {
        let history = History { earlier: self.history().answers(), ..History::default() };
        Self { history: Some(Arc::new(history)), ..self.clone() }
    }

    /// Gives back the room that it has spare, but for that of this many more answers.
    pub(crate) fn trim(&mut self, answers: usize) {
        if let Some(history) = self.history.as_mut().map(Arc::make_mut) {
            let mut moves = Vec::with_capacity(history.moves.len() + answers);
            moves.append(&mut history.moves);
            // A long game has the same few answers again and again.
            let mut ids = FxHashMap::default();
            moves
                .iter_mut()
                .for_each(|step| step.id = Arc::clone(ids.entry(step.id.clone()).or_insert_with_key(Arc::clone)));
            history.moves = moves;
        }
        self.shrink();
    }

    /// Gives back the room that its state has spare.
    pub(crate) fn shrink(&mut self) {
        self.machine.shrink(self.rules.code());
    }

    /// Becomes a fork of this game, or of an earlier state of it. Any answers that the fork has not had are dropped.
    pub(crate) fn graft(&mut self, fork: Self) {
        let mut whole = self.history.take().unwrap_or_default();
        let (kept, moves) = (fork.history().earlier - whole.earlier, &mut Arc::make_mut(&mut whole).moves);
        moves.truncate(kept);
        moves.extend_from_slice(&fork.history().moves);
        *self = Self { history: Some(whole), ..fork };
    }
}
