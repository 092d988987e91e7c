//! Reads plain TOML values out of the tree, reporting those of the wrong shape.

use std::sync::Arc;

use super::Compiler;
use super::types::{Type, with_article};
use super::value::{self, Val};
use crate::package::{Node, Value};
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::{self, ast::TypeExpr};

/// The names and values in a table.
pub type Members<'a> = Vec<(&'a str, &'a Node)>;

impl<'a> Compiler<'a> {
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        self.found.push(diagnostic);
    }

    pub(super) fn error(&mut self, code: Code, span: Span, message: impl Into<String>, label: impl Into<String>) {
        self.report(Diagnostic::error(code, message).label(span, label));
    }

    /// The tables under a root key, such as every `[step.ID]`.
    pub(super) fn section(&mut self, name: &str) -> Members<'a> {
        self.tables(self.tree.root.get(name))
    }

    /// The members of a table that are tables themselves; any other is reported.
    pub(super) fn tables(&mut self, node: Option<&'a Node>) -> Members<'a> {
        let mut members = self.members(node);
        members.retain(|(name, member)| {
            if member.table().is_none() {
                self.wrong_shape(member, "a table, such as a `[heading]` with keys below it");
                self.doubtful.insert(name);
            }
            member.table().is_some()
        });
        members
    }

    /// The members of a table whose keys are names that the author chose.
    pub(super) fn members(&mut self, node: Option<&'a Node>) -> Members<'a> {
        let Some(node) = node else { return Vec::new() };
        let Some(table) = node.table() else {
            self.wrong_shape(node, "a table");
            return Vec::new();
        };
        table.iter().map(|(name, member)| (name.as_str(), member)).collect()
    }

    /// Reports each key of a table that is neither `doc` nor known.
    pub(super) fn only_keys(&mut self, node: &Node, what: &str, known: &[&[&str]]) {
        for (key, member) in node.table().into_iter().flatten() {
            if key == "doc" {
                self.string(member);
            } else if key == "allow" && !what.starts_with("call") {
                one_or_more(member).iter().for_each(|name| _ = self.string(name));
            } else if !known.iter().any(|keys| keys.contains(&key.as_str())) {
                let diagnostic = Diagnostic::error(Code::UnknownKey, format!("{} has no `{key}`", with_article(what)));
                let is_unused = |other: &&str| node.get(other).is_none_or(|set| set.key.file != member.key.file);
                let unused = known.concat().into_iter().filter(is_unused);
                let doc = Some("doc").filter(|_| !known.concat().contains(&"text"));
                self.report(self.suggest(diagnostic.label(member.key, "unknown key"), key, unused.chain(doc)));
            } else if key == "private" && !known.contains(&super::keys::ENTRY_KEYS) {
                self.flag(node, key);
            }
        }
    }

    pub(super) fn needed(&mut self, node: &'a Node, key: &str, what: &str) -> Option<&'a Node> {
        if let Some(member) = node.get(key) {
            return Some(member);
        }
        // A misspelling of the key is already reported as unknown.
        let misspelt = |other: &String| strsim::damerau_levenshtein(other, key) <= key.len() / 3;
        if !node.table().is_some_and(|table| table.keys().any(misspelt)) {
            let error = Diagnostic::error(Code::MissingKey, format!("this {what} needs `{key}`"));
            let help = match key {
                "do" => Some("add a line that says what happens: `do = \"STEP(...)\"`".to_owned()),
                "then" => {
                    Some("add a line that says what must be true at the end: `then = [\"CONDITION\"]`".to_owned())
                }
                _ => None,
            };
            self.report(Diagnostic { help, ..error.label(node.key, format!("has no `{key}`")) });
        }
        None
    }

    pub(super) fn wrong_shape(&mut self, node: &Node, wanted: &str) {
        let (found, help) = match &node.value {
            Value::Int(_) => ("a number", None),
            Value::Bool(_) => ("true or false", None),
            Value::Text(text) if text.trim().parse::<i64>().is_ok() || ["true", "false"].contains(&text.trim()) => {
                ("text", Some(format!("take away the quotes: {}", text.trim())))
            }
            Value::Text(_) => ("text", None),
            Value::List(_) => ("a list", None),
            Value::Table(_) => ("a table", None),
        };
        let diagnostic = Diagnostic::error(Code::WrongType, format!("expected {wanted}, but found {found}"));
        self.report(Diagnostic { help, ..diagnostic.label(node.span, format!("this is {found}")) });
    }

    pub(super) fn string(&mut self, node: &'_ Node) -> Option<String> {
        if node.text().is_none() {
            self.wrong_shape(node, "text in quotes");
        }
        node.text().map(str::to_owned)
    }

    pub(super) fn flag(&mut self, node: &Node, key: &str) -> bool {
        match node.get(key) {
            Some(Node { value: Value::Bool(flag), .. }) => return *flag,
            Some(other) => self.wrong_shape(other, "true or false"),
            None => {}
        }
        false
    }

    pub(super) fn number(&mut self, node: &Node, least: i64, most: i64) -> Option<i64> {
        let Value::Int(number) = node.value else {
            self.wrong_shape(node, "a number");
            return None;
        };
        let (least, most) = (least.max(i32::MIN.into()), most.min(i32::MAX.into()));
        if !(least..=most).contains(&number) {
            let bound = if number < least { format!("at least {least}") } else { format!("at most {most}") };
            let error = Diagnostic::error(Code::OutOfRange, format!("{number} is out of range"));
            let nearest = number.max(least).min(most).to_string();
            self.report(error.label(node.span, format!("must be {bound}")).fix(
                format!("Write `{nearest}`"),
                node.span,
                nearest,
            ));
            return None;
        }
        Some(number)
    }

    /// One of a few words, as its position among them.
    pub(super) fn keyword(&mut self, node: &Node, words: &[&str]) -> Option<usize> {
        let text = self.string(node)?;
        let position = words.iter().position(|word| *word == text);
        if position.is_none() {
            let diagnostic = Diagnostic::error(Code::UnknownName, format!("`{text}` is not a choice here"));
            self.report(diagnostic.label(inside(node), "unknown word").suggest(&text, words.iter().copied()));
        }
        position
    }

    /// Reports a name that rule text could not spell.
    pub(super) fn check_name(&mut self, name: &str, span: Span) {
        let name = crate::package::bare(name);
        let spellable = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !spellable {
            let diagnostic = Diagnostic::error(Code::Syntax, format!("`{name}` cannot be used as an id"));
            let help =
                "an id has only plain letters, digits and `_`, and starts with a letter; `name` can say anything";
            self.report(diagnostic.label(span, "rules could not spell this").help(help));
        }
    }

    pub(super) fn parsed<T: Send + Sync + 'static>(
        &mut self,
        node: &Node,
        how: (syntax::Form, syntax::Parser<T>),
    ) -> Option<Arc<T>> {
        let Some(text) = node.text() else {
            self.wrong_shape(node, "a rule in quotes");
            return None;
        };
        let tree = match self.parses {
            Some(parses) => parses.get(how, text, node.span),
            None => self.ahead.take(how.0, text, node.span).map_or_else(|| how.1(text, node.span).map(Arc::new), Ok),
        };
        tree.map_err(|diagnostic| self.report(diagnostic)).ok()
    }

    pub(super) fn read_type(&mut self, node: &Node) -> Type {
        self.parsed(node, syntax::TYPE).map_or(Type::Unknown, |written| self.resolve_type(&written))
    }

    pub(super) fn resolve_type(&mut self, written: &TypeExpr) -> Type {
        let (names, optional) = match written {
            TypeExpr::List(item) => return self.resolve_type(item).list(),
            TypeExpr::Named(names, optional) => (names, *optional),
        };
        match (&names[..], optional) {
            ([name], false) if name.text == "int" => return Type::Int,
            ([name], true) if name.text == "int" => return Type::MaybeInt,
            ([name], false) if name.text == "bool" => return Type::Bool,
            ([name], false) if name.text == "text" => return Type::Text,
            ([name], _) if name.text == "thing" => return Type::union(self.any_thing().kinds().to_vec(), optional),
            _ => {}
        }
        let kinds: Option<Vec<_>> = names.iter().map(|name| self.kind_named(&name.text, name.span)).collect();
        kinds.map_or(Type::Unknown, |kinds| Type::union(kinds, optional))
    }

    pub(super) fn intern(&mut self, text: &str) -> Val {
        if text.is_empty() {
            return 0;
        }
        if let Some(&known) = self.interned.get(text) {
            return known;
        }
        let value = value::fixed_text(self.program.texts.len());
        self.program.texts.push(text.to_owned());
        self.interned.insert(text.to_owned(), value);
        value
    }

    pub(super) fn constant_list(&mut self, items: &[Val]) -> Val {
        let list = value::list(self.program.heap.len(), items.len());
        self.program.heap.extend_from_slice(items);
        list
    }
}

/// The items of a list; any other value stands for a list of one.
pub fn one_or_more(node: &Node) -> &[Node] {
    if let Value::List(items) = &node.value { items } else { std::slice::from_ref(node) }
}

/// The span of a string without its quotes.
pub fn inside(node: &Node) -> Span {
    node.text().filter(|text| !text.is_empty()).map_or(node.span, |text| node.span.within(0..text.len()))
}
