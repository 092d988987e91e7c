//! An author's pictures: `pictures/ID.png` in a mod's folder goes on the card with that id.
//!
//! Only PNG, JPEG, GIF and WebP are taken, going by their bytes, so a picture can neither run nor fetch anything.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use imagesize::ImageType;

use crate::package::Recipe;
use crate::shelf::{self, Store};

pub const PICTURES: &str = "pictures/";
const MOST_BYTES: usize = 4 << 20;
const LONGEST_SIDE: usize = 8192;

/// Each as a `data:` address, by the name of its file without the ending.
#[derive(Default)]
pub struct Pictures(BTreeMap<String, String>);

/// The ending that a picture's file should have. An error completes a sentence that starts with its name.
pub fn picture_ending(bytes: &[u8]) -> Result<&'static str, String> {
    let ending = match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => "png",
        Ok(ImageType::Jpeg) => "jpeg",
        Ok(ImageType::Gif) => "gif",
        Ok(ImageType::Webp) => "webp",
        _ => return Err("is not a PNG, JPEG, GIF or WebP picture".to_owned()),
    };
    let size = imagesize::blob_size(bytes).map_err(|_| "is a damaged picture")?;
    if bytes.len() > MOST_BYTES || size.width.max(size.height) > LONGEST_SIDE {
        return Err(format!(
            "is too large: a picture may have {} MiB, and {LONGEST_SIDE} pixels a side",
            MOST_BYTES >> 20
        ));
    }
    Ok(ending)
}

impl Pictures {
    /// Those of a ruleset and its mods. An error names the file.
    pub fn of_packages(store: &Arc<dyn Store>, recipe: &Recipe) -> Result<Self, String> {
        let mut pictures = Self::default();
        for package in std::iter::once(&recipe.ruleset).chain(&recipe.mods).filter(|it| !shelf::is_bundled(it)) {
            pictures.add(&shelf::contents(store, package)?).map_err(|why| format!("{}{why}", package.folder))?;
        }
        Ok(pictures)
    }

    /// Takes the pictures among a mod's files. An error names the file.
    pub fn add(&mut self, files: &[(String, Vec<u8>)]) -> Result<(), String> {
        for (path, bytes) in files {
            let Some((name, _)) = path.strip_prefix(PICTURES).and_then(|name| name.rsplit_once('.')) else {
                continue;
            };
            if !shelf::is_picture(path) {
                continue;
            }
            let ending = picture_ending(bytes).map_err(|why| format!("{path} {why}"))?;
            self.0.insert(name.to_lowercase(), format!("data:image/{ending};base64,{}", STANDARD.encode(bytes)));
        }
        Ok(())
    }

    /// The place among these of the picture for a card, which is named `KIND.ID` or just `ID`.
    pub(super) fn of(&self, path: &str) -> Option<usize> {
        let place = |name: &str| self.0.keys().position(|key| key == name);
        place(path).or_else(|| place(path.split_once('.')?.1))
    }

    pub(super) fn address(&self, place: usize) -> &str {
        self.0.values().nth(place).map_or("", String::as_str)
    }
}
