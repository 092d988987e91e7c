//! The rules and cards after all mods, and the web page that shows them.

mod book;
mod page;

pub use book::Book;
pub use page::page;
