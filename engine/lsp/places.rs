//! Between the engine's places (a file's name, and characters from 1) and the protocol's (a URI, and UTF-16 from 0).

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lsp_types::{Location, Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::author::editor::{Caret, Editor};
use crate::disk;
use crate::shelf::with_slashes;
use crate::source::Region;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b':');

/// None for what is not a file, such as a tab that has never been saved.
pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    let path = percent_decode_str(uri.as_str().strip_prefix("file://")?).decode_utf8().ok()?;
    Some(PathBuf::from(match path.strip_prefix('/') {
        Some(with_drive) if cfg!(windows) => with_drive.to_owned(),
        Some(_) => path.into_owned(),
        None => format!("//{path}"),
    }))
}

pub fn units(line: &str, column: usize) -> u32 {
    line.chars().take(column.saturating_sub(1)).map(|letter| letter.len_utf16() as u32).sum()
}

pub struct Places<'a> {
    pub editor: &'a Editor,
    pub open: &'a BTreeMap<PathBuf, (Uri, String)>,
}

impl Places<'_> {
    fn line(&self, file: &str, number: usize) -> &str {
        self.editor.text(file).and_then(|text| text.lines().nth(number.saturating_sub(1))).unwrap_or("")
    }

    pub fn caret(&self, file: &str, Position { line, character }: Position) -> Caret {
        let (line, mut passed) = (line as usize + 1, 0);
        let is_before = |letter: &char| {
            passed += letter.len_utf16();
            passed <= character as usize
        };
        Caret { line, column: 1 + self.line(file, line).chars().take_while(is_before).count() }
    }

    pub fn range(&self, region: &Region) -> Range {
        let at = |line: usize, column| {
            Position::new(line.saturating_sub(1) as u32, units(self.line(&region.file, line), column))
        };
        Range::new(at(region.line, region.column), at(region.end_line, region.end_column))
    }

    /// A bundled file is on no disk, so the editor is given a copy of it to read.
    pub fn location(&self, region: &Region) -> Option<Location> {
        let path = match Path::new(&region.file) {
            path if path.is_relative() => disk::copy_to_read(&region.file, self.editor.text(&region.file)?)?,
            path => (path.is_file() || self.open.contains_key(path)).then(|| path.to_owned())?,
        };
        let spelt = || format!("file:///{}", utf8_percent_encode(with_slashes(&path).trim_start_matches('/'), ESCAPED));
        let uri = self.open.get(&path).map(|(uri, _)| uri.clone()).or_else(|| spelt().parse().ok())?;
        Some(Location::new(uri, self.range(region)))
    }
}
