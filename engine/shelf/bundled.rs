//! The rulesets and mods that are built into the program. Each lies in a file or a folder that is named by its id.

use std::borrow::Cow;
use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};

use super::with_slashes;
use crate::package::{File, Files, Manifest};

static RULESETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rulesets");
static MODS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/mods");

/// The rulesets and libraries, or the mods of one ruleset.
#[derive(Clone, Copy)]
pub(super) struct Bundle {
    /// The folder that it was embedded from.
    root: &'static str,
    packages: &'static [DirEntry<'static>],
}

impl Bundle {
    pub fn rulesets() -> Self {
        Self { root: "rulesets", packages: RULESETS.entries() }
    }

    pub fn mods(ruleset: &str) -> Self {
        let folder = MODS.dirs().find(|folder| folder.path() == Path::new(ruleset));
        Self { root: "mods", packages: folder.map_or(&[], Dir::entries) }
    }

    pub fn all(self) -> impl Iterator<Item = Files> {
        self.packages.iter().filter_map(move |entry| self.read(entry))
    }

    pub fn get(self, id: &str) -> Option<Files> {
        self.read(self.packages.iter().find(|entry| entry.path().file_stem().is_some_and(|stem| stem == id))?)
    }

    fn read(self, entry: &'static DirEntry<'static>) -> Option<Files> {
        let base = if entry.as_dir().is_some() { entry.path() } else { entry.path().parent()? };
        let mut files = Files::in_folder(&format!("{}/{}", self.root, with_slashes(base)));
        collect(entry, base, &mut files);
        Some(files).filter(|files| !files.files.is_empty())
    }
}

fn collect(entry: &'static DirEntry<'static>, base: &Path, files: &mut Files) {
    match entry {
        DirEntry::Dir(folder) => folder.entries().iter().for_each(|entry| collect(entry, base, files)),
        DirEntry::File(file) => {
            let path = with_slashes(file.path().strip_prefix(base).unwrap_or(file.path()));
            if files.takes(&path) {
                files.files.push(File { path, bytes: Cow::Borrowed(file.contents()) });
            }
        }
    }
}

/// The files that lie directly in a folder such as `rulesets/GAME/templates`, by name.
pub(super) fn files_in(folder: &str) -> super::Contents {
    let found =
        folder.split_once('/').and_then(|(root, path)| if root == "mods" { &MODS } else { &RULESETS }.get_dir(path));
    let named =
        |file: &include_dir::File| Some((file.path().file_name()?.to_str()?.to_owned(), file.contents().to_vec()));
    found.into_iter().flat_map(Dir::files).filter_map(named).collect()
}

pub fn is_bundled(files: &Files) -> bool {
    files.files.first().is_some_and(|file| matches!(file.bytes, Cow::Borrowed(_)))
}

/// Whether a mod says just what a bundled one does.
pub fn is_copy_of_bundled(files: &Files) -> bool {
    let bundled = |manifest: Manifest| Bundle::mods(&manifest.rulesets.first()?.id).get(&manifest.id);
    Manifest::peek(files).and_then(bundled).is_some_and(|bundled| bundled.same_as(files))
}
