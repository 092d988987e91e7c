//! A package as it is handed over: named files of bytes.

use std::borrow::Cow;

use super::decode::decode;
use crate::source::{Code, Sources};

pub const MAX_FILE_BYTES: usize = 8 << 20;
pub const MAX_PACKAGE_BYTES: usize = 64 << 20;
pub const MAX_FILES: usize = 5000;

/// The files of one ruleset, library or mod.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// What reports put before each file's path: empty, or ending in a slash.
    pub folder: String,
    pub files: Vec<File>,
    pub refused: Vec<Refusal>,
}

#[derive(Clone, Debug)]
pub struct File {
    /// Inside the package, with `/` between folders.
    pub path: String,
    pub bytes: Cow<'static, [u8]>,
}

/// A file that belongs to the package, but could not or must not be read.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub path: String,
    pub code: Code,
    /// Completes a sentence that starts with the file's name.
    pub reason: String,
}

/// What a file in a package's folder is, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Toml,
    Script,
    /// Left by an editor or an archiver. A folder can be litter too.
    Litter,
    /// Surely meant as TOML, but saved under the wrong ending or by a word processor.
    Misnamed,
    Other,
}

impl File {
    pub fn holds_tests(&self) -> bool {
        self.path.starts_with("tests/") || self.path == "tests.toml"
    }
}

impl FileKind {
    pub fn of(name: &str) -> Self {
        let name = plain_name(name);
        if name.starts_with(['.', '~', '#']) || name.ends_with('~') || name == "__macosx" {
            Self::Litter
        } else if name.ends_with(".toml") {
            Self::Toml
        } else if name.ends_with(".rhai") {
            Self::Script
        } else if [".tml", ".tom", ".tmol", ".toml.rtf", ".toml.docx", ".toml.odt"]
            .iter()
            .any(|end| name.ends_with(end))
        {
            Self::Misnamed
        } else {
            Self::Other
        }
    }
}

impl Files {
    /// No files yet, in a folder that is written with `/`.
    pub fn in_folder(folder: &str) -> Self {
        let slash = if folder.is_empty() || folder.ends_with('/') { "" } else { "/" };
        Self { folder: format!("{folder}{slash}"), ..Self::default() }
    }

    /// Whether nothing at or under this path belongs to the package. Mods may be installed in `./mods` while the
    /// working folder is a package.
    pub fn skips(path: &str) -> bool {
        path.split('/').any(|name| FileKind::of(name) == FileKind::Litter) || path.split('/').next() == Some("mods")
    }

    /// Whether a file at this path is one of the package's. One that was surely meant to be is refused.
    pub fn takes(&mut self, path: &str) -> bool {
        match FileKind::of(path) {
            _ if Self::skips(path) => false,
            FileKind::Misnamed => {
                self.refuse(path, Code::Unreadable, "must be plain text, with a name that ends in .toml");
                false
            }
            kind => kind != FileKind::Other,
        }
    }

    pub fn refuse(&mut self, path: &str, code: Code, reason: impl Into<String>) {
        self.refused.push(Refusal { path: path.to_owned(), code, reason: reason.into() });
    }

    /// Its one file, or its folder.
    pub fn place(&self) -> String {
        match &self.files[..] {
            [only] => format!("{}{}", self.folder, only.path),
            _ => self.folder.clone(),
        }
    }

    /// Whether a file of this name makes its folder a package.
    pub fn is_manifest(path: &str) -> bool {
        matches!(plain_name(path).as_str(), "mod.toml" | "ruleset.toml" | "library.toml")
    }

    /// The id that a mod's file or folder suggests by its name.
    pub fn id_from_name(name: &str) -> String {
        let name = plain_name(name);
        name.strip_suffix(".toml").or(name.strip_suffix(".zip")).unwrap_or(&name).to_owned()
    }

    /// Sources in which the spans of [`super::Manifest::peek`] can be looked up.
    pub fn manifest_sources(&self) -> Sources {
        let mut sources = Sources::default();
        if let Some(file) = self.manifest() {
            // A file that is not text is added all the same.
            let _ = decode(format!("{}{}", self.folder, file.path), &file.bytes, &mut sources);
        }
        sources
    }

    pub(super) fn manifest(&self) -> Option<&File> {
        match self.files.as_slice() {
            [only] => Some(only),
            files => files.iter().filter(|file| Self::is_manifest(&file.path)).min_by_key(|file| &file.path),
        }
    }

    pub(super) fn sorted(&self) -> Vec<&File> {
        let mut files: Vec<&File> = self.files.iter().collect();
        files.sort_by_cached_key(|file| (plain_name(&file.path), file.path.clone()));
        files
    }

    /// Whether two packages say the same, wherever they were found.
    pub fn same_as(&self, other: &Self) -> bool {
        self.sorted().iter().map(|file| &file.bytes).eq(other.sorted().iter().map(|file| &file.bytes))
    }
}

/// A name without what Windows does to it: capitals, and the `.txt` that Notepad adds.
fn plain_name(name: &str) -> String {
    let name = name.to_lowercase();
    name.strip_suffix(".txt").unwrap_or(&name).to_owned()
}
