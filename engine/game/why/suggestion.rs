//! The option that the rules `prefer`, judging only by what the deciding seat can see.

use super::Inquiry;
use crate::compile::ir::{Action, Form};
use crate::game::Game;
use crate::game::machine::decisions::Opt;

impl Game {
    /// An index into the open decision's options. None unless it picks from a list, and the rules have a taste.
    pub(crate) fn suggestion(&self) -> Option<usize> {
        let mut inquiry = Inquiry::open(self, self.seats().nth(self.seat()?.checked_sub(1)?)?);
        let Action::Ask(ask) = &inquiry.asking()?.action else { return None };
        let Form::From { item, prefer, .. } = &ask.form else { return None };
        let (size, mut locals) = inquiry.locals()?;
        let score = |option: &Opt| match *option {
            Opt::Item(value) => {
                *locals.get_mut(*item as usize)? = value;
                inquiry.value(prefer, size, &locals)
            }
            _ => Some(0),
        };
        let scores: Vec<_> = self.machine.options.iter().take(self.option_count()).map(score).collect::<Option<_>>()?;
        let best = scores.iter().max().filter(|_| scores.iter().any(|&score| score != 0))?;
        scores.iter().position(|score| score == best)
    }
}
