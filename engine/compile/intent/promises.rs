//! An ability whose `text` gives a number, or names an entry, that its rule does not have.
//!
//! Prose can say one thing in many ways, so each check keeps silent at the first sign that the rule has it covered.

use super::{Reader, with_key};
use crate::compile::ability::Ability;
use crate::compile::ir::Action;
use crate::compile::program::{Entry, GAME, KindId, PLAYER, Param, ZONE};
use crate::package::{Node, Value, bare};
use crate::source::similar::{number_word, stems, words};
use crate::source::{Code, Diagnostic, Span};

const PROSE: &[&str] = &["name", "text", "doc", "label", "allow"];
/// With one of these, a text may be speaking of some other rule.
const COMPARING: &[&str] = &["like", "unlike", "instead", "replaces", "total", "normally", "usual"];
const CHANGES: &[&str] = &["more", "additional", "extra", "less", "fewer"];
const LONGEST_TEXT: usize = 1000;

/// An ability's text, and all the rule that there is to keep it.
pub(super) struct Promise<'a> {
    pub text: &'a str,
    pub span: Span,
    pub table: &'a Node,
    /// The entry that it is in, and that entry's section.
    pub section: &'a str,
    pub entry: &'a Node,
    /// The names and numbers in that entry's rules, with its id.
    pub names: Vec<String>,
    compares: bool,
}

impl Promise<'_> {
    /// The text without a title before a colon, which is no part of what the ability does.
    pub fn body(&self) -> &str {
        self.text.split_once(':').filter(|(title, _)| words(title).len() <= 3).map_or(self.text, |it| it.1)
    }
}

impl<'a> Reader<'a> {
    pub(super) fn unkept_texts(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        for (_, ability, table) in self.abilities() {
            let Some(promise) = self.promise(ability, table) else { continue };
            let unlike = self.other_number(ability, &promise).or_else(|| self.unused_entry(&promise));
            let unlike = unlike.or_else(|| self.unlike_its_step(ability, &promise));
            found.extend(unlike.or_else(|| self.unkept_term(ability, &promise)));
        }
        found
    }

    fn promise(&self, ability: &Ability, table: &'a Node) -> Option<Promise<'a>> {
        let node = table.get("text").filter(|text| self.is_homemade(text.span) && self.is_homemade(ability.span))?;
        let text = node.text().filter(|text| text.len() <= LONGEST_TEXT)?;
        let &(section, id, _) = self.places.get(&(ability.span.file.0, ability.span.start))?;
        let entry = self.tree.root.get(section)?.get(id)?;
        let (mut waiting, mut names, mut compares) = (vec![entry], vec![id.to_owned()], false);
        while let Some(node) = waiting.pop() {
            match &node.value {
                Value::Table(table) if table.contains_key("rhai") => return None,
                Value::Table(table) => {
                    waiting.extend(table.iter().filter(|(key, _)| !PROSE.contains(&key.as_str())).map(|(_, it)| it));
                }
                Value::List(items) => waiting.extend(items),
                Value::Int(number) => names.push(number.unsigned_abs().to_string()),
                Value::Text(rule) => {
                    names.extend(names_in(rule).map(str::to_owned));
                    compares |= rule.contains(['<', '>']);
                }
                Value::Bool(_) => {}
            }
        }
        let is_own = |name: &String| {
            self.tree.scopes.called(name).iter().any(|it| it.section != "ability" && self.is_homemade(it.span))
        };
        let is_comparing = words(text).iter().any(|word| COMPARING.contains(&word.as_str()));
        let is_plain = !is_comparing && !names[1..].iter().any(is_own);
        is_plain.then_some(Promise { text, span: node.span, table, section, entry, names, compares })
    }

    /// The text says "2 coins", and the rule has no 2, and calls `gain_coins` with a number that the text lacks.
    fn other_number(&self, ability: &Ability, promise: &Promise) -> Option<Diagnostic> {
        let said: Vec<&str> =
            promise.text.split_whitespace().map(|it| it.trim_matches(['.', ',', ';', ':', '(', ')'])).collect();
        let number = |word: &str| {
            word.trim_start_matches(['+', '-']).parse::<u32>().ok().map(|it| it as usize).or(number_word(word))
        };
        let used: Vec<usize> = promise.names.iter().filter_map(|name| name.parse().ok()).collect();
        // Each amount in the rule, with its place, and the stem of what it counts unless it is a bonus.
        let mut amounts: Vec<(i64, Span, Option<String>)> = Vec::new();
        if let Some(Node { value: Value::Int(amount), span, .. }) = promise.table.get("add") {
            amounts.push((*amount, *span, None));
        }
        let routines = self.code_of(*ability.listeners.first()?).1;
        for stmt in routines.iter().flat_map(|routine| routine.statements()) {
            let Action::Call(step, args) = &stmt.action else { continue };
            let name = bare(self.program.step_name(*step));
            for (param, amount) in self.program.steps[*step].params().iter().zip(self.amounts(*step, args)) {
                let Some(amount) = amount.filter(|&amount| amount > 0) else { continue };
                amounts.extend(
                    [name, param.name.as_str()]
                        .map(|noun| (amount, self.whole_call(stmt.span), stems(noun).pop()))
                        .into_iter()
                        .filter(|it| it.2.is_some()),
                );
            }
        }
        amounts.retain(|(amount, span, _)| {
            let amount = amount.unsigned_abs() as usize;
            self.is_homemade(*span) && used.contains(&amount) && said.iter().all(|word| number(word) != Some(amount))
        });
        for (at, word) in said.iter().enumerate() {
            let is_used = |given: &usize| used.iter().any(|it| it.abs_diff(*given) <= usize::from(promise.compares));
            let Some(given) = number(word).filter(|given| !is_used(given)) else { continue };
            let next: Vec<String> = said[at + 1..].iter().take(3).flat_map(|word| stems(word)).collect();
            let is_bonus = word.starts_with(['+', '-']) || said.get(at + 1).is_some_and(|it| CHANGES.contains(it));
            let mut alike = amounts.iter().filter(|(.., noun)| noun.as_ref().map_or(is_bonus, |it| next.contains(it)));
            let (Some((amount, span, _)), None) = (alike.next(), alike.next()) else { continue };
            let (old, written) = (amount.unsigned_abs().to_string(), self.sources.snippet(*span));
            let warning =
                Diagnostic::warning(Code::UnlikeText, format!("the text says {given}, but the rule says {old}"))
                    .label(*span, "this is what happens")
                    .label(promise.span, "this is only for people to read")
                    .help("write the same number in both");
            let new = written.replace(&old, &given.to_string());
            let is_clear = written.matches(&old).count() == 1;
            return Some(if is_clear { warning.fix(format!("Write `{new}`"), *span, new) } else { warning });
        }
        None
    }

    /// The text names an entry, and the rule has no condition and names none.
    fn unused_entry(&self, promise: &Promise) -> Option<Diagnostic> {
        let (program, table) = (self.program, promise.table);
        let mut code =
            ["do", "pay", "add", "set"].into_iter().filter_map(|key| table.get(key)?.text()).flat_map(names_in);
        let is_choosy = code.any(|name| ["if", "where", "ask"].contains(&name) || program.ids.contains_key(name));
        if is_choosy || ["if", "choose", "ability", "lasting"].iter().any(|key| table.get(key).is_some()) {
            return None;
        }
        // What the steps and queries that it uses are about goes without saying.
        let doc = |name: &String| {
            ["step", "query"].iter().find_map(|it| self.tree.root.get(*it)?.get(name)?.get("doc")?.text())
        };
        let own = promise.names.iter().skip(usize::from(promise.section == "ability")).map(String::as_str);
        let title = table.get("name").and_then(Node::text).filter(|_| promise.section != "ability");
        let covered: Vec<String> =
            own.chain(title).chain(promise.names.iter().filter_map(doc)).flat_map(stems).collect();
        let text = promise.body();
        let said = stems(text);
        let player_field = |kind: KindId| {
            program.kinds[PLAYER]
                .fields
                .iter()
                .find(|(_, field)| program.fields[**field].grants && program.fields[**field].ty.kinds() == [kind])
        };
        // An entry that lists this one as its own needs no test.
        let has_it = |entry: &&Entry| {
            let node = self.tree.root.get(&program.kinds[entry.kind].name).and_then(|all| all.get(&entry.id));
            node.is_some_and(|node| node.descendants().iter().any(|it| it.text() == Some(promise.names[0].as_str())))
        };
        let is_named = |entry: &&Entry| {
            let (kind, name) = (entry.kind, program.text(entry.name));
            if [GAME, PLAYER, ZONE].contains(&kind) || program.kinds[kind].name == promise.section {
                return false;
            }
            // One word is taken for a name only if it says what a player or a piece is.
            let is_sort = program.intent.families.contains_key(&kind) || player_field(kind).is_some();
            let is_said = |name: &str| {
                let name = stems(name);
                !name.is_empty()
                    && said.windows(name.len()).any(|run| run == name)
                    && !name.iter().any(|it| covered.contains(it))
            };
            let is_other = self.tree.packages.get(entry.package).is_some_and(|package| package.bundled);
            is_other
                && if is_sort {
                    is_said(name) || is_said(&entry.id)
                } else {
                    name.contains(' ') && name.starts_with(char::is_uppercase) && text.contains(name) && is_said(name)
                }
        };
        let named: Vec<&Entry> = program.entries.iter().filter(is_named).collect();
        let entry = named.first().filter(|_| !named.iter().any(has_it))?;
        let (id, kind) = (&entry.id, &program.kinds[entry.kind].name);
        let args = self.hooked_args(promise);
        let is_player = |name: &&String| args.iter().any(|arg| arg.name == **name && arg.ty.kinds() == [PLAYER]);
        let player = promise.names.iter().rfind(is_player).map_or("you", String::as_str);
        let tested = player_field(entry.kind).map(|(field, _)| format!("{player}.{field}"));
        let tested = tested.or_else(|| Some(args.iter().find(|arg| arg.ty.kinds() == [entry.kind])?.name.clone()));
        let message = format!("the text names {}, but the rule does not", program.text(entry.name));
        let mut warning =
            Diagnostic::warning(Code::UnlikeText, message).label(promise.span, "this is only for people to read");
        let Some(line) = tested.map(|tested| format!("if = \"{tested} == {id}\"")) else {
            return Some(warning.help(format!(
                "its name in a rule is `{id}`: use it in `do`, or test for it in an `if`\n`houserule show` tells more of `{kind}.{id}`"
            )));
        };
        warning.fixes.extend(with_key(self.sources, table, format!("Add `{line}`"), &line));
        Some(warning.help(format!("to keep it to that {kind}, add the line `{line}`")))
    }

    /// The args of the steps and queries that the ability hooks.
    pub(super) fn hooked_args(&self, promise: &Promise) -> Vec<&'a Param> {
        let hooked =
            ["on", "modify", "forbid"].into_iter().filter_map(|key| promise.table.get(key)?.text()).flat_map(names_in);
        let params = hooked.filter_map(|id| {
            let step = self.program.steps.get(id).map(|step| step.params());
            step.or(self.program.queries.get(id).map(|query| &query.params[..]))
        });
        params.flatten().collect()
    }
}

pub(super) fn names_in(rule: &str) -> impl Iterator<Item = &str> {
    rule.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|name| !name.is_empty())
}
