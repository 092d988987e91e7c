//! Draws flat-topped hexes from axial coordinates.
//!
//! A hex is `2 * slope` rows tall below its top edge, and `flat + 2 * slope` columns wide. Each column of hexes
//! starts `flat + slope` to the right of the one before, and `slope` rows lower.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::board::{TALLEST, Tiles, extent, fullest, usual_height, widest};
use super::paint::Paint;
use crate::cli::columns::centre;

const NARROWEST_FLAT: usize = 4;

/// Hexes grow to this many lines for the sake of one cell, and further only if many need it.
const ALWAYS_ROOM_FOR: usize = 5;

/// Pieces of text by row and column, with their owners.
type Canvas = BTreeMap<(usize, usize), (String, Option<usize>)>;

/// None if the board does not fit.
pub fn draw(tiles: &Tiles, paint: &Paint) -> Option<String> {
    let (left, columns) = extent(tiles.keys().map(|&(x, _)| x))?;
    let (top, half_rows) = extent(tiles.keys().map(|&(x, y)| x + 2 * y))?;
    let flat_for = |slope: usize| (paint.width.checked_sub(slope)? / columns as usize).checked_sub(slope);
    let wanted = (usual_height(tiles).max(fullest(tiles).min(ALWAYS_ROOM_FOR)) / 2 + 1).clamp(2, 4);
    let (slope, room) = (2..=wanted).rev().find_map(|slope| {
        let tall = (half_rows + 1) * slope as i64 > TALLEST;
        Some((slope, flat_for(slope).filter(|&flat| flat >= NARROWEST_FLAT && !tall)?))
    })?;
    let flat = widest(tiles).max(8).min(room);

    let mut canvas = Canvas::new();
    // Owned hexes go last, so that a shared edge takes the owner's colour.
    let mut tiles: Vec<_> = tiles.iter().collect();
    tiles.sort_by_key(|(_, tile)| tile.owner.is_some());
    for &(&(x, y), tile) in &tiles {
        let (row, column) = ((x + 2 * y - top) as usize * slope, (x - left) as usize * (flat + slope));
        canvas.entry((row, column + slope)).or_insert(("_".repeat(flat), tile.owner));
        for line in 0..2 * slope {
            let (inset, sides) =
                if line < slope { (slope - 1 - line, ["/", "\\"]) } else { (line - slope, ["\\", "/"]) };
            let inside = flat + 2 * (slope - 1 - inset);
            // The bottom edge names the owner, for those who see no colour.
            let text = match line + 1 == 2 * slope {
                true => centre(paint.seat_name(tile.owner), inside, "_"),
                false => centre(&tile.middle_row(line, 2 * slope - 1, inside), inside, " "),
            };
            for (offset, text) in [(0, sides[0].to_owned()), (1, text), (1 + inside, sides[1].to_owned())] {
                canvas.insert((row + 1 + line, column + inset + offset), (text, tile.owner));
            }
        }
    }
    Some(print(&canvas, paint))
}

fn print(canvas: &Canvas, paint: &Paint) -> String {
    let (mut drawing, mut at_row, mut at_column) = (String::new(), 0, 0);
    for (&(row, column), (text, owner)) in canvas {
        if row > at_row {
            drawing += &"\n".repeat(row - at_row);
            (at_row, at_column) = (row, 0);
        }
        drawing += &" ".repeat(column.saturating_sub(at_column));
        drawing += &paint.owned(text, *owner);
        at_column = column + text.width();
    }
    drawing + "\n"
}
