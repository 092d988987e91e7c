//! Games among people. It has no files, clock or threads of its own, so it also runs in a browser.
//!
//! | Type | Is | Used by |
//! |---|---|---|
//! | [`Session`] | A game with its seats, its log and its save | The terminal, JSON lines, `replay` and every table |
//! | `Table` | A session whose seats have links, names, chat, plans and a say in rewinds | The service |
//! | [`Service`] | All of a host's tables, behind the routes that pages and clients call | The server, and a worker |

mod error;
mod game;
mod launch;
mod log;
#[cfg(any(test, feature = "wasm"))]
mod memory_storage;
mod plan;
mod reference;
mod rewind;
pub mod scenario;
mod seating;
mod service;
mod storage;
mod table;
#[cfg(test)]
mod tests;

pub use error::SessionError;
pub use game::{By, Session};
pub use log::Line;
#[cfg(any(test, feature = "wasm"))]
pub use memory_storage::MemoryStorage;
pub use plan::cautions;
pub use reference::look_up;
pub use rewind::Undone;
pub use seating::{Seat, Seating, fresh_seed};
pub use service::{Call, Service, Setup, Surroundings, Work};
pub use storage::{SaveFile, Storage, StorageError, Stored};
pub use table::Post;
