//! A package as one zip file. Nothing in it is ever written to disk, and no size that it claims is believed.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::Memory;
use crate::package::{FileKind, MAX_FILES, MAX_PACKAGE_BYTES};

/// Each file's path inside a package, and its bytes.
pub type Contents = Vec<(String, Vec<u8>)>;

pub(super) fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// The files of a zip, under `folder`. An error completes a sentence that starts with the zip's name.
pub(super) fn unzip(bytes: &[u8], folder: &str) -> Result<Memory, String> {
    let too_large = || format!("is too large: the limit is {MAX_FILES} files and {} MiB", MAX_PACKAGE_BYTES >> 20);
    if bytes.len() > MAX_PACKAGE_BYTES {
        return Err(too_large());
    }
    let damaged = |error| format!("is not a zip file, or is damaged ({error}); fetch or pack it again");
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut memory, mut room, mut count) = (Memory::default(), MAX_PACKAGE_BYTES, 0);
    for index in 0..archive.len() {
        // Older archivers on Windows write `\` between folders.
        let name = archive.name_for_index(index).transpose().map_err(damaged)?.unwrap_or_default().replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        if parts.iter().any(|part| *part == ".." || part.contains(':')) || name.starts_with('/') {
            return Err(format!("holds `{name}`, a path that leads out of it"));
        } else if name.ends_with('/') || parts.iter().any(|part| FileKind::of(part) == FileKind::Litter) {
            continue;
        }
        let unreadable =
            |why: String| format!("holds `{name}`, which cannot be read ({why}); unzip it, or pack it again");
        let file = archive.by_index(index).map_err(|error| unreadable(error.to_string()))?;
        if file.is_symlink() {
            return Err(unreadable("it is a link".to_owned()));
        }
        let mut bytes = Vec::new();
        file.take(room as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(error.to_string()))?;
        count += 1;
        room = room.checked_sub(bytes.len()).filter(|_| count <= MAX_FILES).ok_or_else(too_large)?;
        memory.write(format!("{folder}/{}", parts.join("/")), bytes);
    }
    Ok(memory)
}

/// A zip of these files, in a folder of this name. The same files always give the same bytes.
///
/// Its first file is a hidden one that holds `mark`, not compressed.
pub fn zip(folder: &str, files: &Contents, mark: &str) -> std::io::Result<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.start_file(format!("{folder}/.packed"), options.compression_method(CompressionMethod::Stored))?;
    writer.write_all(mark.as_bytes())?;
    for (path, bytes) in files {
        writer.start_file(format!("{folder}/{path}"), options)?;
        writer.write_all(bytes)?;
    }
    Ok(writer.finish()?.into_inner())
}
