//! A diagnostic as a person reads it, and as JSON.

use std::fmt::{self, Display};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode};
use serde::Serialize;
use serde_json::json;

use super::excerpts::Excerpts;
use super::{Diagnostic, FileEdit, Fix, Label, Region, Severity, Sources, printable};

/// A message can quote a mod's text, which can be of any length.
const LONGEST_MESSAGE: usize = 2000;
const LONGEST_EXAMPLE: usize = 300;

/// A diagnostic as `check --json` and editors get it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Diagnosis"))]
pub struct Problem {
    /// "error" or "warning".
    pub severity: &'static str,
    pub code: &'static str,
    pub message: String,
    pub help: Option<String>,
    pub labels: Vec<ProblemLabel>,
    /// Best first.
    pub fixes: Vec<ProblemFix>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProblemLabel {
    #[serde(flatten)]
    pub region: Region,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProblemFix {
    pub title: String,
    pub edits: Vec<FileEdit>,
}

impl Diagnostic {
    /// The report for a terminal, ending in a line break. Without colour it is drawn in ASCII.
    pub fn render(&self, sources: &Sources, colour: bool) -> String {
        let mut excerpts = Excerpts::default();
        let labels = self.labels.iter().map(|label| excerpts.quote(sources, label.span, tame(&label.text))).collect();
        let mut help: Vec<String> = self.help.iter().flat_map(|help| help.lines()).map(String::from).collect();
        let after_advice = help.len() - usize::from(help.last().is_some_and(|last| last.starts_with("if it is meant")));
        help.splice(after_advice..after_advice, self.mended_lines(sources));
        let help = (!help.is_empty()).then(|| help.join("\n"));
        let report = Report { diagnostic: self, excerpts, labels, help };
        let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::none() };
        let handler = GraphicalReportHandler::new_themed(theme).with_context_lines(0).with_wrap_lines(false);
        let mut text = String::new();
        match handler.with_links(false).render_report(&mut text, &report) {
            Ok(()) => text.replacen("\n\n", "\n", 1),
            Err(fmt::Error) => format!("{report}\n"),
        }
    }

    /// What the best fix makes of its lines, unless the help has it already. A terminal has no button to press.
    fn mended_lines(&self, sources: &Sources) -> Option<String> {
        let (edit, others) = self.fixes.first()?.edits.split_first()?;
        let is_whole = !edit.text.is_empty() && others.iter().all(|other| other.text.is_empty());
        let is_told = |text: &str| self.help.as_ref().is_some_and(|help| help.contains(text.trim()));
        if !is_whole || edit.text != "\n" && edit.text.lines().all(is_told) {
            return None;
        }
        let FileEdit { region, text } = edit.in_file(sources);
        let line = |number: usize| sources.text(edit.span.file).lines().nth(number.checked_sub(1)?);
        let before: String = line(region.line)?.chars().take(region.column.checked_sub(1)?).collect();
        let after: String = line(region.end_line)?.chars().skip(region.end_column.checked_sub(1)?).collect();
        let lines = [before, text, after].concat();
        let lines = lines.trim();
        (lines.len() <= LONGEST_EXAMPLE).then(|| format!("like this:\n  {}", lines.replace('\n', "\n  ")))
    }

    /// The diagnostic with its places worked out, so that it needs the sources no more.
    pub fn located(&self, sources: &Sources) -> Problem {
        let label = |label: &Label| ProblemLabel { region: sources.region(label.span), text: shorten(&label.text) };
        let fix = |fix: &Fix| ProblemFix {
            title: shorten(&fix.title),
            edits: fix.edits.iter().map(|edit| edit.in_file(sources)).collect(),
        };
        Problem {
            severity: self.severity.as_str(),
            code: self.code.as_str(),
            message: shorten(&self.message),
            help: self.help.as_deref().map(shorten),
            labels: self.labels.iter().map(label).collect(),
            fixes: self.fixes.iter().map(fix).collect(),
        }
    }

    pub fn to_json(&self, sources: &Sources) -> serde_json::Value {
        json!(self.located(sources))
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Severity {
    fn as_str(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

fn tame(text: &str) -> String {
    printable(&shorten(text)).into_owned()
}

/// Leaves out the middle of a text that is too long, since its end often says what is wrong.
fn shorten(text: &str) -> String {
    let length = text.chars().count();
    if length <= LONGEST_MESSAGE {
        return text.to_owned();
    }
    let kept = LONGEST_MESSAGE / 10;
    text.chars().take(kept).chain("...".chars()).chain(text.chars().skip(length - kept)).collect()
}

#[derive(Debug)]
struct Report<'a> {
    diagnostic: &'a Diagnostic,
    excerpts: Excerpts,
    labels: Vec<LabeledSpan>,
    help: Option<String>,
}

impl Display for Report<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&tame(&self.diagnostic.message))
    }
}

impl std::error::Error for Report<'_> {}

impl miette::Diagnostic for Report<'_> {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(format!("{}[{}]", self.diagnostic.severity.as_str(), self.diagnostic.code.as_str())))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.diagnostic.is_error() { miette::Severity::Error } else { miette::Severity::Warning })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(tame(self.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}
