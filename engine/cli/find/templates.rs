//! The templates that a ruleset supplies for new mods: `templates/NAME.toml.in` in its folder.

use std::path::Path;

use super::disk;
use super::place::RULESETS;
use crate::package::Recipe;

pub struct Template {
    pub name: String,
    pub text: String,
}

/// By name. `typed` is the ruleset as it was given on the command line.
pub fn templates(typed: &str, recipe: &Recipe) -> Vec<Template> {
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
            let paths = disk::names(&folder).unwrap_or_default().into_iter().map(|name| folder.join(name));
            let plain = paths.filter(|path| path.is_file() && !path.is_symlink() && !folder.is_symlink());
            plain.flat_map(|path| disk::exactly(&path).files).filter_map(|it| template(&it.path, &it.bytes)).collect()
        }
    };
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}
