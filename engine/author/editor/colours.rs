//! Colours for the rule text inside a file's strings. The TOML around it is left to the editor.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use super::Editor;
use crate::source::Span;
use crate::syntax::Form;
use crate::syntax::tokens::{Sort, tokens};

/// A longer string stays in one colour, since finding a word's place in it takes as long as the string is.
const LONGEST_RULE: u32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum WordSort {
    Keyword,
    Step,
    /// Also a built-in function.
    Query,
    Kind,
    Entry,
    /// Also a setting or a zone.
    Field,
    Variable,
    Number,
    Text,
    Comment,
    Sign,
    /// A key of TOML.
    Key,
}

/// A stretch of one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Coloured {
    pub line: usize,
    pub column: usize,
    pub end_column: usize,
    pub sort: WordSort,
}

impl Editor {
    /// In the order of the file. No two overlap.
    pub fn colours(&self, file: &str) -> Vec<Coloured> {
        let (sources, mut all) = (self.sources(), BTreeMap::new());
        let Some(file) = sources.named(file) else { return Vec::new() };
        let is_here = |span: &Span| span.file == file && span.end.saturating_sub(span.start) <= LONGEST_RULE;
        let mut add = |span: Span, sort| {
            let place = sources.region(span);
            let (line, column, end_column) = (place.line, place.column, place.end_column);
            if place.end_line == line && column < end_column {
                all.insert((line, column), Coloured { line, column, end_column, sort });
            }
        };
        for (string, form) in self.index.strings.iter().filter(|(span, _)| is_here(span)) {
            let (text, mut words) = (sources.snippet(string.within(0..LONGEST_RULE as usize)), Vec::new());
            let each = if *form == Form::Text { in_text } else { in_code };
            each(&text, 0..text.len(), &mut words);
            words.into_iter().for_each(|(range, sort)| add(string.within(range), sort));
        }
        for mention in self.index.mentions.iter().filter(|it| is_here(&it.span)) {
            add(mention.span, self.sort_of(&mention.symbol));
        }
        let mut all: Vec<Coloured> = all.into_values().collect();
        all.dedup_by(|next, last| next.line == last.line && next.column < last.end_column);
        all
    }
}

/// The words of the language, which are names wherever the index says so.
pub(super) const KEYWORDS: &str = "if then else for in where by let and or not true false none is as while repeat \
    return break may ask from menu label prefer together random can during every entries create move to top of reveal \
    conceal shuffle delete say grant until end game won revoke cancel stop resolve fail expect promise option";

fn in_code(text: &str, range: Range<usize>, out: &mut Vec<(Range<usize>, WordSort)>) {
    for token in tokens(text, range) {
        let sort = match token.sort {
            Sort::Text => {
                in_text(text, token.range(), out);
                continue;
            }
            Sort::Word if KEYWORDS.split(' ').any(|word| word == token.text) => WordSort::Keyword,
            Sort::Word => WordSort::Variable,
            Sort::Number => WordSort::Number,
            Sort::Comment => WordSort::Comment,
            Sort::Sign => WordSort::Sign,
        };
        out.push((token.range(), sort));
    }
}

/// What stands between braces is code. A text in there has the other sort of quotes, so this nests at most twice.
fn in_text(text: &str, range: Range<usize>, out: &mut Vec<(Range<usize>, WordSort)>) {
    let (mut plain, mut at) = (range.start, range.start);
    while let Some(open) = text[at..range.end].find('{').map(|found| at + found) {
        if text[open..range.end].starts_with("{{") {
            at = open + 2;
            continue;
        }
        let Some(close) = text[open..range.end].find('}').map(|found| open + found) else { break };
        out.extend([(plain..open, WordSort::Text), (open..open + 1, WordSort::Sign)]);
        in_code(text, open + 1..close + 1, out);
        (plain, at) = (close + 1, close + 1);
    }
    out.push((plain..range.end, WordSort::Text));
}
