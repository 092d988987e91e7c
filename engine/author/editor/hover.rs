//! What to say of a name or a key.

use serde::Serialize;

use super::{Caret, Editor, WordSort};
use crate::author::diff::words;
use crate::compile::FUNCTIONS;
use crate::compile::index::Symbol;
use crate::compile::program::Param;
use crate::compile::types::Type;
use crate::package::{as_toml, bare};
use crate::source::Region;

/// The names that the language gives a meaning to, other than its functions.
const BUILT_IN: [(&str, &str); 16] = [
    ("you", "The player whose ability this is"),
    ("this", "The card or other entry that this is written on"),
    ("holder", "What holds the card, such as the player in whose hand it is"),
    ("game", "The game itself, with its state and settings"),
    ("players", "The players who are still in the game"),
    ("seats", "All the players, in the game or out"),
    ("winners", "The players who have won"),
    ("game_over", "Whether the game has ended"),
    ("id", "What rules call it"),
    ("name", "What players call it"),
    ("text", "What it does, in players' words"),
    ("exists", "Whether it is still in the game"),
    ("entry", "The entry that it is a copy of"),
    ("seat", "The number of the player's seat, from 1"),
    ("zone", "The zone that the card is in"),
    ("result", "The value that the step gives"),
];

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hover {
    /// The word that it is about.
    pub region: Region,
    /// How it is written, with its types.
    pub code: String,
    /// Plain text, which may come from a mod.
    pub paragraphs: Vec<String>,
}

impl Editor {
    pub fn hover(&self, file: &str, caret: Caret) -> Option<Hover> {
        let (file, at) = self.offset(file, caret)?;
        if let Some(name) = self.name_at(file, at) {
            let mut paragraphs = self.paragraphs(&name.symbol);
            if let Symbol::Declared(path) = &name.symbol {
                paragraphs.extend(self.particulars(path));
            }
            let code = self.signature(&name.symbol, &name.ty);
            return Some(Hover { region: self.sources().region(name.span), code, paragraphs });
        }
        let written = self.key_at(file, at, self.written_in(file))?;
        let (key, table) = written.path.split_last()?;
        let (code, means) =
            self.keys_under(table).into_iter().find(|(name, means)| name == key && !means.is_empty())?;
        Some(Hover { region: self.sources().region(written.key), code, paragraphs: vec![means] })
    }

    pub(super) fn signature(&self, symbol: &Symbol, ty: &Type) -> String {
        let program = self.program();
        let typed = |name: &str, ty: &Type| match ty {
            Type::Unknown | Type::Nothing => bare(name).to_owned(),
            _ => format!("{}: {}", bare(name), ty.written(program)),
        };
        let called = |name: &str, params: &[Param], returns: &Type| {
            let param = |it: &Param| typed(&it.name, &it.ty) + if it.default.is_some() { " = ..." } else { "" };
            let params = params.iter().map(param).collect::<Vec<_>>().join(", ");
            format!("{}({params}){}", bare(name), typed("", returns))
        };
        let path: Vec<&str> = match symbol {
            Symbol::Declared(path) => path.iter().map(String::as_str).collect(),
            Symbol::BuiltIn(name) => return function(name).map_or_else(|| typed(name, ty), |it| it.signature()),
            Symbol::Variable(name) => return typed(name, ty),
        };
        let field = |kind: &str, name| Some(&program.fields[*program.kinds.get(kind)?.fields.get(name)?]);
        let found = match path[..] {
            ["step", id] => {
                program.steps.get(id).map(|it| called(id, it.params(), &it.returns.clone().unwrap_or_default()))
            }
            ["query", id] => program.queries.get(id).map(|it| called(id, &it.params, &it.returns)),
            ["setting", id] => field("game", id).map(|it| typed(id, &it.ty)),
            ["kind", kind, _, name] => field(kind, name).map(|it| {
                let name = if it.params.is_empty() { typed(name, &it.ty) } else { called(name, &it.params, &it.ty) };
                format!("{}.{name}", bare(kind))
            }),
            [.., "args" | "state" | "choose", name] => Some(typed(name, ty)),
            _ => None,
        };
        found.unwrap_or_else(|| path.iter().map(|key| bare(key)).collect::<Vec<_>>().join("."))
    }

    /// What its author, or the language, says of it.
    pub(super) fn paragraphs(&self, symbol: &Symbol) -> Vec<String> {
        let texts: Vec<&str> = match symbol {
            Symbol::Declared(path) => {
                ["name", "text", "doc"].iter().filter_map(|key| self.node(path)?.get(key)?.text()).collect()
            }
            Symbol::BuiltIn(name) if function(name).is_some() => {
                function(name).map(|it| it.gives).into_iter().collect()
            }
            Symbol::BuiltIn(name) | Symbol::Variable(name) => {
                let is_ours =
                    matches!(symbol, Symbol::BuiltIn(_)) || ["you", "this", "holder"].contains(&name.as_str());
                BUILT_IN.iter().filter(|(word, _)| is_ours && word == name).map(|(_, means)| *means).collect()
            }
        };
        texts.into_iter().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()).collect()
    }

    /// Its values after all mods.
    fn particulars(&self, path: &[String]) -> Vec<String> {
        let (tree, mut lines) = (self.tree(), Vec::new());
        match path {
            [section, _] if section == "setting" => {
                let value = tree.inspect(&[path, &["value".to_owned()]].concat());
                lines.extend(value.map(|it| format!("A setting, which is now {}.", as_toml(&it.value))));
            }
            [section, id] if section == "step" => {
                let state = self.program().steps.get(id).map_or(&[][..], |step| &step.variables[step.arity..]);
                let names: Vec<&str> = state.iter().map(|it| it.name.as_str()).collect();
                lines.extend((!names.is_empty()).then(|| format!("While it runs it also has: {}.", names.join(", "))));
            }
            [section, _] => {
                let facts =
                    tree.inspect(path).map(|entry| words::facts(tree, section, &entry.value)).unwrap_or_default();
                let facts: Vec<String> = facts.into_iter().map(|(key, value)| format!("{key}: {value}")).collect();
                lines.extend((!facts.is_empty()).then(|| facts.join("; ")));
            }
            _ => {}
        }
        let is_called = path.first().is_some_and(|section| ["step", "query"].contains(&section.as_str()));
        lines.extend(self.meanings_at(path).iter().filter(|_| !is_called).map(|it| format!("In play: {}", it.does)));
        lines
    }

    pub(super) fn sort_of(&self, symbol: &Symbol) -> WordSort {
        let path: Vec<&str> = match symbol {
            Symbol::Variable(_) => return WordSort::Variable,
            Symbol::BuiltIn(name) if function(name).is_some() => return WordSort::Query,
            Symbol::BuiltIn(_) => return WordSort::Field,
            Symbol::Declared(path) => path.iter().map(String::as_str).collect(),
        };
        match path[..] {
            ["step" | "menu" | "lasting", _] => WordSort::Step,
            ["query", _] => WordSort::Query,
            ["kind", _] => WordSort::Kind,
            ["setting" | "zone", _] | ["kind", ..] => WordSort::Field,
            [_, _] => WordSort::Entry,
            _ => WordSort::Variable,
        }
    }
}

fn function(name: &str) -> Option<&'static crate::compile::BuiltIn> {
    FUNCTIONS.iter().find(|function| function.name == name)
}
