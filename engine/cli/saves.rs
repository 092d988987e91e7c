//! Opens the saves that a command names, and reports why not.

use std::path::Path;

use super::{Failure, Outcome, fault, load, output};
use crate::disk;
use crate::game::Rules;
use crate::session::{Session, SessionError};
use crate::shelf::LoadFailure;

/// Goes on with a save, which no other process can then open.
pub fn open(path: &Path, json: bool) -> Outcome<Session> {
    let opened = disk::open_save(path).map_err(SessionError::from);
    opened.and_then(|file| Session::open(file, Rules::from_recipe)).map_err(|error| report(error, json))
}

/// Plays a save back, and leaves its file alone.
pub fn read(path: &Path, json: bool) -> Outcome<Session> {
    let (name, bytes) = (path.display().to_string(), disk::read_save(path).map_err(SessionError::from));
    bytes.and_then(|bytes| Session::read(&name, &bytes, Rules::from_recipe)).map_err(|error| report(error, json))
}

/// Writes a game to a new file, and keeps it there from now on.
pub fn keep(session: &mut Session, path: &Path) -> Outcome {
    session.keep_in(|bytes| disk::create_save(path, bytes)).map_err(|error| Failure::Message(error.0))
}

pub fn report(error: SessionError, json: bool) -> Failure {
    match error {
        SessionError::Fault(fault, rules) => fault::report(&fault, &rules),
        SessionError::Rules(wrong) => {
            output::note("The rules in this save do not load:");
            load::report(&LoadFailure::Wrong(wrong), json)
        }
        other => Failure::Message(other.to_string()),
    }
}
