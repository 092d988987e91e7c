//! A `text` that promises something which its rule does not do.
//!
//! Prose can say one thing in many ways, so each check keeps silent at the first sign that the rule has it covered.

mod bounds;
mod entries;
mod hooked;
mod numbers;
mod patches;
mod roles;
pub(in crate::compile) mod terms;

use std::cell::LazyCell;

use super::Reader;
use crate::compile::ability::Target;
use crate::compile::advice::vocabulary;
use crate::compile::keys::{CHANGE_KEYS, VERBS};
use crate::compile::program::{Param, Role};
use crate::package::{Node, Value};
use crate::source::similar::{Vocabulary, stems, words};
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::tokens::{Sort, closer, tokens};

const PROSE: &[&str] = &["name", "text", "doc", "label", "allow"];
/// With one of these, a text may be speaking of some other rule.
const COMPARING: &[&str] = &["like", "unlike", "instead", "replaces", "total", "normally", "usual"];
const LONGEST_TEXT: usize = 1000;
const LONGEST_RULE: usize = 4000;
/// Of each kind. Each may cost a second reading of its file.
const MOST_PATCHES: usize = 20;

/// A text or a part of one, and all the rule that there is to keep it.
#[derive(Clone)]
struct Promise<'a> {
    text: &'a str,
    span: Span,
    table: &'a Node,
    section: &'a str,
    id: &'a str,
    /// What it hooks, if it is an ability that hooks one thing.
    target: Option<Target>,
    effects: Option<&'a Node>,
    /// The effects of the text's other part, as "Against" is to "For".
    other_effects: Option<&'a Node>,
    /// The keys that keep it, and the names and numbers in their values.
    keys: Vec<&'a str>,
    names: Vec<&'a str>,
    numbers: Vec<usize>,
    rules: Vec<&'a Node>,
}

/// A call in rule text, as it is written.
struct Call<'a> {
    step: &'a str,
    args: Vec<&'a str>,
    span: Span,
}

impl<'a> Promise<'a> {
    /// The text without a title before a colon, which is no part of what the ability does.
    fn body(&self) -> &'a str {
        self.text.split_once(':').filter(|(title, _)| words(title).len() <= 3).map_or(self.text, |it| it.1)
    }

    fn warning(&self, message: String, rule: Option<Span>) -> Diagnostic {
        let warning = Diagnostic::warning(Code::UnlikeText, message);
        let warning = rule.into_iter().fold(warning, |warning, span| warning.label(span, "this is what happens"));
        warning.label(self.span, "this is only for people to read")
    }

    /// A warning whose cure is to write `new` in the rule.
    fn correction(&self, message: String, rule: Span, new: String) -> Diagnostic {
        self.warning(message, Some(rule)).guess(&[new])
    }

    fn is_ability(&self) -> bool {
        VERBS.iter().any(|verb| self.table.get(verb).is_some())
    }

    /// The same, kept by all that is in `keeper` but one key. None if a hook may keep it.
    fn kept_by(mut self, keeper: &'a Node, but: Option<&Node>) -> Option<Self> {
        let mut waiting = vec![keeper];
        while let Some(node) = waiting.pop() {
            match &node.value {
                _ if but.is_some_and(|but| std::ptr::eq(but, node)) => {}
                Value::Table(table) if table.contains_key("rhai") => return None,
                Value::Table(table) => {
                    for (key, node) in table.iter().filter(|(key, _)| !PROSE.contains(&key.as_str())) {
                        self.keys.push(key);
                        // How many copies a card has, or what it costs to get, is no part of what its ability does.
                        let is_aside = matches!(node.value, Value::Int(_))
                            && self.effects.is_some()
                            && !CHANGE_KEYS.contains(&key.as_str());
                        waiting.extend((!is_aside).then_some(node));
                    }
                }
                Value::List(items) => waiting.extend(items),
                Value::Int(number) => self.numbers.push(number.unsigned_abs() as usize),
                Value::Text(rule) if rule.len() > LONGEST_RULE => return None,
                Value::Text(rule) => {
                    self.names.extend(names_in(rule));
                    self.numbers.extend(names_in(rule).filter_map(|name| name.parse::<usize>().ok()));
                    self.rules.push(node);
                }
                Value::Bool(_) => {}
            }
        }
        Some(self)
    }
}

impl<'a> Reader<'a> {
    pub(super) fn unkept_texts(&self, others: &[Diagnostic]) -> Vec<Diagnostic> {
        let synonyms = LazyCell::new(|| vocabulary::synonyms(self.tree));
        let (mut promises, mut patches) = (Vec::<Promise>::new(), Vec::new());
        for (_, ability, table) in self.abilities().filter(|(_, ability, _)| self.is_homemade(ability.span)) {
            let site = |listener: usize| self.program.sites[self.program.listeners[listener].site].target;
            let target = if let [only] = ability.listeners[..] { Some(site(only)) } else { None };
            let Some((promise, entry)) = self.promise(table) else { continue };
            let is_own_entry = self.tree.author_of(entry.key.file).is_some_and(|it| !it.bundled);
            let promise = Promise { target, effects: table.get("do"), ..promise };
            promises.extend(promise.kept_by(if is_own_entry { entry } else { table }, None));
        }
        for kind in self.program.kinds.keys() {
            let entries = self.tree.root.get(kind).and_then(Node::table).into_iter().flat_map(|all| all.values());
            let patched =
                entries.clone().filter(|entry| entry.table().into_iter().flatten().any(|it| self.has_homemade(it.1)));
            patches.extend(patched.take(MOST_PATCHES).filter_map(|entry| {
                self.backward_patch(kind, entry)
                    .or_else(|| self.only_reworded(entry))
                    .or_else(|| self.replaced_list(entry))
            }));
            promises.extend(entries.filter_map(|entry| self.promise(entry)).flat_map(|(whole, _)| self.parts(whole)));
        }
        let is_own = |name: &&str| {
            self.tree.scopes.called(name).iter().any(|it| it.section != "ability" && self.is_homemade(it.span))
        };
        // A rule that has another warning may be unlike its text for that reason alone.
        let is_reported = |table: &Node| {
            others.iter().filter_map(|it| self.table_at(it.place()?)).any(|other| std::ptr::eq(other, table))
        };
        promises.retain(|promise| !promise.names.iter().any(is_own) && !is_reported(promise.table));
        let mut found: Vec<Diagnostic> = promises.iter().filter_map(|it| self.unkept(it, &synonyms)).collect();
        found.append(&mut patches);
        found.dedup_by_key(|warning| warning.labels.last().map(|label| label.span));
        found
    }

    /// Whether a value is home-made. A table is known by its key, and a list by its items.
    fn has_homemade(&self, node: &Node) -> bool {
        node.items().iter().any(|it| self.is_homemade(if it.table().is_some() { it.key } else { it.span }))
    }

    fn unkept(&self, promise: &Promise<'a>, synonyms: &Vocabulary) -> Option<Diagnostic> {
        (self.other_number(promise, synonyms))
            .or_else(|| self.other_field(promise))
            .or_else(|| self.other_bound(promise))
            .or_else(|| self.other_joint(promise))
            .or_else(|| self.unlike_its_entry(promise))
            .or_else(|| self.unlike_its_step(promise))
            .or_else(|| self.unlike_its_terms(promise, synonyms))
            .or_else(|| self.fixed_seat(promise))
    }

    /// What a table's own text promises, if that is home-made and plain, and the entry that the table is in.
    fn promise(&self, table: &'a Node) -> Option<(Promise<'a>, &'a Node)> {
        let node = table.get("text").filter(|text| self.is_homemade(text.span))?;
        let text = node.text().filter(|text| text.len() <= LONGEST_TEXT)?;
        let &(section, id, _) = self.places.get(&(node.span.file.0, node.span.start))?;
        let promise = Promise {
            text,
            span: node.span,
            table,
            section,
            id,
            target: None,
            effects: None,
            other_effects: None,
            keys: vec![section],
            names: Vec::new(),
            numbers: Vec::new(),
            rules: Vec::new(),
        };
        let is_comparing = words(text).iter().any(|word| COMPARING.contains(&word.as_str()));
        Some((promise, self.tree.root.get(section)?.get(id)?)).filter(|_| !is_comparing)
    }

    /// What an entry's text promises of its fields. "For: ..." is kept by a field such as `on_for`.
    fn parts(&self, whole: Promise<'a>) -> Vec<Promise<'a>> {
        let fields = self.program.kinds[whole.section].fields.iter();
        let fields = fields.filter(|(_, field)| self.program.fields[**field].role == Role::Effect);
        let fields = fields.filter_map(|(name, _)| Some((name, whole.table.get(name)?)));
        let fields: Vec<_> = fields.filter(|(_, node)| self.is_homemade(node.span)).collect();
        let lower = whole.text.to_ascii_lowercase();
        let start = |name: &str| {
            let label = name.rsplit('_').next()?;
            let is_label = |&at: &usize| {
                (at == 0 || lower[..at].trim_end_matches(' ').ends_with(['.', '\n']))
                    && lower[at + label.len()..].starts_with([':', ','])
            };
            lower.match_indices(label).map(|(at, _)| at).find(is_label)
        };
        let mut parts: Vec<_> = fields.iter().filter_map(|&(name, node)| Some((start(name)?, node))).collect();
        parts.sort_by_key(|(start, _)| *start);
        match parts[..] {
            [(first, one), (second, other)] => [(first..second, one, other), (second..lower.len(), other, one)]
                .into_iter()
                .filter_map(|(range, own, other)| {
                    let (text, effects, other_effects) = (&whole.text[range], Some(own), Some(other));
                    Promise { text, effects, other_effects, ..whole.clone() }.kept_by(whole.table, other_effects)
                })
                .collect(),
            _ if whole.is_ability() => Vec::new(),
            _ => {
                let (table, effects) = (whole.table, if let [(_, only)] = fields[..] { Some(only) } else { None });
                Promise { effects, ..whole }.kept_by(table, None).into_iter().collect()
            }
        }
    }

    /// The args of the step or the query that it hooks.
    fn hooked_args(&self, promise: &Promise) -> &'a [Param] {
        match promise.target {
            Some(Target::Window(step, _) | Target::Forbid(step)) => self.program.steps[step].params(),
            Some(Target::Query(query)) => &self.program.queries[query].params,
            _ => &[],
        }
    }

    /// The calls of steps in a home-made string of effects.
    fn written_calls(&self, effects: Option<&'a Node>) -> Vec<Call<'a>> {
        let effects = effects.filter(|node| self.is_homemade(node.span));
        let Some((span, text)) = effects.and_then(|node| Some((node.span, node.text()?))) else { return Vec::new() };
        let tokens = tokens(text, 0..text.len());
        let call = |at: usize| {
            let (name, open) = (tokens[at], tokens.get(at + 1).filter(|open| open.is(&["("]))?);
            let close = tokens[closer(&tokens, at + 1).filter(|_| self.program.steps.contains_key(name.text))?];
            let args = text.get(open.end()..close.start)?.split(',').map(str::trim).collect();
            Some(Call { step: name.text, args, span: span.within(name.start..close.end()) })
        };
        (0..tokens.len()).filter(|&at| tokens[at].sort == Sort::Word).filter_map(call).collect()
    }
}

fn names_in(rule: &str) -> impl Iterator<Item = &str> {
    rule.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|name| !name.is_empty())
}

/// The stems of some words, and those of what they are synonyms for.
fn meanings(text: &str, synonyms: &Vocabulary) -> Vec<String> {
    let of_word = |word: String| synonyms.wordings(&word).into_iter().flat_map(|(_, stems)| stems);
    words(text).into_iter().flat_map(of_word).chain(stems(text)).collect()
}

/// Where the name `name` first stands in a string of rule text.
fn place_of(node: &Node, name: &str) -> Option<Span> {
    let rule = node.text()?;
    let at = names_in(rule).find(|other| *other == name)?.as_ptr().addr() - rule.as_ptr().addr();
    Some(node.span.within(at..at + name.len()))
}
