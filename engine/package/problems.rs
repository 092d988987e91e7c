//! The diagnostics of one run, less those that only follow from another.

use rustc_hash::FxHashSet;

use crate::source::{Code, Diagnostic, FileId, Span};

/// Past this many, the rest are left for the next run.
const MAX_PROBLEMS: usize = 1000;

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
        let place = |diagnostic: &Diagnostic| diagnostic.labels.first().map(|label| label.span);
        let mut seen = FxHashSet::default();
        let is_new = |found: &Diagnostic| !self.explains(found) && seen.insert((place(found), found.message.clone()));
        let mut found: Vec<Diagnostic> = found.into_iter().filter(is_new).collect();
        // Warnings come last, so that they never crowd out an error.
        found.sort_by_key(|diagnostic| !diagnostic.is_error());
        found.truncate(MAX_PROBLEMS);
        found.sort_by_key(place);
        self.list.append(&mut found);
        let errors = self.list.iter().filter(|diagnostic| diagnostic.is_error());
        self.settled.extend(errors.filter_map(|error| Some(error.labels.first()?.span)));
    }

    /// Lets the advice on all of them be improved.
    pub fn revise(&mut self, revise: impl FnOnce(&mut Vec<Diagnostic>)) {
        revise(&mut self.list);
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
