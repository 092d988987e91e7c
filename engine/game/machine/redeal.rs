//! Gives faces to the face-down cards of a copy that holds only what one player knows.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::Machine;
use super::decisions::Opt;
use super::sight::DEPTH;
use crate::compile::program::{Field, KindId, Program, Role};
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;

/// For each stand-in, the card that takes its place.
type Swaps = FxHashMap<Val, Val>;

impl Machine {
    /// Whether a card could be face down somewhere, for all that the viewer of a copy knows.
    pub(super) fn is_unplaced(&mut self, code: &Code, card: Val) -> bool {
        self.is_nowhere(card)
            && code.program.kinds[self.kind_of(card)].in_game.is_none_or(|rule| self.apply(code, rule, &[card]) != 0)
    }

    pub(super) fn is_nowhere(&self, card: Val) -> bool {
        self.exists(card) && self.slot(card, slot::ZONE) == 0 && self.slot(card, slot::SEEN) == 0
    }

    /// In a copy, puts an unplaced card with the same back in the place of each stand-in, at random. Their abilities
    /// are live only if they are to be `playable`.
    pub fn deal(&mut self, code: &Code, playable: bool) {
        let Some(known) = self.sight.known.clone() else { return };
        let mut piles: IndexMap<(KindId, Val), [Vec<Val>; 2]> = IndexMap::new();
        for &(stand_in, back) in &known.backs {
            piles.entry((self.kind_of(stand_in), back)).or_default()[0].push(stand_in);
        }
        let kinds: IndexSet<KindId> = piles.keys().map(|&(kind, _)| kind).collect();
        for kind in kinds {
            let mut cards = self.items(self.global(code.program.kinds[kind].every)).to_vec();
            cards.retain(|&card| self.is_unplaced(code, card));
            for card in cards {
                let back = code.program.kinds[kind].back.map_or(0, |back| self.apply(code, back, &[card]));
                piles.get_mut(&(kind, back)).into_iter().for_each(|[_, faces]| faces.push(card));
            }
        }
        let mut moves = Vec::new();
        for mut pile in piles.into_values() {
            // The longer side is shuffled, so that it is chance which of them are left over.
            let longer = usize::from(pile[1].len() >= pile[0].len());
            let list = self.new_list(std::mem::take(&mut pile[longer]));
            let list = self.shuffled(list);
            pile[longer] = self.items(list).to_vec();
            moves.extend(pile[0].iter().copied().zip(pile[1].iter().copied()));
        }
        self.replace_cards(code, &moves, playable);
    }

    /// Makes it as if the second card of each pair had been where the first is, all along.
    fn replace_cards(&mut self, code: &Code, moves: &[(Val, Val)], playable: bool) {
        let program = &code.program;
        for &(stand_in, card) in moves {
            let fields = program.kinds[self.kind_of(card)].fields.values().map(|&field| &program.fields[field]);
            let mirrors = fields.filter(|field| field.role == Role::Inverse && changes_in_play(program, field));
            for slot in mirrors.map(|field| field.slot).chain([slot::ZONE, slot::HOLDER]) {
                self.set_slot(card, slot, self.slot(stand_in, slot));
            }
            self.set_slot(stand_in, slot::EXISTS, 0);
        }
        self.rename(program, &moves.iter().copied().collect());
        for &(_, card) in moves.iter().filter(|_| playable) {
            self.zone_of(code, card).into_iter().for_each(|(holder, zone)| self.enliven(code, card, holder, zone));
        }
    }

    /// Swaps the cards wherever play has left a mention of them. What the rules themselves name stays.
    pub(super) fn rename(&mut self, program: &Program, swaps: &Swaps) {
        let holds_cards = |field: &&Field| field.ty.item().kinds().iter().any(|&kind| program.kinds[kind].is_card);
        let mut words: Vec<usize> = (program.data.len()..self.data.len()).collect();
        for kind in program.kinds.values().filter(|kind| !kind.created) {
            let fields = kind.fields.values().map(|&field| &program.fields[field]);
            let fields = fields.filter(holds_cards).filter(|field| changes_in_play(program, field));
            for slot in fields.map(|field| field.slot).chain(kind.is_card.then_some(slot::HOLDER)) {
                words
                    .extend(self.items(self.global(kind.every)).iter().map(|&thing| value::row(thing) + slot as usize));
            }
        }
        for word in words {
            self.data[word] = self.renamed(self.data[word], swaps, DEPTH);
        }
        for word in 0..self.stack.len() {
            self.stack[word] = self.renamed(self.stack[word], swaps, DEPTH);
        }
        for index in 0..self.options.len() {
            if let Opt::Item(item) = self.options[index] {
                self.options[index] = Opt::Item(self.renamed(item, swaps, DEPTH));
            }
        }
        self.memory.clear();
    }

    fn renamed(&mut self, word: Val, swaps: &Swaps, depth: u32) -> Val {
        if value::is_thing(word) {
            return *swaps.get(&word).unwrap_or(&word);
        }
        if !value::is_list(word) || depth == 0 || !self.spend(value::len(word) as i64) {
            return word;
        }
        let items: Vec<Val> = value::extent(word).map(|at| self.renamed(self.item(at), swaps, depth - 1)).collect();
        if items == self.items(word) { word } else { self.new_list(items) }
    }
}

fn changes_in_play(program: &Program, field: &Field) -> bool {
    let is_inverse_of = |other: &Field| other.inverse.is_some_and(|id| std::ptr::eq(&program.fields[id], field));
    match field.role {
        Role::State | Role::Zone { .. } => true,
        Role::Inverse => program.fields.iter().any(|other| other.role == Role::State && is_inverse_of(other)),
        Role::Fixed | Role::Setting | Role::Query | Role::Effect => false,
    }
}
