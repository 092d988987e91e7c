//! The moments at which a hidden card might be played, and who might play one for all that an onlooker knows.

use super::decisions::Opt;
use super::live::Instance;
use super::{Machine, Status};
use crate::compile::ability::{Origin, Target, acting};
use crate::compile::program::{FieldId, ListenerId, PLAYER, Role, SiteId, Visibility, Window};
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;
use crate::game::link::ops::{Form, Op, window};

/// What a player might do at a moment with a card that is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Might {
    Nothing,
    Play,
    /// More than play it, such as claim a prize. No clock should take that away.
    Claim,
}

impl Machine {
    /// In watchful code, stops at a moment unless the game has just gone on from it.
    #[cold]
    pub(super) fn stops_at_moment(&mut self) -> bool {
        let stops = !std::mem::take(&mut self.sight.is_past_moment);
        self.status = if stops { Status::Paused } else { self.status };
        stops
    }

    pub fn go_on_from_moment(&mut self, code: &Code) {
        (self.status, self.sight.is_past_moment) = (Status::Running, true);
        self.run(code);
    }

    /// Whether an option is a card that lies in a hidden zone, or its ability.
    pub fn is_hidden_option(&self, code: &Code, option: Opt) -> bool {
        let thing = match option {
            Opt::Ability(instance) => instance.this(),
            Opt::Item(item) if value::is_thing(item) => item,
            _ => return false,
        };
        let zone = self.zone_of(code, thing).filter(|_| code.program.kinds[self.kind_of(thing)].is_card);
        zone.is_some_and(|(_, zone)| code.program.fields[zone].seen_by != Visibility::Everyone)
    }

    /// Whether the decision of a frame, with these options, tells that its player holds a certain card.
    pub fn is_for_a_hand(&self, code: &Code, frame: usize, options: &[Opt]) -> bool {
        let is_moment = match self.instruction(code, frame) {
            Some((_, Op::Ask(ask))) => code.watches_ask(ask),
            other => matches!(other, Some((_, Op::Window { .. }))),
        };
        is_moment && options.iter().any(|&option| self.is_hidden_option(code, option))
    }

    /// Whether an ability that acts is a player's, and they may decline it.
    pub fn is_optional_for(&mut self, code: &Code, instance: Instance, player: Val) -> bool {
        let Some(act) = code.act(instance) else { return false };
        let mut locals = [0; acting::COUNT as usize];
        (locals[acting::THIS as usize], locals[acting::HOLDER as usize]) = (instance.this(), instance.holder());
        self.apply(code, act.you, &locals) == player && self.apply(code, act.optional, &locals) != 0
    }

    /// How many players have passed in a row in the open window.
    pub fn passes(&self, code: &Code) -> usize {
        match self.instruction(code, self.frames.len().wrapping_sub(1)) {
            Some((routine, Op::Window { .. })) => self.local(routine.locals + window::PASSES) as usize,
            _ => 0,
        }
    }

    /// The open window or question, in players' words.
    pub fn moment_label(&self, code: &Code) -> String {
        let program = &code.program;
        match self.instruction(code, self.frames.len().wrapping_sub(1)) {
            Some((_, &Op::Window { site, .. })) => program.moment(program.sites[site].target),
            _ => {
                let step = program.steps.get_index_of(self.innermost_step(code));
                step.map_or_else(String::new, |step| program.moment(Target::Window(step, Window::When)))
            }
        }
    }

    /// The players in the order that the open window asks them.
    pub fn turn_order(&mut self, code: &Code) -> Vec<Val> {
        let (top, players) = (self.frames.len().wrapping_sub(1), self.global(code.program.globals.players));
        let Some((routine, Op::Window { .. })) = self.instruction(code, top) else {
            return self.items(players).to_vec();
        };
        let order = match self.local(routine.locals + window::ORDER) {
            0 => code.program.window_order.map_or(players, |function| self.apply(code, function, &[])),
            order => order,
        };
        let mut order = self.items(order).to_vec();
        order.extend(self.items(players).iter().filter(|player| !order.contains(player)).collect::<Vec<_>>());
        let turn = self.local(routine.locals + window::TURN) as usize % order.len().max(1);
        order.rotate_left(turn);
        order
    }

    /// Which of these players might have something to decide here. The machine is an onlooker's, and `code` is veiled.
    pub fn suspects(&mut self, code: &Code, players: &[Val]) -> Vec<(Val, Might)> {
        match self.instruction(code, self.frames.len().wrapping_sub(1)) {
            Some((routine, &Op::Window { site, .. })) => {
                let used = self.local(routine.locals + window::USED);
                let suspects = players.iter().map(|&player| (player, self.might_in_window(code, site, used, player)));
                suspects.filter(|&(_, might)| might != Might::Nothing).collect()
            }
            Some((_, Op::Ask(ask))) => {
                let Form::From { list, .. } = &ask.form else { return Vec::new() };
                let player = self.judged(|m| ask.player.get(m, code)).unwrap_or(0);
                let is_unsure = players.contains(&player) && self.judged(|m| list.get(m, code)).is_none();
                is_unsure.then_some((player, Might::Claim)).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// A value, unless it rests on something hidden.
    fn judged(&mut self, work: impl FnOnce(&mut Self) -> Val) -> Option<Val> {
        let (fuel, status) = (self.fuel, self.status);
        self.sight.has_peeked = self.sight.known.as_ref().is_some_and(|known| known.lacks_steps);
        let value = work(self);
        if self.fuel < 0 {
            (self.fuel, self.fault, self.status) = (fuel / 2, None, status);
            return None;
        }
        (!self.sight.has_peeked).then_some(value)
    }

    fn might_in_window(&mut self, code: &Code, site: SiteId, used: Val, player: Val) -> Might {
        let (program, mut most) = (&code.program, Might::Nothing);
        for &listener in &program.sites[site].listeners {
            let ability = &program.abilities[program.listeners[listener].ability];
            let Origin::Entry(entry) = ability.origin else { continue };
            if self.items(used).contains(&Instance::new(listener, 0, player).0) {
                continue;
            }
            for &zone in ability.places.iter().filter(|&&place| program.fields[place].is_a_hidden_hand()) {
                let is_played = matches!(program.fields[zone].role, Role::Zone { played_by: Some(_), .. });
                let might = if is_played { Might::Play } else { Might::Claim };
                if might > most
                    && (self.might_hold(code, player, zone, entry).into_iter())
                        .any(|card| self.might_use(code, listener, card, (player, zone)))
                {
                    most = might;
                }
            }
        }
        most
    }

    /// The copies of an entry that could be among a player's face-down cards, but for those that are alike.
    fn might_hold(&mut self, code: &Code, player: Val, zone: FieldId, entry: Val) -> Vec<Val> {
        let (kind, known) = (&code.program.kinds[self.kind_of(entry)], self.sight.known.clone().unwrap_or_default());
        let is_counted = self.sees_zone(code, self.viewer, player, zone);
        let held = self.items(self.slot(player, code.program.fields[zone].slot)).to_vec();
        let mut cards = self.items(self.slot(entry, slot::COPIES)).to_vec();
        cards.retain(|&card| {
            // Whether a card is in the game at all may itself be hidden.
            let is_out = |m: &mut Self, rule| m.judged(|m| m.apply(code, rule, &[card])) == Some(0);
            self.is_nowhere(card) && !kind.in_game.is_some_and(|rule| is_out(self, rule)) && {
                let back = kind.back.map_or(0, |back| self.apply(code.plain(), back, &[card]));
                !is_counted || known.backs.iter().any(|(stand_in, other)| *other == back && held.contains(stand_in))
            }
        });
        cards.dedup_by_key(|card| self.slot(*card, slot::PLAYER));
        cards
    }

    /// Whether nothing that an onlooker knows would stop a player from using a card, if they held it.
    fn might_use(&mut self, code: &Code, listener: ListenerId, card: Val, (player, zone): (Val, FieldId)) -> bool {
        let (field, before) = (&code.program.fields[zone], self.slot(player, code.program.fields[zone].slot));
        let (Role::Zone { thing: place, .. }, PLAYER) = (&field.role, field.kind) else { return false };
        let lay = |m: &mut Self, words: [Val; 3], cards| {
            [slot::ZONE, slot::HOLDER, slot::SEEN]
                .into_iter()
                .zip(words)
                .for_each(|(at, word)| m.set_slot(card, at, word));
            m.set_slot(player, field.slot, cards);
        };
        // It takes the place of a face-down card, so that the player holds no more than they do.
        let others = self.items(before).iter().position(|&held| self.is_stand_in(code, held));
        let others = others.map_or(before, |position| self.without_position(before, position));
        let cards = self.appended(others, card);
        lay(self, [*place, player, self.seat_bit(self.viewer)], cards);
        self.sight.suspect = player;
        let mut locals = [0; acting::COUNT as usize];
        for (local, word) in [(acting::THIS, card), (acting::HOLDER, player), (acting::YOU, player)] {
            locals[local as usize] = word;
        }
        locals[acting::EVENT as usize] = self.base as Val;
        let parts = code.conditions(listener);
        let might = parts.iter().all(|part| self.judged(|m| m.evaluate(code, part, &locals)) != Some(0));
        lay(self, [0; 3], before);
        self.sight.suspect = 0;
        might
    }
}
