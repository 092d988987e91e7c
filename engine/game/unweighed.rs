//! What a bot needs in order to try out an ability that has no `prefer`.

use super::Game;
use super::link::ops::Op;
use super::machine::Mode;
use super::machine::decisions::Opt;
use crate::compile::ability::{Effect, Listener, Target};
use crate::compile::program::{GAME, PLAYER, Purpose, Role};
use crate::compile::value::{self, Val};

impl Game {
    fn unweighed(&self, listener: usize) -> Option<&Listener> {
        let listener = self.rules.program().listeners.get(listener)?;
        matches!(&listener.effect, Effect::Acts(act) if act.is_unweighed).then_some(listener)
    }

    fn unweighed_option(&self, index: usize) -> Option<&Listener> {
        let Some(Opt::Ability(instance)) = self.machine.options.get(index) else { return None };
        self.unweighed(instance.listener())
    }

    /// Whether an option is such an ability, and need not be taken.
    pub(crate) fn is_unweighed(&self, index: usize) -> bool {
        let (program, m) = (self.rules.program(), &self.machine);
        let is_offered = |listener: &Listener| matches!(program.sites[listener.site].target, Target::Menu(_));
        self.unweighed_option(index).is_some_and(|it| is_offered(it) || m.options.contains(&Opt::Decline))
    }

    /// Whether that ability pays, in a window, for something that may only show later.
    pub(crate) fn is_an_outlay(&self, index: usize) -> bool {
        self.unweighed_option(index).is_some_and(|listener| {
            let is_offered = matches!(self.rules.program().sites[listener.site].target, Target::Menu(_));
            !is_offered && matches!(&listener.effect, Effect::Acts(act) if act.has_cost)
        })
    }

    /// Whether the open decision is for a target of such an ability.
    pub(crate) fn is_aiming_unweighed(&self) -> bool {
        let m = &self.machine;
        m.instruction(self.rules.code(), m.frames.len().wrapping_sub(1)).is_some_and(|(routine, op)| {
            matches!((routine.purpose, op), (Purpose::Use(listener), Op::Ask(_)) if self.unweighed(listener).is_some())
        })
    }

    /// Makes the game run silently, and stop as the ability ends that is being aimed or is about to be taken.
    pub(crate) fn stop_after_ability(&mut self) {
        let horizon = self.machine.frames.len() + usize::from(!self.is_aiming_unweighed());
        self.machine.mode = Mode { horizon, ..Mode::default() };
    }

    /// Makes the ability of this option do nothing, though its card is still played.
    pub(crate) fn blank(&mut self, index: usize) {
        let path = self.unweighed_option(index).map(|it| self.rules.program().abilities[it.ability].coverage);
        self.machine.mode.without = path;
    }

    /// What the ruleset's `evaluate` cannot judge: lasting effects, the running steps, and mods' own state.
    pub(crate) fn intangibles(&self) -> Vec<Val> {
        let (program, m) = (self.rules.program(), &self.machine);
        let mut words = vec![m.grants.len() as Val];
        for frame in &m.frames {
            let Purpose::Step(step) = self.rules.code().routine(frame.routine as usize).purpose else { continue };
            let variables = 0..program.steps[step].variables.len() as u32;
            words.extend(variables.map(|local| m.frame_variable(frame.base.into(), local)).chain([frame.pc.into()]));
        }
        for (kind, things) in [(GAME, vec![program.game]), (PLAYER, self.seats().collect())] {
            let fields = program.kinds[kind].fields.values().map(|&field| &program.fields[field]);
            for field in fields.filter(|field| field.role == Role::State && program.mod_at(field.span).is_some()) {
                words.extend(things.iter().map(|&thing| m.slot(thing, field.slot)));
            }
        }
        words.into_iter().map(|word| if value::is_list(word) { value::len(word) as Val } else { word }).collect()
    }
}
