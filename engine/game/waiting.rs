//! What a game waits for, in players' words, and the reactions that a seat has.

use super::link::ops::Op;
use super::machine::decisions::Opt;
use super::machine::live::Instance;
use super::{Choice, Decision, Fault, Game};
use crate::compile::ability::Target;
use crate::compile::program::{PLAYER, Purpose, Role, SiteId};
use crate::compile::types::Type;
use crate::compile::value::{self, Val};

/// An ability that the open window offers.
pub struct Offer {
    /// The id of its option, and its own, which is the same for every copy.
    pub id: String,
    pub ability: String,
    pub is_hidden: bool,
}

impl Game {
    /// How far the game has come, in the rules' words. Seat 0 is an onlooker's.
    pub(crate) fn stage(&self, seat: usize) -> Result<String, Fault> {
        let Some(stage) = self.rules.program().stage else { return Ok(String::new()) };
        // Which part of the game this is, is no secret, whoever is at work in it.
        let (code, mut m) = (self.rules.veiled(), self.without_secrets(seat, true).machine);
        let text = m.apply(code, stage, &[m.viewer]);
        let text = m.worded(code, text, &Type::Text, m.viewer);
        m.outcome(text)
    }

    /// Whether a seat would hear a line of the log that names another. Seat 0 is an onlooker's.
    pub(crate) fn hears_of(&self, seat: usize, other: usize) -> bool {
        let Some(hears) = self.rules.program().heard_by else { return true };
        let (code, mut m) = (self.rules.code(), self.reader());
        let viewer = self.seats().nth(seat.wrapping_sub(1)).unwrap_or_else(|| m.onlooker(code));
        let named = m.new_list([self.player(other)]);
        m.apply(code, hears, &[viewer, named]) != 0
    }

    /// Whether a seat would hear of the step that is running.
    pub(super) fn hears_of_moment(&self, seat: usize) -> bool {
        let code = self.rules.code();
        code.program.heard_by.is_none() || {
            let mut m = self.reader();
            let viewer = self.seats().nth(seat.wrapping_sub(1)).unwrap_or_else(|| m.onlooker(code));
            m.frames.len().checked_sub(1).is_none_or(|top| m.hears_of(code, viewer, top))
        }
    }

    /// What `decider` is to do, such as "to vote", as far as a seat may know.
    pub(crate) fn task(&self, seat: usize, decider: usize) -> String {
        let (code, decider) = (self.rules.code(), self.player(decider));
        let mut m = self.reader();
        let viewer = self.seats().nth(seat.wrapping_sub(1)).unwrap_or_else(|| m.onlooker(code));
        for index in (m.interrupted_frames()..m.frames.len()).rev() {
            let Some((routine, op)) = m.instruction(code, index) else { continue };
            let Purpose::Step(step) = routine.purpose else { continue };
            let (step, base) = (&code.program.steps[step], Val::from(m.frames[index].base));
            if viewer != decider && !m.hears_of(code, viewer, index) {
                continue;
            }
            if let &Op::Window { site, .. } = op
                && let Some((_, words)) = self.moment_at(site)
            {
                return format!("to react {words}");
            }
            let actor = step.params().iter().position(|param| param.ty.kinds() == [PLAYER]);
            if let Some(waiting) = step.waiting
                && actor.is_none_or(|arg| m.frame_variable(base, arg as u32) == decider)
            {
                let (veiled, mut known) = (self.rules.veiled(), self.without_secrets(seat, true).machine);
                let args: Vec<Val> = (0..step.arity as u32).map(|arg| known.frame_variable(base, arg)).collect();
                let text = known.apply(veiled, waiting, &args);
                return known.worded(veiled, text, &Type::Text, known.viewer);
            }
        }
        "to decide".to_owned()
    }

    fn moment_at(&self, site: SiteId) -> Option<(String, String)> {
        let (program, target) = (self.rules.program(), self.rules.program().sites[site].target);
        matches!(target, Target::Window(..))
            .then(|| (super::machine::window_id(program, target), program.moment(target)))
    }

    /// The id and the words of each moment at which a hidden card can be played.
    pub(crate) fn moments(&self) -> Vec<(String, String)> {
        let watchful = self.rules.watchful();
        (0..watchful.program.sites.len())
            .filter(|&site| watchful.watches(site))
            .filter_map(|site| self.moment_at(site))
            .collect()
    }

    pub(crate) fn has_moments(&self) -> bool {
        self.rules.program().fields.iter().any(|field| field.is_a_hidden_hand())
    }

    /// Whether the open decision is put only because of a card that is hidden.
    pub(crate) fn asks_of_a_hand(&self) -> bool {
        let m = &self.machine;
        self.seat().is_some() && m.is_for_a_hand(self.rules.code(), m.frames.len().wrapping_sub(1), &m.options)
    }

    /// How many decisions a seat has made.
    pub(crate) fn answered_by(&self, seat: usize) -> u64 {
        self.answered.get(seat.wrapping_sub(1)).copied().unwrap_or(0)
    }

    /// The id of the open window and the abilities that it offers, if the player may pass.
    pub(crate) fn optional_reactions(&self) -> (String, Vec<Offer>) {
        let (code, m) = (self.rules.code(), &self.machine);
        let decision = self.decision().ok().flatten().filter(|it| it.reaction && it.pass().is_some());
        let Decision { ask, options, .. } = decision.unwrap_or_default();
        let offer = |(&option, choice): (&Opt, Choice)| {
            let Opt::Ability(instance) = option else { return None };
            let ability = code.program.abilities[code.program.listeners[instance.listener()].ability].id.clone();
            Some(Offer { id: choice.id, ability, is_hidden: m.is_hidden_option(code, option) })
        };
        (ask, m.options.iter().take(m.own_options).zip(options).filter_map(offer).collect())
    }

    /// The id and the name of each ability that a seat could choose to use in some window.
    pub(crate) fn reactions(&self, seat: usize) -> Vec<(String, String)> {
        let (code, player, mut m) = (self.rules.code(), self.player(seat), self.reader());
        let mut reactions = Vec::new();
        for site in code.program.sites.iter().filter(|site| matches!(site.target, Target::Window(..))) {
            for index in value::extent(m.global(site.live)) {
                let instance = Instance(m.item(index));
                if m.is_optional_for(code, instance, player) && m.sees(code, player, instance.this()) {
                    let ability = &code.program.abilities[code.program.listeners[instance.listener()].ability];
                    reactions.push((ability.id.clone(), ability.name.clone()));
                }
            }
        }
        reactions.sort();
        reactions.dedup();
        reactions
    }

    /// How many cards a seat holds face down that it can play.
    pub(crate) fn hand_size(&self, seat: usize) -> usize {
        let hands = self.rules.program().fields.iter().filter(|field| field.is_a_hidden_hand());
        let played = hands.filter(|field| matches!(field.role, Role::Zone { played_by: Some(_), .. }));
        played.map(|field| value::len(self.machine.slot(self.player(seat), field.slot))).sum()
    }
}
