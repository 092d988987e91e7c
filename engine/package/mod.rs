//! Reads, orders and patches rulesets and mods into one tree. Knows nothing of rule text.

mod tree;

pub use tree::{Node, Package, PackageId, Removal, Table, Tree, Value};
