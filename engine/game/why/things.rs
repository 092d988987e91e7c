//! From the words that a player types to a query, a field or a step, and the things that are its args.

use rustc_hash::FxHashSet;

use super::Inquiry;
use crate::compile::ability::Target;
use crate::compile::program::{GAME, PLAYER, Param, Role};
use crate::compile::types::Type;
use crate::compile::value::{self, Val};
use crate::game::machine::Machine;

/// A word that fits many things is explained for this many.
const MOST_MATCHES: usize = 12;

/// Whether the words are an id, its start before a mark, or a name.
pub fn is_called(id: &str, name: &str, words: &str) -> bool {
    let goes_on = |rest: &str| rest.is_empty() || rest.starts_with(['@', ':', '#', '.']);
    let ends_in_number = || words.parse::<u32>().is_ok() && id.rsplit('_').next() == Some(words);
    !words.is_empty()
        && (id.strip_prefix(&words.replace(' ', "_")).is_some_and(goes_on)
            || name.to_lowercase() == words
            || ends_in_number())
}

impl Inquiry<'_> {
    pub(super) fn about_name(&mut self, name: &str, words: &[&str]) -> Result<(), String> {
        let program = &self.code.program;
        let is_fixed = |role: &Role| matches!(role, Role::Fixed | Role::Setting | Role::Query);
        let fields = program.fields.iter().enumerate().filter(|(_, field)| field.name == name && is_fixed(&field.role));
        let targets = (program.queries.get_index_of(name).map(Target::Query).into_iter())
            .chain(program.steps.get_index_of(name).map(Target::Forbid))
            .chain(fields.map(|(id, _)| Target::Field(id)));
        let mut advice = None;
        for target in targets {
            match self.bind(target, words) {
                Ok(calls) => calls.into_iter().for_each(|args| self.explain_fully(&(target, args))),
                Err(problem) => advice = advice.or(Some(problem)),
            }
        }
        let near = |known: &&String| strsim::osa_distance(known, name) <= name.len() / 4 || known.contains(name);
        let near = program.queries.keys().chain(program.steps.keys()).filter(near);
        let near: Vec<String> = near.map(|name| name.replace('_', " ")).take(6).collect();
        match advice {
            Some(advice) => Err(advice),
            None if self.findings.is_empty() && !near.is_empty() => Err(format!("Did you mean {}?", near.join(", "))),
            None => Ok(()),
        }
    }

    pub(super) fn signature(&self, target: Target) -> (String, Vec<Param>) {
        let program = &self.code.program;
        match target {
            Target::Forbid(step) => (program.step_name(step).to_owned(), program.steps[step].params().to_vec()),
            Target::Field(id) => {
                let field = &program.fields[id];
                let name = program.kinds[field.kind].name.clone();
                let thing = Param { name, ty: Type::of(field.kind), default: None, default_reads_args: false };
                (field.name.clone(), [&[thing], &field.params[..]].concat())
            }
            Target::Query(id) => program
                .queries
                .get_index(id)
                .map(|(name, query)| (name.clone(), query.params.clone()))
                .unwrap_or_default(),
            _ => Default::default(),
        }
    }

    /// The lists of args that the words could mean. Each word goes to the first arg that it fits; a player that is
    /// left out is the viewer.
    pub(super) fn bind(&mut self, target: Target, words: &[&str]) -> Result<Vec<Vec<Val>>, String> {
        let (name, params) = self.signature(target);
        let usage = || {
            let args: Vec<String> = params.iter().map(|param| param.name.replace('_', " ")).collect();
            match &args[..] {
                [] => format!("Ask about {} with nothing after it.", name.replace('_', " ")),
                _ => format!("After {}, name the {} that you mean.", name.replace('_', " "), args.join(" and the ")),
            }
        };
        let (mut words, mut calls) = (words.to_vec(), vec![Vec::new()]);
        for param in &params {
            let mut meanings = words.iter().map(|word| self.meanings(word, &param.ty)).enumerate();
            let found = meanings.find(|(_, values)| !values.is_empty());
            if let Some((word, _)) = found {
                words.remove(word);
            }
            let mut longer = Vec::new();
            for args in calls {
                let values = match (&found, param.default, param.ty.kinds()) {
                    (Some((_, values)), ..) => values.clone(),
                    (_, Some(default), _) => vec![self.apply(default, &args).ok_or_else(usage)?],
                    (.., [PLAYER]) => vec![self.viewer],
                    (.., [GAME]) => vec![self.code.program.game],
                    _ if param.ty.may_be_none() => vec![param.ty.blank()],
                    _ => return Err(usage()),
                };
                longer.extend(values.into_iter().map(|value| [&args[..], &[value]].concat()));
            }
            longer.truncate(MOST_MATCHES);
            calls = longer;
        }
        if words.is_empty() { Ok(calls) } else { Err(usage()) }
    }

    fn meanings(&mut self, word: &str, ty: &Type) -> Vec<Val> {
        match (ty, word) {
            (Type::Int | Type::MaybeInt, _) => word.parse::<i32>().into_iter().map(Val::from).collect(),
            (Type::Bool, "true" | "yes") => vec![1],
            (Type::Bool, "false" | "no") => vec![0],
            _ => {
                let mut things = self.things_called(word);
                things.retain(|&thing| ty.kinds().contains(&self.m.kind_of(thing)));
                things
            }
        }
    }

    /// The things that the viewer can see and that go by these words.
    pub(super) fn things_called(&mut self, words: &str) -> Vec<Val> {
        let (code, m) = (self.code, &mut self.m);
        let mut waiting: Vec<Val> = code.program.entries.iter().map(|entry| entry.thing).collect();
        waiting.extend(m.data.iter().take(code.program.data.len()));
        let (mut met, mut things) = (FxHashSet::default(), Vec::new());
        while let Some(value) = waiting.pop() {
            if value::is_list(value) && met.insert(value) {
                waiting.extend(m.items(value));
            } else if value::is_thing(value) && met.insert(value) && m.exists(value) {
                let words = code.program.kinds.get_index(m.kind_of(value)).map_or(0, |(_, kind)| kind.blank.len());
                waiting.extend((0..words as u32).map(|slot| m.slot(value, slot)));
                things.push(value);
            }
        }
        things.sort_unstable();
        things.retain(|&thing| {
            let name = code.program.entry_of(thing).map_or("", |entry| code.program.text(entry.name));
            let fits = |m: &mut Machine| {
                m.sees(code, m.viewer, thing)
                    && is_called(&m.id_of(code, thing), name, words)
                    && !m.may_be_face_down(code, thing)
            };
            self.attempt(fits) == Some(true)
        });
        things
    }
}
