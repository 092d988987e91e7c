//! The diagnostics of one run, less those that only follow from another.

use rustc_hash::FxHashSet;

use crate::source::{Code, Diagnostic, FileId, Span};

#[derive(Clone, Debug, Default)]
pub struct Problems {
    list: Vec<Diagnostic>,
    /// Places that are known to be wrong, or that stand in for something that is.
    settled: FxHashSet<Span>,
    /// Files that may rely on something that could not be read.
    doubtful: FxHashSet<FileId>,
}

impl Problems {
    pub fn all(&self) -> &[Diagnostic] {
        &self.list
    }

    pub fn has_errors(&self) -> bool {
        self.list.iter().any(Diagnostic::is_error)
    }

    /// Adds what a later stage found, unless an error that is already here explains it.
    pub fn extend(&mut self, found: impl IntoIterator<Item = Diagnostic>) {
        let mut seen = FxHashSet::default();
        for diagnostic in found {
            let place = diagnostic.labels.first().map(|label| label.span);
            if !self.explains(&diagnostic) && seen.insert((place, diagnostic.message.clone())) {
                self.list.push(diagnostic);
            }
        }
        let errors = self.list.iter().filter(|diagnostic| diagnostic.is_error());
        self.settled.extend(errors.filter_map(|error| Some(error.labels.first()?.span)));
    }

    fn explains(&self, diagnostic: &Diagnostic) -> bool {
        let about_absence = matches!(diagnostic.code, Code::UnknownName | Code::UnknownKey | Code::MissingKey);
        diagnostic.labels.first().is_some_and(|label| {
            self.settled.contains(&Span { inner: None, ..label.span })
                || (about_absence && self.doubtful.contains(&label.span.file))
        })
    }

    pub(super) fn settle(&mut self, places: impl IntoIterator<Item = Span>) {
        self.settled.extend(places);
    }

    pub(super) fn doubt(&mut self, files: impl IntoIterator<Item = FileId>) {
        self.doubtful.extend(files);
    }
}
