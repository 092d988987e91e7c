//! Interrupting a decision out of turn, and reading a menu as a sheet.

use super::decisions::{Interruption, Opt};
use super::live::Instance;
use super::{Machine, Status};
use crate::compile::types::Type;
use crate::compile::value::Val;
use crate::game::Choice;
use crate::game::link::Code;
use crate::game::link::ops::{Form, Op};

impl Machine {
    pub fn is_interrupted(&self) -> bool {
        self.interruption.is_some()
    }

    /// How many frames belong to the decision that is interrupted, and to what led to it.
    pub fn interrupted_frames(&self) -> usize {
        self.interruption.as_ref().map_or(0, |open| open.frame + 1)
    }

    pub fn open_decider(&self) -> Val {
        self.interruption.as_ref().map_or(0, |open| open.decider)
    }

    /// Whether a decision is sealed, or is put only to somebody who holds a certain card.
    pub(super) fn is_private(&self, code: &Code, open: &Interruption) -> bool {
        self.is_sealed(code, open.frame) || self.is_for_a_hand(code, open.frame, &open.options)
    }

    /// The prompt of the interrupted decision, if it reads the same to a player as to its own.
    pub fn open_question(&mut self, code: &Code, viewer: Val) -> Val {
        // Taken out meanwhile, in case the prompt itself asks for it.
        let Some(open) = self.interruption.take() else { return 0 };
        let is_private = self.is_private(code, &open);
        let prompt = self.in_copy_of(code, open.frame, |m, _, op, _| {
            let Op::Ask(ask) = op else { return None };
            let prompt = ask.prompt.get(m, code);
            let [own, theirs] = [open.decider, viewer].map(|reader| m.worded(code, prompt, &Type::Text, reader));
            (own == theirs && !is_private).then_some(own)
        });
        self.interruption = Some(open);
        prompt.flatten().map_or(0, |prompt| self.new_text(&prompt))
    }

    /// The options of the `anytime` menus for a player. The open decision's own are lost.
    pub fn offered_anytime(&mut self, code: &Code, player: Val) -> Vec<(Instance, Choice)> {
        let frame = self.frames.len().wrapping_sub(1);
        let Some((routine, _)) = self.instruction(code, frame) else { return Vec::new() };
        self.options.clear();
        for (menu, _) in code.program.menus.values().enumerate().filter(|(_, menu)| menu.anytime) {
            self.offer_menu(code, menu, player, routine.size);
        }
        let options = std::mem::take(&mut self.options);
        let choices = self.choices(code, frame, &options, player);
        let ability =
            |(option, choice)| if let Opt::Ability(instance) = option { Some((instance, choice)) } else { None };
        options.into_iter().zip(choices).filter_map(ability).collect()
    }

    /// Takes a seat's option of the `anytime` menus, if it has one of this id.
    pub fn try_interjection(&mut self, code: &Code, seat: usize, id: &str) -> bool {
        let player = self.items(self.global(code.program.globals.seats)).get(seat.wrapping_sub(1)).copied();
        let player = player.filter(|_| self.status == Status::Deciding && !self.is_interrupted());
        let offered = player.map_or_else(Vec::new, |player| self.clone().offered_anytime(code, player));
        offered
            .into_iter()
            .find(|(_, choice)| choice.id == id)
            .map(|(instance, _)| self.interject(code, instance))
            .is_some()
    }

    /// Uses an ability, whoever is deciding. The decision is then asked again.
    pub fn interject(&mut self, code: &Code, instance: Instance) {
        let frame = self.frames.len().wrapping_sub(1);
        let Some((routine, _)) = self.instruction(code, frame) else { return };
        self.status = Status::Running;
        self.refuel();
        let options = self.options[..self.own_options].to_vec();
        self.interruption = Some(Interruption { frame, decider: self.decider, options, promised: None });
        self.start_ability(code, routine, instance);
        self.check_fuel(code);
        self.run(code);
    }

    /// Goes on as if the open decision had had nothing to choose.
    pub fn skip_decision(&mut self, code: &Code) {
        self.options = vec![Opt::Decline];
        self.own_options = 1;
        self.answer(code, 0);
    }

    pub fn side_of_sheet(&mut self, code: &Code) -> Option<(String, Vec<Option<String>>)> {
        let (routine, Op::Ask(ask)) = self.instruction(code, self.frames.len().wrapping_sub(1))? else { return None };
        let Form::Menu(menu) = ask.form else { return None };
        let heading = self.apply(code, code.program.menus[menu].sheet?, &[self.decider]);
        let heading = self.worded(code, heading, &Type::Text, self.decider);
        let options = self.options[..self.own_options].to_vec();
        let shown = |option| {
            let Opt::Ability(instance) = option else { return None };
            let shows = code.act(instance)?.shows?;
            self.prepare_act(code, instance, 0, routine.size);
            let text = self.call(code, code.function(shows), routine.size);
            Some(self.value_id(code, text, &Type::Text, self.decider))
        };
        Some((heading, options.into_iter().map(shown).collect()))
    }
}
