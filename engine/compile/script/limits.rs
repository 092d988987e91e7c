//! The limits of the sandbox, and a Rhai engine that keeps to them. docs/hooks.md lists them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rhai::{Array, Dynamic, Engine, Map, OptimizationLevel, Token};

pub const MAX_OPERATIONS: u64 = 1_000_000;
pub const MAX_TEXT_BYTES: usize = 65_536;
pub const MAX_ITEMS: usize = 10_000;
pub const MAX_DATA_DEPTH: usize = 32;
pub const MAX_CALL_DEPTH: usize = 48;
pub const MAX_HOOK_DEPTH: usize = 8;
pub const MAX_VARIABLES: usize = 256;
const MAX_CODE_DEPTH: usize = 128;
const MAX_FUNCTIONS: usize = 256;
/// Handling this many items of an array or map costs one operation.
const ITEMS_PER_OPERATION: usize = 32;
const TEXT_BYTES_PER_ITEM: usize = 16;

/// Rhai's ways to load code, to make code from text, and to write to the terminal.
pub const BARRED_WORDS: [&str; 7] = ["import", "export", "eval", "Fn", "print", "debug", "sleep"];

/// What `this` is called inside Rhai, which has its own use for the word.
pub const THIS: &str = "this_thing";

/// An engine with every limit set and no functions at all. Making one is cheap.
pub fn engine() -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .set_optimization_level(OptimizationLevel::None)
        .set_max_string_size(MAX_TEXT_BYTES)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_CODE_DEPTH, MAX_CODE_DEPTH)
        .set_max_variables(MAX_VARIABLES)
        .set_max_functions(MAX_FUNCTIONS)
        .set_max_operations(MAX_OPERATIONS)
        .set_fail_on_invalid_map_property(true);
    for word in ["eval", "Fn", "print", "debug"] {
        engine.disable_symbol(word);
    }
    #[expect(deprecated, reason = "Rhai marks its unstable calls this way, and its version is pinned")]
    engine.on_parse_token(|token, _, _| match token {
        Token::Reserved(word) if word.as_str() == "this" => Token::Identifier(Box::new(THIS.into())),
        token => token,
    });
    engine
}

/// The work left to a hook and to all the hooks that run inside it.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    spent: Arc<AtomicU64>,
    /// How many hooks enclose this one.
    pub(super) depth: usize,
}

impl Budget {
    /// The same budget, for a hook that this one's questions lead to.
    pub fn nested(&self) -> Self {
        Self { spent: self.spent.clone(), depth: self.depth + 1 }
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Ordering::Relaxed)
    }

    /// Whether there was that much left.
    pub(super) fn spend(&self, operations: u64) -> bool {
        self.spent.fetch_add(operations, Ordering::Relaxed) + operations <= MAX_OPERATIONS
    }
}

/// The operations that copying or searching `value` is worth, or none if it is too big or too deep.
///
/// Rhai counts an operation on a long array as one, and does not measure a map that grows by assignment.
pub fn cost(value: &Dynamic) -> Option<u64> {
    size(value).map(|items| (items / ITEMS_PER_OPERATION) as u64)
}

/// How many items `value` amounts to, unless it is too big or too deep.
pub fn size(value: &Dynamic) -> Option<usize> {
    weight(value, MAX_DATA_DEPTH).filter(|&items| items <= 2 * MAX_ITEMS + MAX_TEXT_BYTES / TEXT_BYTES_PER_ITEM)
}

fn weight(value: &Dynamic, depth_left: usize) -> Option<usize> {
    let inner = |item| weight(item, depth_left.checked_sub(1)?);
    if let Ok(text) = value.as_immutable_string_ref() {
        Some(1 + text.len() / TEXT_BYTES_PER_ITEM)
    } else if let Some(items) = value.read_lock::<Array>() {
        Some(1 + items.iter().map(inner).sum::<Option<usize>>()?)
    } else if let Some(map) = value.read_lock::<Map>() {
        let entry = |(key, item): (&rhai::Identifier, _)| {
            Some(1 + key.len() / TEXT_BYTES_PER_ITEM + weight(item, depth_left.checked_sub(1)?)?)
        };
        map.iter().map(entry).sum()
    } else {
        Some(1)
    }
}
