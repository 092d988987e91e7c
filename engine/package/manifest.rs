//! What a package says about itself: `[ruleset]`, `[library]` or `[mod]`.

use semver::{Comparator, Version, VersionReq};

use super::document::Reader;
use super::{Files, Node, Table, Value};
use crate::source::{Code, Diagnostic, FileId, Span};

/// The newest package format that this program reads.
const FORMAT: i64 = 1;

pub const MANIFEST_KEYS: &[(&str, &str)] = &[
    ("id", "Small letters, digits, `-` and `_`. The only key that is required"),
    ("name", "What people call it"),
    ("version", "Three numbers, such as \"1.2.0\""),
    ("format", "The version of the rule language, which is 1"),
    ("doc", "A line that says what it does"),
    ("group", "The heading that the launch page lists a bundled mod under, and the rulebook any"),
    ("author", "Who wrote it"),
    ("license", "The terms on which it is shared"),
    ("for", "A mod's ruleset, or a list of them"),
    ("requires", "Packages that are loaded before it, each with an optional range of versions"),
    ("after", "Mods that come before it, if they are loaded"),
    ("conflicts", "Mods that it cannot be played with"),
];

#[derive(Clone, Debug)]
pub struct Manifest {
    pub role: Role,
    pub id: String,
    pub name: String,
    pub doc: String,
    pub group: Option<String>,
    pub version: Option<Version>,
    /// Where its id is written.
    pub span: Span,
    /// What a mod is `for`. With none, it is tried on any ruleset.
    pub rulesets: Vec<Mention>,
    pub requires: Vec<Mention>,
    pub after: Vec<Mention>,
    pub conflicts: Vec<Mention>,
    /// Where a fix can add an id to `after`, and what it must write either side of the id.
    pub(super) place_for_after: (Span, &'static str, &'static str),
}

/// In the order they load, other things being equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Library,
    Ruleset,
    Mod,
}

/// Another package, named in a manifest.
#[derive(Clone, Debug)]
pub struct Mention {
    pub id: String,
    pub versions: Option<VersionReq>,
    pub reason: Option<String>,
    pub span: Span,
}

impl Role {
    pub(super) const ALL: [Role; 3] = [Role::Ruleset, Role::Library, Role::Mod];

    pub fn key(self) -> &'static str {
        match self {
            Role::Library => "library",
            Role::Ruleset => "ruleset",
            Role::Mod => "mod",
        }
    }
}

impl Manifest {
    /// A package's manifest, without reading its other files or reporting anything.
    pub fn peek(files: &Files) -> Option<Self> {
        let (sources, file, out) = (files.manifest_sources(), FileId(0), &mut Vec::new());
        let text = sources.text(file);
        // Its opening table is most often enough.
        let openings = text.match_indices("\n[").map(|(end, _)| &text[..=end]).take(2);
        let mut openings = openings.filter(|text| toml::de::DeTable::parse(text).is_ok()).chain([text]);
        openings.find_map(|text| Self::take(&mut Reader { file, package: 0, out }.document(text)?, out)?.ok())
    }

    /// Takes the manifest out of a file's tables. None if there is none; an error if it is of no use.
    pub(super) fn take(root: &mut Table, out: &mut Vec<Diagnostic>) -> Option<Result<Self, Diagnostic>> {
        let (role, node) = Role::ALL.into_iter().find_map(|role| Some((role, root.shift_remove(role.key())?)))?;
        Some(Self::read(role, &node, out))
    }

    fn read(role: Role, node: &Node, out: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        if let Some(format) = node.get("format") {
            check_format(format)?;
        }
        let keys = || MANIFEST_KEYS.iter().map(|(key, _)| *key);
        for (key, value) in node.table().into_iter().flatten() {
            if keys().all(|known| known != key) || (key == "for" && role != Role::Mod) {
                let message = format!("`{key}` is not a key of [{}]", role.key());
                let known = keys().filter(|known| known != key);
                out.push(Diagnostic::error(Code::UnknownKey, message).label(value.key, "").suggest(key, known));
            }
        }
        let (id, span) = id(role, node)?;
        let mut text = |key| node.get(key).and_then(|value| text(value).map_err(|error| out.push(error)).ok());
        let name = text("name").unwrap_or(id).to_owned();
        let doc = text("doc").unwrap_or_default().to_owned();
        let group = text("group").map(str::to_owned);
        let version = node.get("version").and_then(|value| version(value).map_err(|error| out.push(error)).ok());
        let [rulesets, requires, after, conflicts] = ["for", "requires", "after", "conflicts"].map(|key| {
            let items = node.get(key).map_or(&[][..], Node::items);
            items.iter().filter_map(|item| mention(key, item).map_err(|error| out.push(error)).ok()).collect()
        });
        let at = |span: Span, offset: u32| Span { start: offset, end: offset, ..span };
        let place_for_after = match node.get("after") {
            Some(Node { value: Value::List(_), span, .. }) => (at(*span, span.start + 1), "", ", "),
            _ => (at(span, span.end), "\nafter = [", "]"),
        };
        let id = id.to_owned();
        Ok(Self { role, id, name, doc, group, version, span, rulesets, requires, after, conflicts, place_for_after })
    }
}

fn check_format(format: &Node) -> Result<(), Diagnostic> {
    let (message, help) = match format.value {
        Value::Int(1..=FORMAT) => return Ok(()),
        Value::Int(newer) if newer > FORMAT => (
            format!("this is written in format {newer}, and this houserule reads only format {FORMAT}"),
            "install a newer houserule".to_owned(),
        ),
        _ => ("this is not a format".to_owned(), format!("write `format = {FORMAT}`, with no quotes")),
    };
    Err(Diagnostic::error(Code::Format, message).label(format.span, "").help(help))
}

fn id(role: Role, manifest: &Node) -> Result<(&str, Span), Diagnostic> {
    let node = manifest.get("id").ok_or_else(|| {
        let name = manifest.get("name").and_then(Node::text).unwrap_or("my rule");
        let (id, end) = (crate::source::similar::words(name).join("-"), manifest.span.end as usize);
        Diagnostic::error(Code::MissingKey, format!("this {} has no `id`", role.key()))
            .fix(format!("Add `id = \"{id}\"`"), Span::new(manifest.span.file, end..end), format!("\nid = \"{id}\""))
            .label(manifest.span, "")
            .help("add a line such as `id = \"my-rule\"`")
    })?;
    let id = text(node)?;
    if id.starts_with(char::is_alphanumeric) && id.chars().all(is_id_character) && id.to_lowercase() == id {
        return Ok((id, node.span));
    }
    Err(Diagnostic::error(Code::Manifest, format!("`{id}` cannot be an id"))
        .label(node.span.within(0..id.len()), "")
        .help("use small letters, digits and `-`, as in `my-rule`; `name` can be any text"))
}

fn is_id_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '-' | '_')
}

fn text(node: &Node) -> Result<&str, Diagnostic> {
    node.text().ok_or_else(|| Diagnostic::error(Code::WrongType, "this must be text, in quotes").label(node.span, ""))
}

fn version(node: &Node) -> Result<Version, Diagnostic> {
    let written = text(node)?;
    ["", ".0", ".0.0"].iter().find_map(|zeros| Version::parse(&format!("{written}{zeros}")).ok()).ok_or_else(|| {
        Diagnostic::error(Code::Manifest, format!("`{written}` is not a version"))
            .label(node.span.within(0..written.len()), "")
            .help("write three numbers, such as \"1.0.0\"")
    })
}

/// `"id"`, `"id >=1.2"`, or under `conflicts`, `{ id = "id", reason = "why" }`.
fn mention(key: &str, item: &Node) -> Result<Mention, Diagnostic> {
    let (mut node, mut reason) = (item, None);
    if let (Some(table), "conflicts") = (item.table(), key) {
        let wrong = table.iter().find(|(key, _)| !matches!(key.as_str(), "id" | "reason"));
        node = table.get("id").filter(|_| wrong.is_none()).ok_or_else(|| {
            Diagnostic::error(Code::Manifest, "a conflict has an `id`, and may have a `reason`")
                .label(wrong.map_or(item.span, |(_, value)| value.key), "")
                .help("write `conflicts = [{ id = \"other\", reason = \"both change the same rule\" }]`")
        })?;
        reason = table.get("reason").map(text).transpose()?.map(str::to_owned);
    }
    let written = text(node)?;
    let (id, range) = written.split_at(written.find(|character| !is_id_character(character)).unwrap_or(written.len()));
    let versions = match VersionReq::parse(range) {
        _ if range.trim().is_empty() && !id.is_empty() => None,
        Ok(versions) if !id.is_empty() => Some(versions),
        _ => {
            return Err(Diagnostic::error(Code::Manifest, format!("`{written}` does not name a package"))
                .label(node.span.within(0..written.len()), "")
                .help("write its id, and if need be a range of versions: \"other\" or \"other >=1.2, <2\""));
        }
    };
    Ok(Mention { id: id.to_owned(), versions, reason, span: node.span.within(0..id.len()) })
}

impl Mention {
    /// Whether it means this package, in the version at hand.
    pub(super) fn fits(&self, other: &Manifest) -> bool {
        let version = other.version.clone().unwrap_or(Version::new(0, 0, 0));
        self.id == other.id && self.versions.as_ref().is_none_or(|range| range.matches(&version))
    }

    /// Whether it rules this package out. A range that is asked for leaves out pre-releases; one that is barred does not.
    pub(super) fn bars(&self, other: &Manifest) -> bool {
        let Some(version) = other.version.as_ref().filter(|version| !version.pre.is_empty()) else {
            return self.fits(other);
        };
        let release = Version::new(version.major, version.minor, version.patch);
        // Against a bound that names a pre-release, the order of pre-releases counts. Otherwise one is as its release.
        let holds = |bound: &Comparator| {
            let same_release =
                (bound.major, bound.minor, bound.patch) == (release.major, Some(release.minor), Some(release.patch));
            bound.matches(if same_release && !bound.pre.is_empty() { version } else { &release })
        };
        self.id == other.id && self.versions.iter().flat_map(|range| &range.comparators).all(holds)
    }
}
