//! Lists, opens and saves the host's own works. Nothing is overwritten that the asker has not seen.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::Workshop;
use crate::author::cards::{PICTURES, picture_ending};
use crate::package::{FileKind, Files, MAX_FILE_BYTES, MAX_FILES, MAX_PACKAGE_BYTES, Manifest, Role, text_of};
use crate::protocol::{OpenWork, Refusal, Reply, SaveFile, SavedFile, Work, WorkFile};
use crate::shelf::{self, Contents, Entry, Store, with_slashes};

const UTF_8_MARK: &[u8] = b"\xEF\xBB\xBF";

impl Workshop {
    /// Copies of bundled mods are left out, and so are zips, which cannot be edited where they lie.
    pub(super) fn works(&self) -> Vec<Work> {
        let places = self.folders().into_iter().flat_map(|folder| {
            let names = self.desk.names(&folder).into_iter().filter(|name| FileKind::of(name) != FileKind::Litter);
            names.map(move |name| folder.join(name))
        });
        let packages = places.filter(|place| self.is_work(place)).filter_map(|place| {
            let files = shelf::package_at(&*self.desk, &place).filter(|files| !shelf::is_copy_of_bundled(files))?;
            Some(described(&place, &files))
        });
        let mut works: Vec<Work> = packages.collect();
        works.sort_by_cached_key(|work| work.title.to_lowercase());
        works
    }

    /// Where works lie: the folders of installed mods, and in those one for each ruleset.
    fn folders(&self) -> Vec<PathBuf> {
        let rulesets: Vec<String> = shelf::rulesets().into_iter().map(|found| found.id).collect();
        let with_inner =
            |folder: PathBuf| rulesets.iter().map(|id| folder.join(id)).chain([folder.clone()]).collect::<Vec<_>>();
        self.desk.installed().into_iter().flat_map(with_inner).collect()
    }

    fn is_work(&self, place: &Path) -> bool {
        match self.desk.entry(place) {
            Some(Entry::File) => {
                FileKind::of(&place.file_name().unwrap_or_default().to_string_lossy()) == FileKind::Toml
            }
            Some(Entry::Folder) => self.desk.names(place).iter().any(|name| Files::is_manifest(name)),
            _ => false,
        }
    }

    /// The folder from which a work's paths start. A page can have no other place read or written.
    pub(super) fn root(&self, place: &str) -> Reply<PathBuf> {
        let path = Path::new(place);
        let folder = path.parent().filter(|_| path.file_name().is_some() && self.is_work(path));
        match folder.filter(|folder| self.folders().iter().any(|own| own == folder)) {
            Some(_) if self.desk.entry(path) == Some(Entry::Folder) => Ok(path.to_owned()),
            Some(folder) => Ok(folder.to_owned()),
            None => Err(Refusal::gone("That mod is not in your folder of mods any more.")),
        }
    }

    /// Where one of a work's files lies, or would.
    pub(super) fn file_of(&self, place: &str, path: &str) -> Reply<PathBuf> {
        let (root, place) = (self.root(place)?, Path::new(place));
        let file = root.join(path);
        let real = file.ancestors().find_map(|above| self.desk.full_path(above));
        let is_inside = real.zip(self.desk.full_path(place)).is_some_and(|(real, top)| real.starts_with(top));
        if is_inside && shelf::is_passed_on(path) && (root == place || file == place) {
            return Ok(file);
        }
        Err(Refusal::unfit(format!(
            "A mod cannot have a file called `{path}`. Use plain letters, and end it in .toml."
        )))
    }

    pub(super) fn open(&self, place: &str) -> Reply<OpenWork> {
        self.root(place)?;
        let (work, contents) = read_work(&self.store(), Path::new(place))?;
        let mut files: Vec<WorkFile> = contents.iter().map(|(path, bytes)| shown(path, bytes)).collect();
        files.sort_by_key(|file| !Files::is_manifest(&file.path));
        Ok(OpenWork { work, files })
    }

    pub(super) fn save(&self, SaveFile { place, path, stamp, text, base64 }: SaveFile) -> Reply<SavedFile> {
        let file = self.file_of(&place, &path)?;
        let old = self.desk.entry(&file).map(|_| self.desk.read(&file)).transpose();
        let old = old.map_err(|why| Refusal::unfit(format!("{path} {why}.")))?;
        let new = match (text, base64) {
            (Some(text), _) => Some(encoded(&text, old.as_deref().unwrap_or_default())),
            (None, Some(base64)) => Some(picture(&path, &base64)?),
            (None, None) if Files::is_manifest(&path) || file == Path::new(&place) => {
                return Err(Refusal::unfit("A mod cannot do without its first file."));
            }
            (None, None) => None,
        };
        if new.as_ref().is_some_and(|bytes| bytes.len() > MAX_FILE_BYTES) {
            return Err(Refusal::unfit(format!("{path} is too large: a file may have {} MiB.", MAX_FILE_BYTES >> 20)));
        }
        if old != new && old.as_deref().map(crc32fast::hash) != stamp {
            return Ok(SavedFile { written: false, file: old.map(|bytes| shown(&path, &bytes)) });
        }
        if let Some(bytes) = new.as_ref().filter(|bytes| bytes.len() > old.as_ref().map_or(0, |old| old.len())) {
            self.make_sure_of_room(&place, &path, bytes.len())?;
        }
        match &new {
            _ if old == new => Ok(()),
            Some(bytes) => self.desk.write(&file, bytes),
            None => self.desk.set_aside(&file),
        }
        .map_err(Refusal::broken)?;
        Ok(SavedFile { written: true, file: new.map(|bytes| shown(&path, &bytes)) })
    }

    /// A work that passed its limits could not be opened again.
    fn make_sure_of_room(&self, place: &str, path: &str, size: usize) -> Reply<()> {
        let files = read_work(&self.store(), Path::new(place))?.1;
        let others: Vec<usize> =
            files.iter().filter(|(other, _)| other != path).map(|(_, bytes)| bytes.len()).collect();
        if others.len() < MAX_FILES && others.iter().sum::<usize>() + size <= MAX_PACKAGE_BYTES {
            return Ok(());
        }
        let most = format!("{MAX_FILES} files and {} MiB", MAX_PACKAGE_BYTES >> 20);
        Err(Refusal::unfit(format!("There is no room for {path}: a mod may have {most}. Remove a picture first.")))
    }

    /// Makes a folder of a work that is one file, so that it can have more.
    pub(super) fn unfold(&self, place: &str) -> Reply<Work> {
        let root = self.root(place)?;
        let (work, files) = read_work(&self.store(), Path::new(place))?;
        if root == Path::new(place) {
            return Ok(work);
        }
        let unfolded = self.keep_at(&self.free_place(&root, &work.id), &as_folder(files))?;
        self.remove(place)?;
        Ok(unfolded)
    }

    pub(super) fn remove(&self, place: &str) -> Reply<()> {
        self.root(place)?;
        self.desk.set_aside(Path::new(place)).map_err(Refusal::broken)
    }

    pub(super) fn free_place(&self, folder: &Path, id: &str) -> PathBuf {
        let is_free = |place: &PathBuf| self.desk.entry(place).is_none() && !self.folders().contains(place);
        numbered(id).map(|name| folder.join(name)).find(is_free).unwrap_or_default()
    }

    /// The manifest comes last, so that a work which is cut short is never listed.
    pub(super) fn keep_at(&self, place: &Path, files: &Contents) -> Reply<Work> {
        let (manifests, rest): (Vec<_>, Vec<_>) = files.iter().partition(|(path, _)| Files::is_manifest(path));
        for (path, bytes) in rest.into_iter().chain(manifests) {
            self.desk.write(&place.join(path), bytes).map_err(Refusal::broken)?;
        }
        Ok(read_work(&self.store(), place)?.0)
    }
}

/// `id`, `id-2`, `id-3` and so on.
pub(super) fn numbered(id: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number| if number == 1 { id.to_owned() } else { format!("{id}-{number}") })
}

/// All of a work that can be read.
pub(super) fn read_work(store: &Arc<dyn Store>, place: &Path) -> Reply<(Work, Contents)> {
    read(store, place, false)
}

/// For a work that is passed on, which would play differently without one of its files.
pub(super) fn read_whole(store: &Arc<dyn Store>, place: &Path) -> Reply<(Work, Contents)> {
    read(store, place, true)
}

fn read(store: &Arc<dyn Store>, place: &Path, needs_all: bool) -> Reply<(Work, Contents)> {
    let package = shelf::package_at(&**store, place).ok_or_else(|| Refusal::gone("That mod is gone."))?;
    if let Some(refused) = package.refused.first().filter(|_| needs_all || package.files.is_empty()) {
        return Err(Refusal::unfit(format!("{} {}.", refused.path, refused.reason)));
    }
    Ok((described(place, &package), shelf::contents(store, &package).map_err(Refusal::unfit)?))
}

/// A package of one file has it under a manifest's name.
pub(super) fn as_folder(mut files: Contents) -> Contents {
    if let [(path, bytes)] = &mut files[..] {
        let is_game = crate::author::forms::read(&text_of(bytes)).is_some_and(|values| values.get("ruleset").is_some());
        *path = if is_game { "ruleset.toml" } else { "mod.toml" }.to_owned();
    }
    files
}

fn described(place: &Path, files: &Files) -> Work {
    let name = Files::id_from_name(&place.file_name().unwrap_or_default().to_string_lossy());
    let place = shelf::as_path(&with_slashes(place));
    let Some(manifest) = Manifest::peek(files) else {
        let doc = "Its first lines have a mistake.".to_owned();
        return Work { place, id: name.clone(), title: name, doc, ruleset: String::new() };
    };
    let ruleset = match manifest.role {
        Role::Ruleset => place.clone(),
        _ => manifest.rulesets.first().map(|it| it.id.clone()).unwrap_or_default(),
    };
    Work { place, id: manifest.id, title: manifest.name, doc: manifest.doc, ruleset }
}

fn shown(path: &str, bytes: &[u8]) -> WorkFile {
    let is_picture = path.starts_with(PICTURES) || shelf::is_picture(path);
    WorkFile { path: path.to_owned(), stamp: crc32fast::hash(bytes), text: (!is_picture).then(|| editable(bytes)) }
}

/// Bytes that are not UTF-8 are read as Windows-1252, in which each is a letter, so that saving the text loses none.
fn editable(bytes: &[u8]) -> String {
    let mended = |chunk: std::str::Utf8Chunk| {
        [chunk.valid(), &encoding_rs::WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0].concat()
    };
    let is_marked = encoding_rs::Encoding::for_bom(bytes).is_some();
    let text: String = if is_marked { text_of(bytes).into() } else { bytes.utf8_chunks().map(mended).collect() };
    text.replace("\r\n", "\n")
}

/// Text in the manner of the file that it replaces, which stays as it is if it says the same.
fn encoded(text: &str, old: &[u8]) -> Vec<u8> {
    let before = text_of(old);
    if before.replace("\r\n", "\n") == text {
        return old.to_vec();
    }
    let text = if before.contains("\r\n") { text.replace('\n', "\r\n") } else { text.to_owned() };
    [if old.starts_with(UTF_8_MARK) { UTF_8_MARK } else { &[] }, text.as_bytes()].concat()
}

pub(super) fn decoded(base64: &str) -> Reply<Vec<u8>> {
    STANDARD.decode(base64).map_err(|_| Refusal::malformed("That file did not arrive whole."))
}

fn picture(path: &str, base64: &str) -> Reply<Vec<u8>> {
    let bytes = decoded(base64)?;
    picture_ending(&bytes).map_err(|why| Refusal::unfit(format!("{path} {why}.")))?;
    Ok(bytes)
}
