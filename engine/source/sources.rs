//! The name and text of every file that was read.

use std::ops::Range;
use std::sync::OnceLock;

use super::quoted;
use super::{FileId, Region, Span};

/// Every file of the loaded rules. A span from elsewhere reads as empty, and never panics.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<File>,
}

/// A place as an editor shows it. Lines and columns count characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Location<'a> {
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    text: String,
    /// Worked out at the first report, since most files never have one.
    line_starts: OnceLock<Vec<usize>>,
}

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        self.files.push(File { name: name.into(), text: text.into(), line_starts: OnceLock::new() });
        FileId(self.files.len() as u32 - 1)
    }

    pub fn name(&self, file: FileId) -> &str {
        self.file(file).map_or("", |file| &file.name)
    }

    pub fn named(&self, name: &str) -> Option<FileId> {
        self.files.iter().position(|file| file.name == name).map(|at| FileId(at as u32))
    }

    pub fn text(&self, file: FileId) -> &str {
        self.file(file).map_or("", |file| &file.text)
    }

    /// The name and text of each file.
    pub fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|file| (file.name.as_str(), file.text.as_str()))
    }

    /// Where a span starts in the file as saved.
    pub fn locate(&self, span: Span) -> Location<'_> {
        let (line, column) = self.line_and_column(span.file, self.range(span).start);
        Location { file: self.name(span.file), line, column }
    }

    /// Where a span starts and ends in the file as saved.
    pub fn region(&self, span: Span) -> Region {
        let range = self.range(span);
        let [(line, column), (end_line, end_column)] =
            [range.start, range.end].map(|offset| self.line_and_column(span.file, offset));
        Region { file: self.name(span.file).to_owned(), line, column, end_line, end_column }
    }

    fn line_and_column(&self, file: FileId, offset: usize) -> (usize, usize) {
        let (line, bytes) = self.line_at(file, offset);
        (line, self.text(file).get(bytes.start..offset).unwrap_or("").chars().count() + 1)
    }

    /// The text at a span: decoded if it is inside a string, and otherwise as written.
    pub fn snippet(&self, span: Span) -> String {
        let written = self.written(span);
        let Some((start, end)) = span.inner else { return written.to_owned() };
        let decoded: String = quoted::characters(written).map(|(character, _)| character).collect();
        decoded.get(start as usize..decoded.len().min(end as usize)).unwrap_or("").to_owned()
    }

    /// The bytes of the file that a span stands for.
    pub fn range(&self, span: Span) -> Range<usize> {
        let text = self.text(span.file);
        let start = boundary(text, span.start as usize);
        match span.inner {
            None => start..boundary(text, span.end as usize).max(start),
            Some((from, to)) => {
                let inside = quoted::source_range(self.written(span), from as usize..to as usize);
                start + inside.start..start + inside.end
            }
        }
    }

    /// The number of the line that holds an offset, and its bytes without the line ending.
    pub fn line_at(&self, file: FileId, offset: usize) -> (usize, Range<usize>) {
        let Some(File { text, line_starts, .. }) = self.file(file) else { return (1, 0..0) };
        let starts = line_starts
            .get_or_init(|| std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect());
        let number = starts.partition_point(|&start| start <= offset);
        let start = starts[number - 1];
        let end = starts.get(number).copied().unwrap_or(text.len());
        (number, start..start + text[start..end].trim_end_matches(['\n', '\r']).len())
    }

    pub(super) fn written(&self, span: Span) -> &str {
        self.text(span.file).get(span.start as usize..span.end as usize).unwrap_or("")
    }

    fn file(&self, file: FileId) -> Option<&File> {
        self.files.get(file.0 as usize)
    }
}

/// The nearest offset, at or before this one, where a character starts.
fn boundary(text: &str, offset: usize) -> usize {
    (0..=offset.min(text.len())).rev().find(|&at| text.is_char_boundary(at)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Finds `word` in the decoded value of `x`, and gives its line and column in the file.
    fn place_of(word: &str, text: &str) -> (usize, usize) {
        let document = toml::de::DeTable::parse(text).unwrap();
        let value = document.get_ref().get("x").unwrap();
        let at = value.get_ref().as_str().unwrap().find(word).unwrap();
        let mut sources = Sources::default();
        let span = Span::new(sources.add("a.toml", text), value.span()).within(at..at + word.len());
        assert_eq!(sources.snippet(span), word);
        let Location { line, column, .. } = sources.locate(span);
        (line, column)
    }

    #[test]
    fn a_word_in_a_string_is_found_in_the_file() {
        assert_eq!(place_of("word", "x = 'a \\ word'"), (1, 10));
        assert_eq!(place_of("word", r#"x = "é\"\u00e9\t\U0001F600 word""#), (1, 28));
        assert_eq!(place_of("word", "x = '''\nword'''"), (2, 1));
        assert_eq!(place_of("word", "x = \"\"\"\r\na\r\nb\r\n  word\"\"\""), (4, 3));
        assert_eq!(place_of("word", "x = \"\"\"a \\  \r\n\n   b word\"\"\"\""), (3, 6));
    }

    #[test]
    fn a_span_outside_every_file_is_harmless() {
        let span = Span::new(FileId(3), 5..9).within(1..2);
        assert_eq!(Sources::default().locate(span), Location { file: "", line: 1, column: 1 });
    }
}
