//! `houserule play`: one game, with people at a terminal or behind JSON lines, and bots in the other seats.
//!
//! [`session`] runs the game and is the only code that answers a decision. A [`session::Front`] talks to the people,
//! and shows a seat only that seat's own view and events.

mod board;
mod hexes;
mod input;
mod json;
mod marks;
mod menu;
mod paint;
mod screen;
mod secrets;
mod session;
mod squares;
mod terminal;
mod why;

use std::path::PathBuf;

use super::saved::{SavedGame, Seating};
use super::seats::{Seat, SeatArgs};
use super::{Outcome, RulesArgs, load, output};
use crate::compile::Tests;
pub use session::NOTHING_TO_UNDO;
use session::Session;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    seats: SeatArgs,

    /// The seed of every shuffle and die [default: picked at random]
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
    // Short enough to retype, and for any reader of JSON to hold exactly.
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    if args.rules.json && args.seed.is_none() {
        output::note(format_args!("Seed {seed}"));
    }
    let json = args.rules.json;
    let game = SavedGame::start(&rules, Seating { seats, seed, named: args.rules }, args.save.as_deref());
    converse(game.map_err(|error| error.report(json))?, json)
}

/// Plays until the game ends or the people leave.
pub fn converse(game: SavedGame, json: bool) -> Outcome {
    let mut session = Session::new(game);
    if json {
        session.run(&mut json::JsonLines)
    } else {
        let mut terminal = terminal::Terminal::open(&session)?;
        session.run(&mut terminal)
    }
}
