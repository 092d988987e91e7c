//! Counts the time and the memory that hooks use, in a way that is the same on every machine.
//!
//! Rhai counts an operation as one, however large its values are. So each value is weighed whenever it is read or
//! made, and its bytes are charged as work.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use rhai::{Array, Dynamic, Map};

use super::limits::{MAX_DATA_DEPTH, MAX_ITEMS, MAX_MEMORY, MAX_OPERATIONS, MAX_TEXT_BYTES};
use crate::source::{Code, Diagnostic};

/// Work is in the units of a game's fuel, each of which is a few nanoseconds.
pub const WORK_PER_OPERATION: u64 = 30;
const BYTES_PER_WORK: u64 = 5;

/// What Rhai allocates for each part of a value.
const ITEM_BYTES: u64 = 16;
const BOX_BYTES: u64 = 32;
const ENTRY_BYTES: u64 = 64;
pub const MAP_BYTES: u64 = 512;
const TEXT_BYTES_PER_ITEM: usize = 16;

/// What a hook, and all the hooks that run inside it, have used.
#[derive(Clone, Debug)]
pub struct Meter {
    used: Arc<Used>,
    /// How many hooks enclose this one.
    pub(super) depth: usize,
}

/// Only one thread ever counts. The numbers are atomic since Rhai's callbacks must be `Sync`.
#[derive(Debug, Default)]
struct Used {
    most_work: u64,
    work: AtomicU64,
    operations: AtomicU64,
    /// The bytes of all the values that were read or made, and of the largest.
    handled: AtomicU64,
    largest: AtomicU64,
    /// The most values that the running code could have been holding at one time.
    places: AtomicU64,
    /// The limit that was passed. It is kept here, where no `try` can reach it.
    passed: OnceLock<Diagnostic>,
}

fn add(counter: &AtomicU64, amount: u64) -> u64 {
    let total = counter.load(Relaxed).saturating_add(amount);
    counter.store(total, Relaxed);
    total
}

fn raise(counter: &AtomicU64, to: u64) {
    counter.store(counter.load(Relaxed).max(to), Relaxed);
}

impl Meter {
    pub fn new(most_work: u64) -> Self {
        Self { used: Arc::new(Used { most_work, ..Used::default() }), depth: 0 }
    }

    /// The same meter, for a hook that this one's questions lead to.
    pub fn nested(&self) -> Self {
        Self { used: self.used.clone(), depth: self.depth + 1 }
    }

    pub fn work(&self) -> u64 {
        self.used.work.load(Relaxed)
    }

    pub(super) fn passed(&self) -> Option<&Diagnostic> {
        self.used.passed.get()
    }

    /// Ends the hook at its next operation. Only the first reason is kept.
    pub(super) fn stop(&self, reason: impl FnOnce() -> Diagnostic) {
        self.used.passed.get_or_init(reason);
    }

    pub(super) fn operation(&self, work: u64) {
        if add(&self.used.operations, 1) > MAX_OPERATIONS {
            self.stop(|| {
                Diagnostic::error(Code::Limit, format!("a hook did more than {MAX_OPERATIONS} operations"))
                    .help("look for a loop that never ends")
            });
        }
        self.spend(work);
    }

    pub(super) fn spend(&self, work: u64) {
        if add(&self.used.work, work) > self.used.most_work {
            self.stop(|| {
                Diagnostic::error(Code::Limit, "a hook did too much work")
                    .help("look for a loop that reads a long array or text again and again")
            });
        }
    }

    /// Notes that the running code can hold this many values.
    pub(super) fn may_hold(&self, places: u64) {
        raise(&self.used.places, places.saturating_mul(self.depth as u64 + 1));
    }

    /// Charges for reading or making a value, and gives its bytes.
    pub(super) fn handle(&self, value: &Dynamic) -> u64 {
        let Some(Size { bytes, .. }) = size(value) else {
            self.stop(too_big);
            return 0;
        };
        self.spend(work_to_copy(bytes));
        self.hold(bytes);
        bytes
    }

    /// Notes that a value which is being built has reached this many bytes.
    pub(super) fn grow_to(&self, bytes: u64) {
        raise(&self.used.largest, bytes);
    }

    /// Memory in use is no more than all the values so far, nor than the largest of them in every place.
    pub(super) fn hold(&self, bytes: u64) {
        let Used { handled, largest, places, .. } = &*self.used;
        raise(largest, bytes);
        if add(handled, bytes) > MAX_MEMORY && largest.load(Relaxed).saturating_mul(places.load(Relaxed)) > MAX_MEMORY {
            self.stop(|| {
                Diagnostic::error(Code::Limit, "a hook needs too much memory")
                    .help("look for a large array, map or text that is copied many times")
            });
        }
    }
}

pub fn work_to_copy(bytes: u64) -> u64 {
    bytes / BYTES_PER_WORK
}

pub fn too_big() -> Diagnostic {
    Diagnostic::error(Code::Limit, "a hook made a value that is too big").help(format!(
        "a value holds at most {MAX_TEXT_BYTES} bytes of text and {MAX_ITEMS} items, nested {MAX_DATA_DEPTH} deep"
    ))
}

#[derive(Default)]
pub struct Size {
    pub items: usize,
    bytes: u64,
}

/// None if the value is too big or too deep. Rhai does not measure a map that grows by assignment, nor any keys.
pub fn size(value: &Dynamic) -> Option<Size> {
    let mut size = Size::default();
    size.add(value, MAX_DATA_DEPTH)?;
    (size.items <= 2 * MAX_ITEMS + MAX_TEXT_BYTES / TEXT_BYTES_PER_ITEM).then_some(size)
}

impl Size {
    fn add(&mut self, value: &Dynamic, depth_left: usize) -> Option<()> {
        self.items += 1;
        self.bytes += ITEM_BYTES;
        if value.is_int() || value.is::<super::Thing>() {
            return Some(());
        }
        if let Ok(text) = value.as_immutable_string_ref() {
            self.add_text(&text);
        } else if let Some(items) = value.read_lock::<Array>() {
            self.bytes += BOX_BYTES;
            items.iter().try_for_each(|item| self.add(item, depth_left.checked_sub(1)?))?;
        } else if let Some(map) = value.read_lock::<Map>() {
            self.bytes += MAP_BYTES;
            for (key, item) in map.iter() {
                self.bytes += ENTRY_BYTES;
                self.items += 1;
                self.add_text(key);
                self.add(item, depth_left.checked_sub(1)?)?;
            }
            self.items -= 1;
        } else if value.is_variant() && value.type_name().ends_with("CharsStream") {
            // What `chars` gives holds every letter, and does not say how many.
            self.bytes += (MAX_TEXT_BYTES * size_of::<char>()) as u64;
        }
        Some(())
    }

    fn add_text(&mut self, text: &str) {
        self.items += text.len() / TEXT_BYTES_PER_ITEM;
        self.bytes += BOX_BYTES + text.len() as u64;
    }
}
