//! A folder that holds packages side by side, in the binary or on disk.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use super::disk;
use crate::package::{File, FileKind, Files, Manifest, Role};

pub(super) static RULESETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/rulesets");
static MODS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/mods");

pub(super) enum Place {
    /// With the name of the folder that it was embedded from.
    Bundled(&'static str, &'static Dir<'static>),
    Disk(PathBuf),
}

/// A package in some place. One whose manifest cannot be read goes by the name of its file.
pub struct Found {
    pub id: String,
    pub manifest: Option<Manifest>,
    pub files: Files,
    pub bundled: bool,
}

impl Found {
    pub(super) fn role(&self) -> Option<Role> {
        self.manifest.as_ref().map(|manifest| manifest.role)
    }
}

impl Place {
    pub const RULESETS: Self = Self::Bundled("rulesets", &RULESETS);

    pub fn bundled_mods(ruleset: &str) -> Option<Self> {
        Some(Self::Bundled("mods", MODS.get_dir(ruleset)?))
    }

    /// In the order of their names, each read only when it is reached.
    pub fn packages(&self) -> impl Iterator<Item = Found> {
        let mut names: Vec<String> = match self {
            Self::Bundled(_, folder) => folder.entries().iter().map(|entry| name_of(entry.path())).collect(),
            Self::Disk(folder) => disk::names(folder).unwrap_or_default(),
        };
        names.sort();
        names.into_iter().filter_map(|name| {
            let files = self.read(&name)?;
            let manifest = Manifest::peek(&files);
            let id = manifest.as_ref().map_or_else(|| Files::id_from_name(&name), |manifest| manifest.id.clone());
            Some(Found { id, manifest, files, bundled: matches!(self, Self::Bundled(..)) })
        })
    }

    /// The TOML file, or the folder with a manifest, that has this name.
    pub fn read(&self, name: &str) -> Option<Files> {
        let kind = Some(FileKind::of(name)).filter(|kind| *kind != FileKind::Litter)?;
        match self {
            Self::Disk(folder) => {
                let path = folder.join(name);
                let is_package = (kind == FileKind::Toml && path.is_file()) || disk::has_manifest(&path);
                is_package.then(|| disk::exactly(&path))
            }
            Self::Bundled(root, folder) => {
                let entry = folder.entries().iter().find(|entry| name_of(entry.path()) == name)?;
                let base = entry.as_dir().unwrap_or(folder).path();
                let mut files = Vec::new();
                collect(entry, base, &mut files);
                let folder = format!("{root}/{}/", disk::with_slashes(base));
                (!files.is_empty()).then(|| Files { folder, files, refused: Vec::new() })
            }
        }
    }
}

/// Leaves out a bundled package's files that hold nothing but scenario tests. They were checked before they were
/// embedded, and are half of all there is to read.
pub fn drop_bundled_tests(files: &mut Files) {
    files.files.retain(|file| {
        let mut headers = file.bytes.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"["));
        let is_bundled = matches!(file.bytes, Cow::Borrowed(_));
        !(is_bundled && file.holds_tests() && FileKind::of(&file.path) == FileKind::Toml && headers.all(is_about_tests))
    });
}

/// Whether a header in a file of tests starts a test, or the removal of some.
fn is_about_tests(header: &[u8]) -> bool {
    let keys: Vec<_> = header.trim_ascii_end()[1..].split(|byte| b".]".contains(byte)).collect();
    matches!(keys[..], [b"test", ..] | [b"with", _, b"test" | b"remove", ..])
}

fn collect(entry: &'static DirEntry<'static>, base: &Path, files: &mut Vec<File>) {
    match (entry, FileKind::of(&name_of(entry.path()))) {
        (_, FileKind::Litter) | (DirEntry::File(_), FileKind::Other) => {}
        (DirEntry::Dir(folder), _) => folder.entries().iter().for_each(|entry| collect(entry, base, files)),
        (DirEntry::File(file), _) => {
            let path = disk::with_slashes(file.path().strip_prefix(base).unwrap_or(file.path()));
            files.push(File { path, bytes: Cow::Borrowed(file.contents()) });
        }
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
