//! A new work: from a file, a link, a template or a copy. It never takes the place or the id of another.

use std::path::Path;
use std::sync::Arc;

use super::Workshop;
use super::desk::{as_folder, decoded, numbered, read_whole, read_work};
use crate::author::cards::Pictures;
use crate::author::scaffold;
use crate::package::{FileKind, Files, Shelf, text_of};
use crate::protocol::{Origin, Refusal, Reply, Work};
use crate::shelf::{self, Contents, Found, Memory, Store};

/// Where a work lies while it is looked at, before it is kept.
const DOORSTEP: &str = "doorstep/mod";

impl Workshop {
    /// What has come from outside before, unchanged, is found again and not kept twice.
    pub(super) fn import(&self, origin: Origin) -> Reply<Work> {
        let is_fresh = !matches!(origin, Origin::File { .. } | Origin::Link { .. });
        let files = self.files_of(origin)?;
        let (store, place) = self.on_doorstep(&files);
        let arrival = read_work(&store, place)?.0;
        // A mod can be for several games, or for any, and once installed it comes before a bundled one of its id.
        let with_shelves = |game: Found| Some((self.named(&game.id).ok()?.shelves, game.id));
        let (works, games) = (self.works(), Vec::from_iter(shelf::rulesets().into_iter().filter_map(with_shelves)));
        let is_taken = |id: &str| {
            works.iter().any(|work| work.id == id)
                || games.iter().any(|(shelves, game)| game == id || shelves.find(game, id).is_some())
        };
        let home = self.desk.home().ok_or_else(|| Refusal::broken("This computer has no folder for your mods."))?;
        let plain = scaffold::id_from(&arrival.id).unwrap_or_else(|| "my-mod".to_owned());
        for (at, id) in numbered(&plain).enumerate() {
            let id = if at == 0 { arrival.id.clone() } else { id };
            let title = format!("{} ({})", arrival.title, at + 1);
            let renamed = (at > 0).then(|| scaffold::renamed(files.clone(), &id, Some(&title))).flatten();
            let files = renamed.as_ref().unwrap_or(&files);
            let is_same = |work: &&Work| {
                work.id == id
                    && read_work(&self.store(), Path::new(&work.place)).is_ok_and(|it| as_folder(it.1) == *files)
            };
            if let Some(work) = works.iter().find(is_same).filter(|_| !is_fresh) {
                return Ok(work.clone());
            } else if !is_taken(&id) {
                return self.keep_at(&self.free_place(&home, if at == 0 { &plain } else { &id }), files);
            }
        }
        Err(Refusal::broken("There is no name left for it."))
    }

    /// A store that also has these files, and their place in it.
    pub(super) fn on_doorstep(&self, files: &Contents) -> (Arc<dyn Store>, &'static Path) {
        let (mut store, place) = (Memory::over(self.store()), Path::new(DOORSTEP));
        files.iter().for_each(|(path, bytes)| store.write(place.join(path), bytes.clone()));
        (Arc::new(store), place)
    }

    /// In the order of their paths, with a manifest among them.
    pub(super) fn files_of(&self, origin: Origin) -> Reply<Contents> {
        let only = |text: String| vec![(String::new(), text.into_bytes())];
        let mut files = as_folder(match origin {
            Origin::File { name, base64 } => from_file(&name, decoded(&base64)?)?,
            Origin::Link { link } => shelf::from_link(&link).map_err(Refusal::unfit)?,
            Origin::Template { ruleset, template, name } => only(self.first_file(&ruleset, &template, &name)?),
            Origin::Game { game } => only(scaffold::game([&id_for(&game), &game])),
            Origin::Copy { ruleset, copy } => {
                let found = self.named(&ruleset)?.shelves.find(&ruleset, &copy);
                let found = found.ok_or_else(|| Refusal::unfit(format!("There is no mod `{copy}` to copy.")))?;
                shelf::contents(&self.store(), &found).map_err(Refusal::unfit)?
            }
        });
        if let Some((path, _)) = files.iter().find(|(path, _)| !shelf::is_passed_on(path)) {
            return Err(Refusal::unfit(format!(
                "This is not a mod that can be kept: it holds a file called `{path}`."
            )));
        } else if !files.iter().any(|(path, _)| Files::is_manifest(path)) {
            return Err(Refusal::unfit("This is not a mod: it has no mod.toml."));
        }
        Pictures::default().add(&files).map_err(|why| Refusal::unfit(format!("This mod's {why}.")))?;
        files.sort();
        Ok(files)
    }
}

/// An id for whatever an author calls a thing, in any script.
pub(super) fn id_for(name: &str) -> String {
    let name: String = name.chars().take(40).collect();
    scaffold::id_from(&name.replace(['/', '\\', '.'], " ")).unwrap_or_else(|| "my-idea".to_owned())
}

fn from_file(name: &str, bytes: Vec<u8>) -> Reply<Contents> {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    if name.to_lowercase().ends_with(".zip") {
        let mut memory = Memory::default();
        memory.write(name, bytes);
        return Ok(read_whole(&(Arc::new(memory) as Arc<dyn Store>), Path::new(name))?.1);
    }
    // One with a mistake is kept too, so that it can be mended.
    let has_manifest = ["[mod]", "[ruleset]", "mod."].iter().any(|start| text_of(&bytes).contains(start));
    match FileKind::of(name) {
        FileKind::Toml if has_manifest => Ok(vec![(name.to_owned(), bytes)]),
        FileKind::Toml => Err(Refusal::unfit(format!("{name} is not a mod: it has no line `[mod]`."))),
        _ => Err(Refusal::unfit(format!("{name} is not a mod. A mod is a file that ends in .toml or .zip."))),
    }
}
