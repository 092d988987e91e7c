//! The rulesets and mods that the launch page offers: bundled, installed, or named on the command line.

use std::path::Path;

use super::Shelf;
use crate::package::Manifest;
use crate::protocol::{Catalogue, Chosen, Listing, Package};
use crate::session::Seat;
use crate::shelf::{self, Named, Request};

/// A mod with this many files is listed before smaller ones.
const LARGE_FILES: usize = 12;

impl Shelf {
    /// Read afresh each time, so that a new mod needs no restart.
    pub fn catalogue(&self, games: Vec<Listing>) -> Catalogue {
        let mut rulesets: Vec<Package> = self.rulesets().iter().map(|ruleset| self.offer(ruleset)).collect();
        // The ruleset with the most mods is the likeliest to be wanted.
        rulesets.sort_by_key(|offer| std::cmp::Reverse(offer.mods.len()));
        let Request { ruleset, mods, sets } = self.offered.clone();
        let first = rulesets.first().map(|offer| offer.id.clone()).filter(|_| ruleset.is_empty());
        let players = Seat::all().map(|seat| seat.name().to_owned()).collect();
        Catalogue { chosen: Chosen { ruleset: first.unwrap_or(ruleset), mods, sets }, rulesets, players, games }
    }

    /// Whether these are all on offer. A page cannot have any other path read.
    pub(super) fn holds(&self, ruleset: &str, mods: &[String]) -> bool {
        self.rulesets().iter().any(|id| id == ruleset) && {
            let offered = self.offer(ruleset).mods;
            mods.iter().all(|id| offered.iter().any(|offer| offer.id == *id))
        }
    }

    fn rulesets(&self) -> Vec<String> {
        let mut ids: Vec<String> = shelf::rulesets().into_iter().map(|found| found.id).collect();
        ids.extend(Some(self.offered.ruleset.clone()).filter(|named| !named.is_empty() && !ids.contains(named)));
        ids
    }

    fn offer(&self, ruleset: &str) -> Package {
        let request = Request { ruleset: ruleset.to_owned(), ..Request::default() };
        let Ok(Named { recipe, shelves, .. }) = shelf::recipe(self.store.clone(), &request) else {
            return package(ruleset, None, true);
        };
        let manifest = Manifest::peek(&recipe.ruleset);
        let mut shelved = manifest.as_ref().map_or_else(Vec::new, |manifest| shelves.mods(&manifest.id));
        // The host's own mods come first, then whole expansions, then the rest by id.
        shelved.sort_by_key(|found| (found.bundled, std::cmp::Reverse(found.files.files.len() / LARGE_FILES)));
        let named = self.offered.mods.iter().filter(|_| self.offered.ruleset == ruleset);
        let at_paths = named.filter(|&name| shelved.iter().all(|found| found.id != *name));
        let at = |path: &String| shelf::package_at(&*self.store, Path::new(path)).as_ref().and_then(Manifest::peek);
        let mut mods: Vec<Package> = at_paths.map(|path| package(path, at(path), true)).collect();
        mods.extend(shelved.into_iter().map(|found| package(&found.id, found.manifest, !found.bundled)));
        // Where the ruleset was named by way of a mod, that mod is the thing on offer.
        Package {
            mods,
            ..package(ruleset, recipe.mods.first().and_then(Manifest::peek).or(manifest), shelf::is_path(ruleset))
        }
    }
}

fn package(id: &str, manifest: Option<Manifest>, own: bool) -> Package {
    let requires = manifest.iter().flat_map(|it| &it.requires).map(|required| required.id.clone()).collect();
    let unread = || (id.to_owned(), "It cannot be read.".to_owned(), None);
    let (name, doc, group) = manifest.map_or_else(unread, |it| (it.name, it.doc, it.group));
    let group = if own { "Your own".to_owned() } else { group.unwrap_or_else(|| "Variants".to_owned()) };
    Package { id: id.to_owned(), name, doc, group, requires, own, mods: Vec::new() }
}
