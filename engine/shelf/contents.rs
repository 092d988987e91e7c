//! All the files that go with a package when it is passed on: its rules, and also its pictures, templates and notes.

use std::path::Path;
use std::sync::Arc;

use super::bundled::is_bundled;
use super::store::{has_manifest, unzipped};
use super::zipped::is_zip;
use super::{Contents, Entry, Store};
use crate::package::{Files, MAX_FILES, MAX_PACKAGE_BYTES};

/// Anything else in a mod's folder, such as a save, is its author's own business.
const ENDINGS: [&str; 8] = ["png", "jpg", "jpeg", "webp", "gif", "md", "txt", "in"];
const NAMES: [&str; 3] = ["readme", "license", "licence"];
const DEEPEST: usize = 16;

/// In the order of their paths.
pub fn contents(store: &Arc<dyn Store>, package: &Files) -> Result<Contents, String> {
    let mut files: Contents = package.files.iter().map(|file| (file.path.clone(), file.bytes.to_vec())).collect();
    let folder = Path::new(&package.folder);
    let is_archive = |path: &&Path| is_zip(&path.to_string_lossy()) && store.entry(path) == Some(Entry::File);
    let store: Arc<dyn Store> = match folder.components().as_path().ancestors().find(is_archive) {
        Some(zip) => Arc::new(unzipped(&**store, zip).map_err(|why| format!("{} {why}", zip.display()))?),
        None => store.clone(),
    };
    let is_folder = package.files.iter().any(|file| Files::is_manifest(&file.path)) && has_manifest(&*store, folder);
    if let Some(root) = store.full_path(folder).filter(|_| is_folder && !is_bundled(package)) {
        add_extras(&*store, &root, "", &mut files)?;
    }
    files.sort();
    files.dedup_by(|a, b| a.0 == b.0);
    Ok(files)
}

fn add_extras(store: &dyn Store, root: &Path, prefix: &str, files: &mut Contents) -> Result<(), String> {
    for name in store.names(&root.join(prefix)) {
        let (inside, lower) = (format!("{prefix}{name}"), name.to_lowercase());
        let path = root.join(&inside);
        // A link could pass on any file of the user's.
        if Files::skips(&inside) || store.full_path(&path).is_none_or(|real| real != path) {
            continue;
        }
        let is_extra = lower.rsplit_once('.').map_or(NAMES.contains(&&*lower), |(_, end)| ENDINGS.contains(&end));
        match store.entry(&path) {
            Some(Entry::Folder) if inside.matches('/').count() < DEEPEST => {
                add_extras(store, root, &format!("{inside}/"), files)?;
            }
            Some(Entry::File) if is_extra => {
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
