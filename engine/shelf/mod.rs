//! Finds packages, and is the one way from names to checked rules. It prints nothing, and opens no file.
//!
//! A package is bundled, or lies in a [`Store`]: the disk, or files in [`Memory`]. It may be zipped.

mod bundled;
mod contents;
mod find;
mod link;
mod load;
mod memory;
#[cfg(any(test, feature = "wasm"))]
mod memory_desk;
mod shelves;
mod store;
mod templates;
mod unloaded;
mod zipped;

pub use bundled::{is_bundled, is_copy_of_bundled};
pub use contents::{contents, is_passed_on, is_picture};
pub use find::{Named, Request, as_path, is_path, recipe, ruleset_with_mod, typed};
pub use link::{LONGEST_LINK, from_link, to_link};
pub use load::{Checked, LoadFailure, examine, load};
pub use memory::Memory;
#[cfg(any(test, feature = "wasm"))]
pub use memory_desk::MemoryDesk;
pub use shelves::{Found, Shelves, rulesets};
pub use store::{Desk, Entry, Store, package_at, with_slashes};
pub use templates::{Template, supplied};
pub use zipped::{Contents, zip};
