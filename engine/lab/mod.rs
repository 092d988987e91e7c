//! Asks questions of the rules by running them many times: whole games, experiments, move counts and scenarios.
//!
//! Work runs on the caller's rayon pool. No result depends on the number of threads or on the order in which games
//! finish: totals are sums of whole numbers, and of several faults the earliest is the one reported.

mod batch;
mod count;
mod fingerprint;
mod halt;
mod ledger;
pub mod odds;
mod plan;
mod record;
mod scenarios;
mod spread;
mod tally;
mod tryout;

pub use batch::run_batches;
pub use count::count;
pub use fingerprint::fingerprint;
pub use halt::Halt;
pub use ledger::{Excuses, Ledger, LedgerFile, Standing, Totals};
pub use plan::{Failure, MAX_DECISIONS, Outcome, Plan, Played, Receipt};
pub use record::{Heading, Record};
pub use scenarios::{passing_by_declining, remove_each, run_scenarios};
pub use spread::spread;
pub use tally::Tally;
pub use tryout::try_out;
