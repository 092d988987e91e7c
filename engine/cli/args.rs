//! The arguments that say which rules a command is about.

use crate::shelf::Request;

/// A ruleset, its mods and its settings.
#[derive(Clone, Debug, clap::Args)]
pub struct RulesArgs {
    /// A bundled ruleset's id, or a ruleset's folder
    pub ruleset: String,

    #[command(flatten)]
    pub changes: Changes,

    /// Write JSON, for programs to read
    #[arg(long)]
    pub json: bool,
}

/// What is laid over a ruleset.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Changes {
    /// Load a mod, by its id or its path
    #[arg(long = "mod", value_name = "NAME|PATH")]
    pub mods: Vec<String>,

    /// Choose a setting, or set any field by its path
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = assignment)]
    pub sets: Vec<String>,
}

impl RulesArgs {
    pub fn request(&self) -> Request {
        Request { ruleset: self.ruleset.clone(), mods: self.changes.mods.clone(), sets: self.changes.sets.clone() }
    }
}

fn assignment(text: &str) -> Result<String, &'static str> {
    match text.split_once('=') {
        Some((key, _)) if !key.trim().is_empty() => Ok(text.to_owned()),
        _ => Err("write a name, `=` and a value, with no spaces between them"),
    }
}
