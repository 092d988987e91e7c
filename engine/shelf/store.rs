//! Where the packages that are not bundled are kept.

use std::path::{Path, PathBuf};

use super::Memory;
use super::zipped::{is_zip, unzip};
use crate::package::{File, FileKind, Files, Manifest};
use crate::source::Code;

/// Zipping and unzipping each put a folder around a package.
const MOST_WRAPPINGS: usize = 4;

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

    /// A file's bytes, up to one past the limit for a package. An error completes a sentence that starts with its name.
    fn read(&self, path: &Path) -> Result<Vec<u8>, String>;

    /// One file as a package of its own.
    fn file(&self, path: &Path) -> Files;

    /// The files of the package in a folder, at any depth.
    fn folder(&self, path: &Path) -> Files;

    /// The folders in which the user keeps mods, the first choice first.
    fn installed(&self) -> Vec<PathBuf>;

    /// The path from the root, with no `.`, `..` or link in it.
    fn full_path(&self, path: &Path) -> Option<PathBuf>;
}

/// A store in which the user's own packages can be written. An error is a sentence that names the file.
pub trait Desk: Store {
    /// The folder for new packages, which is one of those that [`Store::installed`] gives.
    fn home(&self) -> Option<PathBuf>;

    /// Makes or replaces a file, whole or not at all, and any folders above it.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), String>;

    /// Moves a file or a folder out of sight, to where it can still be found.
    fn set_aside(&self, path: &Path) -> Result<(), String>;
}

/// The package at a path that the user gave. A manifest's path stands for its folder.
pub fn package_at(store: &dyn Store, path: &Path) -> Option<Files> {
    match store.entry(path)? {
        Entry::Folder => Some(within(store, path).unwrap_or_else(|why| refused(path, Code::Manifest, why))),
        Entry::File if is_zip(&path.to_string_lossy()) => Some(match unzipped(store, path) {
            Ok(zip) => within(&zip, path).unwrap_or_else(|why| refused(path, Code::Manifest, why)),
            Err(why) => refused(path, Code::Unreadable, why),
        }),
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

/// The package that a folder is, or the only one that it holds.
pub(super) fn within(store: &dyn Store, folder: &Path) -> Result<Files, String> {
    const NO_MANIFEST: &str = "has no mod.toml or ruleset.toml";
    let is_toml = |name: &String| FileKind::of(name) == FileKind::Toml;
    let mut folder = folder.to_owned();
    for _ in 0..=MOST_WRAPPINGS {
        if has_manifest(store, &folder) {
            return Ok(store.folder(&folder));
        }
        let is_folder = |name: &String| store.entry(&folder.join(name)) == Some(Entry::Folder);
        let mut names = store.names(&folder);
        names.sort();
        names.retain(|name| is_toml(name) || (FileKind::of(name) != FileKind::Litter && is_folder(name)));
        // Pictures and the like may lie in folders beside it.
        if names.len() > 1 {
            names.retain(|name| is_toml(name) || store.names(&folder.join(name)).iter().any(is_toml));
        }
        match &names[..] {
            [] => break,
            [only] if is_folder(only) => folder.push(only),
            [only] => return Ok(store.file(&folder.join(only))),
            [first, second, ..] => {
                return Err(format!("{NO_MANIFEST}, and holds several things, such as `{first}` and `{second}`"));
            }
        }
    }
    Err(NO_MANIFEST.to_owned())
}

/// A store in which the zip is a folder.
pub(super) fn unzipped(store: &dyn Store, path: &Path) -> Result<Memory, String> {
    unzip(&store.read(path)?, &with_slashes(path))
}

fn refused(path: &Path, code: Code, reason: String) -> Files {
    let mut files = Files::default();
    files.refuse(&with_slashes(path), code, reason);
    files
}

pub(super) fn has_manifest(store: &dyn Store, folder: &Path) -> bool {
    store.names(folder).iter().any(|name| Files::is_manifest(name))
}

pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
