//! `houserule explain`: an error code, a key or a function.

use serde_json::json;

use super::{Failure, Outcome, load, output};
use crate::author::explain::{meanings, reference, summary};
use crate::compile::{FUNCTIONS, keys};
use crate::shelf;
use crate::source::{Code, Diagnostic, Sources};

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
    let parts = meanings(&word);
    match (parts.is_empty(), json) {
        (true, _) => Err(unknown(&word, json)),
        (_, true) => output::json(&json!({ "code": word, "text": parts.join("\n") })),
        _ => output::text(parts.join("\n")),
    }
}

fn unknown(word: &str, json: bool) -> Failure {
    let mut sources = Sources::default();
    let keys = keys::TABLES.iter().flat_map(|(_, keys)| keys.iter().map(|(key, _)| *key));
    let known = Code::ALL.iter().map(|code| code.as_str()).chain(FUNCTIONS.iter().map(|it| it.name)).chain(keys);
    let error = Diagnostic::error(Code::UnknownName, format!("`{word}` is not an error code, a key or a function"))
        .label(shelf::typed("CODE", word, &mut sources), "")
        .help("`houserule explain` lists the codes")
        .suggest_near(word, known);
    load::refuse(&[error], &sources, &[], json)
}
