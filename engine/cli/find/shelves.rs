//! Where mods and libraries are looked for by id.

use std::path::{Path, PathBuf};

use super::place::{Found, Place};
use crate::package::{Files, Role, Shelf};

#[derive(Default)]
pub struct Shelves {
    pub skip_bundled_tests: bool,
    /// The folder that holds a ruleset which was given by its path.
    beside_ruleset: Option<PathBuf>,
    /// The folders that hold mods which were given by their paths.
    beside_mods: Vec<PathBuf>,
}

/// Where a user keeps mods for use from any folder.
fn install_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("houserule").join("mods"))
}

impl Shelves {
    /// The mods for a ruleset, by id. Of two with one id, the one that `--mod` would find.
    pub fn mods(&self, ruleset: &str) -> Vec<Found> {
        let places = self.mod_places(ruleset);
        let mut mods: Vec<Found> = places.iter().flat_map(Place::packages).filter(|it| is_for(it, ruleset)).collect();
        mods.sort_by(|a, b| a.id.cmp(&b.id));
        mods.dedup_by(|a, b| a.id == b.id);
        mods
    }

    /// The path of a different mod with this id, which the user keeps but `--mod ID` passes over.
    pub(super) fn hidden_by(&self, chosen: &Files, ruleset: &str, id: &str) -> Option<String> {
        let places = self.mod_places(ruleset);
        let mut kept = places.iter().filter(|place| matches!(place, Place::Disk(_))).flat_map(Place::packages);
        let Files { folder, files, .. } =
            kept.find(|it| it.id == id && is_for(it, ruleset) && !it.files.same_as(chosen))?.files;
        Some(if let [only] = &files[..] { format!("{folder}{}", only.path) } else { folder })
    }

    pub(super) fn look_beside_ruleset(&mut self, folder: &Path) {
        let whole = || Path::new(".").join(folder).canonicalize().ok()?.parent().map(Path::to_owned);
        self.beside_ruleset = folder.file_name().and(folder.parent()).map(Path::to_owned).or_else(whole);
    }

    pub(super) fn look_beside_mod(&mut self, path: &Path) {
        self.beside_mods.extend(path.parent().map(Path::to_owned));
        self.beside_mods.sort();
        self.beside_mods.dedup();
    }

    fn mod_places(&self, ruleset: &str) -> Vec<Place> {
        let project = self.beside_ruleset.as_deref().filter(|folder| folder.ends_with("rulesets"));
        let own = project.map(|folder| Place::Disk(folder.with_file_name("mods").join(ruleset)));
        let installed = [Some(PathBuf::from("mods")), install_folder()].into_iter().flatten();
        let installed = installed.flat_map(|folder| [folder.join(ruleset), folder]).map(Place::Disk);
        own.into_iter().chain(Place::bundled_mods(ruleset)).chain(installed).collect()
    }
}

impl Shelf for Shelves {
    fn find(&self, ruleset: &str, id: &str) -> Option<Files> {
        let first = |places: Vec<Place>, fits: &dyn Fn(&Found) -> bool| {
            places.iter().flat_map(Place::packages).find(|found| found.id == id && fits(found))
        };
        let libraries = self.beside_ruleset.clone().map(Place::Disk).into_iter().chain([Place::RULESETS]);
        let found = first(self.mod_places(ruleset), &|found| is_for(found, ruleset))
            .or_else(|| first(self.beside_mods.iter().cloned().map(Place::Disk).collect(), &|it| is_for(it, ruleset)))
            .or_else(|| first(libraries.collect(), &|found| found.role().is_none_or(|role| role == Role::Library)));
        let mut files = found?.files;
        if self.skip_bundled_tests {
            super::drop_bundled_tests(&mut files);
        }
        Some(files)
    }

    fn ids(&self, ruleset: &str) -> Vec<String> {
        self.mods(ruleset).into_iter().map(|found| found.id).collect()
    }
}

/// A mod that cannot be read might be for any ruleset.
fn is_for(found: &Found, ruleset: &str) -> bool {
    found.manifest.as_ref().is_none_or(|manifest| {
        let meant = &manifest.rulesets;
        manifest.role == Role::Mod && (meant.is_empty() || meant.iter().any(|meant| meant.id == ruleset))
    })
}
