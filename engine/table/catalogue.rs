//! The rulesets and mods that the launch page offers: bundled, installed, or named on the command line.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::args::Changes;
use crate::cli::seats::Seat;
use crate::cli::{Failure, Outcome, load};
use crate::disk;
use crate::package::Manifest;
use crate::shelf::{self, Named, Request};

/// A mod with this many files is listed before smaller ones.
const LARGE_FILES: usize = 12;

pub struct Catalogue {
    /// From the command line.
    ruleset: Option<String>,
    changes: Changes,
}

#[derive(Serialize)]
struct Offer {
    /// As the command line would name it.
    id: String,
    name: String,
    doc: String,
    mods: Vec<Offer>,
}

impl Catalogue {
    /// Insists that what was named exists. Its mistakes are for the page to show.
    pub fn new(ruleset: Option<String>, changes: Changes, json: bool) -> Outcome<Self> {
        if let Some(ruleset) = &ruleset {
            let request = Request { ruleset: ruleset.clone(), mods: changes.mods.clone(), sets: Vec::new() };
            shelf::recipe(disk::store(), &request)
                .map_err(|why| load::refuse(&why.diagnostics, &why.sources, &[], json))?;
        } else if !changes.mods.is_empty() || !changes.sets.is_empty() {
            return Err(Failure::Usage("--mod and --set need a ruleset".to_owned()));
        }
        Ok(Self { ruleset, changes })
    }

    /// Read afresh each time, so that a new mod needs no restart.
    pub fn listing(&self) -> Value {
        let mut rulesets: Vec<Offer> = self.rulesets().iter().map(|ruleset| self.offer(ruleset)).collect();
        // The ruleset with the most mods is the likeliest to be wanted.
        rulesets.sort_by_key(|offer| std::cmp::Reverse(offer.mods.len()));
        let ruleset = self.ruleset.as_ref().or(rulesets.first().map(|offer| &offer.id));
        json!({
            "chosen": { "ruleset": ruleset, "mods": self.changes.mods, "sets": self.changes.sets },
            "rulesets": rulesets,
            "players": Seat::all().map(Seat::name).collect::<Vec<_>>(),
        })
    }

    /// Whether these are all on offer. A page cannot have any other path read.
    pub fn holds(&self, ruleset: &str, mods: &[String]) -> bool {
        self.rulesets().iter().any(|id| id == ruleset) && {
            let offered = self.offer(ruleset).mods;
            mods.iter().all(|id| offered.iter().any(|offer| offer.id == *id))
        }
    }

    fn rulesets(&self) -> Vec<String> {
        let mut ids: Vec<String> = shelf::rulesets().into_iter().map(|found| found.id).collect();
        ids.extend(self.ruleset.clone().filter(|named| !ids.contains(named)));
        ids
    }

    fn offer(&self, ruleset: &str) -> Offer {
        let request = Request { ruleset: ruleset.to_owned(), ..Request::default() };
        let Ok(Named { recipe, shelves, .. }) = shelf::recipe(disk::store(), &request) else {
            return Offer::new(ruleset, None);
        };
        let manifest = Manifest::peek(&recipe.ruleset);
        let mut shelved = manifest.as_ref().map_or_else(Vec::new, |manifest| shelves.mods(&manifest.id));
        // The host's own mods come first, then whole expansions, then the rest by id.
        shelved.sort_by_key(|found| (found.bundled, std::cmp::Reverse(found.files.files.len() / LARGE_FILES)));
        let named = self.changes.mods.iter().filter(|_| self.ruleset.as_deref() == Some(ruleset));
        let at_paths = named.filter(|&name| shelved.iter().all(|found| found.id != *name));
        let mut mods: Vec<Offer> = at_paths
            .map(|path| {
                Offer::new(
                    path,
                    shelf::package_at(&*crate::disk::store(), Path::new(path)).as_ref().and_then(Manifest::peek),
                )
            })
            .collect();
        mods.extend(shelved.into_iter().map(|found| Offer::new(&found.id, found.manifest)));
        // Where the ruleset was named by way of a mod, that mod is the thing on offer.
        Offer { mods, ..Offer::new(ruleset, recipe.mods.first().and_then(Manifest::peek).or(manifest)) }
    }
}

impl Offer {
    fn new(id: &str, manifest: Option<Manifest>) -> Self {
        let (name, doc) = manifest.map_or((id.to_owned(), "It cannot be read.".to_owned()), |it| (it.name, it.doc));
        Self { id: id.to_owned(), name, doc, mods: Vec::new() }
    }
}
