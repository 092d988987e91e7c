//! Decisions: gathering their options, and going on with the one that is taken.

use super::live::Instance;
use super::{Frame, Machine, Status};
use crate::compile::program::MenuId;
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;
use crate::game::link::ops::{Ask, Form, Op, Routine};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opt {
    Yes,
    No,
    Item(Val),
    Branch(usize),
    Ability(Instance),
    Decline,
}

impl Opt {
    pub(super) fn item(&mut self) -> Option<&mut Val> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }
}

/// A decision that waits while an option from a step's menu is carried out.
#[derive(Clone, Debug)]
pub struct Interruption {
    /// The index of its frame.
    pub frame: usize,
    pub decider: Val,
    pub options: Vec<Opt>,
    pub promised: Option<Opt>,
}

impl Machine {
    pub(super) fn ask(&mut self, code: &Code, routine: &Routine, ask: &Ask) {
        if code.is_watchful && code.watches_ask(ask) && self.stops_at_moment() {
            return;
        }
        let player = ask.player.get(self, code);
        self.options.clear();
        match &ask.form {
            Form::YesNo { .. } => self.options.extend([Opt::Yes, Opt::No]),
            Form::From { list, twins, .. } => {
                let list = list.get(self, code);
                self.offer_items(code, player, list, *twins);
            }
            Form::Branches(branches) => {
                for (index, branch) in branches.iter().enumerate() {
                    if branch.condition.get(self, code) != 0 {
                        self.options.push(Opt::Branch(index));
                    }
                }
            }
            Form::Menu(menu) => self.offer_menu(code, *menu, player, routine.size),
        }
        if self.options.is_empty() {
            return self.go_on(code, Opt::Decline);
        }
        self.options.extend(ask.decline.as_ref().map(|_| Opt::Decline));
        self.present(code, player);
    }

    fn offer_items(&mut self, code: &Code, player: Val, list: Val, twins: bool) {
        if !twins {
            if self.spend((value::len(list) as i64).pow(2) / 8) {
                let items = self.heap.get(value::extent(list)).unwrap_or_default();
                let distinct = items
                    .iter()
                    .enumerate()
                    .filter(|&(index, item)| !items[..index].iter().any(|earlier| earlier == item));
                self.options.extend(distinct.map(|(_, &item)| Opt::Item(item)));
            }
            return;
        }
        for index in value::extent(list) {
            let item = self.item(index);
            let is_offered = |m: &mut Self, earlier: usize| match m.options[earlier] {
                Opt::Item(other) => other == item || m.are_twins(code, player, item, other),
                _ => false,
            };
            if self.spend(self.options.len() as i64)
                && !(0..self.options.len()).rev().any(|earlier| is_offered(self, earlier))
            {
                self.options.push(Opt::Item(item));
            }
        }
    }

    /// Whether choosing one thing is as good as choosing the other, for all that the player can tell.
    fn are_twins(&mut self, code: &Code, player: Val, a: Val, b: Val) -> bool {
        if self.slot(a, slot::ENTRY) != self.slot(b, slot::ENTRY)
            || self.kind_of(a) != self.kind_of(b)
            || a == 0
            || b == 0
        {
            return false;
        }
        let Some((_, kind)) =
            code.program.kinds.get_index(self.kind_of(a)).filter(|(_, kind)| kind.created || kind.has_copies)
        else {
            return false;
        };
        if kind.created && (self.slot(a, slot::INFO) != 0 || self.slot(b, slot::INFO) != 0) {
            return false;
        }
        self.fuel -= kind.blank.len() as i64 / 4;
        let row =
            |thing| self.data.get(value::row(thing)..).and_then(|row| row.get(slot::HEADER as usize..kind.blank.len()));
        let is_same = row(a) == row(b);
        for slot in (slot::HEADER..kind.blank.len() as u32).take_while(|_| !is_same) {
            let (ours, theirs) = (self.slot(a, slot), self.slot(b, slot));
            let is_state = !kind.is_card || slot != slot::SEEN && slot != slot::COPIES;
            if ours != theirs && is_state && !(value::is_list(ours) && self.alike(ours, theirs, 0)) {
                return false;
            }
        }
        self.exists(a) == self.exists(b) && (!kind.is_card || self.sees(code, player, a) && self.sees(code, player, b))
    }

    pub(super) fn offer_ability(&mut self, code: &Code, instance: Instance) {
        let is_offered = |m: &mut Self, earlier: usize| {
            let Opt::Ability(other) = m.options[earlier] else { return false };
            let mut same = |a, b| a == b || m.are_twins(code, 0, a, b);
            other.listener() == instance.listener()
                && same(other.this(), instance.this())
                && same(other.holder(), instance.holder())
        };
        if self.spend(self.options.len() as i64) && !(0..self.options.len()).any(|earlier| is_offered(self, earlier)) {
            self.options.push(Opt::Ability(instance));
        }
    }

    pub(super) fn offer_menu(&mut self, code: &Code, menu: MenuId, player: Val, at: u32) {
        let Some(site) = code.program.menus[menu].offers else { return };
        for index in value::extent(self.global(code.program.sites[site].live)) {
            let mut instance = Instance(self.item(index));
            if instance.holder() == 0 {
                instance = Instance::new(instance.listener(), 0, player);
            }
            if instance.holder() != player && code.is_for_holder(instance) {
                continue;
            }
            let you = self.prepare_act(code, instance, 0, at);
            if you == player && self.usable(code, instance, at) {
                self.offer_ability(code, instance);
            }
        }
    }

    /// Has a player decide among `options`, unless there is no need to ask.
    pub(super) fn present(&mut self, code: &Code, player: Val) {
        self.sight.is_resuming = false;
        if let Some(promised) = self.promised.take() {
            let kept = (0..self.options.len()).find(|&index| match (self.options[index], promised) {
                (Opt::Item(offered), Opt::Item(promised)) => self.alike(offered, promised, 0),
                (offered, promised) => offered == promised,
            });
            kept.into_iter().for_each(|index| self.options = vec![self.options[index]]);
        }
        (self.decider, self.own_options, self.asides_known) = (player, self.options.len(), false);
        if self.fuel < 0 {
            return;
        }
        let is_seated = self.seat_of(player) != 0;
        if self.own_options == 1 && !(self.mode.stop_at_forced && is_seated) {
            self.go_on(code, self.options[0]);
        } else if self.mode.automatic || !is_seated {
            let best = self.preferred(code);
            self.go_on(code, self.options[best]);
        } else {
            self.status = Status::Deciding;
        }
    }

    /// The first of the own options that score best, unless declining scores as well.
    pub fn preferred(&mut self, code: &Code) -> usize {
        let mut best = (Val::MIN, 0);
        for index in 0..self.own_options {
            let score = self.preference(code, self.options[index]);
            if score > best.0 || score == best.0 && self.options[index] == Opt::Decline {
                best = (score, index);
            }
        }
        best.1
    }

    pub fn seat_of(&self, player: Val) -> usize {
        self.slot(player, slot::SEAT) as usize
    }

    /// Adds the options of the menus of the running steps, if they are not there yet.
    pub fn find_asides(&mut self, code: &Code) {
        let known = std::mem::replace(&mut self.asides_known, true);
        let Some((routine, _)) = self.instruction(code, self.frames.len().wrapping_sub(1)) else { return };
        if known || self.status != Status::Deciding || self.interruption.is_some() || self.own_options < 2 {
            return;
        }
        for &step in &code.menu_steps {
            if let Some(menu) = code.program.steps[step].menu.filter(|_| self.frame_of(step) != 0) {
                self.offer_menu(code, menu, self.decider, routine.size);
            }
        }
        self.check_fuel(code);
    }

    /// Gives a fault met outside the run loop the place of the open decision.
    pub fn check_fuel(&mut self, code: &Code) {
        self.report_thought();
        if let Some(&Frame { routine, pc, .. }) = self.frames.last().filter(|_| self.fuel < 0) {
            self.settle_fault(code, code.routine(routine as usize).spans[pc as usize]);
        }
    }

    /// The routine of a frame, and the instruction that it is at.
    pub fn instruction<'a>(&self, code: &'a Code, frame: usize) -> Option<(&'a Routine, &'a Op)> {
        let frame = self.frames.get(frame)?;
        let routine = code.routine(frame.routine as usize);
        Some((routine, routine.ops.get(frame.pc as usize)?))
    }

    /// Takes an option of the open decision, and runs to the next.
    pub fn answer(&mut self, code: &Code, index: usize) {
        let (option, frame) = (self.options[index], self.frames.len() - 1);
        self.status = Status::Running;
        self.refuel();
        match (option, self.instruction(code, frame)) {
            (Opt::Ability(instance), Some((routine, _))) if index >= self.own_options => {
                let options = self.options[..self.own_options].to_vec();
                self.interruption = Some(Interruption { frame, decider: self.decider, options, promised: None });
                self.start_ability(code, routine, instance);
            }
            _ => self.go_on(code, option),
        }
        self.check_fuel(code);
        self.run(code);
        self.report_thought();
    }

    pub(super) fn end_interruption(&mut self) {
        if let Some(ended) = self.interruption.take_if(|open| open.frame + 1 >= self.frames.len()) {
            (self.promised, self.sight.is_resuming) = (ended.promised, true);
        }
    }

    /// Lets the instruction that asked go on with this option.
    fn go_on(&mut self, code: &Code, option: Opt) {
        self.promised = None;
        let Some((routine, op)) = self.instruction(code, self.frames.len().wrapping_sub(1)) else { return };
        let Op::Ask(ask) = op else {
            self.pass_turn(routine, option == Opt::Decline);
            if let Opt::Ability(instance) = option {
                match self.declaring_step(code, instance) {
                    Some(step) => self.declare(code, routine, instance, step),
                    None => self.fire(code, routine, instance),
                }
            }
            return;
        };
        self.frames.last_mut().into_iter().for_each(|frame| frame.pc += 1);
        self.result = 0;
        let taken = match option {
            Opt::No | Opt::Decline => 0,
            Opt::Branch(index) => index as Val + 1,
            _ => 1,
        };
        self.set_local(ask.taken, taken);
        match (option, &ask.form) {
            (Opt::Item(value), Form::From { item, .. }) => self.set_local(*item, value),
            (_, Form::From { item, item_type, .. }) => self.set_local(*item, item_type.optional().blank()),
            (Opt::Ability(instance), _) => self.start_ability(code, routine, instance),
            _ => {}
        }
    }
}
