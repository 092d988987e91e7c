//! A value of the wrong shape: text for a number, a number for a change, one item for a list.

use super::{File, Heading, Place, cure};
use crate::compile::program::PLAYER;
use crate::compile::types::Type;
use crate::package::{Node, RELATIVE_CHANGES, Value, long_string, quoted, relative};
use crate::source::similar::{SAME_WORDS, number_word, words};
use crate::source::{Code, Diagnostic, Fix};

/// After one of these, a second number is only a remark.
const ASIDES: &[&str] = &["was", "instead", "not", "up", "down", "from", "normally", "used", "old", "originally"];

impl File<'_> {
    pub(super) fn wrong_value(&self, diagnostic: &mut Diagnostic, place: &Place, heading: Option<&Heading>) {
        let (node, key) = (place.node, *place.path.last().unwrap_or(&""));
        if key == "whose" && self.keep_to_owners(diagnostic, place).is_some() {
            return;
        }
        let is_patch = place.path.contains(&"patch");
        let wanted = diagnostic.message.strip_prefix("expected ").and_then(|rest| rest.split(", but").next());
        let wanted =
            wanted.unwrap_or(if diagnostic.message.contains("needs a whole number") { "a number" } else { "" });
        let is_whole = diagnostic.place() == Some(node.span);
        let written = self.written(node.span);
        if let Some((help, text)) = self.fraction(place, written).filter(|_| diagnostic.code == Code::WrongType) {
            return cure(diagnostic, help, node.span, [text]);
        }
        let (help, texts): (String, Vec<String>) = match (&node.value, wanted) {
            (Value::Text(text), _) if diagnostic.code == Code::Manifest && key == "id" => {
                let id = words(text).join("-");
                diagnostic.fixes = vec![Fix::replace(format!("Write `{id}`"), node.span, quoted(&id))];
                return;
            }
            (Value::Text(text), _)
                if diagnostic.code == Code::UnknownName && node.key == node.span && is_several(text) =>
            {
                let items = self.list(place, text).trim_matches(['[', ']']).to_owned();
                return cure(
                    diagnostic,
                    format!("a list names each of its items: write `{items}`"),
                    node.span,
                    [items],
                );
            }
            (Value::Text(_), _) if diagnostic.code == Code::UnknownName && diagnostic.fixes.is_empty() => {
                return self.no_player(diagnostic, heading);
            }
            (Value::Int(number), _) if diagnostic.code == Code::OutOfRange && is_patch && *number < 0 => {
                let change = format!("{{ add = {number} }}");
                (format!("to take {} from it, write `{change}`", number.unsigned_abs()), vec![change])
            }
            _ if diagnostic.code != Code::WrongType || !is_whole => return,
            (_, _) if place.path[0] == "mod" && !written.starts_with(['"', '[', '{']) => suggest(quoted(written)),
            (Value::Text(text), "a number") => match self.number(place, text, is_patch) {
                Some(cure) => cure,
                None => return,
            },
            (Value::Table(table), _) if is_patch && !table.is_empty() => {
                let change = |(verb, amount): (&String, &Node)| self.change(verb, self.written(amount.span));
                let Some(changes) = table.iter().map(change).collect::<Option<Vec<_>>>() else { return };
                let (help, texts) = suggest(format!("{{ {} }}", changes.join(", ")));
                if let (Some((verb, amount)), Some((ours, _))) = (table.first(), changes[0].split_once(' ')) {
                    *diagnostic =
                        Diagnostic::error(Code::UnknownKey, format!("`{verb}` is not a way to change a value"))
                            .label(amount.key, "");
                    let is_spelling = changes[0].ends_with(&format!("= {}", self.written(amount.span)));
                    return cure(
                        diagnostic,
                        if is_spelling { format!("did you mean `{ours}`?") } else { help },
                        node.span,
                        texts,
                    );
                }
                (help, texts)
            }
            (Value::Text(text), "true or false") => match text.to_lowercase().as_str() {
                "true" | "yes" | "y" | "on" => suggest("true".to_owned()),
                "false" | "no" | "n" | "off" => suggest("false".to_owned()),
                _ => return,
            },
            (Value::Int(number @ 0..=1), "true or false") => suggest((*number == 1).to_string()),
            (Value::Int(2..), "true or false") => {
                (format!("`{key}` is a yes or a no, so write `{key} = true`"), vec!["true".to_owned()])
            }
            (Value::Int(_) | Value::Bool(_), "text in quotes" | "text") => suggest(quoted(written)),
            (Value::List(items), "a rule in quotes") => {
                let Some(lines) = items.iter().map(Node::text).collect::<Option<Vec<_>>>() else { return };
                if key == "if" {
                    let parts =
                        lines.iter().map(|it| if it.contains(" or ") { format!("({it})") } else { (*it).to_owned() });
                    suggest(quoted(&parts.collect::<Vec<_>>().join(" and ")))
                } else {
                    ("put the effects between three quotes (\"\"\"), a line each".to_owned(), vec![long_string(lines)])
                }
            }
            (Value::List(items), _) if items.len() == 1 && node.key != node.span => {
                suggest(self.written(items[0].span).to_owned())
            }
            (Value::Text(text), _) if wanted.starts_with("a list") => {
                let list = self.list(place, text);
                let addition = is_patch.then(|| format!("{{ append = {list} }}"));
                let or = addition
                    .as_ref()
                    .map_or_else(String::new, |it| format!("; to add to the list that is there, `{it}`"));
                (format!("write `{list}`{or}"), [list].into_iter().chain(addition).collect())
            }
            (Value::Bool(_), "a number") => {
                let help = format!("`{key}` is a whole number, and not a yes or a no");
                diagnostic.help =
                    Some(self.example(place).map_or(help.clone(), |example| format!("{help}\n{example}")));
                return;
            }
            (Value::Int(_), _) if wanted.starts_with("a list") => suggest(format!("[{written}]")),
            _ => return,
        };
        cure(diagnostic, help, node.span, texts);
    }

    /// What a field means, and the number that another entry has for it.
    fn example(&self, place: &Place) -> Option<String> {
        let (key, section) = (place.path.last()?, place.path.iter().find(|it| self.program.kinds.contains_key(**it))?);
        let has_one = |(id, entry): (&String, &Node)| match entry.get(key)?.value {
            Value::Int(number @ 1..) => Some((id.len(), format!("`{id}` has `{key} = {number}`"))),
            _ => None,
        };
        let (_, example) = self.tree.root.get(*section)?.table()?.iter().filter_map(has_one).min()?;
        let doc = || self.tree.root.get("kind")?.get(section)?.get("field")?.get(key)?.get("doc")?.text();
        Some(doc().map_or(example.clone(), |doc| format!("{doc} For example, {example}")))
    }

    /// A fraction, where the kind has a field for how many the number buys.
    fn fraction(&self, place: &Place, written: &str) -> Option<(String, String)> {
        let (key, written) = (place.path.last()?, written.trim_matches(['"', '\'']));
        let value = match written.split_once('/') {
            Some((above, below)) => above.parse::<f64>().ok()? / below.parse::<f64>().ok()?,
            None => written.replace(',', ".").parse::<f64>().ok()?,
        };
        let is_whole =
            |many: &u8| (value * f64::from(*many)).fract().min(1.0 - (value * f64::from(*many)).fract()) < 0.11;
        let many = (1..=4).find(is_whole).filter(|many| *many > 1 && (0.1..100.0).contains(&value))?;
        let price = (value * f64::from(many)).round();
        let kind = place.path.iter().find_map(|section| self.program.kinds.get(*section))?;
        let field = kind.fields.keys().find(|field| field.ends_with(&format!("_per_{key}")))?;
        Some((
            format!("write `{key} = {price}`, and `{field} = {many}` below it"),
            format!("{price}\n{field} = {many}"),
        ))
    }

    /// Advises the `if` that keeps an ability to the players who have an entry, as `whose = "elves"` was meant to.
    pub(super) fn keep_to_owners(&self, diagnostic: &mut Diagnostic, place: &Place) -> Option<()> {
        let name = place.node.text()?;
        let ability = self.table_at(place.path.split_last()?.1).filter(|table| !table.contains_key("if"))?;
        let (field, id) = self.program.kinds[PLAYER].fields.iter().find_map(|(field, &id)| {
            let [kind] = self.program.fields[id].ty.kinds() else { return None };
            let near = self.nearest(name, self.program.kinds[*kind].entries.keys().map(String::as_str));
            let own = self.program.kinds[*kind].entries.get_key_value(name).map(|(id, _)| id.as_str());
            let id =
                own.or(near.filter(|it| it.0 >= SAME_WORDS).map(|it| it.1)).filter(|_| self.program.fields[id].grants);
            Some((field, id?))
        })?;
        let step = self.program.steps.get(ability.get("on")?.text()?.split(' ').nth(1)?)?;
        let effects = words(ability.get("do")?.text()?);
        let players = step.params().iter().filter(|arg| arg.ty.kinds() == [PLAYER]);
        let player = players.min_by_key(|arg| !effects.contains(&arg.name))?;
        let line = format!("if = \"{}.{field} == {id}\"", player.name);
        cure(diagnostic, format!("to keep it to one of them, write `{line}` instead"), self.pair(place.node), [line]);
        Some(())
    }

    /// `you` in a rule that belongs to nobody.
    fn no_player(&self, diagnostic: &mut Diagnostic, heading: Option<&Heading>) {
        let heading =
            heading.filter(|it| matches!(it.path[..], ["ability", _]) && diagnostic.message.starts_with("`you`"));
        let at = heading.map(|heading| self.span(heading.range.end..heading.range.end));
        diagnostic.fixes.extend(at.map(|at| Fix::replace("Give the rule to each player", at, "\nper = \"player\"")));
    }

    fn number(&self, place: &Place, text: &str, is_patch: bool) -> Option<(String, Vec<String>)> {
        let (key, text) = (*place.path.last()?, text.trim());
        let is_amount = RELATIVE_CHANGES.iter().any(|(verb, _)| *verb == key) || place.node.key == place.node.span;
        if let Some(change) = relative(key, text).filter(|_| is_patch && !is_amount) {
            return Some((format!("to change the number that is there, write `{change}`"), vec![change]));
        }
        if let Ok(number) = text.parse::<i64>() {
            return Some((format!("take away the quotes: {number}"), vec![number.to_string()]));
        }
        if text.contains(',') && text.split(',').all(|item| item.trim().parse::<i64>().is_ok()) {
            return Some(suggest(format!("[{text}]")));
        }
        if text.parse::<f64>().is_ok() {
            return Some(("rules count in whole numbers, so round it up or down".to_owned(), Vec::new()));
        }
        let number = |word: &String| word.parse().ok().or(number_word(word));
        let numbers: Vec<usize> = words(text).iter().filter_map(number).collect();
        match numbers[..] {
            [number] => Some(suggest(number.to_string())),
            [value, _] if words(text).get(1).is_some_and(|word| ASIDES.contains(&&**word)) => {
                Some(suggest(value.to_string()))
            }
            [_, value] if words(text).iter().any(|word| ["now", "to"].contains(&&**word)) => {
                Some(suggest(value.to_string()))
            }
            // "5x2", as a card prints a value and how many dice roll it.
            [value, dice] => {
                let kind = self.program.kinds.get(*place.path.get(usize::from(is_patch))?)?;
                let counts = kind
                    .fields
                    .keys()
                    .filter(|field| field.ends_with("dice") || field.ends_with(&format!("_per_{key}")));
                let field =
                    counts.min_by_key(|field| (!words(field).iter().any(|word| key.contains(word)), field.len()))?;
                let help = format!(
                    "each number has a line of its own: write `{key} = {value}`, and `{field} = {dice}` below it"
                );
                Some((help, vec![format!("{value}\n{field} = {dice}")]))
            }
            _ => None,
        }
    }

    /// `add = 1` for `ad = 1` or `plus = 1`, and `add = -1` for `subtract = 1`.
    fn change(&self, verb: &str, amount: &str) -> Option<String> {
        let lessens = self.nearest(verb, ["subtract", "minus", "sub", "decrease", "reduce", "less"]);
        if lessens.is_some_and(|(likeness, _)| likeness >= 70) {
            return Some(format!("add = -{}", amount.trim_start_matches('-')));
        }
        let (_, ours) = self.nearest(verb, RELATIVE_CHANGES.iter().map(|(verb, _)| *verb))?;
        Some(format!("{ours} = {amount}"))
    }

    /// A list for text such as "2 big guns, cart", with each name that is near an id made into it.
    fn list(&self, place: &Place, text: &str) -> String {
        let kind = place.path.iter().find_map(|section| self.program.kinds.get(*section));
        let field = kind.and_then(|kind| kind.fields.get(*place.path.last()?));
        let ty = field.map_or(&Type::Unknown, |&field| self.program.fields[field].ty.item());
        let ids = || ty.kinds().iter().flat_map(|&kind| self.program.kinds[kind].entries.keys().map(String::as_str));
        let text = text.replace(" and ", ",");
        let items = text.split(',').map(str::trim).filter(|item| !item.is_empty()).take(100).flat_map(|item| {
            let counted = item.split_once(' ').and_then(|(count, rest)| Some((count.parse::<u8>().ok()?, rest)));
            let (count, name) = counted.unwrap_or((1, item));
            let id =
                self.nearest(name, ids()).filter(|(likeness, _)| *likeness >= SAME_WORDS - 10).map_or(name, |it| it.1);
            vec![if id.parse::<i64>().is_ok() { id.to_owned() } else { quoted(id) }; count.into()]
        });
        format!("[{}]", items.collect::<Vec<_>>().join(", "))
    }
}

fn suggest(text: String) -> (String, Vec<String>) {
    (format!("write `{text}`"), vec![text])
}

fn is_several(text: &str) -> bool {
    text.contains(',') || text.split_once(' ').is_some_and(|(count, _)| count.parse::<u8>().is_ok())
}
