//! Cards side by side: on paper with cut marks, and in the grids that Tabletop Simulator cuts into decks.

use indexmap::{IndexMap, IndexSet};
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::{Card, Pictures, face};

const MARGIN: f32 = 10.0;
const MOST_CARDS: usize = 3000;
/// Each page holds its own copy of a picture.
const MOST_PICTURE_BYTES: usize = 256 << 20;
/// Tabletop Simulator's limits. It keeps a grid's last cell for a card that is hidden in a hand.
const DECK_GRID: [usize; 2] = [10, 7];
const DECK_PIXELS: f32 = 4096.0;
/// 300 dots to the inch.
const PIXELS_PER_MILLIMETRE: f32 = 11.8;

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Printout {
    /// With all their copies.
    pub cards: usize,
    /// Upright pages in SVG. With backs, every second page is the back of the one before, turned on its long edge.
    pub pages: Vec<String>,
    pub decks: Vec<DeckPicture>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DeckPicture {
    pub name: String,
    pub cards: usize,
    pub columns: usize,
    pub rows: usize,
    pub sideways: bool,
    /// The pixels of one cell.
    pub cell: [u32; 2],
    pub face: String,
    pub back: String,
}

impl Paper {
    pub(super) fn size(self) -> [f32; 2] {
        match self {
            Paper::A4 => [210.0, 297.0],
            Paper::Letter => [215.9, 279.4],
        }
    }
}

pub fn print(cards: &[Card], pictures: &Pictures, paper: Paper, backs: bool) -> Result<Printout, String> {
    let copies: Vec<&Card> = cards.iter().flat_map(|card| std::iter::repeat_n(card, card.copies)).collect();
    if copies.len() > MOST_CARDS {
        return Err(format!("there are {} cards, and at most {MOST_CARDS} are printed at once", copies.len()));
    }
    let used = copies.iter().filter_map(|card| pictures.of(&card.path));
    if used.map(|picture| pictures.address(picture).len()).fold(0, usize::saturating_add) > MOST_PICTURE_BYTES {
        let most = MOST_PICTURE_BYTES >> 20;
        return Err(format!("the pictures on all the copies come to over {most} MiB; use smaller pictures"));
    }
    let (mut by_size, mut by_deck) = (IndexMap::<_, Vec<&Card>>::new(), IndexMap::<_, Vec<&Card>>::new());
    for &card in &copies {
        let size = upright(card).map(f32::to_bits);
        by_size.entry(size).or_default().push(card);
        by_deck.entry((&card.back, size)).or_default().push(card);
    }
    let pages = by_size.values().flat_map(|cards| pages(cards, pictures, paper, backs)).collect();
    let decks = by_deck.values().flat_map(|cards| cards.chunks(DECK_GRID[0] * DECK_GRID[1] - 1));
    Ok(Printout { cards: copies.len(), pages, decks: decks.map(|cards| deck(cards, pictures)).collect() })
}

/// Wide cards are laid on their sides, so that all of one size share a grid.
fn upright(card: &Card) -> [f32; 2] {
    let [wide, high] = card.size;
    [wide.min(high), wide.max(high)]
}

/// A side of a card with its corner at a point. A back is turned the other way, as it is seen through the paper.
fn placed(card: &Card, side: &Markup, [x, y]: [f32; 2], is_back: bool) -> Markup {
    let [wide, high] = upright(card);
    let transform = match (card.size[0] > card.size[1], is_back) {
        (false, _) => format!("translate({x} {y})"),
        (true, false) => format!("translate({} {y}) rotate(90)", x + wide),
        (true, true) => format!("translate({x} {}) rotate(-90)", y + high),
    };
    html! { g transform=(transform) { (side) } }
}

/// A picture that needs nothing outside itself, with the authors' pictures for these cards.
pub(super) fn document<'a>(
    [wide, high]: [f32; 2],
    body: &Markup,
    pictures: &Pictures,
    cards: impl IntoIterator<Item = &'a Card>,
) -> String {
    let used: IndexSet<usize> = cards.into_iter().filter_map(|card| pictures.of(&card.path)).collect();
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width={ (wide) "mm" } height={ (high) "mm" } viewBox={ "0 0 " (wide) " " (high) }
            font-family="Arial, Helvetica, 'Liberation Sans', sans-serif" text-rendering="geometricPrecision" {
            @for picture in used {
                symbol id={ "picture-" (picture) } {
                    image href=(pictures.address(picture)) width="100%" height="100%" preserveAspectRatio="xMidYMid slice" {}
                }
            }
            (body)
        }
    };
    svg.into_string()
}

fn pages(cards: &[&Card], pictures: &Pictures, paper: Paper, backs: bool) -> Vec<String> {
    let (page, cell) = (paper.size(), upright(cards[0]));
    // Only a card that is larger than the paper is made smaller.
    let scale = [0, 1].map(|axis| (page[axis] - MARGIN) / cell[axis]).into_iter().fold(1.0, f32::min);
    let grid = [0, 1].map(|axis| (((page[axis] - MARGIN * 2.0) / cell[axis]) as usize).max(1));
    let start = [0, 1].map(|axis| (page[axis] / scale - grid[axis] as f32 * cell[axis]) / 2.0);
    let line = |axis: usize, at: usize| start[axis] + at as f32 * cell[axis];
    let side = |cards: &[&Card], is_back: bool| {
        let rows = cards.len().div_ceil(grid[0]);
        let down = (0..=grid[0])
            .map(|at| format!("M{0} {1}v-6M{0} {2}v6", line(0, at), line(1, 0) - 1.0, line(1, rows) + 1.0));
        let across = (0..=rows)
            .map(|at| format!("M{1} {0}h-6M{2} {0}h6", line(1, at), line(0, 0) - 1.0, line(0, grid[0]) + 1.0));
        let body = html! {
            g transform={ "scale(" (scale) ")" } {
                @for (at, card) in cards.iter().enumerate() {
                    @let column = if is_back { grid[0] - 1 - at % grid[0] } else { at % grid[0] };
                    @let drawn = if is_back { face::back(card) } else { face::front(card, pictures.of(&card.path)) };
                    (placed(card, &drawn, [line(0, column), line(1, at / grid[0])], is_back))
                }
                path d=(down.chain(across).collect::<String>()) stroke="#000" stroke-width="0.15" {}
            }
        };
        document(page, &body, pictures, cards.iter().copied().filter(|_| !is_back))
    };
    let sheets = cards.chunks(grid[0] * grid[1]);
    sheets.flat_map(|cards| [Some(side(cards, false)), backs.then(|| side(cards, true))]).flatten().collect()
}

fn deck(cards: &[&Card], pictures: &Pictures) -> DeckPicture {
    let (first, cell) = (cards[0], upright(cards[0]));
    let columns = (cards.len() + 1).div_ceil(2).clamp(2, DECK_GRID[0]);
    let rows = (cards.len() + 1).div_ceil(columns).max(2);
    let size = [columns as f32 * cell[0], rows as f32 * cell[1]];
    let corner = |at: usize| [(at % columns) as f32 * cell[0], (at / columns) as f32 * cell[1]];
    let back = face::back(first);
    let grid = html! {
        @for (at, card) in cards.iter().enumerate() {
            (placed(card, &face::front(card, pictures.of(&card.path)), corner(at), false))
        }
        (placed(first, &back, corner(columns * rows - 1), false))
    };
    let density = PIXELS_PER_MILLIMETRE.min(DECK_PIXELS / size[0].max(size[1]));
    DeckPicture {
        name: first.back.clone(),
        cards: cards.len(),
        columns,
        rows,
        sideways: first.size[0] > first.size[1],
        cell: cell.map(|length| (length * density) as u32),
        face: document(size, &grid, pictures, cards.iter().copied()),
        back: document(cell, &placed(first, &back, [0.0, 0.0], false), pictures, []),
    }
}
