//! A work for others: as a link, a file, or cards to print.

use std::path::Path;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::Workshop;
use super::desk::{as_folder, read_whole, read_work};
use super::draft::request;
use crate::author::cards::{self, Card, Pictures, Printout};
use crate::author::diff::{Summary, summaries};
use crate::author::forms::Declared;
use crate::compile::Tests;
use crate::game::Rules;
use crate::package::text_of;
use crate::protocol::{Origin, Preview, PrintCards, Refusal, Reply, Shared, WorkDraft};
use crate::shelf::{self, LONGEST_LINK, Store};

const PREVIEWED_CARDS: usize = 12;

impl Workshop {
    pub(super) fn share(&self, draft: &WorkDraft) -> Reply<Shared> {
        let (work, files) = read_whole(&self.overlaid(draft)?, Path::new(&draft.place))?;
        let files = as_folder(files);
        let link = shelf::to_link(&files).map_err(Refusal::broken)?;
        let zip = shelf::zip(&work.id, &files, "Packed by houserule's workshop.").map_err(Refusal::broken)?;
        Ok(Shared {
            link: Some(link).filter(|link| link.len() <= LONGEST_LINK),
            toml: if let [(_, only)] = &files[..] { Some(text_of(only).to_string()) } else { None },
            zip_base64: STANDARD.encode(zip),
        })
    }

    pub(super) fn preview(&self, origin: Origin) -> Reply<Preview> {
        let (store, place) = self.on_doorstep(&self.files_of(origin)?);
        let work = read_work(&store, place)?.0;
        let rules = shelf::load(store.clone(), &request(&work.place), None, Tests::None).ok();
        let own = rules.as_ref().and_then(|checked| summaries(&checked.rules).pop());
        let changes = own.iter().flat_map(Summary::for_players).map(|change| change.text.clone()).collect();
        let (cards, pictures) = rules.and_then(|checked| cards_of(&store, &checked.rules).ok()).unwrap_or_default();
        let cards = cards.iter().take(PREVIEWED_CARDS).map(|card| card.drawn(&pictures)).collect();
        Ok(Preview { title: work.title, doc: work.doc, cards, changes })
    }

    pub(super) fn print(&self, PrintCards { draft, paper, backs }: &PrintCards) -> Reply<Printout> {
        let (cards, pictures) = cards_of(&self.overlaid(draft)?, &self.checked(draft, Tests::None)?.rules)?;
        cards::print(&cards, &pictures, *paper, *backs).map_err(|why| Refusal::unfit(format!("Sorry: {why}.")))
    }
}

pub(super) fn cards_of(store: &Arc<dyn Store>, rules: &Rules) -> Reply<(Vec<Card>, Pictures)> {
    let declared = Declared::of(store, rules.recipe()).map_err(Refusal::unfit)?;
    let pictures = Pictures::of_packages(store, rules.recipe()).map_err(Refusal::unfit)?;
    Ok((cards::cards(rules.program(), rules.tree(), &declared), pictures))
}
