//! Where games are kept: files on a disk, or bytes in memory.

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
