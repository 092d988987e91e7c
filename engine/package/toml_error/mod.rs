//! Slips in TOML. Each is put in a player's words and mended in a copy of the text, so that it hides nothing else.

mod lines;
mod pairs;
mod twice;
mod values;

use std::ops::Range;

use toml::de::DeTable;

use crate::source::rewrite::{Change, Rewrite, line_around, trimmed};
use crate::source::{Code, Diagnostic, Edit, FileId, Fix, Span};

pub use values::{long_string, quoted, relative};

/// The text is parsed again after each slip, so the larger the file, the fewer are found in one run.
const MOST_PER_FILE: usize = 100;
const MOST_BYTES_PARSED: usize = 32 << 20;
const LONG_QUOTES: [&str; 2] = ["\"\"\"", "'''"];

/// A file's text as it was probably meant.
pub(super) struct Mended {
    pub rewrite: Rewrite,
    /// Each stretch of the original that was changed, and the place of the report about it.
    pub changed: Vec<(Range<usize>, Span)>,
}

impl Mended {
    /// Moves a span back to the original. One that was mended takes the place of its report, so that nothing more is
    /// said about it, and gives true.
    pub fn restore(&self, span: &mut Span) -> bool {
        let (range, is_touched) = self.rewrite.original(span.start as usize..span.end as usize);
        let meets = |(changed, _): &&(Range<usize>, Span)| changed.start <= range.end && range.start <= changed.end;
        let report = self.changed.iter().find(meets).filter(|_| is_touched);
        *span = report.map_or(Span::new(span.file, range.clone()), |(_, place)| *place);
        is_touched
    }
}

/// One mistake. Its ranges are those of the text as mended so far.
struct Slip {
    code: Code,
    message: String,
    labels: Vec<(Range<usize>, &'static str)>,
    help: String,
    /// What lets the reading go on.
    changes: Vec<Change>,
    /// If those changes are also the cure, what to call it.
    title: Option<String>,
}

impl Slip {
    fn new(message: impl Into<String>, place: Range<usize>, label: &'static str, help: impl Into<String>) -> Self {
        let (message, help) = (message.into(), help.into());
        Self { code: Code::Toml, message, labels: vec![(place, label)], help, changes: Vec::new(), title: None }
    }

    fn cured(self, title: impl Into<String>, changes: impl Into<Vec<Change>>) -> Self {
        Self { title: Some(title.into()), changes: changes.into(), ..self }
    }

    fn skipping(self, range: Range<usize>, stand_in: &str) -> Self {
        Self { changes: vec![(range, stand_in.to_owned())], ..self }
    }
}

/// Reports every slip in a text that is not TOML. None if it cannot be made into TOML.
pub(super) fn mend(file: FileId, text: &str, out: &mut Vec<Diagnostic>) -> Option<Mended> {
    if text.starts_with("{\\rtf") {
        let error = Diagnostic::error(Code::Toml, "this file is saved as rich text");
        out.push(error.label(Span::new(file, 0..1), "").help("save it as plain text"));
        return None;
    }
    let mut mended = Mended { rewrite: Rewrite::new(text), changed: Vec::new() };
    for _ in 0..(MOST_BYTES_PARSED / text.len().max(1)).clamp(1, MOST_PER_FILE) {
        let Some(slip) = first_slip(&mended.rewrite.text) else { return Some(mended) };
        let original = |range: &Range<usize>| mended.rewrite.original(range.clone());
        let labels = slip.labels.iter().map(|(range, text)| (Span::new(file, original(range).0), *text));
        let mut report = labels.fold(Diagnostic::error(slip.code, slip.message), |it, (at, text)| it.label(at, text));
        let place = report.place()?;
        let edit = |(range, text): &Change| Edit { span: Span::new(file, original(range).0), text: text.clone() };
        let edits: Vec<Edit> = slip.changes.iter().map(edit).collect();
        mended.changed.extend(edits.iter().map(|edit| (edit.span.start as usize..edit.span.end as usize, place)));
        // A slip in what an earlier cure wrote is for the next run.
        if !slip.changes.iter().any(|(range, _)| original(range).1) {
            report.fixes.extend(slip.title.map(|title| Fix { title, edits }));
            out.push(if slip.help.is_empty() { report } else { report.help(slip.help) });
        }
        if slip.changes.is_empty() {
            return None;
        }
        mended.rewrite.apply(&slip.changes);
    }
    None
}

fn first_slip(text: &str) -> Option<Slip> {
    let errors = DeTable::parse_recoverable(text).1;
    let errors = errors.iter().map(|error| (error.span().unwrap_or(0..0), error.message()));
    // After a slip, the parser may take later keys for those of an earlier table.
    let (place, message) = errors.min_by_key(|(place, message)| (is_repeat(message), place.start))?;
    if message.contains("recurs") {
        let slip = Slip::new("lists and tables are nested too deeply", place, "over 80 levels", "");
        return Some(Slip { code: Code::TooDeep, ..slip });
    }
    if let Some(quotes) = open_string(text).filter(|quotes| quotes.start <= place.start) {
        return Some(lines::open_long_string(text, quotes));
    }
    let statement = statement_at(text, place.start);
    if is_repeat(message) {
        return Some(twice::slip(text, place, statement));
    }
    Some(lines::slip(text, statement))
}

fn is_repeat(message: &str) -> bool {
    message.starts_with("duplicate key") || message.starts_with("cannot extend")
}

/// If long quotes do not pair up, the first whose string runs over a table's header, another string, or to the end.
fn open_string(text: &str) -> Option<Range<usize>> {
    let unpaired = LONG_QUOTES.into_iter().filter(|quotes| text.matches(quotes).count() % 2 == 1);
    unpaired.filter_map(|quotes| opened_by(text, quotes)).min_by_key(|quotes| quotes.start)
}

fn opened_by(text: &str, quotes: &str) -> Option<Range<usize>> {
    let places: Vec<usize> = text.match_indices(quotes).map(|(at, _)| at).collect();
    let opens = |at: usize| text[..at].trim_end_matches(' ').ends_with('=');
    let overruns = |pair: &&[usize]| pair.get(1).is_none_or(|&end| opens(end) || text[pair[0]..end].contains("\n\n["));
    let start = places.chunks(2).find(overruns)?[0];
    opens(start).then_some(start..start + quotes.len())
}

fn is_toml(text: &str) -> bool {
    DeTable::parse(text).is_ok()
}

/// Whether a line looks like a header, or like a key and the start of its value.
fn starts_statement(line: &str) -> bool {
    let line = line.trim();
    let is_key = |letter: char| letter.is_alphanumeric() || "_-. ".contains(letter);
    match line.strip_prefix('[') {
        Some(rest) => rest.trim_start_matches(['[', ' ']).starts_with(char::is_alphabetic) && !rest.contains(','),
        None => line.split_once(['=', ':']).is_some_and(|(key, rest)| {
            key.starts_with(char::is_alphabetic) && key.chars().all(is_key) && !rest.starts_with('=')
        }),
    }
}

/// The statements of a text: each header, each key with its value, and each line that is neither.
pub fn statements(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    let mut at = 0;
    std::iter::from_fn(move || {
        at = text.len() - text.get(at..)?.trim_start().len();
        let statement = (at < text.len()).then(|| trimmed(text, at..statement_end(text, at)))?;
        at = statement.end;
        Some(statement)
    })
}

fn statement_at(text: &str, at: usize) -> Range<usize> {
    statements(text).take_while(|statement| statement.start <= at).last().unwrap_or(0..0)
}

/// A value runs on while a long string or a bracket is open, but not over the start of the next statement.
fn statement_end(text: &str, start: usize) -> usize {
    let first = &text[start..line_around(text, start).end];
    let (mut at, mut depth) = (start, 0_i32);
    if first.starts_with(['[', '#']) || !first.contains('=') {
        return start + first.len();
    }
    let mut in_table = false;
    while let Some(next) = text[at..].chars().next() {
        let rest = &text[at..];
        let line = || &rest[..rest.find('\n').unwrap_or(rest.len())];
        at += match next {
            '\n' => {
                let following = rest.trim_start().lines().next().unwrap_or("");
                let is_inner = in_table && !following.starts_with('[') && closes_table(rest);
                if depth <= 0 || following.is_empty() || starts_statement(following) && !is_inner {
                    break;
                }
                1
            }
            '#' => line().len(),
            '"' | '\'' => match LONG_QUOTES.into_iter().find(|quotes| rest.starts_with(quotes)) {
                Some(quotes) if !text[..at].ends_with(|before: char| !"=[, \n".contains(before)) => {
                    rest[3..].find(quotes).map_or(3, |end| end + 6)
                }
                _ => values::string_length(rest).unwrap_or_else(|| line().len()),
            },
            _ => {
                depth += i32::from("[{".contains(next)) - i32::from("]}".contains(next));
                in_table |= next == '{';
                next.len_utf8()
            }
        };
    }
    at
}

/// Whether the lines ahead close a `{` before they open one or start a table.
fn closes_table(rest: &str) -> bool {
    let mut ahead = rest.lines().take(40).take_while(|line| !line.starts_with('['));
    ahead.any(|line| line.matches('}').count() > line.matches('{').count())
}
