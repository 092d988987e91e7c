//! Reads an experiment's args as people type them.

use super::link::Code;
use super::machine::Machine;
use crate::compile::program::{Entry, Param};
use crate::compile::types::Type;
use crate::compile::value::Val;
use crate::source::{self, Diagnostic};

const MAX_COUNT: usize = 1000;
const LISTED: usize = 8;

pub(super) struct Reading<'a> {
    pub code: &'a Code,
    pub params: &'a [Param],
    /// For each arg, the entries that it may name.
    pub allowed: Vec<Vec<Val>>,
}

/// The words of a name, however it is spelt: "The Barony-II" and `barony_2` have the same.
fn words(name: &str) -> Vec<String> {
    let name = name.to_lowercase().replace(['\'', '’'], "");
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !["", "the"].contains(word));
    words.map(|word| if word == "ii" { "2" } else { word.strip_suffix('s').unwrap_or(word) }.to_owned()).collect()
}

impl<'a> Reading<'a> {
    pub fn argument(
        &self,
        m: &mut Machine,
        at: usize,
        args: &[(String, String)],
        earlier: &[Val],
    ) -> Result<Val, Diagnostic> {
        let (param @ Param { name, ty, .. }, wrong) =
            (&self.params[at], |message| Diagnostic::error(source::Code::WrongArgs, message));
        let typed: Vec<&str> = args.iter().filter(|(other, _)| other == name).map(|(_, text)| text.trim()).collect();
        match (&typed[..], param.default) {
            ([text], _) => self.value(m, at, text, ty),
            ([], Some(default)) => Ok(m.apply(self.code, default, earlier)),
            ([], None) if ty.may_be_none() => Ok(ty.blank()),
            ([], None) => {
                let ids: Vec<&str> = self.entries(at).map(|entry| &*entry.id).collect();
                let sort = if (1..=LISTED).contains(&ids.len()) {
                    format!("one of {}", ids.join(", "))
                } else {
                    ty.spoken(&self.code.program)
                };
                Err(wrong(format!("the arg `{name}` is missing: add {name}=..., which is {sort}")))
            }
            _ => {
                let help = ty.is_list().then(|| format!("join them with commas: {name}=\"{}\"", typed.join(", ")));
                Err(Diagnostic { help, ..wrong(format!("the arg `{name}` is given twice")) })
            }
        }
    }

    fn entries(&self, at: usize) -> impl DoubleEndedIterator<Item = &'a Entry> {
        self.allowed[at].iter().filter_map(|&thing| self.code.program.entry_of(thing))
    }

    /// A list is written as in "2 a, b".
    fn value(&self, m: &mut Machine, at: usize, text: &str, ty: &Type) -> Result<Val, Diagnostic> {
        let wrong = || {
            let sort =
                if ty.kinds().len() > 1 { "anything that it takes".to_owned() } else { ty.spoken(&self.code.program) };
            Diagnostic::error(source::Code::WrongType, format!("in `{}`, `{text}` is not {sort}", self.params[at].name))
        };
        match ty {
            _ if ty.may_be_none() && ["", "none"].contains(&text) => Ok(ty.blank()),
            Type::Int | Type::MaybeInt => text.parse::<i32>().map(Val::from).map_err(|_| wrong()),
            Type::Bool => text.parse::<bool>().map(Val::from).map_err(|_| wrong()),
            Type::List(item) => {
                let mut items = Vec::new();
                for part in text
                    .trim_start_matches('[')
                    .trim_end_matches(']')
                    .split(',')
                    .map(str::trim)
                    .filter(|it| !it.is_empty())
                {
                    let counted = part.split_once(char::is_whitespace).and_then(|(count, rest)| {
                        Some((count.trim_end_matches(['x', '×']).parse::<usize>().ok()?, rest.trim()))
                    });
                    let (count, name) = counted.unwrap_or((1, part));
                    if count > MAX_COUNT {
                        let message = format!("`{part}` is too many: the most is {MAX_COUNT}");
                        return Err(Diagnostic::error(source::Code::OutOfRange, message));
                    }
                    items.resize(items.len() + count, self.value(m, at, name.trim_matches(['"', '\'']), item)?);
                }
                Ok(m.new_list(items))
            }
            Type::Thing(..) => {
                self.named(at, text).or_else(|| self.nicknamed(at, text)).ok_or_else(|| self.advised(wrong(), at, text))
            }
            _ => Ok(m.new_text(text)),
        }
    }

    /// Of two kinds' entries with one id, `KIND.ID` says which is meant; otherwise it is the later.
    fn named(&self, at: usize, text: &str) -> Option<Val> {
        let (program, said) = (&self.code.program, words(text));
        let by_id = self.entries(at).rfind(|entry| match text.split_once('.') {
            Some((kind, id)) => entry.id == id && program.kinds[entry.kind].name == kind,
            None => entry.id == text,
        });
        let is_spelt = |entry: &&Entry| {
            !said.is_empty() && [&entry.id, program.text(entry.name)].iter().any(|name| words(name) == said)
        };
        by_id.or_else(|| self.entries(at).find(is_spelt)).map(|entry| entry.thing)
    }

    /// For an arg that takes one thing: the only one whose name has all these words.
    fn nicknamed(&self, at: usize, text: &str) -> Option<Val> {
        let said = Some(words(text)).filter(|said| !said.is_empty() && !self.params[at].ty.is_list())?;
        let has_them =
            |entry: &&Entry| said.iter().all(|word| words(self.code.program.text(entry.name)).contains(word));
        let mut found = self.entries(at).filter(has_them);
        found.next().filter(|_| found.next().is_none()).map(|entry| entry.thing)
    }

    fn advised(&self, wrong: Diagnostic, at: usize, text: &str) -> Diagnostic {
        let (said, family) = (words(text), |at: usize| self.params[at].name.split('_').next());
        let others = || (0..self.params.len()).filter(|&other| other != at && family(other) == family(at));
        let is_said = |&other: &usize| {
            words(&self.params[other].name).last().is_some_and(|last| said.len() > 1 && said.contains(last))
        };
        if let Some(other) =
            others().find(|&other| self.named(other, text).is_some()).or_else(|| others().find(is_said))
        {
            wrong.help(format!("that belongs in `{}`", self.params[other].name))
        } else if said.len() > 2 && said[1..said.len() - 1].iter().any(|word| word.parse::<u32>().is_ok()) {
            wrong.help("put a comma between one item and the next")
        } else {
            let wrong = wrong.suggest(text, self.entries(at).map(|entry| entry.id.as_str()));
            let help = wrong
                .help
                .iter()
                .map(String::as_str)
                .chain(["if it comes from an expansion or another mod, add that with `--mod`"]);
            let help = help.collect::<Vec<_>>().join("\n");
            wrong.help(help)
        }
    }
}
