//! TOML text to nodes.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Node, PackageId, Table, Value, toml_error};
use crate::source::{Code, Diagnostic, FileId, Span};

/// Reads one file, or one value in it, as written by one package.
pub(super) struct Reader<'a> {
    pub file: FileId,
    pub package: PackageId,
    pub out: &'a mut Vec<Diagnostic>,
}

impl Reader<'_> {
    /// What the text says or, where it has slips, what it was probably meant to say. None if there is no telling.
    pub fn document(&mut self, text: &str) -> Option<Table> {
        if let Ok(document) = DeTable::parse(text) {
            return Some(self.table(document.into_inner()).0);
        }
        let mended = toml_error::mend(self.file, text, self.out)?;
        let reported = self.out.len();
        let mut root = self.table(DeTable::parse(&mended.rewrite.text).ok()?.into_inner()).0;
        for mut diagnostic in self.out.split_off(reported) {
            let edits = diagnostic.fixes.iter_mut().flat_map(|fix| &mut fix.edits).map(|edit| &mut edit.span);
            let spans = diagnostic.labels.iter_mut().map(|label| &mut label.span).chain(edits);
            if !spans.fold(false, |is_mended, span| mended.restore(span) | is_mended) {
                self.out.push(diagnostic);
            }
        }
        let mut nodes: Vec<&mut Node> = root.values_mut().collect();
        while let Some(node) = nodes.pop() {
            mended.restore(&mut node.key);
            mended.restore(&mut node.span);
            match &mut node.value {
                Value::List(items) => nodes.extend(items),
                Value::Table(table) => nodes.extend(table.values_mut()),
                _ => {}
            }
        }
        Some(root)
    }

    /// The TOML value from `start` to the end of the text, if that is one.
    pub fn value(&mut self, text: &str, start: usize) -> Option<Node> {
        // Parsed after a key of the same length, so that its spans are those of the text.
        let padded = format!("{}={}", "k".repeat(start.checked_sub(1)?), text.get(start..)?);
        let document = DeTable::parse(&padded).ok().filter(|document| document.get_ref().len() == 1)?;
        self.table(document.into_inner()).0.into_values().next()
    }

    /// Also gives the offset where the table is first mentioned, which orders it among its siblings.
    fn table(&mut self, table: DeTable<'_>) -> (Table, usize) {
        let mut keys = Vec::with_capacity(table.len());
        for (key, value) in table {
            let place = key.span();
            let (mut node, first) = self.node(value);
            node.key = Span::new(self.file, place.clone());
            keys.push((first.min(place.start), key.into_inner().into_owned(), node));
        }
        keys.sort_by_key(|(first, ..)| *first);
        let first = keys.first().map_or(usize::MAX, |(first, ..)| *first);
        (keys.into_iter().map(|(_, key, node)| (key, node)).collect(), first)
    }

    fn node(&mut self, value: Spanned<DeValue<'_>>) -> (Node, usize) {
        let span = Span::new(self.file, value.span());
        let mut first = usize::MAX;
        let value = match value.into_inner() {
            DeValue::String(text) => Value::Text(text.into_owned()),
            DeValue::Boolean(truth) => Value::Bool(truth),
            DeValue::Integer(number) => match i64::from_str_radix(number.as_str(), number.radix()) {
                Ok(number) => Value::Int(number),
                Err(_) => self.refuse(Diagnostic::error(Code::OutOfRange, "this number is too large").label(span, "")),
            },
            DeValue::Float(number) => self.refuse(not_whole(number.as_str(), span)),
            DeValue::Datetime(_) => self.refuse(
                Diagnostic::error(Code::WrongType, "rules have no dates or times")
                    .label(span, "this reads as one")
                    .help("if this is text, put it in quotes"),
            ),
            DeValue::Array(items) => Value::List(items.into_iter().map(|item| self.node(item).0).collect()),
            DeValue::Table(table) => {
                let (table, start) = self.table(table);
                first = start;
                Value::Table(table)
            }
        };
        (Node::new(value, span, self.package), first)
    }

    /// Gives a stand-in, so that the rest can be checked. Nothing more is reported about the same place.
    fn refuse(&mut self, diagnostic: Diagnostic) -> Value {
        self.out.push(diagnostic);
        Value::Int(1)
    }
}

fn not_whole(written: &str, span: Span) -> Diagnostic {
    let error = Diagnostic::error(Code::WrongType, format!("`{written}` is not a whole number"))
        .label(span, "rules count in whole numbers")
        .help("round it up or down");
    let number = written.parse::<f64>().ok().filter(|number| number.abs() < f64::from(i32::MAX));
    let mut nearest: Vec<f64> = number.into_iter().flat_map(|it| [it.round(), it.floor(), it.ceil()]).collect();
    nearest.dedup();
    nearest.iter().take(2).fold(error, |error, whole| error.fix(format!("Write `{whole}`"), span, whole.to_string()))
}

/// What one file says by itself, slips mended, for tools that need to know what stands where.
pub fn outline(file: FileId, text: &str) -> Table {
    Reader { file, package: 0, out: &mut Vec::new() }.document(text).unwrap_or_default()
}
