//! `houserule resume`: goes on with a saved game.

use std::path::PathBuf;

use super::{Failure, Outcome, output, play, saves};

#[derive(clap::Args)]
pub struct Args {
    /// A file that `play --save` or `serve` wrote
    file: PathBuf,

    /// First take back the last answer that a person gave, as when it ended the game or made a rule fail
    #[arg(long)]
    undo: bool,

    /// Play through JSON lines
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Outcome {
    let mut game = saves::open(&args.file, args.json)?;
    if game.was_torn {
        output::note("warning: the last answer was only partly written, so it is asked again");
    }
    if args.undo {
        let undone = game.last_answer().map_or(Ok(None), |keep| game.rewind(keep));
        let undone = undone.map_err(|error| saves::report(error, args.json))?;
        let undone = undone.ok_or_else(|| Failure::Message(play::NOTHING_TO_UNDO.to_owned()))?;
        undone.warning.into_iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
    }
    play::converse(game, args.json)
}
