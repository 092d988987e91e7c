//! What a package supplies to those who build on it: `templates/NAME.toml.in` and `forms/NAME.toml.in`.

use std::path::Path;
use std::sync::Arc;

use super::bundled::{files_in, is_bundled};
use super::contents::holder;
use super::{Entry, Store};
use crate::package::{Files, text_of};

pub struct Template {
    pub name: String,
    /// The file's path, for reports.
    pub file: String,
    pub text: String,
}

impl Template {
    /// Its first line, if that is a comment.
    pub fn about(&self) -> &str {
        self.text.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or("")
    }
}

/// Those in one folder of each package, by name within each.
pub fn supplied<'a>(store: &Arc<dyn Store>, packages: impl Iterator<Item = &'a Files>, folder: &str) -> Vec<Template> {
    let packages = packages.filter(|package| package.files.iter().any(|file| Files::is_manifest(&file.path)));
    let supplied = packages.flat_map(|package| {
        let folder = format!("{}{folder}", package.folder);
        let mut files =
            if is_bundled(package) { files_in(&folder) } else { stored(store, package, Path::new(&folder)) };
        files.sort();
        files.into_iter().filter_map(move |(file, bytes)| {
            let name = file.strip_suffix(".toml.in")?.to_owned();
            Some(Template { name, file: format!("{folder}/{file}"), text: text_of(&bytes).replace("\r\n", "\n") })
        })
    });
    supplied.collect()
}

fn stored(store: &Arc<dyn Store>, package: &Files, folder: &Path) -> super::Contents {
    let Ok(store) = holder(store, package) else { return Vec::new() };
    // A link could copy any file of the user's into a mod that is then passed on.
    let root = store.full_path(Path::new(&package.folder)).unwrap_or_default();
    let is_inside = |path: &Path| store.full_path(path).is_some_and(|path| path.starts_with(&root));
    let paths = store.names(folder).into_iter().map(|name| folder.join(name));
    let plain = paths.filter(|path| store.entry(path) == Some(Entry::File) && is_inside(path));
    plain.flat_map(|path| store.file(&path).files).map(|file| (file.path, file.bytes.into_owned())).collect()
}
