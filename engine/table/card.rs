//! What the table knows of a game besides its save: its links, and what each seat always passes on.

use std::path::Path;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::refusal::{Refusal, Reply};
use super::secret::Secret;
use crate::cli::saved::{Existing, SaveFile, SavedGame};
use crate::cli::seats::Seat;
use crate::package::{Manifest, Role};

#[derive(Clone, Serialize, Deserialize)]
pub struct Card {
    pub id: String,
    pub title: String,
    /// In seconds since 1970.
    pub created: u64,
    pub seats: Vec<Place>,
    /// Grows when answers are taken back or replayed, after which decision numbers and lines of the log come again.
    pub edition: u64,
    /// How often the rules have been replaced.
    pub replays: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    pub name: String,
    /// None for a bot.
    pub token: Option<Secret>,
    /// Classes of prompt.
    pub passes: Vec<String>,
}

impl Card {
    pub fn new(saved: &SavedGame) -> Self {
        let (program, created) = (saved.rules().program(), UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
        let place = |(name, seat): (&String, &Seat)| Place {
            name: name.clone(),
            token: (*seat == Seat::Human).then(Secret::fresh),
            passes: Vec::new(),
        };
        Self {
            id: format!("{created}-{:08x}", rand::random::<u32>()),
            title: [vec![program.name.clone()], mod_names(saved)].concat().join(" + "),
            created,
            seats: program.seats.iter().zip(saved.seats()).map(place).collect(),
            edition: 0,
            replays: 0,
        }
    }

    pub fn read(path: &Path) -> Reply<Self> {
        let card = serde_json::from_slice(&SaveFile::read(path)?);
        card.map_err(|error| Refusal::broken(format_args!("{} is damaged: {error}", path.display())))
    }

    pub fn write(&self, path: &Path) -> Reply<()> {
        SaveFile::create(path, &serde_json::to_vec(self).map_err(Refusal::broken)?, Existing::Replace)?;
        Ok(())
    }

    /// Counted from 1.
    pub fn seat_of(&self, token: Secret) -> Option<usize> {
        Some(self.seats.iter().position(|place| place.token == Some(token))? + 1)
    }

    pub fn passes(&self, seat: usize) -> &[String] {
        self.seats.get(seat - 1).map_or(&[], |place| &place.passes)
    }
}

/// The mods that were asked for.
pub fn mod_names(saved: &SavedGame) -> Vec<String> {
    let manifests = saved.rules().recipe().mods.iter().filter_map(Manifest::peek);
    manifests.filter(|manifest| manifest.role == Role::Mod).map(|manifest| manifest.name).collect()
}
