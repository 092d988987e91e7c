//! Whose name is meant. Each package has names of its own, and text sees those of its own package first.
//!
//! The first package to declare a name keeps the plain word as its key in the tree. Later ones get `PACKAGE::NAME`.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{PackageId, Role};
use crate::source::{Code, Diagnostic, FileId, Span};

/// Stands between a package's id and one of its names.
const OF: &str = "::";

/// How the packages of a recipe are read together. A save keeps the edition that it was played in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edition {
    /// All packages share their names, and files of tests are part of the game.
    First,
    #[default]
    Second,
}

/// The engine's own words that a package may also use for itself.
#[derive(Debug, Default)]
pub struct EngineWords {
    pub sections: Vec<&'static str>,
    pub entry_keys: Vec<&'static str>,
    pub steps: Vec<&'static str>,
}

/// A set of names that must differ: a section, or the parts of one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space<'a> {
    pub section: &'a str,
    pub owner: &'a str,
}

/// Whom a name belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Home {
    /// None for the engine.
    pub package: Option<PackageId>,
    pub private: bool,
    /// Whether it is declared in a file of tests.
    pub for_tests: bool,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub section: String,
    pub owner: String,
    pub key: String,
    pub home: Home,
    pub span: Span,
}

/// How near a name is to some text, nearest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Own,
    Required,
    Engine,
    /// A helper of tests, from text that is no test.
    Helper,
    Unrelated,
    Private,
}

/// Every declared name that is not an entry's id.
#[derive(Clone, Debug, Default)]
pub struct Scopes {
    pub edition: Edition,
    pub(super) packages: Vec<Member>,
    pub(super) authors: FxHashMap<FileId, PackageId>,
    pub(super) test_files: FxHashSet<FileId>,
    /// For what is written under `[with.OTHER]`, by its file and offset, the position of those others in `withs`.
    pub(super) conditional: FxHashMap<(FileId, u32), usize>,
    pub(super) withs: Vec<Vec<PackageId>>,
    pub(super) declared: FxHashMap<String, Vec<Declaration>>,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub id: String,
    /// The id as rule text spells it.
    pub word: String,
    pub role: Role,
    /// What it is for or requires, however indirectly.
    pub required: BTreeSet<PackageId>,
}

/// The place from which some text looks for names.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    scopes: &'a Scopes,
    /// None for what is typed on the command line, which sees everything.
    package: Option<PackageId>,
    with: &'a [PackageId],
    in_test: bool,
}

/// A key without its package.
pub fn bare(key: &str) -> &str {
    key.bytes().rposition(|byte| byte == b':').map_or(key, |at| &key[at + 1..])
}

impl<'a> Space<'a> {
    pub const KIND: Self = Self::of("kind");
    pub const STEP: Self = Self::of("step");
    pub const QUERY: Self = Self::of("query");

    pub const fn of(section: &'a str) -> Self {
        Self { section, owner: "" }
    }

    /// The fields, state, zones and inverses of a kind. Settings are among the game's.
    pub fn fields(kind: &'a str) -> Self {
        Self { section: "field", owner: kind }
    }

    /// The abilities that patches add to the entry at this path.
    pub fn abilities(entry: &'a str) -> Self {
        Self { section: "ability", owner: entry }
    }
}

impl Home {
    pub fn of(package: PackageId) -> Self {
        Self { package: Some(package), ..Self::default() }
    }
}

impl Declaration {
    pub fn is_in(&self, space: Space<'_>) -> bool {
        self.section == space.section && self.owner == space.owner
    }
}

impl Member {
    pub fn new(id: &str, role: Role, required: BTreeSet<PackageId>) -> Self {
        let word: String = id.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' }).collect();
        let word = if word.starts_with(|first: char| first.is_ascii_digit()) { format!("_{word}") } else { word };
        Self { id: id.to_owned(), word, role, required }
    }
}

impl Scopes {
    pub fn at(&self, span: Span) -> Viewpoint<'_> {
        let with = self.conditional.get(&(span.file, span.start)).map_or(&[][..], |&with| &self.withs[with]);
        let (package, in_test) = (self.authors.get(&span.file).copied(), self.test_files.contains(&span.file));
        Viewpoint { scopes: self, package, with, in_test }
    }

    pub fn within(&self, package: PackageId) -> Viewpoint<'_> {
        let package = Some(package).filter(|&package| package < self.packages.len());
        Viewpoint { scopes: self, package, with: &[], in_test: false }
    }

    /// The package that a file is part of.
    pub fn author(&self, file: FileId) -> Option<PackageId> {
        self.authors.get(&file).copied()
    }

    /// Every declaration of a plain word.
    pub fn called(&self, name: &str) -> &[Declaration] {
        self.declared.get(name).map_or(&[], Vec::as_slice)
    }

    /// The declaration that has this key in the tree.
    pub fn keyed(&self, space: Space<'_>, key: &str) -> Option<&Declaration> {
        self.called(bare(key)).iter().find(|it| it.key == key && it.is_in(space))
    }

    /// The name with its package, which means the same wherever it is written.
    pub fn in_full(&self, package: PackageId, key: &str) -> String {
        format!("{}{OF}{}", self.packages[package].word, bare(key))
    }

    /// Whether a package is for another or requires it, however indirectly.
    pub fn requires(&self, package: PackageId, other: PackageId) -> bool {
        self.packages.get(package).is_some_and(|member| member.required.contains(&other))
    }

    /// For a declaration that hides one which its author could have meant to change, advice on how to.
    pub fn patch_advice(&self, section: &str, key: &str) -> Option<String> {
        let (space, name) = (Space::of(section), bare(key));
        let package = self.keyed(space, key).filter(|_| key != name)?.home.package?;
        let is_open = |it: &&Declaration| it.is_in(space) && !it.home.private && !it.home.for_tests;
        let mut owners = self.called(name).iter().filter(is_open).filter_map(|it| it.home.package);
        let owner = &self.packages[owners.find(|&owner| self.requires(package, owner))?].id;
        Some(format!("this is a new {section}; to change the one that `{owner}` has, write `[patch.{section}.{name}]`"))
    }
}

impl<'a> Viewpoint<'a> {
    /// The same place, for the text of a test or an experiment.
    pub fn testing(self, in_test: bool) -> Self {
        Self { in_test: self.in_test || in_test, ..self }
    }

    pub fn is_testing(&self) -> bool {
        self.in_test
    }

    pub fn reach(&self, home: Home) -> Reach {
        let Some(owner) = home.package else { return Reach::Engine };
        if self.scopes.edition == Edition::First {
            return Reach::Own;
        }
        let Some(package) = self.package else { return Reach::Required };
        let role = |package: PackageId| self.scopes.packages.get(package).map_or(Role::Mod, |member| member.role);
        let is_supplier = role(package) == Role::Library && role(owner) == Role::Ruleset;
        let is_known = |&known: &PackageId| known == owner || self.scopes.requires(known, owner);
        if home.private && owner != package && !is_supplier {
            Reach::Private
        } else if !is_supplier && !is_known(&package) && !self.with.iter().any(is_known) {
            Reach::Unrelated
        } else if home.for_tests && !self.in_test {
            Reach::Helper
        } else if owner == package {
            Reach::Own
        } else {
            Reach::Required
        }
    }

    /// Whether one name hides another from here. Among those that are required, a package hides what it builds on.
    pub fn is_nearer(&self, home: Home, other: Home) -> bool {
        let (reach, others) = (self.reach(home), self.reach(other));
        let builds_on = || home.package.zip(other.package).is_some_and(|(one, two)| self.scopes.requires(one, two));
        reach < others || reach == others && reach != Reach::Own && builds_on()
    }

    /// The declaration that a name means. If [`Self::objection`] has one, it is only the best guess.
    pub fn find(&self, space: Space<'_>, written: &str) -> Option<&'a Declaration> {
        let nearer =
            |best: &'a Declaration, it: &'a Declaration| if self.is_nearer(it.home, best.home) { it } else { best };
        self.candidates(space, written).reduce(nearer)
    }

    fn candidates(&self, space: Space<'_>, written: &str) -> impl Iterator<Item = &'a Declaration> {
        let (scopes, name) = (self.scopes, bare(written));
        let word = written.strip_suffix(name).and_then(|package| package.strip_suffix(OF));
        let is_named = move |it: &Declaration| match (word, it.home.package) {
            (None, _) => true,
            (Some(word), Some(package)) => scopes.packages[package].word == word,
            (Some(word), None) => word == "houserule",
        };
        let all = scopes.called(name).iter().filter(move |it| it.is_in(space));
        // A ruleset's name also reaches what it is built on.
        let ruleset = scopes.packages.iter().find(|it| it.role == Role::Ruleset && Some(it.word.as_str()) == word);
        let below = ruleset.filter(|_| !all.clone().any(is_named)).map(|ruleset| &ruleset.required);
        all.filter(move |it| is_named(it) || below.zip(it.home.package).is_some_and(|(ids, id)| ids.contains(&id)))
    }

    /// Why this text may not use the name that it found: it is another's private one, or one of several.
    pub fn objection(&self, found: &Declaration, written: &str, span: Span) -> Option<Diagnostic> {
        let (scopes, owner) = (self.scopes, found.home.package?);
        let reach = self.reach(found.home);
        if reach == Reach::Private {
            let error = Diagnostic::error(
                Code::UnknownName,
                format!("`{written}` is private to `{}`", scopes.packages[owner].id),
            );
            let help = "a private name may change in any release, so write a rule of your own in its place";
            return Some(error.label(span, "used here").label(found.span, "declared here").help(help));
        }
        if reach == Reach::Own {
            return None;
        }
        let rivals = self.candidates(Space { section: &found.section, owner: &found.owner }, written);
        let rivals: Vec<_> = rivals.filter(|it| !self.is_nearer(found.home, it.home)).collect();
        if rivals.len() < 2 {
            return None;
        }
        let names: Vec<_> = rivals.iter().filter_map(|it| Some(scopes.in_full(it.home.package?, written))).collect();
        let error =
            Diagnostic::error(Code::AmbiguousName, format!("several mods have a {} called `{written}`", found.section));
        let error = error.label(span, "whose is meant?").help(format!("write `{}`", names.join("` or `")));
        // A key of TOML needs quotes around a colon.
        let quote = if span.inner.is_some() { "" } else { "\"" };
        let fix = |error: Diagnostic, name| error.fix(format!("Write `{name}`"), span, format!("{quote}{name}{quote}"));
        Some(if self.package.is_some() { names.iter().fold(error, fix) } else { error })
    }

    /// How to write a key from here, for a suggestion. None if it is not on offer.
    pub fn spelling(&self, key: String) -> Option<String> {
        let name = bare(&key);
        let Some(declared) = self.scopes.called(name).iter().find(|it| it.key == key) else { return Some(key) };
        if matches!(self.reach(declared.home), Reach::Private | Reach::Helper) {
            return None;
        }
        let meant = self.find(Space { section: &declared.section, owner: &declared.owner }, name)?;
        Some(match declared.home.package {
            Some(package) if meant.key != key => self.scopes.in_full(package, name),
            _ => name.to_owned(),
        })
    }
}
