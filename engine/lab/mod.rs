//! Asks questions of the rules by running them many times: whole games, experiments, move counts and scenarios.
//!
//! Work runs on the caller's rayon pool. No result depends on the number of threads or on the order in which games
//! finish: totals are sums of whole numbers, and of several faults the earliest is the one reported.

mod batch;
mod comparison;
mod count;
mod fingerprint;
mod halt;
mod ledger;
mod odds;
mod paired;
mod plan;
mod record;
mod scenarios;
mod spread;
mod tally;
mod tryout;

pub use batch::run_batches;
pub use comparison::{CONFIDENCE, Comparison, Findings, Row, Topic, Use, new_paths};
pub use count::count;
pub use fingerprint::fingerprint;
pub use halt::Halt;
pub use ledger::{Excuses, Ledger, LedgerFile, Standing, Totals};
pub use odds::odds;
pub use plan::{Failure, MAX_DECISIONS, Outcome, Plan, Played};
pub use record::{Heading, Record};
pub use scenarios::{passes_by_declining, remove_each, run_scenarios};
pub use tally::Tally;
pub use tryout::try_out;
