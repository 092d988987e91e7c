//! All the games of one server, and the folder that keeps them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use super::card::Card;
use super::catalogue::Catalogue;
use super::refusal::{Refusal, Reply};
use super::room::Room;
use super::secret::Secret;
use crate::cli::output;
use crate::cli::saved::{Existing, SaveFile, SavedGame};

pub struct Hall {
    pub catalogue: Catalogue,
    folder: PathBuf,
    key: Secret,
    /// Locked, so that a second server leaves the folder alone.
    _key_file: SaveFile,
    rooms: RwLock<Vec<Arc<Room>>>,
}

impl Hall {
    /// Reads the cards in a folder. A save is not opened until somebody sits down at it.
    pub fn open(folder: PathBuf, catalogue: Catalogue) -> Reply<Self> {
        let cannot = |error| Refusal::broken(format_args!("cannot keep games in {}: {error}", folder.display()));
        std::fs::create_dir_all(&folder).map_err(cannot)?;
        let (key, _key_file) = host_key(&folder.join("host.key"))?;
        let mut rooms = Vec::new();
        for entry in std::fs::read_dir(&folder).map_err(cannot)? {
            let path = entry.map_err(cannot)?.path();
            if path.extension().is_some_and(|ending| ending == "seats") {
                match Card::read(&path) {
                    Ok(card) => rooms.push(Room::new(card, path.with_extension("save"))),
                    Err(refusal) => output::note(format_args!("warning: {}", refusal.message)),
                }
            }
        }
        rooms.sort_by_key(|room| room.card.created);
        Ok(Self { catalogue, folder, key, _key_file, rooms: RwLock::new(rooms) })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn key(&self) -> Secret {
        self.key
    }

    /// Keeps a game that has just been started.
    pub fn add(&self, mut saved: SavedGame) -> Reply<Card> {
        let card = Card::new(&saved);
        let path = self.folder.join(&card.id).with_extension("save");
        saved.keep_in(&path)?;
        card.write(&path.with_extension("seats"))?;
        drop(saved);
        self.rooms.write().unwrap_or_else(PoisonError::into_inner).push(Room::new(card.clone(), path));
        Ok(card)
    }

    /// The newest first.
    pub fn cards(&self) -> Vec<Card> {
        self.rooms().iter().rev().map(|room| room.card.clone()).collect()
    }

    pub fn room(&self, id: &str) -> Reply<Arc<Room>> {
        let room = self.rooms().iter().find(|room| room.card.id == id).cloned();
        room.ok_or_else(|| Refusal::unfit("There is no such game."))
    }

    pub fn seat(&self, token: Secret) -> Reply<(Arc<Room>, usize)> {
        let found = self.rooms().iter().find_map(|room| Some((room.clone(), room.card.seat_of(token)?)));
        found.ok_or_else(|| Refusal::forbidden("This link is not a seat at this table. Ask the host for yours."))
    }

    fn rooms(&self) -> impl std::ops::Deref<Target = Vec<Arc<Room>>> {
        self.rooms.read().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The same from one run to the next, so that the host's link keeps working.
fn host_key(path: &Path) -> Reply<(Secret, SaveFile)> {
    if !path.exists() {
        let key = Secret::fresh();
        return Ok((key, SaveFile::create(path, key.to_string().as_bytes(), Existing::Refuse)?));
    }
    let (file, bytes) = SaveFile::open(path)?;
    let key = Secret::parse(String::from_utf8_lossy(&bytes).trim());
    let damaged = || Refusal::broken(format_args!("{} is damaged; delete it to get a new link", path.display()));
    Ok((key.ok_or_else(damaged)?, file))
}
