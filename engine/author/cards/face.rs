//! The front and the back of a card, in SVG whose unit is a millimetre.

use maud::{Markup, html};
use unicode_width::UnicodeWidthChar;

use super::{Block, Card};
use crate::source::one_line;

const PAPER: &str = "#faf6ec";
const INK: &str = "#1c1c22";
const LEADING: f32 = 1.22;
/// The least size of type, as a share of the usual one.
const SMALLEST: f32 = 0.3;

/// The width of a text in Arial, in ems, near enough to wrap it.
fn width(text: &str) -> f32 {
    let of = |letter: char| match letter {
        'i' | 'j' | 'l' | '\'' => 0.24,
        ' ' | 'f' | 't' | 'I' | '.' | ',' | ':' | ';' | '!' => 0.29,
        'r' | '(' | ')' | '-' => 0.34,
        'm' | 'w' | 'M' | 'W' => 0.86,
        _ if letter.width() == Some(2) => 1.05,
        _ if letter.is_uppercase() => 0.71,
        _ => 0.56,
    };
    text.chars().map(of).sum()
}

/// The length to which a line is held, if it is long enough to overflow in a wider font than Arial.
fn held_to(line: &str, em: f32, room: f32) -> Option<f32> {
    Some((width(line.trim_end()) * em).min(room)).filter(|length| *length > room * 0.75)
}

/// Breaks a text into lines of at most `room` ems.
fn wrap(text: &str, room: f32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines().map(one_line) {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if !line.is_empty() && width(&line) + width(word.trim_end()) > room {
                lines.push(std::mem::take(&mut line));
            }
            for letter in word.chars() {
                if letter != ' ' && width(&line) > room - 0.3 {
                    lines.push(std::mem::take(&mut line));
                }
                line.push(letter);
            }
        }
        lines.push(line);
    }
    lines
}

/// Text and boxes, laid out downward from the top of a column.
struct Column {
    left: f32,
    width: f32,
    y: f32,
    size: f32,
    drawn: Vec<Markup>,
}

impl Column {
    /// A `bold` start, such as an ability's name, and then plain text.
    fn write(&mut self, bold: &str, text: &str, scale: f32, colour: &str) {
        let (size, mut bold_left) = (self.size * scale, bold.chars().count());
        let em = size * if bold.is_empty() { 1.0 } else { 1.06 };
        for line in wrap(&format!("{bold}{text}"), self.width / em) {
            let length = held_to(&line, if bold_left > 0 { em } else { size }, self.width);
            let (start, rest) = line.split_at(line.char_indices().nth(bold_left).map_or(line.len(), |(at, _)| at));
            bold_left = bold_left.saturating_sub(line.chars().count());
            self.y += size * LEADING;
            self.drawn.push(html! {
                text x=(self.left) y=(self.y - size * 0.25) font-size=(size) fill=(colour) textLength=[length] lengthAdjust="spacingAndGlyphs" { tspan font-weight="bold" { (start) } (rest) }
            });
        }
        self.y += size * 0.4;
    }

    fn boxes(&mut self, numbers: &[(String, String)], colour: &str) {
        let (gap, height) = (self.size * 0.3, self.size * 2.9);
        let across = ((self.width / (self.size * 3.2)) as usize).clamp(1, 8);
        let wide = (self.width + gap) / across as f32 - gap;
        for row in numbers.chunks(across) {
            for (at, (label, number)) in row.iter().enumerate() {
                let (x, small) =
                    (self.left + at as f32 * (wide + gap), (self.size * 0.68).min(wide / (width(label) + 0.5)));
                self.drawn.push(html! {
                    rect x=(x) y=(self.y) width=(wide) height=(height) rx=(gap) fill=(colour) {}
                    g fill="#fff" text-anchor="middle" {
                        text x=(x + wide / 2.0) y=(self.y + self.size * 1.6) font-size=(self.size * 1.5) font-weight="bold" { (one_line(number)) }
                        text x=(x + wide / 2.0) y=(self.y + self.size * 2.5) font-size=(small) textLength=[held_to(label, small, wide)] lengthAdjust="spacingAndGlyphs" { (one_line(label)) }
                    }
                });
            }
            self.y += height + gap;
        }
    }

    fn block(&mut self, block: &Block, colour: &str) {
        for paragraph in &block.paragraphs {
            // Such as "Action:", "For:" or an ability's name.
            let lead = paragraph
                .find(": ")
                .filter(|&at| at < 40 && !paragraph[..at].contains(['.', ',']))
                .map_or(0, |at| at + 1);
            self.write(&paragraph[..lead], &paragraph[lead..], 1.0, INK);
        }
        for (label, value) in &block.facts {
            let rest = if value == "yes" { String::new() } else { format!(": {value}") };
            self.write(label, &rest, 0.85, INK);
        }
        self.boxes(&block.numbers, colour);
    }
}

/// Only `#` and hex digits, or a colour's name, so that it can name no other resource.
fn paint(colour: &str) -> &str {
    let is_plain = colour.trim_start_matches('#').chars().all(|letter| letter.is_ascii_alphanumeric());
    if is_plain { colour } else { super::USUAL_COLOUR }
}

/// The largest size, up to `most`, at which a text fits a box.
fn fitted(text: &str, most: f32, [wide, high]: [f32; 2]) -> (f32, Vec<String>) {
    let longest_word = text.split_whitespace().map(width).fold(1.0, f32::max) * 1.1;
    let mut size = most.min(wide / longest_word).max(most * SMALLEST);
    loop {
        let mut lines = wrap(text, wide / size / 1.08);
        if lines.len() as f32 * size * LEADING <= high || size <= most * SMALLEST {
            lines.truncate((high / size / LEADING).max(1.0) as usize);
            return (size, lines);
        }
        size *= 0.94;
    }
}

/// Bold white text in the middle of a box.
fn title(text: &str, most: f32, [x, y]: [f32; 2], room: [f32; 2]) -> Markup {
    let (size, lines) = fitted(text, most, room);
    let top = y - lines.len() as f32 * size * LEADING / 2.0;
    html! {
        @for (at, line) in lines.iter().enumerate() {
            text x=(x) y=(top + (at as f32 + 0.78) * size * LEADING) font-size=(size) font-weight="bold" fill="#fff" text-anchor="middle" textLength=[held_to(line, size * 1.08, room[0])] lengthAdjust="spacingAndGlyphs" { (line.trim_end()) }
        }
    }
}

/// `picture` is the number of a `<symbol>` in the document.
pub(super) fn front(card: &Card, picture: Option<usize>) -> Markup {
    let ([wide, high], colour) = (card.size, paint(&card.colour));
    let usual = (wide.min(high) / 14.0).clamp(2.6, 5.0);
    let (edge, band) = (usual * 0.6, usual * 3.2);
    let (mut left, mut top, bottom) = (edge * 2.0, band + edge * 0.6, high - edge - usual * 1.2);
    // A picture goes above the text of an upright card, and beside that of a wide one.
    let frame = if wide > high { [wide * 0.33, high - band - edge] } else { [wide - edge * 2.0, high * 0.33] };
    match picture {
        Some(_) if wide > high => left += frame[0],
        Some(_) => top += frame[1],
        None => {}
    }
    let lay_out = |size: f32| {
        let mut column = Column { left, width: wide - left - edge * 2.0, y: top, size, drawn: Vec::new() };
        for (at, block) in card.blocks.iter().enumerate() {
            if at > 0 && block.name != card.name() {
                column.y += size * 0.5;
                column.write(&block.name, "", 1.1, colour);
            }
            column.block(block, colour);
        }
        column
    };
    let mut column = lay_out(usual);
    while column.y > bottom && column.size > usual * SMALLEST {
        column = lay_out(column.size * 0.93);
    }
    let words: Vec<&str> = card.blocks.iter().flat_map(|block| &block.paragraphs).map(String::as_str).collect();
    html! {
        svg.card width=(wide) height=(high) {
            title { (one_line(card.name())) }
            desc { (one_line(&words.join(" "))) }
            rect width=(wide) height=(high) fill=(colour) {}
            rect x=(edge) y=(band) width=(wide - edge * 2.0) height=(high - band - edge) rx=(edge * 0.6) fill=(PAPER) {}
            @if let Some(picture) = picture {
                use href={ "#picture-" (picture) } x=(edge) y=(band) width=(frame[0]) height=(frame[1]) {}
            }
            (title(card.name(), usual * 1.35, [wide / 2.0, band * 0.54], [wide - edge * 3.0, band * 0.84]))
            @for part in &column.drawn { (part) }
            text x=(wide - edge * 1.8) y=(high - edge * 1.7) font-size=(usual * 0.66) fill=(colour) text-anchor="end" { (one_line(&card.sort)) }
        }
    }
}

pub(super) fn back(card: &Card) -> Markup {
    let [wide, high] = card.size;
    let short = wide.min(high);
    html! {
        svg width=(wide) height=(high) {
            rect width=(wide) height=(high) fill=(paint(&card.back_colour)) {}
            rect x=(short * 0.09) y=(short * 0.09) width=(wide - short * 0.18) height=(high - short * 0.18) rx="2" fill="#000" fill-opacity="0.25" stroke="#fff" stroke-width="0.3" {}
            (title(&card.back, short / 7.0, [wide / 2.0, high / 2.0], [wide * 0.7, high * 0.6]))
        }
    }
}
