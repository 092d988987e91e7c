//! Takes out of a game all that one player does not know.
//!
//! A hidden thing goes back to how it started, as if it had never left the box. Where the player can see that
//! something is there, a stand-in with no face takes its place. Stand-ins are made in the order of those places, so
//! that not even their order tells what they stand for.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::decisions::Opt;
use super::live::Instance;
use super::sight::{DEPTH, Known};
use super::{Machine, Status};
use crate::compile::program::{FieldId, Purpose, Role};
use crate::compile::types::Type;
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;

struct Forgetting<'a> {
    m: &'a mut Machine,
    code: &'a Code,
    viewer: Val,
    hidden: FxHashSet<Val>,
    stand_ins: FxHashMap<Val, Val>,
    /// The hidden things that have a stand-in, in the order that they got it.
    replaced: Vec<Val>,
}

impl Machine {
    /// Unless the copy is to be `played_on`, it also loses the running steps of which the player has not heard.
    pub fn forget(&mut self, code: &Code, viewer: Val, played_on: bool) {
        let (program, hidden) = (&code.program, self.hidden_from(code, viewer));
        // Sight rests on the real state, so all of it is judged before anything changes.
        let unheard = if played_on { Vec::new() } else { self.unheard_steps(code, viewer) };
        let closed: FxHashSet<Val> = (hidden.seen.iter().copied())
            .filter(|&thing| !self.allows(code, program.kinds[self.kind_of(thing)].state_seen_by, thing, viewer))
            .chain(hidden.things.iter().copied())
            .collect();
        let cards = hidden.things.iter().copied().filter(|&thing| program.kinds[self.kind_of(thing)].is_card);
        let backs =
            cards.collect::<Vec<_>>().into_iter().filter_map(|card| Some((card, self.back(code, viewer, card)?)));
        let backs: FxHashMap<Val, Val> = backs.collect();
        self.unseal(code, viewer);
        self.forget_declared(code, viewer);

        let (stand_ins, replaced) = Default::default();
        let things = hidden.things.iter().copied().collect();
        let mut work = Forgetting { m: self, code, viewer, hidden: things, stand_ins, replaced };
        hidden.seen.iter().chain(&hidden.things).for_each(|&holder| work.turn_cards(holder, &backs));
        let backs = work.replaced.iter().map(|card| (work.stand_ins[card], backs[card])).collect();
        for &(thing, field) in hidden.fields.iter().filter(|(_, field)| !program.fields[*field].is_zone()) {
            work.blank(thing, field);
        }
        work.replace_mentions(&hidden.seen);
        hidden.things.iter().for_each(|&thing| work.put_back(thing));
        let lacks_steps = work.clear_stack() || !unheard.is_empty();
        work.clear_lasting(&closed);
        for &card in &hidden.seen {
            if program.kinds[self.kind_of(card)].is_card {
                self.set_slot(card, slot::SEEN, self.slot(card, slot::SEEN) & self.seat_bit(viewer));
            }
        }
        unheard.into_iter().rev().for_each(|frame| self.hide_step(code, frame));
        if self.decider != viewer && self.status == Status::Deciding && !played_on {
            (self.status, self.decider, self.own_options, self.interruption) = (Status::Paused, 0, 0, None);
            self.options.clear();
        }
        (self.dirty, self.result, self.digest, self.sight.reveals) = (true, 0, 0, 0);
        self.sight.known = Some(Arc::new(Known { viewer, allowed: hidden.allowed, backs, lacks_steps }));
        self.memory.clear();
    }

    /// What a player sees of a face-down card; none if they do not see that it is there.
    fn back(&mut self, code: &Code, viewer: Val, card: Val) -> Option<Val> {
        let (kind, (holder, zone)) = (&code.program.kinds[self.kind_of(card)], self.zone_of(code, card)?);
        let is_seen = self.sees_zone(code, viewer, holder, zone) && self.allows(code, kind.seen_by, card, viewer);
        let earlier = self.sight.known.iter().flat_map(|known| &known.backs).find(|(stand_in, _)| *stand_in == card);
        if let Some(&(_, back)) = earlier {
            return Some(back);
        }
        is_seen.then(|| kind.back.map_or(0, |back| self.apply(code, back, &[card])))
    }

    /// The frames of the steps whose args the player would not be told in the log.
    fn unheard_steps(&mut self, code: &Code, viewer: Val) -> Vec<usize> {
        (0..self.frames.len()).filter(|&frame| !self.hears_of(code, viewer, frame)).collect()
    }

    pub fn hears_of(&mut self, code: &Code, viewer: Val, frame: usize) -> bool {
        let frame = self.frames[frame];
        let (Some(hears), Purpose::Step(step)) = (code.program.heard_by, code.routine(frame.routine as usize).purpose)
        else {
            return true;
        };
        let args = (0..code.program.steps[step].arity as u32).map(|arg| self.frame_variable(frame.base.into(), arg));
        let args: Vec<Val> = args.filter(|&arg| value::is_thing(arg)).collect();
        let named = self.new_list(args);
        self.apply(code, hears, &[viewer, named]) != 0
    }

    fn hide_step(&mut self, code: &Code, index: usize) {
        let frame = self.frames[index];
        let routine = code.routine(frame.routine as usize);
        self.stack.iter_mut().skip(frame.base as usize).take(routine.size as usize).for_each(|word| *word = 0);
        if let Purpose::Step(step) = routine.purpose
            && self.running[step] == frame.base
        {
            self.running[step] = frame.outer;
        }
    }

    /// Whether the routine of a frame is putting a sealed question.
    pub fn is_sealed(&self, code: &Code, frame: usize) -> bool {
        self.frames.get(frame).is_some_and(|frame| {
            let (sealed, routine) = (code.sealed(frame.routine as usize), code.routine(frame.routine as usize));
            sealed.iter().any(|sealed| routine.spans.get(frame.pc as usize) == Some(&sealed.ask))
        })
    }

    /// Makes it as if the others had given the same sealed answers as the player, or else the player's first option.
    fn unseal(&mut self, code: &Code, viewer: Val) {
        let first = self.options.first().filter(|_| self.decider == viewer);
        let guess = if let Some(&Opt::Item(item)) = first { item } else { 0 };
        for index in (0..self.frames.len()).filter(|&frame| self.is_sealed(code, frame)).collect::<Vec<_>>() {
            let (base, routine) = (self.frames[index].base as usize, self.frames[index].routine as usize);
            let locals = self.stack[base..][..code.program.routines[routine].locals as usize].to_vec();
            // One that has not been reached has whatever an earlier frame left there.
            for sealed in code.sealed(routine).iter().filter(|sealed| value::is_list(locals[sealed.answers as usize])) {
                let (players, answers) =
                    (self.evaluate(code, &sealed.players, &locals), locals[sealed.answers as usize]);
                let position = self.items(players).iter().position(|&player| player == viewer);
                let own = position.and_then(|position| self.items(answers).get(position).copied());
                let alike = self.new_list(vec![own.unwrap_or(guess); value::len(answers)]);
                // The list may have been given a name since.
                let words = self.stack[base..][..locals.len()].iter_mut();
                words.filter(|word| **word == answers).for_each(|word| *word = alike);
            }
        }
    }
}

impl Forgetting<'_> {
    fn fields(&self, thing: Val) -> Vec<FieldId> {
        self.code.program.kinds[self.m.kind_of(thing)].fields.values().copied().collect()
    }

    fn stand_in(&mut self, thing: Val) -> Val {
        if let Some(&stand_in) = self.stand_ins.get(&thing) {
            return stand_in;
        }
        let (program, m) = (&self.code.program, &mut *self.m);
        let kind = &program.kinds[m.kind_of(thing)];
        let stand_in = if m.is_stand_in(self.code, thing) { thing } else { m.new_row(&kind.blank) };
        if stand_in == 0 {
            return 0;
        }
        m.set_slot(stand_in, slot::ENTRY, stand_in);
        if kind.is_card {
            let copies = m.new_list([stand_in]);
            m.set_slot(stand_in, slot::COPIES, copies);
        }
        self.stand_ins.insert(thing, stand_in);
        self.replaced.push(thing);
        stand_in
    }

    /// Takes the hidden cards out of a thing's zones, leaving a stand-in for each that has one of these `backs`.
    fn turn_cards(&mut self, holder: Val, backs: &FxHashMap<Val, Val>) {
        let program = &self.code.program;
        for &zone in program.kinds[self.m.kind_of(holder)].fields.values() {
            let Role::Zone { thing: place, .. } = program.fields[zone].role else { continue };
            let mut cards = Vec::new();
            for card in self.m.items(self.m.slot(holder, program.fields[zone].slot)).to_vec() {
                if !self.hidden.contains(&card) {
                    cards.push(card);
                    continue;
                }
                self.m.withdraw(self.code, card, holder, zone, None);
                let held_by = self.m.slot(card, slot::HOLDER);
                [slot::ZONE, slot::HOLDER, slot::SEEN].into_iter().for_each(|slot| self.m.set_slot(card, slot, 0));
                if backs.contains_key(&card) {
                    let stand_in = self.stand_in(card);
                    self.m.set_slot(stand_in, slot::ZONE, place);
                    self.m.set_slot(stand_in, slot::HOLDER, held_by);
                    cards.push(stand_in);
                }
            }
            let cards = self.m.new_list(cards);
            self.m.set_slot(holder, program.fields[zone].slot, cards);
        }
    }

    /// What a field held before the game began.
    fn start_of(&self, thing: Val, field: FieldId) -> Val {
        let (program, field) = (&self.code.program, &self.code.program.fields[field]);
        let blank = program.kinds[field.kind].blank[field.slot as usize];
        program.data.get(value::row(thing) + field.slot as usize).copied().unwrap_or(blank)
    }

    /// What the player knows of a hidden field: at most that they are in it.
    fn own_part(&mut self, thing: Val, field: FieldId) -> Val {
        let (field, viewer) = (&self.code.program.fields[field], self.viewer);
        match self.m.slot(thing, field.slot) {
            held if field.seen_by_named && value::is_list(held) => self.m.filtered(held, |_, item| item == viewer),
            held if field.seen_by_named && held == viewer => held,
            _ => field.ty.blank(),
        }
    }

    fn blank(&mut self, thing: Val, field: FieldId) {
        let declared = &self.code.program.fields[field];
        // A field that must hold a thing keeps the one that it started with, as the rules say which that is.
        let needs_a_thing = declared.role == Role::State && matches!(declared.ty, Type::Thing(_, false));
        let value = if needs_a_thing { self.start_of(thing, field) } else { self.own_part(thing, field) };
        self.m.set_field(self.code, thing, field, value);
    }

    /// Puts stand-ins into the state of the things that are seen, and gives each what shows on its thing's back.
    fn replace_mentions(&mut self, seen: &[Val]) {
        let (code, program) = (self.code, &self.code.program);
        let mentions = |&&id: &&FieldId| {
            let field = &program.fields[id];
            field.role == Role::State && (code.secrets.touches(&field.ty) || *field.ty.item() == Type::Text)
        };
        let by_kind: Vec<Vec<FieldId>> =
            program.kinds.values().map(|kind| kind.fields.values().filter(mentions).copied().collect()).collect();
        // Single things first: a list keeps only those hidden things whose place is known from elsewhere.
        for lists in [false, true] {
            for &thing in seen {
                for &id in by_kind[self.m.kind_of(thing)].iter().filter(|&&id| program.fields[id].ty.is_list() == lists)
                {
                    self.rewrite(thing, id, self.m.slot(thing, program.fields[id].slot));
                }
            }
        }
        for thing in self.replaced.clone() {
            let (stand_in, kind) = (self.stand_ins[&thing], &program.kinds[self.m.kind_of(thing)]);
            for id in kind.fields.values().copied() {
                let field = &program.fields[id];
                if field.on_back {
                    self.rewrite(stand_in, id, self.m.slot(thing, field.slot));
                } else if field.seen_by_named {
                    let own = self.own_part(thing, id);
                    self.m.set_field(code, stand_in, id, own);
                }
            }
            if !kind.is_card && !kind.created && stand_in != thing {
                self.m.add_to(0, kind.every as u32, stand_in);
            }
        }
    }

    fn rewrite(&mut self, thing: Val, field: FieldId, held: Val) {
        let (declared, kept) =
            (&self.code.program.fields[field], self.typed(held, &self.code.program.fields[field].ty));
        if kept != self.m.slot(thing, declared.slot) {
            self.m.set_field(self.code, thing, field, kept);
        }
    }

    /// A value as the player knows it. Of a list's hidden things, cards keep their places, those with a stand-in go
    /// last, and the rest are left out.
    fn typed(&mut self, value: Val, ty: &Type) -> Val {
        if !ty.is_list() || ty.item().kinds().is_empty() {
            return self.renamed(value, DEPTH);
        }
        let (mut kept, mut last) = (Vec::new(), Vec::new());
        for item in self.m.items(value).to_vec() {
            let kind = &self.code.program.kinds[self.m.kind_of(item)];
            if self.hidden.contains(&item) && kind.is_veiled() {
                last.extend(self.stand_ins.get(&item).copied());
            } else {
                kept.push(self.renamed(item, 0));
            }
        }
        last.sort_unstable();
        kept.extend(last);
        if kept == self.m.items(value) { value } else { self.m.new_list(kept) }
    }

    fn renamed(&mut self, word: Val, depth: u32) -> Val {
        if self.hidden.contains(&word) {
            return self.stand_in(word);
        }
        if !value::is_list(word) || !self.m.spend(value::len(word) as i64) {
            return word;
        }
        if depth == 0 {
            return 0;
        }
        let items: Vec<Val> = value::extent(word).map(|at| self.renamed(self.m.item(at), depth - 1)).collect();
        if items == self.m.items(word) { word } else { self.m.new_list(items) }
    }

    fn put_back(&mut self, thing: Val) {
        let (code, kind) = (self.code, &self.code.program.kinds[self.m.kind_of(thing)]);
        if self.m.is_stand_in(code, thing) {
            return;
        }
        for id in self.fields(thing).into_iter().filter(|&id| code.program.fields[id].role == Role::State) {
            let start = if kind.created { code.program.fields[id].ty.blank() } else { self.start_of(thing, id) };
            self.m.set_field(code, thing, id, start);
        }
        if kind.created {
            self.m.remove_from(0, kind.every as u32, thing);
            self.m.set_slot(thing, slot::EXISTS, 0);
        }
    }

    /// Gives whether a running step has lost a thing other than a card.
    fn clear_stack(&mut self) -> bool {
        let mut has_lost = false;
        let (code, frames) = (self.code, self.m.frames.clone());
        let top = frames.last().map_or(0, |frame| frame.base + code.routine(frame.routine as usize).size);
        self.m.stack.iter_mut().skip(top as usize).for_each(|word| *word = 0);
        for frame in frames {
            let Purpose::Step(step) = code.routine(frame.routine as usize).purpose else { continue };
            for (variable, word) in code.program.steps[step].variables.iter().zip(frame.base as usize..) {
                let left = self.typed(self.m.stack[word], &variable.ty);
                let holds_cards = variable.ty.item().kinds().iter().any(|&kind| code.program.kinds[kind].is_card);
                has_lost |= std::mem::replace(&mut self.m.stack[word], left) != left && !holds_cards;
            }
        }
        for word in 0..self.m.stack.len().min(top as usize) {
            self.m.stack[word] = self.renamed(self.m.stack[word], DEPTH);
        }
        let (mut options, mut interruption) = (std::mem::take(&mut self.m.options), self.m.interruption.take());
        for option in options.iter_mut().chain(interruption.iter_mut().flat_map(|open| &mut open.options)) {
            if let Opt::Item(item) = option {
                *item = self.renamed(*item, DEPTH);
            }
        }
        (self.m.options, self.m.interruption) = (options, interruption);
        has_lost
    }

    /// Ends the lasting effects, and forgets the uses of abilities, of things whose state is hidden.
    fn clear_lasting(&mut self, closed: &FxHashSet<Val>) {
        let code = self.code;
        self.m.end_grants(code, |m, grant| closed.contains(&m.slot(grant.row, slot::HOLDER)));
        for row in self.m.grants.iter().map(|grant| grant.row).collect::<Vec<_>>() {
            let params = &code.program.lastings[self.m.slot(row, slot::LASTING) as usize].params;
            for (param, slot) in params.iter().zip(slot::LASTING_ARGS..) {
                let arg = self.typed(self.m.slot(row, slot), &param.ty);
                self.m.set_slot(row, slot, arg);
            }
        }
        self.m.marks.retain(|mark| !closed.contains(&mark.this) && !closed.contains(&mark.holder));
        let is_closed = |instance: Instance| closed.contains(&instance.this()) || closed.contains(&instance.holder());
        let ended: Vec<_> = self.m.lingering.extract_if(.., |(_, instance)| is_closed(*instance)).collect();
        ended.into_iter().for_each(|(_, instance)| self.m.remove_instance(code, instance));
    }
}
