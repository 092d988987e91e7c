//! What bots and the lab use: options by index, with no text made.

use super::machine::Status;
use super::{Fault, Game, misuse};
use crate::source::{self, Diagnostic};

impl Game {
    pub(crate) fn players(&self) -> usize {
        self.answered.len()
    }

    pub(crate) fn number(&self) -> u64 {
        self.seat().and_then(|seat| self.answered.get(seat - 1)).map_or(0, |answered| answered + 1)
    }

    /// How many decisions with two or more options have been made.
    pub(crate) fn decisions(&self) -> u64 {
        self.answered.iter().sum()
    }

    /// The fault of a game that is taken never to end, placed at the decision that it has reached.
    pub(crate) fn endless(&self, decisions: u64) -> Fault {
        let (message, mut m) = (format!("the game was still going after {decisions} decisions"), self.reader());
        m.raise(Diagnostic::error(source::Code::Limit, message));
        m.check_fuel(self.rules.code());
        // Even a decision that the rules spend nothing on takes time.
        m.fault.iter_mut().for_each(|fault| fault.set_work(self.work_done() + 100 * decisions));
        m.fault.unwrap_or_else(|| Fault::new(Diagnostic::error(source::Code::Limit, "the game never ends")))
    }

    /// How many outcomes the draw has that the game is stopped at.
    pub(crate) fn chance(&self) -> Option<usize> {
        if let Status::Drawing(outcomes) = self.machine.status { Some(outcomes) } else { None }
    }

    /// How many options the decision has of its own.
    pub(crate) fn option_count(&self) -> usize {
        if self.machine.status == Status::Deciding { self.machine.own_options } else { 0 }
    }

    /// How many options the menus of the running steps add after those.
    pub(crate) fn aside_count(&mut self) -> usize {
        self.machine.find_asides(self.rules.code());
        if self.machine.status == Status::Deciding { self.machine.options.len() - self.machine.own_options } else { 0 }
    }

    pub(crate) fn preference(&mut self, index: usize) -> Result<i64, Fault> {
        let (code, m) = (self.rules.code(), &mut self.machine);
        let score = m
            .options
            .get(index)
            .copied()
            .filter(|_| m.status == Status::Deciding)
            .map_or(0, |option| m.preference(code, option));
        m.check_fuel(code);
        m.outcome(score)
    }

    pub(crate) fn answer(&mut self, index: usize) -> Result<(), Fault> {
        if self.history.is_some() {
            return self.answer_on_record(index);
        }
        let (code, m) = (self.rules.code(), &mut self.machine);
        if index >= m.options.len() {
            m.find_asides(code);
        }
        match m.status {
            Status::Drawing(outcomes) if index < outcomes => {
                m.record(index, outcomes);
                m.give_outcome(code, index);
                m.run(code);
            }
            Status::Deciding if index < m.options.len() => {
                if let Some(answered) = self.answered.get_mut(m.seat_of(m.decider) - 1).filter(|_| m.own_options > 1) {
                    *answered += 1;
                }
                m.record(index, m.own_options);
                m.answer(code, index);
            }
            _ => return m.outcome(()).and(Err(misuse("there is no such option"))),
        }
        m.outcome(())
    }

    /// Each seat's score, and the value of each of the rules' metrics, as the game has ended.
    pub(crate) fn into_figures(mut self) -> Result<(Vec<i64>, Vec<i64>), Fault> {
        let (code, players) = (self.rules.code(), self.seats().collect::<Vec<_>>());
        let m = &mut self.machine;
        m.fresh_fuel();
        let score = |player| code.program.score.map_or(0, |score| m.apply(code, score, &[player]));
        let scores = players.into_iter().map(score).collect();
        let metrics = code.program.metrics.iter().map(|metric| m.apply(code, metric.function, &[])).collect();
        m.outcome((scores, metrics))
    }

    /// For each of the rules' groupings, the group of each seat.
    pub(crate) fn groupings(&self) -> Result<Vec<Vec<String>>, Fault> {
        let (code, mut m) = (self.rules.code(), self.reader());
        let groups = code.program.groupings.iter().map(|grouping| {
            let group = |player| {
                let group = m.apply(code, grouping.function, &[player]);
                m.value_id(code, group, &grouping.ty, 0)
            };
            self.seats().map(group).collect()
        });
        let groups = groups.collect();
        m.outcome(groups)
    }

    /// Forgets all events but those that a fault would show.
    pub(crate) fn keep_last_events(&mut self) {
        let events = &mut self.machine.events;
        events.retain(|event| event.public.is_some());
        events.drain(..events.len().saturating_sub(super::machine::LAST_EVENTS));
    }

    /// Makes the game work out every query afresh.
    #[cfg(test)]
    pub(crate) fn remember_nothing(&mut self) {
        self.machine.mode.forgetful = true;
    }

    /// How often each path in the program's `coverage` took effect.
    pub(crate) fn coverage(&self) -> &[u32] {
        &self.machine.coverage
    }
}
