//! All the files that go with a package when it is passed on: its rules, and also its pictures, templates and notes.

use std::path::Path;
use std::sync::Arc;

use super::bundled::is_bundled;
use super::store::{has_manifest, unzipped};
use super::zipped::is_zip;
use super::{Contents, Entry, Store};
use crate::package::{FileKind, Files, MAX_FILES, MAX_PACKAGE_BYTES};

const PICTURE_ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "gif"];
/// Anything else in a mod's folder, such as a save, is its author's own business.
const TEXT_ENDINGS: [&str; 3] = ["md", "txt", "in"];
const NAMES: [&str; 3] = ["readme", "license", "licence"];
const DEEPEST: usize = 16;

/// In the order of their paths.
pub fn contents(store: &Arc<dyn Store>, package: &Files) -> Result<Contents, String> {
    let mut files: Contents = package.files.iter().map(|file| (file.path.clone(), file.bytes.to_vec())).collect();
    let folder = Path::new(&package.folder);
    let store = holder(store, package)?;
    let is_folder = package.files.iter().any(|file| Files::is_manifest(&file.path)) && has_manifest(&*store, folder);
    if let Some(root) = store.full_path(folder).filter(|_| is_folder && !is_bundled(package)) {
        add_extras(&*store, &root, "", &mut files)?;
    }
    files.sort();
    files.dedup_by(|a, b| a.0 == b.0);
    Ok(files)
}

/// The store in which a package's folder is one, even if it lies in a zip.
pub(super) fn holder(store: &Arc<dyn Store>, package: &Files) -> Result<Arc<dyn Store>, String> {
    let is_archive = |path: &&Path| is_zip(&path.to_string_lossy()) && store.entry(path) == Some(Entry::File);
    Ok(match Path::new(&package.folder).components().as_path().ancestors().find(is_archive) {
        Some(zip) => Arc::new(unzipped(&**store, zip).map_err(|why| format!("{} {why}", zip.display()))?),
        None => store.clone(),
    })
}

fn is_extra(name: &str) -> bool {
    let lower = name.to_lowercase();
    is_picture(name) || lower.rsplit_once('.').map_or(NAMES.contains(&&*lower), |(_, it)| TEXT_ENDINGS.contains(&it))
}

/// Going by its name.
pub fn is_picture(name: &str) -> bool {
    name.to_lowercase().rsplit_once('.').is_some_and(|(_, ending)| PICTURE_ENDINGS.contains(&ending))
}

/// Whether a package can have a file at this path, which then lies inside its folder on every system.
pub fn is_passed_on(path: &str) -> bool {
    let is_plain = |name: &str| {
        !name.is_empty()
            && !name.ends_with(['.', ' '])
            && !name.contains(|it: char| it < ' ' || r#"\:*?"<>|"#.contains(it))
    };
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_known = matches!(FileKind::of(name), FileKind::Toml | FileKind::Script) || is_extra(name);
    is_known && !Files::skips(path) && path.split('/').all(is_plain) && path.matches('/').count() <= DEEPEST
}

fn add_extras(store: &dyn Store, root: &Path, prefix: &str, files: &mut Contents) -> Result<(), String> {
    for name in store.names(&root.join(prefix)) {
        let inside = format!("{prefix}{name}");
        let path = root.join(&inside);
        // A link could pass on any file of the user's.
        if Files::skips(&inside) || store.full_path(&path).is_none_or(|real| real != path) {
            continue;
        }
        match store.entry(&path) {
            Some(Entry::Folder) if inside.matches('/').count() < DEEPEST => {
                add_extras(store, root, &format!("{inside}/"), files)?;
            }
            Some(Entry::File) if is_extra(&name) => {
                let bytes = store.read(&path).map_err(|why| format!("{} {why}", path.display()))?;
                files.push((inside, bytes));
            }
            _ => {}
        }
        if files.len() > MAX_FILES || files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MAX_PACKAGE_BYTES {
            let most = MAX_PACKAGE_BYTES >> 20;
            return Err(format!("{} is too large: the limit is {MAX_FILES} files and {most} MiB", root.display()));
        }
    }
    Ok(())
}
