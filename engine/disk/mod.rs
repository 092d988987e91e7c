//! The only code that touches files: folders of mods, saves, results and their locks.

#[cfg(feature = "lsp")]
mod copies;
mod desk;
mod folders;
mod games;
mod results;
mod save_file;
mod write;

#[cfg(feature = "lsp")]
pub use copies::{copy_to_read, original_of};
pub use desk::desk;
pub use folders::store;
pub use games::GamesFolder;
pub use results::{Results, expand};
pub use save_file::{create_save, open_save, read_save};
pub use write::{FileError, Output, create, create_folder, is_same_file};
