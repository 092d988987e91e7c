//! Where the packages that are not bundled are kept.

use std::path::{Path, PathBuf};

use crate::package::{File, Files, Manifest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    File,
    Folder,
    /// A pipe, a device or a broken link.
    Other,
}

/// Files and folders, by their paths.
pub trait Store: Send + Sync {
    fn entry(&self, path: &Path) -> Option<Entry>;

    /// What a folder holds. Empty if it cannot be read.
    fn names(&self, folder: &Path) -> Vec<String>;

    /// One file as a package of its own.
    fn file(&self, path: &Path) -> Files;

    /// The files of the package in a folder, at any depth.
    fn folder(&self, path: &Path) -> Files;

    /// The folders in which the user keeps mods, the first choice first.
    fn installed(&self) -> Vec<PathBuf>;

    /// The path from the root, with no `.`, `..` or link in it.
    fn full_path(&self, path: &Path) -> Option<PathBuf>;
}

/// The package at a path that the user gave. A manifest's path stands for its folder.
pub fn package_at(store: &dyn Store, path: &Path) -> Option<Files> {
    match store.entry(path)? {
        Entry::Folder if has_manifest(store, path) => Some(store.folder(path)),
        Entry::Folder => Some(Files::in_folder(&with_slashes(path))),
        Entry::File if Files::is_manifest(&path.file_name()?.to_string_lossy()) => {
            let whole = store.folder(path.parent()?);
            let alone = |file: &File| Files { files: vec![file.clone()], ..Files::default() };
            // Beside other mods, it is one more of them that happens to have this name.
            let manifests = whole.files.iter().filter_map(|file| Manifest::peek(&alone(file))).count();
            Some(if manifests <= 1 { whole } else { store.file(path) })
        }
        Entry::File | Entry::Other => Some(store.file(path)),
    }
}

pub(super) fn has_manifest(store: &dyn Store, folder: &Path) -> bool {
    store.names(folder).iter().any(|name| Files::is_manifest(name))
}

pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
