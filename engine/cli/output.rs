//! Writing to stdout and stderr without a panic when either has been closed.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use super::{Failure, Outcome};
use crate::source::{Diagnostic, Sources, one_line};

/// Writes a line of results to stdout. A mod's text must first go through `printable`.
pub fn line(line: impl Display) -> Outcome {
    text(format_args!("{line}\n"))
}

/// Writes to stdout with no line break, and flushes it.
pub fn text(text: impl Display) -> Outcome {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()).map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::Closed,
        _ => Failure::Message(format!("cannot write the output: {error}")),
    })
}

/// Writes one JSON value on a line of stdout.
pub fn json(value: &impl serde::Serialize) -> Outcome {
    line(serde_json::to_string(value).map_err(|error| Failure::Message(error.to_string()))?)
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub fn note(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Draws a diagnostic on stderr.
pub fn report(diagnostic: &Diagnostic, sources: &Sources) {
    note(diagnostic.render(sources, console::colors_enabled_stderr()));
}

/// A word as the user's shell must be given it.
pub fn quoted(word: &str) -> String {
    one_line(&shell_escape::escape(word.into()))
}
