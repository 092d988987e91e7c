//! The types of rule text.

use std::sync::Arc;

use super::program::{KindId, Program};
use super::value::{NO_INT, Val};

/// Kinds in rising order, each once.
pub type Kinds = Arc<[KindId]>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Type {
    Int,
    MaybeInt,
    Bool,
    Text,
    /// A thing of one of these kinds, and whether it may be none.
    Thing(Kinds, bool),
    List(Arc<Type>),
    /// The type of the word `none`.
    None,
    /// What a step without `returns` gives.
    Nothing,
    /// Fits anywhere: the items of `[]`, and whatever already has an error.
    #[default]
    Unknown,
}

impl Type {
    pub fn of(kind: KindId) -> Self {
        Type::Thing(Arc::new([kind]), false)
    }

    pub fn union(kinds: impl IntoIterator<Item = KindId>, optional: bool) -> Self {
        let mut kinds: Vec<KindId> = kinds.into_iter().collect();
        kinds.sort_unstable();
        kinds.dedup();
        Type::Thing(kinds.into(), optional)
    }

    pub fn list(self) -> Self {
        Type::List(Arc::new(self))
    }

    pub fn optional(&self) -> Self {
        match self {
            Type::Int => Type::MaybeInt,
            Type::Thing(kinds, _) => Type::Thing(kinds.clone(), true),
            other => other.clone(),
        }
    }

    pub fn required(&self) -> Self {
        match self {
            Type::MaybeInt => Type::Int,
            Type::Thing(kinds, _) => Type::Thing(kinds.clone(), false),
            other => other.clone(),
        }
    }

    pub fn may_be_none(&self) -> bool {
        matches!(self, Type::MaybeInt | Type::Thing(_, true) | Type::None)
    }

    /// The value of a variable of this type that nothing has set.
    pub fn blank(&self) -> Val {
        if *self == Type::MaybeInt { NO_INT } else { 0 }
    }

    /// The kinds of a thing; empty for any other type.
    pub fn kinds(&self) -> &[KindId] {
        if let Type::Thing(kinds, _) = self { kinds } else { &[] }
    }

    /// The type of a list's items; any other type is its own.
    pub fn item(&self) -> &Type {
        if let Type::List(item) = self { item } else { self }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Type::List(_))
    }

    /// Whether a value of this type serves as the other, none aside.
    pub fn fits(&self, wanted: &Type) -> bool {
        match (self, wanted) {
            (Type::Unknown, _) | (_, Type::Unknown) => true,
            (Type::Int | Type::MaybeInt, Type::Int | Type::MaybeInt) => true,
            (Type::Thing(have, _), Type::Thing(want, _)) => have.iter().all(|kind| want.contains(kind)),
            (Type::None, Type::Thing(_, true)) => true,
            (Type::List(have), Type::List(want)) => have.fits(want),
            (have, want) => have == want,
        }
    }

    /// The narrowest type that holds both, if there is one.
    pub fn join(&self, other: &Type) -> Option<Type> {
        Some(match (self, other) {
            (Type::Unknown, known) | (known, Type::Unknown) => known.clone(),
            (Type::Int | Type::None, Type::MaybeInt) | (Type::MaybeInt, Type::Int | Type::None) => Type::MaybeInt,
            (Type::None, some @ (Type::Int | Type::Thing(..))) | (some @ (Type::Int | Type::Thing(..)), Type::None) => {
                some.optional()
            }
            (Type::Thing(a, a_none), Type::Thing(b, b_none)) => {
                Type::union(a.iter().chain(b.iter()).copied(), *a_none || *b_none)
            }
            (Type::List(a), Type::List(b)) => a.join(b)?.list(),
            (a, b) if a == b => a.clone(),
            _ => return None,
        })
    }

    /// The type as it is written in a rule.
    pub fn written(&self, program: &Program) -> String {
        match self {
            Type::Int => "int".into(),
            Type::MaybeInt => "int?".into(),
            Type::Bool => "bool".into(),
            Type::Text => "text".into(),
            Type::Thing(kinds, optional) => kind_names(kinds, program, "|") + if *optional { "?" } else { "" },
            Type::List(item) => format!("[{}]", item.written(program)),
            Type::None => "none".into(),
            Type::Nothing | Type::Unknown => "nothing".into(),
        }
    }

    /// The type in a player's words, such as "a number".
    pub fn spoken(&self, program: &Program) -> String {
        match self {
            Type::Int | Type::MaybeInt => "a number".into(),
            Type::Bool => "true or false".into(),
            Type::Text => "text".into(),
            Type::Thing(kinds, _) => with_article(&kind_names(kinds, program, " or ")),
            Type::List(item) if **item == Type::Unknown => "a list".into(),
            Type::List(item) => format!("a list of {}", item.required().written(program)),
            Type::None => "none".into(),
            Type::Nothing | Type::Unknown => "no value".into(),
        }
    }
}

fn kind_names(kinds: &[KindId], program: &Program, between: &str) -> String {
    if kinds.len() > 4 && kinds.len() + 1 >= program.kinds.len() {
        return "thing".into();
    }
    kinds.iter().map(|&kind| program.kinds[kind].name.as_str()).collect::<Vec<_>>().join(between)
}

pub fn with_article(noun: &str) -> String {
    let vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u']) && !noun.starts_with("uni");
    format!("{} {noun}", if vowel { "an" } else { "a" })
}
