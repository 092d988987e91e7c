//! Runs the real binary from outside, with a module for each command.

mod architecture;
mod check;
mod completions;
mod garden;
mod hooks;
mod list;
mod packages;
mod patches;
mod run;
mod show;
mod compare;
mod count;
mod odds;
mod play;
mod report;
mod sim;
mod test;
mod toys;

pub use run::{Folder, Run, houserule, houserule_with_input};
