//! A referee for board games whose rules are data.

mod bots;
pub mod cli;
mod compile;
mod game;
mod lab;
pub mod package;
pub mod source;
pub mod syntax;
