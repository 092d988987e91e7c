//! A referee for board games whose rules are data.

pub mod cli;
mod compile;
mod game;
pub mod package;
pub mod source;
pub mod syntax;
