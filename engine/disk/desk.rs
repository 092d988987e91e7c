//! Writes the user's own packages, for the workshop.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::FileError;
use super::folders::{Disk, install_folder};
use crate::shelf::Desk;

/// Beside what is removed. Its dot keeps it out of every package and list.
const REMOVED: &str = ".removed";

pub fn desk() -> Arc<dyn Desk> {
    Arc::new(Disk)
}

impl Desk for Disk {
    fn home(&self) -> Option<PathBuf> {
        install_folder()
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        // A link is written through, and stays a link.
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        replace(&real, bytes).map_err(|error| FileError::cannot("write", path, &error).to_string())
    }

    fn set_aside(&self, path: &Path) -> Result<(), String> {
        let (folder, name) = (path.with_file_name(REMOVED), path.file_name().unwrap_or_default());
        let moved = || {
            fs::create_dir_all(&folder)?;
            fs::rename(path, tempfile::Builder::new().prefix("").tempdir_in(&folder)?.keep().join(name))
        };
        moved().map_err(|error: io::Error| FileError::cannot("remove", path, &error).to_string())
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    fs::create_dir_all(&folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|error| error.error)
}
