//! Copies of bundled files, for an editor that can only show what is on disk.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::shelf::with_slashes;

fn folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("houserule").join("bundled"))
}

/// A file that cannot be written to, and holds this text. Each text has a folder of its own, so none is ever replaced.
pub fn copy_to_read(name: &str, text: &str) -> Option<PathBuf> {
    let is_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let path = folder().filter(|_| is_inside)?.join(format!("{:08x}", crc32fast::hash(text.as_bytes()))).join(name);
    if !path.is_file() {
        super::create(&path, text.as_bytes()).ok()?;
        let mut permissions = path.metadata().ok()?.permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).ok()?;
    }
    Some(path)
}

/// The name of the bundled file that this is a copy of.
pub fn original_of(path: &Path) -> Option<String> {
    Some(with_slashes(&path.strip_prefix(folder()?).ok()?.iter().skip(1).collect::<PathBuf>()))
}
