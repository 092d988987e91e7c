//! Draws a board, or lists its cells when it cannot be drawn.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::paint::Paint;
use super::{hexes, squares};
use crate::cli::columns::{cut, one_line};
use crate::game::{Board, Cell};

/// A board with a cell further than this from the origin is listed.
const FURTHEST: u64 = 1 << 31;

/// A drawing may be this many lines tall.
pub const TALLEST: i64 = 400;

/// A board's cells by x and y.
pub type Tiles = BTreeMap<(i64, i64), Tile>;

/// A cell's text, ready to print.
pub struct Tile {
    pub lines: Vec<String>,
    pub owner: Option<usize>,
}

pub fn draw(board: &Board, paint: &Paint) -> String {
    let tile = |cell: &Cell| {
        let lines = std::iter::once(&cell.title).chain(&cell.lines).map(|line| one_line(line.trim()));
        ((cell.x, cell.y), Tile { lines: lines.filter(|line| !line.is_empty()).collect(), owner: cell.owner })
    };
    let near = |cell: &&Cell| cell.x.unsigned_abs().max(cell.y.unsigned_abs()) <= FURTHEST;
    let tiles: Tiles = board.cells.iter().filter(near).map(tile).collect();
    let drawing = match board.grid.as_str() {
        _ if tiles.len() < board.cells.len() => None,
        "hex" => hexes::draw(&tiles, paint),
        _ => squares::draw(&tiles, paint),
    };
    drawing.unwrap_or_else(|| board.cells.iter().map(|cell| in_brief(cell, paint)).collect())
}

/// All of a cell's text, run together.
pub fn in_brief(cell: &Cell, paint: &Paint) -> String {
    let text = if cell.lines.is_empty() { "empty".to_owned() } else { cell.lines.join("; ") };
    paint.owned(&paint.wrap("  ", &format!("{}: {text}", name(cell, paint))), cell.owner)
}

/// All of a cell's text, a line at a time.
pub fn in_full(cell: &Cell, paint: &Paint) -> String {
    let lines: String = cell.lines.iter().map(|line| paint.wrap("  ", line)).collect();
    let id = paint.faint(&format!("[{}]", one_line(&cell.id)));
    format!("{}  {id}\n{lines}", paint.heading(&name(cell, paint), cell.owner))
}

fn name(cell: &Cell, paint: &Paint) -> String {
    let name = one_line(if cell.title.trim().is_empty() { &cell.id } else { &cell.title });
    match paint.seat_name(cell.owner) {
        "" => name,
        owner => format!("{name} ({owner})"),
    }
}

/// The lowest of some numbers, and how many there are from it to the highest.
pub fn extent(numbers: impl Iterator<Item = i64> + Clone) -> Option<(i64, i64)> {
    let low = numbers.clone().min()?;
    Some((low, numbers.max()? - low + 1))
}

pub fn widest(tiles: &Tiles) -> usize {
    tiles.values().flat_map(|tile| &tile.lines).map(|line| line.width()).max().unwrap_or(0)
}

pub fn fullest(tiles: &Tiles) -> usize {
    tiles.values().map(|tile| tile.lines.len()).max().unwrap_or(0)
}

/// How many lines most cells fit in. A few crowded cells do not make them all tall.
pub fn usual_height(tiles: &Tiles) -> usize {
    let mut heights: Vec<usize> = tiles.values().map(|tile| tile.lines.len()).collect();
    heights.sort_unstable();
    heights.get(heights.len() * 5 / 6).copied().unwrap_or(0)
}

impl Tile {
    /// The same as [`Tile::row`], with short text moved down to the middle rows.
    pub fn middle_row(&self, row: usize, rows: usize, width: usize) -> String {
        let above = rows.saturating_sub(self.lines.len()).div_ceil(2);
        row.checked_sub(above).map(|row| self.row(row, rows - above, width)).unwrap_or_default()
    }

    /// The text for one of a cell's `rows`, cut to `width`.
    pub fn row(&self, row: usize, rows: usize, width: usize) -> String {
        match self.lines.get(row) {
            Some(line) if row + 1 == rows && self.lines.len() > rows => cut(&format!("{line}…"), width),
            Some(line) => cut(line, width),
            None => String::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(grid: &str, width: usize, cells: &[(i64, i64, &str, Option<usize>)]) -> String {
        let cell = |&(x, y, text, owner): &(i64, i64, &str, Option<usize>)| {
            let mut lines = text.split('|').map(String::from);
            Cell {
                id: "id".into(),
                x,
                y,
                title: lines.next().unwrap(),
                lines: lines.collect(),
                owner,
                ..Cell::default()
            }
        };
        let board = Board {
            id: "board".into(),
            grid: grid.into(),
            cells: cells.iter().map(cell).collect(),
            ..Board::default()
        };
        format!("\n{}", draw(&board, &Paint::plain(width, &["red"])))
    }

    #[test]
    fn hexes_share_their_edges() {
        let cells = [(0, 0, "Hill|日本語|far too long to fit", Some(1)), (1, 0, "Fen", None), (1, -1, "Bay", None)];
        insta::assert_snapshot!(drawn("hex", 22, &cells));
    }

    #[test]
    fn squares_leave_gaps_where_there_is_no_cell() {
        insta::assert_snapshot!(drawn("square", 80, &[(0, 0, "X", None), (1, 0, "", Some(1)), (1, 1, "O", None)]));
    }

    #[test]
    fn a_board_that_cannot_be_drawn_is_listed() {
        for grid in ["hex", "square"] {
            for (x, y) in [(0, 0), (1000, 0), (0, 1000), (i64::MIN, i64::MAX)] {
                assert_eq!(drawn(grid, 80, &[(0, 0, "A|a", None), (x, y, "B", None)]), "\n  A: a\n  B: empty\n");
            }
        }
    }
}
