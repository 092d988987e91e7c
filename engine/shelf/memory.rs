//! Files that are held in memory: a mod in a browser, or an editor's unsaved text over the files on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Entry, Store, with_slashes};
use crate::package::{File, Files};

/// Mods in its folder `mods` count as installed.
#[derive(Clone, Default)]
pub struct Memory {
    files: BTreeMap<PathBuf, Arc<[u8]>>,
    under: Option<Arc<dyn Store>>,
}

impl Memory {
    /// Shows what another store holds, wherever it has no file of its own.
    pub fn over(under: Arc<dyn Store>) -> Self {
        Self { files: BTreeMap::new(), under: Some(under) }
    }

    pub fn write(&mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(self.key(path.as_ref()), bytes.into().into());
    }

    /// Takes out a file, or all the files in a folder, each by its path from there.
    #[cfg(any(test, feature = "wasm"))]
    pub fn take(&mut self, path: impl AsRef<Path>) -> Vec<(PathBuf, Vec<u8>)> {
        let taken = self.inside(path.as_ref()).map(|(path, bytes)| (path.to_owned(), bytes.to_vec())).collect();
        let key = self.key(path.as_ref());
        self.files.retain(|path, _| !path.starts_with(&key));
        taken
    }

    /// The same for every way to write a path.
    fn key(&self, path: &Path) -> PathBuf {
        let Some(under) = &self.under else { return path.components().filter(|it| *it != Component::CurDir).collect() };
        let real = |above: &Path| Some(under.full_path(above)?.join(path.strip_prefix(above).ok()?));
        path.ancestors().find_map(real).map_or_else(|| path.to_owned(), |path| path.components().collect())
    }

    /// Each file in a folder, by its path from there.
    fn inside(&self, folder: &Path) -> impl Iterator<Item = (&Path, &[u8])> {
        let key = self.key(folder);
        self.files.range(key.clone()..).map_while(move |(path, bytes)| Some((path.strip_prefix(&key).ok()?, &**bytes)))
    }
}

impl Store for Memory {
    fn entry(&self, path: &Path) -> Option<Entry> {
        match self.inside(path).next() {
            Some((rest, _)) if rest.as_os_str().is_empty() => Some(Entry::File),
            Some(_) => Some(Entry::Folder),
            None => self.under.as_ref()?.entry(path),
        }
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        let own = self.inside(folder).filter_map(|(path, _)| Some(path.iter().next()?.to_string_lossy().into_owned()));
        let names: BTreeSet<String> = own.chain(self.under.iter().flat_map(|under| under.names(folder))).collect();
        names.into_iter().collect()
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        match (self.files.get(&self.key(path)), &self.under) {
            (Some(bytes), _) => Ok(bytes.to_vec()),
            (None, Some(under)) => under.read(path),
            (None, None) => Err("is not there".to_owned()),
        }
    }

    fn file(&self, path: &Path) -> Files {
        let mut files = Files::in_folder(&with_slashes(path.parent().unwrap_or(path)));
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match (self.files.get(&self.key(path)), &self.under) {
            (Some(bytes), _) => files.files.push(File { path: name, bytes: bytes.to_vec().into() }),
            (None, Some(under)) => return under.file(path),
            (None, None) => {}
        }
        files
    }

    fn folder(&self, path: &Path) -> Files {
        let under = self.under.as_ref().filter(|under| under.entry(path).is_some());
        let mut files = under.map_or_else(|| Files::in_folder(&with_slashes(path)), |under| under.folder(path));
        let own: Vec<_> = self.inside(path).map(|(path, bytes)| (with_slashes(path), bytes)).collect();
        files.files.retain(|file| own.binary_search_by(|(path, _)| Path::new(path).cmp(file.path.as_ref())).is_err());
        for (path, bytes) in own {
            if files.takes(&path) {
                files.files.push(File { path, bytes: bytes.to_vec().into() });
            }
        }
        files
    }

    fn installed(&self) -> Vec<PathBuf> {
        self.under.as_ref().map_or_else(|| vec!["mods".into()], |under| under.installed())
    }

    fn full_path(&self, path: &Path) -> Option<PathBuf> {
        Some(self.key(path))
    }
}
