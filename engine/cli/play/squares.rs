//! Draws a grid of squares, with y growing downward.

use super::board::{TALLEST, Tiles, extent, fullest, usual_height, widest};
use super::paint::Paint;
use crate::cli::columns::centre;

const TALLEST_CELL: usize = 5;

/// None if the board does not fit.
pub fn draw(tiles: &Tiles, paint: &Paint) -> Option<String> {
    let (left, columns) = extent(tiles.keys().map(|&(x, _)| x))?;
    let (top, rows) = extent(tiles.keys().map(|&(_, y)| y))?;
    let room = (paint.width.checked_sub(1)? / columns as usize).checked_sub(1).filter(|&room| room > 0)?;
    let width = (widest(tiles).max(1) + 2).min(room);
    let height = fullest(tiles).min(usual_height(tiles) + 2).clamp(1, TALLEST_CELL);
    if rows * (height as i64 + 1) > TALLEST {
        return None;
    }

    let any = |places: &[(i64, i64)]| places.iter().any(|place| tiles.contains_key(place));
    let rule = |mark: &str, drawn: bool| if drawn { paint.faint(mark) } else { " ".repeat(mark.len()) };
    let mut lines = Vec::new();
    for y in top..=top + rows {
        let edge = |x| {
            rule("+", any(&[(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)]))
                + rule(&"-".repeat(width), any(&[(x, y - 1), (x, y)])).as_str()
        };
        lines.push((left..=left + columns).map(edge).collect::<String>());
        for row in (0..height).filter(|_| y < top + rows) {
            let inside = |x| {
                let tile = tiles.get(&(x, y));
                let text = match tile {
                    Some(tile) if tile.lines.is_empty() && row == height / 2 => paint.seat_name(tile.owner).to_owned(),
                    Some(tile) => tile.row(row, height, width),
                    None => String::new(),
                };
                rule("|", any(&[(x - 1, y), (x, y)]))
                    + paint.owned(&centre(&text, width, " "), tile.and_then(|tile| tile.owner)).as_str()
            };
            lines.push((left..=left + columns).map(inside).collect());
        }
    }
    Some(lines.iter().map(|line| format!("{}\n", line.trim_end())).collect())
}
