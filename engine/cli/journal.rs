//! The `--out` file: one line of JSON for each finished seed, added as a run goes.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Failure, Outcome, output};

/// No line that we write comes near this.
const LONGEST_LINE: u64 = 16 << 20;

/// How the lines of `sim` and of `compare` begin.
const OPENINGS: [&[u8]; 2] = [br#"{"rules":""#, br#"{"sides":[{"rules":""#];

pub struct Journal {
    path: PathBuf,
    file: File,
}

/// How a file's last line ends.
enum Ending {
    Whole,
    NoLineBreak,
    /// A run was killed while it wrote the line with this number, which starts at this byte.
    Torn {
        line: usize,
        start: u64,
    },
}

impl Journal {
    /// Opens or makes the file, and gives `each` the lines that it already holds. If `each` refuses one, with a
    /// reason, the file is left as it was.
    pub fn open<T: DeserializeOwned>(path: &Path, each: impl FnMut(T) -> Result<(), String>) -> Outcome<Self> {
        let cannot = |error| cannot("write", path, error);
        let mut file = OpenOptions::new().append(true).create(true).open(path).map_err(cannot)?;
        if file.metadata().map_err(cannot)?.is_file() {
            let ending = scan(path, each).map_err(|failure| match failure {
                Failure::Message(why) => Failure::Message(format!("{why}; give --out another file")),
                other => other,
            });
            match ending? {
                Ending::Whole => {}
                Ending::NoLineBreak => file.write_all(b"\n").map_err(cannot)?,
                Ending::Torn { line, start } => {
                    OpenOptions::new().write(true).open(path).and_then(|file| file.set_len(start)).map_err(cannot)?;
                    output::note(format_args!("{}:{line} was cut short, so it is written again.", path.display()));
                }
            }
        }
        Ok(Self { path: path.to_owned(), file })
    }

    pub fn append(&mut self, lines: impl Iterator<Item = impl Serialize>) -> Outcome {
        let mut text = Vec::new();
        for line in lines {
            serde_json::to_writer(&mut text, &line).map_err(|error| cannot("write", &self.path, error.into()))?;
            text.push(b'\n');
        }
        self.file.write_all(&text).map_err(|error| cannot("write", &self.path, error))
    }
}

/// Gives `each` every line of a finished file.
pub fn read<T: DeserializeOwned>(path: &Path, each: impl FnMut(T) -> Result<(), String>) -> Outcome {
    match scan(path, each)? {
        Ending::Whole | Ending::NoLineBreak => Ok(()),
        Ending::Torn { line, .. } => Err(Failure::Message(format!(
            "{}:{line}: this line is cut short; run the command that wrote it again, to finish the file",
            path.display()
        ))),
    }
}

fn scan<T: DeserializeOwned>(path: &Path, mut each: impl FnMut(T) -> Result<(), String>) -> Outcome<Ending> {
    let cannot = |error| cannot("read", path, error);
    let mut reader = BufReader::new(File::open(path).map_err(cannot)?);
    let (mut bytes, mut start, mut line, mut ending) = (Vec::new(), 0, 0, Ending::Whole);
    loop {
        start += bytes.len() as u64;
        line += 1;
        bytes.clear();
        if reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(cannot)? == 0 {
            return Ok(ending);
        }
        let last = !bytes.ends_with(b"\n") && (bytes.len() as u64) < LONGEST_LINE;
        if last {
            ending = Ending::NoLineBreak;
        }
        let ours = OPENINGS.iter().any(|opening| bytes.starts_with(opening) || opening.starts_with(&bytes));
        let verdict = match serde_json::from_slice(&bytes) {
            Ok(value) => each(value),
            Err(_) if bytes.trim_ascii().is_empty() => Ok(()),
            Err(error) if last && ours && error.is_eof() => return Ok(Ending::Torn { line, start }),
            Err(error) => Err(format!("this is not a line of this command's results ({error})")),
        };
        verdict.map_err(|why| Failure::Message(format!("{}:{line}: {why}", path.display())))?;
    }
}

fn cannot(verb: &str, path: &Path, error: io::Error) -> Failure {
    Failure::Message(format!("cannot {verb} {}: {error}", path.display()))
}
