//! Places in files.

use std::ops::Range;

/// A file's index in [`super::Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(pub u32);

/// A stretch of a file, or a stretch of the decoded text of one TOML string in it.
///
/// A decoded string differs from its source (escapes, a dropped first newline, CRLF), so the
/// inner range is mapped to the file only when a report is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub file: FileId,
    /// Byte offsets in the file. For a string they include its quotes.
    pub start: u32,
    pub end: u32,
    /// Byte offsets in the decoded string that `start..end` holds.
    pub inner: Option<(u32, u32)>,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Self {
        Self { file, start: range.start as u32, end: range.end as u32, inner: None }
    }

    /// Part of the decoded text of the string at this span.
    pub fn within(self, range: Range<usize>) -> Self {
        Self { inner: Some((range.start as u32, range.end as u32)), ..self }
    }
}
