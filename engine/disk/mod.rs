//! The only code that touches files: folders of mods, saves, results and their locks.

mod folders;

pub use folders::store;
