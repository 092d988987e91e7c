//! Where mods and libraries are looked for by id.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::bundled::{Bundle, is_bundled};
use super::store::{has_manifest, within};
use super::zipped::is_zip;
use super::{Entry, Store, package_at};
use crate::package::{FileKind, Files, Manifest, Role, Shelf};

/// A package in some place. One whose manifest cannot be read goes by the name of its file.
#[derive(Clone)]
pub struct Found {
    pub id: String,
    pub manifest: Option<Manifest>,
    pub files: Files,
    pub bundled: bool,
}

/// The packages of some folders by id, the first choice first.
type Index = BTreeMap<String, Vec<Found>>;

/// Each folder is read once, when it is first needed.
pub struct Shelves {
    pub(super) store: Arc<dyn Store>,
    /// The folder that holds a ruleset which was given by its path.
    beside_ruleset: Option<PathBuf>,
    /// The folders that hold mods which were given by their paths.
    beside_mods: BTreeSet<PathBuf>,
    /// What bundled packages require. They were written for the bundled package of that id, whatever is installed.
    required_by_bundled: Mutex<BTreeSet<String>>,
    project: OnceLock<Index>,
    installed: OnceLock<Index>,
    neighbours: OnceLock<Index>,
}

/// The bundled rulesets, by id.
pub fn rulesets() -> Vec<Found> {
    let found = Bundle::rulesets().all().map(|files| Found::new(files, ""));
    found.filter(|found| found.is(Role::Ruleset)).collect()
}

impl Found {
    fn new(files: Files, name: &str) -> Self {
        let manifest = Manifest::peek(&files);
        let id = manifest.as_ref().map_or_else(|| Files::id_from_name(name), |manifest| manifest.id.clone());
        Self { id, manifest, bundled: is_bundled(&files), files }
    }

    /// One that cannot be read might be anything.
    fn is(&self, role: Role) -> bool {
        self.manifest.as_ref().is_none_or(|manifest| manifest.role == role)
    }

    fn is_mod_for(&self, ruleset: &str) -> bool {
        let meant = self.manifest.as_ref().map_or(&[][..], |manifest| &manifest.rulesets);
        self.is(Role::Mod) && (meant.is_empty() || meant.iter().any(|meant| meant.id == ruleset))
    }
}

impl Shelves {
    pub(super) fn new(store: Arc<dyn Store>) -> Self {
        Self {
            store,
            beside_ruleset: None,
            beside_mods: BTreeSet::new(),
            required_by_bundled: Mutex::default(),
            project: OnceLock::new(),
            installed: OnceLock::new(),
            neighbours: OnceLock::new(),
        }
    }

    /// The mods for a ruleset, by id. Of two with one id, the one that `--mod` would find.
    pub fn mods(&self, ruleset: &str) -> Vec<Found> {
        let kept = [self.project(ruleset), self.installed(ruleset)].into_iter().flat_map(Index::values).flatten();
        let bundled = Bundle::mods(ruleset).all().map(|files| Found::new(files, ""));
        let mut mods: Vec<Found> = kept.filter(|it| it.is_mod_for(ruleset)).cloned().chain(bundled).collect();
        mods.sort_by(|a, b| a.id.cmp(&b.id));
        mods.dedup_by(|later, first| {
            if later.id == first.id && later.bundled && later.files.same_as(&first.files) {
                std::mem::swap(later, first);
            }
            later.id == first.id
        });
        mods
    }

    /// The package that the user means by an id, whatever the bundled mods named before it require.
    pub(super) fn find_named(&self, ruleset: &str, id: &str) -> Option<Files> {
        self.required_by_bundled.lock().unwrap_or_else(PoisonError::into_inner).remove(id);
        self.find(ruleset, id)
    }

    /// A line on a different mod with this id, which `--mod ID` passes over.
    pub(super) fn passed_over(&self, chosen: &Files, ruleset: &str, id: &str) -> Option<String> {
        let is_own = !is_bundled(chosen) && pick(self.project(ruleset), ruleset, id).is_none();
        let mut installed = self.installed(ruleset).get(id)?.iter().filter(|it| it.is_mod_for(ruleset));
        let start = format!("there are two mods called `{id}`, and the one at");
        match installed.find(|it| !it.files.same_as(chosen)) {
            Some(other) => Some(format!("{start} {} is not loaded; to load it, give its path", other.files.place())),
            None => Bundle::mods(ruleset)
                .get(id)
                .filter(|_| is_own)
                .map(|_| format!("{start} {} is loaded; give it another id to use the bundled one", chosen.place())),
        }
    }

    pub(super) fn look_beside_ruleset(&mut self, folder: &Path) {
        let whole = || self.store.full_path(folder)?.parent().map(Path::to_owned);
        self.beside_ruleset = folder.file_name().and(folder.parent()).map(Path::to_owned).or_else(whole);
    }

    pub(super) fn look_beside_mod(&mut self, path: &Path) {
        if path.parent().is_some_and(|folder| self.beside_mods.insert(folder.to_owned())) {
            self.neighbours.take();
        }
    }

    /// The mods in X/mods/RULESET, if the ruleset was given as X/rulesets/RULESET.
    fn project(&self, ruleset: &str) -> &Index {
        let project = self.beside_ruleset.as_deref().filter(|folder| folder.ends_with("rulesets"));
        self.project.get_or_init(|| self.index(project.map(|folder| folder.with_file_name("mods").join(ruleset))))
    }

    fn installed(&self, ruleset: &str) -> &Index {
        let folders = || self.store.installed().into_iter().flat_map(|folder| [folder.join(ruleset), folder]);
        self.installed.get_or_init(|| self.index(folders()))
    }

    fn index(&self, folders: impl IntoIterator<Item = PathBuf>) -> Index {
        let mut index = Index::new();
        for folder in folders {
            let mut names = self.store.names(&folder);
            names.sort();
            for found in names.iter().filter_map(|name| Some(Found::new(self.read(&folder, name)?, name))) {
                index.entry(found.id.clone()).or_default().push(found);
            }
        }
        index
    }

    /// The package that has this name: a TOML file, a folder or a zip.
    fn read(&self, folder: &Path, name: &str) -> Option<Files> {
        let (store, path) = (&*self.store, folder.join(name));
        match (FileKind::of(name), store.entry(&path)?) {
            (FileKind::Litter, _) => None,
            (FileKind::Toml, Entry::File) => Some(store.file(&path)),
            (_, Entry::Folder) if has_manifest(store, &path) => Some(store.folder(&path)),
            // A folder of one ruleset's mods is no package, even if it holds only one.
            (_, Entry::Folder) if Bundle::rulesets().get(name).is_some() => None,
            (_, Entry::Folder) => within(store, &path).ok().filter(|files| Manifest::peek(files).is_some()),
            (_, Entry::File) if is_zip(name) => package_at(store, &path),
            _ => None,
        }
    }

    /// A user's mod keeps its id when a later release bundles one of that id.
    fn installed_or_bundled(&self, ruleset: &str, id: &str) -> Option<Files> {
        let mut required = self.required_by_bundled.lock().unwrap_or_else(PoisonError::into_inner);
        let installed = || pick(self.installed(ruleset), ruleset, id);
        let Some(bundled) = Bundle::mods(ruleset).get(id) else { return installed() };
        let own = (!required.contains(id)).then(installed).flatten().filter(|own| !own.same_as(&bundled));
        own.or_else(|| {
            required.extend(Manifest::peek(&bundled).into_iter().flat_map(|it| it.requires).map(|it| it.id));
            Some(bundled)
        })
    }

    fn library(&self, id: &str) -> Option<Files> {
        let own = self.index(self.beside_ruleset.clone()).remove(id).into_iter().flatten();
        let bundled = Bundle::rulesets().get(id).map(|files| Found::new(files, id));
        Some(own.chain(bundled).find(|found| found.is(Role::Library))?.files)
    }
}

fn pick(index: &Index, ruleset: &str, id: &str) -> Option<Files> {
    Some(index.get(id)?.iter().find(|found| found.is_mod_for(ruleset))?.files.clone())
}

impl Shelf for Shelves {
    fn find(&self, ruleset: &str, id: &str) -> Option<Files> {
        let is_library = Bundle::rulesets().get(id).is_some();
        (is_library.then(|| self.library(id)).flatten())
            .or_else(|| pick(self.project(ruleset), ruleset, id))
            .or_else(|| self.installed_or_bundled(ruleset, id))
            .or_else(|| pick(self.neighbours.get_or_init(|| self.index(self.beside_mods.clone())), ruleset, id))
            .or_else(|| self.library(id))
    }

    fn ids(&self, ruleset: &str) -> Vec<String> {
        self.mods(ruleset).into_iter().map(|found| found.id).collect()
    }
}
