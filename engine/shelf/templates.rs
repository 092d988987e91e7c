//! The templates that a ruleset supplies for new mods: `templates/NAME.toml.in` in its folder.

use std::path::Path;

use super::bundled::RULESETS;
use super::{Entry, Store};
use crate::package::Recipe;

pub struct Template {
    pub name: String,
    pub text: String,
}

impl Template {
    /// Its first line, if that is a comment.
    pub fn about(&self) -> &str {
        self.text.lines().next().and_then(|line| line.strip_prefix("# ")).unwrap_or("")
    }
}

/// By name. `typed` is the ruleset as it was given on the command line.
pub fn templates(store: &dyn Store, typed: &str, recipe: &Recipe) -> Vec<Template> {
    let template = |file: &str, bytes: &[u8]| {
        Some(Template { name: file.strip_suffix(".toml.in")?.to_owned(), text: String::from_utf8_lossy(bytes).into() })
    };
    let mut found: Vec<Template> = match RULESETS.get_dir(typed) {
        Some(_) => {
            let files = RULESETS.get_dir(format!("{typed}/templates")).into_iter().flat_map(|folder| folder.files());
            files.filter_map(|file| template(file.path().file_name()?.to_str()?, file.contents())).collect()
        }
        None => {
            let folder = Path::new(&recipe.ruleset.folder).join("templates");
            let paths = store.names(&folder).into_iter().map(|name| folder.join(name));
            // A link could copy any file of the user's into a mod that is then passed on.
            let root = store.full_path(Path::new(&recipe.ruleset.folder)).unwrap_or_default();
            let is_inside = |path: &Path| store.full_path(path).is_some_and(|path| path.starts_with(&root));
            let plain = paths.filter(|path| store.entry(path) == Some(Entry::File) && is_inside(path));
            plain.flat_map(|path| store.file(&path).files).filter_map(|it| template(&it.path, &it.bytes)).collect()
        }
    };
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}
