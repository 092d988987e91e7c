//! Play at a terminal, for people.

use std::io::{self, IsTerminal};

use super::front::{self, Ending, Front, Reply, Rewind};
use super::paint::Paint;
use super::{input, menu, read, screen, secrets, why};
use crate::cli::columns::{self, one_line};
use crate::cli::{Outcome, output};
use crate::game::{Decision, View};
use crate::session::{Line, Session, Undone, cautions, look_up};

const HELP: &str = "
  a number     takes the option with that number
  an id        takes the option with that id; =4 takes the one whose id is 4
  options      lists the options again, with their ids
  map          draws the board
  panels       shows everything else that you can see
  look NAME    shows a cell or a panel whole, by its id or some of its words; a name alone works too
  read NAME    shows what is printed on any card or other component, in play or not
  why          lists what is forbidden or modified in this decision
  why WORDS    explains a missing option by its id, or a value by its name and what it is of
  back         takes back your own last answer, unless something has been rolled, shown or answered since
  undo         takes back the last answer that any person gave, and all that followed it
  restore      reverses the last back or undo
  quit         leaves the game
";

/// Wipes the screen and what has scrolled off it.
const WIPE: &str = "\x1b[H\x1b[2J\x1b[3J";

pub struct Terminal {
    paint: Paint,
    /// Whose eyes the screen is for. With no person playing, it follows seat 1.
    viewer: usize,
    /// Whether several people play and must not see each other's screens.
    private: bool,
    /// By seat, what has happened since that seat was last at the screen.
    unheard: Vec<Vec<String>>,
    /// What the screen last showed.
    shown: Option<View>,
    stage: String,
}

impl Terminal {
    pub fn open(session: &Session) -> Outcome<Self> {
        let program = session.rules().program();
        let paint = Paint::for_stdout(&program.seats);
        output::line(paint.heading(&one_line(&program.name), None))?;
        for (seat, who) in (1..).zip(session.seats()) {
            let name = paint.owned(paint.seat_name(Some(seat)), Some(seat));
            output::line(format_args!("  seat {seat}: {name} ({})", who.name()))?;
        }
        if session.people().next().is_some() {
            output::line("Answer with a number, or type `help`.")?;
        }
        Ok(Self {
            paint,
            viewer: session.people().next().unwrap_or(1),
            private: session.people().count() > 1 && secrets::any_in(&session.rules().tree().root),
            unheard: vec![Vec::new(); session.seats().len()],
            shown: None,
            stage: String::new(),
        })
    }

    /// Waits for another person to take the screen. False if they leave instead.
    fn hand_over(&mut self, view: &View) -> Outcome<bool> {
        self.wipe()?;
        let name = self.paint.heading(&player(view, view.seat), Some(view.seat));
        output::text(format_args!("\nPass the screen to {name}, then press Enter. "))?;
        self.shown = None;
        Ok(read()?.is_some_and(|line| !line.eq_ignore_ascii_case("quit")))
    }

    fn wipe(&self) -> Outcome {
        if io::stdout().is_terminal() { output::text(WIPE) } else { Ok(()) }
    }

    fn news(&mut self) -> String {
        let events = std::mem::take(&mut self.unheard[self.viewer - 1]);
        let lines: String = events.iter().map(|event| self.paint.wrap("  - ", event)).collect();
        if lines.is_empty() { lines } else { format!("\n{lines}") }
    }

    /// Reads lines until one takes an option or leaves.
    fn ask(&self, session: &Session, decision: &Decision, view: &View) -> Outcome<Reply> {
        let or = |text: String, otherwise: &str| if text.is_empty() { format!("{otherwise}\n") } else { text };
        loop {
            output::text(self.paint.heading(&format!("{}> ", player(view, view.seat)), Some(view.seat)))?;
            let Some(line) = read()? else { return Ok(Reply::Leave) };
            if let Some(index) = menu::find(&line, decision) {
                return Ok(Reply::Take(index));
            }
            let lower = line.to_lowercase();
            output::text(match lower.split_once(' ').unwrap_or((&lower, "")) {
                ("quit" | "exit", "") => return Ok(Reply::Leave),
                ("undo", "") => return Ok(Reply::Undo),
                ("back", "") => return Ok(Reply::Back),
                ("restore" | "redo", "") => return Ok(Reply::Restore),
                ("read", name) => {
                    or(read::text(&look_up(session.rules(), name), &self.paint), "Nothing has that name.")
                }
                ("help" | "?", "") => HELP.to_owned(),
                ("options" | "", "") => menu::list(decision, &cautions(session.game(), decision), true, &self.paint),
                ("why", question) => why::text(session.game().why(decision.seat, question), &self.paint),
                ("map", "") => or(screen::boards(view, &self.paint), "This game has no board."),
                ("panels", "") => or(screen::panels(view, &self.paint), "This game has no panels."),
                ("look" | "map", name) if !name.is_empty() => {
                    or(screen::look_up(name.trim(), view, &self.paint), "Nothing that you can see has that name.")
                }
                _ => {
                    let last = decision.options.len();
                    let advice = format!("That is not an option. Type a number from 1 to {last}, or `help`.");
                    or(screen::look_up(&lower, view, &self.paint), &advice)
                }
            })?;
        }
    }
}

impl Front for Terminal {
    fn hear(&mut self, session: &Session, line: &Line) -> Outcome {
        let sharing = !self.private;
        for seat in session.people().filter(|_| !sharing).chain(sharing.then_some(self.viewer)) {
            self.unheard[seat - 1].extend(line.told(seat).map(|wording| wording.text.clone()));
        }
        if session.people().next().is_some() {
            return Ok(());
        }
        self.unheard[self.viewer - 1].drain(..).try_for_each(|event| output::text(self.paint.wrap("  - ", &event)))
    }

    fn decide(&mut self, session: &Session, decision: &Decision) -> Outcome<Reply> {
        let view = front::view(session, decision.seat)?;
        if self.private && (self.viewer != decision.seat) {
            self.viewer = decision.seat;
            if !self.hand_over(&view)? {
                return Ok(Reply::Leave);
            }
        }
        let changes = screen::changes(self.shown.as_ref(), &view, &self.paint);
        let mut news = self.news();
        let stage = front::stage(session, decision.seat)?;
        if std::mem::replace(&mut self.stage, stage) != self.stage {
            news += &format!("\n{}", self.paint.faint(&self.paint.wrap("", &self.stage)));
        }
        let options = menu::list(decision, &cautions(session.game(), decision), false, &self.paint);
        output::text(changes + news.as_str() + options.as_str())?;
        let reply = self.ask(session, decision, &view)?;
        self.shown = Some(view);
        match reply {
            Reply::Take(index) => {
                output::text(self.paint.faint(&self.paint.wrap("  = ", &decision.options[index].label)))?
            }
            Reply::Undo | Reply::Back | Reply::Restore => {}
            Reply::Leave => {
                output::line("You have left the game.")?;
                if let Some(path) = session.file_name().map(|path| one_line(&path)) {
                    output::line(format_args!("To go on with it: houserule resume {path}"))?;
                }
            }
        }
        Ok(reply)
    }

    fn rewound(&mut self, session: &Session, rewind: Rewind) -> Outcome {
        let lines = match rewind {
            Rewind::Refused(reason) => {
                return output::text(self.paint.wrap("", &format!("Nothing is changed: {reason}")));
            }
            Rewind::Restored(_) => vec!["What was taken back is restored.".to_owned()],
            Rewind::Undone(Undone { seat, warning }) => {
                let told = format!("The last answer of {} is taken back.", self.paint.seat_name(Some(seat)));
                [told].into_iter().chain(warning.map(|warning| format!("Warning: {warning}."))).collect()
            }
        };
        // Told as news, so that it is still there after the screen is handed over.
        for (seat, unheard) in (1..).zip(&mut self.unheard) {
            let is_told =
                if self.private { session.people().any(|person| person == seat) } else { seat == self.viewer };
            *unheard = if is_told { lines.clone() } else { Vec::new() };
        }
        Ok(())
    }

    fn end(&mut self, session: &Session, ending: &Ending) -> Outcome {
        let view = front::view(session, self.viewer)?;
        let changes = screen::changes(self.shown.as_ref(), &view, &self.paint);
        output::text(changes + self.news().as_str())?;
        let winners: Vec<String> = ending.winners.iter().map(|&seat| player(&view, seat)).collect();
        let result = match winners.as_slice() {
            [] => "Game over: nobody wins.".to_owned(),
            [winner] => format!("Game over: {winner} wins."),
            _ => format!("Game over: {} share the win.", winners.join(" and ")),
        };
        output::line(format_args!("\n{}", self.paint.heading(&result, ending.winners.first().copied())))?;
        let row = |(seat, score): (usize, &i64)| [format!("  {}", player(&view, seat)), score.to_string()];
        let scores: Vec<_> = (1..).zip(&ending.scores).map(row).collect();
        if ending.scores.iter().any(|&score| score != 0) {
            output::text(columns::align(&scores))?;
        }
        // Until now it would have given away every shuffle and die.
        output::text(self.paint.faint(&format!("Seed {}\n", session.seating().seed)))
    }

    fn abandon(&mut self) -> Outcome {
        output::text(self.news())
    }
}

/// Reads a line, and ends the prompt's line if the terminal's echo will not.
fn read() -> Outcome<Option<String>> {
    let line = input::line()?;
    if line.is_none() || !io::stdin().is_terminal() {
        output::line("")?;
    }
    Ok(line)
}

fn player(view: &View, seat: usize) -> String {
    view.players.get(seat.wrapping_sub(1)).map_or_else(|| format!("seat {seat}"), |name| one_line(name))
}
