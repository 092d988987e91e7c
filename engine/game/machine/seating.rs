//! Players change places. Who plays which player never changes.

use super::Machine;
use crate::compile::program::PLAYER;
use crate::compile::value::{Val, slot};
use crate::game::link::Code;

impl Machine {
    /// Swaps a player with whoever sits in a seat, and puts the lists of players in the new order.
    pub(super) fn reseat(&mut self, code: &Code, player: Val, seat: Val) {
        let globals = &code.program.globals;
        let seated = self.items(self.global(globals.seating));
        let other = seated.iter().copied().find(|&other| self.slot(other, slot::PLACE) == seat);
        let Some(other) = other.filter(|_| seated.contains(&player)) else {
            let message = format!("only a seated player can change seats, to one from 1 to {}", seated.len());
            self.fail(None, &message);
            return;
        };
        self.set_slot(other, slot::PLACE, self.slot(player, slot::PLACE));
        self.set_slot(player, slot::PLACE, seat);
        for word in [globals.players, globals.seating, code.program.kinds[PLAYER].every] {
            let mut players = self.items(self.global(word)).to_vec();
            // Those with no seat stay last.
            players.sort_by_key(|&player| (self.slot(player, slot::PLACE) == 0, self.slot(player, slot::PLACE)));
            let players = self.new_list(players);
            self.set_global(word, players);
        }
        self.dirty = true;
    }
}
