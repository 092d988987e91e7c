//! docs/reference.md, made from the tables that the checker reads.

use crate::compile::{FUNCTIONS, keys};
use crate::package::{MANIFEST_KEYS, RELATIVE_CHANGES};
use crate::source::Code;

const OPENING: &str = "\
# Reference

Every key, function and error code. [The language](language.md) and [mods](mods.md) say how they fit together, and
`houserule explain WORD` looks one up. This page is the output of `houserule explain --all`.

## Keys

Any table may also have `doc`, a line that says what it is for.
";

/// Each sort of table, with its keys and what they mean.
pub fn tables() -> impl Iterator<Item = (&'static str, &'static [(&'static str, &'static str)])> {
    let packages = [("`[mod]`, `[ruleset]` and `[library]`", MANIFEST_KEYS), ("A relative change", RELATIVE_CHANGES)];
    packages.into_iter().chain(keys::TABLES.iter().copied())
}

pub fn page() -> String {
    let mut page = OPENING.to_owned();
    for (title, keys) in tables() {
        page += &table(&format!("### {title}"), "Key", keys.iter().map(|&(key, means)| (format!("`{key}`"), means)));
    }
    let functions = FUNCTIONS.iter().map(|function| (format!("`{}`", function.signature()), function.gives));
    page += &table("## Functions\n\nAn arg in square brackets may be left out.", "Function", functions);
    let codes = Code::ALL.iter().map(|code| code.as_str());
    let codes = codes.map(|code| (format!("[`{code}`](errors.md#{code})"), super::summary(code)));
    page + table("## Error codes", "Code", codes).as_str()
}

fn table(heading: &str, column: &str, rows: impl Iterator<Item = (String, &'static str)>) -> String {
    let rows: String = rows.map(|(name, means)| format!("| {name} | {} |\n", means.replace('|', "\\|"))).collect();
    format!("\n{heading}\n\n| {column} | Means |\n|---|---|\n{rows}")
}
