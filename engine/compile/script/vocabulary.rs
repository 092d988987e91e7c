//! The names that the rules give to hooks.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

/// The kinds that a value may be of. Empty if it is not a thing.
pub type Kinds = Vec<String>;

#[derive(Debug, Default)]
pub struct Vocabulary {
    /// Read by their bare names anywhere: `players`, `game`, settings and so on.
    pub globals: BTreeMap<String, Kinds>,
    pub functions: BTreeMap<String, Function>,
    /// For each kind, its properties and what they give.
    pub properties: BTreeMap<String, BTreeMap<String, Kinds>>,
    /// The globals, functions and properties that always give a thing, or a list of things.
    pub things: BTreeSet<String>,
    /// For each kind, the ids of its entries.
    pub entries: BTreeMap<String, Vec<String>>,
}

#[derive(Debug)]
pub struct Function {
    pub args: RangeInclusive<usize>,
    /// Whether it is a step, which only an effect may name.
    pub acts: bool,
}
