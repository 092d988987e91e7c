//! Runs the real binary from outside, with a module for each command.

mod architecture;
mod battles;
mod bots;
mod bundled;
mod check;
mod compare;
mod completions;
mod count;
mod diff;
mod explain;
mod garden;
mod hooks;
mod list;
mod manual;
mod mixes;
mod new;
mod odds;
mod packages;
mod patches;
mod play;
mod replay;
mod report;
mod resume;
mod rulebook;
mod run;
mod saving;
mod search;
mod show;
mod sim;
mod test;
mod toys;
mod untrusted;
mod warnings;
mod watch;
mod why;

pub use run::{Folder, Run, houserule, houserule_with_input};
