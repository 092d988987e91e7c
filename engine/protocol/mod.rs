//! Every message to or from a page or a client. docs/protocol.md describes those that other programs may use.
//!
//! The page's types, in web/shared/protocol.ts, are generated from these. Seats count from 1, and an onlooker is
//! seat 0. Any text may come from a mod or a player, and is only ever to be shown as text.

mod about;
mod desk;
mod host;
mod launch;
pub mod lines;
mod plan;
mod refusal;
mod seat;
mod secret;
#[cfg(test)]
mod typescript;
mod waiting;
mod workshop;

pub use about::*;
pub use desk::*;
pub use host::*;
pub use launch::*;
pub use plan::*;
pub use refusal::{Refusal, Reply};
pub use seat::*;
pub use secret::Secret;
pub use waiting::*;
pub use workshop::*;

/// The seat of somebody who only watches.
pub const ONLOOKER: usize = 0;

/// The part of a hash that JavaScript holds exactly.
pub fn short_hash(value: impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value) >> 11
}
