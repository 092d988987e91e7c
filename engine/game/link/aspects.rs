//! Sorts a game's state into aspects, so that a remembered value can tell whether what it rests on has changed.
//!
//! An aspect is one field of all things of a kind, the live abilities at one site, or the variables of one step.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::Linker;
use crate::compile::Program;
use crate::compile::ability::Target;
use crate::compile::ir::{Builtin, Equality, Expr, Node};
use crate::compile::program::{FieldId, KindId, Role, SiteId, StepId};
use crate::compile::value::slot;

pub type Aspect = u16;

/// Where rules have more than this many, some share a number. That only makes a value be worked out sooner.
pub const ASPECTS: usize = 1024;
/// What no pure code reads.
pub const UNREAD: Aspect = 0;
/// What is not expected to change. Every value rests on it.
pub const ANYTHING: Aspect = 1;
/// What changes without notice, so that a value which reads it cannot be kept.
pub const UNSTEADY: Aspect = 2;
const EXISTENCE: Aspect = 3;
/// Where cards are, and who has seen them.
const PLACES: Aspect = 4;
const FIRST_FREE: usize = 5;

pub struct Aspects {
    /// By kind, then by word of the row.
    rows: Vec<Vec<Aspect>>,
    first_global: usize,
    globals: Vec<Aspect>,
    pub steps: Vec<Aspect>,
    /// For each site, its own and those of the sites that `ignore` it.
    sites: Vec<OnceLock<Vec<Aspect>>>,
}

/// The aspects that some code reads: each is a bit in one of these numbered words.
#[derive(Default)]
pub struct Reads(pub Box<[(u8, u64)]>);

impl Aspects {
    pub fn new(program: &Program) -> Self {
        let mut taken = 0;
        let mut assign = |aspect: &mut Aspect| {
            if *aspect == UNREAD {
                *aspect = (FIRST_FREE + taken % (ASPECTS - FIRST_FREE)) as Aspect;
                taken += 1;
            }
        };
        let own = &program.globals;
        let lists = program.kinds.values().map(|kind| kind.every);
        let read: Vec<usize> = lists.chain([own.players, own.seats, own.seating, own.winners, own.over]).collect();
        let words = || read.iter().copied().chain(program.sites.iter().map(|site| site.live));
        let (first_global, last) = (words().min().unwrap_or(0), words().max().unwrap_or(0));
        let mut globals = vec![UNSTEADY; last + 1 - first_global];
        words().for_each(|word| globals[word - first_global] = UNREAD);
        let polled = program.sites.iter().filter(|site| !matches!(site.target, Target::Window(..) | Target::Menu(_)));
        polled.map(|site| site.live).chain(read).for_each(|word| assign(&mut globals[word - first_global]));

        let mut rows = Vec::new();
        for kind in program.kinds.values() {
            let mut row = vec![ANYTHING; kind.blank.len().max(slot::HEADER as usize)];
            row[slot::EXISTS as usize] = EXISTENCE;
            let places = row.iter_mut().take(slot::SEEN as usize + 1).skip(slot::ZONE as usize);
            places.filter(|_| kind.is_card).for_each(|aspect| *aspect = PLACES);
            for field in kind.fields.values().map(|&field| &program.fields[field]) {
                let changes = matches!(field.role, Role::State | Role::Inverse | Role::Zone { .. });
                if let Some(aspect) = row.get_mut(field.slot as usize).filter(|_| changes) {
                    *aspect = UNREAD;
                    assign(aspect);
                }
            }
            rows.push(row);
        }

        let mut steps = vec![UNREAD; program.steps.len()];
        for function in &program.functions {
            function.body.walk(&mut |expr| {
                if let Node::Running(step) = expr.node {
                    assign(&mut steps[step]);
                }
            });
        }
        Self { rows, first_global, globals, steps, sites: vec![OnceLock::new(); program.sites.len()] }
    }

    #[inline]
    pub fn of_slot(&self, kind: KindId, slot: u32) -> Aspect {
        self.rows.get(kind).and_then(|row| row.get(slot as usize)).copied().unwrap_or(ANYTHING)
    }

    #[inline]
    pub fn of_global(&self, word: usize) -> Aspect {
        self.globals.get(word.wrapping_sub(self.first_global)).copied().unwrap_or(UNSTEADY)
    }
}

impl Reads {
    pub fn of(aspects: &[Aspect]) -> Self {
        let mut words = [0; ASPECTS / 64];
        aspects.iter().for_each(|&aspect| words[aspect as usize / 64] |= 1 << (aspect % 64));
        Self((0..).zip(words).filter(|&(_, bits)| bits != 0).collect())
    }
}

impl Linker<'_> {
    /// Notes what a body reads itself. What it calls is noted when that is inlined, or else when it runs.
    pub(super) fn note_reads(&mut self, body: &Expr) {
        body.walk(&mut |expr| self.note_node(expr));
    }

    fn note_node(&mut self, expr: &Expr) {
        let (program, aspects) = (self.program, self.code.aspects());
        let is_veiled = self.is_veiled();
        let aspect = match expr.node {
            Node::Global(word) => {
                self.reads.extend((is_veiled && self.is_veiled_list(word)).then_some(PLACES));
                aspects.of_global(word)
            }
            Node::Slot(slot::EXISTS) => {
                self.reads.extend(is_veiled.then_some(PLACES));
                EXISTENCE
            }
            Node::Slot(slot::ZONE | slot::HOLDER | slot::SEEN) => PLACES,
            Node::Slot(_) | Node::Builtin(Builtin::Description) if is_veiled => PLACES,
            Node::Field(field) | Node::CodeField(field) => return self.note_field(field),
            Node::Running(step) => aspects.steps[step],
            Node::FrameVar(local) => match expr.args[0].node {
                Node::Running(step) if is_veiled && self.may_hold_secrets(step, local) => PLACES,
                Node::Running(_) => return,
                _ => UNSTEADY,
            },
            Node::Query(query) | Node::Search(_, query) => return self.note_site(program.queries[query].modifiers),
            Node::Can(step) => return self.note_site(program.steps[step].forbids),
            Node::Used(_) | Node::Hook(_) => UNSTEADY,
            Node::Builtin(builtin) if reads_unseen(builtin) => UNSTEADY,
            _ => return,
        };
        self.reads.push(aspect);
    }

    fn note_field(&mut self, id: FieldId) {
        let field = &self.program.fields[id];
        self.reads.push(self.code.aspects().of_slot(field.kind, field.slot));
        if self.veils(id) {
            self.reads.push(PLACES);
        }
        self.note_site(field.modifiers);
    }

    pub(super) fn note_site(&mut self, site: Option<SiteId>) {
        let (Some(site), program) = (site, self.program) else { return };
        let is_secret = self.is_veiled() && !self.code.secrets.sites_behind(program, site).is_empty();
        self.reads.extend(is_secret.then_some(PLACES));
        let aspects = self.code.aspects();
        self.reads.extend(aspects.sites[site].get_or_init(|| {
            let sites = program.with_ignoring(site).into_iter();
            Vec::from_iter(BTreeSet::from_iter(sites.map(|site| aspects.of_global(program.sites[site].live))))
        }));
    }

    pub(super) fn may_hold_secrets(&self, step: StepId, local: u32) -> bool {
        let variable = self.program.steps[step].variables.get(local as usize);
        variable.is_none_or(|variable| self.code.secrets.touches(&variable.ty))
    }
}

/// Whether it makes words, or looks at the open decision.
fn reads_unseen(builtin: Builtin) -> bool {
    use Builtin::*;
    match builtin {
        Position(how) | Equal(how) | Without(how) | RemoveFirst(how) | Distinct(how) => {
            matches!(how, Equality::Text | Equality::Texts)
        }
        Id | Name | OpenChoices(_) | OptionLabel | OpenQuestion | OpenDecider | Targets => true,
        Len | At(_) | Last(_) | Append | Concat | Reversed | Take | Drop | StartingAt | Abs | Least | Most => false,
        Description => false,
    }
}
