//! `houserule replay`: plays a save back and verifies it, under its own rules or under today's.

mod current;
mod difference;
mod scenario;

use std::path::PathBuf;

use serde::Serialize;

use super::columns::one_line;
use super::{Failure, Outcome, fault, output, saves};
use crate::game::save::End;
use crate::session::Session;
use difference::Difference;

#[derive(clap::Args)]
pub struct Args {
    /// A file that `play --save` or `serve` wrote
    file: PathBuf,

    /// The rules that the save holds, or today's files; `current` shows the first point at which the game differs
    #[arg(long, value_enum, default_value = "saved")]
    rules: Version,

    /// Stop after this many answers, counted over all seats as --log numbers them
    #[arg(long, value_name = "N")]
    to: Option<usize>,

    /// Print every answer and event, whoever may hear it
    #[arg(long, conflicts_with = "json")]
    log: bool,

    /// Write the game, as far as it was played back, to a new save
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Write the position that it reaches to a new file, as a mod with one scenario test
    #[arg(long, value_name = "FILE.toml")]
    test: Option<PathBuf>,

    /// Write JSON, for programs to read
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Version {
    Saved,
    Current,
}

pub fn run(args: Args) -> Outcome {
    let report = |error| saves::report(error, args.json);
    let mut played = saves::read(&args.file, args.json)?;
    if played.was_torn {
        output::note("warning: the last answer was only partly written, and is left out");
    }
    if let Some(to) = args.to {
        let answers = played.answers().len();
        if to > answers {
            return Err(Failure::Usage(format!("--to is {to}, but the save has {answers} answers")));
        }
        played = played.as_of(to).map_err(report)?;
    }
    let mut difference = None;
    if args.rules == Version::Current {
        let (now, stray) = played.replayed(&current::rules(&played, args.json)?).map_err(report)?;
        difference = Difference::first(&played, &now, stray).map_err(report)?;
        played = now;
    }
    args.save.as_ref().map_or(Ok(()), |path| saves::keep(&mut played, path))?;
    args.test.as_ref().map_or(Ok(()), |path| scenario::write(&played, path))?;

    let shown = if args.json { show_json(&played, &args, &difference) } else { show(&played, &args, &difference) };
    played.game().decision().map_err(|error| fault::report(&error, played.rules()))?;
    if difference.is_some() { Err(Failure::Reported) } else { shown }
}

/// What `--json` writes.
#[derive(Serialize)]
struct Verdict<'a> {
    finished: bool,
    decisions: u64,
    digest: String,
    #[serde(flatten)]
    end: Option<&'a End>,
    /// Only under today's rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<&'a Option<Difference>>,
}

fn show_json(played: &Session, args: &Args, difference: &Option<Difference>) -> Outcome {
    output::json(&Verdict {
        finished: is_finished(played),
        decisions: played.game().decisions(),
        digest: format!("{:016x}", played.game().digest()),
        end: played.answers().last().and_then(|step| step.end.as_deref()),
        difference: (args.rules == Version::Current).then_some(difference),
    })
}

fn is_finished(played: &Session) -> bool {
    matches!(played.game().decision(), Ok(None))
}

fn show(played: &Session, args: &Args, difference: &Option<Difference>) -> Outcome {
    let (game, program) = (played.game(), played.rules().program());
    let name = |seat: usize| program.seats.get(seat.wrapping_sub(1)).map_or("", String::as_str);
    for answers in (0..=played.answers().len()).filter(|_| args.log) {
        if let Some(step) = played.answers().get(answers.wrapping_sub(1)) {
            output::line(one_line(&format!("{answers}. {}: {}", name(step.seat), step.id)))?;
        }
        let mut events = played.lines_of(answers).iter();
        events.try_for_each(|event| output::line(format_args!("    {}", one_line(event.whole()))))?;
    }
    let winners: Vec<&str> = game.winners().into_iter().map(name).collect();
    let state = match game.seat() {
        Some(seat) => format!("{} is to decide", name(seat)),
        None if !is_finished(played) => "a rule has failed".to_owned(),
        None if winners.is_empty() => "the game is over, and nobody won".to_owned(),
        None => format!("the game is over, won by {}", winners.join(" and ")),
    };
    let (answers, digest) = (played.answers().len(), game.digest());
    let plural = if answers == 1 { "" } else { "s" };
    output::line(one_line(&format!(
        "{}: after {answers} answer{plural}, {state}. Digest {digest:016x}.",
        program.name
    )))?;
    match difference {
        Some(difference) => output::text(difference),
        None if args.rules == Version::Current => output::line("Under today's rules the game goes exactly the same."),
        None => Ok(()),
    }
}
