//! The file of a save: made whole or not at all, locked while it is open, and only ever appended to.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::session::{SaveFile, StorageError, Stored};

const MAX_BYTES: u64 = 256 << 20;

struct Locked {
    /// None only after a replacement that could not be opened again.
    file: Option<File>,
    path: PathBuf,
}

/// Makes a file that is not there yet, and keeps it open.
pub fn create_save(path: &Path, bytes: &[u8]) -> Stored<Box<dyn SaveFile>> {
    let exists =
        || about(path, "already exists: choose another name, or, if it is a save, go on with it by `houserule resume`");
    if path.symlink_metadata().is_ok() {
        return Err(exists());
    }
    let made = draft(path, bytes).and_then(|draft| Ok(draft.persist_noclobber(path)?));
    drop(
        made.map_err(|error| if error.kind() == ErrorKind::AlreadyExists { exists() } else { unwritten(path, error) })?,
    );
    sync_folder(path);
    Ok(Box::new(Locked { file: Some(lock(path)?), path: path.to_owned() }))
}

/// Locks a save, and gives what is in it.
pub fn open_save(path: &Path) -> Stored<(Box<dyn SaveFile>, Vec<u8>)> {
    let file = lock(path)?;
    let bytes = contents(&file, path)?;
    Ok((Box::new(Locked { file: Some(file), path: path.to_owned() }), bytes))
}

/// What is in a save, even one that is being played.
pub fn read_save(path: &Path) -> Stored<Vec<u8>> {
    check_plain(path)?;
    contents(&File::open(path).map_err(|error| unopened(path, error))?, path)
}

/// Makes or replaces a file, whole or not at all.
pub(super) fn write_whole(path: &Path, bytes: &[u8]) -> Stored<()> {
    draft(path, bytes).and_then(|draft| Ok(draft.persist(path)?)).map_err(|error| unwritten(path, error))?;
    sync_folder(path);
    Ok(())
}

impl Locked {
    fn file(&mut self) -> Stored<&mut File> {
        let file = self.file.take().map_or_else(|| lock(&self.path), Ok)?;
        Ok(self.file.insert(file))
    }
}

impl SaveFile for Locked {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn append(&mut self, length: u64, bytes: &[u8]) -> Stored<()> {
        let file = self.file()?;
        let mut write = || {
            if file.seek(SeekFrom::End(0))? > length {
                file.set_len(length)?;
                file.seek(SeekFrom::Start(length))?;
            }
            file.write_all(bytes)
        };
        let Err(error) = write() else { return Ok(()) };
        // If this fails too, the next reader or writer drops the part of a line.
        let _ = file.set_len(length);
        Err(about(&self.path, format_args!("cannot be written: {error}; it holds the game up to the answer before")))
    }

    fn sync(&mut self) -> Stored<()> {
        self.file()?.sync_data().map_err(|error| unwritten(&self.path, error))
    }

    fn replace(&mut self, bytes: &[u8]) -> Stored<()> {
        // Windows puts no file in the place of one that is open.
        self.file = None;
        let written = write_whole(&self.path, bytes);
        // If it cannot be locked now, the next write tries again and says why not.
        self.file = lock(&self.path).ok();
        written
    }
}

/// Opens a file so that others can read it, but not go on with it.
fn lock(path: &Path) -> Stored<File> {
    survive_size_limit();
    check_plain(path)?;
    match open_alone(path) {
        Ok(file) => Ok(file),
        Err(error) if error.kind() == ErrorKind::WouldBlock => {
            Err(about(path, "is open in another houserule; close that one first"))
        }
        Err(error) => Err(unopened(path, error)),
    }
}

#[cfg(not(windows))]
fn open_alone(path: &Path) -> io::Result<File> {
    let file = File::options().read(true).write(true).open(path)?;
    file.try_lock()?;
    Ok(file)
}

/// A lock on Windows would keep readers out too, so the file is opened as one that is shared with them alone.
#[cfg(windows)]
fn open_alone(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let opened = File::options().read(true).write(true).share_mode(FILE_SHARE_READ).open(path);
    opened.map_err(|error| match error.raw_os_error() {
        Some(ERROR_SHARING_VIOLATION) => ErrorKind::WouldBlock.into(),
        _ => error,
    })
}

/// A file beside `path` that holds the bytes. A save shows every hidden card, so only its owner may read it.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    survive_size_limit();
    let private = |path: &Path| {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.write(true).create_new(true).open(path)
    };
    let mut draft = tempfile::Builder::new().prefix(".houserule").make_in(folder_of(path), private)?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn sync_folder(path: &Path) {
    // Not every system can.
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

/// Refuses a pipe or a device, which might never end.
fn check_plain(path: &Path) -> Stored<()> {
    match path.metadata().map_err(|error| unopened(path, error))? {
        found if !found.is_file() => Err(about(path, "is not a file")),
        found if found.len() > MAX_BYTES => {
            Err(about(path, format_args!("is too large: the limit for a save is {} MiB", MAX_BYTES >> 20)))
        }
        _ => Ok(()),
    }
}

fn contents(file: &File, path: &Path) -> Stored<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = file.take(MAX_BYTES).read_to_end(&mut bytes);
    read.map(|_| bytes).map_err(|error| about(path, format_args!("cannot be read: {error}")))
}

pub(super) fn about(path: &Path, rest: impl std::fmt::Display) -> StorageError {
    StorageError(format!("{} {rest}", path.display()))
}

fn unopened(path: &Path, error: io::Error) -> StorageError {
    about(path, format_args!("cannot be opened: {error}"))
}

fn unwritten(path: &Path, error: io::Error) -> StorageError {
    about(path, format_args!("cannot be written: {error}"))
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
