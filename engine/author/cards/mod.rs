//! The cards that mods add or change, drawn at their real size: one by one, on sheets of paper, and as deck pictures.

mod face;
mod page;
mod pictures;
mod sheets;

use serde::Serialize;
use serde_json::Value;

pub use page::page;
pub use pictures::{PICTURES, Pictures, picture_ending};
pub use sheets::{Paper, Printout, print};

use super::diff::words::{self, name_of, spaced};
use super::forms::{CardLook, Declared};
use crate::compile::Program;
use crate::package::{Node, Tree, capitalised};

/// A poker card, in millimetres.
const USUAL_SIZE: [u16; 2] = [63, 88];
const USUAL_COLOUR: &str = "#44506b";
const MOST_COPIES: u64 = 50;
/// More than the largest card has room for.
const MOST_LETTERS: usize = 20_000;

#[derive(Debug)]
pub struct Card {
    /// `KIND.ID`.
    pub path: String,
    /// What its back says, which is also its deck's name.
    back: String,
    sort: String,
    /// In millimetres.
    size: [f32; 2],
    colour: String,
    back_colour: String,
    copies: usize,
    /// Its own, and then those of the entries that are printed with it.
    blocks: Vec<Block>,
}

/// What one entry says.
#[derive(Debug)]
struct Block {
    name: String,
    paragraphs: Vec<String>,
    /// Labels and values that are written out.
    facts: Vec<(String, String)>,
    /// Labels and numbers that stand in boxes.
    numbers: Vec<(String, String)>,
}

/// One card as a picture.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrawnCard {
    pub path: String,
    pub name: String,
    pub svg: String,
}

impl Card {
    pub fn name(&self) -> &str {
        self.blocks.first().map_or("", |block| &block.name)
    }

    pub fn drawn(&self, pictures: &Pictures) -> DrawnCard {
        let svg = sheets::document(self.size, &face::front(self, pictures.of(&self.path)), pictures, [self]);
        DrawnCard { path: self.path.clone(), name: self.name().to_owned(), svg }
    }
}

/// The cards of the packages that the rules were loaded for, in the order of their kinds.
pub fn cards(program: &Program, tree: &Tree, forms: &Declared) -> Vec<Card> {
    let is_subject = |node: &&Node| tree.packages.get(node.package).is_none_or(|it| it.subject || it.id == "--set");
    let sections = tree.root.iter().filter_map(|(kind, entries)| Some((kind, entries.table()?)));
    let entries = sections.flat_map(|(kind, entries)| entries.iter().map(move |(id, entry)| (kind, id, entry)));
    let own =
        entries.filter(|(.., it)| !tree.test_files.contains(&it.key.file) && it.descendants().iter().any(is_subject));
    own.filter_map(|(kind, id, _)| card_at(program, tree, forms, &[kind.clone(), id.clone()])).collect()
}

/// None unless the path leads to an entry that has a card.
pub fn card_at(program: &Program, tree: &Tree, forms: &Declared, path: &[String]) -> Option<Card> {
    let path: &[String; 2] = path.try_into().ok()?;
    let (kind, entry) = (program.kinds.get(&path[0])?, tree.root.get(&path[0])?.get(&path[1])?);
    let declared = forms.kind.get(&kind.name).and_then(|form| form.card.as_ref());
    let has_card = declared.is_some() || kind.is_card || entry.get("text").is_some();
    has_card.then(|| card(program, tree, forms, path.clone(), declared.unwrap_or(&CardLook::default())))?
}

fn card(program: &Program, tree: &Tree, forms: &Declared, path: [String; 2], look: &CardLook) -> Option<Card> {
    let entry = tree.inspect(&path)?.value;
    let held = |field: &Option<String>| entry.get(field.as_ref()?)?.as_str();
    let own_colour = look.colour.as_deref().unwrap_or(USUAL_COLOUR);
    let colour = held(&look.colour_by).and_then(|id| look.colours.get(id)).map_or(own_colour, String::as_str);
    let sort =
        forms.kind.get(&path[0]).and_then(|form| form.name.clone()).unwrap_or_else(|| capitalised(&spaced(&path[0])));
    let back = held(&look.back_by).map(|id| capitalised(&words::value(tree, &id.into())));

    let mut blocks = vec![block(tree, forms, &path)?];
    for field in &look.with {
        let kinds =
            program.kinds.get(&path[0])?.fields.get(field).map_or(&[][..], |&at| program.fields[at].ty.item().kinds());
        let ids = entry[field].as_array().map_or(std::slice::from_ref(&entry[field]), Vec::as_slice);
        let find = |id: &str| {
            kinds.iter().find_map(|&kind| block(tree, forms, &[program.kinds[kind].name.clone(), id.into()]))
        };
        blocks.extend(ids.iter().filter_map(Value::as_str).filter_map(find));
    }
    let mut room = MOST_LETTERS;
    for block in &mut blocks {
        let facts = block.facts.iter_mut().flat_map(|(label, value)| [label, value]);
        for text in [&mut block.name].into_iter().chain(&mut block.paragraphs).chain(facts) {
            *text = text.chars().take(room).collect();
            room -= text.chars().count();
        }
    }
    let copies = tree.inspect(&[&path[..], &["copies".into()]].concat()).map(|it| it.value);
    let copies = copies.map_or(1, |copies| copies.as_u64().unwrap_or(program.max_players as u64));
    Some(Card {
        path: path.join("."),
        back_colour: if back.is_some() { colour } else { own_colour }.to_owned(),
        back: back.unwrap_or_else(|| sort.clone()),
        sort,
        size: look.size.unwrap_or(USUAL_SIZE).map(|length| f32::from(length.clamp(25, 290))),
        colour: colour.to_owned(),
        copies: copies.min(MOST_COPIES) as usize,
        blocks,
    })
}

fn block(tree: &Tree, forms: &Declared, path: &[String; 2]) -> Option<Block> {
    let entry = tree.inspect(path)?.value;
    let mut facts = words::facts(tree, &path[0], &entry);
    facts.retain(|(name, _)| name != "copies");
    let look = forms.kind.get(&path[0]).and_then(|form| form.card.as_ref());
    for field in look.into_iter().flat_map(|look| &look.always) {
        let usual = tree.inspect(&["kind", &path[0], "field", field, "value"].map(String::from));
        facts.extend(usual.map(|usual| (spaced(field), words::value(tree, &usual.value))));
    }
    let printed = look.and_then(|look| look.facts.as_ref());
    let labelled = |(field, label): (&String, &String)| {
        let (_, value) = facts.iter().find(|(name, _)| *name == spaced(field))?;
        Some((label.clone(), value.clone()))
    };
    let facts: Vec<_> = match printed {
        Some(printed) => printed.iter().filter_map(labelled).collect(),
        None => facts.into_iter().map(|(name, value)| (capitalised(&name), value)).collect(),
    };
    let (numbers, facts) = facts.into_iter().partition(|(_, value)| value.parse::<i64>().is_ok());
    Some(Block { name: name_of(tree, path), paragraphs: words::prose(&path[0], &entry), facts, numbers })
}
