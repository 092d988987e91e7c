//! The words for a step or a query: its `phrase`, or else what can safely be made of its id.

use super::english::{Clause, fill, listed, with_s};
use super::{Speaker, spaced};
use crate::compile::program::{PLAYER, Param};
use crate::compile::types::Type;
use crate::package::{Node, Value};

/// An id that starts with one of these says what its player does.
const VERBS: &str = "add announce ask attach bank build buy cancel capture cast choose claim collect commit convert \
    deploy destroy discard draw enter exhaust explore finish follow gain gather give keep leave lose make mark move offer \
    open pass pay pick place play produce purge put reach ready receive redistribute refresh remove repair replace \
    research resolve return reveal roll score sell send settle shuffle spend steal swap take use win";
const LINKS: [&str; 8] = ["in", "on", "with", "for", "to", "at", "from", "by"];

/// A step or a query.
#[derive(Clone, Copy)]
pub struct Callee<'a> {
    pub section: &'a str,
    pub id: &'a str,
    pub params: &'a [Param],
    /// Whether it is a query that says yes or no.
    pub is_question: bool,
}

impl<'a> Speaker<'a> {
    pub(super) fn callee(&self, section: &'a str, id: &'a str) -> Option<Callee<'a>> {
        let (params, is_question) = match section {
            "step" => (self.program.steps.get(id)?.params(), false),
            "query" => self.program.queries.get(id).map(|query| (&query.params[..], query.returns == Type::Bool))?,
            _ => return None,
        };
        Some(Callee { section, id, params, is_question })
    }

    pub(super) fn phrase_key(&self, section: &str, id: &str) -> Option<&'a Node> {
        self.tree.root.get(section)?.get(id)?.get("phrase")
    }

    /// Whether only bots and screens read it.
    pub(super) fn is_backstage(&self, section: &str, id: &str) -> bool {
        self.phrase_key(section, id).is_some_and(|phrase| matches!(phrase.value, Value::Bool(false)))
    }

    /// `args` has the words for each param, where there are any. Those in `told` are added if the phrase lacks them,
    /// and the others are left out where the phrase allows.
    pub(super) fn phrase(&self, callee: Callee, args: &[Option<String>], told: &[bool]) -> Clause {
        let own = self.phrase_key(callee.section, callee.id).and_then(Node::text);
        let phrase = own.map_or_else(|| made(callee), str::to_owned);
        let is_optional =
            |name: &str| phrase.split(['[', ']']).skip(1).step_by(2).any(|it| it.contains(&format!("{{{name}}}")));
        let words = |name: &str| {
            let at = callee.params.iter().position(|param| param.name == name)?;
            args.get(at)?.clone().filter(|_| told.get(at) == Some(&true) || !is_optional(name))
        };
        let given = callee.params.iter().zip(args).zip(told).filter(|(_, is_told)| **is_told).map(|(it, _)| it);
        let left_out = given.filter(|(param, _)| !phrase.contains(&format!("{{{}}}", param.name)));
        let left_out: Vec<String> = left_out
            .filter_map(|(param, words)| {
                let (name, words) = (spaced(&param.name), words.as_ref()?);
                Some(if words.contains(&name) { words.clone() } else { format!("{name}: {words}") })
            })
            .collect();
        let clause = fill(&phrase, &words);
        if left_out.is_empty() { clause } else { clause.and_then(&format!(" ({})", listed(&left_out, "and"))) }
    }
}

fn made(Callee { section, id, params, is_question }: Callee) -> String {
    let name = spaced(id);
    let (verb, object) = name.split_once(' ').unwrap_or((&name, ""));
    let hole = |param: &Param| format!("{{{}}}", param.name);
    let Some((first, others)) = params.split_first() else {
        return if is_question { format!("“{name}” holds") } else { format!("the {name}") };
    };
    let (subject, last) = (hole(first), name.rsplit(' ').next().unwrap_or(""));
    let is_player = first.ty.kinds() == [PLAYER];
    if section == "step" && is_player && VERBS.split(' ').any(|known| known == verb) {
        let is_amount =
            |it: &&Param| it.ty == Type::Int && ["amount", "count", "number", "n"].contains(&it.name.as_str());
        let is_object = |it: &&Param| object.is_empty() || spaced(&it.name) == object || object.ends_with(&it.name);
        let object = match (others.iter().find(is_amount), others.first().filter(is_object)) {
            (Some(amount), _) => format!(
                "{} {}",
                hole(amount),
                object.strip_suffix('s').map_or(object.into(), |one| format!("{one}(s)"))
            ),
            (None, Some(param)) => hole(param),
            (None, None) => object.to_owned(),
        };
        return format!("{subject} {} {object}", with_s(verb));
    }
    match others {
        _ if section == "step" => format!("“{name}” for {subject}"),
        _ if is_question && ["is", "has", "can", "may", "must"].contains(&verb) => format!("{subject} {name}"),
        _ if is_question => format!("{subject} counts as “{name}”"),
        [] if LINKS.contains(&last) => format!("the {name} {subject}"),
        [place] if LINKS.contains(&last) => format!("{subject}'s {name} {}", hole(place)),
        _ => format!("{subject}'s {}", name.strip_suffix(" of").unwrap_or(&name)),
    }
}
