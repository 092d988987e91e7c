//! The host's own mods and games, as files. Bytes that are not text travel in Base64.

use serde::{Deserialize, Serialize};

/// A mod or a game of the host's own.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Work {
    /// Its file or its folder.
    pub place: String,
    pub id: String,
    pub title: String,
    pub doc: String,
    /// The ruleset that a mod is for. For a game, its own place.
    pub ruleset: String,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct AtPlace {
    pub place: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OpenWork {
    pub work: Work,
    /// Its manifest first.
    pub files: Vec<WorkFile>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct WorkFile {
    /// Inside the work.
    pub path: String,
    /// Changes whenever the file does.
    pub stamp: u32,
    /// With `\n` between lines. None for a picture.
    pub text: Option<String>,
}

/// Writes one file of a work. With neither `text` nor `base64`, it removes the file.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SaveFile {
    pub place: String,
    pub path: String,
    /// That of the file which the asker has seen, if there was one. Any other file is left as it is.
    pub stamp: Option<u32>,
    pub text: Option<String>,
    pub base64: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SavedFile {
    pub written: bool,
    /// What is there now.
    pub file: Option<WorkFile>,
}

/// Where a new work comes from.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Origin {
    /// A `.toml` or a `.zip`.
    File {
        name: String,
        base64: String,
    },
    /// What follows the `=` of a shared link.
    Link {
        link: String,
    },
    Template {
        ruleset: String,
        template: String,
        name: String,
    },
    /// A copy of a bundled or installed mod.
    Copy {
        ruleset: String,
        copy: String,
    },
    Game {
        game: String,
    },
}
