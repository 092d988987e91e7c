//! Advice about mods that are on the shelf but not loaded: one has the missing name, or has the title that was written.

use super::{Found, Shelves};
use crate::package::{self, Node, Value};
use crate::source::similar::Vocabulary;
use crate::source::{CURSOR, Code, Diagnostic, FileId, Fix, Sources, Span};

const MOST_ADVISED: usize = 20;

impl Shelves {
    /// `order` has the ids of the packages that are loaded.
    pub fn advise(&self, found: &mut [Diagnostic], sources: &Sources, order: &[String]) {
        let mut mods: Option<Vec<Found>> = None;
        let is_open = |it: &&mut Diagnostic| {
            matches!(it.code, Code::UnknownName | Code::UnknownKey | Code::Manifest | Code::MissingPackage)
        };
        for diagnostic in found.iter_mut().filter(is_open).take(MOST_ADVISED) {
            let Some(place) = diagnostic.place() else { continue };
            let Some(manifest) = manifest_of(place.file, sources) else { continue };
            let Some(ruleset) = manifest.get("for").and_then(|node| node.items().first()?.text()) else { continue };
            let (mods, word) = (mods.get_or_insert_with(|| self.mods(ruleset)), sources.snippet(place));
            let is_listed = |key: &&str| {
                manifest.get(key).is_some_and(|it| it.items().iter().any(|it| it.span.start == place.start))
            };
            if ["requires", "after", "conflicts"].iter().any(is_listed) && manifest.span.file == place.file {
                by_title(diagnostic, &word, mods);
            } else if matches!(diagnostic.code, Code::UnknownName | Code::UnknownKey) && !word.contains(CURSOR) {
                let guess = diagnostic.fixes.first().and_then(|fix| fix.edits.first()).map_or("", |edit| &edit.text);
                let guess = guess.trim_end_matches(']').rsplit(['.', ' ']).next().unwrap_or("");
                let is_slip = strsim::osa_distance(guess, &word) == 1;
                let is_heading =
                    sources.text(place.file)[sources.line_at(place.file, place.start as usize).1].starts_with('[');
                let mut owners = mods.iter().filter(|it| !order.contains(&it.id) && declares(it, &word));
                if let Some(owner) = owners.next().filter(|_| !is_slip && (is_heading || place.inner.is_some())) {
                    require(diagnostic, &word, owner, &manifest, sources);
                }
            }
        }
    }
}

/// The `[mod]` of a file, or of the nearest folder around it that has one.
fn manifest_of(file: FileId, sources: &Sources) -> Option<Node> {
    let name = sources.name(file);
    let beside = name.rmatch_indices('/').filter_map(|(at, _)| sources.named(&format!("{}/mod.toml", &name[..at])));
    [file].into_iter().chain(beside).find_map(|file| manifest_in(file, sources))
}

fn manifest_in(file: FileId, sources: &Sources) -> Option<Node> {
    let text = Some(sources.text(file)).filter(|text| text.contains("[mod]"))?;
    package::outline(file, text).shift_remove("mod")
}

/// Whether a mod has a heading for an entry, a step or a kind of this id.
fn declares(found: &Found, id: &str) -> bool {
    let is_heading = |line: &str| {
        let path =
            line.trim_end().strip_prefix('[').and_then(|line| line.strip_suffix(']')).and_then(|it| it.split_once('.'));
        path.is_some_and(|(section, name)| name == id && !["patch", "with", "test", "ability"].contains(&section))
    };
    let files = found.files.files.iter().filter(|file| !file.holds_tests());
    files.filter_map(|file| std::str::from_utf8(&file.bytes).ok()).any(|text| text.lines().any(is_heading))
}

fn by_title(diagnostic: &mut Diagnostic, word: &str, mods: &[Found]) {
    let mut vocabulary = Vocabulary::default();
    mods.iter().flat_map(|it| &it.manifest).for_each(|it| vocabulary.add_display_name(&it.id, &it.name));
    let near = vocabulary.nearest(word, mods.iter().map(|it| it.id.as_str()));
    if let Some((_, id)) = near.first().filter(|_| diagnostic.fixes.is_empty()) {
        *diagnostic = diagnostic.clone().guess(&[id]);
    }
}

fn require(diagnostic: &mut Diagnostic, word: &str, owner: &Found, manifest: &Node, sources: &Sources) {
    let (id, file) = (&owner.id, manifest.span.file);
    let at = |offset: usize| Span::new(file, offset..offset);
    let (span, text) = match manifest.get("requires") {
        Some(Node { value: Value::List(_), span, .. }) => (at(span.start as usize + 1), format!("\"{id}\", ")),
        Some(only) => (only.span, format!("[{}, \"{id}\"]", sources.snippet(only.span))),
        None => (at(sources.line_at(file, manifest.key.start as usize).1.end), format!("\nrequires = [\"{id}\"]")),
    };
    diagnostic.fixes.insert(0, Fix::replace(format!("Require the mod `{id}`"), span, text));
    let help = format!("`{word}` comes with the mod `{id}`: to use it, add `requires = [\"{id}\"]` under [mod]");
    diagnostic.help = Some(diagnostic.help.take().map_or(help.clone(), |other| format!("{help}\n{other}")));
}
