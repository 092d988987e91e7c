//! The first point at which a game goes differently under other rules.

use std::fmt;

use serde::Serialize;

use crate::cli::columns::one_line;
use crate::game::{Game, Stray, View};
use crate::session::{Session, SessionError};

#[derive(Serialize)]
pub struct Difference {
    /// How many answers had been given.
    answer: usize,
    /// `events`, `decision`, `view` or `record`.
    part: &'static str,
    saved: String,
    current: String,
    /// Why the saved answers cannot all be given again, if they cannot.
    stops: Option<String>,
}

impl Difference {
    /// `now` is `then` replayed under other rules, until it `stray`ed.
    pub fn first(then: &Session, now: &Session, stray: Option<Stray>) -> Result<Option<Self>, SessionError> {
        let stops = stray.as_ref().map(Stray::to_string);
        let mut games = [then.as_of(0)?.game().clone(), now.as_of(0)?.game().clone()];
        for answer in 0..=now.answers().len() {
            let events = [then, now].map(|side| side.lines_of(answer).iter().map(|it| it.whole().to_owned()).collect());
            let found = unlike("events", events)
                .or_else(|| unlike("decision", games.each_ref().map(decision)))
                .or_else(|| unlike("view", games.each_ref().map(seen)));
            if let Some((part, [saved, current])) = found {
                return Ok(Some(Self { answer, part, saved, current, stops }));
            }
            for (game, side) in games.iter_mut().zip([then, now]) {
                // Each side has already been seen to follow its own answers.
                let _ = side.answers().get(answer).map(|step| game.repeat(step));
            }
        }
        Ok(stray.map(|Stray { answer, reason, .. }| Self {
            answer,
            part: "record",
            saved: "as recorded".to_owned(),
            current: reason,
            stops,
        }))
    }
}

/// The first line that only one side has, or that differs.
fn unlike(part: &'static str, sides: [Vec<String>; 2]) -> Option<(&'static str, [String; 2])> {
    let at = (0..sides[0].len().max(sides[1].len())).find(|&at| sides[0].get(at) != sides[1].get(at))?;
    Some((part, sides.map(|lines| lines.get(at).cloned().unwrap_or_else(|| "nothing".to_owned()))))
}

fn decision(game: &Game) -> Vec<String> {
    vec![match game.decision() {
        Ok(Some(decision)) => {
            let ids: Vec<&str> = decision.options.iter().map(|option| option.id.as_str()).collect();
            format!("seat {} is asked \"{}\" ({})", decision.seat, decision.prompt, ids.join(", "))
        }
        Ok(None) => format!("the game is over, with winners {:?}", game.winners()),
        Err(fault) => format!("a rule fails: {fault}"),
    }]
}

/// The board and the panels of whoever decides, which show changes that no event tells of.
fn seen(game: &Game) -> Vec<String> {
    let Ok(View { boards, panels, .. }) = game.view(game.seat().unwrap_or(1)) else { return Vec::new() };
    let cells = boards.iter().flat_map(|board| &board.cells).map(|cell| (&cell.title, &cell.lines));
    let faces = cells.chain(panels.iter().map(|panel| (&panel.title, &panel.lines)));
    faces.map(|(title, lines)| format!("{title}: {}", lines.join("; "))).collect()
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = if self.answer == 0 { "at the start".to_owned() } else { format!("after answer {}", self.answer) };
        writeln!(formatter, "Under today's rules the game first differs {when}, in its {}:", self.part)?;
        writeln!(formatter, "  saved:   {}\n  current: {}", one_line(&self.saved), one_line(&self.current))?;
        match &self.stops {
            Some(stops) => writeln!(formatter, "The save stops fitting {}.", one_line(stops)),
            None => writeln!(formatter, "Every saved answer still fits."),
        }
    }
}
