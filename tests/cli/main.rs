//! Runs the real binary from outside, with a module for each command.

mod completions;
mod run;

pub use run::{Folder, Run, houserule, houserule_with_input};
