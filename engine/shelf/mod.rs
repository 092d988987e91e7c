//! Finds packages, and is the one way from names to checked rules. It prints nothing, and opens no file.
//!
//! A package is bundled, or lies in a [`Store`]: the disk, or files in [`Memory`]. It may be zipped.

mod bundled;
mod contents;
mod find;
mod load;
mod memory;
mod shelves;
mod store;
mod templates;
mod zipped;

pub use bundled::is_bundled;
pub use contents::contents;
pub use find::{Named, Request, as_path, is_path, recipe, typed};
pub use load::{Checked, LoadFailure, examine, load};
pub use memory::Memory;
pub use shelves::{Found, Shelves, rulesets};
pub use store::{Entry, Store, package_at, with_slashes};
pub use templates::{Template, templates};
pub use zipped::{Contents, zip};
