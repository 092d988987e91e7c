//! `houserule explain`: an error code, a key or a function.

mod reference;

use serde_json::json;

use super::{Failure, Outcome, find, load, output};
use crate::compile::{FUNCTIONS, keys};
use crate::source::{Code, Diagnostic, Sources};

/// A section for each code. Its first paragraph is one line.
const ERRORS: &str = include_str!("../../../docs/errors.md");

#[derive(clap::Args)]
pub struct Args {
    /// An error code such as `unknown-name`, a key such as `once_per`, or a function. Leave it out to list the codes
    #[arg(value_name = "CODE")]
    word: Option<String>,

    /// Print the reference manual: every key, function and code
    #[arg(long, conflicts_with_all = ["word", "json"])]
    all: bool,

    /// Write JSON, for programs to read
    #[arg(long)]
    json: bool,
}

pub fn run(Args { word, all, json }: Args) -> Outcome {
    let Some(word) = word else {
        let codes = Code::ALL.iter().map(|code| code.as_str());
        return match (all, json) {
            (true, _) => output::text(reference::page()),
            (_, true) => output::json(&codes.collect::<Vec<_>>()),
            _ => codes.into_iter().try_for_each(|code| output::line(format_args!("{code:<18} {}", summary(code)))),
        };
    };
    // A report's heading may be pasted whole.
    let word = word.rsplit('[').next().unwrap_or(&word).trim_end_matches(']').to_lowercase();
    let parts: Vec<String> = error(&word).into_iter().chain(vocabulary(&word)).collect();
    match (parts.is_empty(), json) {
        (true, _) => Err(unknown(&word, json)),
        (_, true) => output::json(&json!({ "code": word, "text": parts.join("\n") })),
        _ => output::text(parts.join("\n")),
    }
}

fn section(code: &str) -> Option<&'static str> {
    ERRORS.split("\n## ").find_map(|section| section.strip_prefix(code)?.strip_prefix("\n\n"))
}

fn summary(code: &str) -> &'static str {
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

fn unknown(word: &str, json: bool) -> Failure {
    let mut sources = Sources::default();
    let keys = keys::TABLES.iter().flat_map(|(_, keys)| keys.iter().map(|(key, _)| *key));
    let known = Code::ALL.iter().map(|code| code.as_str()).chain(FUNCTIONS.iter().map(|it| it.name)).chain(keys);
    let error = Diagnostic::error(Code::UnknownName, format!("`{word}` is not an error code, a key or a function"))
        .label(find::typed("CODE", word, &mut sources), "")
        .help("`houserule explain` lists the codes")
        .suggest_near(word, known);
    load::refuse(&[error], &sources, &[], json)
}
