//! What each seat is told of the wait.

use super::pause::Pause;
use crate::game::Moment;
use crate::protocol::{Named, ONLOOKER, Waiting};
use crate::session::table::Table;

impl Table {
    /// The seats that the game cannot go on without.
    pub fn needed(&self) -> Vec<usize> {
        if let Some(pause) = self.open_wait() {
            return self.pending(pause);
        }
        let mut seats: Vec<usize> = self.shown(ONLOOKER).0.seat().into_iter().collect();
        if self.is_together() {
            seats.extend(self.session.people().filter(|&seat| self.early(seat).is_some()));
            seats.sort_unstable();
        }
        seats
    }

    pub fn waiting(&self, seat: usize, _now: u64) -> Waiting {
        let (game, needed) = (self.shown(seat).0, self.needed());
        let mut seats = needed.clone();
        seats.retain(|&other| other == seat || game.hears_of(seat, other));
        let mut waiting = Waiting { pace: self.record.waits.pace, ..Waiting::default() };
        let task = if let Some(pause) = self.open_wait() {
            for moment in pause.moments().iter().filter(|it| it.seats.iter().any(|it| needed.contains(&it.seat))) {
                let named = self.named_moment(seat, moment);
                waiting.moments.extend(Some(named).filter(|named| !waiting.moments.contains(named)));
            }
            waiting.clock = pause.clock();
            waiting.held_by = pause.held_by().iter().copied().filter(|other| seats.contains(other)).collect();
            waiting.moments.first().map_or_else(|| "to react".to_owned(), |first| format!("to react {}", first.label))
        } else {
            game.seat().map_or_else(String::new, |decider| game.task(seat, decider))
        };
        if !needed.is_empty() {
            let mut names: Vec<String> = seats.iter().map(|&other| self.name_of(other)).collect();
            names.extend((seats.len() < needed.len()).then(|| "somebody out of sight".to_owned()));
            waiting.text = format!("Waiting for {} {task}", listed(&names));
        }
        if !self.is_person(seat) {
            return Waiting { seats, ..waiting };
        }
        let chosen = self.pause().and_then(|pause| pause.chosen(seat));
        Waiting {
            seats,
            prepared: chosen.into_iter().chain(self.early_labels(seat)).collect(),
            early: self.early(seat).filter(|_| !self.is_together()),
            anytime: self.anytime(seat),
            orders: self.orders_of(seat).cloned().collect(),
            cards: self.cards_of(seat),
            all_moments: self.all_moments(),
            ..waiting
        }
    }

    /// The pause, if the table shows it.
    fn open_wait(&self) -> Option<&Pause> {
        self.pause().filter(|pause| pause.cover().is_none())
    }

    pub(super) fn is_together(&self) -> bool {
        self.gathering().is_some_and(|gathering| gathering.is_together)
    }

    pub(super) fn named_moment(&self, seat: usize, moment: &Moment) -> Named {
        if moment.unheard_by.contains(&seat) {
            return Named { id: String::new(), label: "while something happens out of sight".to_owned() };
        }
        Named { id: moment.id.clone(), label: moment.label.clone() }
    }
}

fn listed(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
