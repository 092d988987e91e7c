//! What an option is called, and how much a bot likes it. Worked out only when someone asks.

use super::Machine;
use super::decisions::Opt;
use super::live::Instance;
use crate::compile::ability::{Origin, Target};
use crate::compile::ir::OptionName;
use crate::compile::program::Part;
use crate::compile::types::Type;
use crate::compile::value::{self, Val, slot};
use crate::game::link::ops::{Form, Op, Routine};
use crate::game::link::{Code, Value};
use crate::game::{Choice, ChoiceKind, Decision, Wording};

impl Machine {
    /// The `prefer` of an option of the open decision. Looking at it counts as no use of any ability.
    pub fn preference(&mut self, code: &Code, option: Opt) -> Val {
        let Some((routine, op)) = self.instruction(code, self.frames.len().wrapping_sub(1)) else { return 0 };
        let coverage = std::mem::take(&mut self.coverage);
        let form = if let Op::Ask(ask) = op { Some(&ask.form) } else { None };
        let score = match (option, form) {
            (Opt::Ability(instance), _) if self.eager.contains(&self.slot(instance.this(), slot::ENTRY)) => 1,
            (Opt::Ability(instance), _) => code.act(instance).map_or(0, |act| {
                self.prepare_act(code, instance, self.event_of(code, instance, self.base), routine.size);
                self.call(code, code.function(act.prefer), routine.size)
            }),
            (Opt::Yes, Some(Form::YesNo { prefer })) => {
                Some(prefer.get(self, code)).map_or(0, |score| if score > 0 { score } else { score - 1 })
            }
            (Opt::Item(value), Some(Form::From { item, prefer, .. })) => {
                self.set_local(*item, value);
                prefer.get(self, code)
            }
            (Opt::Branch(index), Some(Form::Branches(branches))) => branches[index].prefer.get(self, code),
            _ => 0,
        };
        self.coverage = coverage;
        score
    }

    /// Runs `read` in a copy of a frame on top of the stack, where it can harm nothing.
    pub(super) fn in_copy_of<T>(
        &mut self,
        code: &Code,
        frame: usize,
        read: impl FnOnce(&mut Self, &Routine, &Op, usize) -> T,
    ) -> Option<T> {
        let (routine, op) = self.instruction(code, frame)?;
        let (base, len, original) = (self.base, self.stack.len(), self.frames[frame].base as usize);
        self.fuel -= i64::from(routine.size) / 4;
        self.stack.extend_from_within(original..original + routine.size as usize);
        self.base = len;
        self.reserve(routine.reach);
        let read = read(self, routine, op, original);
        self.stack.truncate(len);
        self.base = base;
        Some(read)
    }

    /// The open decision as its player reads it, but for its seat and its number.
    pub fn describe(&mut self, code: &Code) -> Decision {
        let (frame, viewer) = (self.frames.len().wrapping_sub(1), self.decider);
        let prompt = self.in_copy_of(code, frame, |m, _, op, _| match op {
            Op::Ask(ask) => {
                let prompt = ask.prompt.get(m, code);
                (m.wording(code, prompt, &Type::Text, viewer), m.class_of(code, prompt))
            }
            Op::Window { site, .. } => (window_prompt(code, code.program.sites[*site].target).into(), None),
            _ => (Wording::default(), None),
        });
        let (prompt, class) = prompt.unwrap_or_default();
        let class = class.unwrap_or_else(|| prompt.text.clone());
        let options = self.options.clone();
        let mut choices = self.choices(code, frame, &options, viewer);
        for (index, (choice, option)) in choices.iter_mut().zip(options).enumerate() {
            let thing = match option {
                Opt::Item(item) => item,
                Opt::Ability(instance) => instance.this(),
                _ => 0,
            };
            if value::is_thing(thing) && self.sees(code, viewer, thing) {
                let controller = self.controller(code, thing);
                choice.about = self.id_of(code, thing);
                choice.entry = code.program.entry_of(thing).map(|entry| code.program.entry_key(entry));
                choice.owner = Some(self.seat_of(controller)).filter(|&seat| seat > 0);
            }
            choice.aside = index >= self.own_options;
        }
        Decision {
            ask: self.ask_id(code),
            step: self.innermost_step(code).to_owned(),
            reaction: self.is_in_window(code),
            parts: prompt.parts(&code.program),
            prompt: prompt.text,
            class,
            options: choices,
            ..Decision::default()
        }
    }

    /// A text with an ellipsis for each of its values, unless it has no words of its own.
    fn class_of(&self, code: &Code, text: Val) -> Option<String> {
        let template = Some(text).filter(|&text| value::is_list(text)).and_then(|text| self.items(text).first())?;
        let parts = code.program.templates.get(*template as usize)?.iter();
        let class: String = parts.map(|part| if let Part::Plain(plain) = part { plain } else { "…" }).collect();
        class.contains(char::is_alphabetic).then(|| class.replace("……", "…"))
    }

    pub(super) fn choices(&mut self, code: &Code, frame: usize, options: &[Opt], viewer: Val) -> Vec<Choice> {
        let mut choice = |&option| {
            self.in_copy_of(code, frame, |m, routine, op, base| m.choice(code, (routine, op, base), option, viewer))
        };
        let mut choices: Vec<Choice> = options.iter().filter_map(&mut choice).collect();
        // Options that read alike are told apart by their holders if they have any, and else by number.
        let repeats =
            |choices: &[Choice], index: usize| choices.iter().filter(|other| other.id == choices[index].id).count() > 1;
        let held: Vec<usize> = (0..choices.len())
            .filter(|&index| matches!(options[index], Opt::Ability(_)) && repeats(&choices, index))
            .collect();
        for index in held {
            if let Opt::Ability(instance) = options[index]
                && instance.holder() != viewer
            {
                choices[index].id += &format!(":{}", self.id_of(code, instance.holder()));
                let holder = self.in_brackets(code, instance.holder(), viewer);
                choices[index].label += &holder.text;
                choices[index].parts.extend(holder.parts(&code.program));
            }
        }
        let mut counts = rustc_hash::FxHashMap::default();
        for choice in &mut choices {
            let count = counts.entry(choice.id.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                choice.id += &format!("#{count}");
            }
        }
        choices
    }

    fn in_brackets(&mut self, code: &Code, thing: Val, viewer: Val) -> Wording {
        let mut wording = Wording::from(" (".to_owned());
        wording.append(&self.wording(code, thing, &Type::None, viewer));
        wording.text.push(')');
        wording
    }

    fn read(&mut self, code: &Code, text: &Value, viewer: Val) -> Wording {
        let text = text.get(self, code);
        self.wording(code, text, &Type::Text, viewer)
    }

    fn choice(&mut self, code: &Code, (routine, op, base): (&Routine, &Op, usize), option: Opt, viewer: Val) -> Choice {
        let plain = |id: &str, kind, label| labelled(code, id.to_owned(), kind, label);
        let ask = if let Op::Ask(ask) = op { Some(ask) } else { None };
        match (option, ask.map(|ask| &ask.form)) {
            (Opt::Yes, _) => plain("yes", ChoiceKind::Yes, "Yes".to_owned().into()),
            (Opt::No, _) => plain("no", ChoiceKind::No, "No".to_owned().into()),
            (Opt::Ability(instance), _) => self.ability_choice(code, instance, (base, routine.size), viewer),
            (Opt::Branch(index), Some(Form::Branches(branches))) => {
                plain(&branches[index].key, ChoiceKind::Branch, self.read(code, &branches[index].label, viewer))
            }
            (Opt::Item(value), Some(Form::From { item, item_type, is_naming, label, .. })) => {
                let reader = if *is_naming { 0 } else { viewer };
                let name = self.wording(code, value, item_type, reader);
                if value::is_thing(value) && !self.sees(code, reader, value) {
                    return plain("hidden", ChoiceKind::Pick, name);
                }
                self.set_local(*item, value);
                let is_number = *item_type == Type::Int && label.is_none();
                let label = label.as_ref().map_or(name, |label| self.read(code, label, viewer));
                let detail = self.copied(code.program.entry_of(value).map_or("", |it| code.program.text(it.text)));
                let kind = if is_number { ChoiceKind::Number } else { ChoiceKind::Pick };
                Choice { detail, ..labelled(code, self.value_id(code, value, item_type, reader), kind, label) }
            }
            _ => {
                let label = ask.and_then(|ask| ask.decline.as_ref()).map(|label| self.read(code, label, viewer));
                let usual = || if ask.is_some() { "None" } else { "Pass" }.to_owned().into();
                plain("decline", ChoiceKind::Pass, label.filter(|label| !label.text.is_empty()).unwrap_or_else(usual))
            }
        }
    }

    fn ability_choice(&mut self, code: &Code, instance: Instance, (base, at): (usize, u32), viewer: Val) -> Choice {
        let ability = &code.program.abilities[code.program.listeners[instance.listener()].ability];
        let (mut id, mut label) = (self.copied(&ability.id), Wording::from(self.copied(&ability.name)));
        let is_card =
            matches!(ability.origin, Origin::Entry(_)) && code.program.kinds[self.kind_of(instance.this())].is_card;
        let issuer = if is_card { self.slot(instance.this(), slot::PLAYER) } else { 0 };
        if issuer != 0 && issuer != instance.holder() {
            id += &format!(":{}", self.id_of(code, issuer));
            label.append(&self.in_brackets(code, issuer, viewer));
        }
        if let Some(function) = code.act(instance).and_then(|act| act.label) {
            self.prepare_act(code, instance, self.event_of(code, instance, base), at);
            let text = self.call(code, code.function(function), at);
            label = self.wording(code, text, &Type::Text, viewer);
        }
        Choice { detail: self.copied(&ability.text), ..labelled(code, id, ChoiceKind::Ability, label) }
    }

    /// The options of the interrupted decision that a player may know of, as its own player reads them.
    fn interrupted(&mut self, code: &Code, viewer: Val) -> Vec<(Opt, Choice)> {
        // Taken out meanwhile, in case a label itself asks for the open choices.
        let Some(open) = self.interruption.take() else { return Vec::new() };
        let choices = self.choices(code, open.frame, &open.options, open.decider);
        // Saves depend on this list, so it is narrowed only for rules that let the others open the deal.
        let is_guarded = code.program.menus.values().any(|menu| menu.anytime);
        let theirs = self.choices(code, open.frame, &open.options, if is_guarded { viewer } else { open.decider });
        let is_private = is_guarded && self.is_private(code, &open);
        let mut is_known = |option: &Opt, is_masked: bool| match *option {
            _ if viewer == open.decider || viewer == 0 => true,
            _ if is_masked || is_private => false,
            Opt::Item(item) => !value::is_thing(item) || self.sees(code, viewer, item),
            Opt::Ability(instance) => instance.this() == 0 || self.sees(code, viewer, instance.this()),
            _ => true,
        };
        let known = open.options.iter().copied().zip(choices).zip(theirs);
        let known = known.filter(|((option, own), theirs)| is_known(option, !theirs.label.starts_with(&own.label)));
        let known = known.map(|(known, _)| known).collect();
        self.interruption = Some(open);
        known
    }

    pub fn open_choices(&mut self, code: &Code, viewer: Val, by: OptionName) -> Val {
        let known = self.interrupted(code, viewer);
        let names: Vec<Val> = known.iter().map(|(_, choice)| self.new_text(name(choice, by))).collect();
        self.new_list(names)
    }

    /// Empty if the viewer knows of no such option.
    pub fn option_label(&mut self, code: &Code, viewer: Val, id: Val) -> Val {
        let id = self.plain_text(code, id);
        let found = self.interrupted(code, viewer).into_iter().find(|(_, choice)| choice.id == id);
        found.map_or(0, |(_, choice)| self.new_text(&choice.label))
    }

    pub(super) fn promise(&mut self, code: &Code, wanted: Val, by: OptionName) {
        let wanted = self.plain_text(code, wanted);
        let promised = self.interrupted(code, 0).into_iter().find(|(_, choice)| name(choice, by) == wanted);
        match (promised, &mut self.interruption) {
            (Some((option, _)), Some(open)) => open.promised = Some(option),
            _ => _ = self.fail(None, &format!("no interrupted decision has the option \"{wanted}\"")),
        }
    }
}

fn name(choice: &Choice, by: OptionName) -> &str {
    match by {
        OptionName::Id => &choice.id,
        OptionName::Label => &choice.label,
    }
}

fn labelled(code: &Code, id: String, kind: ChoiceKind, label: Wording) -> Choice {
    Choice { id, kind, parts: label.parts(&code.program), label: label.text, ..Choice::default() }
}

fn window_prompt(code: &Code, target: Target) -> String {
    if let Some(patched) = code.program.intent.window_prompts.get(&super::ask_ids::window_id(&code.program, target)) {
        return patched.clone();
    }
    match code.program.moment(target) {
        moment if moment.is_empty() => "Use an ability?".to_owned(),
        moment => format!("{}: use an ability?", crate::package::capitalised(&moment)),
    }
}
