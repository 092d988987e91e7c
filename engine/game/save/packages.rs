//! The files of a save's packages, as records.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::format::Record;
use crate::package::{Edition, File, Files, Recipe};

/// More packages or overrides than this in one save are refused.
const MOST: usize = 1000;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Part {
    Ruleset,
    Mod,
    Required,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Contents<'a> {
    Text(Cow<'a, str>),
    /// A file that is not UTF-8.
    Bytes(Cow<'a, [u8]>),
}

pub(super) fn records(recipe: &Recipe) -> Vec<Record<'_>> {
    let mut records = Vec::new();
    let ruleset = std::slice::from_ref(&recipe.ruleset);
    for (part, packages) in [(Part::Ruleset, ruleset), (Part::Mod, &recipe.mods), (Part::Required, &recipe.required)] {
        for package in packages {
            records.push(Record::Package { part, folder: package.folder.clone() });
            records.extend(package.files.iter().map(|File { path, bytes }| {
                let text = str::from_utf8(bytes).map(|text| Contents::Text(text.into()));
                Record::File { path: path.clone(), contents: text.unwrap_or(Contents::Bytes(Cow::Borrowed(bytes))) }
            }));
        }
    }
    records.extend(recipe.sets.iter().cloned().map(Record::Set));
    records.extend((recipe.edition == Edition::Second).then_some(Record::Edition(2)));
    records
}

/// Puts a recipe together again.
#[derive(Default)]
pub(super) struct Unpacker {
    packages: Vec<(Part, Files)>,
    sets: Vec<String>,
    edition: Option<Edition>,
}

impl Unpacker {
    /// None if the record has no place here.
    pub fn take(&mut self, record: Record<'_>) -> Option<()> {
        match record {
            Record::Package { part, folder } if self.packages.len() < MOST => {
                self.packages.push((part, Files { folder, ..Files::default() }));
            }
            Record::File { path, contents } => {
                let bytes = match contents {
                    Contents::Text(text) => text.into_owned().into_bytes(),
                    Contents::Bytes(bytes) => bytes.into_owned(),
                };
                self.packages.last_mut()?.1.files.push(File { path, bytes: with_byte_order_mark(bytes).into() });
            }
            Record::Set(set) if self.sets.len() < MOST => self.sets.push(set),
            Record::Edition(2) => self.edition = Some(Edition::Second),
            _ => return None,
        }
        Some(())
    }

    /// None unless there was one ruleset, and it came first.
    pub fn finish(self) -> Option<Recipe> {
        let mut packages = self.packages.into_iter();
        let (Part::Ruleset, ruleset) = packages.next()? else { return None };
        let mut recipe =
            Recipe { ruleset, sets: self.sets, edition: self.edition.unwrap_or(Edition::First), ..Recipe::default() };
        for (part, files) in packages {
            match part {
                Part::Ruleset => return None,
                Part::Mod => recipe.mods.push(files),
                Part::Required => recipe.required.push(files),
            }
        }
        Some(recipe)
    }
}

/// A save of format 1 may hold a file in UTF-16 that lacks its mark.
fn with_byte_order_mark(bytes: Vec<u8>) -> Vec<u8> {
    match bytes[..] {
        [1..=0x7f, 0, ..] => [&[0xff, 0xfe], &bytes[..]].concat(),
        [0, 1..=0x7f, ..] => [&[0xfe, 0xff], &bytes[..]].concat(),
        _ => bytes,
    }
}
