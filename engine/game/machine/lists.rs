//! Searching and sifting lists, by each kind of equality.

use super::Machine;
use crate::compile::ir::Equality;
use crate::compile::program::Part;
use crate::compile::value::{self, Val, slot};
use crate::game::link::Code;

impl Machine {
    #[inline]
    pub fn same(&mut self, code: &Code, how: Equality, a: Val, b: Val) -> bool {
        let (entry, is_copy) = (|thing| self.slot(thing, slot::ENTRY), |thing| self.slot(thing, slot::ENTRY) != thing);
        a == b
            || match how {
                Equality::Word => false,
                Equality::Entry => entry(a) != 0 && entry(a) == entry(b),
                Equality::Copy => {
                    let stands_for = |name, copy| {
                        name != 0 && entry(copy) == name && is_copy(copy) && self.slot(copy, slot::PLAYER) != 0
                    };
                    stands_for(a, b) || stands_for(b, a)
                }
                Equality::Text if a.min(b) == 0 && self.has_words(code, a | b) => false,
                Equality::Text => {
                    (value::is_list(a) || value::is_list(b))
                        && !self.differ_in_letters(a, b)
                        && self.plain_text(code, a) == self.plain_text(code, b)
                }
                Equality::Texts => self.same_texts(code, a, b),
                Equality::Deep => self.alike(a, b, 0),
            }
    }

    /// Whether both texts are spelt out, letter by letter, and differ.
    fn differ_in_letters(&mut self, a: Val, b: Val) -> bool {
        let is_spelt = |text| value::is_list(text) && self.items(text).first() == Some(&0);
        is_spelt(a) && is_spelt(b) && self.spend(value::len(a) as i64 / 4) && self.items(a) != self.items(b)
    }

    /// Whether a text that was made in play has words of its own, and so cannot be empty.
    fn has_words(&self, code: &Code, text: Val) -> bool {
        let template = self.items(text).first().filter(|_| value::is_list(text));
        let mut parts =
            template.and_then(|&template| code.program.templates.get(template as usize)).into_iter().flatten();
        parts.any(|part| matches!(part, Part::Plain(words) if !words.is_empty()) || matches!(part, Part::Plural))
    }

    #[cold]
    fn same_texts(&mut self, code: &Code, a: Val, b: Val) -> bool {
        value::len(a) == value::len(b)
            && value::extent(a)
                .zip(value::extent(b))
                .all(|(a, b)| self.same(code, Equality::Text, self.item(a), self.item(b)))
    }

    /// Whether two values are the same word, or lists of values that are alike.
    pub(super) fn alike(&mut self, a: Val, b: Val, depth: usize) -> bool {
        a == b
            || value::is_list(a.min(b))
                && value::len(a) == value::len(b)
                && depth < 64
                && self.spend(value::len(a) as i64)
                && value::extent(a)
                    .zip(value::extent(b))
                    .all(|(a, b)| self.alike(self.item(a), self.item(b), depth + 1))
    }

    pub fn position(&mut self, code: &Code, how: Equality, list: Val, sought: Val) -> Option<usize> {
        if !self.spend(value::len(list) as i64 + 1) {
            return None;
        }
        value::extent(list).position(|index| self.same(code, how, self.item(index), sought))
    }

    pub fn filtered(&mut self, list: Val, mut keep: impl FnMut(&mut Self, Val) -> bool) -> Val {
        let start = self.scratch.len();
        if !self.spend(value::len(list) as i64) {
            return 0;
        }
        for index in value::extent(list) {
            let item = self.item(index);
            if keep(self, item) {
                self.scratch.push(item);
            }
        }
        self.collect(start)
    }

    pub fn distinct(&mut self, code: &Code, how: Equality, list: Val) -> Val {
        let start = self.scratch.len();
        self.filtered(list, |m, item| {
            m.spend((m.scratch.len() - start) as i64)
                && match how {
                    Equality::Word => !m.scratch[start..].iter().rev().any(|&kept| kept == item),
                    _ => (start..m.scratch.len()).all(|kept| !m.same(code, how, m.scratch[kept], item)),
                }
        })
    }

    /// Adds to the list in a word of a thing's row, or with no thing, in a word that belongs to none.
    pub(super) fn add_to(&mut self, thing: Val, slot: u32, item: Val) {
        let list = self.appended(self.slot(thing, slot), item);
        self.set_slot(thing, slot, list);
    }

    /// Takes the first such item out of such a list.
    pub(super) fn remove_from(&mut self, thing: Val, slot: u32, item: Val) {
        let list = self.slot(thing, slot);
        if !self.spend(value::len(list) as i64 / 8) {
            return;
        }
        if let Some(position) = self.items(list).iter().position(|&other| other == item) {
            let list = self.without_position(list, position);
            self.set_slot(thing, slot, list);
        }
    }
}
