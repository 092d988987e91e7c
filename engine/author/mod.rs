//! What rules mean, for people: searching them, who uses what, what mods change, the rulebook and the reference.

pub mod cards;
pub mod comparison;
pub mod diff;
pub mod editor;
pub mod explain;
pub mod forms;
pub mod html;
mod idle;
pub mod meaning;
pub mod outline;
pub mod public;
pub mod rulebook;
pub mod scaffold;
pub mod search;
pub mod users;

pub use idle::idle_warnings;
