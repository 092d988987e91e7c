//! Turns values into text for one reader, masking what that reader cannot see.

use super::Machine;
use crate::compile::program::{Part, Role};
use crate::compile::types::{Type, with_article};
use crate::compile::value::{self, NO_INT, Val, slot};
use crate::game::Event;
use crate::game::link::{Code, Value};

/// A text is cut at this many bytes, and at this many texts inside one another.
const LONGEST: usize = 20_000;
const DEEPEST: usize = 200;
const MAX_EVENTS: usize = 100_000;

struct Writer<'a> {
    code: &'a Code,
    viewer: Val,
    out: String,
    depth: usize,
}

impl Machine {
    /// A text made in play.
    pub fn new_text(&mut self, text: &str) -> Val {
        if text.is_empty() {
            0
        } else {
            self.new_list([0].into_iter().chain(text.chars().map(|c| Val::from(u32::from(c)))))
        }
    }

    /// A value as a player reads it. None sees everything.
    pub fn worded(&mut self, code: &Code, value: Val, ty: &Type, viewer: Val) -> String {
        let mut writer = Writer { code, viewer, out: String::new(), depth: self.call_depth as usize };
        writer.value(self, value, ty);
        writer.out
    }

    pub fn plain_text(&mut self, code: &Code, text: Val) -> String {
        self.worded(code, text, &Type::Text, 0)
    }

    /// A value as an author would write it.
    pub fn shown(&mut self, code: &Code, value: Val, ty: &Type) -> String {
        match ty {
            Type::Bool => (value != 0).to_string(),
            Type::Text => format!("\"{}\"", self.plain_text(code, value)),
            Type::List(item) => {
                let items: Vec<String> =
                    value::extent(value).take(100).map(|index| self.shown(code, self.item(index), item)).collect();
                format!("[{}]", items.join(", "))
            }
            _ => self.value_id(code, value, ty, 0),
        }
    }

    pub fn value_id(&mut self, code: &Code, value: Val, ty: &Type, viewer: Val) -> String {
        match ty {
            Type::List(item) => value::extent(value)
                .take(100)
                .map(|index| self.value_id(code, self.item(index), item, viewer))
                .collect::<Vec<_>>()
                .join(","),
            _ if value::is_thing(value) && !self.sees(code, viewer, value) => "hidden".into(),
            _ if value::is_thing(value) => self.id_of(code, value),
            _ => self.worded(code, value, ty, viewer).to_lowercase().split_whitespace().collect::<Vec<_>>().join("_"),
        }
    }

    pub fn id_of(&mut self, code: &Code, thing: Val) -> String {
        let Some((name, kind)) = code.program.kinds.get_index(self.kind_of(thing)).filter(|_| thing != 0) else {
            return "none".into();
        };
        if !self.viewer_sees(code, thing) {
            return "hidden".into();
        }
        if let Some(entry) = code.program.entry_of(thing) {
            let player = code.program.entry_of(self.slot(thing, slot::PLAYER)).filter(|_| kind.is_card);
            return player.map_or_else(|| entry.id.clone(), |player| format!("{}:{}", entry.id, player.id));
        }
        if let Some(function) = kind.id {
            let text = self.apply(code, function, &[thing]);
            return self.plain_text(code, text);
        }
        let mut id = name.clone();
        for field in kind
            .fields
            .values()
            .map(|&field| &code.program.fields[field])
            .filter(|field| matches!(field.role, Role::State | Role::Fixed))
        {
            match (self.slot(thing, field.slot), &field.ty) {
                _ if field.seen_by != Default::default() => {}
                (1, Type::Bool) => id += &format!(":{}", field.name),
                (number, Type::Int) => id += &format!(":{number}"),
                (held, _) => id.extend(code.program.entry_of(held).map(|entry| format!(":{}", entry.id))),
            }
        }
        id
    }

    pub fn name_of(&mut self, code: &Code, thing: Val) -> Val {
        match code.program.entry_of(thing) {
            _ if thing == 0 || !self.viewer_sees(code, thing) => 0,
            Some(entry) => entry.name,
            None => self.new_text(&code.program.kinds[self.kind_of(thing)].name.replace('_', " ")),
        }
    }

    pub(super) fn say(&mut self, code: &Code, text: Val, heard_by: Option<&(u32, Value)>) {
        let mut by_seat = Vec::new();
        let filter = code.program.heard_by.map(|function| (function, self.named_in(text)));
        for index in value::extent(self.global(code.program.globals.seats)) {
            let viewer = self.item(index);
            let hears = heard_by.is_none_or(|(local, condition)| {
                self.set_local(*local, viewer);
                condition.get(self, code) != 0
            }) && filter.is_none_or(|(function, named)| self.apply(code, function, &[viewer, named]) != 0);
            by_seat.push(hears.then(|| self.worded(code, text, &Type::Text, viewer)));
        }
        let whole = self.plain_text(code, text);
        if self.events.len() >= MAX_EVENTS {
            self.over_limit("the rules said more than 100,000 things without a decision");
        } else if self.spend(40 * whole.len() as i64) && !whole.is_empty() {
            self.events.push(Event { text: by_seat, whole });
        }
    }

    /// The things in a text, in order, with those of the texts and lists inside it.
    fn named_in(&mut self, text: Val) -> Val {
        let (mut named, mut pending) = (Vec::new(), vec![text]);
        while let Some(next) = pending.pop().filter(|_| self.spend(1)) {
            if value::is_thing(next) {
                named.push(next);
            } else if value::is_list(next) && self.spend(self.items(next).len() as i64) {
                pending.extend(self.items(next).iter().rev());
            }
        }
        self.new_list(named)
    }
}

impl Writer<'_> {
    fn value(&mut self, m: &mut Machine, value: Val, ty: &Type) {
        if self.out.len() > LONGEST || self.depth > DEEPEST || !m.spend(16) {
            return;
        }
        self.depth += 1;
        match ty {
            _ if value::is_thing(value) => self.thing(m, value),
            Type::Int | Type::MaybeInt if value != NO_INT => self.out += &value.to_string(),
            Type::Bool => self.out += if value != 0 { "yes" } else { "no" },
            Type::Text if value::is_list(value) => self.template(m, value),
            Type::Text => self.out += self.code.program.text(value),
            Type::List(item) if value != 0 => self.joined(m, value, item, ", "),
            _ => self.out += "none",
        }
        self.depth -= 1;
    }

    fn thing(&mut self, m: &mut Machine, thing: Val) {
        let kind = &self.code.program.kinds[m.kind_of(thing)];
        if !m.sees(self.code, self.viewer, thing) {
            self.out += &with_article(&format!("hidden {}", kind.name.replace('_', " ")));
            return;
        }
        // A label that holds its own thing means the thing's plain name.
        let label = kind.label.filter(|_| self.depth < DEEPEST / 2).map(|label| m.apply(self.code, label, &[thing]));
        let label =
            label.filter(|&label| !m.items(label).contains(&thing)).unwrap_or_else(|| m.name_of(self.code, thing));
        self.value(m, label, &Type::Text);
    }

    fn joined(&mut self, m: &mut Machine, list: Val, item: &Type, between: &str) {
        for (position, index) in value::extent(list).enumerate() {
            if position > 0 && self.out.len() <= LONGEST {
                self.out += between;
            }
            self.value(m, m.item(index), item);
        }
    }

    /// A value by itself, apart from what is written so far.
    fn apart(&mut self, m: &mut Machine, value: Val, ty: &Type) -> String {
        let written = std::mem::take(&mut self.out);
        self.value(m, value, ty);
        m.spend(self.out.len() as i64);
        std::mem::replace(&mut self.out, written)
    }

    fn template(&mut self, m: &mut Machine, text: Val) {
        let mut values = value::extent(text);
        let mut next = |m: &Machine| values.next().map(|index| m.item(index));
        let template = next(m).and_then(|index| self.code.program.templates.get(index as usize));
        for part in template.into_iter().flatten() {
            let mut value = |m: &Machine| next(m).unwrap_or(0);
            match part {
                Part::Plain(plain) => self.out += plain,
                Part::Value(ty) => self.value(m, value(m), ty),
                Part::Join(item) => {
                    let (list, between) = (value(m), self.apart(m, value(m), &Type::Text));
                    self.joined(m, list, item, &between);
                }
                Part::Tally(item) => self.tally(m, value(m), item),
                Part::Plural => {
                    let (count, noun) = (value(m), self.apart(m, value(m), &Type::Text));
                    self.out += &format!("{count} {}", if count == 1 { noun } else { plural(&noun) });
                }
                Part::Indent => self.out += &"| ".repeat(m.frames.len().min(40)),
                Part::Characters => {
                    self.out.extend(std::iter::from_fn(|| next(m)).filter_map(|c| char::from_u32(c as u32)))
                }
            }
        }
    }

    fn tally(&mut self, m: &mut Machine, list: Val, item: &Type) {
        let mut counts = indexmap::IndexMap::<String, usize>::new();
        for index in value::extent(list) {
            *counts.entry(self.apart(m, m.item(index), item)).or_default() += 1;
        }
        let counted =
            counts.into_iter().take(200).map(|(name, count)| if count == 1 { name } else { format!("{count} {name}") });
        self.out += &counted.collect::<Vec<_>>().join(", ");
    }
}

fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if noun.ends_with(['s', 'x']) || noun.ends_with("ch") || noun.ends_with("sh") => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}
