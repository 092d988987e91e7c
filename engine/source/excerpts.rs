//! The lines that a report quotes, from any number of files, laid end to end as one source for miette.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::printable::symbol;
use super::{FileId, Sources, Span, printable};

/// A line longer than this is cut down to the part around its label.
const LONGEST_LINE: usize = 140;
const KEPT_BEFORE: usize = 40;
const KEPT_AFTER: usize = 70;

#[derive(Debug, Default)]
pub(super) struct Excerpts {
    text: String,
    excerpts: Vec<Excerpt>,
    /// Where each label starts in `text`, and its column in the real file.
    columns: Vec<(usize, usize)>,
}

#[derive(Debug)]
struct Excerpt {
    origin: (FileId, Range<usize>),
    name: String,
    line: usize,
    bytes: Range<usize>,
}

impl Excerpts {
    /// Quotes the line where a span starts, and gives the label to draw under it.
    pub(super) fn quote(&mut self, sources: &Sources, span: Span, text: String) -> LabeledSpan {
        let file = sources.text(span.file);
        let range = sources.range(span);
        let (line, whole) = sources.line_at(span.file, range.start);
        let start = range.start.min(whole.end);
        let shown = window(file, &whole, start);
        let tamed = |bytes: Range<usize>| file[bytes].chars().map(symbol).collect::<String>();
        let opening = if shown.start > whole.start { "..." } else { "" };

        let origin = (span.file, shown.clone());
        let known = self.excerpts.iter().find(|excerpt| excerpt.origin == origin).map(|excerpt| excerpt.bytes.start);
        let base = known.unwrap_or_else(|| {
            let base = self.text.len();
            let closing = if shown.end < whole.end { "..." } else { "" };
            self.text += &format!("{opening}{}{closing}\n", tamed(shown.clone()));
            let name = printable(sources.name(span.file)).into_owned();
            self.excerpts.push(Excerpt { origin, name, line, bytes: base..self.text.len() });
            base
        });

        let offset = base + opening.len() + tamed(shown.start..start).len();
        self.columns.push((offset, sources.locate(span).column));
        let length = tamed(start..range.end.clamp(start, shown.end)).len();
        let text = Some(text).filter(|text| !text.is_empty());
        if self.columns.len() == 1 {
            LabeledSpan::new_primary_with_span(text, (offset, length))
        } else {
            LabeledSpan::new(text, offset, length)
        }
    }
}

fn window(file: &str, line: &Range<usize>, at: usize) -> Range<usize> {
    if file[line.clone()].chars().nth(LONGEST_LINE).is_none() {
        return line.clone();
    }
    let before: usize = file[line.start..at].chars().rev().take(KEPT_BEFORE).map(char::len_utf8).sum();
    let after: usize = file[at..line.end].chars().take(KEPT_AFTER).map(char::len_utf8).sum();
    at - before..at + after
}

impl SourceCode for Excerpts {
    /// Refuses a span over two excerpts, which is how miette learns to draw them apart.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds =
            |excerpt: &&Excerpt| excerpt.bytes.start <= span.offset() && span.offset() + span.len() < excerpt.bytes.end;
        let excerpt = self.excerpts.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        let column = self.columns.iter().find(|(offset, _)| *offset == span.offset()).map_or(1, |(_, column)| *column);
        Ok(Box::new(MietteSpanContents::new_named(
            excerpt.name.clone(),
            self.text[excerpt.bytes.clone()].as_bytes(),
            excerpt.bytes.clone().into(),
            excerpt.line - 1,
            column - 1,
            usize::MAX / 2,
        )))
    }
}
