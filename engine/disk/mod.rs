//! The only code that touches files: folders of mods, saves, results and their locks.

mod folders;
mod results;
mod write;

pub use folders::store;
pub use results::{Results, expand};
pub use write::{FileError, Output, create, create_folder, is_same_file};
