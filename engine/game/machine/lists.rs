//! Searching and sifting lists, by each kind of equality.

use super::Machine;
use crate::compile::ir::Equality;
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
                Equality::Text => {
                    (value::is_list(a) || value::is_list(b)) && self.plain_text(code, a) == self.plain_text(code, b)
                }
                Equality::Texts => self.same_texts(code, a, b),
                Equality::Deep => self.alike(a, b, 0),
            }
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
                && (start..m.scratch.len()).all(|kept| !m.same(code, how, m.scratch[kept], item))
        })
    }

    pub(super) fn add_to(&mut self, word: usize, item: Val) {
        self.data[word] = self.appended(self.data[word], item);
    }

    /// Takes the first such item out of the list in a word of the data.
    pub(super) fn remove_from(&mut self, word: usize, item: Val) {
        let list = self.data[word];
        if !self.spend(value::len(list) as i64 / 8) {
            return;
        }
        if let Some(position) = self.items(list).iter().position(|&other| other == item) {
            self.data[word] = self.without_position(list, position);
        }
    }
}
