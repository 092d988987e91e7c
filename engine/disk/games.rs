//! The folder in which a host's games are kept.

use std::io::ErrorKind;
use std::path::PathBuf;

use super::save_file::{about, create_save, open_save, read_save, write_whole};
use crate::protocol::Secret;
use crate::session::{SaveFile, Storage, StorageError, Stored};

pub struct GamesFolder {
    path: PathBuf,
    /// The host's key, kept open so that a second server leaves the folder alone.
    _lock: Box<dyn SaveFile>,
}

impl GamesFolder {
    /// Where games are kept unless the host says otherwise.
    pub fn usual() -> Option<PathBuf> {
        Some(dirs::data_dir()?.join("houserule").join("games"))
    }

    /// Also gives the host's key, which is the same from one run to the next, so that the host's link keeps working.
    pub fn open(path: PathBuf) -> Stored<(Self, Secret)> {
        let cannot = |error| StorageError(format!("cannot keep games in {}: {error}", path.display()));
        std::fs::create_dir_all(&path).map_err(cannot)?;
        let file = path.join("host.key");
        if !file.exists() {
            create_save(&file, Secret::new(rand::random()).to_string().as_bytes())?;
        }
        let (lock, bytes) = open_save(&file)?;
        let key = Secret::parse(String::from_utf8_lossy(&bytes).trim());
        let key = key.ok_or_else(|| about(&file, "is damaged; delete it to get a new link"))?;
        Ok((Self { path, _lock: lock }, key))
    }
}

impl Storage for GamesFolder {
    fn names(&self) -> Stored<Vec<String>> {
        let entries = std::fs::read_dir(&self.path);
        let entries = entries.map_err(|error| about(&self.path, format_args!("cannot be read: {error}")))?;
        Ok(entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
    }

    fn read(&self, name: &str) -> Stored<Option<Vec<u8>>> {
        let path = self.path.join(name);
        match path.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            _ => read_save(&path).map(Some),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Stored<()> {
        write_whole(&self.path.join(name), bytes)
    }

    fn open(&self, name: &str) -> Stored<(Box<dyn SaveFile>, Vec<u8>)> {
        open_save(&self.path.join(name))
    }

    fn set_aside(&self, name: &str) -> Stored<()> {
        let (path, folder) = (self.path.join(name), self.path.join("removed"));
        let moved = std::fs::create_dir_all(&folder).and_then(|()| std::fs::rename(&path, folder.join(name)));
        moved.map_err(|error| about(&path, format_args!("cannot be moved: {error}")))
    }
}
