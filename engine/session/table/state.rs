//! All that a seat's page is told as the game goes on.

use super::Table;
use crate::game::Wording;
use crate::protocol::{End, Log, LogEntry, ONLOOKER, Position, Progress, SeatInfo, State, short_hash};

/// A line of one seat's log.
enum Heard<'a> {
    Game(&'a Wording, bool),
    Table(&'a str),
}

impl Table {
    pub fn state(&self, seat: usize, position: &Position, now: u64) -> State {
        let (game, shown) = self.shown(seat);
        let view = if seat == ONLOOKER { game.public_view() } else { game.view(seat) }.ok();
        let halted = view.is_none() || self.trouble().is_some();
        let scores = (game.is_over() && !halted).then(|| game.scores().ok()).flatten();
        let decision = self.asked(seat);
        let seats = self.record.seats.iter().zip(self.session.seats()).map(|(kept, player)| SeatInfo {
            id: kept.name.clone(),
            name: kept.person.clone(),
            player: player.name().to_owned(),
        });
        let mut state = State {
            version: 0,
            seat,
            edition: self.record.edition,
            replays: self.record.replays,
            title: self.record.title.clone(),
            stage: game.stage(seat).unwrap_or_default(),
            seats: seats.collect(),
            view,
            suggestion: self.suggestion(seat),
            form: decision.as_ref().and_then(|it| self.planning(seat, it.number)).is_some_and(|game| game.has_form()),
            decision,
            waiting: self.waiting(seat, now),
            log: Log::default(),
            chat: Default::default(),
            back: self.back_state(seat),
            proposal: self.proposal(seat),
            offer: self.plans.offered(seat),
            end: scores.map(|scores| End {
                winners: game.winners(),
                scores,
                seed: self.session.seating().seed.to_string(),
            }),
            halted,
        };
        let (heard, chat) = (self.heard_by(seat, shown), self.chat.read_by(seat, position.chat.unwrap_or(0)));
        let totals = (heard.len(), chat.from + chat.messages.len());
        state.version = short_hash((serde_json::to_vec(&state).unwrap_or_default(), totals));
        let is_current = position.edition.unwrap_or(0) == state.edition;
        let from = position.heard.filter(|&from| is_current && from <= heard.len()).unwrap_or(0);
        (state.log, state.chat) = (self.log(seat, &heard, from), chat);
        state
    }

    fn log(&self, seat: usize, heard: &[Heard], from: usize) -> Log {
        let entry = |line: &Heard| {
            let (wording, table) = match line {
                Heard::Game(wording, _) => (Wording::clone(wording), false),
                Heard::Table(text) => (Wording::from((*text).to_owned()), true),
            };
            // A person's name is only text, whatever it looks like.
            let plain = || vec![crate::game::Part { text: wording.text.clone(), ..Default::default() }];
            let parts = if table { plain() } else { wording.parts(self.session.rules().program()) };
            let mine = parts.iter().any(|part| part.seat == Some(seat));
            (wording.text, LogEntry { parts, mine, table, staged: matches!(line, Heard::Game(_, true)) })
        };
        let (lines, entries) = heard[from..].iter().map(entry).unzip();
        let decided = self.session.last_given(seat).map(|index| self.session.lines_after(index));
        Log { from, lines, entries, since: decided.map_or(0, |line| self.position_in_log(seat, line)) }
    }

    /// A seat's log, as far as the first `lines` of the game's.
    fn heard_by(&self, seat: usize, lines: usize) -> Vec<Heard<'_>> {
        let (mut heard, mut notes) = (Vec::new(), self.record.notes.iter().peekable());
        for (index, line) in self.session.lines().iter().take(lines).enumerate() {
            heard.extend(
                std::iter::from_fn(|| notes.next_if(|note| note.after <= index)).map(|it| Heard::Table(&it.text)),
            );
            heard.extend(line.told(seat).map(|wording| Heard::Game(wording, line.staged)));
        }
        heard.extend(notes.take_while(|note| note.after <= lines).map(|note| Heard::Table(&note.text)));
        heard
    }

    /// How many lines a seat's log has before this line of the game's.
    pub fn position_in_log(&self, seat: usize, line: usize) -> usize {
        self.heard_by(seat, line.min(self.shown(seat).1)).len()
    }

    /// How far the game has come, for the list of games.
    pub fn progress(&self, now: u64) -> Progress {
        let game = self.shown(ONLOOKER).0;
        let names: Vec<String> = game.winners().into_iter().map(|seat| self.name_of(seat)).collect();
        let result = match names.as_slice() {
            _ if self.trouble().is_some() => Some("Stopped by a problem".to_owned()),
            _ if !game.is_over() => None,
            [] => Some("Nobody won".to_owned()),
            names => Some(format!("Won by {}", names.join(" and "))),
        };
        Progress { stage: game.stage(ONLOOKER).unwrap_or_default(), waiting: self.waiting(ONLOOKER, now).text, result }
    }
}
