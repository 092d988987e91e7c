//! Turns values into text for one reader, masking what that reader cannot see.

use super::Machine;
use crate::compile::program::{PLAYER, Part, Role};
use crate::compile::types::{Type, with_article};
use crate::compile::value::{self, NO_INT, Val, slot};
use crate::game::link::{Code, Value};
use crate::game::{Event, Mention, Wording};

/// A text is cut at this many bytes, and at this many texts inside one another.
const LONGEST: usize = 20_000;
const DEEPEST: usize = 200;
/// High enough to bound the memory of a view too.
const WORK_PER_BYTE: i64 = 4;
const MAX_EVENTS: usize = 100_000;
/// The work allowed for wording a line for onlookers.
const ONLOOKER_FUEL: i64 = 2_000_000;

struct Writer<'a> {
    code: &'a Code,
    viewer: Val,
    out: Wording,
    depth: usize,
}

impl Machine {
    /// A copy of some of the rules' own words, which may be long.
    pub fn copied(&mut self, words: &str) -> String {
        if self.spend(WORK_PER_BYTE * words.len() as i64) { words.to_owned() } else { String::new() }
    }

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
        self.wording(code, value, ty, viewer).text
    }

    /// The same, with the things that it names.
    pub fn wording(&mut self, code: &Code, value: Val, ty: &Type, viewer: Val) -> Wording {
        let mut writer = Writer { code, viewer, out: Wording::default(), depth: self.call_depth as usize };
        writer.value(self, value, ty);
        self.spend(WORK_PER_BYTE * (32 + writer.out.text.len()) as i64);
        writer.out
    }

    pub fn plain_text(&mut self, code: &Code, text: Val) -> String {
        self.worded(code, text, &Type::Text, 0)
    }

    /// A value as an author would write it.
    pub fn shown(&mut self, code: &Code, value: Val, ty: &Type) -> String {
        match ty {
            _ if !self.spend(16) => String::new(),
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
            _ if !self.spend(16) => String::new(),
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
        let id = self.spelt_id(code, thing);
        self.spend(WORK_PER_BYTE * (16 + id.len()) as i64);
        id
    }

    fn spelt_id(&mut self, code: &Code, thing: Val) -> String {
        let Some((name, kind)) =
            code.program.kinds.get_index(self.kind_of(thing)).filter(|_| thing != 0 && self.fuel >= 0)
        else {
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
        self.fuel -= kind.fields.len() as i64;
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
        let filter = code.program.heard_by.map(|function| (function, self.named_in(text)));
        let told = |m: &mut Self, viewer| {
            let hears = heard_by.is_none_or(|(local, condition)| {
                m.set_local(*local, viewer);
                condition.get(m, code) != 0
            }) && filter.is_none_or(|(function, named)| m.apply(code, function, &[viewer, named]) != 0);
            hears.then(|| m.wording(code, text, &Type::Text, viewer))
        };
        let seats = value::extent(self.global(code.program.globals.seats));
        let (by_seat, mentions): (Vec<_>, Vec<Vec<_>>) = seats
            .map(|index| told(self, self.item(index)).map_or((None, Vec::new()), |it| (Some(it.text), it.mentions)))
            .unzip();
        let public = self.for_onlookers(code, told);
        let whole = self.plain_text(code, text);
        // A line counts once, unless it is kept in so many wordings that they weigh more.
        let copies = by_seat.iter().flatten().chain(public.iter().map(|it| &it.text)).map(|text| 64 + text.len());
        let named = mentions.iter().map(|mentions| size_of_val(&mentions[..]));
        let bytes = (32 + whole.len()).max(copies.chain(named).sum::<usize>() / 10);
        if self.events.len() >= MAX_EVENTS {
            self.over_limit("the rules said more than 100,000 things without a decision");
        } else if self.fuel >= 0 && !whole.is_empty() && self.keep(code, bytes) {
            self.events.push(Event { text: by_seat, mentions, public, whole, staged: self.is_on_stage(code) });
        }
    }

    /// A player who has no seat and holds nothing, and so sees only what everyone does.
    pub fn onlooker(&mut self, code: &Code) -> Val {
        self.new_row(&code.program.kinds[PLAYER].blank)
    }

    /// Rules need not foresee onlookers. One that fails for them tells them nothing, and the game goes on.
    fn for_onlookers(&mut self, code: &Code, told: impl Fn(&mut Self, Val) -> Option<Wording>) -> Option<Wording> {
        let (fuel, status, rows) = (self.fuel, self.status, self.data.len());
        if fuel < ONLOOKER_FUEL {
            return None;
        }
        self.fuel = ONLOOKER_FUEL;
        let onlooker = self.onlooker(code);
        let wording = told(self, onlooker).filter(|_| self.fuel >= 0);
        self.data.truncate(rows);
        self.memory.clear();
        (self.fuel, self.status, self.fault) = (fuel - ONLOOKER_FUEL + self.fuel.max(0), status, None);
        wording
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
        if self.out.text.len() > LONGEST || self.depth > DEEPEST || !m.spend(16) {
            return;
        }
        self.depth += 1;
        match ty {
            _ if value::is_thing(value) => self.thing(m, value),
            Type::Int | Type::MaybeInt if value != NO_INT => self.out.text += &value.to_string(),
            Type::Bool => self.out.text += if value != 0 { "yes" } else { "no" },
            Type::Text if value::is_list(value) => self.template(m, value),
            Type::Text => self.out.text += self.code.program.text(value),
            Type::List(item) if value != 0 => self.joined(m, value, item, ", "),
            _ => self.out.text += "none",
        }
        self.depth -= 1;
    }

    fn thing(&mut self, m: &mut Machine, thing: Val) {
        let kind = &self.code.program.kinds[m.kind_of(thing)];
        if !m.sees(self.code, self.viewer, thing) {
            self.out.text += &with_article(&format!("hidden {}", kind.name.replace('_', " ")));
            return;
        }
        // A label that holds its own thing means the thing's plain name.
        let label = kind.label.filter(|_| self.depth < DEEPEST / 2).map(|label| m.apply(self.code, label, &[thing]));
        let label =
            label.filter(|&label| !m.items(label).contains(&thing)).unwrap_or_else(|| m.name_of(self.code, thing));
        let (start, earlier) = (self.out.text.len() as u32, self.out.mentions.len());
        self.value(m, label, &Type::Text);
        // A created thing has no entry, and goes by those that its label names.
        if self.code.program.entry_of(thing).is_some() {
            let (end, entry) = (self.out.text.len() as u32, m.slot(thing, slot::INFO) as u32);
            self.out.mentions.truncate(earlier);
            self.out.mentions.push(Mention { start, end, entry });
        }
    }

    fn joined(&mut self, m: &mut Machine, list: Val, item: &Type, between: &str) {
        m.spend(value::len(list) as i64);
        for (position, index) in value::extent(list).enumerate() {
            if position > 0 && self.out.text.len() <= LONGEST {
                self.out.text += between;
            }
            self.value(m, m.item(index), item);
        }
    }

    /// A value by itself, apart from what is written so far.
    fn apart(&mut self, m: &mut Machine, value: Val, ty: &Type) -> Wording {
        let written = std::mem::take(&mut self.out);
        self.value(m, value, ty);
        m.spend(WORK_PER_BYTE * self.out.text.len() as i64);
        std::mem::replace(&mut self.out, written)
    }

    fn template(&mut self, m: &mut Machine, text: Val) {
        let mut values = value::extent(text);
        let mut next = |m: &Machine| values.next().map(|index| m.item(index));
        let template = next(m).and_then(|index| self.code.program.templates.get(index as usize));
        for part in template.into_iter().flatten() {
            if !m.spend(2) || self.out.text.len() > 4 * LONGEST {
                break;
            }
            let mut value = |m: &Machine| next(m).unwrap_or(0);
            match part {
                Part::Plain(plain) => self.out.text += plain,
                Part::Value(ty) => self.value(m, value(m), ty),
                Part::Join(item) => {
                    let (list, between) = (value(m), self.apart(m, value(m), &Type::Text).text);
                    self.joined(m, list, item, &between);
                }
                Part::Tally(item) => self.tally(m, value(m), item),
                Part::Plural => {
                    let (count, noun) = (value(m), self.apart(m, value(m), &Type::Text).text);
                    self.out.text += &format!("{count} {}", if count == 1 { noun } else { plural(&noun) });
                }
                Part::Indent => self.out.text += &"| ".repeat(m.frames.len().min(40)),
                Part::Characters => {
                    self.out.text.extend(std::iter::from_fn(|| next(m)).filter_map(|c| char::from_u32(c as u32)))
                }
            }
        }
    }

    fn tally(&mut self, m: &mut Machine, list: Val, item: &Type) {
        let mut counts = indexmap::IndexMap::<String, (Vec<Mention>, usize)>::new();
        for index in value::extent(list) {
            if !m.spend(16) {
                break;
            }
            let Wording { text, mentions } = self.apart(m, m.item(index), item);
            counts.entry(text).or_insert((mentions, 0)).1 += 1;
        }
        for (position, (text, (mentions, count))) in counts.into_iter().take(200).enumerate() {
            if position > 0 {
                self.out.text += ", ";
            }
            if count > 1 {
                self.out.text += &format!("{count} ");
            }
            self.out.append(&Wording { text, mentions });
        }
    }
}

fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if noun.ends_with(['s', 'x']) || noun.ends_with("ch") || noun.ends_with("sh") => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}
