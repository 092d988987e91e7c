//! Writes files without destroying any that houserule did not write.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

/// How far into a file its mark may stand.
const MARK_WITHIN: u64 = 512;

/// Says which file, and why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FileError(pub(super) String);

impl FileError {
    pub(super) fn cannot(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self(format!("cannot {verb} {}: {error}", path.display()))
    }

    fn is_there(path: &Path) -> Self {
        Self(format!("{} is there already, and is left as it is", path.display()))
    }
}

/// Writes a file that must not exist yet, and any folders above it.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create_new(path));
    let written = made.and_then(|mut file| file.write_all(bytes).inspect_err(|_| drop(fs::remove_file(path))));
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists if path.symlink_metadata().is_ok() => FileError::is_there(path),
        _ => FileError::cannot("write", path, &error),
    })
}

/// Writes a folder that must not exist yet. `files` have paths inside it.
pub fn create_folder(folder: &Path, files: &[(String, Vec<u8>)]) -> Result<(), FileError> {
    if folder.symlink_metadata().is_ok() {
        return Err(FileError::is_there(folder));
    }
    files.iter().try_for_each(|(path, bytes)| create(&folder.join(path), bytes))
}

/// A file that a command can make again, so that it may replace its own earlier one, and nothing else.
pub struct Output {
    path: PathBuf,
    /// Such as "a rulebook".
    sort: &'static str,
}

impl Output {
    /// Makes sure that the file could be written, and changes nothing.
    pub fn check(path: &Path, sort: &'static str) -> Result<Self, FileError> {
        let output = Self { path: path.to_owned(), sort };
        if path.exists() {
            output.open()?;
        } else {
            let folder = Path::new(".").join(path.parent().unwrap_or(path));
            tempfile::tempfile_in(folder).map_err(|error| FileError::cannot("write", path, &error))?;
        }
        Ok(output)
    }

    /// What the file must have near its start, for a later run to know it.
    pub fn mark(&self) -> String {
        format!("Written by houserule as {}, and replaced by the next.", self.sort)
    }

    /// The page's first line is its doctype, which the mark follows.
    pub fn write_page(&self, page: &str) -> Result<(), FileError> {
        let (doctype, rest) = page.split_inclusive('>').next().map_or(("", ""), |first| page.split_at(first.len()));
        self.write(format!("{doctype}<!-- {} -->{rest}", self.mark()).as_bytes())
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), FileError> {
        let mut file = self.open()?;
        let emptied = if self.path.is_file() { file.set_len(0) } else { Ok(()) };
        emptied.and_then(|()| file.write_all(bytes)).map_err(|error| FileError::cannot("write", &self.path, &error))
    }

    fn open(&self) -> Result<File, FileError> {
        let cannot = |error| FileError::cannot("write", &self.path, &error);
        if self.path.is_file() {
            let mut start = Vec::new();
            File::open(&self.path).and_then(|file| file.take(MARK_WITHIN).read_to_end(&mut start)).map_err(cannot)?;
            if !start.is_empty() && !String::from_utf8_lossy(&start).contains(&self.mark()) {
                let (path, sort) = (self.path.display(), self.sort);
                return Err(FileError(format!(
                    "{path} is there already and is not {sort} from houserule, so it is left as it is; give another name"
                )));
            }
        }
        File::options().write(true).create(true).truncate(false).open(&self.path).map_err(cannot)
    }
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let full = |path: &Path| {
        let new = || Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(new)
    };
    full(a).is_some_and(|a| Some(a) == full(b))
}
