//! Making lists, and collecting those that nothing holds any more.

use std::mem::take;

use rustc_hash::FxHashMap;

use super::Machine;
use super::decisions::Opt;
use crate::compile::value::{self, Val};

const MAX_LIST: usize = 100_000;
pub const MAX_WORDS: usize = 1 << 24;
/// The heap grows by at least this much between collections.
const SLACK: usize = 1 << 14;
/// A word after a list into which it may grow. No value looks like this.
const SPARE: Val = Val::MIN + 1;

impl Machine {
    #[inline(always)]
    pub fn item(&self, index: usize) -> Val {
        self.heap.get(index).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn items(&self, list: Val) -> &[Val] {
        self.heap.get(value::extent(list)).unwrap_or_default()
    }

    /// Whether a list may be this long; a fault if not.
    #[inline(always)]
    pub fn list_fits(&mut self, len: usize) -> bool {
        if len > MAX_LIST {
            self.over_limit("a list has more than 100,000 items");
        }
        len <= MAX_LIST
    }

    /// Whether another list may be started while those in `scratch` are unfinished; a fault if not.
    #[inline(always)]
    pub fn scratch_fits(&mut self) -> bool {
        if self.scratch.len() > MAX_WORDS / 4 {
            self.over_limit("the lists in this game need too much memory");
        }
        self.fuel >= 0
    }

    /// The list of everything from `start` to the end of the heap, of which `fresh` items are new.
    #[inline]
    fn finish(&mut self, start: usize, fresh: usize) -> Val {
        let len = self.heap.len() - start;
        if self.heap.len() > MAX_WORDS {
            self.over_limit("the lists in this game need too much memory");
        }
        if self.list_fits(len) && self.spend(fresh as i64) {
            return value::list(start, len);
        }
        self.heap.truncate(self.heap.len() - fresh);
        0
    }

    pub fn new_list(&mut self, items: impl IntoIterator<Item = Val>) -> Val {
        let start = self.heap.len();
        self.heap.extend(items);
        self.finish(start, self.heap.len() - start)
    }

    /// Copies a list's items to `scratch`, and says where they start.
    pub fn gather(&mut self, list: Val) -> usize {
        let start = self.scratch.len();
        self.scratch.extend_from_slice(self.heap.get(value::extent(list)).unwrap_or_default());
        start
    }

    /// Makes a list of `scratch` from `start` on.
    #[inline]
    pub fn collect(&mut self, start: usize) -> Val {
        if self.scratch.len() <= start {
            return 0;
        }
        let (first, len) = (self.heap.len(), self.scratch.len() - start);
        self.heap.extend_from_slice(&self.scratch[start..]);
        self.scratch.truncate(start);
        self.finish(first, len)
    }

    fn copy_items(&mut self, extent: std::ops::Range<usize>) {
        if extent.start < extent.end && extent.end <= self.heap.len() {
            self.heap.extend_from_within(extent);
        }
    }

    /// Another list with the same items.
    pub(super) fn duplicate(&mut self, list: Val) -> Val {
        let start = self.heap.len();
        self.copy_items(value::extent(list));
        self.finish(start, self.heap.len() - start)
    }

    /// Where a list starts once it ends the heap. One that already does can grow in place.
    fn at_end(&mut self, list: Val) -> usize {
        let (extent, end) = (value::extent(list), self.heap.len());
        if extent.end == end && list != 0 {
            return extent.start;
        }
        self.copy_items(extent);
        end
    }

    #[inline]
    pub fn appended(&mut self, list: Val, item: Val) -> Val {
        let extent = value::extent(list);
        match self.heap.get_mut(extent.end) {
            Some(word @ &mut SPARE) if (1..MAX_LIST).contains(&extent.len()) && !self.memory.is_reading() => {
                *word = item;
                self.fuel -= 1;
                value::list(extent.start, extent.len() + 1)
            }
            _ => self.moved_to_grow(list, item),
        }
    }

    fn moved_to_grow(&mut self, list: Val, item: Val) -> Val {
        let (before, start) = (self.heap.len(), self.at_end(list));
        self.heap.push(item);
        let list = self.finish(start, self.heap.len() - before);
        // A value that is being remembered must show, by where it ends, that it is new.
        if list != 0 && self.heap.len() <= self.collect_at && !self.memory.is_reading() {
            self.heap.extend_from_slice(&[SPARE; 8]);
        }
        list
    }

    pub fn joined(&mut self, first: Val, second: Val) -> Val {
        if first == 0 || second == 0 {
            return first | second;
        }
        let (before, start) = (self.heap.len(), self.at_end(first));
        self.copy_items(value::extent(second));
        self.finish(start, self.heap.len() - before)
    }

    pub fn without_position(&mut self, list: Val, position: usize) -> Val {
        let (extent, start) = (value::extent(list), self.heap.len());
        if position == 0 || position + 1 == extent.len() {
            return value::list(extent.start + usize::from(position == 0), extent.len() - 1);
        }
        self.copy_items(extent.start..extent.start + position);
        self.copy_items(extent.start + position + 1..extent.end);
        self.finish(start, self.heap.len() - start)
    }

    /// Makes the state as small as it can be, before it is cloned many times.
    pub fn compact(&mut self, code: &crate::game::link::Code) {
        self.collect_garbage(code.program.heap.len(), self.stack.len());
        self.fresh_fuel();
    }

    /// Gives back what a game that waits for an answer does not need.
    pub fn shrink(&mut self, code: &crate::game::link::Code) {
        if self.status == super::Status::Deciding && self.fault.is_none() {
            // The options are not among what a running game holds, so they wait on the stack.
            let top = self.stack.len();
            self.stack.extend(self.options.iter_mut().filter_map(Opt::item).map(|item| *item));
            self.collect_garbage(code.program.heap.len(), self.stack.len());
            let moved = self.stack.drain(top..);
            self.options.iter_mut().filter_map(Opt::item).zip(moved).for_each(|(item, now)| *item = now);
        }
        // A copy is no larger than it needs to be.
        *self = self.clone();
    }

    /// Becomes a copy of another game of the same rules, keeping its own buffers. The other is left as it was.
    pub fn reset_to(&mut self, other: &mut Self, code: &crate::game::link::Code) {
        let fixed = code.program.heap.len();
        let (data, heap, stack) = (take(&mut other.data), take(&mut other.heap), take(&mut other.stack));
        let old = std::mem::replace(self, other.clone());
        (self.data, self.heap, self.stack, self.scratch) = (old.data, old.heap, old.stack, old.scratch);
        self.memory = old.memory;
        self.memory.clear();
        self.data.clone_from(&data);
        self.heap.truncate(fixed);
        self.heap.extend_from_slice(&heap[fixed..]);
        self.stack.clone_from(&stack);
        self.scratch.clear();
        (other.data, other.heap, other.stack) = (data, heap, stack);
    }

    /// Drops every list that the game no longer holds. The first `fixed` words of the heap, which code refers
    /// to, stay where they are. Only the first `used` words of the stack are live.
    #[cold]
    pub(super) fn collect_garbage(&mut self, fixed: usize, used: usize) {
        let mut copier =
            Copier { old: &self.heap, kept: Vec::with_capacity(SLACK), fixed, moved: FxHashMap::default() };
        self.stack.iter_mut().skip(used).for_each(|word| *word = 0);
        let interrupted =
            self.interruption.iter_mut().flat_map(|open| open.options.iter_mut().chain(&mut open.promised));
        let offered = interrupted.chain(&mut self.promised).filter_map(Opt::item);
        for words in [&mut self.data[..], &mut self.stack[..], std::slice::from_mut(&mut self.result)] {
            words.iter_mut().filter(|word| value::is_list(**word)).for_each(|word| *word = copier.copy(*word, false));
        }
        offered.for_each(|item| *item = copier.copy(*item, false));
        let mut scanned = 0;
        while let Some(&item) = copier.kept.get(scanned) {
            copier.kept[scanned] = copier.copy(item, true);
            scanned += 1;
        }
        let kept = copier.kept;
        self.heap.truncate(fixed);
        self.heap.extend(kept);
        self.memory.drop_lists();
        self.collect_at = self.heap.len() + SLACK.max(self.heap.len()).max(self.data.len() + self.stack.len());
        self.heap.shrink_to(2 * self.collect_at);
        if self.heap.len() > MAX_WORDS / 4 {
            self.over_limit("the lists in this game need too much memory");
        }
    }
}

struct Copier<'a> {
    old: &'a [Val],
    /// What will follow the fixed words.
    kept: Vec<Val>,
    fixed: usize,
    /// Where long or nested lists went, so that those which are shared stay shared.
    moved: FxHashMap<Val, Val>,
}

impl Copier<'_> {
    #[inline]
    fn copy(&mut self, word: Val, nested: bool) -> Val {
        let extent = value::extent(word);
        if !value::is_list(word) || extent.end <= self.fixed {
            return word;
        }
        if self.fixed + self.kept.len() > MAX_WORDS / 4 {
            return 0;
        }
        let copy = value::list(self.fixed + self.kept.len(), extent.len());
        if nested || extent.len() > 256 {
            let moved = *self.moved.entry(word).or_insert(copy);
            if moved != copy {
                return moved;
            }
        }
        self.kept.extend_from_slice(self.old.get(extent).unwrap_or_default());
        copy
    }
}
