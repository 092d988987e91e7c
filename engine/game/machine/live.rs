//! Keeps each site's list of live abilities, as things change hands and lasting effects come and go.

use super::Machine;
use crate::compile::ability::Origin;
use crate::compile::program::{
    AbilityId, FieldId, LASTING, LastingId, ListenerId, PLAYER, Purpose, Role, SiteId, StepId,
};
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;

/// A live ability at one site: its listener, `this` and `holder`, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instance(pub Val);

impl Instance {
    const TAG: Val = 1 << 61;
    const ROW: Val = (1 << 22) - 1;

    pub fn new(listener: ListenerId, this: Val, holder: Val) -> Self {
        Self(Self::TAG | (listener as Val) << 44 | (this & Self::ROW) << 22 | holder & Self::ROW)
    }

    #[inline]
    pub fn listener(self) -> ListenerId {
        (self.0 >> 44) as usize & 0x1_ffff
    }

    #[inline]
    pub fn this(self) -> Val {
        value::thing((self.0 >> 22 & Self::ROW) as usize)
    }

    #[inline]
    pub fn holder(self) -> Val {
        value::thing((self.0 & Self::ROW) as usize)
    }
}

/// A lasting effect in force. `frame` is that of the step that ends it, or 0 for the next such step.
#[derive(Clone, Copy, Debug)]
pub struct Grant {
    pub(super) row: Val,
    until: Option<StepId>,
    frame: u32,
}

const MAX_GRANTS: usize = 10_000;

impl Machine {
    pub fn add_ability(&mut self, code: &Code, ability: AbilityId, this: Val, holder: Val) {
        if self.mode.without == Some(code.program.abilities[ability].coverage) {
            return;
        }
        for &listener in &code.program.abilities[ability].listeners {
            let site = code.program.listeners[listener].site;
            self.add_to(0, code.program.sites[site].live as u32, Instance::new(listener, this, holder).0);
            self.dirty |= code.watched.sites[site];
        }
    }

    /// Sets `Mode::without`, and takes that ability out wherever it is live already.
    pub fn leave_out(&mut self, code: &Code, path: usize) {
        self.mode.without = Some(path);
        let program = &code.program;
        for &listener in
            program.abilities.values().filter(|ability| ability.coverage == path).flat_map(|ability| &ability.listeners)
        {
            let live = program.sites[program.listeners[listener].site].live;
            let left = self.filtered(self.global(live), |_, instance| Instance(instance).listener() != listener);
            self.set_global(live, left);
        }
    }

    /// At the `spared` site, the ability stays until the innermost step ends.
    fn remove_ability(&mut self, code: &Code, ability: AbilityId, this: Val, holder: Val, spared: Option<SiteId>) {
        for &listener in &code.program.abilities[ability].listeners {
            let instance = Instance::new(listener, this, holder);
            if spared == Some(code.program.listeners[listener].site) {
                let is_step =
                    |frame: &super::Frame| matches!(code.routine(frame.routine as usize).purpose, Purpose::Step(_));
                self.lingering.push((self.frames.iter().rposition(is_step).unwrap_or(0), instance));
            } else {
                self.remove_instance(code, instance);
            }
        }
    }

    pub(super) fn remove_instance(&mut self, code: &Code, instance: Instance) {
        let site = code.program.listeners[instance.listener()].site;
        self.remove_from(0, code.program.sites[site].live as u32, instance.0);
        self.dirty |= code.watched.sites[site];
    }

    /// Calls `each` with the abilities, own and borrowed, that a thing has in a place.
    fn abilities_in(&mut self, code: &Code, thing: Val, place: FieldId, mut each: impl FnMut(&mut Self, AbilityId)) {
        let program = &code.program;
        let mut of_entry = |m: &mut Self, thing| {
            let abilities = program.entry_of(thing).into_iter().flat_map(|entry| &entry.abilities);
            m.fuel -= program.entry_of(thing).map_or(1, |entry| entry.abilities.len() as i64 + 1);
            abilities
                .filter(|&&ability| program.abilities[ability].places.contains(&place))
                .for_each(|&ability| each(m, ability));
        };
        if !program.fields[place].grants {
            return;
        }
        of_entry(self, thing);
        for &field in program.kinds.get_index(self.kind_of(thing)).into_iter().flat_map(|(_, kind)| &kind.borrowing) {
            self.held(self.slot(thing, program.fields[field].slot))
                .into_iter()
                .for_each(|lender| of_entry(self, lender));
        }
    }

    pub(super) fn enliven(&mut self, code: &Code, thing: Val, holder: Val, place: FieldId) {
        self.abilities_in(code, thing, place, |m, ability| m.add_ability(code, ability, thing, holder));
    }

    pub(super) fn withdraw(&mut self, code: &Code, thing: Val, holder: Val, place: FieldId, spared: Option<SiteId>) {
        self.abilities_in(code, thing, place, |m, ability| m.remove_ability(code, ability, thing, holder, spared));
    }

    /// Every holder and place that makes a thing's abilities live.
    pub(super) fn holdings(&mut self, code: &Code, thing: Val) -> Vec<(Val, FieldId)> {
        let (program, kind) = (&code.program, self.kind_of(thing));
        let mut holdings: Vec<_> =
            self.zone_of(code, thing).filter(|_| program.kinds[kind].is_card).into_iter().collect();
        let mut work = program.fields.len();
        for (field, declared) in program.fields.iter().enumerate() {
            if declared.grants
                && !matches!(declared.role, Role::Zone { .. })
                && declared.ty.item().kinds().contains(&kind)
            {
                for &holder in self.items(self.global(program.kinds[declared.kind].every)) {
                    work += 8 + value::len(self.slot(holder, declared.slot));
                    if work as i64 > self.fuel {
                        break;
                    }
                    holdings.extend(
                        self.held(self.slot(holder, declared.slot))
                            .into_iter()
                            .filter(|&held| held == thing)
                            .map(|_| (holder, field)),
                    );
                }
            }
        }
        self.fuel -= work as i64;
        holdings.retain(|&(holder, _)| self.exists(holder));
        holdings
    }

    /// Ends the abilities that a deleted thing holds outside its fields.
    pub(super) fn end_holdings(&mut self, code: &Code, holder: Val) {
        self.end_grants(code, |m, grant| m.slot(grant.row, slot::HOLDER) == holder);
        if self.kind_of(holder) == PLAYER {
            for (ability, _) in
                code.program.abilities.values().enumerate().filter(|(_, ability)| ability.origin == Origin::EachPlayer)
            {
                self.remove_ability(code, ability, 0, holder, None);
            }
        }
    }

    /// The values are the source, the holder, then the lasting effect's own args.
    pub(super) fn grant(&mut self, code: &Code, lasting: LastingId, values: &[Val], until: Option<StepId>) {
        let [source, holder, args @ ..] = values else { return };
        if self.grants.len() >= MAX_GRANTS {
            return self.over_limit("more than 10,000 lasting effects are in force");
        }
        if !self.exists(*holder) {
            return;
        }
        let row = self.new_row(&[LASTING as Val, 0, 1, 0, *source, *holder, lasting as Val]);
        self.new_row(args);
        values[1..].iter().for_each(|&value| self.count_reference(value, 1));
        code.program.lastings[lasting]
            .abilities
            .iter()
            .for_each(|&ability| self.add_ability(code, ability, row, *holder));
        self.grants.push(Grant { row, until, frame: until.map_or(0, |step| self.frame_of(step)) });
    }

    pub(super) fn revoke(&mut self, code: &Code, row: Val) {
        self.end_grants(code, |_, grant| grant.row == row);
    }

    pub(super) fn end_grants(&mut self, code: &Code, ends: impl Fn(&Self, &Grant) -> bool) {
        self.fuel -= self.grants.len() as i64;
        for index in (0..self.grants.len()).rev() {
            if ends(self, &self.grants[index]) {
                let row = self.grants.remove(index).row;
                let (lasting, holder) =
                    (&code.program.lastings[self.slot(row, slot::LASTING) as usize], self.slot(row, slot::HOLDER));
                lasting.abilities.iter().for_each(|&ability| self.remove_ability(code, ability, row, holder, None));
                let args = (slot::LASTING_ARGS..).take(lasting.params.len());
                args.chain([slot::HOLDER]).for_each(|slot| self.count_reference(self.slot(row, slot), -1));
            }
        }
    }

    /// Ends whatever lasts until the end of the step in the top frame.
    pub(super) fn expire(&mut self, code: &Code, step: StepId) {
        let frame = self.base as u32;
        if code.program.steps[step].bounds {
            self.end_grants(code, |_, grant| grant.until == Some(step) && (grant.frame == 0 || grant.frame == frame));
            self.fuel -= self.marks.len() as i64;
            self.marks.retain(|mark| mark.frame != Val::from(frame));
        }
        while let Some((_, instance)) = self.lingering.pop_if(|(depth, _)| *depth + 1 >= self.frames.len()) {
            self.remove_instance(code, instance);
        }
    }
}
