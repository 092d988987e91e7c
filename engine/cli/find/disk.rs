//! Reads a package from disk, never leaving its folder and never reading far past a limit.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::package::{File, FileKind, Files, MAX_FILE_BYTES, MAX_FILES, MAX_PACKAGE_BYTES, Manifest, Refusal};
use crate::source::Code;

/// Files of any kind and folders, in one package.
const MAX_ENTRIES: usize = 20 * MAX_FILES;

/// The package at a path that the user gave. A manifest's path stands for its folder.
pub fn package(path: &Path) -> Option<Files> {
    path.symlink_metadata().ok()?;
    if path.is_file() && Files::is_manifest(&path.file_name()?.to_string_lossy()) {
        let whole = folder(path.parent()?);
        let alone = |file: &File| Files { files: vec![file.clone()], ..Files::default() };
        // Beside other mods, it is one more of them that happens to have this name.
        if whole.files.iter().filter_map(|file| Manifest::peek(&alone(file))).count() <= 1 {
            return Some(whole);
        }
    }
    Some(exactly(path))
}

/// One file, or one folder.
pub(super) fn exactly(path: &Path) -> Files {
    if path.is_dir() {
        return folder(path);
    }
    let mut walk = Walk::new(path.parent().unwrap_or(path));
    walk.read(path, path.file_name().unwrap_or_default().to_string_lossy().into_owned());
    walk.files
}

fn folder(path: &Path) -> Files {
    let mut walk = Walk::new(path);
    if has_manifest(path) {
        match Path::new(".").join(path).canonicalize() {
            Ok(root) => walk.enter(&root, &root, ""),
            Err(error) => walk.unreadable(String::new(), &error),
        }
    }
    walk.files
}

pub(super) fn has_manifest(folder: &Path) -> bool {
    names(folder).is_ok_and(|names| names.iter().any(|name| Files::is_manifest(name)))
}

pub(super) fn names(folder: &Path) -> io::Result<Vec<String>> {
    let entries = fs::read_dir(Path::new(".").join(folder))?;
    entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
}

pub(super) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

struct Walk {
    files: Files,
    bytes: usize,
    entries: usize,
}

impl Walk {
    fn new(folder: &Path) -> Self {
        let mut folder = with_slashes(folder);
        if !folder.is_empty() && !folder.ends_with('/') {
            folder.push('/');
        }
        Self { files: Files { folder, ..Files::default() }, bytes: 0, entries: 0 }
    }

    fn enter(&mut self, root: &Path, folder: &Path, prefix: &str) {
        let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut entries: Vec<PathBuf> = match entries {
            Ok(entries) => entries,
            Err(error) => return self.unreadable(prefix.to_owned(), &error),
        };
        entries.sort();
        for path in entries {
            // One file past a limit is enough for the package to be refused.
            if self.bytes > MAX_PACKAGE_BYTES || self.files.files.len() > MAX_FILES || self.entries > MAX_ENTRIES {
                return;
            }
            self.entries += 1;
            if self.entries > MAX_ENTRIES {
                return self.refuse(String::new(), Code::Limit, format!("holds over {MAX_ENTRIES} files and folders"));
            }
            self.visit(root, &path, prefix);
        }
    }

    fn visit(&mut self, root: &Path, path: &Path, prefix: &str) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (kind, inside) = (FileKind::of(&name), format!("{prefix}{name}"));
        // Mods may be installed in `./mods` while the working folder is a package.
        if kind == FileKind::Litter || inside == "mods" || (kind == FileKind::Other && !path.is_dir()) {
            return;
        }
        if path.is_symlink() && path.canonicalize().is_ok_and(|target| !target.starts_with(root)) {
            self.refuse(inside, Code::Unreadable, "is a link that leads out of its package's folder".to_owned());
        } else if path.is_dir() {
            // What a link to a folder of this package holds is read where it really is.
            if !path.is_symlink() {
                self.enter(root, path, &format!("{inside}/"));
            }
        } else if kind == FileKind::Misnamed {
            self.refuse(inside, Code::Unreadable, "must be plain text, with a name that ends in .toml".to_owned());
        } else if path.exists() && !path.is_file() {
            self.refuse(inside, Code::Unreadable, "is not an ordinary file".to_owned());
        } else {
            self.read(path, inside);
        }
    }

    fn read(&mut self, path: &Path, inside: String) {
        let mut bytes = Vec::new();
        match fs::File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)) {
            Ok(length) => {
                self.bytes += length;
                self.files.files.push(File { path: inside, bytes: bytes.into() });
            }
            Err(error) => self.unreadable(inside, &error),
        }
    }

    fn unreadable(&mut self, path: String, error: &io::Error) {
        self.refuse(path, Code::Unreadable, format!("cannot be read: {}", error.kind()));
    }

    fn refuse(&mut self, path: String, code: Code, reason: String) {
        self.files.refused.push(Refusal { path, code, reason });
    }
}
