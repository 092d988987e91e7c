//! What the workshop's forms are made from, and the edits that they make.
//!
//! A form comes from its kind's own fields. A package may say more in `forms/*.toml.in`: which fields come first, how
//! its cards look, and the phrases from which an ability is built. docs/workshop.md has the format.

mod edit;
mod schema;

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use edit::{edit, read};
pub use schema::{EntryName, FormSchema, schema};

use crate::package::Recipe;
use crate::shelf::{self, Store};

/// What the packages of some rules say of their forms.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Declared {
    pub kind: IndexMap<String, KindForm>,
    blank: IndexMap<String, DeclaredBlank>,
    moment: Vec<Phrase>,
    bonus: Vec<Phrase>,
    condition: Vec<Phrase>,
    cost: Vec<Phrase>,
    effect: Vec<Phrase>,
    limit: Vec<Phrase>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KindForm {
    pub name: Option<String>,
    /// The fields that come first, each with its label.
    fields: IndexMap<String, String>,
    /// For a number, its sentence in the card's text, in which it is `@amount@`.
    says: IndexMap<String, String>,
    code: IndexMap<String, Vec<CodeForm>>,
    abilities: Option<AbilityStyle>,
    pub card: Option<CardLook>,
}

/// Where the abilities of an entry are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum AbilityStyle {
    /// One, in the entry's own table.
    Own,
    /// The same, on a card that is played once, and so has no bonus that is always on.
    Played,
    /// The same, but it has no owner, and so is about whichever player its moment is about.
    Common,
    /// Any number, each with a name and a text.
    Named,
    None,
}

/// One way in which phrases fill a field that holds code.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct CodeForm {
    /// What `@who@` stands for.
    who: String,
    /// Rule text around the phrases, which stand in place of its line `@`.
    #[serde(default)]
    around: String,
    /// What comes before the phrases in the card's text.
    #[serde(default)]
    lead: String,
    /// The field that holds its words, if they are not part of the card's text.
    #[serde(default)]
    words_in: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CardLook {
    /// Width and height, in millimetres.
    pub size: Option<[u16; 2]>,
    pub colour: Option<String>,
    /// The field whose entry picks one of `colours`.
    pub colour_by: Option<String>,
    pub colours: IndexMap<String, String>,
    /// The field whose entry is named on the back.
    pub back_by: Option<String>,
    /// The fields that are printed, each with its label.
    pub facts: Option<IndexMap<String, String>>,
    /// Those of them that are printed even if they have their usual value.
    pub always: Vec<String>,
    /// The fields whose entries are printed on the card too.
    pub with: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct DeclaredBlank {
    /// A kind. Without it, the blank is a number.
    of: Option<String>,
    among: Vec<String>,
    value: Option<i64>,
}

/// A part of an ability, in players' words and as rule text. Both may hold blanks, written as `@name@`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct Phrase {
    text: String,
    /// For a moment that is about a player, who is "a player" in `text`: how it reads when that is the card's holder.
    yours: String,
    group: String,
    /// For a moment, a bonus or a limit, the keys that it sets.
    #[cfg_attr(test, ts(type = "Record<string, string>"))]
    keys: IndexMap<String, String>,
    /// For a moment, the player whom it is about, as rule text.
    who: String,
    /// Its rule text. That of a moment or a bonus is a condition.
    rule: String,
    /// A table that the rule relies on, which is added to the mod.
    needs: String,
    /// The kinds that it is offered for; all if there are none.
    only: Vec<String>,
}

impl Declared {
    /// An error names the file at fault.
    pub fn of(store: &Arc<dyn Store>, recipe: &Recipe) -> Result<Self, String> {
        let mut all = Self::default();
        let packages = std::iter::once(&recipe.ruleset).chain(&recipe.required).chain(&recipe.mods);
        for file in shelf::supplied(store, packages, "forms") {
            let more: Self = toml_edit::de::from_str(&file.text).map_err(|error| format!("{}: {error}", file.file))?;
            all.kind.extend(more.kind);
            all.blank.extend(more.blank);
            all.moment.extend(more.moment);
            all.bonus.extend(more.bonus);
            all.condition.extend(more.condition);
            all.cost.extend(more.cost);
            all.effect.extend(more.effect);
            all.limit.extend(more.limit);
        }
        Ok(all)
    }
}
