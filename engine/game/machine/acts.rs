//! The instructions that the run loop does not dispatch itself.

use std::iter::repeat;

use super::Machine;
use crate::compile::ability::{Effect, Origin, acting};
use crate::compile::ir::Expectation;
use crate::compile::program::{MOVE_CARD, Purpose, StepId, USE_ABILITY};
use crate::compile::value::{self, Val, slot};
use crate::game::link::ops::{Act, Routine};
use crate::game::link::{Code, store};
use crate::source::{self, Diagnostic};

impl Machine {
    /// Says whether the frames or the status may have changed.
    pub(super) fn act(&mut self, code: &Code, routine: &Routine, act: &Act) -> bool {
        let depth = self.frames.len();
        match act {
            Act::CallField(field, args) => {
                store(self, code, routine.size, args);
                match self.slot(self.local(routine.size), code.program.fields[*field].slot) as usize {
                    held if code
                        .program
                        .routines
                        .get(held.wrapping_sub(1))
                        .is_some_and(|effect| effect.coverage.is_none() || effect.coverage != self.mode.without) =>
                    {
                        self.enter(code, held - 1, routine.size)
                    }
                    _ => {}
                }
            }
            Act::CallListed(call) => {
                let call = call.get(self, code);
                if let [step, args @ ..] = &self.items(call).to_vec()[..] {
                    self.enter_step(code, *step as StepId, args, routine.size);
                }
            }
            Act::Shuffled(local, list) => {
                let list = list.get(self, code);
                let shuffled = self.shuffled(list);
                self.set_local(*local, shuffled);
            }
            Act::Drawable(local, list) => {
                let list = list.get(self, code);
                let drawable = self.drawable(list);
                self.set_local(*local, drawable);
            }
            Act::Say(text, heard_by) if self.mode.narrate => {
                let text = text.get(self, code);
                self.say(code, text, heard_by.as_ref());
            }
            Act::Say(..) => {}
            Act::Fail(text) => {
                let text = text.get(self, code);
                let message = self.plain_text(code, text);
                self.fail(None, &message);
            }
            Act::Expect(holds, expectation) => {
                if holds.get(self, code) == 0 {
                    self.unmet(code, routine, expectation);
                }
            }
            Act::EndGame(winners) => {
                let winners = winners.get(self, code);
                self.end_game(code, winners);
                return true;
            }
            Act::Unwind { frame, cancel, after_ability } => {
                let frame = frame.get(self, code);
                self.fuel -= 2 * depth as i64;
                self.unwind(code, frame, *cancel, *after_ability);
                return true;
            }
            Act::Resolve => self.resolve(code, routine, true),
            Act::Perform => self.resolve(code, routine, false),
            Act::Mark(ability, args) => {
                let mark = self.mark(code, *ability, args);
                self.fuel -= self.marks.len() as i64;
                self.marks.push(mark);
            }

            Act::Promise(option, by) => {
                let option = option.get(self, code);
                self.promise(code, option, *by);
            }
            Act::Move { args, windows } => {
                let [card, zone, holder, top] = [0, 1, 2, 3].map(|index| args[index].get(self, code));
                if *windows && card != 0 && self.is_hooked(code, MOVE_CARD) {
                    let args = [card, zone, holder, top, self.slot(card, slot::ZONE), self.slot(card, slot::HOLDER)];
                    self.enter_step(code, MOVE_CARD, &args, routine.size);
                } else {
                    self.relocate(code, card, zone, holder, top != 0);
                }
            }
            Act::Shuffle(holder, zone) => {
                let (holder, slot) = (holder.get(self, code), code.program.fields[*zone].slot);
                let cards = self.shuffled(self.slot(holder, slot));
                self.set_slot(holder, slot, cards);
                value::extent(cards).for_each(|index| self.set_slot(self.item(index), slot::SEEN, 0));
                self.dirty |= code.watched.fields[*zone];
            }
            Act::Reveal(card, viewer) => {
                let (card, viewer) = (card.get(self, code), viewer.as_ref().map(|viewer| viewer.get(self, code)));
                if card != 0 {
                    self.sight.reveals += u64::from(viewer.is_some());
                    self.set_slot(
                        card,
                        slot::SEEN,
                        viewer.map_or(0, |viewer| self.slot(card, slot::SEEN) | self.seat_bit(viewer)),
                    );
                }
            }
            Act::Create(local, kind, state) => {
                let thing = self.create(code, *kind);
                for (field, value) in state.iter().filter(|_| thing != 0) {
                    let value = value.get(self, code);
                    self.set_slot(thing, code.program.fields[*field].slot, 0);
                    self.set_field(code, thing, *field, value);
                }
                self.set_local(*local, thing);
            }
            Act::Reseat(player, seat) => {
                let (player, seat) = (player.get(self, code), seat.get(self, code));
                self.reseat(code, player, seat);
            }
            Act::Delete(thing) => {
                let thing = thing.get(self, code);
                self.delete(code, thing);
            }
            Act::Grant(lasting, args, until) => {
                let values: Vec<Val> = args.iter().map(|arg| arg.get(self, code)).collect();
                self.grant(code, *lasting, &values, *until);
            }
            Act::Revoke(row) => {
                let row = row.get(self, code);
                self.revoke(code, row);
            }
        }
        self.frames.len() != depth
    }

    /// Whether a built-in step must run as a step, since something could hear it.
    fn is_hooked(&self, code: &Code, step: StepId) -> bool {
        let step = &code.program.steps[step];
        let mut sites = step.windows.iter().chain([&step.forbids]).flatten();
        step.bounds || self.mode.verify || sites.any(|&site| self.global(code.program.sites[site].live) != 0)
    }

    /// Pays for and does the ability in use, inside the step `use_ability` if `announce`.
    fn resolve(&mut self, code: &Code, routine: &Routine, announce: bool) {
        self.fuel -= self.frames.len() as i64 / 2;
        let using = self.ability_in_use(code).map(|index| self.frames[index]);
        let Some((Purpose::Use(listener), from)) =
            using.map(|frame| (code.routine(frame.routine as usize).purpose, frame.base as usize))
        else {
            self.fail(None, "there is no ability to `resolve`");
            return;
        };
        let listener = &code.program.listeners[listener];
        let Effect::Acts(act) = &listener.effect else { return };
        let [you, this, by_choice] =
            [acting::YOU, acting::THIS, acting::BY_CHOICE].map(|local| self.stack[from + local as usize]);
        let of_a_thing = matches!(code.program.abilities[listener.ability].origin, Origin::Entry(_));
        if announce && of_a_thing && you != 0 && self.is_hooked(code, USE_ABILITY) {
            self.reserve(routine.size as usize + 3);
            [you, this, by_choice].into_iter().zip(routine.size..).for_each(|(arg, local)| self.set_local(local, arg));
            return self.enter(code, code.program.steps[USE_ABILITY].routine, routine.size);
        }
        self.stack[from + acting::RESOLVED as usize] = 1;
        if self.mode.without == Some(code.program.abilities[listener.ability].coverage) {
            return;
        }
        self.reserve((routine.size + act.shared) as usize);
        (0..act.shared).for_each(|local| self.set_local(routine.size + local, self.stack[from + local as usize]));
        self.enter(code, act.perform, routine.size);
    }

    #[cold]
    fn unmet(&mut self, code: &Code, routine: &Routine, expectation: &Expectation) {
        let span = self.frames.last().map_or(routine.spans[0], |frame| routine.spans[frame.pc as usize - 1]);
        let mut diagnostic = Diagnostic::error(source::Code::Unmet, "this does not hold");
        let locals = self.stack[self.base..][..routine.locals as usize].to_vec();
        for (span, expr, ty) in &expectation.shown {
            let value = self.evaluate(code, &code.link(expr, routine.locals, *span), &locals);
            diagnostic = diagnostic.label(*span, format!("this is {}", self.shown(code, value, ty)));
        }
        let mut text = "expected to be true".to_owned();
        for ((name, expr, ty), joint) in expectation.witnesses.iter().zip([" for"].into_iter().chain(repeat(" and"))) {
            let value = self.evaluate(code, &code.link(expr, routine.locals, span), &locals);
            text += &format!("{joint} {name} = {}", self.shown(code, value, ty));
        }
        diagnostic.labels.insert(0, source::Label { span, text });
        self.raise(diagnostic);
    }
}
