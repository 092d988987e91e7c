//! Games that are kept in memory, where there is no disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{SaveFile, Storage, StorageError, Stored};
use crate::shelf::{Desk, MemoryDesk, Store};

const FOLDER: &str = "games";

/// Files in a folder beside the mods of a browser. Its clones share them.
#[derive(Clone, Default)]
pub struct MemoryStorage(pub Arc<MemoryDesk>);

struct OpenSave(MemoryStorage, String);

fn path(name: &str) -> PathBuf {
    Path::new(FOLDER).join(name)
}

impl Storage for MemoryStorage {
    fn names(&self) -> Stored<Vec<String>> {
        Ok(self.0.names(Path::new(FOLDER)))
    }

    fn read(&self, name: &str) -> Stored<Option<Vec<u8>>> {
        Ok(self.0.read(&path(name)).ok())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Stored<()> {
        self.0.write(&path(name), bytes).map_err(StorageError)
    }

    fn open(&self, name: &str) -> Stored<(Box<dyn SaveFile>, Vec<u8>)> {
        let bytes = self.read(name)?.ok_or_else(|| StorageError(format!("{name} is missing")))?;
        Ok((Box::new(OpenSave(self.clone(), name.to_owned())), bytes))
    }

    fn set_aside(&self, name: &str) -> Stored<()> {
        self.0.set_aside(&path(name)).map_err(StorageError)
    }
}

impl SaveFile for OpenSave {
    fn name(&self) -> String {
        self.1.clone()
    }

    fn append(&mut self, length: u64, bytes: &[u8]) -> Stored<()> {
        let mut whole = self.0.read(&self.1)?.unwrap_or_default();
        whole.truncate(length as usize);
        whole.extend(bytes);
        self.replace(&whole)
    }

    fn sync(&mut self) -> Stored<()> {
        Ok(())
    }

    fn replace(&mut self, bytes: &[u8]) -> Stored<()> {
        self.0.write(&self.1, bytes)
    }
}
