//! Reads packages from disk, never leaving their folders and never reading far past a limit.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::WalkDir;

use crate::package::{File, Files, MAX_FILE_BYTES, MAX_FILES, MAX_PACKAGE_BYTES};
use crate::shelf::{Entry, Store, with_slashes};
use crate::source::Code;

/// Files of any kind and folders, in one package.
const MAX_ENTRIES: usize = 20 * MAX_FILES;

/// The machine's own files.
pub fn store() -> Arc<dyn Store> {
    Arc::new(Disk)
}

/// Where a user keeps mods for use from any folder.
pub(super) fn install_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("houserule").join("mods"))
}

pub(super) struct Disk;

impl Store for Disk {
    fn entry(&self, path: &Path) -> Option<Entry> {
        path.symlink_metadata().ok()?;
        Some(match path.metadata() {
            Ok(found) if found.is_dir() => Entry::Folder,
            Ok(found) if found.is_file() => Entry::File,
            _ => Entry::Other,
        })
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, String> {
        read_at_most(path, MAX_PACKAGE_BYTES).map_err(|error| format!("cannot be read: {}", error.kind()))
    }

    fn file(&self, path: &Path) -> Files {
        let mut files = Files::in_folder(&with_slashes(path.parent().unwrap_or(path)));
        read(path, &path.file_name().unwrap_or_default().to_string_lossy(), &mut files);
        files
    }

    fn folder(&self, path: &Path) -> Files {
        let mut files = Files::in_folder(&with_slashes(path));
        match Path::new(".").join(path).canonicalize() {
            Ok(root) => walk(&root, &mut files),
            Err(error) => unreadable("", error.kind(), &mut files),
        }
        files
    }

    fn installed(&self) -> Vec<PathBuf> {
        [Some(PathBuf::from("mods")), install_folder()].into_iter().flatten().collect()
    }

    fn full_path(&self, path: &Path) -> Option<PathBuf> {
        Path::new(".").join(path).canonicalize().ok()
    }
}

/// What a link to a folder of the package holds is read where it really is.
fn walk(root: &Path, files: &mut Files) {
    let inside = |path: &Path| with_slashes(path.strip_prefix(root).unwrap_or(path));
    let entries = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    let mut bytes = 0;
    for (count, entry) in entries.filter_entry(|entry| !Files::skips(&inside(entry.path()))).enumerate() {
        // One file past a limit is enough for the package to be refused.
        if bytes > MAX_PACKAGE_BYTES || files.files.len() > MAX_FILES {
            return;
        } else if count >= MAX_ENTRIES {
            return files.refuse("", Code::Limit, format!("holds over {MAX_ENTRIES} files and folders"));
        }
        let (path, name) = match &entry {
            Ok(entry) => (entry.path(), inside(entry.path())),
            Err(error) => {
                let kind = error.io_error().map_or(io::ErrorKind::Other, io::Error::kind);
                unreadable(&inside(error.path().unwrap_or(root)), kind, files);
                continue;
            }
        };
        let is_wanted = !path.is_dir() && files.takes(&name);
        let leads_out = || path.is_symlink() && path.canonicalize().is_ok_and(|target| !target.starts_with(root));
        if (is_wanted || path.is_dir()) && leads_out() {
            files.refuse(&name, Code::Unreadable, "is a link that leads out of its package's folder");
        } else if is_wanted && path.exists() && !path.is_file() {
            files.refuse(&name, Code::Unreadable, "is not an ordinary file");
        } else if is_wanted {
            bytes += read(path, &name, files);
        }
    }
}

/// Gives the number of bytes read.
fn read(path: &Path, name: &str, files: &mut Files) -> usize {
    let Ok(bytes) = read_at_most(path, MAX_FILE_BYTES).map_err(|error| unreadable(name, error.kind(), files)) else {
        return 0;
    };
    let length = bytes.len();
    files.files.push(File { path: name.to_owned(), bytes: bytes.into() });
    length
}

/// One byte more shows that the file is over the limit.
fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn unreadable(name: &str, why: io::ErrorKind, files: &mut Files) {
    files.refuse(name, Code::Unreadable, format!("cannot be read: {why}"));
}
