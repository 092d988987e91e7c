//! What the word at a caret stands for, where that is declared, and where else it is used.

use super::{Caret, Editor};
use crate::compile::index::{Mention, Symbol};
use crate::compile::types::Type;
use crate::package::{self, Node, Table, Value};
use crate::source::{FileId, Region, Span};

/// A key or a value of a file as it is written.
pub(super) struct Written {
    /// Its keys, from the top of the file.
    pub path: Vec<String>,
    pub key: Span,
    pub value: Span,
}

/// Every key of a file, and every item of its lists.
pub(super) fn written(root: &Table) -> Vec<Written> {
    let mut waiting: Vec<(Vec<String>, &Node)> = root.iter().map(|(key, node)| (vec![key.clone()], node)).collect();
    let mut all = Vec::new();
    while let Some((path, node)) = waiting.pop() {
        match &node.value {
            Value::Table(table) => {
                waiting.extend(table.iter().map(|(key, it)| ([&path[..], std::slice::from_ref(key)].concat(), it)));
            }
            Value::List(items) => waiting.extend(items.iter().map(|item| (path.clone(), item))),
            _ => {}
        }
        all.push(Written { path, key: node.key, value: node.span });
    }
    all
}

/// A path without its `with.MOD` and `patch`, and whether it had the latter.
pub(super) fn unpatched(mut path: &[String]) -> (&[String], bool) {
    while let [with, _, rest @ ..] = path
        && with == "with"
    {
        path = rest;
    }
    match path {
        [patch, rest @ ..] if patch == "patch" => (rest, true),
        _ => (path, false),
    }
}

impl Editor {
    pub fn definition(&self, file: &str, caret: Caret) -> Option<Region> {
        let (file, at) = self.offset(file, caret)?;
        let mention = self.name_at(file, at)?;
        let span = match &mention.symbol {
            Symbol::Declared(path) => self.declaration(path)?,
            Symbol::Variable(_) => self.same_variable(&mention).next()?.span,
            Symbol::BuiltIn(_) => return None,
        };
        Some(self.sources().region(span))
    }

    /// Each use in rule text, and each key that declares, sets or patches it.
    pub fn references(&self, file: &str, caret: Caret) -> Vec<Region> {
        let Some(mention) = self.offset(file, caret).and_then(|(file, at)| self.name_at(file, at)) else {
            return Vec::new();
        };
        let mut spans: Vec<Span> = match &mention.symbol {
            Symbol::Variable(_) => self.same_variable(&mention).map(|it| it.span).collect(),
            symbol => self.index.mentions.iter().filter(|it| it.symbol == *symbol).map(|it| it.span).collect(),
        };
        if let Symbol::Declared(path) = &mention.symbol {
            let name = package::bare(path.last().map_or("", String::as_str));
            let files = self.tree().packages.iter().flat_map(|package| &package.texts);
            for &file in files.filter(|&&file| self.sources().text(file).contains(name)) {
                let keys = self.written_in(file).into_iter().filter(|it| it.path.last().is_some_and(|key| key == name));
                spans.extend(keys.filter(|it| self.declared_by(it).as_ref() == Some(path)).map(|it| it.key));
            }
            let is_arg = matches!(&path[..], [.., group, _] if ["args", "state", "choose"].contains(&group.as_str()));
            let variables =
                self.index.mentions.iter().filter(|it| is_arg && it.symbol == Symbol::Variable(name.into()));
            let mut outline = (None, Vec::new());
            for variable in variables {
                if outline.0 != Some(variable.span.file) {
                    outline = (Some(variable.span.file), self.written_in(variable.span.file));
                }
                spans.extend((self.source_of(variable, &outline.1).as_ref() == Some(path)).then_some(variable.span));
            }
        }
        spans.sort();
        let mut regions: Vec<Region> = spans.into_iter().map(|span| self.sources().region(span)).collect();
        regions.dedup();
        regions
    }

    pub(super) fn written_in(&self, file: FileId) -> Vec<Written> {
        let is_script = self.tree().author_of(file).is_some_and(|package| package.scripts.contains(&file));
        if is_script { Vec::new() } else { written(&package::outline(file, self.sources().text(file))) }
    }

    pub(super) fn node(&self, path: &[impl AsRef<str>]) -> Option<&Node> {
        let (first, rest) = path.split_first()?;
        rest.iter().try_fold(self.tree().root.get(first.as_ref())?, |node, key| node.get(key.as_ref()))
    }

    /// Where it was first written, before any patch.
    fn declaration(&self, path: &[String]) -> Option<Span> {
        let Some(node) = self.node(path) else {
            // An inverse is declared by the field that it mirrors.
            let is_inverse = |node: &&Node| node.text() == path.last().map(String::as_str);
            let mirrors = self.node(&["kind"])?.descendants().into_iter().filter_map(|node| node.get("inverse"));
            return mirrors.into_iter().find(is_inverse).map(|node| node.span);
        };
        Some(node.key)
    }

    fn same_variable<'a>(&'a self, mention: &'a Mention) -> impl Iterator<Item = &'a Mention> {
        self.index.within(mention.span).iter().filter(|it| it.symbol == mention.symbol)
    }

    /// A name in rule text, or a key that names something.
    pub(super) fn name_at(&self, file: FileId, at: usize) -> Option<Mention> {
        let holds = |span: Span| {
            let is_near = span.file == file && (span.start as usize..=span.end as usize).contains(&at);
            is_near && Some(self.sources().range(span)).is_some_and(|range| range.start <= at && at <= range.end)
        };
        let written = self.written_in(file);
        if let Some(mention) = self.index.mentions.iter().rfind(|it| holds(it.span)) {
            let symbol = self.source_of(mention, &written).map_or_else(|| mention.symbol.clone(), Symbol::Declared);
            return Some(Mention { symbol, ..mention.clone() });
        }
        let key = self.key_at(file, at, written)?;
        Some(Mention { span: key.key, symbol: Symbol::Declared(self.declared_by(&key)?), ty: Type::Unknown })
    }

    /// The key at an offset. A file's tables remember only the first heading that passes through them, so the keys of a
    /// heading are read from the heading itself.
    pub(super) fn key_at(&self, file: FileId, at: usize, written: Vec<Written>) -> Option<Written> {
        let text = self.sources().text(file);
        let holds = |span: Span| (span.start as usize..=span.end as usize).contains(&at);
        let statement = package::statements(text).find(|statement| statement.end >= at)?;
        if !text[statement.clone()].starts_with('[') {
            return written.into_iter().find(|it| {
                holds(it.key)
                    && (it.key != it.value
                        || it.path.len() == 1
                        || !text[it.key.start as usize..].starts_with(['"', '\'', '{']))
            });
        }
        let shift =
            |span: Span| Span::new(file, statement.start + span.start as usize..statement.start + span.end as usize);
        let keys = self::written(&package::outline(file, &text[statement.clone()])).into_iter();
        keys.map(|it| Written { key: shift(it.key), ..it }).find(|it| holds(it.key))
    }

    /// The path in the tree of a key's table or value.
    pub(super) fn in_tree(&self, path: &[String], from: Span) -> Vec<String> {
        self.tree().scopes.path(&unpatched(path).0.join("."), from)
    }

    /// The declaration that a key is, patches or gives a value to.
    fn declared_by(&self, written: &Written) -> Option<Vec<String>> {
        let path = self.in_tree(&written.path, written.key);
        let owned = |keys: &[&str]| keys.iter().map(|key| (*key).to_owned()).collect::<Vec<_>>();
        let keys: Vec<&str> = path.iter().map(String::as_str).collect();
        let meant = match keys[..] {
            [kind] => vec![owned(&["kind", kind])],
            ["game", ..] => Vec::new(),
            [_, _] => vec![path.clone()],
            [kind, _, field] => ["field", "state"].map(|group| owned(&["kind", kind, group, field])).into(),
            [.., "args" | "state" | "field" | "choose" | "ability" | "lasting", _] => vec![path.clone()],
            _ => Vec::new(),
        };
        meant.into_iter().find(|path| self.node(path).is_some())
    }

    /// The arg, state or target that a variable is, unless its own string gives it its value.
    fn source_of(&self, variable: &Mention, written: &[Written]) -> Option<Vec<String>> {
        let Symbol::Variable(name) = &variable.symbol else { return None };
        let string = Span { inner: None, ..variable.span };
        let is_bound_here = |it: &Mention| it.span <= variable.span && self.index.bindings.contains(&it.span);
        if self.same_variable(variable).any(is_bound_here) {
            return None;
        }
        let path = self.in_tree(&written.iter().find(|it| it.value == string)?.path, string);
        let within = |owner: &[String]| {
            let paths = ["choose", "args", "state"].map(|group| [owner, &[group.into(), name.clone()]].concat());
            paths.into_iter().find(|path| self.node(path).is_some())
        };
        let hooked = |owner: &[String]| {
            let verb =
                ["on", "modify", "forbid"].iter().find_map(|verb| self.node(owner)?.get(verb)?.items().first())?;
            let Symbol::Declared(site) = &self.index.within(verb.span).last()?.symbol else { return None };
            within(site)
        };
        (2..path.len()).rev().find_map(|length| within(&path[..length]).or_else(|| hooked(&path[..length])))
    }
}
