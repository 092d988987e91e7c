//! The file of a save: made whole or not at all, locked while it is open, and only ever appended to.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::SavedError;

const MAX_BYTES: u64 = 256 << 20;

pub struct SaveFile {
    file: File,
    pub path: PathBuf,
}

/// What to do about a file that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Refuse,
    Replace,
}

impl SaveFile {
    pub fn create(path: &Path, bytes: &[u8], existing: Existing) -> Result<Self, SavedError> {
        let exists = || about(path, "already exists: go on with it by `houserule resume`, or choose another name");
        if existing == Existing::Refuse && path.symlink_metadata().is_ok() {
            return Err(exists());
        }
        survive_size_limit();
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let write = || {
            let mut draft = tempfile::Builder::new().prefix(".houserule").make_in(folder, private_file)?;
            draft.as_file_mut().write_all(bytes)?;
            draft.as_file().sync_all()?;
            draft.as_file().lock()?;
            let file = if existing == Existing::Refuse { draft.persist_noclobber(path) } else { draft.persist(path) }?;
            // Not every system can sync a folder.
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
            io::Result::Ok(Self { file, path: path.to_owned() })
        };
        write().map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => exists(),
            _ => about(path, format_args!("cannot be written: {error}")),
        })
    }

    /// Locks a save, and gives what is in it.
    pub fn open(path: &Path) -> Result<(Self, Vec<u8>), SavedError> {
        survive_size_limit();
        let file = open_plain(path, true)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => about(path, "is open in another houserule; close that one first"),
            TryLockError::Error(error) => about(path, format_args!("cannot be locked: {error}")),
        })?;
        let bytes = contents(&file, path)?;
        Ok((Self { file, path: path.to_owned() }, bytes))
    }

    /// What is in a save, even one that is being played.
    pub fn read(path: &Path) -> Result<Vec<u8>, SavedError> {
        contents(&open_plain(path, false)?, path)
    }

    /// Writes after the first `length` bytes, over any write that was cut off. A failure leaves just those bytes.
    pub fn append(&mut self, length: u64, bytes: &[u8], sync: bool) -> Result<(), SavedError> {
        let mut write = || {
            if self.file.seek(SeekFrom::End(0))? > length {
                self.file.set_len(length)?;
                self.file.seek(SeekFrom::Start(length))?;
            }
            self.file.write_all(bytes)?;
            if sync { self.file.sync_data() } else { Ok(()) }
        };
        write().map_err(|error| {
            // If this fails too, the next reader or writer drops the part of a line.
            let _ = self.file.set_len(length);
            about(&self.path, format_args!("cannot be written: {error}; it holds the game up to the answer before"))
        })
    }
}

pub fn about(path: &Path, rest: impl std::fmt::Display) -> SavedError {
    SavedError::Message(format!("{} {rest}", path.display()))
}

/// A save shows every hidden card, so only its owner may read it.
fn private_file(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// Refuses a pipe or a device, which might never end.
fn open_plain(path: &Path, write: bool) -> Result<File, SavedError> {
    let failed = |error| about(path, format_args!("cannot be opened: {error}"));
    match path.metadata().map_err(failed)? {
        found if !found.is_file() => Err(about(path, "is not a file")),
        found if found.len() > MAX_BYTES => {
            Err(about(path, format_args!("is too large: the limit for a save is {} MiB", MAX_BYTES >> 20)))
        }
        _ => File::options().read(true).write(write).open(path).map_err(failed),
    }
}

fn contents(file: &File, path: &Path) -> Result<Vec<u8>, SavedError> {
    let mut bytes = Vec::new();
    let read = file.take(MAX_BYTES).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|error| about(path, format_args!("cannot be read: {error}")))
}

/// Makes a write past the limit on file sizes an error, like a full disk, and not the end of the process.
fn survive_size_limit() {
    #[cfg(unix)]
    {
        static ONCE: std::sync::Once = std::sync::Once::new();
        static PASSED: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
        ONCE.call_once(|| drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &PASSED)));
    }
}
