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
    /// None if the text is not TOML.
    pub fn document(&mut self, text: &str) -> Option<Table> {
        let (document, errors) = DeTable::parse_recoverable(text);
        if !errors.is_empty() {
            self.out.extend(toml_error::explain(self.file, text, &errors));
            return None;
        }
        Some(self.table(document.into_inner()).0)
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
            DeValue::Float(number) => self.refuse(
                Diagnostic::error(Code::WrongType, format!("`{}` is not a whole number", number.as_str()))
                    .label(span, "rules count in whole numbers")
                    .help("leave out the decimal point or, if this is text, put it in quotes"),
            ),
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
