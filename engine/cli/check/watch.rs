//! `check --watch`: checks again whenever a file is saved.
//!
//! It polls, since editors save by renaming as often as by writing, and shared folders send no notice of either.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::Args;
use crate::cli::{Failure, Outcome, output};
use crate::shelf::LoadFailure;
use crate::source::Sources;

const PAUSE: Duration = Duration::from_millis(200);

pub fn run(args: &Args) -> Outcome {
    let named = args.rules.changes.mods.iter().chain([&args.rules.ruleset]);
    let mut watched: BTreeSet<PathBuf> = named.map(PathBuf::from).collect();
    let mut shown = None;
    loop {
        // Taken first, so that a save during the check is not missed. New paths make it differ at once.
        let before = stamps(&watched);
        let examined = super::examine(args);
        let sources = match &examined {
            Ok(checked) => checked.rules.sources(),
            Err(LoadFailure::Wrong(wrong)) => &wrong.sources,
            Err(LoadFailure::Players(_)) => return super::report(&examined, args),
        };
        // A folder's stamp tells of new files.
        watched
            .extend(sources.all().flat_map(|(name, _)| Path::new(name).ancestors().map(|at| Path::new(".").join(at))));
        let now = Some(fingerprint(sources));
        if std::mem::replace(&mut shown, now) != now {
            if std::io::stderr().is_terminal() {
                let _ = console::Term::stderr().clear_screen();
            }
            match super::report(&examined, args) {
                Ok(()) | Err(Failure::Reported) => output::note("Watching for changes. Ctrl-C stops."),
                Err(failure) => return Err(failure),
            }
        }
        while stamps(&watched) == before {
            std::thread::sleep(PAUSE);
        }
        // Lets the editor finish writing.
        std::thread::sleep(PAUSE / 4);
    }
}

fn stamps(paths: &BTreeSet<PathBuf>) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |path: &PathBuf| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
    paths.iter().map(stamp).collect()
}

fn fingerprint(sources: &Sources) -> u64 {
    let mut hasher = DefaultHasher::new();
    sources.all().for_each(|file| file.hash(&mut hasher));
    hasher.finish()
}
