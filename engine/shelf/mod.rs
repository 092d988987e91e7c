//! Finds packages, and is the one way from names to checked rules. It prints nothing, and opens no file.
//!
//! A package is bundled, or lies in a [`Store`]: the disk, or files in [`Memory`].

mod bundled;
mod find;
mod load;
mod memory;
mod shelves;
mod store;
mod templates;

pub use find::{Named, Request, is_path, recipe, typed};
pub use load::{Checked, LoadFailure, load};
pub use memory::Memory;
pub use shelves::{Found, Shelves, rulesets};
pub use store::{Entry, Store, package_at, with_slashes};
pub use templates::{Template, templates};
