//! The files that are open in the editor, the packages that they are part of, and the analysis of each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{PublishDiagnosticsParams, Uri};

use super::answers;
use super::places::{Places, path_of};
use crate::author::editor::{Editor, Groundwork};
use crate::disk;
use crate::package::{Files, Manifest, Role};
use crate::shelf::{Memory, Request, Store, package_at, with_slashes};

#[derive(Default)]
pub struct Documents {
    /// Each with its address as the editor spells it, and its unsaved text.
    pub open: BTreeMap<PathBuf, (Uri, String)>,
    /// By the package's path. Empty after any change, until someone asks.
    editors: Option<BTreeMap<PathBuf, Editor>>,
    groundwork: Arc<Groundwork>,
    /// The files that now show problems.
    published: Vec<Uri>,
    is_published: bool,
}

impl Documents {
    /// None closes the file.
    pub fn write(&mut self, uri: Uri, text: Option<String>) {
        let Some(path) = path_of(&uri) else { return };
        match text {
            Some(text) => self.open.insert(path, (uri, text)),
            None => self.open.remove(&path),
        };
        self.forget();
    }

    pub fn forget(&mut self) {
        (self.editors, self.is_published) = (None, false);
    }

    fn analyse(&mut self) {
        self.editors.get_or_insert_with(|| {
            let mut store = Memory::over(disk::store());
            self.open.iter().for_each(|(path, (_, text))| store.write(path, text.as_str()));
            let (store, mut editors) = (Arc::new(store), BTreeMap::new());
            for package in self.open.iter().filter_map(|(path, (_, text))| package_of(&*store, path, text)) {
                let request = Request { ruleset: with_slashes(&package), ..Request::default() };
                editors
                    .entry(package)
                    .or_insert_with(|| Editor::open(store.clone(), &request, self.groundwork.clone()));
            }
            editors
        });
    }

    /// The analysis that has a file, and that file's name in it.
    pub fn find(&mut self, uri: &Uri) -> Option<(Places<'_>, String)> {
        let path = path_of(uri)?;
        let name = disk::original_of(&path).unwrap_or_else(|| with_slashes(&path));
        self.analyse();
        let editors = self.editors.iter().flatten().filter(|(_, editor)| editor.text(&name).is_some());
        let (_, editor) = editors.max_by_key(|(package, _)| path.starts_with(package))?;
        Some((Places { editor, open: &self.open }, name))
    }

    /// The problems of each file that has or had some, and of each open file of rules, unless they have been sent.
    pub fn news(&mut self) -> Vec<PublishDiagnosticsParams> {
        if std::mem::replace(&mut self.is_published, true) {
            return Vec::new();
        }
        self.analyse();
        let mut files: BTreeMap<String, PublishDiagnosticsParams> = BTreeMap::new();
        let mut add = |uri: Uri, diagnostic| {
            let blank = PublishDiagnosticsParams::new(uri.clone(), Vec::new(), None);
            let known = &mut files.entry(uri.to_string()).or_insert(blank).diagnostics;
            known.extend(Option::filter(diagnostic, |new| !known.contains(new)));
        };
        self.published.drain(..).for_each(|uri| add(uri, None));
        for (package, editor) in self.editors.iter().flatten() {
            let own = self.open.iter().filter(|(path, _)| editor.text(&with_slashes(path)).is_some());
            own.for_each(|(_, (uri, _))| add(uri.clone(), None));
            let home = self.open.iter().find(|(path, _)| path.starts_with(package)).map(|(_, (uri, _))| uri);
            let places = Places { editor, open: &self.open };
            for (uri, diagnostic) in editor.problems().iter().filter_map(|it| answers::diagnostic(&places, it, home)) {
                add(uri, Some(diagnostic));
            }
        }
        self.published.extend(files.values().filter(|file| !file.diagnostics.is_empty()).map(|file| file.uri.clone()));
        files.into_values().collect()
    }
}

/// What `check` would be given for a file. None if it holds no rules, as most files of TOML do not.
fn package_of(store: &dyn Store, path: &Path, text: &str) -> Option<PathBuf> {
    let opens =
        |line: &str| ["[mod]", "[ruleset]", "[patch."].iter().any(|it| line.trim().to_lowercase().starts_with(it));
    let has_manifest = |folder: &&Path| store.names(folder).iter().any(|name| Files::is_manifest(name));
    let is_inside = |folder: &&Path| path.strip_prefix(folder).is_ok_and(|rest| !Files::skips(&with_slashes(rest)));
    let is_alone =
        !Files::is_manifest(&path.file_name()?.to_string_lossy()) && Manifest::peek(&store.file(path)).is_some();
    match path.ancestors().skip(1).take_while(is_inside).find(has_manifest) {
        _ if disk::original_of(path).is_some() => None,
        Some(folder) if !is_alone => Some(user_of(store, folder).unwrap_or_else(|| folder.to_owned())),
        _ => text.lines().any(opens).then(|| path.to_owned()),
    }
}

/// A library is checked as part of a ruleset beside it.
fn user_of(store: &dyn Store, folder: &Path) -> Option<PathBuf> {
    let manifest = |folder: &Path| {
        let name = store.names(folder).into_iter().find(|name| Files::is_manifest(name));
        Manifest::peek(&name.map_or_else(|| package_at(store, folder), |name| Some(store.file(&folder.join(name))))?)
    };
    let library = manifest(folder).filter(|manifest| manifest.role == Role::Library)?;
    let uses = |it: Manifest| it.role == Role::Ruleset && it.requires.iter().any(|wanted| wanted.id == library.id);
    let beside = store.names(folder.parent()?).into_iter().map(|name| folder.with_file_name(name));
    beside.filter(|other| manifest(other).is_some_and(uses)).max()
}
