//! A work as it stands in the page: its rules, its text and its tests.

use std::sync::Arc;

use super::Workshop;
use crate::author::forms;
use crate::compile::Tests;
use crate::lab;
use crate::package::capitalised;
use crate::protocol::{EditText, EditedText, Refusal, Reply, TestResult, WorkDraft};
use crate::shelf::{self, Checked, Memory, Request, Store};
use crate::source::{Diagnostic, Sources, one_line};

pub const MISTAKE: &str = "The mod has a mistake. Mend that first.";
/// How much of a test's log is shown.
const LAST_EVENTS: usize = 12;

impl Workshop {
    /// The host's files, with the draft's texts over them.
    pub(super) fn overlaid(&self, draft: &WorkDraft) -> Reply<Arc<dyn Store>> {
        let (root, mut store) = (self.root(&draft.place)?, Memory::over(self.store()));
        for (path, text) in draft.texts.iter().filter(|(path, _)| shelf::is_passed_on(path)) {
            store.write(root.join(path), text.as_str());
        }
        Ok(Arc::new(store))
    }

    pub(super) fn checked(&self, draft: &WorkDraft, tests: Tests) -> Reply<Checked> {
        let loaded = shelf::load(self.overlaid(draft)?, &request(&draft.place), None, tests);
        loaded.map_err(|_| Refusal::unfit(MISTAKE))
    }

    pub(super) fn tests(&self, draft: &WorkDraft) -> Reply<Vec<TestResult>> {
        let rules = self.checked(draft, Tests::Run)?.rules;
        let runs = lab::run_scenarios(&rules, "");
        let warnings = lab::passing_by_declining(&rules, &runs);
        let results = runs.into_iter().map(|(at, mut run)| TestResult {
            id: rules.program().tests[at].id.to_string(),
            failures: run.failures.iter().map(|failure| in_words(failure, rules.sources())).collect(),
            warning: warnings.iter().find(|(test, _)| *test == at).map(|(_, it)| in_words(it, rules.sources())),
            events: run.events.split_off(run.events.len().saturating_sub(LAST_EVENTS)),
        });
        Ok(results.collect())
    }
}

/// A report with no picture of the file, which suits a narrow pane.
fn in_words(report: &Diagnostic, sources: &Sources) -> String {
    let labels = report.labels.iter().filter(|label| !label.text.is_empty());
    let labels = labels.map(|label| format!("{}: {}", one_line(&sources.snippet(label.span)), label.text));
    let lines = [capitalised(&report.message)].into_iter().chain(labels).chain(report.help.as_deref().map(capitalised));
    lines.collect::<Vec<_>>().join("\n")
}

/// A mod's path stands for its ruleset with that mod.
pub(super) fn request(place: &str) -> Request {
    Request { ruleset: shelf::as_path(place), ..Request::default() }
}

pub(super) fn edit(EditText { mut text, changes }: EditText) -> Reply<EditedText> {
    for change in changes {
        text = forms::edit(&text, &change.path, &change.value).map_err(Refusal::unfit)?;
    }
    Ok(EditedText { values: forms::read(&text).unwrap_or_default(), text })
}
