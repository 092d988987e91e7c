//! Reads, orders and patches rulesets and mods into one tree. Knows nothing of rule text.
//!
//! It does no I/O: it is handed named files, and asks a [`Shelf`] for those that they require. The tree depends on
//! which packages are loaded, never on the order they were named in, and no mod overrules another by chance.

mod budget;
mod changes;
mod clash;
mod declared;
mod decode;
mod document;
mod draft;
mod entries;
mod files;
mod fixtures;
mod gather;
mod inspect;
mod layer;
mod like;
mod load;
mod manifest;
mod names;
mod order;
mod overrides;
mod patch;
mod problems;
mod read;
mod rekey;
mod relative;
mod schema;
mod scope;
#[cfg(test)]
mod tests;
mod toml_error;
mod tree;
mod unchanged;

pub use changes::Difference;
pub use decode::text_of;
pub use document::outline;
pub use files::{File, FileKind, Files, MAX_FILE_BYTES, MAX_FILES, MAX_PACKAGE_BYTES};
pub use fixtures::Tests;
pub use gather::Shelf;
pub use inspect::{Inspection, as_toml};
pub use load::{Loaded, Recipe, load};
pub use manifest::{MANIFEST_KEYS, Manifest, Role};
pub use names::{capitalised, title_case};
pub use problems::Problems;
pub use relative::RELATIVE_CHANGES;
pub use scope::{Declaration, Edition, EngineWords, Home, Scopes, Space, Viewpoint, bare};
pub use toml_error::{long_string, quoted, relative, statements};
pub use tree::{Node, Package, PackageId, Removal, Table, Tree, Value};
