//! What a rule really does, in players' words. It is made from what compiled, and never from the author's `text`:
//! the places where each ability listens, its rule text, and what the checker found each name in that to stand for.
//!
//! The rules supply the words, by a `phrase` on a step, a query, a menu or a field. A `doc` is never used.

mod abilities;
mod effects;
mod english;
mod phrases;
mod values;

use serde::Serialize;

use crate::compile::ability::{Ability, Origin};
use crate::compile::index::{Index, Mention, Symbol};
use crate::compile::program::{Program, Role};
use crate::compile::types::Type;
use crate::package::{Node, Tree, Value, bare, capitalised};
use crate::syntax::{self, ast};

/// No reader would follow the words for a longer rule.
const LONGEST_RULE: usize = 4000;
const LONGEST_MEANING: usize = 8000;

/// One ability, or one field that holds code.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Meaning {
    /// Its keys, as in `card.lucky.ability.reroll`.
    pub path: String,
    pub name: String,
    /// What its author says that it does.
    pub text: String,
    /// What it does.
    pub does: String,
}

#[derive(Clone)]
pub struct Speaker<'a> {
    program: &'a Program,
    tree: &'a Tree,
    index: &'a Index,
    /// The words for the variables that have some, the innermost last.
    known: Vec<(String, String)>,
    /// The path of the entry whose code this is.
    entry: Option<String>,
    is_granted: bool,
}

fn spaced(id: &str) -> String {
    bare(id).replace('_', " ")
}

fn sentence(words: &str) -> String {
    let words = capitalised(words);
    match words.char_indices().nth(LONGEST_MEANING) {
        Some((end, _)) => format!("{}, and more.", &words[..end]),
        None => words + ".",
    }
}

impl<'a> Speaker<'a> {
    pub fn new(program: &'a Program, tree: &'a Tree, index: &'a Index) -> Self {
        Self { program, tree, index, known: Vec::new(), entry: None, is_granted: false }
    }

    /// What an entry, a general rule, a step or a query does. Empty if it holds nothing that players meet.
    pub fn meanings(&self, section: &str, id: &str) -> Vec<Meaning> {
        let (program, path) = (self.program, format!("{section}.{id}"));
        let Some(table) = self.tree.root.get(section).and_then(|entries| entries.get(id)) else { return Vec::new() };
        let entry = program.kinds.get(section).and_then(|kind| program.entry_of(*kind.entries.get(id)?));
        let this = entry.map(|entry| ("this".to_owned(), program.text(entry.name).to_owned()));
        let fresh = || Self { known: this.clone().into_iter().collect(), entry: Some(path.clone()), ..self.clone() };
        let code = |key: &str, words: String| Meaning {
            path: format!("{path}.{key}"),
            name: capitalised(&spaced(key)),
            text: String::new(),
            does: sentence(&words),
        };

        let mut all = Vec::new();
        match (section, table.get("do"), table.get("value")) {
            _ if self.is_backstage(section, id) => {}
            ("step", Some(node), _) => all.push(code("do", fresh().effects_key(node).join("; "))),
            ("query", _, Some(node)) => all.push(code("value", format!("it is {}", fresh().value_key(node)))),
            _ => {}
        }
        for (key, &field) in entry.into_iter().flat_map(|entry| &program.kinds[entry.kind].fields) {
            let declared = || self.tree.root.get("kind")?.get(section)?.get("field")?.get(key)?.get("phrase")?.text();
            let (field, Some(node)) = (&program.fields[field], table.get(key)) else { continue };
            let words = match (&field.role, declared()) {
                (Role::Effect, phrase) => {
                    format!(
                        "{}: {}",
                        phrase.map_or_else(|| spaced(key), str::to_owned),
                        fresh().effects_key(node).join("; ")
                    )
                }
                (Role::Query, Some(phrase)) => match self.parsed(node).filter(|_| field.ty == Type::Bool) {
                    Some(test) => format!("{phrase} {}", fresh().condition(&test, true)),
                    None => format!("{phrase} {}", fresh().value_key(node)),
                },
                _ => continue,
            };
            all.push(code(key, words));
        }
        let general = program.abilities.get_index_of(&path).filter(|_| section == "ability");
        let abilities = entry.into_iter().flat_map(|entry| &entry.abilities).copied().chain(general);
        for (own_path, ability) in abilities.filter_map(|ability| program.abilities.get_index(ability)) {
            let Some(words) = self.table_of(own_path, ability).and_then(|table| fresh().ability(ability, table)) else {
                continue;
            };
            let each = if ability.origin == Origin::EachPlayer { "Each player has this rule: " } else { "" };
            all.push(Meaning {
                path: own_path
                    .strip_prefix(&format!("{path}."))
                    .map_or_else(|| path.clone(), |name| format!("{path}.ability.{name}")),
                name: ability.name.clone(),
                text: ability.text.clone(),
                does: format!("{each}{}", sentence(&words)),
            });
        }
        all
    }

    /// When and for whom an item of `steps` runs.
    pub fn occasion(&self, item: &Node) -> String {
        let (mut speaker, mut parts) = (self.clone(), Vec::new());
        let each = item.get("for").and_then(|node| syntax::parse_binder(node.text()?, node.span).ok());
        for clause in each.iter().flat_map(|each| &each.clauses) {
            parts.push(format!("for each {} among {}", speaker.noun(&clause.name), speaker.value(&clause.list)));
            parts.extend(clause.condition.iter().map(|test| format!("where {}", speaker.condition(test, true))));
        }
        for (key, word) in [("while", "as long as"), ("if", "if")] {
            let test = item.get(key).and_then(|node| self.parsed(node));
            parts.extend(test.map(|test| format!("{word} {}", speaker.condition(&test, true))));
        }
        parts.join(", ").replace("as long as always", "again and again")
    }

    /// An ability's path leaves out the keys `ability` and `lasting`.
    fn table_of(&self, path: &str, ability: &Ability) -> Option<&'a Node> {
        let mut keys = path.split('.');
        let (section, id) = (keys.next()?, keys.next()?);
        let mut table = self.tree.root.get(section)?.get(id)?;
        if matches!(ability.origin, Origin::Lasting(_)) && section != "lasting" {
            table = table.get("lasting")?.get(keys.next()?)?;
        }
        keys.try_fold(table, |table, key| table.get("ability")?.get(key))
    }

    fn mention(&self, name: &ast::Name) -> Option<&'a Mention> {
        let all = &self.index.mentions;
        all.binary_search_by_key(&name.span, |it| it.span).ok().map(|at| &all[at])
    }

    fn is_step(&self, name: &ast::Name) -> bool {
        self.mention(name)
            .is_some_and(|it| matches!(&it.symbol, Symbol::Declared(path) if path.len() == 2 && path[0] == "step"))
    }

    fn entry_name(&self, kind: &str, id: &str) -> String {
        let entry = self.program.kinds.get(kind).and_then(|kind| self.program.entry_of(*kind.entries.get(id)?));
        entry.map_or_else(|| spaced(id), |entry| self.program.text(entry.name).to_owned())
    }

    fn parsed(&self, node: &Node) -> Option<ast::Expr> {
        syntax::parse_value(node.text().filter(|text| text.len() <= LONGEST_RULE)?, node.span).ok()
    }

    fn value_key(&mut self, node: &Node) -> String {
        match (&node.value, self.parsed(node)) {
            (_, Some(expr)) => self.value(&expr),
            (Value::Int(number), _) => number.to_string(),
            (Value::Bool(truth), _) => if *truth { "yes" } else { "no" }.into(),
            (Value::List(items), _) => {
                english::listed(&items.iter().map(|it| self.value_key(it)).collect::<Vec<_>>(), "and")
            }
            _ => format!("what {} says", untold(node)),
        }
    }

    fn effects_key(&mut self, node: &Node) -> Vec<String> {
        let text = node.text().filter(|text| text.len() <= LONGEST_RULE);
        let Some(block) = text.and_then(|text| syntax::parse_effects(text, node.span).ok()) else {
            return vec![format!("do what {} says", untold(node))];
        };
        let told = self.effects(&block);
        if told.is_empty() { vec!["nothing changes".into()] } else { told }
    }
}

fn untold(node: &Node) -> &'static str {
    match node.text() {
        None => "its script",
        Some(text) if text.len() > LONGEST_RULE => "its long rule",
        Some(_) => "its unfinished rule",
    }
}
