//! One package's files, merged into one table.

use indexmap::map::Entry;

use super::Tests;
use super::decode::decode;
use super::document::Reader;
use super::{File, FileKind, Files, MAX_FILE_BYTES, MAX_FILES, MAX_PACKAGE_BYTES, Manifest, Node, Role, Table, Value};
use crate::source::{Code, Diagnostic, FileId, Sources, Span};

/// A package as written, before it meets any other.
pub(super) struct Written {
    pub manifest: Manifest,
    pub body: Table,
    pub texts: Vec<FileId>,
    pub scripts: Vec<FileId>,
    pub test_files: Vec<FileId>,
    /// False if some of what it says or needs could not be read.
    pub complete: bool,
    pub bundled: bool,
    /// Its files of tests that have not been read, and what reports put before their paths.
    pub skipped: Vec<File>,
    folder: String,
}

impl Written {
    /// Reads a file that was skipped.
    pub fn add_tests(&mut self, file: &File, sources: &mut Sources, out: &mut Vec<Diagnostic>) {
        let Ok(id) = add(&self.folder, file, sources).map_err(|error| out.push(error)) else { return };
        self.texts.push(id);
        self.test_files.push(id);
        if let Some(root) = (Reader { file: id, package: 0, out }).document(sources.text(id)) {
            merge(&mut self.body, root, out);
        }
    }
}

/// None if the package cannot even say what it is.
pub(super) fn read(files: &Files, tests: Tests, sources: &mut Sources, out: &mut Vec<Diagnostic>) -> Option<Written> {
    read_for(files, None, tests, sources, out)
}

/// The same, for what was given as a mod of a ruleset.
pub(super) fn read_for(
    files: &Files,
    ruleset: Option<&str>,
    tests: Tests,
    sources: &mut Sources,
    out: &mut Vec<Diagnostic>,
) -> Option<Written> {
    let bytes: usize = files.files.iter().map(|file| file.bytes.len()).sum();
    if files.files.len() > MAX_FILES || bytes > MAX_PACKAGE_BYTES {
        let reason = format!("is too large: the limit is {MAX_FILES} files and {} MiB", MAX_PACKAGE_BYTES >> 20);
        out.push(about_file(files.folder.clone(), Code::Limit, &reason, sources));
        return None;
    }
    for refusal in &files.refused {
        out.push(about_file(format!("{}{}", files.folder, refusal.path), refusal.code, &refusal.reason, sources));
    }
    let Some(manifest_file) = files.manifest() else {
        if files.refused.is_empty() {
            out.push(about_file(files.folder.clone(), Code::Manifest, "has no mod.toml or ruleset.toml", sources));
        }
        return None;
    };

    let (mut manifest, mut body, mut complete) = (None, Table::default(), files.refused.is_empty());
    let (mut texts, mut scripts, mut test_files) = (Vec::new(), Vec::new(), Vec::new());
    let (skipped, wanted): (Vec<_>, Vec<_>) = files.sorted().into_iter().partition(|file| tests.skips(file));
    for file in wanted {
        let is_manifest = std::ptr::eq(file, manifest_file);
        let Ok(id) = add(&files.folder, file, sources).map_err(|error| out.push(error)) else {
            complete = false;
            continue;
        };
        texts.push(id);
        test_files.extend((file.holds_tests() && !is_manifest).then_some(id));
        if !is_manifest && FileKind::of(&file.path) == FileKind::Script {
            scripts.push(id);
            continue;
        }
        let Some(mut root) = (Reader { file: id, package: 0, out }).document(sources.text(id)) else {
            complete = false;
            continue;
        };
        if is_manifest {
            let found = Manifest::take(&mut root, out).unwrap_or_else(|| Err(no_manifest(id, &root, ruleset)));
            manifest = Some(found.map_err(|error| out.push(error)).ok()?);
        }
        refuse_manifests(&mut root, &manifest_file.path, out);
        merge(&mut body, root, out);
    }
    let (skipped, folder) = (skipped.into_iter().cloned().collect(), files.folder.clone());
    let bundled = matches!(manifest_file.bytes, std::borrow::Cow::Borrowed(_));
    Some(Written { manifest: manifest?, body, texts, scripts, test_files, complete, bundled, skipped, folder })
}

fn add(folder: &str, file: &File, sources: &mut Sources) -> Result<FileId, Diagnostic> {
    let name = format!("{folder}{}", file.path);
    if file.bytes.len() > MAX_FILE_BYTES {
        let reason = format!("is too large: the limit for one file is {} MiB", MAX_FILE_BYTES >> 20);
        return Err(about_file(name, Code::Limit, &reason, sources));
    }
    decode(name, &file.bytes, sources)
}

/// An error about a whole file or folder, with no text to quote.
fn about_file(name: String, code: Code, reason: &str, sources: &mut Sources) -> Diagnostic {
    Diagnostic::error(code, format!("{name} {reason}")).label(Span::new(sources.add(name, ""), 0..0), "")
}

fn no_manifest(file: FileId, root: &Table, ruleset: Option<&str>) -> Diagnostic {
    let opening = "[mod]\nid = \"my-rule\"\n";
    let line = |ruleset: &str| format!("for = \"{ruleset}\"");
    let miswritten = root.iter().find(|(key, _)| Role::ALL.iter().any(|role| key.eq_ignore_ascii_case(role.key())));
    let error = Diagnostic::error(Code::Manifest, "this file has no [mod] or [ruleset] table")
        .label(miswritten.map_or(Span::new(file, 0..0), |(_, node)| node.key), "")
        .help(format!(
            "a mod starts with these lines, in small letters:\n{opening}{}",
            line(ruleset.unwrap_or("RULESET"))
        ));
    let has_id = |node: &&Node| node.get("id").is_some();
    let (start, first) = (Span::new(file, 0..0), root.values().next().filter(has_id));
    match (miswritten, first) {
        (Some((key, node)), _) => error.fix("Use small letters", node.key, key.to_lowercase()),
        (_, Some(node)) => error.fix("Write `[mod]`", node.key, "mod"),
        _ if root.contains_key("id") => error.fix("Add `[mod]`", start, "[mod]\n"),
        _ => error.fix(
            "Add the first lines of a mod",
            start,
            format!("{opening}{}\n", ruleset.map(|it| line(it) + "\n").unwrap_or_default()),
        ),
    }
}

fn refuse_manifests(root: &mut Table, manifest_path: &str, out: &mut Vec<Diagnostic>) {
    for role in Role::ALL {
        if let Some(node) = root.shift_remove(role.key()) {
            let message = format!("a package has one manifest, and this one's is in {manifest_path}");
            let help = "a separate mod needs a file or folder outside this one";
            out.push(Diagnostic::error(Code::Manifest, message).label(node.key, "a second manifest").help(help));
        }
    }
}

fn merge(into: &mut Table, from: Table, out: &mut Vec<Diagnostic>) {
    for (key, node) in from {
        let mut slot = match into.entry(key) {
            Entry::Occupied(slot) => slot,
            Entry::Vacant(slot) => {
                slot.insert(node);
                continue;
            }
        };
        let first = slot.get_mut();
        match (&mut first.value, node.value) {
            (Value::Table(table), Value::Table(more)) => {
                // A table that was only passed through on the way to another has no header of its own.
                if first.span == first.key && node.span != node.key {
                    (first.span, first.key) = (node.span, node.key);
                }
                merge(table, more, out);
            }
            _ => out.push(
                Diagnostic::error(Code::Duplicate, format!("`{}` is written twice", slot.key()))
                    .label(node.key, "again here")
                    .label(slot.get().key, "first here"),
            ),
        }
    }
}
