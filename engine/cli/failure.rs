//! The ways a command can end badly, and their exit codes.

use std::process::ExitCode;

use super::output;
use crate::disk::FileError;
use crate::source::printable;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The rules, a test, a setting or a save is wrong, and the report is already out. Exit 1.
    Reported,
    /// The same, with the report still to print. Exit 1.
    Message(String),
    /// The command line is wrong. Exit 2.
    Usage(String),
    /// Whoever was reading stdout has all that they want. Exit 0.
    Closed,
    /// Ctrl-C stopped a long run, whose results so far are already out. Exit 130.
    Interrupted,
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        Self::Message(error.to_string())
    }
}

impl Failure {
    /// The exit code that shells give a command ended by Ctrl-C.
    pub(super) const INTERRUPTED: u8 = 130;

    pub(super) fn exit(self) -> ExitCode {
        if let Failure::Message(message) | Failure::Usage(message) = &self {
            output::note(format_args!("error: {}", printable(message)));
        }
        ExitCode::from(match self {
            Failure::Closed => 0,
            Failure::Reported | Failure::Message(_) => 1,
            Failure::Usage(_) => 2,
            Failure::Interrupted => Self::INTERRUPTED,
        })
    }
}
