//! Small mods and rulesets that several commands' tests play.

use crate::Folder;

/// A folder with the mod `toy.toml`, which lays these rules over `pig`.
pub fn pig_mod(rules: &str) -> Folder {
    let manifest = "[mod]\nid = 'toy'\nname = 'Toy'\nversion = '1.0.0'\nformat = 1\nfor = 'pig'\n";
    Folder::new().file("toy.toml", format!("{manifest}{rules}"))
}

/// A folder with the ruleset `toy`, for two to three players, whose game is the step `play`.
pub fn ruleset(rules: &str) -> Folder {
    let manifest = "[ruleset]\nid = 'toy'\nname = 'Toy'\nversion = '1.0.0'\nformat = 1\n\
        [game]\nstart = 'play'\nseats = ['red', 'blue', 'green']\nmin_players = 2\nmax_players = 3\ndefault_players = 2\n";
    Folder::new().file("toy/ruleset.toml", format!("{manifest}{rules}"))
}

/// Fails in the games of `pig` where somebody loses a large stake.
pub const FAULTY: &str = r#"
[ability.jinx]
on = "before bust"
if = "player.at_stake >= 19"
do = 'fail "jinxed"'
"#;

/// The words of a command line that needs no quotes.
pub fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// Each line of a text, as JSON.
pub fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The first block of a page of the manual that is in this language and holds this text.
pub fn example<'a>(page: &'a str, language: &str, text: &str) -> &'a str {
    page.split("```").filter_map(|block| block.strip_prefix(language)).find(|block| block.contains(text)).unwrap()
}

/// A `PATH` that finds the binary under test first.
pub fn search_path() -> std::ffi::OsString {
    let ours = std::path::Path::new(env!("CARGO_BIN_EXE_houserule")).parent().unwrap().to_owned();
    std::env::join_paths([ours].into_iter().chain(std::env::split_paths(&std::env::var_os("PATH").unwrap()))).unwrap()
}
