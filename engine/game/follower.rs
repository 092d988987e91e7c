//! Follows a game from answer to answer, stopping wherever a hidden card might be played.
//!
//! A game asks only the players who can play, so its pauses give their hands away. A follower stops at the same
//! moments whatever the hands are. The game itself, its questions and its save are not affected.

use super::machine::decisions::Opt;
use super::machine::moments::Might;
use super::machine::{Status, Tape};
use super::save::Move;
use super::{Decision, Game};

/// No more moments and questions than this share a wait.
const LONGEST_STRETCH: usize = 200;

#[derive(Clone)]
pub struct Follower(Game);

/// The moments from here until something public happens, if everybody passes.
#[derive(Clone)]
pub struct Stretch {
    pub moments: Vec<Moment>,
    /// What the game really asks in them. This is secret.
    pub questions: Vec<Question>,
    /// The game at the decision that comes next, if nothing public happens before it.
    pub then: Option<Game>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    /// As a decision's `ask`.
    pub id: String,
    /// In players' words.
    pub label: String,
    /// Who is waited for, in the order that they act.
    pub seats: Vec<Awaited>,
    /// The seats that would not hear of it in the log, where 0 is an onlooker's.
    pub unheard_by: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Awaited {
    pub seat: usize,
    pub might: Might,
}

#[derive(Clone)]
pub struct Question {
    /// An index into the stretch's moments.
    pub moment: usize,
    pub decision: Decision,
    /// The id of the answer that uses no hidden card, unless there is a choice of those.
    pub pass: Option<String>,
    /// The ids of the other options of which it is no secret that the player has them.
    pub open: Vec<String>,
    /// The game as it asks.
    pub game: Game,
    /// The seats that act after this one at its moment.
    later: Vec<usize>,
}

impl Question {
    /// Whether a seat acts before this question's, at its moment.
    pub fn follows(&self, seat: usize) -> bool {
        seat != self.decision.seat && !self.later.contains(&seat)
    }
}

impl Follower {
    pub fn of(game: &Game) -> Self {
        Self(game.unrecorded())
    }

    pub fn game(&self) -> &Game {
        &self.0
    }

    pub fn is_at_moment(&self) -> bool {
        self.0.machine.status == Status::Paused
    }

    /// How many lines of the log there have been since this was last called.
    pub fn take_lines(&mut self) -> usize {
        self.0.take_events().len()
    }

    /// Whether chance has had a part since the last answer.
    pub fn has_rolled(&self) -> bool {
        self.0.machine.tape.as_ref().is_some_and(|tape| !tape.drawn.is_empty())
    }

    /// Gives the answer that the game had, with its chance. False if it does not fit.
    pub fn follow(&mut self, recorded: &Move) -> bool {
        self.0.machine.tape = Some(Box::new(Tape::repeating(&recorded.chance)));
        self.answer(recorded.seat, &recorded.id)
    }

    fn answer(&mut self, seat: usize, id: &str) -> bool {
        let rules = self.0.rules.clone();
        self.0.find(seat, id).is_ok_and(|found| self.0.take(rules.watchful(), seat, found).is_ok())
    }

    pub fn go_on(&mut self) {
        self.0.machine.go_on_from_moment(self.0.rules.watchful());
    }

    /// The moment at which it has stopped. Of the seats, only those in `counts` are looked at.
    pub fn moment(&self, counts: &[usize]) -> Moment {
        let (game, code) = (&self.0, self.0.rules.code());
        let mut real = game.reader();
        let mut players = real.turn_order(code);
        players.retain(|&player| counts.contains(&real.seat_of(player)));
        let suspects = match &players[..] {
            [] => Vec::new(),
            _ => game.without_secrets(0, true).machine.suspects(game.rules.veiled(), &players),
        };
        let awaited = suspects.into_iter().map(|(player, might)| Awaited { seat: real.seat_of(player), might });
        let seats = awaited.collect();
        let unheard_by = (0..=game.players()).filter(|&seat| !game.hears_of_moment(seat)).collect();
        Moment { seats, unheard_by, id: real.ask_id(code), label: real.moment_label(code) }
    }

    /// Looks ahead from the moment at which it has stopped, which is `first`.
    pub fn stretch(&self, first: Moment, counts: &[usize]) -> Stretch {
        let mut stretch = Stretch { moments: vec![first], questions: Vec::new(), then: None };
        let (mut ahead, dice) = (self.clone(), self.0.dice_to_come());
        let mut place = ahead.place();
        ahead.take_lines();
        ahead.go_on();
        for _ in 0..LONGEST_STRETCH {
            if !ahead.0.machine.events.is_empty() || ahead.0.dice_to_come() != dice {
                break;
            }
            if ahead.is_at_moment() {
                stretch.moments.push(ahead.moment(counts));
                place = ahead.place();
                ahead.go_on();
                continue;
            }
            let Ok(Some(decision)) = ahead.0.decision() else { break };
            let (seat, moment) = (decision.seat, stretch.moments.len() - 1);
            let is_awaited = stretch.moments[moment].seats.iter().any(|awaited| awaited.seat == seat);
            if ahead.place_at(place.0) != place || !(decision.reaction || is_awaited || ahead.0.asks_of_a_hand()) {
                // A copy has no room to spare.
                stretch.then = Some(ahead.0.clone());
                break;
            }
            let (awaited, later) = (&mut stretch.moments[moment].seats, ahead.later_seats());
            if counts.contains(&seat) && !is_awaited {
                let place = awaited.iter().position(|awaited| later.contains(&awaited.seat));
                awaited.insert(place.unwrap_or(awaited.len()), Awaited { seat, might: Might::Nothing });
            }
            let is_suspect = awaited.iter().any(|awaited| awaited.seat == seat && awaited.might != Might::Nothing);
            let (pass, open) = ahead.way_past(&decision, is_suspect);
            stretch.questions.push(Question {
                moment,
                decision,
                pass: pass.clone(),
                open,
                game: ahead.0.clone(),
                later,
            });
            if !pass.is_some_and(|pass| ahead.answer(seat, &pass)) {
                break;
            }
        }
        stretch
    }

    /// The seats that the open window has still to ask, after the one that is deciding.
    fn later_seats(&self) -> Vec<usize> {
        let (code, mut m) = (self.0.rules.code(), self.0.reader());
        let (passes, order) = (m.passes(code), m.turn_order(code));
        order.iter().take(order.len().saturating_sub(passes)).skip(1).map(|&player| m.seat_of(player)).collect()
    }

    /// The depth, the routine and the instruction of the top frame.
    fn place(&self) -> (usize, Option<(u32, u32)>) {
        self.place_at(self.0.machine.frames.len())
    }

    fn place_at(&self, depth: usize) -> (usize, Option<(u32, u32)>) {
        (depth, self.0.machine.frames.get(depth.wrapping_sub(1)).map(|frame| (frame.routine, frame.pc)))
    }

    /// The answer that uses no hidden card, and the other options that are no secret.
    fn way_past(&self, decision: &Decision, is_suspect: bool) -> (Option<String>, Vec<String>) {
        let (code, m) = (self.0.rules.code(), &self.0.machine);
        let own = || m.options.iter().take(m.own_options).zip(&decision.options);
        let is_open = |option: Opt| !is_suspect || m.is_in_window(code) && !m.is_hidden_option(code, option);
        let mut open: Vec<String> =
            own().filter(|(option, _)| is_open(**option)).map(|(_, it)| it.id.clone()).collect();
        let refusal = own().find(|(option, _)| matches!(option, Opt::Decline | Opt::No)).map(|(_, it)| it.id.clone());
        let pass = refusal.or(open.first().filter(|_| open.len() == 1).cloned());
        open.retain(|id| Some(id) != pass.as_ref());
        (pass, open)
    }
}
