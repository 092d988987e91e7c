//! Where games are kept: files on a disk, or bytes in memory.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A sentence that names the file and what went wrong.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct StorageError(pub String);

pub type Stored<T> = Result<T, StorageError>;

/// A save that is open. Nothing else can write it meanwhile.
pub trait SaveFile: Send + Sync {
    /// What people call it.
    fn name(&self) -> String;

    /// Writes after the first `length` bytes, over any write that was cut off. A failure leaves just those bytes.
    fn append(&mut self, length: u64, bytes: &[u8]) -> Stored<()>;

    /// Waits until what was appended would outlast a power cut.
    fn sync(&mut self) -> Stored<()>;

    /// Replaces the whole of it, or else none of it.
    fn replace(&mut self, bytes: &[u8]) -> Stored<()>;
}

/// The files of a host's games, by name.
pub trait Storage: Send + Sync {
    fn names(&self) -> Stored<Vec<String>>;

    /// None if there is no such file.
    fn read(&self, name: &str) -> Stored<Option<Vec<u8>>>;

    /// Makes or replaces a file, whole or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> Stored<()>;

    /// Opens a file to go on with it, and gives what is in it.
    fn open(&self, name: &str) -> Stored<(Box<dyn SaveFile>, Vec<u8>)>;

    /// Takes a file out of sight, to where it can still be found.
    fn set_aside(&self, name: &str) -> Stored<()>;
}

/// Files in memory, for a browser. Its clones share them.
#[derive(Clone, Default)]
#[cfg_attr(not(test), allow(dead_code, reason = "only a browser and the tests have no disk"))]
pub struct MemoryStorage(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl MemoryStorage {
    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MemoryStorage {
    fn names(&self) -> Stored<Vec<String>> {
        Ok(self.files().keys().filter(|name| !name.contains('/')).cloned().collect())
    }

    fn read(&self, name: &str) -> Stored<Option<Vec<u8>>> {
        Ok(self.files().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Stored<()> {
        self.files().insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn open(&self, name: &str) -> Stored<(Box<dyn SaveFile>, Vec<u8>)> {
        let bytes = self.read(name)?.ok_or_else(|| StorageError(format!("{name} is missing")))?;
        Ok((Box::new((self.clone(), name.to_owned())), bytes))
    }

    fn set_aside(&self, name: &str) -> Stored<()> {
        let bytes = self.files().remove(name);
        bytes.map_or(Ok(()), |bytes| self.write(&format!("removed/{name}"), &bytes))
    }
}

impl SaveFile for (MemoryStorage, String) {
    fn name(&self) -> String {
        self.1.clone()
    }

    fn append(&mut self, length: u64, bytes: &[u8]) -> Stored<()> {
        let mut files = self.0.files();
        let file = files.entry(self.1.clone()).or_default();
        file.truncate(length as usize);
        file.extend(bytes);
        Ok(())
    }

    fn sync(&mut self) -> Stored<()> {
        Ok(())
    }

    fn replace(&mut self, bytes: &[u8]) -> Stored<()> {
        self.0.write(&self.1, bytes)
    }
}
