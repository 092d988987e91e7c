//! `houserule compare`: bots play the same seeds under the usual rules and under changed ones.

mod text;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::args::Changes;
use super::output::quoted;
use super::series::SeriesArgs;
use super::{Failure, Outcome, RulesArgs, fault, load, output, workers};
use crate::author::comparison;
use crate::disk::{self, Output, Results};
use crate::lab::Halt;
use crate::shelf::Request;
use crate::study::report::Sweep;
use crate::study::{Question, Refusal, Study};

/// No run without `--games` comes to this many.
const MOST_GAMES: u64 = 100_000_000;
/// How long the games between two readings of the clock should take.
const BATCH: Duration = Duration::from_secs(3);
const LARGEST_BATCH: u64 = 16_384;

#[derive(clap::Args)]
#[command(mut_arg("games", |games| games.help("How many games to play [default: until it can answer, or time is up]")))]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// Give the baseline this other version of the mod
    #[arg(long, value_name = "PATH")]
    against: Option<String>,

    /// Load a mod on both sides, as part of the baseline
    #[arg(long, value_name = "NAME|PATH")]
    base: Vec<String>,

    /// Try each of several values of a setting or a field
    #[arg(long, value_name = "KEY=V1,V2,...", value_parser = Sweep::parse)]
    sweep: Option<Sweep>,

    /// How long to play at most, without --games
    #[arg(long, value_name = "N", default_value_t = 60, conflicts_with = "games")]
    seconds: u32,

    #[command(flatten)]
    series: SeriesArgs,

    /// Show every entry, every measure and the use of each new rule
    #[arg(long)]
    details: bool,

    /// Also write the results as one web page, with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    let (start, series) = (Instant::now(), &args.series);
    let seeds = series.seeds(series.games.unwrap_or(MOST_GAMES.min((u64::MAX - series.seed).saturating_add(1))))?;
    let halt = Halt::on(workers::stop_flag()?);
    let question = Question {
        request: args.rules.request(),
        base: args.base.clone(),
        against: args.against.clone(),
        sweep: args.sweep.clone(),
        players: series.seats.players,
    };
    let contest = question.load(&disk::store()).map_err(|refusal| refuse(refusal, args.rules.json))?;
    load::warn(&contest.variants[0].1);
    let bots = series.seats.bots(&contest.baseline.1)?;
    let mut study = Study::new(contest, &bots, seeds, series.verify);
    // Found out now, and not after an hour of games.
    if args.html.as_ref().zip(series.out.as_ref()).is_some_and(|(page, out)| disk::is_same_file(page, out)) {
        return Err(Failure::Message("--html and --out name one file; give each its own".to_owned()));
    }
    let page = args.html.as_deref().map(|path| Output::check(path, "a comparison")).transpose()?;
    let journal = series.open_results(|line| study.recall(line))?;
    series.note_held(study.games(), series.games);
    series.jobs.install(|| play(&mut study, &args, start, &halt, journal))??;

    report_failures(&study);
    let report = study.report();
    if let Some(page) = page {
        page.write_page(&comparison::page(&report))?;
    }
    let repeat = (series.games.is_none() && study.has_no_gaps()).then(|| command(report.games));
    if args.rules.json {
        let mut json = serde_json::json!(report);
        json["repeat"] = repeat.into();
        output::json(&json)?;
    } else {
        output::text(text::of(&report, args.details, repeat.as_deref()))?;
    }
    series.finish(&halt, report.games, series.games, report.errors)
}

pub fn refuse(refusal: Refusal, json: bool) -> Failure {
    match refusal {
        Refusal::Load(failure) => load::report(&failure, json),
        Refusal::Senseless(message) => Failure::Usage(message),
    }
}

/// Every batch is played to its end, since dropping the games in hand would favour short ones.
fn play(study: &mut Study, args: &Args, start: Instant, halt: &Halt, mut journal: Option<Results>) -> Outcome {
    let limit = args.series.games.is_none().then(|| Duration::from_secs(args.seconds.into()));
    let bar = match args.series.games {
        Some(games) => workers::progress(games, study.games(), "games"),
        None => workers::progress(args.seconds.into(), 0, "seconds"),
    };
    let threads = rayon::current_num_threads() as u64;
    let (mut count, mut lines) = (threads, Vec::new());
    while !(halt.is_set() || limit.is_some() && study.is_answered()) {
        let (before, began) = (study.games(), Instant::now());
        if !study.play(count, halt, journal.as_ref().map(|_| &mut lines)) {
            break;
        }
        if let Some(journal) = &mut journal {
            journal.append(lines.drain(..))?;
        }
        let each = began.elapsed().as_secs_f64() / (study.games() - before).max(1) as f64;
        let left = limit.map_or(BATCH, |limit| limit.saturating_sub(start.elapsed()));
        if limit.is_some() && left.as_secs_f64() <= each * threads as f64 {
            break;
        }
        count = ((left.min(BATCH).as_secs_f64() / each) as u64).min(4 * count).min(LARGEST_BATCH).max(threads);
        bar.set_position(limit.map_or(study.games(), |_| start.elapsed().as_secs()));
    }
    Ok(())
}

fn report_failures(study: &Study) {
    for (index, side) in study.sides.iter().enumerate() {
        for (seed, failure) in &side.tally.failures {
            let Request { ruleset, mods, mut sets } = side.request.clone();
            let handed = study.handed(index, *seed).into_iter().map(|(seat, gift)| format!("{seat}:{}", gift.path));
            let handed = handed.collect::<Vec<_>>().join(",");
            sets.extend((!handed.is_empty()).then(|| format!("game.handed={handed}")));
            let args = RulesArgs { ruleset, changes: Changes { mods, sets }, json: false };
            fault::report_game(*seed, failure, &side.plan, &args);
        }
    }
}

/// This command, for exactly so many games.
fn command(games: u64) -> String {
    let mut words = Vec::new();
    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    while let Some(word) = given.next() {
        if word == "--seconds" {
            given.next();
        } else if !word.starts_with("--seconds=") {
            words.push(quoted(&word));
        }
    }
    format!("houserule {} --games {games}", words.join(" "))
}
