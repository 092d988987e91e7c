//! The figures, tokens, cards and counters that the rules put on cells and panels.

use serde::Serialize;

use super::link::Code;
use super::machine::Machine;
use crate::compile::reports::{self, Face};
use crate::compile::types::Type;
use crate::compile::value::{self, NO_INT, Val};

/// Its JSON leaves out whatever is blank.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mark {
    pub at: &'static str,
    /// The id of the thing that it stands for.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub about: String,
    /// That thing's entry, as `KIND.ID`.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub entry: String,
    /// The `about` of the mark that it sits on.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub on: String,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub group: String,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub shape: String,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub colour: String,
    /// In hundredths of a cell's height.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub size: Option<i64>,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub text: String,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub count: Option<i64>,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub owner: Option<usize>,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub claimed_by: Vec<usize>,
    /// A few characters for each seat.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub by_seat: Vec<String>,
    /// On a form: a warning against its option, and what that adds to the total.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub caution: String,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub worth: Option<i64>,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub faded: bool,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub label: String,
    #[serde(default, skip_serializing_if = "is_blank")]
    pub detail: String,
    /// Questions for `why` that explain its numbers, with `;` between them.
    #[serde(default, skip_serializing_if = "is_blank")]
    pub why: String,
}

fn is_blank<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Machine {
    /// The marks on the face of a cell, or of a panel's subject.
    pub(super) fn marks(&mut self, code: &Code, face: &Face, holder: Val) -> Vec<Mark> {
        let mut marks = Vec::new();
        for mark in &face.marks {
            let listed = mark.subjects.as_ref().map(|(list, _)| self.apply(code, *list, &[self.viewer, holder]));
            for subject in listed.map_or_else(|| vec![0], |list| self.items(list).to_vec()) {
                let args = [self.viewer, holder, subject];
                if self.spend(100) && self.apply(code, mark.shown, &args) != 0 {
                    let drawn = self.drawn(code, mark, args);
                    let entry = code.program.entry_of(subject).filter(|_| mark.abilities && !drawn.entry.is_empty());
                    let abilities = entry.iter().flat_map(|it| &it.abilities).map(|&it| &code.program.abilities[it]);
                    let abilities: Vec<Mark> = abilities
                        .filter(|ability| !ability.text.is_empty() && ability.text != drawn.detail)
                        .map(|it| Mark { label: it.name.clone(), detail: it.text.clone(), ..drawn.clone() })
                        .collect();
                    marks.extend((entry.is_none() || !drawn.detail.is_empty()).then_some(drawn));
                    marks.extend(abilities);
                }
            }
        }
        marks
    }

    fn drawn(&mut self, code: &Code, mark: &reports::Mark, args: [Val; 3]) -> Mark {
        let [viewer, _, subject] = args;
        let [on, size, count, owner, faded] =
            [mark.on, mark.size, mark.count, mark.owner, mark.faded].map(|function| self.apply(code, function, &args));
        let words = |m: &mut Self, function| {
            let text = m.apply(code, function, &args);
            m.worded(code, text, &Type::Text, viewer)
        };
        let claimants = value::extent(self.apply(code, mark.claimed_by, &args));
        let is_known = value::is_thing(subject) && self.sees(code, viewer, subject);
        let entry = code.program.entry_of(subject).filter(|_| is_known);
        let worth = self.apply(code, mark.worth, &args);
        // Rules list the players as they now sit, and a page by the seat that each took at the start.
        let seating = value::extent(self.global(code.program.globals.seating));
        let mut by_seat: Vec<_> = value::extent(self.apply(code, mark.by_seat, &args)).zip(seating).collect();
        by_seat.sort_by_key(|&(_, player)| self.seat_of(self.item(player)));
        Mark {
            at: mark.at,
            about: match &mark.subjects {
                _ if is_known => self.id_of(code, subject),
                Some((_, Type::Int)) => subject.to_string(),
                _ => String::new(),
            },
            entry: entry.map(|entry| code.program.entry_key(entry)).unwrap_or_default(),
            by_seat: by_seat
                .into_iter()
                .map(|(index, _)| self.worded(code, self.item(index), &Type::Text, viewer))
                .collect(),
            caution: words(self, mark.caution),
            worth: Some(worth).filter(|&worth| worth != NO_INT),
            on: if on == 0 { String::new() } else { self.id_of(code, on) },
            group: match mark.under {
                Some(under) => words(self, under),
                None => self.copied(&mark.group),
            },
            shape: words(self, mark.shape),
            colour: words(self, mark.colour),
            size: Some(size).filter(|&size| size != NO_INT),
            text: words(self, mark.text),
            count: Some(count).filter(|&count| count != NO_INT),
            owner: Some(self.seat_of(owner)).filter(|&seat| seat > 0),
            claimed_by: claimants.map(|index| self.seat_of(self.item(index))).filter(|&seat| seat > 0).collect(),
            faded: faded != 0,
            why: words(self, mark.why),
            label: match (mark.label, &mark.subjects) {
                (Some(label), _) => words(self, label),
                (None, Some((_, ty))) => self.worded(code, subject, ty, viewer),
                (None, None) => String::new(),
            },
            detail: match mark.detail {
                Some(detail) => words(self, detail),
                None => self.copied(entry.map_or("", |entry| code.program.text(entry.text))),
            },
        }
    }
}
