//! How every value fits in one machine word.
//!
//! Code is typed, so it never tests a tag. The tags are for whatever walks a game from outside:
//! the collector, the renderer and hooks. Zero is false, none, the empty list and the empty text.

pub type Val = i64;

/// An `int?` that is none.
pub const NO_INT: Val = i64::MIN;
/// Rows of things end before this word, so that two things and a listener fit in one value.
pub const MAX_DATA: usize = 1 << 22;

const THING: Val = 1 << 40;
const TEXT: Val = 1 << 41;
const LIST: Val = 1 << 62;

/// The words that start the row of every thing.
pub mod slot {
    pub const KIND: u32 = 0;
    pub const ENTRY: u32 = 1;
    pub const EXISTS: u32 = 2;
    /// For an entry or a copy, its index in `Program::entries`. For a created thing, how much refers to it.
    pub const INFO: u32 = 3;
    pub const HEADER: u32 = 4;

    /// In a player's row.
    pub const SEAT: u32 = 4;
    /// Where the player now sits, which is what rules read as `seat`.
    pub const PLACE: u32 = 5;
    /// In a zone's row: the field that holds its cards.
    pub const FIELD: u32 = 4;

    /// In a card's row.
    pub const ZONE: u32 = 4;
    pub const HOLDER: u32 = 5;
    /// A bit for each seat that the card was revealed to.
    pub const SEEN: u32 = 6;
    pub const PLAYER: u32 = 7;
    pub const COPIES: u32 = 8;
    pub const CARD_HEADER: u32 = 9;

    /// In the row of a lasting effect, whose holder is in `HOLDER`.
    pub const SOURCE: u32 = 4;
    pub const LASTING: u32 = 6;
    pub const LASTING_ARGS: u32 = 7;
}

/// The thing whose row starts at this word of the game's data.
#[inline]
pub fn thing(row: usize) -> Val {
    if row == 0 { 0 } else { THING | row as Val }
}

/// Where a thing's row starts. None has a row of zeros.
#[inline]
pub fn row(thing: Val) -> usize {
    thing as u32 as usize
}

pub fn is_thing(value: Val) -> bool {
    value >> 32 == THING >> 32
}

/// A text in `Program::texts`. Any other text is a list: a template's index, then its values.
pub fn fixed_text(index: usize) -> Val {
    TEXT | index as Val
}

pub fn as_fixed_text(value: Val) -> Option<usize> {
    (value >> 32 == TEXT >> 32).then_some(value as u32 as usize)
}

#[inline]
pub fn list(start: usize, len: usize) -> Val {
    if len == 0 { 0 } else { LIST | (len as Val) << 32 | start as Val }
}

#[inline]
pub fn is_list(value: Val) -> bool {
    value >= LIST
}

#[inline]
pub fn len(list: Val) -> usize {
    (list >> 32) as usize & 0xff_ffff
}

/// Where a list's items lie in the heap.
#[inline]
pub fn extent(list: Val) -> std::ops::Range<usize> {
    let start = list as u32 as usize;
    start..start + len(list)
}
