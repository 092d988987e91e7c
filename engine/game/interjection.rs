//! Options that any seat may take at any decision, also another seat's: those of the menus marked `anytime`.

use super::link::Code;
use super::machine::Status;
use super::machine::live::Instance;
use super::{Choice, ChooseError, Fault, Game};

/// An option that has been found by its id.
#[derive(Clone, Copy, Debug)]
pub enum Found {
    /// An index into the open decision's options.
    Own(usize),
    Interjection(Instance),
}

impl Game {
    /// Whether a decision is open that nothing has interrupted.
    pub(crate) fn can_be_interrupted(&self) -> bool {
        self.machine.status == Status::Deciding && !self.machine.is_interrupted()
    }

    /// Whether a decision waits while an option from a menu is carried out.
    pub(crate) fn is_interrupted(&self) -> bool {
        self.machine.status != Status::Over && self.machine.is_interrupted()
    }

    /// What a seat may do now without being asked.
    pub(crate) fn interjections(&self, seat: usize) -> Vec<Choice> {
        self.offered_anytime(seat).into_iter().map(|(_, choice)| choice).collect()
    }

    fn offered_anytime(&self, seat: usize) -> Vec<(Instance, Choice)> {
        let (code, player) = (self.rules.code(), self.player(seat));
        if !self.can_be_interrupted()
            || !self.machine.exists(player)
            || !code.program.menus.values().any(|it| it.anytime)
        {
            return Vec::new();
        }
        let mut m = self.reader();
        let offered = m.offered_anytime(code, player);
        m.outcome(offered).unwrap_or_default()
    }

    pub(super) fn find(&self, seat: usize, id: &str) -> Result<Found, ChooseError> {
        let own = if self.seat() == Some(seat) { self.decision()?.and_then(|it| it.position(id)) } else { None };
        own.map(Found::Own).or_else(|| self.find_interjection(seat, id)).ok_or(ChooseError::NotOffered)
    }

    pub(super) fn find_interjection(&self, seat: usize, id: &str) -> Option<Found> {
        let found = self.offered_anytime(seat).into_iter().find(|(_, choice)| choice.id == id);
        found.map(|(instance, _)| Found::Interjection(instance))
    }

    /// Takes an option of a seat's own decision, or one of its interjections, and runs to the next decision.
    pub(crate) fn choose_as(&mut self, seat: usize, id: &str) -> Result<(), ChooseError> {
        match self.find(seat, id)? {
            Found::Own(index) => self.answer(index)?,
            found if self.history.is_some() => self.write_down(seat, found, id.to_owned(), &[])?,
            found => self.take(self.rules.clone().code(), seat, found)?,
        }
        Ok(())
    }

    /// Does what was found, with nothing written down.
    pub(super) fn take(&mut self, code: &Code, seat: usize, found: Found) -> Result<(), Fault> {
        let m = &mut self.machine;
        self.answered.iter_mut().skip(seat - 1).take(1).for_each(|answered| *answered += 1);
        match found {
            Found::Own(index) => {
                m.find_asides(code);
                m.record(index, m.own_options);
                m.answer(code, index);
            }
            Found::Interjection(instance) => {
                m.record(seat, 0);
                m.interject(code, instance);
            }
        }
        m.outcome(())
    }

    /// A copy that writes nothing down, in which answers can be tried. It holds every secret.
    pub(crate) fn unrecorded(&self) -> Self {
        let mut machine = self.machine.clone();
        machine.events.clear();
        Self { rules: self.rules.clone(), machine, answered: self.answered.clone(), history: None }
    }

    /// If the open decision is a side of a sheet: its heading, and for each option the value that it shows.
    pub(crate) fn side_of_sheet(&self) -> Option<(String, Vec<Option<String>>)> {
        self.reader().side_of_sheet(self.rules.code()).filter(|_| self.seat().is_some())
    }
}
