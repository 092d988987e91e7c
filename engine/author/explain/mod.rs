//! Explains an error code, a key or a function.

pub mod reference;

use crate::compile::FUNCTIONS;

/// A section for each code. Its first paragraph is one line.
const ERRORS: &str = include_str!("../../../docs/errors.md");

/// All that a word means. Empty if it is no code, key or function.
pub fn meanings(word: &str) -> Vec<String> {
    error(word).into_iter().chain(vocabulary(word)).collect()
}

fn section(code: &str) -> Option<&'static str> {
    ERRORS.split("\n## ").find_map(|section| section.strip_prefix(code)?.strip_prefix("\n\n"))
}

pub fn summary(code: &str) -> &'static str {
    section(code).and_then(|section| section.lines().next()).unwrap_or("")
}

/// A code's section, with its examples indented in place of fenced.
fn error(code: &str) -> Option<String> {
    let (section, mut text, mut is_example) = (section(code)?, format!("{code}: "), false);
    for line in section.trim_end().lines() {
        if line.starts_with("```") {
            is_example = !is_example;
        } else {
            text += &format!("{}{line}\n", if is_example && !line.is_empty() { "    " } else { "" });
        }
    }
    if !section.contains("[mod]") {
        text.extend(ERRORS.lines().filter(|line| line.contains("no `[mod]`")).map(|note| format!("\n{note}\n")));
    }
    Some(text)
}

fn vocabulary(word: &str) -> Option<String> {
    let functions = FUNCTIONS.iter().filter(|function| function.name == word);
    let functions = functions.map(|function| format!("{}\n    {}\n", function.signature(), function.gives));
    let keys = reference::tables().flat_map(|(title, keys)| {
        keys.iter().filter(|(key, _)| *key == word).map(move |(key, means)| format!("{title}\n    {key}: {means}\n"))
    });
    Some(functions.chain(keys).collect::<String>()).filter(|text| !text.is_empty())
}
