//! Deals the cards that a player cannot see again, into a world that they could not tell from this one.

use rustc_hash::FxHashMap;

use super::Machine;
use super::decisions::Opt;
use crate::compile::program::{Field, Program, Role};
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;

/// For each card, the card that takes its place.
type Swaps = FxHashMap<Val, Val>;

/// Lists within lists are followed this far.
const DEPTH: u32 = 4;

impl Machine {
    /// The cards that a player cannot see, in the order of the rules.
    pub fn unknown_cards(&mut self, code: &Code, viewer: Val) -> Vec<Val> {
        let kinds = code.program.kinds.values().filter(|kind| kind.is_card);
        let mut cards: Vec<Val> = kinds.flat_map(|kind| self.items(self.global(kind.every))).copied().collect();
        cards.retain(|&card| !self.sees(code, viewer, card));
        cards
    }

    /// Shuffles face-down cards among the places of those with the same back. The result depends on the machine's
    /// random numbers, and not on where any of them was.
    pub fn redeal(&mut self, code: &Code, viewer: Val) {
        let mut piles: FxHashMap<(usize, Val), usize> = FxHashMap::default();
        let mut alike: Vec<Vec<Val>> = Vec::new();
        for card in self.unknown_cards(code, viewer) {
            let kind = self.kind_of(card);
            let back = code.program.kinds[kind].back.map_or(0, |back| self.apply(code, back, &[card]));
            let pile = *piles.entry((kind, back)).or_insert(alike.len());
            alike.resize_with(alike.len().max(pile + 1), Vec::new);
            alike[pile].extend(self.zone_of(code, card).map(|_| card));
        }
        let mut moves = Vec::new();
        for mut cards in alike {
            let faces = self.new_list(cards.iter().copied());
            let faces = self.shuffled(faces);
            cards.sort_by_cached_key(|&card| self.place_of(code, card));
            moves.extend(cards.into_iter().zip(self.items(faces).iter().copied()));
        }
        self.swap_cards(code, &moves);
    }

    fn place_of(&self, code: &Code, card: Val) -> Option<(Val, usize, usize)> {
        let (holder, zone) = self.zone_of(code, card)?;
        let cards = self.items(self.slot(holder, code.program.fields[zone].slot));
        Some((holder, zone, cards.iter().position(|&other| other == card)?))
    }

    /// Makes it as if the second card of each pair had been where the first is, all along.
    fn swap_cards(&mut self, code: &Code, moves: &[(Val, Val)]) {
        let program = &code.program;
        let swaps: Swaps = moves.iter().copied().collect();
        let holdings: Vec<_> = moves.iter().map(|&(card, _)| self.holdings(code, card)).collect();
        for (&(card, _), held) in moves.iter().zip(&holdings) {
            held.iter().for_each(|&(holder, place)| self.withdraw(code, card, holder, place, None));
        }

        let mut carried = Vec::new();
        for &(card, other) in moves {
            let fields = program.kinds[self.kind_of(card)].fields.values().map(|&field| &program.fields[field]);
            let state = fields.filter(|field| changes_in_play(program, field)).map(|field| field.slot);
            let slots = state.chain([slot::ZONE, slot::HOLDER, slot::SEEN]);
            carried.extend(slots.map(|slot| (other, slot, self.slot(card, slot))));
        }
        carried.into_iter().for_each(|(card, slot, value)| self.set_slot(card, slot, value));
        self.rename(program, &swaps);

        for (&(_, card), held) in moves.iter().zip(holdings) {
            for (holder, place) in held {
                self.enliven(code, card, *swaps.get(&holder).unwrap_or(&holder), place);
            }
        }
    }

    /// Swaps the cards wherever play has left a mention of them. What the rules themselves name stays.
    fn rename(&mut self, program: &Program, swaps: &Swaps) {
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
