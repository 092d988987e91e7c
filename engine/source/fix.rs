//! Cures that a program can apply.

use serde::Serialize;

use super::{Sources, Span, quoted};

/// One cure for a diagnostic. Its edits do not overlap, and are made together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
}

/// New text for a span. Inside a TOML string it is plain rule text, which is escaped when it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// A stretch of a file as an editor shows it. Lines and columns count characters from 1, and the end is exclusive.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Region {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

/// An edit as it is made in the file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileEdit {
    #[serde(flatten)]
    pub region: Region,
    pub text: String,
}

impl Fix {
    pub fn replace(title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        Self { title: title.into(), edits: vec![Edit { span, text: text.into() }] }
    }

    /// The same cure, with one more edit.
    pub fn and(mut self, span: Span, text: impl Into<String>) -> Self {
        self.edits.push(Edit { span, text: text.into() });
        self
    }
}

impl Edit {
    pub fn in_file(&self, sources: &Sources) -> FileEdit {
        let text = match self.span.inner {
            Some(_) => quoted::escaped(sources.written(self.span), &self.text),
            None => self.text.clone(),
        };
        FileEdit { region: sources.region(self.span), text }
    }
}
