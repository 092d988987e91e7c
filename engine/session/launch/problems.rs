//! What is wrong with a choice of rules, as one sentence that the page can put beside its cause.

use crate::package::{Files, Manifest, Role, capitalised};
use crate::protocol::Problem;
use crate::shelf::{Named, Request};
use crate::source::{Diagnostic, Sources};

const MOST_PROBLEMS: usize = 30;
/// What the text of a `--set` is called among the sources.
const SET: &str = "--set";

/// The mods that a problem may be about.
pub struct Suspects(Vec<Suspect>);

struct Suspect {
    /// As the page names it, which may be by its path.
    name: String,
    manifest: Manifest,
    files: Vec<String>,
}

impl Suspects {
    /// Those that were asked for, and then the others on the shelf.
    pub fn new(named: Option<Named>, request: &Request) -> Self {
        let Some(Named { recipe, shelves, .. }) = named else { return Self(Vec::new()) };
        let suspect = |files: &Files, name: Option<&String>| {
            let manifest = Manifest::peek(files).filter(|manifest| manifest.role == Role::Mod)?;
            let files = files.files.iter().map(|file| format!("{}{}", files.folder, file.path)).collect();
            Some(Suspect { name: name.unwrap_or(&manifest.id).clone(), manifest, files })
        };
        // A ruleset that was named by way of a mod has that mod first.
        let asked = recipe.mods.iter().rev().zip(request.mods.iter().rev().map(Some).chain([None]));
        let shelved = Manifest::peek(&recipe.ruleset).map_or_else(Vec::new, |ruleset| shelves.mods(&ruleset.id));
        let all = asked.chain(shelved.iter().map(|found| (&found.files, None)));
        Self(all.filter_map(|(files, name)| suspect(files, name)).collect())
    }

    pub fn problems(&self, diagnostics: &[Diagnostic], sources: &Sources) -> Vec<Problem> {
        diagnostics.iter().take(MOST_PROBLEMS).map(|diagnostic| self.problem(diagnostic, sources)).collect()
    }

    pub fn problem(&self, diagnostic: &Diagnostic, sources: &Sources) -> Problem {
        let files = || diagnostic.labels.iter().map(|label| label.span.file);
        let owner = |file| self.0.iter().find(|it| it.files.iter().any(|name| name == sources.name(file)));
        let mut causes: Vec<&Suspect> = Vec::new();
        for suspect in files().filter_map(owner) {
            causes.extend(Some(suspect).filter(|_| causes.iter().all(|other| other.name != suspect.name)));
        }
        let set = files().find(|&file| sources.name(file) == SET).and_then(|file| sources.text(file).split_once('='));

        // Every other piece is a word in code quotes. A mod's id among them gives way to its title.
        let is_about_mods = set.is_none() || !causes.is_empty();
        let titled = |word: &str| self.0.iter().find(|it| is_about_mods && it.manifest.id == word);
        let pieces = diagnostic.message.split('`').enumerate().map(|(index, piece)| match titled(piece) {
            _ if index % 2 == 0 => piece.to_owned(),
            Some(suspect) => suspect.manifest.name.clone(),
            None => format!("“{piece}”"),
        });
        let mut summary: String = pieces.collect();
        if let [only] = &causes[..]
            && !summary.contains(&only.manifest.name)
        {
            summary = format!("In {}, {summary}", only.manifest.name);
        }
        Problem {
            severity: if diagnostic.is_error() { "error" } else { "warning" },
            summary: sentence(&summary),
            mods: causes.into_iter().map(|suspect| suspect.name.clone()).collect(),
            setting: set.map(|(key, _)| key.trim().to_owned()),
            report: diagnostic.render(sources, false),
        }
    }
}

/// One that has no place in the rules.
pub fn plain_problem(message: String) -> Problem {
    let summary = sentence(message.lines().next().unwrap_or_default());
    Problem { severity: "error", summary, mods: Vec::new(), setting: None, report: message }
}

fn sentence(words: &str) -> String {
    capitalised(words) + if words.ends_with(['.', '?', '!']) { "" } else { "." }
}
