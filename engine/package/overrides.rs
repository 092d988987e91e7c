//! `--set KEY=VALUE`, read as a patch that outranks every mod.

use std::ops::Range;

use super::document::Reader;
use super::draft::{Draft, GAME, Path, entry_length};
use super::rekey::Rekey;
use super::{Node, PackageId, Table, Value, schema};
use crate::source::{Code, Diagnostic, FileId, Span};

/// The name of the package, and of the files, that overrides are written in.
pub(super) const SET_PACKAGE: &str = "--set";

const MAX_KEYS: usize = 16;

/// One override, whose text is all of a file.
pub(super) struct Override<'a> {
    pub file: FileId,
    pub text: &'a str,
    pub package: PackageId,
}

impl Override<'_> {
    /// What `[patch]` would hold if a mod made the same change.
    pub fn patch(&self, draft: &mut Draft) -> Result<Table, Diagnostic> {
        let equals = self.text.find('=').ok_or_else(|| self.misshapen(0..self.text.len()))?;
        let mut keys: Vec<(String, Span)> =
            self.pieces(0..equals, '.').map(|key| (self.text[key.clone()].to_owned(), self.span(key))).collect();
        let whole = self.span(0..equals);
        if keys.len() == 1 {
            keys.insert(0, ("setting".to_owned(), whole));
            if draft.tree.ids("setting").is_none() {
                return Err(Diagnostic::error(Code::UnknownName, "these rules have no settings").label(whole, ""));
            }
        }
        if matches!(&keys[..], [(section, _), _] if section == "setting") {
            keys.push(("value".to_owned(), whole));
        }
        let (mut path, mut rekey) = (Path::new(), Rekey { scopes: &draft.tree.scopes, out: &mut draft.out });
        for (key, span) in &mut keys {
            *key = rekey.key(&path, key, *span).unwrap_or(key.clone());
            path.push(key.clone());
        }
        if path.len() <= entry_length(&path) || path.len() > MAX_KEYS || path.iter().any(String::is_empty) {
            return Err(self.misshapen(0..equals));
        }

        let type_name = type_at(draft, &path);
        let range = self.trim(equals + 1..self.text.len());
        if let Some(patch) = self.by_seat(draft, &path, range.clone(), whole) {
            return Ok(patch);
        }
        let node = self.value(range, &type_name, &mut draft.out)?;
        Ok(self.nested(keys, node))
    }

    fn nested(
        &self,
        keys: impl IntoIterator<Item = (String, Span), IntoIter: DoubleEndedIterator>,
        mut node: Node,
    ) -> Table {
        for (key, span) in keys.into_iter().rev() {
            node.key = span;
            node = Node::new(Value::Table(Table::from_iter([(key, node)])), span, self.package);
        }
        std::mem::take(node.make_table())
    }

    /// For a setting with `per_seat`: the ids that are given, in any case, and the seats that they are for.
    fn by_seat(&self, draft: &Draft, path: &Path, range: Range<usize>, key: Span) -> Option<Table> {
        let [section, id, last] = &path[..] else { return None };
        let is_plain = section == "setting" && last == "value" && !self.text[range.clone()].starts_with(['[', '"']);
        let seats_in = draft.tree.root.get(section).filter(|_| is_plain)?.get(id)?.get("per_seat")?.text()?;
        let node = |value, range| Node::new(value, self.span(range), self.package);
        let given = (1..)
            .zip(self.pieces(range.clone(), ','))
            .map(|(seat, at)| (seat, self.text[at.clone()].to_lowercase(), at));
        let (ids, seats): (Vec<Node>, Vec<Node>) = (given
            .filter(|(_, word, _)| !["", "random"].contains(&word.as_str())))
        .map(|(seat, word, at)| (node(Value::Text(word), at.clone()), node(Value::Int(seat), at)))
        .unzip();
        let setting = |id: &str, items| {
            self.nested([id, "value"].map(|word| (word.to_owned(), key)), node(Value::List(items), range.clone()))
        };
        let has_gaps = (1..).zip(&seats).any(|(place, seat)| !matches!(seat.value, Value::Int(seat) if seat == place));
        let mut settings = setting(id, ids);
        settings.extend(has_gaps.then(|| setting(seats_in, seats)).into_iter().flatten());
        Some(self.nested([(section.clone(), key)], node(Value::Table(settings), range)))
    }

    fn value(&self, range: Range<usize>, type_name: &str, out: &mut Vec<Diagnostic>) -> Result<Node, Diagnostic> {
        let written = &self.text[range.clone()];
        let node = |value| Ok(Node::new(value, self.span(range.clone()), self.package));
        let is_toml = match type_name {
            "text" => written.starts_with('"'),
            _ => written.starts_with(['[', '{', '"']),
        };
        let mut reader = Reader { file: self.file, package: self.package, out };
        if let Some(node) = is_toml.then(|| reader.value(&self.text[..range.end], range.start)).flatten() {
            return Ok(node);
        }
        if let Some(item_type) = schema::item_type(type_name) {
            // A shell takes the quotes out of `["a","b"]`.
            let bracketed = usize::from(written.len() >= 2 && written.starts_with('[') && written.ends_with(']'));
            let items =
                self.pieces(range.start + bracketed..range.end - bracketed, ',').filter(|item| !item.is_empty());
            return node(Value::List(items.map(|item| self.value(item, item_type, out)).collect::<Result<_, _>>()?));
        }
        let wrong = |wanted: &str| {
            let message = format!("`{written}` is not {wanted}");
            Err(Diagnostic::error(Code::WrongType, message)
                .label(self.span(range.clone()), format!("expected {wanted}")))
        };
        match (type_name, written.parse(), written.to_lowercase().parse()) {
            ("int" | "int?" | "", Ok(number), _) => node(Value::Int(number)),
            ("bool" | "", _, Ok(truth)) => node(Value::Bool(truth)),
            ("int", ..) => wrong("a whole number"),
            ("bool", ..) => wrong("`true` or `false`"),
            _ => node(Value::Text(written.to_owned())),
        }
    }

    fn misshapen(&self, range: Range<usize>) -> Diagnostic {
        Diagnostic::error(Code::Patch, "this names neither a setting nor a field")
            .label(self.span(range), "")
            .help("write `--set SETTING=VALUE` or `--set KIND.ID.FIELD=VALUE`")
    }

    /// The stretches between separators, without the spaces around them.
    fn pieces(&self, range: Range<usize>, separator: char) -> impl Iterator<Item = Range<usize>> {
        self.text[range.clone()].split(separator).scan(range.start, |start, piece| {
            let range = *start..*start + piece.len();
            *start = range.end + 1;
            Some(self.trim(range))
        })
    }

    fn trim(&self, range: Range<usize>) -> Range<usize> {
        let text = self.text[range.clone()].trim_start();
        let start = range.end - text.len();
        start..start + text.trim_end().len()
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }
}

/// The declared type, or else the one that the present value suggests. Empty if the new value must speak for itself.
fn type_at(draft: &Draft, path: &Path) -> String {
    if let Some(declared) = schema::declared(&draft.tree.root, path).filter(|declared| !declared.type_name.is_empty()) {
        return declared.type_name.to_owned();
    }
    let is_prose = path[0] != GAME && path.last().is_some_and(|key| matches!(key.as_str(), "name" | "text" | "doc"));
    match draft.inherited(path).map(|node| &node.value) {
        _ if is_prose => "text",
        Some(Value::List(_)) => "[]",
        _ => "",
    }
    .to_owned()
}
