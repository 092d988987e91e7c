//! The terminal's width and colours.

use console::{Color, Style, Term};

use crate::cli::columns::one_line;

/// The width when output is not a terminal.
const USUAL_WIDTH: usize = 120;

/// A seat with one of these names takes that colour. The others take those that are left, in this order.
const COLOURS: [(&str, u8); 10] = [
    ("red", 196),
    ("blue", 33),
    ("green", 34),
    ("yellow", 178),
    ("purple", 135),
    ("orange", 208),
    ("pink", 211),
    ("cyan", 37),
    ("black", 244),
    ("white", 250),
];

#[derive(Default)]
pub struct Paint {
    pub width: usize,
    coloured: bool,
    /// Each seat's name and colour.
    seats: Vec<(String, u8)>,
}

impl Paint {
    pub fn for_stdout(seats: &[String]) -> Self {
        let width = Term::stdout().size_checked().map_or(USUAL_WIDTH, |(_, columns)| usize::from(columns).max(40) - 1);
        let unclaimed = COLOURS.iter().filter(|(colour, _)| !seats.iter().any(|seat| seat == colour));
        let mut spare = unclaimed.chain(COLOURS.iter().cycle());
        let mut colour_of = |seat| COLOURS.iter().find(|(colour, _)| colour == seat).or_else(|| spare.next());
        let seats = seats.iter().map(|seat| (one_line(seat), colour_of(seat).map_or(0, |colour| colour.1))).collect();
        Self { width, coloured: console::colors_enabled(), seats }
    }

    #[cfg(test)]
    pub fn plain(width: usize, seats: &[&str]) -> Self {
        Self { width, coloured: false, seats: seats.iter().map(|&seat| (seat.to_owned(), 0)).collect() }
    }

    pub fn seat_name(&self, seat: Option<usize>) -> &str {
        self.seat(seat).map_or("", |(name, _)| name)
    }

    pub fn owned(&self, text: &str, owner: Option<usize>) -> String {
        self.styled(text, self.style_of(owner))
    }

    pub fn heading(&self, text: &str, owner: Option<usize>) -> String {
        self.styled(text, self.style_of(owner).bold())
    }

    pub fn faint(&self, text: &str) -> String {
        self.styled(text, Style::new().dim())
    }

    /// A mod's text, made safe and broken into lines that fit. The first line starts with `first`, and the rest line
    /// up under what follows it.
    pub fn wrap(&self, first: &str, text: &str) -> String {
        let rest = " ".repeat(first.len());
        let options = textwrap::Options::new(self.width).initial_indent(first).subsequent_indent(&rest);
        textwrap::fill(one_line(text).trim_end(), options) + "\n"
    }

    fn seat(&self, seat: Option<usize>) -> Option<&(String, u8)> {
        self.seats.get(seat?.checked_sub(1)?)
    }

    fn style_of(&self, owner: Option<usize>) -> Style {
        self.seat(owner).map_or_else(Style::new, |&(_, colour)| Style::new().fg(Color::Color256(colour)))
    }

    fn styled(&self, text: &str, style: Style) -> String {
        style.force_styling(self.coloured).apply_to(text).to_string()
    }
}
