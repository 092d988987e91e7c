//! What one seat sees of a game: the boards and panels that the rules describe.

use std::collections::BTreeMap;

use serde::Serialize;

use super::link::Code;
use super::machine::Machine;
use super::{Fault, Game, Mark};
use crate::compile::reports::{self, Face};
use crate::compile::types::Type;
use crate::compile::value::{self, Val};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct View {
    pub seat: usize,
    /// The players' names, by seat.
    pub players: Vec<String>,
    pub boards: Vec<Board>,
    pub panels: Vec<Panel>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Board {
    pub id: String,
    /// `hex` or `square`.
    pub grid: String,
    pub cells: Vec<Cell>,
    /// Outlines that marks may name, as SVG path data.
    pub shapes: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Cell {
    pub id: String,
    pub x: i64,
    pub y: i64,
    pub title: String,
    pub lines: Vec<String>,
    pub owner: Option<usize>,
    /// Whether it lies face down for this seat, and so has no marks.
    pub covered: bool,
    /// The ids of other things that pointing at the cell picks.
    pub about: Vec<String>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Panel {
    pub id: String,
    /// `side`, or `stage` for what everyone is watching. Those of the reference, forms and odds are in no view.
    pub at: &'static str,
    /// Its chapter of the reference.
    pub group: String,
    pub title: String,
    pub owner: Option<usize>,
    pub lines: Vec<String>,
    pub marks: Vec<Mark>,
}

impl Game {
    /// What a seat, counted from 1, may see.
    pub fn view(&self, seat: usize) -> Result<View, Fault> {
        if !(1..=self.players()).contains(&seat) {
            return Err(super::misuse("there is no such seat"));
        }
        self.drawn_for(seat)
    }

    /// What somebody with no seat may see.
    pub fn public_view(&self) -> Result<View, Fault> {
        self.drawn_for(0)
    }

    fn drawn_for(&self, seat: usize) -> Result<View, Fault> {
        let (code, mut m) = (self.rules.veiled(), self.reader_for(seat));
        let (seats, viewer) = (m.items(m.global(code.program.globals.seats)).to_vec(), m.viewer);
        let players = seats.iter().map(|&player| m.worded(code, player, &Type::None, viewer)).collect();
        let boards = code.program.boards.iter().map(|board| m.board(code, board));
        let (parts, mut boards): (Vec<_>, Vec<_>) = boards.partition(|board| board.grid.is_empty());
        for part in parts {
            boards
                .iter_mut()
                .filter(|whole| whole.id == part.id)
                .for_each(|whole| whole.cells.extend(part.cells.clone()));
        }
        let panels = code.program.panels.iter().filter(|panel| matches!(panel.at, "side" | "stage"));
        let panels = panels.flat_map(|panel| m.panels(code, panel)).collect();
        m.outcome(View { seat, players, boards, panels })
    }
}

impl Machine {
    fn board(&mut self, code: &Code, board: &reports::Board) -> Board {
        let cells = self.apply(code, board.cells, &[self.viewer]);
        let cell = |index| {
            let args = [self.viewer, self.item(index)];
            let Panel { title, lines, owner, .. } = self.face(code, &board.face, args[1]);
            let covered = self.apply(code, board.covered, &args) != 0;
            let marks = if covered { Vec::new() } else { self.marks(code, &board.face, args[1]) };
            let about = value::extent(self.apply(code, board.about, &args));
            let about = about.map(|index| self.id_of(code, self.item(index))).collect();
            let (x, y) = (self.apply(code, board.x, &args), self.apply(code, board.y, &args));
            let is_known = !value::is_thing(args[1]) || self.sees(code, args[0], args[1]);
            let id = if is_known {
                self.value_id(code, args[1], &board.cell_type, args[0])
            } else {
                format!("hidden@{x},{y}")
            };
            Cell { id, x, y, title, lines, owner, covered, about, marks }
        };
        let (cells, shapes) = (value::extent(cells).map(cell).collect(), board.shapes.iter().cloned().collect());
        Board { id: board.id.clone(), grid: board.grid.clone(), cells, shapes }
    }

    pub(super) fn panels(&mut self, code: &Code, panel: &reports::Panel) -> Vec<Panel> {
        self.subjects(code, panel).into_iter().map(|(subject, id)| self.panel(code, panel, subject, id)).collect()
    }

    /// What a panel is shown for, with the id that it has for each.
    pub(super) fn subjects(&mut self, code: &Code, panel: &reports::Panel) -> Vec<(Val, String)> {
        let mut subjects = vec![(0, panel.id.clone())];
        if let Some((function, ty)) = &panel.subjects {
            let list = self.apply(code, *function, &[self.viewer]);
            let listed = self.items(list).to_vec();
            let named = |subject| (subject, format!("{}:{}", panel.id, self.value_id(code, subject, ty, self.viewer)));
            subjects = listed.into_iter().map(named).collect();
        }
        subjects.retain(|(subject, _)| self.apply(code, panel.shown, &[self.viewer, *subject]) != 0);
        subjects
    }

    pub(super) fn panel(&mut self, code: &Code, panel: &reports::Panel, subject: Val, id: String) -> Panel {
        let (at, group, marks) = (panel.at, panel.group.clone(), self.marks(code, &panel.face, subject));
        Panel { id, at, group, marks, ..self.face(code, &panel.face, subject) }
    }

    pub(super) fn face(&mut self, code: &Code, face: &Face, subject: Val) -> Panel {
        let viewer = self.viewer;
        let [title, lines, owner] =
            [face.title, face.lines, face.owner].map(|function| self.apply(code, function, &[viewer, subject]));
        let lines = value::extent(lines)
            .map(|index| self.worded(code, self.item(index), &Type::Text, viewer))
            .filter(|line| !line.trim().is_empty())
            .collect();
        Panel {
            title: self.worded(code, title, &Type::Text, viewer),
            owner: Some(self.seat_of(owner)).filter(|&seat| seat > 0),
            lines,
            ..Panel::default()
        }
    }
}
