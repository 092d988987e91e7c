//! The one type for every error and warning about rules.

use super::similar::Vocabulary;
use super::{Code, Fix, Span};

/// A word that stands for the cursor. Every name that could take its place is a cure, which is how completion works.
pub const CURSOR: &str = "zzcursorzz";
/// How many near names become fixes.
const MOST_GUESSES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// Something wrong with the rules. The first label is on the very word at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub help: Option<String>,
    pub labels: Vec<Label>,
    /// Best first.
    pub fixes: Vec<Fix>,
}

impl Diagnostic {
    pub fn error(code: Code, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            code,
            message: message.into(),
            help: None,
            labels: Vec::new(),
            fixes: Vec::new(),
        }
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds a cure that puts `text` in place of `span`. An empty span inserts, and an empty text deletes.
    pub fn fix(self, title: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        self.fixed_by(Fix::replace(title, span, text))
    }

    pub fn fixed_by(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
    }

    /// Where it is: the span of its first label.
    pub fn place(&self) -> Option<Span> {
        self.labels.first().map(|label| label.span)
    }

    /// Suggests the known names nearest to `word`, which the first label is on. If none is near, lists them when they
    /// are few.
    pub fn suggest<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        self.suggest_by(&Vocabulary::default(), word, known)
    }

    /// As [`Self::suggest`], for rules that have synonyms and display names.
    pub fn suggest_by<'a>(self, vocabulary: &Vocabulary, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let mut known: Vec<&str> = known.into_iter().filter(|name| !name.is_empty()).collect();
        known.sort_unstable();
        known.dedup();
        match near(vocabulary, word, known.iter().copied()) {
            near if !near.is_empty() => self.guess(&near),
            _ if (1..=12).contains(&known.len()) => self.help(format!("the choices are `{}`", known.join("`, `"))),
            _ => self,
        }
    }

    /// Suggests a known name only if it is near `word`, and otherwise keeps the help that it has.
    pub fn suggest_near<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        self.guess(&near(&Vocabulary::default(), word, known))
    }

    /// Offers each of these, best first, in place of what the first label is on.
    pub fn guess(mut self, texts: &[impl AsRef<str>]) -> Self {
        let Some(best) = texts.first() else { return self };
        if let Some(span) = self.place() {
            let fix = |text: &str| Fix::replace(format!("Write `{text}`"), span, text);
            self.fixes.extend(texts.iter().map(|text| fix(text.as_ref())));
        }
        self.help(format!("did you mean `{}`?", best.as_ref()))
    }
}

fn near<'a>(vocabulary: &Vocabulary, word: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    if word.contains(CURSOR) {
        return known.into_iter().collect();
    }
    let near = vocabulary.nearest(word, known);
    let best = near.first().map_or(0, |(likeness, _)| *likeness);
    near.into_iter().take_while(|(likeness, _)| likeness + 15 >= best).take(MOST_GUESSES).map(|it| it.1).collect()
}
