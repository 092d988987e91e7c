//! Text that remembers what it names, so that nobody has to find things in it by their names.

use serde::Serialize;

use crate::compile::program::{Entry, PLAYER, Program};

/// A text for one reader.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wording {
    pub text: String,
    /// In order, and never one inside another.
    pub mentions: Vec<Mention>,
}

/// The bytes of a text that name an entry which its reader can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mention {
    pub start: u32,
    pub end: u32,
    /// An index into `Program::entries`.
    pub entry: u32,
}

/// A stretch of a text. The stretches, joined, are the whole of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Part {
    pub text: String,
    /// The id of the thing that it names, as cells, marks and options give it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thing: Option<String>,
    /// That thing's entry, as `KIND.ID`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
    /// The seat of the player that it names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub die: Option<Die>,
}

/// What rules write as `[7]`, `[7*]` or `[7 vs 9]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Die {
    pub face: i32,
    pub success: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<i32>,
}

impl From<String> for Wording {
    fn from(text: String) -> Self {
        Self { text, mentions: Vec::new() }
    }
}

impl Wording {
    pub fn append(&mut self, other: &Self) {
        let shift = self.text.len() as u32;
        let shifted = |it: &Mention| Mention { start: it.start + shift, end: it.end + shift, ..*it };
        self.mentions.extend(other.mentions.iter().map(shifted));
        self.text += &other.text;
    }

    pub fn parts(&self, program: &Program) -> Vec<Part> {
        let (mut parts, mut done) = (Vec::new(), 0);
        for &Mention { start, end, entry } in &self.mentions {
            let (start, end) = (start as usize, end as usize);
            let found = (self.text.get(done..start), self.text.get(start..end), program.entries.get(entry as usize));
            if let (Some(before), Some(name), Some(entry)) = found {
                push_plain(&mut parts, before);
                parts.push(Part {
                    text: name.to_owned(),
                    thing: Some(entry.id.clone()),
                    entry: Some(program.entry_key(entry)),
                    seat: program.seat_of(entry),
                    die: None,
                });
                done = end;
            }
        }
        push_plain(&mut parts, self.text.get(done..).unwrap_or_default());
        parts
    }
}

impl Program {
    /// `KIND.ID`, which tells apart entries that share an id or a name.
    pub fn entry_key(&self, entry: &Entry) -> String {
        format!("{}.{}", self.kinds[entry.kind].name, entry.id)
    }

    fn seat_of(&self, entry: &Entry) -> Option<usize> {
        Some(self.seats.iter().position(|seat| entry.kind == PLAYER && *seat == entry.id)? + 1)
    }
}

/// Adds text that names nothing, with its dice set apart.
fn push_plain(parts: &mut Vec<Part>, text: &str) {
    let mut push =
        |text: &str, die| parts.extend((!text.is_empty()).then(|| Part { text: text.into(), die, ..Part::default() }));
    let mut done = 0;
    for (open, _) in text.match_indices('[') {
        let Some(length) = text[open + 1..].find(['[', ']']).filter(|at| text[open + 1 + at..].starts_with(']')) else {
            continue;
        };
        if let Some(die) = Die::read(&text[open + 1..][..length]) {
            push(&text[done..open], None);
            done = open + length + 2;
            push(&text[open..done], Some(die));
        }
    }
    push(&text[done..], None);
}

impl Die {
    fn read(written: &str) -> Option<Self> {
        let (face, needs) = match written.split_once(" vs ") {
            Some((face, needs)) => (face, Some(needs.parse().ok()?)),
            None => (written, None),
        };
        let marked = face.strip_suffix('*');
        Some(Self { face: marked.unwrap_or(face).parse().ok()?, success: marked.is_some(), needs })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_set_apart_from_other_brackets() {
        let mut parts = Vec::new();
        push_plain(&mut parts, "[a, [7]] and [9* vs 8][");
        let found: Vec<_> = parts.iter().map(|part| (part.text.as_str(), part.die)).collect();
        let (plain, hit) =
            (Die { face: 7, success: false, needs: None }, Die { face: 9, success: true, needs: Some(8) });
        assert_eq!(
            found,
            [("[a, ", None), ("[7]", Some(plain)), ("] and ", None), ("[9* vs 8]", Some(hit)), ("[", None)]
        );
    }
}
