//! A user's own packages where there is no disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Desk, Entry, Memory, Store};
use crate::package::Files;

const HOME: &str = "mods";
const REMOVED: &str = "removed";

#[derive(Default)]
pub struct MemoryDesk {
    memory: Mutex<Memory>,
    changed: Mutex<BTreeSet<PathBuf>>,
}

impl MemoryDesk {
    /// The files that have been written or removed since this was last asked.
    #[cfg(feature = "wasm")]
    pub fn take_changed(&self) -> BTreeSet<PathBuf> {
        std::mem::take(&mut self.changed.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn note(&self, path: PathBuf) {
        self.changed.lock().unwrap_or_else(PoisonError::into_inner).insert(path);
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for MemoryDesk {
    fn entry(&self, path: &Path) -> Option<Entry> {
        self.memory().entry(path)
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        self.memory().names(folder)
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        self.memory().read(path)
    }

    fn file(&self, path: &Path) -> Files {
        self.memory().file(path)
    }

    fn folder(&self, path: &Path) -> Files {
        self.memory().folder(path)
    }

    fn installed(&self) -> Vec<PathBuf> {
        vec![HOME.into()]
    }

    fn full_path(&self, path: &Path) -> Option<PathBuf> {
        self.memory().full_path(path)
    }
}

impl Desk for MemoryDesk {
    fn home(&self) -> Option<PathBuf> {
        Some(HOME.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        self.memory().write(path, bytes);
        self.note(path.to_owned());
        Ok(())
    }

    fn set_aside(&self, path: &Path) -> Result<(), String> {
        let taken = self.memory().take(path);
        for (inside, bytes) in taken {
            let file: PathBuf = path.join(inside).components().collect();
            self.write(&Path::new(REMOVED).join(&file), &bytes)?;
            self.note(file);
        }
        Ok(())
    }
}
