//! Runs the real binary from outside, with a module for each command.

mod architecture;
mod battles;
mod bots;
mod bundled;
mod check;
mod compare;
mod completions;
mod count;
mod garden;
mod hooks;
mod list;
mod odds;
mod packages;
mod patches;
mod play;
mod replay;
mod report;
mod resume;
mod run;
mod show;
mod sim;
mod test;
mod toys;
mod untrusted;

pub use run::{Folder, Run, houserule, houserule_with_input};
