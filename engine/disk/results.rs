//! The `--out` file: one line of JSON for each finished seed, added as a run goes. One run at a time holds it.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytes;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::FileError;

/// No line that we write comes near this.
const LONGEST_LINE: u64 = 16 << 20;

/// How the lines of `sim` and of `compare` begin.
const OPENINGS: [&str; 2] = [r#"{"rules":""#, r#"{"sides":[{"rules":""#];

pub struct Results {
    path: PathBuf,
    file: File,
    /// A shell that joined several files may have made it UTF-16, and it stays so.
    encoding: &'static Encoding,
    /// The number of a last line that a killed run had cut short, and that has been taken off.
    pub torn_line: Option<usize>,
}

/// How a file's last line ends.
enum Ending {
    Whole,
    NoLineBreak,
    /// A run was killed while it wrote the line with this number.
    Torn {
        line: usize,
        text: String,
    },
}

impl Results {
    /// Opens or makes the file, and gives `each` the lines that it already holds. If `each` refuses one, with a
    /// reason, the file is left as it was.
    pub fn open<T: DeserializeOwned>(
        path: &Path,
        each: impl FnMut(T) -> Result<(), String>,
    ) -> Result<Self, FileError> {
        let cannot = |error| FileError::cannot("write", path, &error);
        let is_plain = path.is_file() || !path.exists();
        let file =
            File::options().read(is_plain).write(true).create(true).truncate(false).open(path).map_err(cannot)?;
        let mut results = Self { path: path.to_owned(), file, encoding: UTF_8, torn_line: None };
        if !is_plain {
            return Ok(results);
        }
        let elsewhere = |FileError(why)| FileError(format!("{why}; give --out another file"));
        match results.file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                return Err(elsewhere(FileError(format!("{} is in use by another run", path.display()))));
            }
            // Some shared folders have no locks.
            Err(TryLockError::Error(error)) if error.kind() != io::ErrorKind::Unsupported => return Err(cannot(error)),
            _ => {}
        }
        let ending = scan(&results.file, path, each).map_err(elsewhere)?;
        results.go_to_end(ending).map_err(cannot)?;
        Ok(results)
    }

    fn go_to_end(&mut self, ending: Ending) -> io::Result<()> {
        let mut start = Vec::new();
        self.file.rewind().and_then(|()| (&self.file).take(3).read_to_end(&mut start))?;
        self.encoding = Encoding::for_bom(&start).map_or(UTF_8, |(encoding, _)| encoding);
        let length = self.file.seek(SeekFrom::End(0))?;
        match ending {
            Ending::Whole => Ok(()),
            Ending::NoLineBreak => self.file.write_all(&self.encode("\n")),
            Ending::Torn { line, text } => {
                self.torn_line = Some(line);
                self.file.set_len(length.saturating_sub(self.encode(&text).len() as u64))?;
                self.file.seek(SeekFrom::End(0)).map(drop)
            }
        }
    }

    pub fn append(&mut self, lines: impl Iterator<Item = impl Serialize>) -> Result<(), FileError> {
        let text: Result<String, _> = lines.map(|line| serde_json::to_string(&line).map(|it| it + "\n")).collect();
        let written = text.map_err(io::Error::from).and_then(|text| self.file.write_all(&self.encode(&text)));
        written.map_err(|error| FileError::cannot("write", &self.path, &error))
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }

    /// Gives `each` every line of a finished file.
    pub fn read<T: DeserializeOwned>(path: &Path, each: impl FnMut(T) -> Result<(), String>) -> Result<(), FileError> {
        match scan(&File::open(path).map_err(|error| FileError::cannot("read", path, &error))?, path, each)? {
            Ending::Whole | Ending::NoLineBreak => Ok(()),
            Ending::Torn { line, .. } => Err(FileError(format!(
                "{}:{line}: this line is cut short; run the command that wrote it again, to finish the file",
                path.display()
            ))),
        }
    }
}

fn scan<T: DeserializeOwned>(
    file: &File,
    path: &Path,
    mut each: impl FnMut(T) -> Result<(), String>,
) -> Result<Ending, FileError> {
    let mut reader = BufReader::new(DecodeReaderBytes::new(file));
    let (mut text, mut ending) = (String::new(), Ending::Whole);
    for line in 1.. {
        let at_line = |why| FileError(format!("{}:{line}: {why}", path.display()));
        text.clear();
        match reader.by_ref().take(LONGEST_LINE).read_line(&mut text) {
            Ok(0) => break,
            Ok(_) => {}
            Err(error) if error.kind() == io::ErrorKind::InvalidData => return Err(at_line("this is not text".into())),
            Err(error) => return Err(FileError::cannot("read", path, &error)),
        }
        let last = !text.ends_with('\n') && (text.len() as u64) < LONGEST_LINE;
        if last {
            ending = Ending::NoLineBreak;
        }
        // Each of several joined files may start with a byte-order mark.
        let json = text.trim_start_matches('\u{feff}');
        let ours = OPENINGS.iter().any(|opening| json.starts_with(opening) || opening.starts_with(json));
        match serde_json::from_str(json) {
            Ok(value) => each(value).map_err(at_line)?,
            Err(_) if json.trim().is_empty() => {}
            Err(error) if last && ours && error.is_eof() => return Ok(Ending::Torn { line, text: json.to_owned() }),
            Err(error) => return Err(at_line(format!("this is not a line of this command's results ({error})"))),
        }
    }
    Ok(ending)
}

/// The files that a word stands for. Shells on Windows leave `*` to the program.
pub fn expand(word: &Path) -> Vec<PathBuf> {
    let found = word.to_str().filter(|_| !word.exists()).and_then(|pattern| glob::glob(pattern).ok());
    let found: Vec<PathBuf> = found.into_iter().flatten().flatten().collect();
    if found.is_empty() { vec![word.to_owned()] } else { found }
}
