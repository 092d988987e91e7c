//! A referee for board games whose rules are data.
//!
//! Load [`Rules`], start a [`Game`], read its [`Decision`] and answer it:
//!
//! ```
//! use houserule::{Game, Rules};
//!
//! let rules = Rules::load("tic-tac-toe", &[], &[])?;
//! let mut game = Game::start(&rules, 2, 7)?;
//! while let Some(decision) = game.decision()? {
//!     game.choose(&decision.options[0].id)?;
//! }
//! assert_eq!(game.winners(), [1]);
//! assert_eq!(Game::restore(&game.save())?.digest(), game.digest());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Rules may nest deeply. To load or play ones that you do not trust, use a thread with 16 MB of stack or more.

// Much of the core is there for one front end or another.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod author;
mod bots;
#[cfg(feature = "cli")]
mod cli;
mod compile;
#[cfg(feature = "disk")]
mod disk;
mod game;
mod lab;
mod library;
#[cfg(feature = "lsp")]
mod lsp;
#[cfg(test)]
#[path = "../tests/inside/memory.rs"]
mod memory;
mod package;
mod protocol;
#[cfg(test)]
#[path = "../tests/inside/secrecy.rs"]
mod secrecy;
#[cfg(feature = "server")]
mod server;
mod session;
mod shelf;
mod source;
mod study;
mod syntax;
#[cfg(feature = "wasm")]
mod wasm;
mod workshop;

pub use game::{
    Board, Cell, Choice, ChoiceKind, ChooseError, Decision, Die, Event, Fault, Game, Mark, Panel, Part, RestoreError,
    Rules, View,
};
pub use library::LoadError;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub fn main() -> std::process::ExitCode {
    cli::main(server::serve, lsp::serve)
}
