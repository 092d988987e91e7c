//! Who can see what.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Machine;
use super::live::Instance;
use crate::compile::program::{FieldId, FunctionId, PLAYER, SiteId, Visibility};
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;

/// Lists within lists are followed this far.
pub(super) const DEPTH: u32 = 4;

#[derive(Clone, Default)]
pub struct Sight {
    /// Set in a copy that holds only what one player knows.
    pub known: Option<Arc<Known>>,
    /// Whether veiled code has met something that its viewer does not know.
    pub has_peeked: bool,
    /// The player whose face-down cards are being guessed at. Those of the others do not count as met.
    pub(super) suspect: Val,
    /// Whether watchful code has just gone on from a moment.
    pub(super) is_past_moment: bool,
    /// Whether a decision is about to be asked again, after an interruption.
    pub(super) is_resuming: bool,
    /// How often the rules have said `reveal`.
    pub reveals: u64,
}

#[derive(Default)]
pub struct Known {
    pub viewer: Val,
    /// The conditions of sight that held in the real game, each with its thing. They may rest on what was left out.
    pub allowed: FxHashSet<(Option<FunctionId>, Val)>,
    /// The stand-in for each face-down card, with the card's back.
    pub backs: Vec<(Val, Val)>,
    /// Whether some of what the running steps hold was left out, so that no condition on them can be judged.
    pub lacks_steps: bool,
}

impl Visibility {
    pub(super) fn condition(self) -> Option<FunctionId> {
        if let Visibility::When(function) = self { Some(function) } else { None }
    }
}

impl Machine {
    pub(super) fn seat_bit(&self, player: Val) -> Val {
        1 << self.seat_of(player).min(31)
    }

    /// Whether a thing has no face, and only keeps the place of a hidden one.
    pub fn is_stand_in(&self, code: &Code, thing: Val) -> bool {
        value::row(thing) >= code.program.data.len() && self.slot(thing, slot::ENTRY) != 0
    }

    /// Whether a player can tell what a thing is. None sees everything.
    pub fn sees(&mut self, code: &Code, viewer: Val, thing: Val) -> bool {
        viewer == 0 || thing == 0 || !self.is_stand_in(code, thing) && self.is_in_sight(code, viewer, thing)
    }

    /// The same, for a stand-in too.
    pub(super) fn is_in_sight(&mut self, code: &Code, viewer: Val, thing: Val) -> bool {
        let Some((_, kind)) = code.program.kinds.get_index(self.kind_of(thing)) else { return true };
        if self.was_shown(code, viewer, thing) {
            return true;
        }
        let zone = self.zone_of(code, thing).filter(|_| kind.is_card);
        self.allows(code, kind.seen_by, thing, viewer)
            && zone.is_none_or(|(holder, zone)| self.allows(code, code.program.fields[zone].seen_by, holder, viewer))
    }

    pub fn was_shown(&self, code: &Code, viewer: Val, thing: Val) -> bool {
        code.program.kinds[self.kind_of(thing)].is_card && self.slot(thing, slot::SEEN) & self.seat_bit(viewer) != 0
    }

    /// Whether a player sees a thing and, if it is a card, the place where it lies.
    pub fn knows(&mut self, code: &Code, viewer: Val, thing: Val) -> bool {
        if code.secrets.kinds.get(self.kind_of(thing)) != Some(&true) {
            return true;
        }
        let zone = self.zone_of(code, thing).filter(|_| code.program.kinds[self.kind_of(thing)].is_card);
        self.sees(code, viewer, thing)
            && (self.was_shown(code, viewer, thing)
                || zone.is_none_or(|(holder, zone)| self.sees_zone(code, viewer, holder, zone)))
    }

    /// Whether a player can tell how many cards a zone holds.
    pub fn sees_zone(&mut self, code: &Code, viewer: Val, holder: Val, zone: FieldId) -> bool {
        let kind = &code.program.kinds[self.kind_of(holder)];
        self.sees(code, viewer, holder)
            && (code.program.fields[zone].is_public || self.allows(code, kind.state_seen_by, holder, viewer))
    }

    /// In a copy: whether a card is nowhere that its viewer knows of.
    pub fn may_be_face_down(&mut self, code: &Code, thing: Val) -> bool {
        code.program.kinds[self.kind_of(thing)].is_card
            && code.secrets.kinds[self.kind_of(thing)]
            && self.slot(thing, slot::ZONE) | self.slot(thing, slot::SEEN) == 0
            && self.holdings(code, thing).is_empty()
    }

    /// Whether a player sees a thing and its state.
    pub(super) fn is_open(&mut self, code: &Code, viewer: Val, thing: Val) -> bool {
        let Some((_, kind)) = code.program.kinds.get_index(self.kind_of(thing)).filter(|_| thing != 0) else {
            return true;
        };
        self.knows(code, viewer, thing) && self.allows(code, kind.state_seen_by, thing, viewer)
    }

    /// `sees`, for the viewer of veiled code. Other code sees everything.
    pub fn viewer_sees(&mut self, code: &Code, thing: Val) -> bool {
        let sees = code.unveiled.is_none() || self.sees(code, self.viewer, thing);
        self.sight.has_peeked |= !sees;
        sees
    }

    pub fn allows(&mut self, code: &Code, visibility: Visibility, thing: Val, viewer: Val) -> bool {
        let held =
            |known: &Arc<Known>| known.viewer == viewer && known.allowed.contains(&(visibility.condition(), thing));
        match visibility {
            Visibility::Everyone => true,
            Visibility::Nobody => false,
            _ if self.sight.known.as_ref().is_some_and(held) => true,
            Visibility::Owner => self.controller(code, thing) == viewer,
            Visibility::When(function) => self.apply(code.plain(), function, &[thing, viewer]) != 0,
        }
    }

    pub(super) fn controller(&mut self, code: &Code, thing: Val) -> Val {
        let kind = &code.program.kinds[self.kind_of(thing)];
        match kind.controller {
            Some(function) => self.apply(code.plain(), function, &[thing]),
            None if kind.is_card => self.slot(thing, slot::HOLDER),
            None if self.kind_of(thing) == PLAYER => thing,
            None => 0,
        }
    }

    /// For a card that is leaving play, a bit for each seat that sees it go, and one for those who only watch.
    pub(super) fn witnesses(&mut self, code: &Code, card: Val) -> Val {
        let Some((_, zone)) = self.zone_of(code, card) else { return self.slot(card, slot::SEEN) };
        let mut bits = Val::from(code.program.fields[zone].seen_by == Visibility::Everyone);
        for index in value::extent(self.global(code.program.globals.seats)) {
            let player = self.item(index);
            bits |= if self.sees(code, player, card) { self.seat_bit(player) } else { 0 };
        }
        bits
    }

    /// Notes it if a value is, or holds, a thing that the viewer does not know.
    pub fn notice(&mut self, code: &Code, value: Val) {
        self.sight.has_peeked = self.sight.has_peeked || self.holds_unknown(code, value, DEPTH);
    }

    fn holds_unknown(&mut self, code: &Code, value: Val, depth: u32) -> bool {
        if value::is_thing(value) {
            let is_anothers = |m: &Self| m.is_stand_in(code, value) && m.slot(value, slot::HOLDER) != m.sight.suspect;
            let is_card = |m: &Self| code.program.kinds[m.kind_of(value)].is_card;
            return !(self.knows(code, self.viewer, value)
                || self.sight.suspect != 0 && is_card(self) && is_anothers(self));
        }
        value::is_list(value)
            && depth > 0
            && self.spend(value::len(value) as i64)
            && value::extent(value).any(|index| self.holds_unknown(code, self.item(index), depth - 1))
    }

    /// Notes it if an ability that the viewer does not know of is live at a site.
    pub fn notice_abilities(&mut self, code: &Code, site: SiteId) {
        // What is left out of a copy cannot be missed, so there any could be.
        self.sight.has_peeked |= self.sight.known.is_some();
        for index in value::extent(self.global(code.program.sites[site].live)) {
            self.sight.has_peeked =
                self.sight.has_peeked || !self.knows_ability(code, self.viewer, Instance(self.item(index)));
        }
    }

    pub fn knows_ability(&mut self, code: &Code, viewer: Val, instance: Instance) -> bool {
        let (program, holder) = (&code.program, instance.holder());
        let mut places = program.abilities[program.listeners[instance.listener()].ability].places.iter();
        self.knows(code, viewer, instance.this())
            && self.is_open(code, viewer, holder)
            && places.all(|&place| {
                let place = &program.fields[place];
                place.is_zone()
                    || place.kind != self.kind_of(holder)
                    || self.allows(code, place.seen_by, holder, viewer)
            })
    }

    /// A field as the viewer may read it: blank if they cannot see it or its thing.
    pub fn veiled_field(&mut self, code: &Code, thing: Val, id: FieldId) -> Val {
        let (field, viewer) = (&code.program.fields[id], self.viewer);
        let is_allowed = if field.is_zone() {
            self.sight.has_peeked |= !self.sees_zone(code, viewer, thing, id);
            true
        } else {
            self.allows(code, field.seen_by, thing, viewer)
        };
        if !is_allowed || !self.viewer_sees(code, thing) {
            self.sight.has_peeked = true;
            return field.ty.blank();
        }
        // In a copy, a hidden thing that has been put back as it started looks like any other.
        let may_be_put_back = self.sight.known.is_some() && code.program.kinds[field.kind].is_veiled();
        self.sight.has_peeked |= code.secrets.mirrors[id] || may_be_put_back;
        let held = self.slot(thing, field.slot);
        self.notice(code, thing);
        if code.secrets.touches(&field.ty) {
            self.notice(code, held);
        }
        let can_thin =
            field.ty.is_list() && field.ty.item().kinds().iter().any(|&it| code.program.kinds[it].is_veiled());
        if can_thin { self.veiled_list(code, held) } else { held }
    }

    /// A list without the things that the viewer cannot see at all. A face-down card stays in it.
    pub fn veiled_list(&mut self, code: &Code, list: Val) -> Val {
        let seen = self.filtered(list, |m, item| {
            let kind = &code.program.kinds[m.kind_of(item)];
            if m.is_stand_in(code, item) { kind.is_card } else { m.allows(code, kind.seen_by, item, m.viewer) }
        });
        self.sight.has_peeked |= self.sight.known.is_some() || value::len(seen) != value::len(list);
        seen
    }
}
