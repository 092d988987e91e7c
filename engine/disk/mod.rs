//! The only code that touches files: folders of mods, saves, results and their locks.

mod folders;
mod games;
mod results;
mod save_file;
mod write;

pub use folders::store;
pub use games::GamesFolder;
pub use results::{Results, expand};
pub use save_file::{create_save, open_save, read_save};
pub use write::{FileError, Output, create, create_folder, is_same_file};
