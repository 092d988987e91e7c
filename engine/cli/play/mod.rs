//! `houserule play`: one game, with people at a terminal or behind JSON lines, and bots in the other seats.
//!
//! [`front`] runs the game and is the only code that answers a decision. A [`front::Front`] talks to the people,
//! and shows a seat only that seat's own view and events.

mod board;
mod front;
mod hexes;
mod input;
mod json;
mod marks;
mod menu;
mod paint;
mod read;
mod screen;
mod secrets;
mod squares;
mod terminal;
mod why;

use std::path::PathBuf;

use super::seats::SeatArgs;
use super::{Outcome, RulesArgs, load, saves};
use crate::compile::Tests;
use crate::disk;
use crate::session::{Seat, Seating, Session, fresh_seed};
pub use front::NOTHING_TO_UNDO;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    seats: SeatArgs,

    /// The seed of every shuffle and die [default: picked at random, and shown when the game ends]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Keep the game in a new file, answer by answer, for `resume` and `replay`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Log each step and each ability as it starts. This gives secrets away
    #[arg(long)]
    trace: bool,
}

pub fn run(args: Args) -> Outcome {
    let rules = load::rules(&args.rules, args.seats.players, Tests::None)?;
    let rules = if args.trace { rules.traced(Tests::None) } else { rules };
    let seats = args.seats.fill(&rules, Seat::Human)?;
    let (seed, json) = (args.seed.unwrap_or_else(|| fresh_seed(rand::random())), args.rules.json);
    let seating = Seating { seats, seed, request: args.rules.request() }.located(&*disk::store());
    let mut session = Session::start(&rules, seating).map_err(|error| saves::report(error, json))?;
    args.save.map_or(Ok(()), |path| saves::keep(&mut session, &path))?;
    converse(session, json)
}

/// Plays until the game ends or the people leave.
pub fn converse(session: Session, json: bool) -> Outcome {
    if json {
        front::run(session, &mut json::JsonLines)
    } else {
        let mut terminal = terminal::Terminal::open(&session)?;
        front::run(session, &mut terminal)
    }
}
