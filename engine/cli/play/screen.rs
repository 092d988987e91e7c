//! Turns a seat's view into text: the whole of it, or what has changed since the seat last looked.

use super::paint::Paint;
use super::{board, marks};
use crate::cli::columns::one_line;
use crate::game::{Board, Cell, Panel, View};

/// A drawing of more lines than this is not repeated for a change to a few cells.
const SMALL_BOARD: usize = 24;
const FEW_CELLS: usize = 3;

/// Other players' panels are shown unasked when they come to no more lines than this.
const FEW_LINES: usize = 8;

pub fn changes(last: Option<&View>, view: &View, paint: &Paint) -> String {
    let mut text = String::new();
    for board in &view.boards {
        text += &board_changes(last.and_then(|last| last.boards.iter().find(|old| old.id == board.id)), board, paint);
    }
    let (mut others, mut titles) = (String::new(), Vec::new());
    for panel in own_first(view) {
        let same = |old: &&Panel| (&old.id, old.owner, &old.title) == (&panel.id, panel.owner, &panel.title);
        let changed = panel_changes(last.and_then(|last| last.panels.iter().find(same)), panel, paint);
        if panel.owner.is_none_or(|owner| owner == view.seat) {
            text += &changed;
        } else if !changed.is_empty() {
            others += &changed;
            titles.push(panel.title.as_str());
        }
    }
    if others.lines().filter(|line| !line.is_empty()).count() <= FEW_LINES {
        return text + others.as_str();
    }
    let opening = if last.is_some() { "Also changed" } else { "Also at the table" };
    text + "\n" + paint.faint(&paint.wrap("", &format!("{opening} (type `panels`): {}", titles.join(", ")))).as_str()
}

pub fn boards(view: &View, paint: &Paint) -> String {
    view.boards.iter().map(|board| board_changes(None, board, paint)).collect()
}

pub fn panels(view: &View, paint: &Paint) -> String {
    own_first(view).into_iter().map(|panel| panel_changes(None, panel, paint)).collect()
}

/// The cells and panels with this id or title or, failing that, with these words in their title or text.
pub fn look_up(words: &str, view: &View, paint: &Paint) -> String {
    let words = words.to_lowercase();
    let is = |text: &String| text.to_lowercase() == words;
    let has = |text: &String| format!(" {} ", text.to_lowercase()).contains(&format!(" {words} "));
    let matches = |id: &String, title: &String, lines: &[String], closeness| match closeness {
        0 => is(id) || is(title),
        1 => has(title),
        _ => words.len() > 2 && lines.iter().chain([title]).any(|line| line.to_lowercase().contains(&words)),
    };
    let found = |closeness| {
        let cells = view.boards.iter().flat_map(|board| &board.cells);
        let cells = cells.filter(|cell| matches(&cell.id, &cell.title, &cell.lines, closeness));
        let panels = view.panels.iter().filter(|panel| matches(&panel.id, &panel.title, &[], closeness));
        let cells = cells.map(|cell| format!("\n{}", board::in_full(cell, paint)));
        cells.chain(panels.map(|panel| panel_changes(None, panel, paint))).collect::<String>()
    };
    (0..3).map(found).find(|text| !text.is_empty()).unwrap_or_default()
}

fn own_first(view: &View) -> Vec<&Panel> {
    let mut panels: Vec<&Panel> = view.panels.iter().collect();
    panels.sort_by_key(|panel| (panel.owner != Some(view.seat), panel.owner.is_some()));
    panels
}

fn board_changes(last: Option<&Board>, board: &Board, paint: &Paint) -> String {
    let drawing = || format!("\n{}", board::draw(board, paint));
    let same_places = |last: &&Board| last.cells.iter().map(place).eq(board.cells.iter().map(place));
    let Some(last) = last.filter(same_places) else { return drawing() };
    let differs =
        |(old, new): &(&Cell, &Cell)| (&old.title, &old.lines, old.owner) != (&new.title, &new.lines, new.owner);
    let changed: Vec<&Cell> = last.cells.iter().zip(&board.cells).filter(differs).map(|(_, new)| new).collect();
    if changed.is_empty() {
        return String::new();
    }
    let drawing = drawing();
    if changed.len() > FEW_CELLS || drawing.lines().count() <= SMALL_BOARD {
        return drawing;
    }
    let cells: String = changed.iter().map(|cell| board::in_brief(cell, paint)).collect();
    format!("\n{}\n{cells}", paint.heading("On the map", None))
}

fn place(cell: &Cell) -> (i64, i64) {
    (cell.x, cell.y)
}

/// Only the lines that differ, unless lines have come or gone.
fn panel_changes(last: Option<&Panel>, panel: &Panel, paint: &Paint) -> String {
    let all = marks::lines(panel, paint);
    let lines: Vec<&String> = match last.map(|last| marks::lines(last, paint)) {
        Some(last) if last == all => return String::new(),
        None if all.is_empty() && panel.title.is_empty() => return String::new(),
        Some(last) if last.len() == all.len() => {
            all.iter().zip(&last).filter(|(new, old)| new != old).map(|(new, _)| new).collect()
        }
        _ => all.iter().collect(),
    };
    let partial = if lines.len() < all.len() { paint.faint(" (changes)") } else { String::new() };
    let lines: String = lines.iter().map(|line| paint.wrap("  ", line)).collect();
    format!("\n{}{partial}\n{lines}", paint.heading(&one_line(&panel.title), panel.owner))
}
